"""A counterexample gives one value to namesakes whose subscripts are equal."""

import pytest

from proofcheck.kernel import Rejected, judge
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.terms import num


def verdict(claim, assume):
    return decide(read_problem(claim, [assume]), Budget.of_seconds(0.2)).judgement.verdict


@pytest.mark.parametrize(
    ("claim", "meeting", "apart"),
    [
        ("x_n = x_m", "n = m", "n >= m"),
        ("x_n <= x_m", "1 <= n <= m <= n", "1 <= n <= m"),
        ("x_1 <= x_n", "n = 1", "n >= 1"),
        ("x_{n+1} = x_m", "m = n + 1", "m = n"),
        ("x_{2n} = x_n", "n = 0", "n >= 0"),
        ("a_{i,j} = a_{j,i}", "i = j", "i <= j"),
        ("a_{ij} = a_{ji}", "i = j", "k > 0"),
        (r"\tilde{x}_k = \tilde{x}_\ell", r"k = \ell", r"k \le \ell"),
        ("x_{n^2} = x_n", "n = 1", "k = 1"),
    ],
)
def test_namesakes_differ_only_where_their_subscripts_do(claim, meeting, apart):
    assert (verdict(claim, meeting), verdict(claim, apart)) == ("unknown", "refuted")


def test_the_kernel_refuses_two_values_for_one_quantity():
    problem = read_problem("x_n = x_m", ["n >= m"])
    at = {"x_n": num(1), "x_m": num(0), "m": num(1)}
    assert judge(problem, {"kind": "point", "at": {**at, "n": num(2)}}).verdict == "refuted"
    with pytest.raises(Rejected, match="two values"):
        judge(problem, {"kind": "point", "at": {**at, "n": num(1)}})
