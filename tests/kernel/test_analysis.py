"""The mean value rule and the passage to the limit. Each forged proof is for a false goal."""

import pytest

from proofcheck.kernel import Goal
from proofcheck.terms import INT, ONE, REAL, ZERO, Sort, conj, exp, log, make, ne, num, sqrt, var
from proofcheck.terms.functions import absolute, floor

x, y, t, s, n = var("x"), var("y"), var("t"), var("s"), var("n", INT)
f = var("f", Sort("function", (REAL, REAL)))
SMT = {"rule": "smt"}


def mean_value(function, low, high, relation, variable=t):
    parts = dict.fromkeys(("continuity", "smoothness", "slope", "then"), SMT)
    ends = {"low": low, "high": high}
    return {"rule": "mean_value", "function": function, "variable": variable, "relation": relation, **ends, **parts}


def interior(inside, *centre, then=SMT):
    return {"rule": "interior", "inside": inside, "centre": centre, "continuity": SMT, "approach": SMT, "then": then}


VALID = [
    ("x >= 0 |- exp(x) >= 1 + x", mean_value(exp(t) - t, ZERO, x, "ge")),
    ("x > 1 |- log(x) < x - 1", mean_value(log(t) - t, ONE, x, "lt")),
    ("x > 0; x < 1/4 |- sqrt(x) > x", mean_value(sqrt(t) - t, ZERO, x, "gt")),
    ("x >= 0 |- sin(x)^2 + cos(x)^2 = 1", mean_value(make("sin", t) ** 2 + make("cos", t) ** 2, ZERO, x, "eq")),
    ("x >= 0; f(y) >= 0 |- f(y)*sin(x) <= f(y)*x",
     mean_value(make("apply", f, y) * (make("sin", t) - t), ZERO, x, "le")),
    ("x >= 0 |- x^2 >= 0", interior(x > 0, (x, ONE), then={"rule": "smt", "facts": [x > 0]})),
    ("x >= 0; x <= y |- x - y <= 0", interior(x < y, (y, y + 1), then={"rule": "smt", "facts": [x < y]})),
]  # fmt: skip
FORGED = {
    "the wrong slope": ("x > 0 |- exp(x) <= 1 + x", mean_value(exp(t) - t, ZERO, x, "le")),
    "a weak slope gives a weak bound": ("x > 0 |- x - x > 0", mean_value(t - t, ZERO, x, "ge")),
    "the ends may meet": ("x >= 0 |- exp(x) > 1 + x", mean_value(exp(t) - t, ZERO, x, "gt")),
    "the ends may be the other way round": ("|- x >= 0", mean_value(t, ZERO, x, "gt")),
    "nothing is said of reversed ends": ("x < 0 |- x = 0", mean_value(t, ZERO, x, "gt")),
    "a pole inside": ("|- 1 <= -1", mean_value(t**-1 * 1, num(-1), ONE, "le")),
    "a pole at the lower end": ("|- 1/1 <= 1/0", mean_value(1 / t, ZERO, ONE, "le")),
    "a pole at the upper end": ("|- 1/0 <= 1/(-1)", mean_value(1 / t, num(-1), ZERO, "le")),
    "a logarithm's end": ("|- log(1) >= log(0)", mean_value(log(t), ZERO, ONE, "ge")),
    "a jump": ("|- 1 = 0", mean_value(floor(t), ZERO, ONE, "eq")),
    "a choice": ("|- 1 = 0", mean_value(make("ite", t > 0, 1, 0), ZERO, ONE, "eq")),
    "an unknown function is no constant": ("|- f(1) = f(0)", mean_value(make("apply", f, t), ZERO, ONE, "eq")),
    "0^t jumps at 0": ("|- 0 = 1", mean_value(ZERO**t, ZERO, ONE, "eq")),
    "a negative base": ("|- -1 = 1", mean_value(num(-1) ** t, ZERO, ONE, "eq")),
    "the variable is in the facts": ("t > 5 |- 1 <= 0", mean_value(t, ZERO, ONE, "le")),
    "the variable is an end": ("|- 1 <= 0", {"rule": "instance", "given": [t < 1], "claim": t >= 1, "at": [(t, ZERO)],
                                             "proof": mean_value(t, t, ONE, "le"), "then": SMT}),
    "the variable is the upper end": ("|- 1 <= 0", {"rule": "have", "formula": t <= 0, "then": SMT,
                                                    "proof": mean_value(t, ZERO, t, "le")}),
    "an integer variable": ("|- 1 <= 0", {**mean_value(n, ZERO, ONE, "le", n), "slope": {**SMT, "solver": "smt"}}),
    "not a variable": ("|- exp(1) = 1", mean_value(exp(t), ZERO, ONE, "eq", exp(t))),
    "not a relation": ("|- 1 <= 0", mean_value(t, ZERO, ONE, "lesssim")),
    "a strict claim": ("x >= 0 |- x > 0", interior(x > 0, (x, ONE))),
    "`not equal` is no weak inequality": ("x >= 0 |- x != 0", interior(x > 0, (x, ONE))),
    "a jump at the edge": (
        "x >= 0; x <= 1/2 |- ceil(x) >= 1", interior(x > 0, (x, ONE / 2), then={**SMT, "solver": "smt"})),
    "a pole at the edge": ("x >= 0 |- 1/x >= 0", interior(x > 0, (x, ONE))),
    "a pole on the right": ("x >= 0 |- 0 <= 1/x", interior(x > 0, (x, ONE))),
    "a pole in the second variable": ("x >= 0; y >= 0 |- 1/y >= 0", interior(y > 0, (x, ONE), (y, ONE))),
    "0^x at the edge": ("x >= 0 |- 0^x <= 0", interior(x > 0, (x, ONE))),
    "the way is not inside": ("x >= 0 |- x >= 1", interior(x >= 1, (x, num(2)))),
    "the way leaves the facts": ("x = 0 |- x >= 1", interior(x > 0, (x, ONE))),
    "the facts are no interval": ("x = 0 or x >= 1 |- x >= 1", interior(x > 0, (x, ONE))),
    "nothing moves": ("x >= 0 |- x >= 1", interior(x >= 1)),
    "only a variable can move": ("|- 1/abs(x) >= 0", interior(absolute(x) > 0, (absolute(x), ONE))),
    "an integer cannot move": ("n >= 0 |- n >= 1", interior(n > 0, (n, ONE), then={**SMT, "solver": "smt"})),
    "the share has a name of its own": ("s >= 1 |- 0 >= s", interior(s < 0, (s, ZERO))),
    "the claim inside is checked": ("x >= 0 |- x <= 0", interior(x > 0, (x, ONE))),
    "an unknown function": (Goal((x >= 0, make("implies", x > 0, make("apply", f, x) >= 0)), make("apply", f, x) >= 0),
                            interior(x > 0, (x, ONE))),
}  # fmt: skip


