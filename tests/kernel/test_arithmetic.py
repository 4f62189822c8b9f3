"""The rules that close a goal by exact arithmetic: `smt`, `identity` and `subdivision`."""

import re

import pytest

from proofcheck.kernel import Goal, Trace, check
from proofcheck.kernel.smt import query
from proofcheck.kernel.solver import SOLVERS, forget, solve
from proofcheck.reading.plain import read_formula
from proofcheck.terms import PI, var

x, y = var("x"), var("y")
SMT, SUBDIVISION = {"rule": "smt"}, {"rule": "subdivision"}


def pairs(table):
    """Each line is a true goal, then `#`, then a neighbour that is false or depends on an undefined value."""
    return [tuple(line.split(" # ")) for line in table.strip().splitlines()]


SOLVER_TRAPS = """
x != 0 |- x/x = 1 # |- x/x = 1
x != 0 |- 1/x - 1/x = 0 # |- x*(1/x) = 1
x > 0 |- 1/x > 0 # x >= 0 |- 1/x >= 0
|- 1/0 = 1/0 or true # |- 1/0 = 0
x >= 0 |- sqrt(x) >= 0 # x < 0 |- sqrt(x) = 0
x >= 0 |- sqrt(x)^2 = x # |- sqrt(x) >= 0
|- sqrt(x^2) = abs(x) # |- sqrt(x^2) = x
x >= 0 |- sqrt(x)*sqrt(x) >= 0 # x = -2 |- sqrt(x)*sqrt(x) = -2
|- 8^(1/3) = 2 # |- (-8)^(1/3) = -2
|- (-8)^2 = 64 # |- (-8)^(1/3) = 2
|- 0^2 = 0 # |- 0^(-1) = 0
x > 0 |- 0^x = 0 # x >= 0 |- 0^x = 0
x > 0 |- x^(-1/2) > 0 # x >= 0 |- x^(-1/2) >= 0
|- 2^n > 0 # n = -1 |- 2^n <= 0
n = 1 |- n/2 >= 1/2 # n = 1 |- n/2 < 1/2
|- -7/2 < -3 # |- -7/2 = -4
|- 0.1*10 = 1 # |- 0.3333333333333333 = 1/3
x > 0 |- x^y > 0 # x >= 0 |- x^y > 0
x > 0 |- exp(log(x)) = x # |- exp(log(x)) = x
x > 0; y > 0 |- log(x*y) = log(x) + log(y) # x*y > 0 |- log(x*y) = log(x) + log(y)
x != 0 |- log(x^2) = 2*log(abs(x)) # x != 0 |- log(x^2) = 2*log(x)
x != 0 |- 1/(1/x) = x # |- 1/(1/x) = x
x != 1 |- (x^2 - 1)/(x - 1) = x + 1 # |- (x^2 - 1)/(x - 1) = x + 1
x != 0 |- log(exp(1/x)) = 1/x # |- x*log(exp(1/x)) = 1
x != 0 |- exp(1/x)*exp(-1/x) = 1 # |- exp(1/x)*exp((x - 1)/x) = exp(1)
"""
OTHER_GOALS = """
|- x^2 + y^2 >= 2*x*y # |- x^2 + y^2 > 2*x*y
x > 0; y > 0 |- (x*y)^z = x^z*y^z # x < 0; y < 0 |- (x*y)^z = x^z*y^z
x > 0 |- (x^y)^z = x^(y*z) # x != 0 |- (x^2)^z = x^(2*z)
x > 0 |- x^51 > 0 # x < 0 |- x^51 > 0
cos(x) != 0 |- tan(x)*cos(x) = sin(x) # |- tan(x)*cos(x) = sin(x)
|- cosh(x)^2 - sinh(x)^2 = 1 # |- tanh(x) > 0
|- sin(-x) + cos(-x) = cos(x) - sin(x) # |- cos(-x) = -cos(x)
|- sin(7*pi/6) = -1/2 # |- cos(pi/12) = 1
|- floor(n) = n # |- floor(x) = x
|- floor(-1/2) + ceil(-1/2) = -1 # |- floor(-1/2) = 0
|- factorial(4) + binomial(2, 3) = 24 # |- factorial(1/2) = 1
|- max(x, y) + min(x, y) = x + y # |- max(x, y) = x
x >= y |- max(x, y) = x # x >= y |- min(x, y) = x
|- ite(x > 0, x, -x) >= 0 # |- ite(x > 0, x, -x) > 0
|- f(x + y) = f(y + x) # |- f(x) = g(x)
x != 0 |- f(x/x) = f(1) # |- f(x/x) = f(1)
|- iff(x > 0, not x <= 0) # |- iff(x > 0, x >= 0)
not x > 0 |- x <= 0 # not x > 0 |- x < 0
x > 0 => y > 0; x > 1 |- y > 0 # x > 0 => y > 0; x >= 0 |- y > 0
x > 0 or y > 0; x < 0 |- y > 0 # x > 0 or y > 0 |- y > 0
log(x) > 1 |- log(x) >= 1 # log(x) >= 1 |- log(x) > 1
log(x) >= 1; log(x) <= 1 |- log(x) = 1 # log(x) > 1 |- x > 0
1/x > 0; x != 0 |- x > 0 # 1/x > 0 |- x > 0
x*y > 0; x > 0 |- y > 0 # x*y >= 0; x >= 0 |- y >= 0
x^2*y > 0 |- y > 0 # x^2*y >= 0 |- y >= 0
x >= 1; y >= 1 |- x*y >= 1 # x <= 1; y <= 1 |- x*y <= 1
-1 <= x <= 2 |- x^2 <= 4 # -3 <= x <= 2 |- x^2 <= 4
x > 0; x > 0 => y > 0 |- y > 0 # x > 0; x > 0 or y > 0 |- y > 0
log(x^2) > y; x != 0 |- exp(log(abs(x))) = abs(x) # log(x^2) > y |- exp(log(abs(x))) = abs(x)
x > 0; x < 0 |- false # x >= 0; x <= 0 |- false
"""


