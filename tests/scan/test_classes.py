import pytest

from proofcheck.reading.documents import read_document
from proofcheck.report.finding import setting_of
from proofcheck.scan.checks import checks_of


def marked(formula, *comments):
    return [*(f"% proofcheck: {comment}" for comment in (*comments, "claim")), rf"\[ {formula} \]"]


@pytest.mark.parametrize(
    ("formula", "comments", "verdicts"),
    [
        (r"{x}_{k} + 1 > {x}_{k}", [], ["proved"]),
        (r"\eta(1-\eta) \le 1/4", [], ["proved"]),
        (r"\eta(1-\eta) \le 1/5", [], ["refuted"]),
        (r"\kappa(-y) = -\kappa(y)", [], ["unknown"]),
        (r"2xy \le x^2+y^2 \le (x+y)^2", [], ["proved", "refuted"]),
        (r"\log n \log\log n = \log(\log(n)) \cdot \log(n)", ["assume $n > 1$"], ["proved"]),
        (r"\log(2n) = 1 + \log n", ["assume $n > 0$"], ["refuted"]),
        (r"\log(2n) = 1 + \log n", ["assume $n > 0$", "log base 2"], ["proved"]),
        (r"\frac 1q - \frac12 \ge 0", [r"assume $1 < q \le 2$"], ["proved"]),
        (r"x^2_1 = x^2_2", [], ["refuted"]),
        (r"2^{-200a^3} \le 2^{-201a^3}", [r"assume $a \ge 4$"], ["refuted"]),
        (r"2^{-2^{50}} \le 10^{-100}", [], ["proved"]),
        (r"x/x \le 1", [r"assume $x \ge 0$"], ["undefined"]),
        (r"\log x > 0", [r"assume $x \ge 1$"], ["refuted"]),
        (r"\frac{12}{5} < A + B < \frac72", [r"assume $\frac65 < A, B < \frac74$"], ["proved", "proved"]),
        (r"\sigma < 0", [r"assume $12 < \sigma < 1$"], ["vacuous"]),
        (r"0.036 2^{-u} \le 0.036", [r"assume $u \ge 0$"], ["proved"]),
        (r"35/64 = 0.5469\dots, \quad 5/12 = 0.4166\ldots", [], ["proved", "proved"]),
        (r"5/12 = 0.4165\ldots", [], ["refuted"]),
        (r"\log^3 n \le n^{1/100}", [r"as $n \to \infty$"], ["proved"]),
        (r"n^c \ll e^n", [r"as $n \to \infty$ fixed $c$"], ["proved"]),
        (r"n^2 \ge n", ["integer $n$"], ["proved"]),
        (r"n^2 \ge n", [], ["refuted"]),
        (r"n^2 \ge n, \quad n \ge 1", [], ["proved"]),
        (r"n^2 \ge n, n > 0", [], ["refuted"]),
        (r"x^2 \le k x, \qquad 0 < x < 1, \ k = 1, \dots, m", [], ["proved"]),
        (r"a > 1, \quad b > 1", ["assume $a > b > 1$"], ["proved", "proved"]),
        (r"\sqrt[3]{x^3} = x", [], ["proved"]),
        (r"D > 100", ["let $D = 2^{a^2}$", r"assume $a \ge 3$"], ["proved"]),
        (r"\|v\| \le 2\|v\|", [], ["proved"]),
        (r"2\|v\| \le \|v\|", [], ["refuted"]),
        (r"f(x) = f(y)", ["assume $x = y$"], ["proved"]),
        (r"\|u+v\| \le \|u\| + \|v\|", [], ["unknown"]),
        (r"\Gamma(2/2) = 1", [], ["unknown"]),
        (r"\zeta(s) > 1", [r"assume $s > 1$, $\zeta(s) > 0$"], ["unknown"]),
        (r"\sum_{k=1}^n k = n(n+1)/2", [], ["unknown"]),
        (r"1/n \le 1", [r"assume $n \in \mathbb{N}$"], ["unknown"]),
    ],
)
def test_marked_claims(scan, formula, comments, verdicts):
    assert [each.verdict for each in scan(*marked(formula, *comments))] == verdicts


def test_the_counterexample_may_be_an_end_point(scan):
    (found,) = scan(*marked(r"\log x > 0", r"assume $x \ge 1$"))
    assert setting_of(found.result.answer.counterexample) == "x = 1"


