"""A claim about one varying quantity: it is infinite, or close to a special point, or where all is continuous."""

from functools import partial

from proofcheck.kernel import Proof, Rejected
from proofcheck.kernel.asymptotic.meaning import approaches
from proofcheck.kernel.asymptotic.rules import Situation, limit_by_continuity
from proofcheck.kernel.logic import rewritten
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import LOGARITHMS, POWERS
from proofcheck.search.asymptotic.comparing import by_orders, up_to
from proofcheck.search.asymptotic.simplifying import only
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries, folded
from proofcheck.search.proving.steps import rewrite
from proofcheck.terms import (
    ASYMPTOTIC,
    FALSE,
    INT,
    NUMERIC,
    ONE,
    OO,
    SIGNS,
    ZERO,
    Limit,
    Term,
    conj,
    conjuncts,
    eq,
    fresh,
    make,
    ne,
    substitute,
    subterms,
)

MOST_POINTS = 5


def carrier(at: Situation, formula: Term) -> Term | None:
    """The simplest term through which alone the formula varies."""
    probe = fresh("t", at.goal.variables)
    for node in subterms(formula):
        varies = node.sort in NUMERIC and not at.is_fixed(node)
        if varies and (at.fixed | {probe}).issuperset(substitute(formula, {node: probe}).free):
            return node
    return None


def by_regimes(at: Situation, budget: Budget) -> Proof | None:
    term = carrier(at, at.goal.claim)
    if term is None or all(side is term or at.is_fixed(side) for side in at.goal.claim.args):
        return None
    t = fresh("t", [*at.goal.variables, *at.fixed], term.sort)
    lemma = substitute(at.goal.claim, {term: t})
    points = [] if term.sort == INT else _special_points(at, term, lemma, t)
    limits = [Limit(t, OO), Limit(t, -OO), *(Limit(t, point, side) for point in points for side in "+-")]
    impossible = partial(_by_contradiction, budget=budget)

    def along(here: Situation, rest: list[Limit]) -> Proof | None:
        if not rest:
            return exactly(here, points)
        shown = partial(steps.explicit, limit=rest[0], lemma=lemma, term=term, budget=budget, then=steps.known)
        inside = steps.first(partial(impossible, level=POWERS), shown, partial(impossible, level=LOGARITHMS))
        return steps.cases(here, approaches(term, rest[0]), inside, partial(along, rest=rest[1:]))

    def exactly(here: Situation, rest: list[Term]) -> Proof | None:
        if not rest:
            elsewhere = partial(_elsewhere, term=term, points=points, budget=budget)
            return steps.first(partial(impossible, level=POWERS), elsewhere)(here)
        at_point = steps.first(
            partial(impossible, level=POWERS), partial(_at_value, term=term, value=rest[0], budget=budget)
        )
        return steps.cases(here, eq(term, rest[0]), at_point, partial(exactly, rest=rest[1:]))

    return along(at, limits)


def _by_contradiction(at: Situation, level: int, budget: Budget) -> Proof | None:
    absurd = partial(by_orders, budget=budget, level=level)
    return steps.have(
        at, FALSE, absurd, lambda here: only(here, [FALSE], partial(by_orders, budget=budget, level=POWERS))
    )


def _special_points(at: Situation, term: Term, lemma: Term, t: Term) -> list[Term]:
    """Known limits and strict bounds of the term, and where a logarithm or a factor of the claim may vanish."""
    found = [fact.args[1] for fact in at.goal.facts if fact.op == "tends" and fact.args[0] is term]
    if found:
        return [point for point in found[:1] if point.sort in NUMERIC and at.is_fixed(point)]
    relations = [substitute(fact, {term: t}) for fact in at.goal.facts if fact.op in ("lt", "gt", "ne")]
    for node in subterms(lemma):
        if node.op == "log":
            relations.append(eq(node.args[0], ONE))
        elif node.op == "add":
            relations.append(eq(node, ZERO))
    found = [ZERO, *(folded(each.value) for relation in relations for each in boundaries(relation, t))]
    simple = [point for point in found if at.is_fixed(point) and point.depth <= 1 and "log" not in point.op]
    return [point for point in dict.fromkeys(simple) if point.op not in ("sqrt", "pow")][:MOST_POINTS]


