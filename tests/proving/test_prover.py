"""Each strategy proves a statement that needs it, and the same statement with a slip is refuted."""

import pytest

from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget

UNIT = "0 < p < 1; 0 < q < 1"
KL = "p*log(p/q) + (1-p)*log((1-p)/(1-q))"
POSITIVE = "a > 0; b > 0; c > 0"

# Assumptions, a true claim, and an edit that makes it false. Names in capitals are integers.
CASES = {
    "signs": ("x > 1", "x*(1 + y^2) > y^2", ("> y^2", "> 2*y^2")),
    "polynomial": ("", "2*x*y <= x^2 + y^2", ("2*x", "3*x")),
    "zero base": ("0 <= x <= y; p > 0", "x^p <= y^p", ("<=", "<")),
    "exponents": ("0 < t <= 1; g >= 1; k >= 0", "t^g <= t^(g*(k+1)/(g+k))", ("<=", ">=")),
    "equivalence": ("x > 1", "iff(x^a <= x^b, a <= b)", ("a <= b", "a < b")),
    "integers": ("N > 0", "N^2 >= N", (">=", ">")),
    "negative base": ("x != 0", "x^(N + 3)*x^(-N) = x^3", ("x^3", "abs(x)^3")),
    "product base": ("x != 0; y != 0", "(x*y)^N = x^N*y^N", ("y^N", "abs(y)^N")),
    "rounding": ("x >= 1", "ceil(x) <= floor(2*x)", ("2*x", "3*x/2")),
    "congruence": ("0 < x <= y; 0 < u <= v; p > 0", "(x + u)^p*exp(x) <= (y + v)^p*exp(y)", ("(y + v)^p", "y^p")),
    "Pinsker": (UNIT, f"2*(p - q)^2 <= {KL}", ("2*(p", "2.01*(p")),
    "Hoeffding": ("a < 0 < b", "b/(b-a)*exp(s*a) - a/(b-a)*exp(s*b) <= exp(s^2*(b-a)^2/8)", ("/8", "/9")),
    "Bennett": ("v > 0; t >= 0", "(v + t)*log(1 + t/v) - t >= t^2/(2*v + 2*t/3)", ("2*t/3", "t/2")),
    "Chernoff": ("0 < d <= 1; m > 0", "(exp(d)/(1+d)^(1+d))^m <= exp(-m*d^2/3)", ("/3", "/2")),
    "Young": ("a >= 0; b >= 0; p > 1; 1/p + 1/q = 1", "a*b <= a^p/p + b^q/q", ("b^q/q", "b^q/p")),
    "Hölder": (
        "a >= 0; b >= 0; c >= 0; d >= 0; p > 1; 1/p + 1/q = 1",
        "a*d + b*c <= (a^p + b^p)^(1/p)*(c^q + d^q)^(1/q)",
        ("<=", "<"),
    ),
    "power mean": ("a >= 0; b >= 0; p >= 1", "(a + b)^p <= 2^(p-1)*(a^p + b^p)", ("(p-1)", "(p-2)")),
    "bandwidth": ("h > 0; n >= 1; s > 0; d >= 1", "n^(-2*s/(2*s+d)) <= h^(2*s) + 1/(n*h^d)", ("+ 1/", "+ 0/")),
    "concave power": (
        "x >= 0; y >= 0; 0 <= t <= 1; 0 < p <= 1",
        "t*x^p + (1-t)*y^p <= (t*x + (1-t)*y)^p",
        ("<=", ">="),
    ),
    "scaling": ("x > y > 0", "(x - y)/(log(x) - log(y)) < (x + y)/2", ("/2", "/3")),
    "threshold": ("a > 0; x > 0; x >= 2*a*log(a)", "x >= a*log(x)", (">= a", ">= 2*a")),
    "equality case": ("0 < w < 1; x > 0; y > 0; x^w*y^(1-w) = w*x + (1-w)*y", "x = y", ("y", "2*y")),
    "coefficients": (POSITIVE, "a^5 + b^5 + c^5 >= a^2*b^2*c + b^2*c^2*a + c^2*a^2*b", (">=", ">")),
    "simplex": (f"{POSITIVE}; a + b + c = 1", "(1 + 1/a)*(1 + 1/b)*(1 + 1/c) >= 64", ("64", "65")),
    "homogenising": (f"{POSITIVE}; a^2 + b^2 + c^2 = 3", "1/(1+a*b) + 1/(1+b*c) + 1/(1+c*a) >= 3/2", ("3/2", "8/5")),
    "scaling a constraint": (
        f"{POSITIVE}; a*b + b*c + c*a >= 3",
        "a^2/(b+c) + b^2/(c+a) + c^2/(a+b) >= 3/2",
        ("3/2", "2"),
    ),
    "duality": (UNIT, f"p*t - log(1 - q + q*exp(t)) <= {KL}", ("p*t", "2*p*t")),
    "solving": ("a > 0; b > 0; p > 1; a^p = b^(p/(p-1))", "a*b = a^p/p + b^(p/(p-1))*(p-1)/p", ("a*b", "2*a*b")),
    "multiplier": (f"{POSITIVE}; a + b + c = 1", "sqrt(4*a+1) + sqrt(4*b+1) + sqrt(4*c+1) <= sqrt(21)", ("21", "20")),
    "touching": (POSITIVE, "sqrt(a^2+b^2) + sqrt(b^2+c^2) + sqrt(c^2+a^2) >= sqrt(2)*(a+b+c)", ("sqrt(2)", "3/2")),
    "squaring": ("", "sqrt((a+c)^2 + (b+d)^2) <= sqrt(a^2+b^2) + sqrt(c^2+d^2)", ("<=", "<")),
    "separating": ("x < 0; y > 0", "(exp(x) - 1)/x <= (exp(y) - 1)/y", ("<=", ">=")),
}


