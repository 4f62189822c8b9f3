from fractions import Fraction

import pytest

from proofcheck.claims.crosscheck import cross_check
from proofcheck.claims.crosscheck.evaluation import outcome
from proofcheck.reading.problem import read_problem
from proofcheck.terms import var


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        ("a*b <= a^p/p + b^q/q", "2*a*b <= a^p/p + b^q/q", ["a >= 0", "b >= 0", "p > 1", "1/p + 1/q = 1"]),
        ("log(x) <= x - 1", "log(x) < x - 1", ["x > 0"]),
        ("(1 + exp(-x) - 1)*exp(x) = 1", "(1 + exp(-x) - 1)*exp(x) = 1 + 10^(-30)", ["200 < x < 500"]),
        ("tanh(x) < 1", "tanh(x) < 1 - exp(-x)", ["x > 100"]),
        ("floor(sqrt(n)^2) = n", "floor(sqrt(n))^2 = n", ["n >= 0"]),
        ("x^2 + y^2 = 4", "x + y = 2", ["0 <= x <= 2", "y = sqrt(4 - x^2)"]),
        ("sin(pi*n) = 0", "cos(pi*n) = 1", []),
        ("sqrt(2)^2 = 2", "sqrt(2)^2 = 2 + 10^(-60)", []),
        ("sqrt(x^2) >= 0", "sqrt(x) >= 0", []),
    ],
)
def test_true_claims_pass_and_false_neighbours_fail(true, false, assume):
    passed = cross_check(read_problem(true, assume, ["n"]))
    assert passed.failure is None
    assert passed.inside >= 0.5 * passed.draws > 0
    assert cross_check(read_problem(false, assume, ["n"])).failure is not None


def test_draws_outside_the_assumptions_are_not_counted():
    result = cross_check(read_problem("x < 0", ["x^2 < 0"]), 10)
    assert (result.draws, result.inside, result.failure) == (10, 0, None)


def test_numbers_out_of_range_are_neither_passed_nor_failed():
    assert cross_check(read_problem("9^9^9^9 < 1")).inside == 0
    assert outcome(read_problem("1 + exp(-x) > 1"), {var("x"): Fraction(10**9)}) == "unclear"


def test_it_is_repeatable_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    problem = read_problem("x*y < 50", ["x > 0", "y > 0"])
    assert cross_check(problem, 200) == cross_check(problem, 200)
    assert list(tmp_path.iterdir()) == []


def test_digits_lost_near_a_zero_of_the_logarithm_raise_no_alarm():
    at = {var("y"): Fraction(3, 2) + Fraction(1, 10**25)}
    assert outcome(read_problem("log(y/1.5) = -log(1.5/y)"), at) == "holds"
    assert outcome(read_problem("log(y/1.5) = y/1.5 - 1"), at) == "fails"
