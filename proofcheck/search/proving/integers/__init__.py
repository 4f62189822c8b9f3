"""Goals about integers: recurrences, bounds on floors and factorials, small cases, and induction."""

from collections.abc import Callable, Iterable

from proofcheck.kernel import Goal, Proof
from proofcheck.search.budget import Budget
from proofcheck.search.proving.integers.bounds import by_counting_bounds
from proofcheck.search.proving.integers.induction import by_induction, by_small_cases
from proofcheck.search.proving.integers.recurrences import by_recurrences, calls
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover


def by_counting(goal: Goal, search: Search) -> Proof | None:
    """For a claim with a factorial or a binomial, which no method for real numbers sees into."""
    if not calls("factorial", goal.claim) + calls("binomial", goal.claim):
        return None
    return _first((by_recurrences, by_small_cases, by_counting_bounds, by_induction), goal, search)


def by_integers(goal: Goal, search: Search) -> Proof | None:
    """For a claim that treating its integers as real numbers did not prove."""
    if calls("factorial", goal.claim) + calls("binomial", goal.claim):
        return None
    return _first((by_small_cases, by_induction), goal, search)


def _first(
    strategies: Iterable[Callable[[Goal, Budget, Prover], Proof | None]], goal: Goal, search: Search
) -> Proof | None:
    for strategy in strategies:
        with search.budget.at_most(search.budget.left * 3 // 4):
            if proof := strategy(goal, search.budget, search.prove):
                return proof
    return None
