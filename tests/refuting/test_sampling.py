import math

import pytest

from proofcheck.kernel import Goal
from proofcheck.kernel.points import truth
from proofcheck.reading.problem import read_problem
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import Point, function, holds, value
from proofcheck.search.sampling import looks_false, points
from proofcheck.terms import INT, REAL, Sort, eq, exp, log, make, num, var

x, y = var("x"), var("y")


@pytest.mark.parametrize(
    "assume",
    [
        ["0 < y < x", "x < 1/1000"],
        ["0 < a < b", "b < c", "c < d", "d < f", "f < 1"],
        ["p > 1", "1/p + 1/q = 1"],
        ["a > 0", "b > 0", "c > 0", "a + b + c = 1"],
        ["x >= 0", "y >= 0", "y^2 = 4 + x^2"],
        ["x > 0", "y > 0", "x^5 + y^5 = x*y"],
        ["1 <= k <= n", "n <= 40"],
        ["abs(x - 77) < 1/100", "log(y) > x"],
        ["x < -5 or x > 10^9"],
    ],
)
def test_points_meet_the_facts(assume):
    problem = read_problem("0 = 0", assume, ["k", "n"])
    found = list(points(problem.premises, Budget(10**7), count=16))
    assert len(found) == 16
    for point in found:
        assert all(truth(fact, point.at) for fact in problem.premises)
        assert all(point.at[v].sort == INT for v in problem.variables if v.sort == INT)


def test_points_and_their_cost_do_not_depend_on_earlier_problems():
    budgets = [Budget(10**7), Budget(10**7)]
    first, second = ([p.at for p in points([x > 0, y > x], budget)] for budget in budgets)
    assert first == second
    assert budgets[0].spent == budgets[1].spent


def test_contradictory_facts_have_no_points():
    assert not list(points([x > 1, x * x < 1], Budget(10**7)))


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        ("x^2 >= 0", "x^2 > 0", []),
        ("(x + 10^17) - 10^17 = x", "(x + 10^7) - 10^7 = 2*x", []),
        ("1 + exp(-1000*x) > 1", "1 + exp(-1000*x) > 3/2", ["x > 0"]),
        ("exp(1000*x) > exp(999*x)", "x > 2*x", ["x > 0"]),
        ("(exp(x/10^20) - 1)*10^20 >= x", "(exp(x/10^20) - 1)*10^20 >= 2*x", ["x > 0"]),
        ("floor(49*(n/49)) = n", "floor(n/2) = n/2", []),
        ("ceil(tanh(-1000*x)) = 0", "ceil(tanh(x)) = 0", ["x > 0"]),
        ("log(x) <= x", "log(x) <= 0", []),
        ("x > 0", "x > 1", ["10^30 + x > 10^30"]),
    ],
)
def test_the_filter_is_not_fooled_by_rounding_or_undefined_terms(true, false, assume):
    for claim, expected in ((true, False), (false, True)):
        problem = read_problem(claim, assume, ["n"])
        assert looks_false(Goal(problem.premises, problem.claim), Budget(10**6)) is expected


def test_applications_are_unknowns_with_one_value_at_one_place():
    f = var("f", Sort("function", (REAL, REAL)))
    same = eq(make("apply", f, x), make("apply", f, y))
    assert looks_false(Goal((), same), Budget(10**6))
    assert not looks_false(Goal((eq(x, y),), same), Budget(10**6))


def test_overflow_and_undefined_values():
    point = Point({x: num(1000)})
    assert value(log(exp(x)), point) == pytest.approx(1000)
    assert value(exp(x), point) == math.inf
    assert math.isnan(value(log(-x), point))
    assert holds(log(-x) > 0, point) is None
    assert function(x / y, x, y)(1, 4) == 0.25
    assert math.isnan(function(x / y, x, y)(1, 0))


def test_shared_subterms_are_evaluated_once():
    term = x
    for _ in range(60):
        term = (term + term) / 2
    assert value(term, Point({x: num(3)})) == 3
