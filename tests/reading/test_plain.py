"""The plain reader: what it takes a formula to mean, and what it refuses."""

import pytest

from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import define, read_formula, read_links, read_term
from proofcheck.reading.problem import read_problem
from proofcheck.reading.scope import Scope
from proofcheck.search import decide
from proofcheck.search.budget import Budget

SAME = """
-x^2 # -(x^2)
-2^2 # -(2^2)
a^b^c # a^(b^c)
a**-b*c # (a^(-b))*c
a/b/c # (a/b)/c
a/b*c # (a/b)*c
2x^2 # 2*(x^2)
x^2y # (x^2)*y
2(x + 1) # 2*(x + 1)
x^{a + b} # x^(a + b)
-n! # -factorial(n)
2^n! # 2^factorial(n)
(n!)! # factorial(factorial(n))
x!=0 # x != 0
n! = m! # factorial(n) == factorial(m)
1e-3 + .5 # 0.001 + 0.5
|x - |y|| # abs(x - abs(y))
⌊x⌋ + ⌈x⌉ # floor(x) + ceil(x)
γ·x² ≤ √y − ½ # gamma*x^2 <= sqrt(y) - (1/2)
ε₁ ≠ x⁻¹ # epsilon_1 != x^(-1)
\ufeff x\u00a0+\t1\r # x + 1
0 < x <= 1 # (0 < x) and (x <= 1)
not a < b or c < d and x < y # (not (a < b)) or ((c < d) and (x < y))
a < b => b < c => a < c # implies(a < b, implies(b < c, a < c))
"""


@pytest.mark.parametrize(("short", "spelled"), [line.split(" # ") for line in SAME.strip().split("\n")])
def test_meaning(short, spelled):
    assert read_term(short) is read_term(spelled)


@pytest.mark.parametrize(
    ("text", "message", "place"),
    [
        ("", "empty", ""),
        (" \n", "empty", ""),
        ("x + 1", "not a statement", "x + 1"),
        ("x <=", "ends too soon", ""),
        ("sqr(x) > 0", "did you mean sqrt", "sqr(x)"),
        ("a(b + c) > 0", "for a product", "a(b + c)"),
        ("log(x, 2) > 0", "takes 1 argument", "log(x, 2)"),
        ("exp > 0", "is a function", "exp"),
        ("1 < (x + 1", "never closed", "("),
        ("x > 1)", "unexpected", ")"),
        ("x y > 0", "write \\*", "y"),
        ("x > 1 000", "expected an operator", "000"),
        ("x > 0 ☃", "unexpected", "☃"),
        ("(x > 0) + 1 > 0", "needs a number", "(x > 0) + 1"),
        ("1e99999 > 0", "digits", "1e99999"),
        ("αx > 0", "one name or a product", "αx"),
        ("1/2x > 0", "fraction bar", "x"),
        ("2^2x > 0", "in the exponent", "x"),
        ("√2x > 0", "under the root", "x"),
        ("5!! = 15", "double factorial", "!"),
        ("2½ > 2", "sum or a product", "2½"),
        ("x²^3 > 0", "which power", "²^"),
        ("n!=n*(n - 1)!", "factorial or", "!="),
    ],
)
def test_errors_name_their_cause_and_place(text, message, place):
    with pytest.raises(ReadError, match=message) as caught:
        read_formula(text)
    assert text[caught.value.start : caught.value.end] == place


@pytest.mark.parametrize(
    "side",
    ["(" * 20_000 + "x" + ")" * 20_000, "-" * 20_000 + "x", "x" + "^x" * 20_000, "x" + "/x" * 20_000,
     "|" * 20_000, "exp(" * 5000, "√" * 20_000 + "x", "x+" * 60_000 + "x", "9" * 50_000],
    ids=lambda side: side[:4],
)  # fmt: skip
def test_huge_input_is_refused_in_a_few_lines(side):
    with pytest.raises(ReadError, match=r"nested|at most") as caught:
        read_formula(f"{side} > 0")
    assert len(str(caught.value)) < 400


def test_a_long_flat_formula_is_read():
    assert len(read_term("+".join(f"x{i}" for i in range(3000))).args) == 3000


def test_a_tower_is_never_computed():
    assert decide(read_problem("9^9^9^9 > 1"), Budget(10**5)).judgement.verdict == "proved"
    assert decide(read_problem("9^9^9^9 < 1"), Budget(10**5)).judgement.verdict == "refuted"


def test_text_is_never_run(tmp_path):
    with pytest.raises(ReadError):
        read_formula(f"open('{tmp_path}/mark', 'w') > 0")
    assert not list(tmp_path.iterdir())


def test_links_know_their_place():
    text = "0 < x + 1 ≤ y"
    assert [text[link.start : link.end] for link in read_links(text)] == ["0 < x + 1", "x + 1 ≤ y"]


def test_an_abbreviation_does_not_capture():
    scope = define(define(Scope(), "E", "x + 1"), "h(x)", "x*E")
    assert read_term("h(y)", scope) is read_term("y*(x + 1)")
