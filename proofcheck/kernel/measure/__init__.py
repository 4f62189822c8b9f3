"""Certificates for claims about functions, sets and integrals: a proof, a contradiction, or a model.

Inside a goal every operation is total. The rules here take an undefined operation, an integral that does not
converge and a sup that does not exist to be 0; 0^0 is 1. The verdict does not depend on that choice, since a proof
must also show that the claim is meaningful.
"""

from proofcheck.kernel.judgement import Certificate, Judgement
from proofcheck.kernel.measure import entropy, evaluation, inequalities, integrals, quantifiers  # noqa: F401  (the rules)
from proofcheck.kernel.replay import Goal, Rejected, Trace, check
from proofcheck.terms import FALSE, PROP, TRUE, Obligation, Term, conj, conjuncts, make
from proofcheck.terms.reduction import meaningful, normal


def asserted(formula: Term) -> Term:
    """The formula is meaningful and true."""
    return conj(normal(meaningful(formula)), normal(formula))


def _witnessed(formula: Term) -> Term:
    """With each "exists" asking for a value at which its statement is meaningful. It says nothing of the others."""
    if formula.sort != PROP or not formula.args:
        return formula
    args = [_witnessed(arg) for arg in formula.args]
    if formula.op == "exists" and (inside := meaningful(args[1])) is not TRUE:
        args[1] = conj(inside, args[1])
    return make(formula.op, *args)


def setting(*premises: Term) -> Goal:
    """What assuming the premises provides. The claim is a contradiction."""
    return Goal(conjuncts(*(asserted(_witnessed(premise)) for premise in premises)), FALSE)


def judge(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    if certificate["kind"] == "model":
        from proofcheck.kernel.measure.models import judge_model

        return judge_model(obligation, certificate, trace)
    start = setting(*(a.formula for a in obligation.assumptions if a.id in certificate["assumptions"]))
    if certificate["kind"] == "contradiction":
        check(start, certificate["proof"], trace)
        return Judgement("vacuous", trace=trace)
    if certificate["kind"] == "proof":
        check(start.showing(asserted(obligation.claim)), certificate["proof"], trace)
        return Judgement("proved", trace=trace)
    raise Rejected("unknown kind of certificate")