@pytest.mark.parametrize("formula", [r"2x \ge x(1+x", r"1 + \unknown{x} = 1", r"1 + 1 = 3 \quad (x + 1)"])
def test_no_verdict_on_a_fragment(scan, formula):
    assert [each.result.status for each in scan(*marked(formula))] == ["not read"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (r"Hence $1/16 = 0.625$.", "error"),
        (r"Hence $2^{10} < 1000$.", "error"),
        (r"Hence $17/22 = 0.7722\ldots$.", "error"),
        (r"Hence $3 \cdot 4 = 13$.", "error"),
        (r"Hence $1/16 = 0.0625$.", "proved"),
        (r"Here $0 \log 0 = 0$.", "needs context"),
        (r"So $1 \le 0$.", "needs context"),
        (r"So $2 + 2 \le 3$, a contradiction.", "needs context"),
        (r"Work modulo five. Then $3 + 4 = 2$.", "needs context"),
        (r"Then $3 + 4 = 2 \pmod 5$.", "needs context"),
        (r"Then $1/3 = 0.33$.", "needs context"),
        (r"Then $1.41 \cdot 1.41 = 2.00$.", "needs context"),
        (r"Then $\log 8 = 3$.", "needs context"),
        (r"Then $\log 1000 = 3$.", "needs context"),
        (r"The graph has $e = 12$ edges.", "needs context"),
        (r"The graph has $2e = 12$ half-edges.", "needs context"),
        (r"The guess $2^{10} < 1000$ is false.", "needs context"),
        (r"Then $\left(\frac{3}{7}\right) = -1$.", "needs context"),
        (r"A run takes $60 \cdot 60 = 1$ hour.", "needs context"),
        (r"Then $\sin 30 = 1/2$.", "needs context"),
        (r"In $\mathbb{F}_5$ we get $2 \cdot 3 = 1$.", "needs context"),
        (r"Choosing $t = \sqrt{2/n}$ gives $n t^2 = 4 t^2 n$.", "suspect"),
        (r"If $n \ge 1/c$ then $2/n \le c$.", "suspect"),
        (r"Let $k$ be the smallest with $2^k \ge r$, so $2^k < 2r$.", "needs context"),
        (r"Then $2^{5a} \cdot 2^{3a} \le 2^{7a}$.", "suspect"),
        (r"Then $(a+b)^2 = a^2 + ab + b^2$.", "suspect"),
        (r"Then $a^2 + b^2 \le 2ab$.", "suspect"),
        (r"For $0 < x < 1$ we have $x(1-x) \le x/2$.", "suspect"),
        (r"Then $n^2 + n \ll n \log n$.", "suspect"),
        (r"Then $x(1-x) \le x/2$.", "needs context"),
        (r"Then $x^2 = x + 1$.", "needs context"),
        (r"Then $k = k + 1$.", "needs context"),
        (r"Then $x \le 2y + 1$.", "needs context"),
        (r"Then $(1+i)^2 = 2i$.", "needs context"),
        (r"Then $A \subset B$.", "not read"),
        ("% proofcheck: skip cited\nHence $1/16 = 0.625$.", "skipped"),
    ],
)
def test_classes_with_no_comments(scan, text, status):
    (found,) = scan(text)
    assert found.result.status == status
    assert (found.verdict == "refuted") == (status == "error")


@pytest.mark.parametrize(
    ("formula", "would_do"),
    [(r"x + 1/x \ge 2x/x", "x > 0"), (r"2^{a+3} \le 2^{2a}", "a >= 4"), (r"\log n + 5 \ll n", "n -> oo")],
)
def test_the_assumption_that_would_do(scan, formula, would_do):
    assert scan(f"Then ${formula}$.")[0].result.would_do == would_do


def test_hypotheses_and_definitions_are_never_refuted(scan):
    assert scan(r"Suppose $1 + 1 = 3$. Let $x := x + 1$. Define $0^0 = 1$.") == []


def test_contradictory_prose_proves_nothing(scan):
    (found,) = scan(r"Let $x > 1$ and $x < 0$. Then $x^2 < x - 5$.")
    assert (found.result.status, found.result.without_text) == ("needs context", True)


def test_a_claim_comment_passes_over_the_conditions_of_its_sentence(scan):
    (found,) = scan("% proofcheck: claim", r"If $x > 1$ then $x^2 > 2$.")
    assert (found.verdict, found.check.link.latex) == ("refuted", "x^2 > 2")


def test_a_comment_may_state_its_own_claim(scan):
    assert [each.verdict for each in scan(r"Let $x > 1$.", r"% proofcheck: claim $x^2 \ge 0$ and $x > 2x$")] == [
        "proved",
        "refuted",
    ]


def test_a_fingerprint_follows_the_meaning(paper):
    def fingerprint(text):
        return checks_of(read_document(paper(text)))[0].fingerprint

    original = fingerprint(r"Let $x > 0$. Then $\frac{x}{2} \le x$.")
    assert original == fingerprint("\n\nLet $y < 0$ and $x>0$. So \\[ x/2 \\leq {x} \\]")
    assert original != fingerprint(r"Let $x > 1$. Then $\frac{x}{2} \le x$.")
    assert original != fingerprint(r"Let $x > 0$. Then $\frac{x}{3} \le x$.")
