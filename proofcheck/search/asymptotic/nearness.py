"""A limit that is known for one product, carried over to a product with a nearly equal factor."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import EQUIVALENTS
from proofcheck.search.asymptotic.comparing import up_to
from proofcheck.search.asymptotic.lemmas import with_lemmas
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.proving.arithmetic import EFFORT, solved
from proofcheck.terms import (
    NUMERIC,
    ONE,
    ZERO,
    Limit,
    Term,
    TermError,
    conjuncts,
    defined,
    eq,
    log,
    make,
    product,
    subterms,
)
from proofcheck.terms.calculus import derivative


def _factors(term: Term) -> list[Term]:
    return [each for arg in term.args for each in _factors(arg)] if term.op == "mul" else [term]


def _neighbours(at: Situation) -> Iterator[tuple[Term, Term, Term, Term, Term]]:
    """A fact `c*q -> L` and a product `c*p` of the claim, which may be the logarithm of a power: those, c, p and q."""
    side = at.goal.claim.args[0]
    powers = [node for node in subterms(side) if node.op == "pow" and not any(map(at.is_fixed, node.args))]
    for fact in (each for each in at.goal.facts if each.op == "tends" and each.args[1].sort in NUMERIC):
        known = _factors(fact.args[0])
        for wanted in (side, *(node.args[1] * log(node.args[0]) for node in powers)):
            own = _factors(wanted)
            shared = [each for each in dict.fromkeys(own) if own.count(each) == known.count(each) == 1]
            if 0 < len(shared) < min(len(own), len(known)):
                p, q = (product([each for each in factors if each not in shared]) for factors in (own, known))
                yield fact, wanted, product(shared), p, q


def _slope(p: Term, q: Term) -> Term:
    """Of p as a function of q, at 0. It is a guess, which the steps that follow prove or not."""
    with suppress(TermError):
        if p.free == (q,):
            return folded(derivative(p, q), {q: ZERO})
    return ONE


def by_nearness(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    found = next(_neighbours(at), None) if at.goal.claim.op == "tends" else None
    if found is None:
        return None
    (fact, wanted, c, p, q), size = found, partial(make, "abs")
    (known, target), k = fact.args, _slope(p, q)
    gap = folded(p - k * q)
    error = size(c) * size(gap)
    triangle = size(wanted - folded(k * target)) <= folded(size(k)) * size(known - target) + error
    compare = partial(up_to, budget=budget, level=EQUIVALENTS)

    def scalar(here: Situation) -> Proof | None:
        proof = solved(here.scalar, budget, facts=conjuncts(defined(wanted)), work=EFFORT)
        return proof and {"rule": "pointwise", "proof": proof}

    finish = partial(
        steps.have,
        formula=triangle,
        prover=scalar,
        then=steps.first(compare, partial(with_lemmas, limit=limit, budget=budget)),
    )
    meaningful = partial(steps.have, formula=defined(wanted), prover=steps.first(steps.known, compare), then=finish)
    small = partial(steps.have, formula=make("tends", error, ZERO), prover=compare, then=meaningful)
    if p.free != (q,):
        return small(at)
    close = make("lesssim", gap, q**2)
    above, below = (
        partial(steps.explicit, limit=Limit(q, ZERO, side), lemma=close, term=q, budget=budget, then=compare)
        for side in "+-"
    )
    pointwise = partial(steps.pointwise, budget=budget, thorough=True)
    at_zero = partial(steps.have, formula=eq(gap, ZERO), prover=pointwise, then=compare)
    otherwise = partial(steps.cases, on=q < 0, yes=below, no=at_zero)
    return steps.have(at, close, partial(steps.cases, on=q > 0, yes=above, no=otherwise), small)
