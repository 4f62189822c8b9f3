"""The rules of the derivative and of continuity."""

from typing import NamedTuple

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, formula, number, require, rule
from proofcheck.terms import REAL, Term, conj, eq, fresh, implies, make, substitute, variables
from proofcheck.terms.calculus import continuous, derivative, differentiable


class MeanValue(NamedTuple):
    continuity: Goal
    smoothness: Goal
    slope: Goal
    conclusion: Term


def mean_value_parts(goal: Goal, function: Term, variable: Term, low: Term, high: Term, relation: str) -> MeanValue:
    """What `mean_value` asks and gives. `function` is written in `variable`, which is new to the goal."""
    require(variable.op == "var" and variable.sort == REAL, "the variable must be real")
    require(variable.name not in [v.name for v in variables(*goal.variables, low, high)], "the variable is not new")
    require(relation in ("lt", "le", "eq", "ge", "gt"), "unknown relation")
    between = goal.given(low < high, low <= variable, variable <= high)
    inside = goal.given(low < high, low < variable, variable < high)
    unbroken, smooth = continuous(function, variable), differentiable(function, variable)
    at_low, at_high = (substitute(function, {variable: end}) for end in (low, high))
    return MeanValue(
        between.showing(unbroken),
        inside.given(unbroken).showing(smooth),
        inside.given(conj(unbroken, smooth)).showing(make(relation, derivative(function, variable), 0)),
        conj(implies(low < high, make(relation, at_high, at_low)), implies(eq(low, high), eq(at_high, at_low))),
    )


@rule
def mean_value(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """`function` is continuous from `low` to `high`, and between them its derivative stands in `relation` to 0.

    So its value at `high` stands in that relation to its value at `low`.
    """
    terms = [number(step[key]) for key in ("function", "variable", "low", "high")]
    parts = mean_value_parts(goal, terms[0], terms[1], terms[2], terms[3], step["relation"])
    return [
        (parts.continuity, step["continuity"]),
        (parts.smoothness, step["smoothness"]),
        (parts.slope, step["slope"]),
        (goal.given(parts.conclusion), step["then"]),
    ]


def interior_parts(goal: Goal, inside: Term, centre: dict[Term, Term]) -> list[Goal]:
    """What `interior` asks: continuity, that `inside` holds on the way to the centre, and the claim there."""
    require(goal.claim.op in ("le", "ge"), "only a weak inequality passes to the limit")
    require(all(v.op == "var" and v.sort == REAL for v in centre), "only real variables can move")
    share = fresh("s", [*goal.variables, inside, *centre, *centre.values()])
    moved = {v: (1 - share) * v + share * number(value) for v, value in centre.items()}
    return [
        goal.showing(conj(*(continuous(side, v) for side in goal.claim.args for v in centre))),
        goal.given(share > 0, share < 1).showing(substitute(conj(*goal.facts, inside), moved)),
        goal.given(inside),
    ]


@rule
def interior(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Both sides are continuous, and each point is a limit of points `inside`, on the way to `centre`.

    So it is enough to show the weak inequality there.
    """
    parts = interior_parts(goal, formula(step["inside"]), dict(step["centre"]))
    return zip(parts, (step["continuity"], step["approach"], step["then"]), strict=True)
