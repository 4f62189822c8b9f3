import pytest

from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_problem, read_record
from proofcheck.terms import conjuncts, show


def facts(*assumptions):
    return conjuncts(*read_problem("x > 0", assumptions).premises)


@pytest.mark.parametrize(
    ("listed", "separate"),
    [
        ("a, b > 0", ["a > 0", "b > 0"]),
        ("x > 0, y > 0; z < 1", ["x > 0", "y > 0", "z < 1"]),
        ("p, q in (0, 1], n >= 1", ["0 < p <= 1", "0 < q <= 1", "n >= 1"]),
        ("|a|, |b| <= 1 and c > 0", ["|a| <= 1", "|b| <= 1", "c > 0"]),
        ("0 < x, x < 1", ["0 < x < 1"]),
        ("max(a, b) < 1, 0 < a", ["max(a, b) < 1", "0 < a"]),
        ("a, e > 0", ["a > 0", "e > 0"]),
        ("m, n in Z", ["m in integer", "n in integer"]),
        ("x in R, x > 1", ["x > 1"]),
    ],
)
def test_a_list_means_its_items(listed, separate):
    assert facts(listed) == facts(*separate)


@pytest.mark.parametrize(
    "text",
    ["0 < a, b < 1", "0 < a, b", "1 > a, b, c > 0", "x < 1,000", "0,5 < x", "a, b", "x > 0,", "a, b > 0 and c",
     "x > 0 => y > 0, z > 0", "for all t > 0: x < t, y < t", "x in R^2", "n is an integer"],
)  # fmt: skip
def test_what_is_unclear_is_refused(text):
    with pytest.raises(ReadError):
        facts(text)


@pytest.mark.parametrize("claim", ["x^2 > x, x > 1", "x^2 > x for x > 1", "x^2 > x if x > 1"])
def test_a_claim_takes_no_trailing_condition(claim):
    with pytest.raises(ReadError, match="assumption"):
        read_problem(claim)


def test_the_letter_of_a_number_system_can_still_be_a_number():
    assert "N" in show(read_problem("k in N..M", integer=["k, N, M"]).claim)


@pytest.mark.parametrize(
    "claim",
    ["\frac{1}{x} \\ge 0", "\tau > 0", "x \\le \rho", "\nu \\ge 0", "\beta > 0", "\alpha > 0", "2\times x > 0"],
)
def test_a_backslash_that_became_a_control_character_is_named(claim):
    with pytest.raises(ReadError, match="control character"):
        read_record({"claim": claim})


def test_tabs_and_line_breaks_are_still_spaces():
    assert read_problem("x\t+\r\ne\t<=\n  u").claim is read_problem("x + e <= u").claim


def test_limits_and_exponents_print_as_they_are_written():
    assert show(read_problem("n^(-0.3)*log(n)^(9/20) -> 0").claim) == "n^(-3/10)*log(n)^(9/20) -> 0"