def decision(assumptions, claim):
    obligation = read_problem(claim, [text for text in assumptions.split(";") if text], integer=["N"])
    return decide(obligation, Budget.of_seconds(2))


@pytest.mark.parametrize("name", CASES)
def test_the_claim_is_proved_and_its_neighbour_refuted(name):
    assumptions, claim, edit = CASES[name]
    assert decision(assumptions, claim).judgement.verdict == "proved"
    assert decision(assumptions, claim.replace(*edit, 1)).judgement.verdict == "refuted"


def test_sympy_settles_exponent_identities_and_z3_inequalities():
    assert "sympy" in decision("x > 0; g > 0", "(x^(2/g))^(g/(g+1)) = x^(2/(g+1))").judgement.trace.engines
    assert "sympy" in decision("g > 0", "1 - g/(g+1) = 1/(g+1)").judgement.trace.engines
    assert list(decision("", "2*x*y <= x^2 + y^2 + z^2").judgement.trace.engines) == ["z3"]


@pytest.mark.parametrize(
    ("assumptions", "claim", "verdict"),
    [
        ("x >= 0", "x/x <= 1", "undefined"),
        ("x > 0", "x/x <= 1", "proved"),
        ("x >= 0", "x = 0 or x/x <= 1", "proved"),
        ("x >= 0; p >= 0", "x^p >= 0", "undefined"),
        ("x >= 0; N >= 0", "x^N >= 0", "proved"),
        ("12 < x < 1", "x > 0", "vacuous"),
        ("0 < q < 1; 0 < p < 1; p*log(p/q) + (1-p)*log((1-p)/(1-q)) < 2*(p - q)^2", "p > 0", "vacuous"),
        ("exp(x) < 1 + x", "x = 7", "vacuous"),
    ],
)
def test_definedness_and_contradictions_are_checked(assumptions, claim, verdict):
    assert decision(assumptions, claim).judgement.verdict == verdict


def test_the_same_problem_takes_the_same_work_whatever_came_before():
    first = decision(*CASES["threshold"][:2])
    decision(*CASES["Chernoff"][:2])
    again = decision(*CASES["threshold"][:2])
    assert (first.work, first.certificate) == (again.work, again.certificate)
