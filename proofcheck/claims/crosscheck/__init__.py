"""The cross-check: hypothesis draws the parameters, and mpmath evaluates the claim as written.

It is evidence, never a verdict. It shares no evaluation with the kernel, so that it can catch the kernel out.
"""

from importlib import import_module

from proofcheck.claims.crosscheck.result import CrossCheck
from proofcheck.terms import Obligation

__all__ = ["DEFAULT_DRAWS", "CrossCheck", "cross_check"]

DEFAULT_DRAWS = 30


def cross_check(obligation: Obligation, draws: int = DEFAULT_DRAWS) -> CrossCheck:
    layer = import_module(f"proofcheck.claims.crosscheck.{obligation.layer}")
    result: CrossCheck = layer.check(obligation, draws)
    return result
