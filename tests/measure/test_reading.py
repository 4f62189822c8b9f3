"""The plain syntax for functions, sets and measures."""

import pytest

from proofcheck.reading.declarations import declare
from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import define
from proofcheck.reading.problem import read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import TRUE, show
from proofcheck.terms.reduction import normal

SCOPE = Scope()
for declaration in ("X, Y: random variable", "A, B: event", "n: integer", "a: integer -> real", "w: Omega"):
    SCOPE = declare(SCOPE, declaration)[0]

SAME = [
    ("E[X^2]", "integral(v in Omega, X(v)^2, P)"),
    ("Var(X)", "E((X - E(X))^2)"),
    ("norm(X - Y, p)", "integral(|X - Y|^p, P)^(1/p)"),
    ("P(X > 0 and not Y != 1)", "P({v in Omega: X(v) > 0 and not Y(v) != 1})"),
    ("P(A ∪ B)", "P({v in Omega: v in A or v in B})"),
    ("P(A \\ B)", "P(A intersect complement(B))"),
    ("X <= Y", "for all v in Omega: X(v) <= Y(v)"),
    ("X != Y", "exists v in Omega: X(v) != Y(v)"),
    ("X <= 1 a.s.", "for almost every v in Omega under P: X(v) <= 1"),
    ("A ⊆ B", "∀ v ∈ Omega, v in A => v in B"),
    ("for all s, t > 0: s < t", "for all s: for all t: s > 0 and t > 0 => s < t"),
    ("t in (0, 1]", "0 < t <= 1"),
    ("t in [0, oo)", "0 <= t"),
    ("E(X) < oo", "integrable(X)"),
    ("sup(t in {a(i): i in 1..n}, t^2)", "sup(i in 1..n, a(i)^2)"),
    ("function((s, t) in real * real, s - t)(1, c)", "1 - c"),
]


@pytest.mark.parametrize(("text", "meaning"), SAME)
def test_a_notation_means_its_definition_and_prints_as_it_reads(text, meaning):
    term = normal(read_term(text, SCOPE))
    assert term is normal(read_term(meaning, SCOPE))
    assert normal(read_term(show(term), SCOPE)) is term


def test_a_bound_variable_does_not_capture_a_name_inside_an_abbreviation():
    scope = define(define(SCOPE, "c", "t + 1"), "S(x)", "sup(t in [0, 1], t*x)")
    assert normal(read_term("sup(t in [0, 1], t*c)", scope)) is normal(read_term("sup(s in [0, 1], s*(t + 1))", scope))
    assert normal(read_term("S(t)", scope)) is normal(read_term("sup(s in [0, 1], s*t)", scope))


def test_a_declaration_assumes_what_it_says():
    assert declare(Scope(), "f: S -> real")[1] is TRUE
    scope, bounded = declare(Scope(), "f: S -> [0, M]")
    assert normal(bounded) is normal(read_term("for all x in S: 0 <= f(x) <= M", scope))
    scope, unit = declare(Scope(), "Q: probability on S")
    assert normal(unit) is normal(read_term("Q(S) = 1", scope))


@pytest.mark.parametrize(
    ("claim", "assumptions", "complaint"),
    [
        ("integral(f) = 0", ["mu, nu: measure on S", "f: S -> real"], "say which measure is meant on S: mu or nu"),
        ("integral(f) = 0", ["f: S -> real"], "no measure is declared on S"),
        ("norm(f, 2) = 0", ["mu: measure on real", "f: real -> real"], "mu or Lebesgue measure"),
        ("integral(f, mu) = 0", ["mu: measure on S", "f: T -> real"], "f needs a point"),
        ("sum(i in 1..n, i) >= 0", [], "`n` is not declared as one"),
        ("sum(t in [0, 1], t) >= 0", [], "a sum runs over integers"),
        ("P(a > 0) = 1", ["X: random variable"], "does not describe a set"),
        ("for all x in 3: x > 0", [], "expected a set"),
        ("f(1) = 0", ["f: real -> real", "f: integer"], "already stands for something else"),
        ("{x in real: x > 0 subset real", [], "expected"),
    ],
)
def test_a_slip_is_named(claim, assumptions, complaint):
    with pytest.raises(ReadError, match=complaint):
        read_problem(claim, assumptions)
