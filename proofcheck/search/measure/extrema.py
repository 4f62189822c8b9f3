"""Relations that involve a sup or an inf."""

from proofcheck.kernel import Proof
from proofcheck.search.isolation import folded
from proofcheck.search.measure.comparison import gap
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.instances import candidates
from proofcheck.search.measure.scalars import atoms, by_scalars
from proofcheck.search.measure.shapes import linear_form, replaced
from proofcheck.terms import SIGNS, ZERO, Term
from proofcheck.terms.measures import EXTREMA
from proofcheck.terms.reduction import at, normal

MOST_CANDIDATES = 5


def _elements(draft: Draft, extremum: Term) -> list[Term]:
    return candidates(draft, extremum, extremum.args[1])[:MOST_CANDIDATES]


def _sign(draft: Draft, coefficient: Term) -> int:
    return 1 if by_scalars(draft, coefficient > 0) else -1 if by_scalars(draft, coefficient < 0) else 0


def by_extrema(draft: Draft) -> Proof | None:
    """To bound a sup from above, bound each value. To bound it from below, find one value that is large enough."""
    claim = draft.claim
    if claim.op == "eq":
        both = draft.have(claim.args[0] <= claim.args[1]) and draft.have(claim.args[0] >= claim.args[1])
        return by_scalars(draft, claim) if both else None
    form = linear_form(gap(claim), EXTREMA)[0]
    senses = {each: _sign(draft, c) * (1 if each.op == "sup" else -1) for each, c in form.items()}
    for extremum in (each for each, sense in senses.items() if sense < 0 and claim.op in ("le", "ge")):
        alone = extremum in claim.args
        others = (
            claim.args[claim.args[0] is extremum] if alone else -replaced(gap(claim), extremum, ZERO) / form[extremum]
        )
        if extremum not in atoms(others) and draft.law("extremum_is_best", extremum, folded(others)):
            return by_scalars(draft, claim)
    options = [(each, element) for each, sense in senses.items() if sense > 0 for element in _elements(draft, each)]
    # A value or a point that the claim already speaks of is the likeliest.
    options.sort(key=lambda option: not (draft.session.varies(option[1]) and set(option[1].free) <= set(claim.free)))
    options.sort(key=lambda option: not set(atoms(normal(at(*option)))) <= set(atoms(claim)))
    for extremum, element in options:
        if draft.guess("extremum_bounds", extremum, element):
            if proof := by_scalars(draft, claim):
                return proof
            with (draft.conjecturing if len(options) > 1 else draft.budget.at_most)(draft.budget.left * 2 // 3):
                if draft.have(replaced(claim, extremum, normal(at(extremum, element)))):
                    return by_scalars(draft, claim)
    return None


def note_bounds(draft: Draft) -> bool:
    """Compare each sup and inf at hand with its values. True if that gave new facts."""
    before = len(draft.facts)
    for extremum in atoms(draft.claim, *(fact for fact in draft.facts if fact.op in SIGNS), of=EXTREMA):
        functions = [each for each in extremum.free if each.sort.name == "function"]
        near = extremum in atoms(draft.claim) or set(functions) <= set(draft.claim.free)
        for element in _elements(draft, extremum) if near or not draft.session.guessing else ():
            draft.guess("extremum_bounds", extremum, element)
    return len(draft.facts) > before
