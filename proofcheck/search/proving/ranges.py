"""The range of a variable: its ends, its interior, and dropping a variable that the claim does not mention."""

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.analysis import interior_parts
from proofcheck.search.isolation import boundaries
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_whole_power, scalar_subterms
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms, slack
from proofcheck.search.proving.search import Search
from proofcheck.search.sampling import looks_false, points
from proofcheck.terms import REAL, Term, TermError, conj, make, variables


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


def interior(goal: Goal, search: Search) -> Proof | None:
    """A step, but for its `then`, that makes weak linear facts strict where a base or a radicand may be zero."""
    if goal.claim.op not in ("le", "ge"):
        return None
    forms = Forms(goal, search.budget)
    bases = [
        node.args[0] for node in scalar_subterms(goal.claim) if node.op in ("pow", "sqrt") and not is_whole_power(node)
    ]
    doubtful = set(variables(*(base for base in bases if 0 in forms.algebra.signs.of(forms.value(base)))))
    linear = [fact for fact in goal.facts if fact.op in ORDERS and forms.linear(slack(fact)) is not None]
    weak = [fact for fact in linear if fact.op in ("le", "ge") and doubtful & set(fact.free)]
    weak = [fact for fact in weak if all(v.sort == REAL for v in fact.free)]
    inside = conj(*(slack(fact) > 0 for fact in weak))
    point = next(points([*goal.facts, inside], search.budget, count=1), None) if weak else None
    if point is None:
        return None
    moving = [v for v in variables(*connected(Goal(tuple(linear), inside))) if v.sort == REAL]
    centre = {v: point.at[v] for v in moving if v in point.at}
    try:
        continuity, approach, _ = interior_parts(goal, inside, centre)
    except TermError:
        return None
    step = {"rule": "interior", "inside": inside, "centre": [list(pair) for pair in centre.items()]}
    proofs = {"continuity": search.evident(continuity), "approach": search.evident(approach)}
    return {**step, **proofs} if all(proofs.values()) else None
