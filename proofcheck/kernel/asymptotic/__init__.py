"""Certificates for asymptotic claims: a proof, a contradiction, or a family along which the claim fails."""

from proofcheck.kernel.asymptotic.meaning import (
    approaches,
    dependence,
    fixed_variables,
    is_positive,
    with_logarithms,
)
from proofcheck.kernel.asymptotic.rules import Situation, replay
from proofcheck.kernel.judgement import Certificate, Judgement
from proofcheck.kernel.replay import Goal, Rejected, Trace, number, require
from proofcheck.terms import (
    ASYMPTOTIC,
    FALSE,
    ZERO,
    Obligation,
    Term,
    conj,
    conjuncts,
    defined,
    fresh,
    is_scalar_node,
    subterms,
)
from proofcheck.terms.reduction import meaningful

__all__ = ["claimed", "dependence", "judge", "setting"]


def setting(obligation: Obligation) -> Situation:
    """What the limit and the assumptions provide. An assumption that is not positive provides nothing."""
    fixed = frozenset(fixed_variables(obligation))
    premises = [premise for premise in conjuncts(*obligation.premises) if is_positive(premise, fixed)]
    # One power of the logarithm serves all assumptions: the largest of theirs.
    power = fresh("k", obligation.variables)
    facts = [part for premise in premises for part in (defined(premise), with_logarithms(premise, obligation, power))]
    if any(power in fact.free for fact in facts):
        facts, fixed = [*facts, power >= 0], fixed | {power}
    if limit := obligation.limit:
        facts.append(approaches(limit.variable, limit))
    return Situation(Goal(conjuncts(*facts), FALSE), fixed)


def _is_understood(node: Term) -> bool:
    return is_scalar_node(node) or node.op in (*ASYMPTOTIC, "apply", "var", "oo")


def claimed(obligation: Obligation, start: Situation, power: Term = ZERO) -> Term:
    """The claim, with this power in the place of hidden logarithms; first of all, that it is defined."""
    claim, assumed = obligation.claim, set(subterms(*start.goal.facts))
    require(is_positive(claim, start.fixed), "an asymptotic relation is not a conjunct of the claim")
    require(start.is_fixed(power), "the power of the logarithm is not fixed")
    for node in (node for node in subterms(claim, enter=_is_understood) if not _is_understood(node)):
        # An assumption that mentions it only under a condition does not make it defined.
        granted = set(conjuncts(*start.goal.facts, *map(meaningful, start.goal.facts)))
        is_defined = node in assumed and granted.issuperset(conjuncts(meaningful(node)))
        require(is_defined, "the claim has a quantity that may be undefined")
    return conj(defined(claim), with_logarithms(claim, obligation, power))


def judge(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    if certificate["kind"] == "family":
        from proofcheck.kernel.asymptotic.families import judge_family

        return judge_family(obligation, certificate, trace)
    start = setting(obligation)
    if certificate["kind"] == "contradiction":
        replay(start, certificate["proof"], trace)
        return Judgement("vacuous", trace=trace)
    if certificate["kind"] == "proof":
        claim = claimed(obligation, start, number(certificate.get("power", ZERO)))
        replay(start.showing(claim), certificate["proof"], trace)
        return Judgement("proved", trace=trace)
    raise Rejected("unknown kind of certificate")
