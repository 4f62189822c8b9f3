"""Formulas with a tempting wrong reading, under which a false claim would be proved or a true one refuted."""

import pytest

from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget

IDENTITY = ["f: real -> real", "for all t: f(t) = t"]


def verdict(claim, assume=(), **options):
    return decide(read_problem(claim, assume, **options), Budget.of_seconds(1)).judgement.verdict


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        (r"\sqrt[3]{x^3} = x", r"\sqrt[3]{x^3} = |x|", []),
        (r"\sqrt[3]{-8} = -2", r"\sqrt[3]{-8} = 2", []),
        ("x < 1", "x >= 0", [r"\sqrt[3]{x} < 1"]),
        ("n > 0", "x >= 0", [r"\sqrt[n]{x} < 1", "n = 3"]),
        (r"\sqrt[3]{abc} \le (a+b+c)/3", r"\sqrt[3]{abc} \le (a+b+c)/4", ["a > 0", "b > 0", "c > 0"]),
        ("for all n > 0: n >= 1", "for all x > 0: x >= 1", ["n: integer"]),
        ("for all integer n > 0: n >= 1", "for all real n > 0: n >= 1", ["n: integer"]),
        ("for all x in integer - {0}: x^2 >= 1", "for all x in real - {0}: x^2 >= 1", []),
        ("integral(x in (0, 1), f(x)) <= 1", "integral(x in (0, 1), f(x)) <= 1/4", ["f: (0, 1) -> [0, 1]"]),
    ],
)
def test_the_usual_reading_is_taken(true, false, assume):
    assert (verdict(true, assume), verdict(false, assume)) == ("proved", "refuted")


def test_an_even_root_has_no_value_at_negative_numbers():
    assert verdict(r"\sqrt[4]{x} \ge 0") == "undefined"


@pytest.mark.parametrize("claim", [r"f'(x) \ge 0", r"f^{-1}(1) \ge 0", r"f^{(2)}(x) \ge 0"])
def test_what_derives_from_a_declared_function_is_not_free(claim):
    assert verdict(claim, IDENTITY) == "unknown"
    assert verdict(r"g(x) \ge 0", IDENTITY) == "refuted"


@pytest.mark.parametrize(
    "claim", ["1/2 in complement({0})", "1/2 in complement({0} union {1})", "integral(x in {0, 1}, 1) = 0"]
)
def test_listed_whole_numbers_do_not_settle_the_space(claim):
    with pytest.raises(ReadError, match="these points"):
        read_problem(claim)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("a_{n+1}", "unknown"),
        ("a_{2n}", "unknown"),
        ("b_n", "refuted"),
        ("a_{n,2}", "refuted"),
        ("a_{mean}", "refuted"),
    ],
)
def test_two_terms_of_one_sequence_are_not_two_sequences(term, expected):
    assert verdict(rf"{term} \to 0", [r"a_n \to 0"], limit="n -> oo") == expected


def test_a_value_is_not_free_if_its_function_is_constrained():
    assert verdict(r"f(x) \ge 0", [r"f \ge 0"]) == "unknown"
    assert verdict(r"f(x) \ge 0", [r"g \ge 0"]) == "refuted"


def test_a_probability_is_no_arbitrary_function():
    assert (verdict(r"P(A) \le 1"), verdict(r"f(A) \le 1")) == ("unknown", "refuted")


@pytest.mark.parametrize("assumption", [r"\forall t > 0: x \le t", r"x \le t \text{ for every } t > 0"])
def test_a_universal_assumption_is_not_taken_for_one_instance(assumption):
    with pytest.raises(ReadError, match="binds no variable"):
        read_problem("x <= 0", [assumption])


def test_a_real_variable_does_not_take_only_whole_values():
    claim = "tends(sin(pi*n), 0)"
    assert (verdict(claim, integer=["n"], limit="n -> oo"), verdict(claim, limit="n -> oo")) == ("proved", "refuted")


def test_sums_of_arctangents_depend_on_the_branch():
    inverse, double = "atan(x) + atan(1/x) = pi/2", "2*atan(x) = atan(2*x/(1 - x^2))"
    assert (verdict(inverse, ["x > 0"]), verdict(inverse, ["x != 0"])) == ("proved", "refuted")
    assert (verdict(double, ["-1 < x < 1"]), verdict(double, ["x > 1"])) == ("proved", "refuted")


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        ("f < 1", "f >= 0", ["f = 1 - Omega(1)"]),
        ("f < 1", "f >= 0", ["f <= 1 - Omega(1)"]),
        ("1 = 2 - Theta(1)", "3 = 2 - Theta(1)", []),
        ("-n = -2*n*Theta(1)", "n = -2*n*Theta(1)", []),
        ("-n = (1 - n)*Theta(1)", "n = (1 - n)*Theta(1)", []),
        ("n^2 >= omega(n)", "-n^2 >= omega(n)", []),
    ],
)
def test_a_lower_order_symbol_has_the_sign_of_its_factor(true, false, assume):
    assert verdict(true, assume, limit="n -> oo") == "proved"
    assert verdict(false, assume, limit="n -> oo") == "refuted"
