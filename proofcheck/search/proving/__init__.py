"""The search for a proof of a scalar goal."""

from proofcheck.search.proving.prover import evident, prove

__all__ = ["evident", "prove"]
