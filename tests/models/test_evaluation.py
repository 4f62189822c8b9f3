"""Exact values in a model, against hand computation and against mpmath."""

import operator
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import evaluate
from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Model
from proofcheck.reading.problem import read_formula, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import FALSE, TRUE, show
from proofcheck.terms.measures import cube

LINE = "function((x, y) in real * real, |x - y|)"


def value(text):
    return Model({cube("1"): 1, cube("2"): 2}, {}).value(read_term(text, Scope()), {})


def truth(text):
    return Model({cube("1"): 1}, {}).value(read_formula(text, Scope()), {})


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("integral(x in [0, 1], x^2)", "1/3"),
        ("integral(x in [-1, 2], |x|)", "5/2"),
        ("integral(x in [2, 1], 1)", "0"),
        ("integral(x in [0, 4], sqrt(x))", "16/3"),
        ("integral(x in [0, 1], x*sqrt(1 - x))", "4/15"),
        ("integral(x in (0, 1), 1/sqrt(x))", "2"),
        ("integral(x in [1, oo), 1/x^2)", "1"),
        ("integral(x in (-oo, -1], 1/x^2)", "1"),
        ("integral(x in [1, 4], 1/x)", "2*log(2)"),
        ("integral(x in [0, 2], indicator(x^2 <= 2))", "sqrt(2)"),
        ("integral(x in [-2, 2], indicator(x^3 <= x))", "2"),
        ("integral(x in [0, 1], integral(y in [0, 1], |x - y|))", "1/3"),
        ("integral(x in [0, 1], integral(y in [0, x^2], 1))", "1/3"),
        ("integral((x, y) in [0, 1] * [0, 1], max(x, y))", "2/3"),
        ("integral(x in cube(1), integral(y in cube(1), dist(x, y)))", "1/3"),
        ("integral(x in [0, 1], indicator(x = 1/2))", "0"),
        ("integral(x in [0, oo), x^2*exp(-2*x))", "1/4"),
        ("integral(x in (-oo, 0], exp(x)*exp(2*x))", "1/3"),
        ("integral(x in [0, oo), x*exp(-x^2))", "1/2"),
        ("integral(x in real, x^2*exp(-x^2))", "sqrt(pi)/2"),
        ("sum(i in 1..4, i^2)", "30"),
        ("sum(i in 1..3, 1/(2*i - 1))", "23/15"),
        ("sum(i in 0..3, (-1)^i*binomial(3, i))", "0"),
        ("sum(i in {k in integer: k^2 <= 9/2}, 1)", "5"),
        ("sup(x in (0, 1), x)", "1"),
        ("sup(x in [0, 1], x*(1 - x))", "1/4"),
        ("sup(x in [0, 1], indicator(x = 1/3))", "1"),
        ("inf(x in real, x^2 - 2*x)", "-1"),
        ("sup(i in 1..3, -|i - 3/2|)", "-1/2"),
        ("inf(x in [0, 1], sup(y in [0, 1], |x - y|))", "1/2"),
        ("dist((2, 2), [0, 1] * [0, 1])", "sqrt(2)"),
        ("((1/4)^(7/3))^(3/7)", "1/4"),
        ("log(12) - 2*log(2) - log(3)", "0"),
        (f"packing({{0, 1, 2}}, {LINE}, 1)", "2"),
        (f"packing({{0, 1, 1, 2}}, {LINE}, 1/2)", "3"),
        (f"covering({{0, 1, 2}}, {LINE}, 1)", "1"),
        (f"covering({{0, 1}}, {LINE}, 1/2)", "1"),
        (f"covering({{0, 1}}, {LINE}, 2/5)", "2"),
    ],
)
def test_exact_values(term, expected):
    assert show(value(term).term()) == expected


@pytest.mark.parametrize(
    "term",
    [
        "integral(x in (0, 1), 1/x)",
        "integral(x in [1, oo), 1/x)",
        "integral(x in real, x)",
        "integral(x in real, exp(-x))",
        "integral(x in [0, oo), exp(x^2))",
        "integral(x in [0, oo), exp(-x) + 1)",
        "integral((x, y) in real * [-1, 1], y)",
        "sum(i in integer, 1)",
        "sup(x in real, x)",
        "sup(x in (0, 1), 1/x)",
        "packing([0, 1], " + LINE + ", 1/2)",
        # This distance has no triangle inequality, and the centre 3 would serve for both points.
        "covering({0, 1}, function((x, y) in real * real, |x - y|*|y - 3|), 1/10)",
        "covering({0, 1}, function((x, y) in real * real, (x - y)^2), 1/5)",
        "9^9^9^9",
    ],
)
def test_what_is_infinite_or_out_of_reach_gets_no_value(term):
    with pytest.raises(Undecided):
        value(term)


