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
from proofcheck.terms import REAL, Term, TermError, conj, defined, make, variables


def ends(forms: Forms, variable: Term) -> list[tuple[Term, int, bool]]:
    """The bounds that the facts seem to set: value, side (1 for a lower bound, 0 if unclear) and strictness."""
    found: dict[tuple[Term, int, bool], None] = {}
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


def interior(goal: Goal, search: Search) -> tuple[tuple[Term, ...], Proof] | None:
    """Where a power may degenerate: facts to keep, and a step (less its `then`) that makes weak linear ones strict."""
    powers = [n for n in scalar_subterms(goal.claim) if n.op in ("pow", "sqrt") and not is_whole_power(n)]
    if goal.claim.op not in ("le", "ge") or not powers:
        return None
    forms = Forms(goal, search.budget)
    doubtful = set(variables(*(arg for n in powers for arg in n.args if 0 in forms.algebra.signs.of(forms.value(arg)))))
    linear = tuple(fact for fact in goal.facts if fact.op in ORDERS and forms.linear(slack(fact)) is not None)
    weak = [fact for fact in linear if fact.op in ("le", "ge") and doubtful & set(fact.free)]
    inside = conj(*(slack(fact) > 0 for fact in weak if all(v.sort == REAL for v in fact.free)))
    if forms.algebra.truth(inside):
        return None
    moving = [v for v in variables(*connected(Goal(linear, inside))) if v.sort == REAL]
    facts = tuple(fact for fact in goal.facts if fact in linear or set(moving).isdisjoint(fact.free))
    if facts != goal.facts and looks_false(Goal(facts, conj(defined(goal.claim), goal.claim)), search.budget):
        facts = goal.facts
    if (point := next(points([*facts, inside], search.budget, count=1), None)) is None:
        return None
    centre = {v: point.at[v] for v in moving if v in point.at}
    try:
        continuity, approach, _ = interior_parts(Goal(facts, goal.claim), inside, centre)
    except TermError:
        return None
    step = {"rule": "interior", "inside": inside, "centre": [list(pair) for pair in centre.items()]}
    proofs = {"continuity": search.evident(continuity), "approach": search.evident(approach)}
    return (facts, {**step, **proofs}) if all(proofs.values()) else None
