"""The interval rule.

Its `cells` list a bisection tree, each node before its two halves, starting from the box that the facts state:
`["cut", variable, number]`, `["box", order of the Taylor form or 0]`, or `["near", order, variable, point or ±oo]`.
"""

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, rule
from proofcheck.terms import conj


@rule
def intervals(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Cut the range into cells, and bound the terms on each with Arb. Near a point of equality, a singularity or
    infinity, use a series with its remainder, and show that its `constants` cancel exactly."""
    from proofcheck.kernel.covers import check_cover

    equations = check_cover(goal, step["cells"], step["bits"])
    trace.engines["Arb"] = None
    return [(Goal((), conj(*equations)), step["constants"])] if equations else []
