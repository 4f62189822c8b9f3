"""What a reading depends on, and what it gives."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from proofcheck.reading.latex.notation import Notation
from proofcheck.reading.latex.tokens import Place
from proofcheck.reading.latex.tree import Nodes, canonical, stems
from proofcheck.reading.scope import Scope
from proofcheck.terms import Term

NUMBER_KIND, FUNCTION, COMPLEX_FUNCTION = "a number", "a function", "a function whose values are not real"
INDEXED_LOG = "\\log_"
"""A key of `kinds`, for a text in which the subscript of a logarithm is not its base."""
Kind = Literal["call", "size", "standard", "special"]


@dataclass(frozen=True)
class Setting:
    scope: Scope = field(default_factory=Scope)
    kinds: Mapping[str, str] = field(default_factory=dict)
    """What the text says that a name is: FUNCTION, NUMBER_KIND, or words such as "a set" for what is not read."""
    called: Container[str] = ()
    """Names that are applied to arguments elsewhere."""
    bare: Container[str] = ()
    """Names that stand as numbers elsewhere."""
    notation: Notation | None = None
    log_base: Term | None = None
    """The base of `\\log`; natural if None."""
    asserted: bool = False
    """The formula is known to be a claim, so a range after it is a condition."""
    positive_orders: bool = False
    """Take the g of O(g) to be positive, as the corpus syntax does. Otherwise the bound is |g|."""


class Quantity(NamedTuple):
    """Something that the reader does not interpret, and so treats as a variable.

    A "call" is the value of an arbitrary function. A "size" is a norm or a cardinality. A "standard" quantity, such as
    an integral, has a meaning that the variable loses. A "special" one is a value of a known function, such as gamma.
    """

    variable: Term
    kind: Kind
    nodes: Nodes
    facts: tuple[Term, ...] = ()
    """What is certain of its value."""
    arguments: tuple[Term, ...] = ()
    """Those of a call, if all are numbers."""

    @property
    def head(self) -> str:
        return canonical(self.nodes[:1])

    @property
    def stems(self) -> tuple[str, ...]:
        """The symbols inside it."""
        first, *rest = self.nodes
        return stems(first.args[0] if first.args and not rest else rest)


class Reading(NamedTuple):
    term: Term
    quantities: tuple[Quantity, ...] = ()
    doubts: tuple[str, ...] = ()
    """Other ways in which the notation is sometimes meant."""
    places: Mapping[str, Place] = {}
    """Where each variable first appears."""
