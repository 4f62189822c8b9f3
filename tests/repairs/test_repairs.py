from itertools import islice

import pytest

from proofcheck.kernel import judge
from proofcheck.reading.problem import read_problem
from proofcheck.search.budget import Budget
from proofcheck.search.repairs import repairs, sharper, unused_assumptions


def suggested(problem, count=1, seconds=2):
    found = list(islice(repairs(problem, Budget.of_seconds(seconds)), count))
    assert all(judge(repair.obligation, repair.certificate).verdict == "proved" for repair in found)
    return [repair.description for repair in found]


@pytest.mark.parametrize(
    ("claim", "assume", "expected"),
    [
        ("x^2 + y^2 > 2*x*y", [], "write >= for >"),
        ("(a + b)^2 <= a^2 + b^2", [], "put a factor 2 on the right side"),
        ("(a + b + c)^2 <= 2*(a^2 + b^2 + c^2)", [], "write 3 for 2 in 2*(a^2 + b^2 + c^2)"),
        ("p*(1 - p) <= 1/5", ["0 <= p <= 1"], "write 1/4 for 1/5"),
        ("x + 3/x >= 3.47", ["x > 0"], "write 3.46 for 3.47"),
        ("(x^2)^3 = x^5", [], "write 6 for 5 in x^5"),
        ("(a - b)^2 = a^2 + 2*a*b + b^2", [], "drop the minus sign before b in a - b"),
        ("x^2 <= x", ["x >= 0"], "assume x <= 1"),
        ("x/x = 1", [], "assume x != 0"),
        ("a*c <= b*c", ["a <= b"], "assume c >= 0"),
        ("abs(x + y) = abs(x) + abs(y)", [], "write <= for ="),
        ("log(x/y) = log(y) - log(x)", ["x > 0", "y > 0"], "swap x and y in log(x/y)"),
        ("min(x, y) >= (x + y)/2", [], "write max(x, y) for min(x, y)"),
        ("1/16 = 0.625", [], "write 1/16 for 5/8"),
    ],
)
def test_the_nearest_true_claim_comes_first(claim, assume, expected):
    assert suggested(read_problem(claim, assume)) == [expected]


@pytest.mark.parametrize(
    ("claim", "assume", "useless"),
    [
        ("x <= y", ["x > 0", "y > 0"], ["assume x <= y", "assume x < y", "write x for y", "write y for x"]),
        ("2*x > 3", ["x > 0"], ["assume x >= 2", "assume x > 3/2"]),
        ("x^2 <= 0", ["x >= 0"], ["assume x <= 0"]),
        ("x*y >= x + y", ["0 <= x <= 1", "0 <= y <= 1"], ["assume x <= 0 and y <= 0", "assume x >= 2 and y >= 2"]),
        ("exp(x) <= x^2 + 1", ["x > 0"], ["change the sign of exp(x)"]),
    ],
)
def test_no_repair_restates_the_claim_or_empties_it(claim, assume, useless):
    assert not set(useless) & set(suggested(read_problem(claim, assume), 8, 0.5))


def test_a_true_claim_has_no_repair():
    assert suggested(read_problem("x^2 >= 0")) == []


def test_a_spent_budget_gives_nothing():
    problem = read_problem("x^2 <= x", ["x >= 0"])
    assert suggested(problem, seconds=0) == []
    assert sharper(problem, Budget(0)) is None
    assert unused_assumptions(problem, Budget(0)) == ()


@pytest.mark.parametrize(
    ("claim", "assume", "expected"),
    [
        ("n^(-a) ≈ n^(-1/2)", ["a >= 1/2"], "write ≲ for ≈"),
        ("n^(1/d) ≲ sqrt(n)", ["d >= 1"], "assume d >= 2"),
    ],
)
def test_asymptotic_repairs(claim, assume, expected):
    problem = read_problem(claim, assume, ["n", "d"], [assume[0][0]], "n -> oo")
    assert suggested(problem) == [expected]


def test_unused_assumptions_can_all_go_together():
    problem = read_problem("x*y >= 0", ["x > 1", "x > 0", "y >= 0", "z > 5"])
    names = [assumption.id for assumption in problem.assumptions]
    assert unused_assumptions(problem, Budget.of_seconds(2)) == (names[0], names[3])


def test_an_assumption_that_keeps_a_term_defined_is_used():
    assert unused_assumptions(read_problem("x/x = 1", ["x != 0"]), Budget.of_seconds(2)) == ()


@pytest.mark.parametrize(
    ("loose", "tight", "expected"),
    [
        ("(a + b)^2 <= 4*(a^2 + b^2)", "(a + b)^2 <= 2*(a^2 + b^2)", "write 2 for 4 in 4*(a^2 + b^2)"),
        ("x*(1 - x) <= 1", "x*(1 - x) <= 1/4", "write 1/4 for 1"),
        ("x^2 + 1 >= abs(x)/3", "x^2 + 1 >= 2*abs(x)", "write 1/2 for 3 in abs(x)/3"),
    ],
)
def test_slack_in_a_constant(loose, tight, expected):
    assert sharper(read_problem(loose), Budget.of_seconds(2)).description == expected
    assert sharper(read_problem(tight), Budget.of_seconds(2)) is None


def test_a_missing_factor_in_a_claim_about_integrals():
    assume = ["P: probability on Omega", "X, Y: Omega -> [0, 1]"]
    problem = read_problem("integral((X + Y)^2, P) <= integral(X^2, P) + integral(Y^2, P)", assume)
    assert suggested(problem) == ["put a factor 2 on the right side"]