@pytest.mark.parametrize(("true", "false"), pairs(SOLVER_TRAPS) + pairs(OTHER_GOALS))
def test_smt(accepts, true, false):
    assert accepts(true, SMT)
    assert not accepts(false, SMT)


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_tells_true_from_false(accepts, solver):
    assert accepts("|- x^2 + 1 > x", {"rule": "smt", "solver": solver})
    assert not accepts("|- x^2 + 1/4 > x", {"rule": "smt", "solver": solver})


def test_only_integers_are_whole(accepts):
    whole = {"rule": "smt", "solver": "smt"}
    assert accepts("n > 0 |- n >= 1", whole)
    for false in ("x > 0 |- x >= 1", "n/2 > 0 |- n/2 >= 1", "2^n > 0 |- 2^n >= 1", "max(n, x) > 0 |- max(n, x) >= 1"):
        assert not accepts(false, whole)


@pytest.mark.parametrize(
    "fields",
    [{"facts": [x > 0]}, {"facts": [x]}, {"axioms": [["sorry", x]]}, {"axioms": [["tangent", x > 0]]}],
)
def test_smt_takes_nothing_on_trust(accepts, fields):
    assert not accepts("|- x > 0", {"rule": "smt", **fields})


def test_smt_uses_only_what_it_names(accepts):
    assert not accepts("x > 0 |- x > 0", {"rule": "smt", "facts": []})
    assert not accepts("|- x^2 + 1 > x", {"rule": "smt", "solver": "nlsat-0"})
    assert not accepts("|- exp(x) >= 1 + x", SMT)
    assert accepts("|- exp(x) >= 1 + x", {"rule": "smt", "axioms": [["tangent", x]]})


def test_the_trace_names_what_was_trusted():
    trace = Trace()
    check(Goal((), x**2 + PI > 7 * x / 2), {"rule": "smt", "axioms": [["enclosure", PI, 20]]}, trace)
    assert (list(trace.engines), list(trace.axioms), len(trace.queries)) == (["Arb", "z3"], ["enclosure"], 1)


def test_the_solver_sees_only_polynomials_in_names_of_our_own():
    claim = read_formula("assert^(1/3) + Real/x^y + 0.1*floor(x)^3 >= sqrt(x)*log(γ)")
    text = query(Goal((x > 0,), claim)).text(integers=True)
    words = set(re.findall(r"[^\s()]+", re.sub(r"\(/ \d+\.0 \d+\.0\)|\b\d+\.0|\b(ix|x|p)\d+", "", text)))
    logic = {"assert", "and", "or", "not", "=>", "ite", "true", "false", "distinct", "=", "<", "<=", ">", ">="}
    assert words <= {*logic, "+", "-", "*", "declare-const", "define-fun", "Real", "Int", "Bool", "to_real"}


