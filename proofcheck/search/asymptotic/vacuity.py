"""Finding the assumptions of an asymptotic claim contradictory."""

from contextlib import suppress
from functools import lru_cache, partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.meaning import approaches, is_scalar
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import COMBINATIONS, LOGARITHMS, POWERS
from proofcheck.search.asymptotic.comparing import by_orders
from proofcheck.search.asymptotic.proving import by_leading_terms
from proofcheck.search.asymptotic.simplifying import without_definitions
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.sampling import points
from proofcheck.terms import INT, NUMERIC, SIGNS, Limit, Term, conjuncts, make, negate

WORK = 400_000


@lru_cache(maxsize=256)
def contradiction(start: Situation, limit: Limit | None, *, thorough: bool) -> Proof | None:
    """It has a budget of its own, so that claims with the same assumptions can share the answer."""
    budget = Budget(WORK)
    with suppress(Exhausted):
        return without_definitions(
            start, limit, budget, partial(_search, limit=limit, budget=budget, thorough=thorough)
        )
    return None


def _search(at: Situation, limit: Limit | None, budget: Budget, *, thorough: bool) -> Proof | None:
    own = conjuncts(approaches(limit.variable, limit)) if limit else ()
    facts = [fact for fact in at.goal.facts if fact not in own]
    plain = [fact for fact in facts if is_scalar(fact)]
    with budget.at_most(WORK // 3):
        if next(points(plain, budget, count=1), None) is None and (proof := steps.pointwise(at, budget, thorough=True)):
            return proof
    moving = [fact for fact in facts if not is_scalar(fact) or (limit and limit.variable in fact.free)]
    if not moving and not (limit and limit.variable.sort == INT and limit.target.sort in NUMERIC):
        return None
    refuted = partial(by_orders, budget=budget, level=POWERS)
    leading = partial(by_leading_terms, limit=limit, budget=budget)
    for fact in moving:
        if limit and steps.is_explicit(at, fact, limit.variable) and not leading(at.showing(fact)):
            for opposite in _opposites(fact):
                if proof := steps.have(at, opposite, leading, refuted):
                    return proof
    return by_orders(at, budget, COMBINATIONS if thorough else LOGARITHMS, at_least=True)


def _opposites(fact: Term) -> list[Term]:
    if fact.op in SIGNS:
        return [negate(fact)]
    if fact.op not in ("lesssim", "asymp", "littleo", "tends"):
        return []
    f, g = fact.args
    if fact.op == "tends":
        return [make("lesssim", 1, make("abs", f - g)) if g.sort in NUMERIC else make("lesssim", f, 1)]
    if fact.op == "littleo":
        return [make("lesssim", g, make("abs", f))]
    return [make("littleo", g, f), *([make("littleo", f, g)] if fact.op == "asymp" else [])]
