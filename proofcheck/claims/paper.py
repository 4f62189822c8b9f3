"""Everything that a folder of lemma files declares."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from proofcheck.claims.result import Result
from proofcheck.claims.sources import ClaimError


@dataclass
class Paper:
    """Front matter, given as `paper = Paper(...)` in the folder's `__init__.py`. Loading fills in the rest."""

    title: str = ""
    _: KW_ONLY
    reference: str = ""
    order: Sequence[str] = ()
    """Names of results, in the paper's order. Others follow in the order of their files."""
    results: list[Result] = field(default_factory=list)
    errors: list[ClaimError] = field(default_factory=list)
