"""The search for proofs by leading terms."""

from proofcheck.search.asymptotic.explicit.cases import prove_explicit
from proofcheck.search.asymptotic.explicit.wording import leading_term

__all__ = ["leading_term", "prove_explicit"]
