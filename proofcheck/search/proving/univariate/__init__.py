"""Goals whose claim involves one variable or none, or can be brought to that."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import unknowns
from proofcheck.search.proving.univariate.direct import by_evaluation, by_sweep
from proofcheck.search.proving.univariate.periodic import by_period, has_many_turns
from proofcheck.search.proving.univariate.reductions import by_auxiliary, by_carrier, by_tidying
from proofcheck.terms import INT, TermError


def prove_univariate(goal: Goal, budget: Budget) -> Proof | None:
    """It gives up soon on a false goal, and at once on one with several independent variables."""
    try:
        return _prove(goal, budget)
    except (TermError, RecursionError):
        return None


def _prove(goal: Goal, budget: Budget) -> Proof | None:
    own = unknowns(goal.claim)
    if not own:
        spoken_of = list(dict.fromkeys(v for fact in goal.facts for v in unknowns(fact)))
        only = spoken_of[0] if len(spoken_of) == 1 and spoken_of[0].op == "var" else None
        return by_evaluation(goal, budget) or (None if only is None else by_sweep(goal, only, budget))
    if goal.claim.op == "eq" and own[0].sort != INT and all(side.free and side.args for side in goal.claim.args):
        return None  # an identity
    if len(own) > 1 or own[0].op != "var":
        return by_auxiliary(goal, budget, partial(_prove, budget=budget)) or by_carrier(goal, budget)
    (variable,) = own
    if has_many_turns(goal, variable) and (proof := by_period(goal, variable, budget)):
        return proof
    return (
        by_sweep(goal, variable, budget)
        or by_tidying(goal, variable, budget)
        or by_period(goal, variable, budget)
        or by_carrier(goal, budget)
    )
