"""An assumption makes defined only what it really speaks of."""

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check
from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.terms import eq, make

VARIABLE = "X: random variable"


def proved(claim, assume, **more):
    return decide(read_problem(claim, assume, **more), Budget.of_seconds(0.5)).judgement.verdict == "proved"


@pytest.mark.parametrize(
    ("assume", "true", "false"),
    [
        (["g: real -> real", "exists c: 1/g(c) = 2"], "exists c: g(c) != 0", "g(0) != 0"),
        (["exists x: sqrt(x) = y"], "y >= 0", "y >= 1"),
        ([VARIABLE, "exists t > 0: E(exp(t*X)) <= c"], "c >= 0", "E(exp(5*X)) < oo"),
    ],
)
def test_an_example_says_nothing_of_other_values(assume, true, false):
    assert proved(true, assume)
    assert not proved(false, assume)


@pytest.mark.parametrize(
    ("assumption", "is_defined"),
    [("integrable(X)", True), ("E(X) > 0", True), ("not integrable(X)", False), ("implies(n < 0, E(X) > 0)", False)],
)
def test_an_asymptotic_claim_needs_its_integrals_defined_outright(assumption, is_defined):
    assert proved("E(X) <~ n*abs(E(X))", [VARIABLE, assumption], limit="n -> oo") == is_defined


def test_finiteness_does_not_pass_along_an_equation():
    old, new = read_problem("E(X) = E(X^2)", [VARIABLE]).claim.args
    known = {"rule": "known"}
    step = {"rule": "rewrite", "old": old, "new": new, "proof": known, "then": known}
    check(Goal((eq(old, new), old > 0), new > 0), step, Trace())
    with pytest.raises(Rejected, match="finiteness"):
        check(Goal((eq(old, new), make("finite", old)), make("finite", new)), step, Trace())


def test_an_example_is_not_faulted_for_the_other_values():
    assert decide(read_problem("exists x: sqrt(x) = 2"), Budget.of_seconds(0.5)).judgement.verdict in (
        "proved",
        "unknown",
    )
    assert decide(read_problem("for all x: sqrt(x) >= 0"), Budget.of_seconds(0.5)).judgement.verdict == "undefined"


@pytest.mark.parametrize("claim", ["f <= 1", "f = g", "f != g", "integral(f) <= 1", "f <= 1 a.e.", "continuous(f)"])
def test_a_function_on_an_interval_is_not_judged_by_its_values_elsewhere(claim):
    with pytest.raises(ReadError, match=r"declared only on \[0, 1\]"):
        read_problem(claim, ["f, g: [0, 1] -> [0, 1]"])


@pytest.mark.parametrize("claim", ["for all x in [0, 1]: f(x) <= 1", "integral(x in [0, 1], f(x)) <= 1"])
def test_a_function_on_an_interval_can_be_used_there(claim):
    assert proved(claim, ["f: [0, 1] -> [0, 1]"])


@pytest.mark.parametrize(("claim", "verdict"), [("a(1) <~ 1", "unknown"), ("a(n) <~ 1", "refuted")])
def test_one_term_of_a_sequence_does_not_move_with_the_limit(claim, verdict):
    obligation = read_problem(claim, ["a: integer -> real"], integer=["n"], limit="n -> oo")
    assert decide(obligation, Budget.of_seconds(0.2)).judgement.verdict == verdict
