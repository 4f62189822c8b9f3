"""The search finds a model for a slip, and none for the claim that was meant."""

from contextlib import suppress

import pytest

import proofcheck
from proofcheck.claims.crosscheck import cross_check
from proofcheck.kernel import judge
from proofcheck.reading.problem import read_problem
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure import models

SQUARE = ["X: random variable", "E(X^2) < oo"]
PAIR = ["X, Y: random variable", "E(X^2) < oo", "E(Y^2) < oo"]
DENSITIES = ["mu: measure on S", "p, q: S -> [0, oo)", "integral(p, mu) = 1", "integral(q, mu) = 1"]
GAME = "inf(x in A, sup(y in B, g(x, y)))", "sup(y in B, inf(x in A, g(x, y)))"
SLIPS = {
    "chebyshev": ([*SQUARE, "a > 0"], "P(|X - E(X)| >= a) <= Var(X)/(2*a^2)", "P(|X - E(X)| >= a) <= Var(X)/a^2"),
    "markov": ([*SQUARE, "a > 0"], "P(X >= a) <= E(X)/a", "P(X >= a) <= E(|X|)/a"),
    "cantelli": (
        [*SQUARE, "E(X) = m", "Var(X) = s^2", "s > 0", "k > 0"],
        "P(X - m >= k*s) <= 1/(2*k^2 + 1)",
        "P(X - m >= k*s) <= 1/(k^2 + 1)",
    ),
    "jensen": (
        [*SQUARE, "g: real -> real", "convex(g)", "integrable(g(X))"],
        "E(g(X)) <= g(E(X))",
        "E(g(X)) >= g(E(X))",
    ),
    "hoeffding": (
        ["X: random variable", "E(X) = 0", "-1 <= X", "X <= 1"],
        "E(exp(t*X)) <= exp(t^2/8)",
        "E(exp(t*X)) <= exp(t^2/2)",
    ),
    "independence": ([*PAIR, "independent(X, Y)"], "Var(X - Y) = Var(X) - Var(Y)", "Var(X - Y) = Var(X) + Var(Y)"),
    "union": (["A, B: event"], "P(A union B) = P(A) + P(B)", "P(A union B) <= P(A) + P(B)"),
    "hellinger": (
        DENSITIES,
        "integral(|p - q|, mu) <= integral((sqrt(p) - sqrt(q))^2, mu)",
        "integral(|p - q|, mu) >= integral((sqrt(p) - sqrt(q))^2, mu)",
    ),
    "sum": (
        ["n >= 1", "a: integer -> real"],
        "sum(i in 1..n, a(i))^2 <= sum(i in 1..n, a(i)^2)",
        "sum(i in 1..n, a(i))^2 <= n*sum(i in 1..n, a(i)^2)",
    ),
    "minimax": (["g: A * B -> [0, 1]"], " <= ".join(GAME), " >= ".join(GAME)),
    "norms": (
        ["f: real -> real", "norm(f, 1) < oo", "norm(f, 2) < oo"],
        "norm(f, 1) <= norm(f, 2)",
        "integral(x in [0, 1], |f(x)|) <= norm(f, 2)",
    ),
    "sets": (["A, B, C: set of S"], "A - (B - C) = (A - B) - C", "A - (B union C) = (A - B) - C"),
    "variation": (
        ["P, Q: probability on S", "for all A in set of S: P(A) <= 2*Q(A)", "f: S -> [0, 1]"],
        "integral(f, P) <= integral(f, Q)",
        "integral(f, P) <= 2*integral(f, Q)",
    ),
    "maximum": (
        ["n >= 1", "P: probability on S", "X: integer -> (S -> [0, 1])"],
        "E(sup(i in 1..n, X(i))) <= sup(i in 1..n, E(X(i)))",
        "E(sup(i in 1..n, X(i))) >= sup(i in 1..n, E(X(i)))",
    ),
    "mills": (
        ["t > 0"],
        "integral(x in [t, oo), exp(-x^2/2)) <= exp(-t^2/2)/(2*t)",
        "integral(x in [t, oo), exp(-x^2/2)) <= exp(-t^2/2)/t",
    ),
    "constant": (SQUARE, "E(|X|) ≲ |E(X)|", "|E(X)| ≲ E(|X|)"),
}


def problem(assumptions, claim):
    return read_problem(claim, assumptions, ["n"] if "n >= 1" in assumptions else [])


def hunted(obligation, units):
    with suppress(Exhausted):
        for certificate in models.thorough(obligation, Budget(units)):
            return judge(obligation, certificate)
    return None


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_refuted_and_its_correction_is_not(name):
    assumptions, slip, meant = SLIPS[name]
    assert hunted(problem(assumptions, slip), 500_000).verdict == "refuted"
    assert hunted(problem(assumptions, meant), 100_000) is None


@pytest.mark.parametrize("name", ["chebyshev", "markov", "union", "hellinger", "sum", "minimax", "sets"])
def test_the_cross_check_tells_a_slip_from_its_correction(name):
    assumptions, slip, meant = SLIPS[name]
    assert cross_check(problem(assumptions, slip), 300).failure
    passed = cross_check(problem(assumptions, meant))
    assert passed.failure is None
    assert 0 < passed.inside <= passed.draws


def test_the_cross_check_integrates_over_the_square():
    assumptions = ["b: cube(1) -> [0, 1]"]
    area = "integral((u, t) in cube(1) * [0, 1], indicator(t <= b(u)))"
    assert cross_check(problem(assumptions, f"{area} = integral(u in cube(1), b(u))"), 100).inside >= 5
    assert cross_check(problem(assumptions, f"{area} = 2*integral(u in cube(1), b(u))")).failure


def test_the_simplest_model_is_said_in_words():
    found = hunted(problem(SQUARE, "E(X^2) <= E(X)^2"), 100_000).counterexample
    assert found.setting == "Omega = {1, 2}, P = (1/2, 1/2), X = (0, 1)"
    assert found.outcome == "the left side is 1/2, the right side 1/4"


def test_undefined_is_reported_only_where_nothing_is_false():
    assert hunted(problem(["A, B: event"], "P(A intersect B)/P(B) <= 1"), 500_000).verdict == "undefined"
    assert hunted(problem(["A, B: event"], "P(A)/P(B) <= 1"), 500_000).verdict == "refuted"


def test_whether_the_assumptions_have_a_model():
    assert models.has_model(problem([*SQUARE, "Var(X) = 1/4"], "0 < 1"), Budget(300_000))
    with suppress(Exhausted):
        assert not models.has_model(problem([*SQUARE, "Var(X) < 0"], "0 < 1"), Budget(100_000))


def test_an_example_reaches_a_needle_and_cannot_refute_a_truth():
    needle = {"X": "(0, 12345, 1)", "P": "(1/7, 2/7, 4/7)"}
    outcome = proofcheck.prove("E(X) != 24694/7", assume=SQUARE, example=needle, effort=0.2)
    assert outcome.verdict == "refuted"
    assert "X = (0, 12345, 1)" in outcome.counterexample.setting
    wrong = {"X": "(1, 1)", "P": "(2, 2)"}
    assert proofcheck.prove("E(X)^2 <= E(X^2)", assume=SQUARE, example=wrong).verdict == "proved"
