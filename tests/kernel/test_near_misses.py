"""At a point, a number that is nearly special is not taken for the special one, and one in disguise is seen through."""

import pytest

from proofcheck.kernel.points import truth
from proofcheck.reading.plain import read_formula


@pytest.mark.parametrize(
    "true",
    [
        "floor(1 - exp(-1000)) = 0",
        "ceil(1 + exp(-1000)) = 2",
        "asin(1/2 + exp(-1000)) > pi/6",
        "atan(1 - exp(-1000)) < pi/4",
        "sin(pi + exp(-1000)) < 0",
        "atan(exp(1000)) < pi/2",
        "sin(pi/12) > 1/4",
        "sqrt(10^200 + 1) > 10^100",
        "sqrt(10^200 - 1) < 10^100",
        "10^100 < sqrt(10^200 + 1)",
    ],
)
def test_near_misses(true):
    assert truth(read_formula(true)) is True


@pytest.mark.parametrize("zero", ["factorial(6000) - factorial(6000)", "binomial(10000, 20000)"])
def test_zero_to_an_integer_zero_in_disguise_is_one(zero):
    assert truth(read_formula(f"0^({zero}) = 1")) is True
    assert truth(read_formula(f"0^({zero} + 1) = 1")) is not True


def test_a_huge_power_of_a_negative_number_has_no_logarithm():
    assert truth(read_formula("(-9)^(2*floor(9^9^9)) > 9^9^9^9")) is not False
