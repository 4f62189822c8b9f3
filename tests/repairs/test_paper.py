"""What `check` suggests for the paper's faults, with no help from the repairs in the lemma files."""

import pytest

from proofcheck.claims.checking import Options, check_plan
from proofcheck.claims.loading import load_paper
from proofcheck.claims.plan import read_paper
from proofcheck.claims.workers import Workers
from proofcheck.cli.check import DEMO
from proofcheck.kernel import judge


@pytest.fixture(scope="module")
def plan():
    return read_paper(load_paper(DEMO))


@pytest.mark.parametrize("options", [Options(draws=0), Options(draws=0, repair=1)], ids=["check", "explain"])
@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("lemma11.s2.eq18.link2", "put a factor 2 on the right side"),
        ("lemma11.s2.eq18", "put a factor 2 on the right side"),
        ("a21.logchain.link2", "assume d1 >= 2"),
        ("sec13.bullet3.half", "write ≲ for ≈"),
    ],
)
def test_the_nearest_true_claim_is_suggested(plan, options, id, expected):
    with Workers(1) as workers:
        outcome = check_plan(plan, [id], options, workers).outcomes[id]
    assert outcome.verdict == "refuted"
    assert outcome.suggestion.description == expected
    assert judge(*outcome.suggestion.evidence).verdict == "proved"
