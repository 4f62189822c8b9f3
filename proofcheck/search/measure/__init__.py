"""The search for claims about functions, sets and integrals: proving, interleaved with the hunt for models."""

from collections.abc import Iterator
from contextlib import suppress

from proofcheck.kernel import Certificate
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.hints import Hint
from proofcheck.search.measure import models
from proofcheck.search.measure.prover import prove_claim
from proofcheck.terms import FALSE, Obligation

GLANCE, MODEL_OF_ASSUMPTIONS = 60_000, 100_000


def certificates(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...]) -> Iterator[Certificate]:
    ids = [assumption.id for assumption in obligation.assumptions]

    def proofs(units: int) -> Iterator[Certificate]:
        proof = None
        with budget.at_most(units, "the laws of the integral"):
            proof = prove_claim(obligation.premises, obligation.claim, budget, hints)
        if proof:
            # On a budget of its own, so that a small one does not let a vacuous claim pass as proved.
            with suppress(Exhausted):
                yield from contradictions(GLANCE, Budget(4 * MODEL_OF_ASSUMPTIONS))
            yield {"kind": "proof", "assumptions": ids, "proof": proof}

    def contradictions(units: int, budget: Budget) -> Iterator[Certificate]:
        with budget.at_most(min(MODEL_OF_ASSUMPTIONS, budget.left // 2)):
            if models.has_model(obligation, budget):
                return
        with budget.at_most(min(units, budget.left // 2)):
            if proof := prove_claim(obligation.premises, FALSE, budget):
                yield {"kind": "contradiction", "assumptions": ids, "proof": proof}

    yield from models.quick(obligation, budget, hints)
    yield from proofs(budget.left * 3 // 5)
    if not budget.for_proof:
        yield from models.thorough(obligation, budget, hints)
        yield from contradictions(budget.left, budget)
