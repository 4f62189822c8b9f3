"""Goals about integers: recurrences, bounds on floors and factorials, small cases, and induction."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.search.budget import Budget
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.integers.bounds import by_counting_bounds, by_rounding
from proofcheck.search.proving.integers.induction import by_induction, by_small_cases
from proofcheck.search.proving.integers.recurrences import by_recurrences
from proofcheck.search.proving.steps import Prover
from proofcheck.terms import INT, TermError


def prove_integers(goal: Goal, budget: Budget, again: Prover | None = None) -> Proof | None:
    """`again` proves the simpler goals that this one is reduced to."""
    from proofcheck.search.proving import prove

    if not any(node.free and node.sort == INT for node in scalar_subterms(goal.claim)):
        return None
    again = again or partial(prove, budget=budget)
    for strategy in (by_recurrences, by_rounding, by_small_cases, by_counting_bounds, by_induction):
        with budget.at_most(budget.left // 2):
            try:
                if proof := strategy(goal, budget, again):
                    return proof
            except TermError:
                continue
    return None
