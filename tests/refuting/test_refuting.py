from contextlib import suppress
from itertools import chain

import pytest

from proofcheck.kernel import judge
from proofcheck.reading.problem import read_problem
from proofcheck.search import refuting
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.terms import show


def hunt(claim, assume=(), units=500_000):
    problem, budget = read_problem(claim, assume, ["m", "n"]), Budget(units)
    with suppress(Exhausted):
        for certificate in chain(refuting.quick(problem, budget), refuting.thorough(problem, budget)):
            return judge(problem, certificate)
    return None


@pytest.mark.parametrize(
    ("false", "true", "assume"),
    [
        ("2^(-200*a^3) <= 2^(-201*a^3)", "2^(-200*a^3) <= 2^(-199*a^3)", ["a >= 4"]),
        ("log(x)/log(2) < 9984", "log(x)/log(2) < x", ["x >= 2"]),
        ("x^(1/1000) <= log(x)^100 + 2", "x^(1/1000) <= x", ["x >= 2"]),
        ("1.0001^n <= n^50 + 2", "1.0001^n <= 2^n", ["n >= 1"]),
        ("x^2 >= x*10^(-50)", "x^2 >= -x*10^(-50)", ["x > 0"]),
        ("sin(x) > x - x^3/6.000001", "sin(x) > x - x^3/6", ["x > 0"]),
        ("log(1 - p + p*exp(u)) - p*u <= u^2/8.001", "log(1 - p + p*exp(u)) - p*u <= u^2/8", ["0 <= p <= 1"]),
        ("x + 7/x > 2*sqrt(7)", "x + 7/x >= 2*sqrt(7)", ["x > 0"]),
        ("x^x > exp(-1/exp(1))", "x^x >= exp(-1/exp(1))", ["x > 0"]),
        ("(x - 17/13)^2 + (y + 22/7)^2 > 0", "(x - 17/13)^2 + (y + 22/7)^2 >= 0", []),
        ("sin(x) + cos(x) < sqrt(2)", "sin(x) + cos(x) <= sqrt(2)", []),
        ("exp(-10^6*(x - 3.7)^2) < 0.99", "exp(-10^6*(x - 3.7)^2) <= 1", []),
        ("x + y <= 1.587", "x + y <= 1.6", ["x > 0", "y > 0", "x^5 + y^5 = x*y"]),
        ("n^2 - 13*m^2 != 1", "n^2 - 16*m^2 != 1", ["n >= 1", "m >= 1"]),
        ("iff(x^2 < 2, x < 1.41421356)", "iff(x^2 < 2, x < sqrt(2))", ["x > 0"]),
    ],
)
def test_needles_are_found_and_true_neighbours_are_left(false, true, assume):
    assert hunt(false, assume).verdict == "refuted"
    assert hunt(true, assume, 50_000) is None


@pytest.mark.parametrize(
    "claim",
    ["x/x = 1", "1/(x^2 - 2) != 0", "tan(x)^2 >= 0", "sqrt(x^2 - 6.2*x + 9.609999) >= 0", "1/(exp(x) - 3) != 0"],
)
def test_hidden_undefined_points(claim):
    assert hunt(claim).verdict == "undefined"


def test_refuted_outranks_undefined():
    assert hunt("x/x <= 1 + (x - 7.001)*(x - 7.002)").verdict == "refuted"


def test_an_undefined_point_survives_the_end_of_the_budget():
    assert hunt("x/x = 1", units=8000).verdict == "undefined"


@pytest.mark.parametrize(
    ("claim", "assume", "witness"),
    [
        ("x^2 >= x", ["x > 0"], {"x": "1/2"}),
        ("x + y > 2*sqrt(x*y)", ["x > 0", "y > 0"], {"x": "1", "y": "1"}),
        ("n^2 < 2^n", ["n >= 3"], {"n": "3"}),
        ("x*log(x) > -exp(-1)", ["x > 0"], {"x": "exp(-1)"}),
    ],
)
def test_witnesses_are_simple(claim, assume, witness):
    assert {name: show(value) for name, value in hunt(claim, assume).counterexample.values.items()} == witness


@pytest.mark.parametrize(
    ("assume", "expected"),
    [
        ([], True),
        (["x^3 - 6*x^2 + 11*x - 6 = 0", "x > 2"], True),
        (["x^2 + y^2 < 10^(-6)", "x*y > 10^(-7)"], True),
        (["x > 0", "x < 0"], False),
        (["0 < n < 1"], False),
        (["1 + exp(-1000*x) <= 1"], False),
    ],
)
def test_satisfiable(assume, expected):
    assert refuting.satisfiable(read_problem("x = x", assume, ["n"]), Budget(10**6)) is expected
