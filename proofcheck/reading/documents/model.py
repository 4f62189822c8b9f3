"""A manuscript as read: its regions, formulas and links."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from proofcheck.reading.latex.calls import Usage
from proofcheck.reading.latex.links import read_link
from proofcheck.reading.latex.outline import Clause, Side
from proofcheck.reading.latex.setting import Reading, Setting
from proofcheck.reading.latex.statements import factors_for
from proofcheck.reading.latex.tokens import LatexError, Place, Source, Token
from proofcheck.reading.latex.tree import Node, Nodes, canonical
from proofcheck.terms import Limit

Role = Literal["claim", "hypothesis", "definition"]
RegionKind = Literal["document", "section", "theorem", "definition", "proof", "item", "block"]


class Problem(NamedTuple):
    """A fault in the input, such as a missing file or a comment that cannot be followed."""

    message: str
    place: Place


@dataclass(eq=False)
class Region:
    """A section, an environment or a list item. "theorem" covers lemmas, remarks and the like."""

    kind: RegionKind
    name: str = ""
    """"Lemma 11" or "A.2.1" in Markdown; in TeX, the environment's name or the section's title."""
    label: str = ""
    parent: Region | None = field(default=None, repr=False)
    proves: str = ""
    """The name or label of the statement that a proof's title mentions."""
    statement: Region | None = field(default=None, repr=False)
    """The theorem that this region proves."""

    @property
    def lineage(self) -> Iterator[Region]:
        """This region, then those around it."""
        region: Region | None = self
        while region:
            yield region
            region = region.parent

    @property
    def anchor(self) -> str:
        """The nearest label or name of a theorem or section. A proof has that of its theorem."""
        for region in self.lineage:
            owner = region.statement or region
            is_named = owner.kind == "section" or any(map(str.isdigit, owner.name))
            if owner.kind != "item" and (owner.label or is_named):
                return owner.label or owner.name
        return ""


class Mark(NamedTuple):
    """A `\\label`, or an equation number without its brackets, on the row that ends at this offset."""

    name: str
    row_end: int
    is_number: bool = False


@dataclass(eq=False)
class Formula:
    """An inline formula, or a display together with those that directly continue it."""

    tokens: list[Token] = field(repr=False)
    place: Place
    display: bool
    marks: list[Mark] = field(default_factory=list)
    region: Region = field(default_factory=lambda: Region("document"))
    before: str = ""
    """The words since the last formula, within the sentence."""
    after: str = ""
    nodes: Nodes = ()
    clauses: list[Clause] = field(default_factory=list, repr=False)
    usage: Usage = field(default_factory=Usage, repr=False)
    error: LatexError | None = None
    """Why it has no shape. It then has one link, which is not read."""
    links: list[Link] = field(default_factory=list, repr=False)

    @property
    def latex(self) -> str:
        return canonical(self.nodes)

    @property
    def labels(self) -> list[str]:
        return [mark.name for mark in self.marks]


class Given(NamedTuple):
    """An assumption in force, and where it was made."""

    reading: Reading
    place: Place
    origin: Literal["comment", "statement", "text", "formula", "definition"]
    """"comment" covers proofcheck.toml too. "formula" is a condition in the same formula or sentence."""
    natural: bool = False
    """It says that something is in N, which may or may not hold 0."""


@dataclass(eq=False)
class Link:
    """One relation and its two sides."""

    formula: Formula = field(repr=False)
    left: Side
    relation: Node | None
    right: Side
    place: Place
    role: Role = "claim"
    id: str = ""
    """From its label or number and its position, or else from its region and its spelling. Never from a line."""
    label: str = ""
    setting: Setting = field(default_factory=Setting, repr=False)
    reading: Reading | None = None
    error: LatexError | None = None
    givens: tuple[Given, ...] = ()
    """The assumptions that bear on its variables."""
    lapsed: tuple[tuple[Given, ...], ...] = ()
    """Conditions on its variables from earlier sentences of its theorem or proof, which it may still rely on."""
    eventual: bool = False
    """Its paragraph or its theorem speaks of large or small values."""
    limit: Limit | None = None
    fixed: tuple[str, ...] = ()
    marked: bool = False
    """The author says that it must hold as it stands."""
    skip: str | None = None
    """The author's reason for leaving it out."""
    doubts: tuple[str, ...] = ()
    """Why the text around it may not assert it as read."""
    using: tuple[tuple[str, Place], ...] = ()
    """The labels of the formulas that the author gives it, each with the place of the comment."""
    incomplete: bool = False
    """Some comment that applies to it could not be followed."""
    rebound: bool = False
    """Its "for all" has set aside earlier hypotheses on a name, which the author may still mean."""
    in_chain: bool = False
    continued: bool = False
    """Its left side is the end of an earlier display, with prose between the two."""

    @property
    def latex(self) -> str:
        """The same however the link is spelt and spaced."""
        if self.relation is None:
            return " ".join(self.place.text.split())
        return f"{self.left.latex} {canonical([self.relation])} {self.right.latex}"

    def read(self, setting: Setting) -> Reading:
        """Read the link afresh, say with a notation table. Raises LatexError."""
        if self.relation is None:
            raise self.error or LatexError("this is not read", self.place)
        factors = factors_for(self.formula.nodes, setting, self.formula.usage)
        return factors.reading(read_link(self.left, self.relation, self.right, factors))


@dataclass
class Document:
    sources: list[Source]
    formulas: list[Formula]
    problems: list[Problem]
    labels: dict[str, Formula | Region]
    """By label, by equation number, and by a region's name."""

    @property
    def links(self) -> list[Link]:
        return [link for formula in self.formulas for link in formula.links]
