"""The trusted part: it replays certificates, and it alone makes verdicts. It imports only `proofcheck.terms`."""

from importlib import import_module

from proofcheck.kernel import analysis, boxes, identity, induction, logic, smt, subdivision, trigonometry  # noqa: F401  (registers the rules)
from proofcheck.kernel.judgement import Certificate, Counterexample, Judgement, Verdict
from proofcheck.kernel.replay import Goal, Proof, Rejected, Trace, check
from proofcheck.terms import Obligation

__all__ = [
    "Certificate",
    "Counterexample",
    "Goal",
    "Judgement",
    "Proof",
    "Rejected",
    "Trace",
    "Verdict",
    "check",
    "judge",
]


def judge(obligation: Obligation, certificate: Certificate) -> Judgement:
    """The verdict that the certificate establishes. Raises Rejected if it establishes none."""
    layer = import_module(f"proofcheck.kernel.{obligation.layer}")
    try:
        judgement: Judgement = layer.judge(obligation, certificate, Trace())
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as error:
        raise Rejected(f"malformed certificate: {error!r}") from error
    return judgement
