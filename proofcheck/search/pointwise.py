"""The search for claims about real numbers: proving, interleaved with the hunt for counterexamples."""

from collections.abc import Iterator

from proofcheck.kernel import Certificate
from proofcheck.kernel.pointwise import setting
from proofcheck.search import refuting
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint
from proofcheck.search.proving import prove
from proofcheck.terms import Obligation, defined


def certificates(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...]) -> Iterator[Certificate]:
    whole = budget.left
    with budget.at_most(whole // 10, "sampling"):
        yield from refuting.quick(obligation, budget)
    with budget.at_most(whole // 10):
        if not refuting.satisfiable(obligation, budget):
            yield from _contradictions(obligation, budget)
    with budget.at_most(budget.left * 3 // 4, "polynomial arithmetic"):
        yield from _proofs(obligation, budget)
    budget.tried["local descent"] = None
    yield from refuting.thorough(obligation, budget)


def _contradictions(obligation: Obligation, budget: Budget) -> Iterator[Certificate]:
    if proof := prove(setting(*obligation.premises), budget):
        yield {"kind": "contradiction", "assumptions": [a.id for a in obligation.assumptions], "proof": proof}


def _proofs(obligation: Obligation, budget: Budget) -> Iterator[Certificate]:
    start, meaningful = setting(*obligation.premises), defined(obligation.claim)
    if (first := prove(start.showing(meaningful), budget)) and (
        proof := prove(start.given(meaningful).showing(obligation.claim), budget)
    ):
        yield {"kind": "proof", "assumptions": [a.id for a in obligation.assumptions], "defined": first, "proof": proof}
