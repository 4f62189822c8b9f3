"""The range of a variable, and dropping variables that the claim does not mention."""

from proofcheck.kernel import Goal, Proof
from proofcheck.search.isolation import boundaries
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms
from proofcheck.search.proving.search import Search
from proofcheck.search.sampling import looks_false
from proofcheck.terms import Term, make


def ends(forms: Forms, variable: Term) -> list[tuple[Term, int, bool]]:
    """The bounds that the facts seem to set: value, side (1 for a lower bound, 0 if unclear) and strictness."""
    found = {}
    for fact in forms.goal.facts:
        for value, side in boundaries(fact, variable) if fact.op in ORDERS else ():
            found[forms.tidy(value), side, fact.op in ("lt", "gt")] = None
    return list(found)


def by_forgetting(goal: Goal, search: Search) -> Proof | None:
    """Keep of a variable that is only in the facts just that its lower bounds are below its upper bounds."""
    linked = Goal(connected(goal), goal.claim)
    for variable in reversed(linked.variables):
        if variable in goal.claim.free:
            continue
        forms, lemmas = Forms(linked, search.budget), []
        bounds = ends(forms, variable)
        for low, low_side, low_strict in bounds:
            for high, high_side, high_strict in bounds:
                fact = make("lt" if low_strict or high_strict else "le", low, high)
                wanted = low_side > 0 > high_side and fact.free and fact not in linked.facts
                if wanted and (proof := solved(goal.showing(fact), search.budget, facts=linked.facts)):
                    lemmas.append((fact, proof))
        wider = goal.given(*(fact for fact, _ in lemmas))
        kept = [fact for fact in (*linked.facts, *(fact for fact, _ in lemmas)) if variable not in fact.free]
        if not looks_false(Goal(tuple(kept), goal.claim), search.budget):
            return steps.having(lemmas, steps.only(wider, kept, search.prove))
    return None
