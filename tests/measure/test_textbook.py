"""Textbook statements: a name, a true claim, a false neighbour, and the assumptions of both."""

from pathlib import Path

import pytest

import proofcheck
from proofcheck.kernel import judge
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure.prover import prove_claim

X = ["X: random variable"]
XY = ["X, Y: random variable"]
SQUARES = [*XY, "E(X^2) < oo", "E(Y^2) < oo"]
FG = ["mu: measure on S", "f, g: S -> real"]
EVENTS = ["A, B, C: event"]
AB = ["n: integer", "n >= 1", "a, b: integer -> real"]
BOUNDED = ["D: set of S", "f, g: S -> [-1, 1]", "s: S", "s in D"]

STATEMENTS = [
    ("markov", "P(X >= a) <= E(X)/a", "P(X >= a) <= E(X)/(2*a)", [*X, "X >= 0", "integrable(X)", "a > 0"]),
    ("markov_mean", "P(X >= k*m) <= 1/k", "P(X >= k*m) <= 1/k^2", [*X, "X >= 0 a.s.", "E(X) = m", "m > 0", "k > 0"]),
    ("markov_power", "P(|X| > t) <= E(|X|^p)/t^p", "P(|X| > t) <= E(|X|^p)/t", [*X, "E(|X|^p) < oo", "p > 0", "t > 0"]),
    ("chebyshev", "P(|X - E(X)| >= a) <= Var(X)/a^2", "P(|X - E(X)| >= a) <= Var(X)/a", [*X, "E(X^2) < oo", "a > 0"]),
    (
        "chebyshev_sigma",
        "P(|X - m| >= k*s) <= 1/k^2",
        "P(|X - m| >= k*s) <= 1/(2*k^2)",
        [*X, "E(X) = m", "Var(X) = s^2", "s > 0", "k > 0"],
    ),
    (
        "chernoff",
        "P(X >= a) <= exp(-t*a)*E(exp(t*X))",
        "P(X <= a) <= exp(-t*a)*E(exp(t*X))",
        [*X, "t > 0", "E(exp(t*X)) < oo"],
    ),
    (
        "deviations",
        "sqrt(Var(X + Y)) <= sqrt(Var(X)) + sqrt(Var(Y))",
        "sqrt(Var(X + Y)) <= sqrt(Var(X) + Var(Y))",
        SQUARES,
    ),
    ("zero_measure", "mu(S) >= 0", "mu(S) > 0", ["mu: measure on S", "mu(S) < oo"]),
    ("variance", "Var(X) = E(X^2) - E(X)^2", "Var(X) = E(X^2) + E(X)^2", [*X, "E(X^2) < oo"]),
    ("variance_affine", "Var(a*X + b) = a^2*Var(X)", "Var(a*X + b) = a*Var(X)", [*X, "Var(X) < oo"]),
    ("variance_sum", "Var(X + Y) = Var(X) + Var(Y) + 2*Cov(X, Y)", "Var(X + Y) = Var(X) + Var(Y) + Cov(X, Y)", SQUARES),
    (
        "variance_independent",
        "Var(X - Y) = Var(X) + Var(Y)",
        "Var(X - Y) = Var(X) - Var(Y)",
        [*SQUARES, "independent(X, Y)"],
    ),
    ("covariance", "Cov(X, Y)^2 <= Var(X)*Var(Y)", "2*Cov(X, Y)^2 <= Var(X)*Var(Y)", SQUARES),
    ("best_constant", "Var(X) <= E((X - c)^2)", "Var(X) >= E((X - c)^2)", [*X, "E(X^2) < oo"]),
    ("popoviciu", "Var(X) <= 1/4", "Var(X) <= 1/5", [*X, "0 <= X <= 1"]),
    ("second_moment", "E(X)^2 <= P(X > 0)*E(X^2)", "E(X)^2 <= P(X > 0)^2*E(X^2)", [*X, "X >= 0", "E(X^2) < oo"]),
    (
        "linearity",
        "E(2*X - 3*Y + 1) = 2*E(X) - 3*E(Y) + 1",
        "E(2*X - 3*Y + 1) = 2*E(X) - 3*E(Y)",
        [*XY, "integrable(X)", "integrable(Y)"],
    ),
    ("triangle", "|E(X)| <= E(|X|)", "E(|X|) <= |E(X)|", [*X, "integrable(X)"]),
    ("jensen_square", "E(X)^2 <= E(X^2)", "E(X^2) <= E(X)^2", [*X, "E(X^2) < oo"]),
    ("jensen_exp", "exp(E(X)) <= E(exp(X))", "E(exp(X)) <= exp(E(X))", [*X, "|X| <= M"]),
    (
        "jensen_log",
        "E(log(X)) <= log(E(X))",
        "E(log(X)) >= log(E(X))",
        [*X, "X > 0", "integrable(X)", "integrable(log(X))"],
    ),
    ("jensen_inverse", "1/E(X) <= E(1/X)", "1/E(X) >= E(1/X)", [*X, "1 <= X <= 2"]),
    (
        "jensen_convex",
        "phi(E(X)) <= E(phi(X))",
        "phi(E(X)) >= E(phi(X))",
        [*X, "phi: real -> real", "convex(phi)", "integrable(X)", "integrable(phi(X))"],
    ),
    (
        "cauchy_schwarz",
        "|integral(f*g)| <= norm(f, 2)*norm(g, 2)",
        "|integral(f*g)| <= norm(f, 2)*norm(g, 2)/2",
        [*FG, "norm(f, 2) < oo", "norm(g, 2) < oo"],
    ),
    (
        "holder",
        "norm(f*g, 1) <= norm(f, p)*norm(g, q)",
        "norm(f*g, 1) >= norm(f, p)*norm(g, q)",
        [*FG, "p > 1", "1/p + 1/q = 1", "norm(f, p) < oo", "norm(g, q) < oo"],
    ),
    ("lyapunov", "norm(X, p) <= norm(X, q)", "norm(X, q) <= norm(X, p)", [*X, "0 < p < q", "norm(X, q) < oo"]),
    ("mean_below_norm", "norm(X, 1) <= norm(X, p)", "norm(X, 1) < norm(X, p)", [*X, "p >= 1", "norm(X, p) < oo"]),
    (
        "minkowski_2",
        "norm(f + g, 2) <= norm(f, 2) + norm(g, 2)",
        "norm(f + g, 2)^2 <= norm(f, 2)^2 + norm(g, 2)^2",
        [*FG, "norm(f, 2) < oo", "norm(g, 2) < oo"],
    ),
    (
        "minkowski",
        "norm(f + g, p) <= norm(f, p) + norm(g, p)",
        "norm(f + g, p) >= norm(f, p) + norm(g, p)",
        [*FG, "p >= 1", "norm(f, p) < oo", "norm(g, p) < oo"],
    ),
    (
        "parallelogram",
        "norm(f + g, 2)^2 + norm(f - g, 2)^2 = 2*norm(f, 2)^2 + 2*norm(g, 2)^2",
        "norm(f + g, 2)^2 + norm(f - g, 2)^2 = norm(f, 2)^2 + norm(g, 2)^2",
        [*FG, "norm(f, 2) < oo", "norm(g, 2) < oo"],
    ),
    ("vanishing", "f = 0 a.e.", "f = 1 a.e.", [*FG, "norm(f, 1) = 0"]),
    ("inclusion_exclusion", "P(A union B) = P(A) + P(B) - P(A intersect B)", "P(A union B) = P(A) + P(B)", EVENTS),
    ("union_three", "P(A union B union C) <= P(A) + P(B) + P(C)", "P(A union B union C) <= P(A) + P(B)", EVENTS),
    (
        "both_likely",
        "P(A intersect B) >= 1 - 2*d",
        "P(A intersect B) >= 1 - d",
        [*EVENTS, "P(A) >= 1 - d", "P(B) >= 1 - d"],
    ),
    ("subset", "P(A) <= P(B)", "P(A) < P(B)", [*EVENTS, "A subset B"]),
    ("split_tail", "P(X + Y >= t) <= P(X >= t/2) + P(Y >= t/2)", "P(X + Y >= t) <= P(X >= t) + P(Y >= t)", XY),
    (
        "union_bound",
        "P(union(i in 1..n, A(i))) <= sum(i in 1..n, P(A(i)))",
        "P(union(i in 1..n, A(i))) >= sum(i in 1..n, P(A(i)))",
        ["n: integer", "A: integer -> event"],
    ),
    (
        "union_uniform",
        "P(exists i in 1..n: X(i) > t) <= n*d",
        "P(exists i in 1..n: X(i) > t) <= d",
        ["n: integer", "n >= 1", "X: integer -> random variable", "for all i in 1..n: P(X(i) > t) <= d"],
    ),
    (
        "mean_of_sum",
        "E(sum(i in 1..n, X(i))) = n*m",
        "E(sum(i in 1..n, X(i))) = m",
        ["n: integer", "n >= 1", "X: integer -> random variable", "for all i in 1..n: E(X(i)) = m"],
    ),
    (
        "sum_cauchy",
        "sum(i in 1..n, a(i)*b(i))^2 <= sum(i in 1..n, a(i)^2)*sum(i in 1..n, b(i)^2)",
        "sum(i in 1..n, a(i)*b(i)) <= sum(i in 1..n, a(i)^2)*sum(i in 1..n, b(i)^2)",
        AB,
    ),
    (
        "sum_mean",
        "sum(i in 1..n, a(i))^2 <= n*sum(i in 1..n, a(i)^2)",
        "sum(i in 1..n, a(i))^2 <= sum(i in 1..n, a(i)^2)",
        AB,
    ),
    ("sum_bound", "sum(i in 1..n, a(i)) <= n*M", "sum(i in 1..n, a(i)) <= M", [*AB, "for all i in 1..n: a(i) <= M"]),
    ("sum_squares", "sum(i in 1..n, i^2) = n*(n+1)*(2*n+1)/6", "sum(i in 1..n, i^2) = n*(n+1)/2", AB[:2]),
    (
        "geometric",
        "sum(i in 0..n, r^i) = (1 - r^(n+1))/(1 - r)",
        "sum(i in 0..n, r^i) = (1 - r^n)/(1 - r)",
        [*AB[:2], "0 < r < 1"],
    ),
    ("basel", "sum(i in 2..n, 1/i^2) <= 1 - 1/n", "sum(i in 2..n, 1/i^2) <= 1/2", AB[:2]),
    ("telescope", "sum(i in 1..n, a(i) - a(i-1)) = a(n) - a(0)", "sum(i in 1..n, a(i) - a(i-1)) = a(n) - a(1)", AB),
    (
        "sup_sum",
        "sup(x in D, f(x) + g(x)) <= sup(x in D, f(x)) + sup(x in D, g(x))",
        "sup(x in D, f(x) + g(x)) >= sup(x in D, f(x)) + sup(x in D, g(x))",
        BOUNDED,
    ),
    (
        "sup_distance",
        "|sup(x in D, f(x)) - sup(x in D, g(x))| <= sup(x in D, |f(x) - g(x)|)",
        "|sup(x in D, f(x)) - sup(x in D, g(x))| <= inf(x in D, |f(x) - g(x)|)",
        BOUNDED,
    ),
    ("inf_negated", "inf(x in D, -f(x)) = -sup(x in D, f(x))", "inf(x in D, -f(x)) = -inf(x in D, f(x))", BOUNDED),
    (
        "minimax",
        "sup(x in S, inf(y in T, f(x, y))) <= inf(y in T, sup(x in S, f(x, y)))",
        "sup(x in S, inf(y in T, f(x, y))) >= inf(y in T, sup(x in S, f(x, y)))",
        ["f: S * T -> [0, 1]"],
    ),
    ("mean_below_sup", "E(X) <= sup(w in Omega, X(w))", "E(X) <= inf(w in Omega, X(w))", [*X, "|X| <= 1"]),
    (
        "finite_sup",
        "sum(i in 1..n, a(i)) <= n*sup(i in 1..n, a(i))",
        "sum(i in 1..n, a(i)) <= sup(i in 1..n, a(i))",
        AB,
    ),
    ("difference", "|P(A) - P(B)| <= P(A - B) + P(B - A)", "|P(A) - P(B)| <= P(A - B)", EVENTS),
    ("reciprocal", "E(X)*E(1/X) >= 1", "E(X)*E(1/X) >= 2", [*X, "X > 0", "integrable(X)", "integrable(1/X)"]),
    ("epsilon", "a <= b", "a < b", ["for all eps > 0: a <= b + eps"]),
    ("polynomial", "integral(x in [0, 2], 3*x^2 - |x - 1|) = 7", "integral(x in [0, 2], 3*x^2 - |x - 1|) = 8", []),
    (
        "interval_bound",
        "integral(x in [a, b], f(x)) <= M*(b - a)",
        "integral(x in [a, b], f(x)) <= M",
        ["f: real -> real", "a < b", "for all x in [a, b]: |f(x)| <= M"],
    ),
]

