"""Comparing covering and packing numbers, and finding a constant for `≲`."""

from proofcheck.kernel import Proof
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.scalars import by_scalars
from proofcheck.terms import Term, conj, make, num, subterms
from proofcheck.terms.entropy import recounted
from proofcheck.terms.measures import ENTROPIES
from proofcheck.terms.reduction import normal

CONSTANTS = (1, 4, 1000)


def _counts(*formulas: Term) -> list[Term]:
    return [node for node in subterms(*formulas) if node.op in ENTROPIES]


def _is_alike(count: Term, other: Term) -> bool:
    return normal(recounted(other, count.op, count.args[2])) is count


def note_counts(draft: Draft) -> None:
    """Bound each count in the claim by one that is known to be finite, for the same set and distance."""
    for wanted in _counts(draft.claim):
        if draft.knows(make("finite", wanted)) or not set(wanted.free) <= set(draft.claim.free):
            continue
        _instantiate_at_radii(draft, wanted)
        for known in [fact.args[0] for fact in draft.facts if fact.op == "finite" and fact.args[0].op in ENTROPIES]:
            if _is_alike(wanted, known) and _bounded(draft, wanted, known):
                draft.have(
                    conj(make("finite", wanted), wanted <= known),
                    by_scalars(draft, conj(make("finite", wanted), wanted <= known)),
                )
                break


def _instantiate_at_radii(draft: Draft, wanted: Term) -> None:
    """A bound for all radii is tried at the numbers that the wanted radius is made of."""
    for fact in list(draft.facts):
        if fact.op == "forall" and any(_is_alike(wanted, count) for count in _counts(fact)):
            for value in wanted.args[2].free:
                if value.sort == fact.args[0].sort and value not in fact.free:
                    draft.specialise(fact, value)


def _bounded(draft: Draft, wanted: Term, known: Term) -> bool:
    radius = wanted.args[2]
    if wanted.op == known.op:
        return draft.law("larger_radius", known, radius)
    if known.op == "covering":
        return draft.law("packing_within_covering", known, radius)
    net = recounted(known, "covering", known.args[2])
    return draft.law("covering_within_packing", known) and draft.law("larger_radius", net, radius)


def by_constant(draft: Draft) -> Proof | None:
    left, right = draft.claim.args
    sides = [(left, right), (right, left)] if draft.claim.op == "asymp" else [(left, right)]
    for constant in map(num, CONSTANTS):
        with draft.conjecturing():
            bounds = (
                part for small, large in sides for part in (small <= constant * large, -small <= constant * large)
            )
            if all(map(draft.have, bounds)) and draft.law("absolute_constant", draft.claim, constant):
                return by_scalars(draft, draft.claim)
    return None