@pytest.mark.parametrize(
    "term", ["integral(x in [-1, 1], sqrt(x))", "sup(x in (1, 1), x)", "sum(i in 0..2, 1/i)", "sup(x in [0, 1], 0/x)"]
)
def test_undefined_terms(term):
    with pytest.raises(Undefined):
        value(term)


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("for all x in [0, 1]: x^2 <= x", "for all x in [0, 1]: x^2 < x"),
        ("for almost every x in [0, 1]: x != 1/2", "for all x in [0, 1]: x != 1/2"),
        ("for all integer i: i^2 >= i", "for all x: x^2 >= x"),
        ("exists x in (0, 1): 3*x = 1", "exists i in 0..1: 3*i = 1"),
        ("for all x: exists y: y > x", "exists y: for all x: y > x"),
        ("for all a > 0: min(2*a, 1) <= 3/2*sqrt(a)", "for all a > 0: min(2*a, 1) <= 7/5*sqrt(a)"),
        ("continuous(function(x in real, |x|))", "continuous(function(x in real, indicator(x = 0)))"),
        ("continuous(function(x in real, max(x, 0)))", "continuous(function(x in real, indicator(x >= 0)))"),
        ("convex(function(x in real, max(x, x^2)))", "convex(function(x in real, min(x^2, 1)))"),
        ("convex(function(x in real, x^4))", "convex(function(x in real, x^3))"),
        ("convex(function(x in real, |x|))", "convex(function(x in real, -|x|))"),
    ],
)
def test_truths_and_their_false_neighbours(holds, fails):
    assert truth(holds) is TRUE
    assert truth(fails) is FALSE


def test_a_jumping_function_is_not_called_continuous():
    with pytest.raises(Undecided):
        truth("continuous(function(x in real, floor(x)))")


def test_what_cannot_be_settled_is_left_as_a_formula():
    assert truth("for all x in (0, 1): x <= x^(1/3)").op == "forall"
    assert truth("for all x in (0, 1): x^(1/3) <= x") is FALSE


@pytest.mark.parametrize("seed", range(12))
def test_double_integrals_agree_with_a_riemann_sum(seed):
    rng = Random(seed)
    a, b, c, d, e = (Fraction(rng.randint(-8, 8), 4) for _ in range(5))
    exact = value(f"integral((x, y) in [0, 1] * [0, 1], |({a})*x + y + ({b})|*min(({c})*y + ({d}), x + ({e})))")
    a, b, c, d, e = map(float, (a, b, c, d, e))
    grid = [(i + 0.5) / 120 for i in range(120)]
    rough = mp.fsum([sum(abs(a * x + y + b) * min(c * y + d, x + e) for y in grid) for x in grid]) / 120**2
    assert abs(float(exact.rational) - rough) < 1e-3


@pytest.mark.parametrize("seed", range(8))
def test_exponential_integrals_agree_with_mpmath(seed):
    rng = Random(seed)
    a, b, c, k = rng.randint(0, 3), rng.choice((-2, 1, 3)), rng.randint(-2, 2), rng.randint(0, 4)
    exact = value(f"integral(x in [-1, 2], (x^{k} + ({c}))*exp(1 + ({b})*x - {a}*x^2))")
    rough = mp.quad(lambda x: (x**k + c) * mp.exp(1 + b * x - a * x**2), [-1, 0, 2])
    assert mp.almosteq(evaluate(exact.term(), {}), rough, 1e-9, 1e-9)


def test_nested_roots_are_compared_in_bounded_work():
    model = Model({}, {})
    term = read_term("sup((x, y) in [-1, 1] * [-1, 1], min(1/2 - y, y + 1/4, sqrt(|x - 2*y - 1|)))", Scope())
    with suppress(Undecided):
        assert show(model.value(term, {}).term()) == "3/8"
    assert model.cells.work < 100_000


@pytest.mark.parametrize("seed", range(20))
def test_linear_sentences_agree_with_a_grid_that_meets_every_cell(seed):
    rng = Random(seed)
    relations = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne}
    atoms = [(*(rng.randint(-1, 1) for _ in range(3)), rng.choice(list(relations))) for _ in range(3)]
    first, second, third = (f"({a})*x + ({b})*y + ({c}) {sign} 0" for a, b, c, sign in atoms)
    (outer, over_x), (inner, over_y) = (rng.choice([("for all", all), ("exists", any)]) for _ in range(2))

    def body(x, y):
        p, q, r = (relations[sign](a * x + b * y + 8 * c, 0) for a, b, c, sign in atoms)
        return (p and q) or r

    expected = over_x(over_y(body(x, y) for y in range(-40, 41)) for x in range(-24, 25, 2))
    assert truth(f"{outer} x: {inner} y: ({first} and {second}) or {third}") is (TRUE if expected else FALSE)
