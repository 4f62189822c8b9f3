import pytest

PAPER = """
lemma = Result("Lemma 1", "0 < t <= 1", "M >= 1", let={"B": "M*t"})
slip = lemma.claim("B <= t", erratum="drops M", id="slip")
sound = lemma.claim("t^2 <= t <= B", id="sound")
Result("Theorem 2", lemma.context).claim("t^2 <= B", rests_on=[slip, sound], headline=True)
Result("Corollary 3", limit="n -> oo").claim("n*log(n) <~ n", erratum="hides a logarithm")
"""


@pytest.fixture
def paper(lemmas):
    return lemmas(paper=PAPER)
