import pytest

from proofcheck.kernel import Rejected, judge
from proofcheck.kernel.points import Undefined, truth
from proofcheck.kernel.radicals import separation
from proofcheck.reading.problem import read_formula, read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import TRUE, show


def at(claim, assume=(), integer=(), **values):
    certificate = {"kind": "point", "at": {name: read_term(text, Scope()) for name, text in values.items()}}
    return judge(read_problem(claim, assume, integer), certificate)


def closed(text):
    return truth(read_formula(text, Scope()))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sqrt(2)*sqrt(2)", "2"),
        ("sqrt(3 + 2*sqrt(2))", "1 + sqrt(2)"),
        ("(2^(1/3))^3", "2"),
        ("(1/27)^(-2/3)", "9"),
        ("log(1)", "0"),
        ("log(4)", "2*log(2)"),
        ("log(exp(1))/exp(1)", "exp(-1)"),
        ("floor(sqrt(2)^2)", "2"),
        ("ceil(log(8)/log(2))", "3"),
        ("sin(pi)", "0"),
        ("cos(2*pi/3)", "-1/2"),
        ("sin(-3*pi/4)", "-sqrt(2)/2"),
        ("tan(5*pi/6)", "-1/sqrt(3)"),
        ("4*atan(1)", "pi"),
        ("acos(-1/2)", "2*pi/3"),
        ("asin(sqrt(2)^2/2)", "pi/2"),
        ("abs(1 - exp(1))", "exp(1) - 1"),
        ("min(pi, exp(1), 3)", "exp(1)"),
        ("max(pi, exp(1), 3)", "pi"),
        ("(-2)^(sqrt(3)^2)", "-8"),
        ("binomial(3, 5)", "0"),
        ("0^0", "1"),
    ],
)
def test_ties_are_exact_and_their_neighbours_are_not_ties(left, right):
    assert closed(f"{left} = {right}") is True
    assert closed(f"{left} < {right}") is False
    assert closed(f"{left} < {right} + 10^(-200)") is True
    assert closed(f"{left} = {right} - exp(-900)") is False


@pytest.mark.parametrize(
    "text", ["1/(sqrt(2)^2 - 2)", "log(0)", "sqrt(-10^(-99))", "(-8)^(1/3)", "tan(pi/2)", "factorial(1/2)", "0*log(-1)"]
)
def test_undefined_terms(text):
    with pytest.raises(Undefined):
        closed(f"{text} = 0")


def test_a_later_argument_matters_only_if_it_is_reached():
    assert closed("1 < 0 and 1/0 = 1") is False
    assert closed("0 < 1 or 1/0 = 1") is True
    with pytest.raises(Undefined):
        closed("1/0 = 1 or 0 < 1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9^9^9^9 < 5", False),
        ("9^9^9^9 > 8^9^9^9", True),
        ("2^(-2^50) > 0", True),
        ("factorial(10^9) > 2^(10^9)", True),
    ],
)
def test_huge_and_tiny_numbers(text, expected):
    assert closed(text) is expected


def test_what_cannot_be_told_is_not_guessed():
    assert closed("1 + exp(-10^9) > 1") in (None, True)
    assert closed("sin(9^9^9^9) > 0") is None
    assert closed("x > 0") is None


@pytest.mark.parametrize("n", [10, 10**6, 10**30])
def test_the_separation_bound_is_below_near_misses(n):
    gap = f"sqrt({n * n + 1}) + sqrt({n * n - 1}) - {2 * n}"
    assert closed(f"abs({gap}) >= 2^(-{separation(read_term(gap, Scope()))})") is True


def test_a_counterexample_names_the_link_and_its_sides():
    found = at("0 <= x <= x^2", ["x > 0"], x="1/2").counterexample
    assert show(found.culprit) == "x <= x^2"
    assert found.sides == ("1/2", "1/4")
    assert found.outcome == "the left side is 1/2, the right side 1/4"


def test_close_sides_get_enough_digits():
    left, right = at("exp(1) <= 2.718281828").counterexample.sides
    assert "2.71828182846" in left
    assert "2.71828182846" not in right


def test_an_undefined_point():
    judgement = at("x/x = 1", x="0")
    assert (judgement.verdict, show(judgement.counterexample.culprit)) == ("undefined", "x/x")


def test_zero_to_the_zero_depends_on_the_exponent_s_sort():
    assert at("0^n = 2", n="0").verdict == "undefined"
    assert at("0^n = 2", integer=["n"], n="0").verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "assume", "integer", "values"),
    [
        ("x <= 1", [], [], {"x": "1"}),
        ("x <= 1", ["x < 2"], [], {"x": "2"}),
        ("x <= 1", ["1/(x - 2) != 0"], [], {"x": "2"}),
        ("x <= 1", ["sin(9^9^9^9) > 0"], [], {"x": "2"}),
        ("x <= 1", [], [], {"x": "y"}),
        ("x <= 1", [], [], {"x": "1/0"}),
        ("x <= 1", [], [], {}),
        ("1 <= 0", ["x > 0", "y > x"], [], {"x": "1"}),
        ("2*n != 1", [], ["n"], {"n": "1/2"}),
        ("n^2 != 2", [], ["n"], {"n": "sqrt(2)"}),
        ("1 + x > 1", ["x > 0"], [], {"x": "10^(-300)"}),
        ("1 + exp(-x) > 1", [], [], {"x": "10^9"}),
    ],
)
def test_forged_points_are_rejected(claim, assume, integer, values):
    with pytest.raises(Rejected):
        at(claim, assume, integer, **values)


@pytest.mark.parametrize("value", [2, "2", None, TRUE])
def test_a_value_must_be_a_numeric_term(value):
    with pytest.raises(Rejected):
        judge(read_problem("x <= 1"), {"kind": "point", "at": {"x": value}})
