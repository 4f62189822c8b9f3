"""Facts about single subterms that orders of magnitude cannot find by themselves."""

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.budget import Budget
from proofcheck.terms import Limit


def with_lemmas(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    return None
