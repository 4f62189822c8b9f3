"""The cross-check of asymptotic claims."""

import re

import pytest

from proofcheck.claims.crosscheck import cross_check
from proofcheck.reading.problem import read_problem


def checked(claim, assume=(), fixed=(), limit="n -> oo"):
    return cross_check(read_problem(claim, assume, [], fixed, limit), draws=12)


@pytest.mark.parametrize(
    ("true", "false", "assume", "limit"),
    [
        ("lesssim(n + log(n), n)", "lesssim(n*log(n), n)", [], "n -> oo"),
        ("littleo(n^s, n^(s + 1))", "littleo(n^s, n^s + 1)", ["s > 0"], "n -> oo"),
        ("tends((1 + s/n)^n, exp(s))", "tends((1 + s/n)^n, 1)", ["s > 1"], "n -> oo"),
        ("tends(1/n, -oo)", "tends(1/n, oo)", [], "n -> 0-"),
        ("sin(n) < n", "sin(n) > n", [], "n -> 0+"),
        ("tends(exp(n)/n, oo)", "tends(exp(n)/n, 0)", [], "n -> oo"),
        ("h ≈ n^(-1/(2 + s))", "h ≈ n^(-1/(1 + s))", ["1 <= s <= 5", "h > 0", "n*h^2 ≈ h^(-s)"], "n -> oo"),
        ("asymp(h, n^(-2/5))", "asymp(h, n^(-1/2))", ["h > 0", "m > 0", "h = 1/m", "asymp(h^2, sqrt(m)/n)"], "n -> oo"),
    ],
)  # fmt: skip
def test_a_false_neighbour_is_noted_but_never_called_a_failure(true, false, assume, limit):
    fixed = ["s"] if any(re.search(r"\bs\b", fact) for fact in assume) else []
    good, bad = checked(true, assume, fixed, limit), checked(false, assume, fixed, limit)
    assert good.inside > 0
    assert good.note == ""
    assert "not borne out" in bad.note
    assert bad.failure is None


def test_a_late_threshold_is_no_failure():
    result = checked("log(n)^3 <= n^(1/100)")
    assert (result.inside, result.failure) == (1, None)


def test_a_uniform_claim_reports_its_largest_ratio():
    result = checked("lesssim(3*x, x)", ["x > 0"], limit=None)
    assert result.note == "the largest ratio was 3.0"


def test_assumptions_that_no_sequence_meets_leave_nothing_inside():
    assert checked("tends(h, 0)", ["h > 1", "asymp(h, 1/n)"]).inside == 0
