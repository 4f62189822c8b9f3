"""The search for claims about real numbers: proving, interleaved with the hunt for counterexamples."""

from collections.abc import Generator, Iterator
from contextlib import suppress

from proofcheck.kernel import Certificate, Proof
from proofcheck.kernel.pointwise import setting
from proofcheck.search import refuting
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.hints import Hint
from proofcheck.search.proving import new_search, prove, steps
from proofcheck.search.proving.search import Search
from proofcheck.terms import Obligation, defined, negate

FIRST_ROUND = 200_000
"""Most proofs, and most counterexamples that sampling misses, are found within this much work."""
LEAST_SCREENING = 2_000_000
"""The assumptions of a proved claim are examined as under a budget of at least this."""


def certificates(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...]) -> Iterator[Certificate]:
    whole, search = budget.left, new_search(budget)
    with budget.at_most(whole // 10, "sampling"):
        yield from refuting.quick(obligation, budget)
    consistent = yield from _contradictions(obligation, budget, whole)

    def screened() -> Iterator[Certificate]:
        """A small budget may leave a claim unknown, but must not let a vacuous one pass as proved."""
        for found in proofs(obligation, search, hints, consistent=consistent):
            if not consistent and whole < LEAST_SCREENING:
                with suppress(Exhausted):
                    yield from _contradictions(obligation, Budget(LEAST_SCREENING), LEAST_SCREENING)
            yield found

    with budget.at_most(min(FIRST_ROUND, whole // 2), "polynomial arithmetic"):
        yield from screened()
    with budget.at_most(min(FIRST_ROUND, budget.left // 2), "local descent"):
        yield from refuting.thorough(obligation, budget)
    with budget.at_most(budget.left * 4 // 5):
        yield from screened()
    with budget.at_most(min(3 * FIRST_ROUND, budget.left) + whole // 10):
        yield from refuting.thorough(obligation, budget)


def _contradictions(obligation: Obligation, budget: Budget, whole: int) -> Generator[Certificate, None, bool]:
    """Returns whether a point meets the assumptions."""
    consistent = False
    with budget.at_most(whole // 10):
        consistent = refuting.satisfiable(obligation, budget)
    with budget.at_most(whole // 5):
        if not consistent and (proof := prove(setting(*obligation.premises), budget)):
            yield _certificate("contradiction", obligation, proof=proof)
    return consistent


def proofs(
    obligation: Obligation, search: Search, hints: tuple[Hint, ...] = (), *, consistent: bool = True
) -> Iterator[Certificate]:
    """Unless the assumptions are known to be `consistent`, a proof may owe its success to their contradicting."""
    start, meaningful, claim = setting(*obligation.premises), defined(obligation.claim), obligation.claim
    budget, goal = search.budget, start.given(meaningful)
    first = prove(start.showing(meaningful), budget, search=search)
    if not first or not (proof := prove(goal.showing(claim), budget, hints, search)):
        return
    with budget.at_most(min(FIRST_ROUND, budget.left // 2)):
        if not consistent and (denial := prove(goal.given(claim).showing(negate(claim)), budget, search=search)):
            both = [(meaningful, first), (claim, proof), (negate(claim), denial)]
            yield _certificate("contradiction", obligation, proof=steps.having(both, steps.BY_SIGNS))
    yield _certificate("proof", obligation, defined=first, proof=proof)


def _certificate(kind: str, obligation: Obligation, **parts: Proof | None) -> Certificate:
    return {"kind": kind, "assumptions": [assumption.id for assumption in obligation.assumptions], **parts}
