"""Proofs by orders of magnitude."""

from collections.abc import Sequence
from itertools import islice

from proofcheck.kernel import Proof, Rejected
from proofcheck.kernel.asymptotic.orders import MOST_COMPARISONS, Orders
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic.advice import POWERS, Parts, choose
from proofcheck.search.asymptotic.parameters import parameter_values
from proofcheck.search.asymptotic.querying import Question
from proofcheck.search.budget import Budget
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import TRUE

AXIOM_COST = 140


def translated(at: Situation, budget: Budget, level: int, more: Sequence[Parts] = ()) -> tuple[Orders, Proof]:
    """The kernel's translation of the goal, and the advice that went into it."""
    translation = Orders(at.goal, at.fixed)
    sums, differences = choose(at, translation, level)
    sums += more
    for parts in sums:
        translation.weigh(parts)
    for a, b in differences:
        translation.cancel(a, b)
    charge(translation.forms.algebra, budget)
    budget.spend(AXIOM_COST * len(translation.axioms))
    advice = {"sums": [list(parts) for parts in sums], "differences": [list(pair) for pair in differences]}
    return translation, {key: value for key, value in advice.items() if value}


def by_orders(
    at: Situation, budget: Budget, level: int, *, at_least: bool = False, more: Sequence[Parts] = ()
) -> Proof | None:
    """One `orders` step. Unless `at_least`, it is not tried where the level adds nothing to powers alone."""
    try:
        translation, advice = translated(at, budget, level, more)
    except Rejected:
        budget.spend(AXIOM_COST * MOST_COMPARISONS)
        return None
    if level > POWERS and not advice and not at_least:
        return None
    goal = translation.goal
    if goal.claim is TRUE:
        return {"rule": "orders", **advice, "proof": {"rule": "known"}}
    proof = Question(goal, at.fixed, budget).decide(islice(parameter_values(at, 1, budget), 1)).proof
    return proof and {"rule": "orders", **advice, "proof": proof}


def up_to(at: Situation, budget: Budget, level: int) -> Proof | None:
    return next(filter(None, (by_orders(at, budget, each) for each in range(level + 1))), None)
