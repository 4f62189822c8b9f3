"""Text that is right although a formula in it fails as read, each beside a neighbour that is a real finding."""

import pytest

PAIRS = [
    ("We add: $11 + 11 = 110$.", "We add: $11 + 11 = 120$.", "error"),
    ("We have $1^4 = 1111$.", "We have $2^4 = 1111$.", "error"),
    ("So $1.999\\ldots = 2$.", "So $1.899\\ldots = 2$.", "error"),
    ("Is $3^4 < 4^3$?", "So $3^4 < 4^3$.", "error"),
    ("Spot the error here. We get $2^3 = 2 \\cdot 3$.", "We get $2^3 = 2 \\cdot 3$.", "error"),
    ("It is tempting to say $\\sqrt{4+9} = 2+3$.", "We get $\\sqrt{4+9} = 2+3$.", "error"),
    (
        "Here $\\log_2 t = \\log\\log t$. So $\\log_2 20 < 2$.",
        "Here $\\log_2 t = \\log t/\\log 2$. So $\\log_2 20 < 2$.",
        "error",
    ),
    ("Then $\\log(4m) = \\log m + 2$.", "Then $\\log(4m) = \\log m + 3$.", "suspect"),
    ("Then $r + 2 \\le r$. This is a contradiction.", "Then $r + 2 \\le r$. This is all.", "suspect"),
    ("Also $du\\,dv = -dv\\,du$.", "Also $cu\\,cv = -cv\\,cu$.", "suspect"),
    ("Let $t > 0$. The lines cross at $3t = t + 1$.", "Let $t > 0$. Then $3t = t + 1$.", "suspect"),
    ("Let $t > 0$. We want $t^3 \\le t$.", "Let $t > 0$. We get $t^3 \\le t$.", "suspect"),
    ("For $m > 0$, $m^3 \\ge m$.", "For $t > 0$, $t^3 \\ge t$.", "suspect"),
    ("Let $t > 1$ be large. Then $9t \\le t^2$.", "Let $t > 1$ be large. Then $9t^2 \\le t^2$.", "suspect"),
    (
        "Let $\\eta > 0$ be small. Then $9\\eta^2 \\le \\eta$.",
        "Let $\\eta > 0$. Then $9\\eta^2 \\le \\eta$.",
        "suspect",
    ),
    ("Let $m > 1$ be odd. Then $(-1)^m + m = m - 1$.", "Let $m > 1$ be odd. Then $1 + m = m - 1$.", "suspect"),
    ("For all $0 < t < 1$, $t - t^3 < 1/2$.", "For all $0 < t < 1$, $t - t^3 < 1/3$.", "suspect"),
    ("So $\\lim_{m \\to \\infty} \\frac{2m}{m+3} = 2$.", "So $\\lim_{m \\to \\infty} \\frac{2m}{m+3} = 1$.", "suspect"),
    ("Then \\[ 2^2 > 3 > 2. \\]", "Then \\[ 2^3 > 3 > 4. \\]", "suspect"),
    ("For $t > 1$, $t^2 > t$ $- 1$.", "For $t > 1$, $t^2 > t$ $+ 1$.", "suspect"),
]


def loud(found):
    return [each.result.status for each in found if each.result.status in ("error", "suspect")]


@pytest.mark.parametrize(("right", "wrong", "status"), PAIRS)
def test_only_the_wrong_neighbour_is_a_finding(scan, right, wrong, status):
    assert loud(scan(right)) == []
    assert loud(scan(wrong)) == [status]


def test_a_condition_from_earlier_in_the_proof_is_offered(scan):
    lines = ["\\begin{lemma} Let $t > 0$. \\end{lemma}", "\\begin{proof}", "", "Then $t^2 \\ge 3t$.", "\\end{proof}"]
    assert loud(scan(*lines)) == ["suspect"]
    (found,) = scan(*lines[:2], "We may assume $t \\ge 5$.", *lines[2:])
    assert (found.result.status, found.result.would_do) == ("needs context", "t >= 5, as on line 3")


@pytest.mark.parametrize(
    "text",
    [
        "Then $UV + VU = 2UV$.",
        "Let $M$ be an $m$-by-$m$ matrix. Then $M^2 \\ge 0$.",
        "Let $g \\in GL_2(k)$. Then $g^2 \\ge 0$.",
        "Write $w = u + iv$. Then $|w|^2 = w^2$.",
    ],
)
def test_nothing_is_proved_of_what_is_not_real(scan, text):
    assert [each.result.status for each in scan(text)] == ["not read"]


@pytest.mark.parametrize(
    "text",
    [
        "Let $U, V > 0$. Then $UV + VU = 2UV$.",
        "Write $w = u + ih$. Then $|w|^2 = w^2$.",
        "On the interval $a \\le t \\le b$ we have $t - a \\ge 0$.",
        "We have $t + 1/t \\ge 2$ for every positive $t$.",
        "Let $t = 5$. Then $\\lim_{t \\to 0} (e^t - 1)/t = 1$.",
        "Every $t \\ge 3$ satisfies $t^2 \\ge 3t$.",
        "Let $u$ and $v$ be positive. Then $u/v + v/u \\ge 2$.",
        "Suppose\\footnote{Or let $t = 0$.} $t \\ge 3$\\index{size}. Then $t^2 \\ge 9$.",
        "Let $a < b$, $p = a/(a-b)$ and $u = b-a$. Then $e^{-pu}(1-p+pe^u) = (be^a - ae^b)/(b-a)$.",
    ],
)
def test_proved_from_the_words(scan, text):
    assert [each.result.status for each in scan(text)] == ["proved"]


def test_a_denied_formula_is_neither_a_claim_nor_an_assumption(scan):
    (found,) = scan("We never have $t > 1$, so $t^3 > 1$.")
    assert found.check.givens == ()
