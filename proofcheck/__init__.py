"""A test suite for the estimates in a maths paper."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofcheck.claims.context import Context
    from proofcheck.claims.direct import check, prove
    from proofcheck.claims.paper import Paper
    from proofcheck.claims.result import Result
    from proofcheck.claims.sources import ClaimError
    from proofcheck.claims.statements import Link, ref

__all__ = ["ClaimError", "Context", "Link", "Paper", "Result", "check", "prove", "ref"]
__version__ = "0.1.0"

_HOMES = {
    "ClaimError": "sources",
    "Context": "context",
    "Link": "statements",
    "Paper": "paper",
    "Result": "result",
    "check": "direct",
    "prove": "direct",
    "ref": "statements",
}


def __getattr__(name: str) -> Any:
    # On first use, so that a command, or pytest in another project, does not pay for what it leaves alone.
    if name not in _HOMES:
        raise AttributeError(f"module 'proofcheck' has no attribute {name!r}")
    return getattr(import_module(f"proofcheck.claims.{_HOMES[name]}"), name)