@pytest.mark.parametrize(("goal", "proof"), VALID)
def test_valid_steps(accepts, goal, proof):
    assert accepts(goal, proof)


@pytest.mark.parametrize("name", FORGED)
def test_forged_steps(accepts, name):
    assert not accepts(*FORGED[name])


@pytest.mark.parametrize("part", ["continuity", "smoothness", "slope", "then"])
def test_each_part_of_a_mean_value_is_replayed(accepts, part):
    goal, proof = VALID[0]
    assert not accepts(goal, {**proof, part: {"rule": "sorry"}})


def test_a_slope_that_is_never_zero_needs_a_sign(accepts):
    assert not accepts("|- 1 != 0", mean_value(t, ZERO, ONE, "ne"))


def test_a_corner_must_be_excluded(accepts):
    """The goal is true, and the slope is positive wherever there is one."""
    proof = mean_value(absolute(t) + 2 * t, x, ONE, "gt")
    assert accepts("x = 0 |- abs(x) + 2*x < 3", proof)
    assert not accepts("x = -1 |- abs(x) + 2*x < 3", proof)


def test_the_way_to_the_centre_excludes_both_its_ends(accepts):
    assert accepts("x = 0 or x > 0 |- x >= 0", interior(conj(x > 0, ne(x, 0)), (x, x + 1)))
    assert accepts("x > 0 |- x >= 0", interior(x > 0, (x, ZERO)))
