"""The search for claims about real numbers: proving, interleaved with the hunt for counterexamples."""

from collections.abc import Iterator

from proofcheck.kernel import Certificate
from proofcheck.kernel.pointwise import setting
from proofcheck.search import refuting
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint
from proofcheck.search.proving import new_search, prove
from proofcheck.search.proving.search import Search
from proofcheck.terms import Obligation, defined

FIRST_ROUND = 200_000
"""Most proofs, and most counterexamples that sampling misses, are found within this much work."""


def certificates(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...]) -> Iterator[Certificate]:
    whole, search = budget.left, new_search(budget)
    with budget.at_most(whole // 10, "sampling"):
        yield from refuting.quick(obligation, budget)
    consistent = False
    with budget.at_most(whole // 10):
        consistent = refuting.satisfiable(obligation, budget)
    with budget.at_most(whole // 5):
        if not consistent and (proof := prove(setting(*obligation.premises), budget)):
            yield {"kind": "contradiction", "assumptions": [a.id for a in obligation.assumptions], "proof": proof}
    with budget.at_most(min(FIRST_ROUND, whole // 2), "polynomial arithmetic"):
        yield from proofs(obligation, search, hints)
    with budget.at_most(min(FIRST_ROUND, budget.left // 2), "local descent"):
        yield from refuting.thorough(obligation, budget)
    with budget.at_most(budget.left * 4 // 5):
        yield from proofs(obligation, search, hints)
    with budget.at_most(min(3 * FIRST_ROUND, budget.left) + whole // 10):
        yield from refuting.thorough(obligation, budget)


def proofs(obligation: Obligation, search: Search, hints: tuple[Hint, ...] = ()) -> Iterator[Certificate]:
    start, meaningful = setting(*obligation.premises), defined(obligation.claim)
    if (first := prove(start.showing(meaningful), search.budget, search=search)) and (
        proof := prove(start.given(meaningful).showing(obligation.claim), search.budget, hints, search)
    ):
        yield {"kind": "proof", "assumptions": [a.id for a in obligation.assumptions], "defined": first, "proof": proof}
