"""The order in which the strategies for an asymptotic goal are tried."""

from functools import partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.forms import Forms
from proofcheck.kernel.asymptotic.meaning import approaches, is_scalar
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import COMBINATIONS, LOGARITHMS, POWERS
from proofcheck.search.asymptotic.comparing import by_orders, up_to
from proofcheck.search.asymptotic.constants import by_constant
from proofcheck.search.asymptotic.lemmas import with_lemmas
from proofcheck.search.asymptotic.linearising import by_linearising
from proofcheck.search.asymptotic.nearness import by_nearness
from proofcheck.search.asymptotic.regimes import by_continuity, by_regimes
from proofcheck.search.asymptotic.simplifying import only, relevant, without_definitions
from proofcheck.search.budget import Budget
from proofcheck.terms import NUMERIC, Limit, Term, conj, conjuncts, defined, eq, make, subterms


def by_leading_terms(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    """For a claim in the limit's variable and fixed names alone."""
    if limit is None or not steps.is_explicit(at, at.goal.claim, limit.variable):
        return None
    parts = conjuncts(at.goal.claim)
    provided = {condition for part in parts if not is_scalar(part) for condition in conjuncts(defined(part))}
    lemma = conj(*(part for part in parts if part not in provided))
    budget.tried["leading terms"] = None

    def along(here: Situation, side: str, then: steps.Prover = steps.known) -> Proof | None:
        return steps.explicit(here, limit._replace(side=side), lemma, limit.variable, budget, then)

    if limit.side or limit.target.sort not in NUMERIC:
        return along(at, limit.side)
    below = approaches(limit.variable, limit._replace(side="-"))
    close = partial(by_orders, budget=budget, level=POWERS)
    other = partial(steps.have, formula=below, prover=close, then=partial(along, side="-"))
    return steps.cases(at, limit.variable > limit.target, partial(along, side="+"), other)


def quickly(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    budget.tried["orders of magnitude"] = None

    def compare(here: Situation) -> Proof | None:
        return only(here, relevant(here, limit), partial(up_to, budget=budget, level=LOGARITHMS))

    leading = partial(by_leading_terms, limit=limit, budget=budget)
    return without_definitions(at, limit, budget, steps.first(steps.known, leading, compare))


def thoroughly(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    each = partial(steps.each, prover=partial(_relation, limit=limit, budget=budget))
    return without_definitions(at, limit, budget, each)


def _relation(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    claim = at.goal.claim
    if claim.op == "implies":
        then = thoroughly(at.given(claim.args[0]).showing(claim.args[1]), limit, budget)
        return then and {"rule": "suppose", "then": then}
    strategies: list[tuple[str, int, steps.Prover]] = [
        ("", 1, steps.known),
        ("orders of magnitude", 4, partial(by_orders, budget=budget, level=POWERS)),
        ("", 8, partial(steps.pointwise, budget=budget)),
        ("", 3, partial(by_leading_terms, limit=limit, budget=budget)),
        ("", 4, partial(by_orders, budget=budget, level=LOGARITHMS)),
        ("", 4, partial(by_continuity, budget=budget)),
        ("", 3, partial(by_orders, budget=budget, level=COMBINATIONS)),
        ("", 2, partial(by_nearness, limit=limit, budget=budget)),
        ("", 2, partial(_by_vanishing_exponent, budget=budget)),
        ("", 2, partial(by_linearising, limit=limit, budget=budget)),
        ("regimes", 2, partial(by_regimes, budget=budget)),
        ("", 2 if limit is None else 1, partial(with_lemmas, limit=limit, budget=budget)),
        ("", 1, partial(steps.pointwise, budget=budget, thorough=True)),
        ("", 1, partial(_by_halves, limit=limit, budget=budget)),
        ("", 1, partial(by_constant, budget=budget)),
    ]
    for name, share, strategy in strategies:
        with budget.at_most(budget.left // share, name):
            if proof := strategy(at):
                return proof
    return None


def _by_vanishing_exponent(at: Situation, budget: Budget) -> Proof | None:
    """A common factor comes out of a sum of logarithms only where it is known not to be zero."""
    forms = Forms(at.goal.facts, at.fixed)
    exponents = (node.args[1] for node in subterms(at.goal.claim) if node.op == "pow" and not at.is_fixed(node))
    open_ones = [k for k in exponents if at.is_fixed(k) and k.free and 0 in forms.signs(k)]
    compare = partial(up_to, budget=budget, level=LOGARITHMS)
    if not open_ones or not any(node.op == "neg" and not at.is_fixed(node) for node in subterms(at.goal.claim)):
        return None
    return steps.cases(at, eq(open_ones[0], 0), compare, compare)


def _by_halves(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    if at.goal.claim.op != "asymp":
        return None
    halves: Term = conj(*(make("lesssim", *pair) for pair in (at.goal.claim.args, at.goal.claim.args[::-1])))
    prover = partial(thoroughly, limit=limit, budget=budget)
    return steps.have(at, halves, prover, partial(by_orders, budget=budget, level=POWERS))