def _at_value(at: Situation, term: Term, value: Term, budget: Budget) -> Proof | None:
    """The claim where the term has a fixed value, so that only signs are at stake."""
    here = Situation(rewritten(at.goal, term, value), at.fixed)
    then = _by_signs(here, here.goal.claim, budget)
    return rewrite(term, value, {"rule": "known"}, then)


def _by_signs(at: Situation, claim: Term, budget: Budget) -> Proof | None:
    """Finish, given a relation between fixed values that decides the claim."""
    scalar = partial(steps.pointwise, budget=budget, thorough=True)
    close = partial(up_to, budget=budget, level=LOGARITHMS)
    if claim.op not in ASYMPTOTIC:
        return steps.have(at, claim, scalar, close)
    f, g = claim.args
    options = {
        "lesssim": [g > 0, conj(eq(f, 0), g >= 0)],
        "asymp": [conj(f > 0, g > 0), conj(eq(f, 0), eq(g, 0))],
        "littleo": [conj(eq(f, 0), ne(g, 0))],
        "tends": [eq(f, g)] if g.sort in NUMERIC else [],
    }
    return steps.first(*(partial(steps.have, formula=o, prover=scalar, then=close) for o in options[claim.op]))(at)


def _elsewhere(at: Situation, term: Term, points: list[Term], budget: Budget) -> Proof | None:
    """The term is bounded, and away from the special points."""
    name = fresh(f"{term.name}0" if term.op == "var" else "t0", [*at.goal.variables, *at.fixed], term.sort)
    close = partial(up_to, budget=budget, level=LOGARITHMS)

    def named(here: Situation) -> Proof | None:
        here = here.naming(name).given(make("eq" if name.sort == INT else "tends", term, name))
        if name.sort == INT:
            then = _at_value(here, term, name, budget)
        else:
            bounds, shifts = [ne(name, point) for point in points], []
            for fact in here.goal.facts:
                if fact.op in SIGNS and fact.op != "ne" and term in fact.args:
                    weak = substitute(make({"lt": "le", "gt": "ge"}.get(fact.op, fact.op), *fact.args), {term: name})
                    if here.is_fixed(weak):
                        bounds.append(weak)
                        shifts.append(make(fact.op, *(side - name for side in fact.args)))
            bounded = partial(
                steps.have, formula=conj(*shifts), prover=partial(steps.pointwise, budget=budget), then=close
            )
            then = steps.have(here, conj(*bounds), bounded, partial(_continuously, budget=budget))
        return then and {"rule": "limit_point", "term": term, "name": name, "then": then}

    return steps.have(at, make("lesssim", term, 1), close, named)


def _continuously(at: Situation, budget: Budget) -> Proof | None:
    """What is known of the regimes that were ruled out has served its purpose."""
    kept = [fact for fact in at.goal.facts if fact.op != "not"]
    return only(at, kept, partial(by_continuity, budget=budget))


def by_continuity(at: Situation, budget: Budget) -> Proof | None:
    """Where the unknowns have finite limits, the claim's sides tend to their values there."""
    claim = at.goal.claim
    if claim.op not in (*ASYMPTOTIC, *SIGNS):
        return None
    sides = [side for side in claim.args if not at.is_fixed(side)]
    try:
        limits = {side: limit_by_continuity(at, side) for side in sides}
    except Rejected:
        return None
    proofs, here = [], at
    for side, (value, condition) in limits.items():
        if (value, condition) != limit_by_continuity(here, side):
            return None
        proof = steps.pointwise(here.showing(condition), budget, thorough=True) if conjuncts(condition) else None
        if conjuncts(condition) and proof is None:
            return None
        proofs.append({"rule": "continuous", "term": side, "proof": proof or {"rule": "known"}})
        here = here.given(make("tends", side, value))
    values = [limits[side][0] if side in limits else side for side in claim.args]
    then = _by_signs(here, make({"le": "lt", "ge": "gt"}.get(claim.op, claim.op), *values), budget)
    for step in reversed(proofs):
        then = then and {**step, "then": then}
    return then
