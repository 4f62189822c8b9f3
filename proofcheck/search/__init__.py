"""The untrusted part: it hunts for certificates, and hands each to the kernel."""

from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

from proofcheck.kernel import Certificate, Judgement, Rejected, judge
from proofcheck.kernel.algebra import forget_prepared
from proofcheck.kernel.solver import forget
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.hints import Hint
from proofcheck.terms import Obligation

DEFAULT_SECONDS = 2.0


@dataclass(frozen=True)
class Decision:
    judgement: Judgement
    certificate: Certificate | None = None
    tried: tuple[str, ...] = ()
    samples_held: int = 0
    work: int = 0


def decide(obligation: Obligation, budget: Budget | None = None, hints: tuple[Hint, ...] = ()) -> Decision:
    """The first certificate that the kernel accepts, from the search of the obligation's layer."""
    budget = budget or Budget.of_seconds(DEFAULT_SECONDS)
    forget()
    forget_prepared()
    layer = import_module(f"proofcheck.search.{obligation.layer}")
    with suppress(Exhausted):
        for certificate in layer.certificates(obligation, budget, hints):
            with suppress(Rejected):
                return Decision(judge(obligation, certificate), certificate, work=budget.spent)
    return Decision(Judgement("unknown"), None, tuple(budget.tried), budget.samples_held, budget.spent)
