"""The search for a proof of a scalar goal."""

from proofcheck.search.proving.prover import evident, new_search, prove

__all__ = ["evident", "new_search", "prove"]