def test_running_out_of_work_is_not_unsat():
    text = query(Goal((), read_formula("x^4*y^2 + x^2*y^4 + z^6 >= 3*x^2*y^2*z^2"))).text()
    forget()
    assert solve(text, "nlsat", 1).status == "unknown"
    assert solve(text, "nlsat", 10**7).status == "unsat"
    assert [solve("(declare-const x Real) (assert (> x 0.0))", "nlsat", 10**5).status for _ in "12"] == ["sat", "sat"]


RATIONAL = """
|- (x + y)^2 = x^2 + 2*x*y + y^2 # |- (x + y)^2 = x^2 + y^2
x != 0 |- x/x = 1 # |- x/x = 1
x != 0 |- x^(-2)*x^3 = x # |- x^(-1)*x = 1
x != 0 |- 1/(1/x) = x # |- 1/(1/x) = x
|- x^0 - (-x) = 1 + x # |- (1/(x - x))*(x - x) = 1
|- 2*exp(x) = exp(x) + exp(x) # |- exp(x) = exp(y)
|- x^(1/2)/2 = 0.5*x^(1/2) # |- x^0.5 = 1
|- x = x # |- x < x
"""
POWERS = """
x > 0 |- x^y*x^z = x^(y + z) # x >= 0 |- x^y*x^z = x^(y + z)
x > 0 |- sqrt(x^2) = x # |- sqrt(x^2) = x
x > 0; y > 0 |- (x/y)^z = x^z/y^z # x > 0 |- (x/y)^z = x^z/y^z
x > 0; y != 0 |- (x^y)^(1/y) = x # x > 0 |- (x^y)^(1/y) = x
x > 0 |- 1/x = x^(-1) # x > 0 |- 2/x = x^(-1)
x > 0 |- x*x = x^2 # x > 0; y > 0 |- x*y = y
"""


@pytest.mark.parametrize(
    ("powers", "true", "false"), [(False, *pair) for pair in pairs(RATIONAL)] + [(True, *p) for p in pairs(POWERS)]
)
def test_identity(accepts, powers, true, false):
    proof = {"rule": "identity", "powers": powers, "condition": SMT}
    assert accepts(true, proof)
    assert not accepts(false, proof)


ORDERED = """
x >= 0; y >= 0; z >= 0 |- x^3 + y^3 + z^3 >= 3*x*y*z # |- x^3 + y^3 + z^3 >= 3*x*y*z
x >= 0; y >= 0; z >= 0 |- 3*x*y*z <= x^3 + y^3 + z^3 # x >= 0; y >= 0; z >= 0 |- x^3 + y^3 + z^3 <= 3*x*y*z
|- x^2 + y^2 >= x*y # |- x^2 + y^2 >= 2.001*x*y
|- x^2 + y^2 >= -x*y # |- x^2 + y^2 > x*y
|- x^2 + 1 >= x # |- x^2 + 0.24 >= x
|- x^2 + 3 >= 2*x # |- x^2 + 3 = 2*x
x <= 0 |- x*(y^2 + y + 1) <= 0 # x <= 0 |- x*(y^2 + y + 1) >= 0
x != 0 |- (y^2 + y + 1)/x^2 >= 0 # |- (y^2 + y + 1)/x^2 >= 0
x > 0 |- x >= 0 # x != 0 |- x >= 0
|- 2 >= 1 # |- 1 >= 2
|- (x - y)^2 >= 0 # |- (x - y)^3 >= 0
x >= 0 |- x^3 + 1 >= x # x >= 0 |- x^3 >= x
"""


@pytest.mark.parametrize(("true", "false"), pairs(ORDERED))
def test_subdivision(accepts, true, false):
    assert accepts(true, SUBDIVISION)
    assert not accepts(false, SUBDIVISION)


def test_subdivision_gives_up_at_its_limit_of_work(accepts, monkeypatch):
    monkeypatch.setattr("proofcheck.kernel.subdivision.REPLAY_WORK", 1)
    assert not accepts("|- x^2 + y^2 >= 2.001*x*y", SUBDIVISION)


def test_huge_expansions_are_refused(accepts):
    product = "*".join(f"(x{i} + 1)" for i in range(25))
    assert not accepts(f"|- {product} = 1", {"rule": "identity", "powers": False, "condition": SMT})
    assert not accepts(f"|- {product} + 1 = y", SMT)
    assert not accepts("|- a^60 + b^60 + c^60 + d^60 + x^60 + y^60 + 1 >= 7*(a*b*c*d*x*y)^10", SUBDIVISION)
    assert not accepts("|- 9^9^9^9 <= (x + 1)^(10^9)", SMT)
