"""The rule that turns the sign of a derivative into a comparison of values."""

from typing import NamedTuple

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, number, require, rule
from proofcheck.terms import REAL, Term, conj, eq, implies, make, substitute, variables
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
