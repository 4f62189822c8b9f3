"""From a promising family to a certificate: how the claim fails along it, and the proofs that say so."""

from collections.abc import Iterator
from typing import Any

from proofcheck.kernel import Certificate, Rejected
from proofcheck.kernel.asymptotic.families import failure, family_limit, links, requirements, sides
from proofcheck.kernel.asymptotic.meaning import is_scalar
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.search.asymptotic.explicit import leading_term, prove_explicit
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import constant
from proofcheck.terms import INT, NUMERIC, ONE, OO, PI, ZERO, Limit, Obligation, Term, fresh, make, product, subterms

_OSCILLATING = ("sin", "cos", "tan", "floor", "ceil")


def without_constant(monomial: Term) -> Term:
    """The part of a product that varies."""
    if not monomial.free:
        return ONE
    if monomial.op == "neg":
        return without_constant(monomial.args[0])
    if monomial.op == "div":
        return folded(without_constant(monomial.args[0]) / without_constant(monomial.args[1]))
    return product(map(without_constant, monomial.args)) if monomial.op == "mul" else monomial


def confirmed(
    obligation: Obligation, values: dict[Term, Term], index: Term, budget: Budget, *, undefined: bool = False
) -> Certificate | None:
    certificate: Certificate = {"kind": "family", "values": [list(item) for item in values.items()]}
    if not obligation.limit:
        certificate["index"] = index
    limits, needed = sides(family_limit(obligation, certificate)), requirements(obligation, values)
    proofs = []
    for limit in limits:
        proofs.append(prove_explicit(Explicit((), limit, needed), budget))
        if proofs[-1] is None:
            return None
    certificate["assumptions"] = proofs
    for side, limit in enumerate(limits):
        for link, (_, relation) in enumerate(links(obligation.claim)):
            concrete = folded_relation(relation, values)
            for how in _failures(concrete, limit, budget, undefined=undefined):
                attempt = {**certificate, "side": side, "link": link, **how}
                try:
                    statement = failure(obligation, attempt, limit)[0]
                except Rejected:
                    continue
                if proof := prove_explicit(statement, budget):
                    return {**attempt, "proof": proof}
    return None


def folded_relation(relation: Term, values: dict[Term, Term]) -> Term:
    return make(relation.op, *(folded(arg, values) for arg in relation.args))


def _failures(relation: Term, limit: Limit, budget: Budget, *, undefined: bool) -> Iterator[dict[str, Any]]:
    yield from [{"way": "undefined"}] if undefined else _ways(relation, limit, budget)
    if any(_oscillates(node) for node in subterms(relation)):
        for index, term in _subsequences(relation, limit):
            along = folded_relation(relation, {limit.variable: term})
            for how in [{"way": "undefined"}] if undefined else _ways(along, Limit(index, OO), budget):
                if how["way"] != "unbounded" or "evidence" not in how:
                    yield {**how, "subsequence": [index, term]}


def _oscillates(node: Term) -> bool:
    negative_base = node.op == "pow" and not node.args[0].free and constant(node.args[0]) < 0
    return bool(node.free) and (node.op in _OSCILLATING or negative_base)


def _subsequences(relation: Term, limit: Limit) -> Iterator[tuple[Term, Term]]:
    m = fresh("m", [relation, limit.variable], INT)
    terms = [2 * m, 2 * m + 1, 4 * m + 1, 4 * m + 3, m**2, m**2 - 1]
    if limit.variable.sort != INT:
        turn = 2 * PI * m
        waves = [turn, turn + PI / 2, turn + PI, turn + 3 * PI / 2]
        angles = [node.args[0] for node in subterms(relation) if node.op in _OSCILLATING[:3]]
        if any(PI in subterms(angle) for angle in angles):
            waves = [2 * m, 2 * m + ONE / 2, 2 * m + 1, 2 * m + ONE / 4, *waves]
        terms = waves if angles else [*terms[:2], m + ONE / 2]
    for term in terms:
        if limit.target.sort in NUMERIC:
            yield m, folded(limit.target + (1 if limit.side == "+" else -1) / term)
        else:
            yield m, term if limit.target is OO else -term


def _ways(relation: Term, limit: Limit, budget: Budget) -> Iterator[dict[str, Any]]:
    """How the relation might fail, the most telling first."""
    if is_scalar(relation):
        yield {"way": "fails"}
        return
    f, g = relation.args
    if relation.op == "littleo":
        yield from ({"way": "large"}, {"way": "zero"})
    elif relation.op == "tends":
        if (lead := leading_term(f, limit, budget)) is not None:
            signed = OO if constant(folded(lead, {limit.variable: _far(limit)})) >= 0 else -OO
            ends = [ZERO, signed, OO if signed is -OO else -OO] if lead.free else [lead]
            yield from ({"way": "limit", "evidence": end} for end in ends)
        yield {"way": "apart"}
    else:
        bound = leading_term(g, limit, budget)
        if bound is ZERO:
            yield {"way": "zero"}
            return
        ratio = leading_term(f / g, limit, budget) if relation.op == "lesssim" else None
        if ratio is not None and ratio.free:
            yield {"way": "unbounded", "evidence": without_constant(ratio)}
        yield from ({"way": "negative"}, {"way": "unbounded"})


def _far(limit: Limit) -> Term:
    if limit.target.sort in NUMERIC:
        return limit.target + (ONE if limit.side == "+" else -ONE) / 50
    return 50 * (ONE if limit.target is OO else -ONE)