CASES = [pytest.param(*rest, id=name) for name, *rest in STATEMENTS]


def proved(claim, assumptions, units):
    obligation = read_problem(claim, assumptions)
    try:
        proof = prove_claim(obligation.premises, obligation.claim, Budget(units))
    except Exhausted:
        return False
    ids = [assumption.id for assumption in obligation.assumptions]
    return bool(proof) and judge(obligation, {"kind": "proof", "assumptions": ids, "proof": proof}).verdict == "proved"


@pytest.mark.parametrize(("true", "false", "assumptions"), CASES)
def test_the_statement_is_proved_and_its_neighbour_is_not(true, false, assumptions):
    assert proved(true, assumptions, 1_200_000)
    assert not proved(false, assumptions, 60_000)


@pytest.mark.parametrize(
    ("claim", "assumptions"),
    [
        ("E(X)^2 <= E(X^2)", [*X, "integrable(X)"]),
        ("integral(f) <= integral(|f|)", FG),
        ("integral(1) >= 0", FG),
        ("norm(f/norm(f, 1), 1) = 1", [*FG, "integrable(f)"]),
        ("sup(x in D, f(x)) <= 1", BOUNDED[:2]),
        ("sup(x in S, f(x)) >= inf(x in S, f(x))", FG),
        ("integral(x in [0, 1], 1/x) >= 0", []),
        ("integral(x in [-1, 1], 1/x^2) = -2", []),
    ],
)
def test_nothing_is_proved_of_what_may_be_undefined(claim, assumptions):
    assert not proved(claim, assumptions, 200_000)


@pytest.mark.parametrize(
    "assumptions",
    [
        [*X, "X >= 1", "E(X) = 0"],
        [*X, "E(X) = 2", "E(X^2) = 1"],
        [*EVENTS, "P(A) > 1"],
        [*X, "for all eps > 0: P(X > 0) <= -eps"],
    ],
)
def test_contradictory_assumptions_are_never_a_pass(assumptions):
    assert decide(read_problem("P(Omega) = 1", assumptions)).judgement.verdict == "vacuous"


@pytest.mark.parametrize(
    ("folder", "slip"),
    [
        ("concentration", "chernoff.two_sided"),
        ("hellinger", "lower.other_convention"),
        ("bias_variance", "estimation.shrinkage"),
        ("interpolation", "nesting.any_measure"),
    ],
)
def test_an_example_is_proved_but_for_its_planted_slip(folder, slip):
    run = proofcheck.check(Path(__file__).parents[2] / "examples" / folder, jobs=1, fuzz=0, cache=False)
    assert {id: each.verdict for id, each in run.outcomes.items() if each.verdict != "proved"} == {slip: "refuted"}
