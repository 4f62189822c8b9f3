"""Comparing covering and packing numbers, and finding a constant for `≲`."""

from proofcheck.kernel import Proof
from proofcheck.kernel.measure.entropy import no_larger
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.matching import is_closed
from proofcheck.search.measure.scalars import holds
from proofcheck.search.proving import steps
from proofcheck.terms import Term, conj, conjuncts, log, num, subterms
from proofcheck.terms.entropy import recounted
from proofcheck.terms.measures import ENTROPIES
from proofcheck.terms.reduction import normal

CONSTANTS = (1, 4, 1000)


def _counts(*formulas: Term) -> list[Term]:
    return [node for node in subterms(*formulas) if node.op in ENTROPIES]


def _is_alike(count: Term, other: Term) -> bool:
    return normal(recounted(other, count.op, count.args[2])) is count


def note_counts(draft: Draft) -> None:
    """Bound each count in the claim by those that are known to be finite, for the same set and distance."""
    for wanted in [] if draft.session.guessing else filter(is_closed, _counts(draft.claim)):
        if any(fact.op == "le" and fact.args[0] is wanted and fact.args[1].op in ENTROPIES for fact in draft.facts):
            continue
        _instantiate_at_radii(draft, wanted)
        for known in [fact.args[0] for fact in draft.facts if fact.op == "finite" and fact.args[0].op in ENTROPIES]:
            if known is not wanted and _is_alike(wanted, known) and not draft.knows(known <= wanted):
                with draft.conjecturing():
                    if _bounded(draft, wanted, known):
                        for part in conjuncts(no_larger(wanted, known)):
                            holds(draft, part)
                        if log(wanted) in subterms(draft.claim):
                            draft.have(conj(wanted >= 1, log(wanted) >= 0, log(wanted) <= log(known)))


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
    net = normal(recounted(known, "covering", known.args[2]))
    return draft.law("covering_within_packing", known) and (net is wanted or draft.law("larger_radius", net, radius))


def by_constant(draft: Draft) -> Proof | None:
    found = any(draft.guess("absolute_constant", draft.claim, num(constant)) for constant in CONSTANTS)
    return steps.KNOWN if found else None
