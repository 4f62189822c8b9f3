"""Certificates for claims about real numbers: a proof, a contradiction, or a point."""

from proofcheck.kernel.judgement import Certificate, Judgement
from proofcheck.kernel.replay import Goal, Rejected, Trace, check
from proofcheck.terms import FALSE, Obligation, Term, conjuncts, defined


def setting(*premises: Term) -> Goal:
    """What assuming the premises provides: that each is defined and true. The claim is a contradiction."""
    return Goal(conjuncts(*(part for premise in premises for part in (defined(premise), premise))), FALSE)


def judge(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    if certificate["kind"] == "point":
        from proofcheck.kernel.points import judge_point

        return judge_point(obligation, certificate, trace)
    start = setting(*(a.formula for a in obligation.assumptions if a.id in certificate["assumptions"]))
    if certificate["kind"] == "contradiction":
        check(start, certificate["proof"], trace)
        return Judgement("vacuous", trace=trace)
    if certificate["kind"] == "proof":
        meaningful = defined(obligation.claim)
        check(start.showing(meaningful), certificate["defined"], trace)
        check(start.given(meaningful).showing(obligation.claim), certificate["proof"], trace)
        return Judgement("proved", trace=trace)
    raise Rejected("unknown kind of certificate")
