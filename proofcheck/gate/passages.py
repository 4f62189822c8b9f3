"""A manuscript as the gate sees it: its links in order, each with fingerprints."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from proofcheck.gate.fingerprints import digest, meaning_of
from proofcheck.reading.documents import Document, Formula, Link
from proofcheck.reading.latex.outline import Clause
from proofcheck.reading.latex.tokens import Place
from proofcheck.reading.latex.tree import Nodes, canonical, walk

_MIRRORED = {">": "<", "=:": ":=", "\\ge": "\\le", "\\gtrsim": "\\lesssim", "\\gg": "\\ll", "\\supset": "\\subset"}
_SYMMETRIC = ("=", "ne", "approx", "asymp")
OTHER = {"left": "right", "right": "left"}
_CONNECTIVES = ("or", "iff", "implies", "some")


@dataclass(eq=False)
class Passage:
    """A link; or a formula with no relation, such as a rate, which matters only to a tie."""

    id: str
    formula: Formula
    link: Link | None = None

    @property
    def place(self) -> Place:
        return self.link.place if self.link else self.formula.place

    @cached_property
    def latex(self) -> str:
        return self.link.latex if self.link else canonical(self.expression)

    @property
    def expression(self) -> Nodes:
        nodes = list(self.formula.nodes)
        while nodes and nodes[-1].head in (".", ",", ";"):
            nodes.pop()
        return nodes

    @property
    def role(self) -> str:
        return self.link.role if self.link else "expression"

    @cached_property
    def clause(self) -> Clause | None:
        relation = self.link and self.link.relation
        return next((each for each in self.formula.clauses if relation in each.relations), None)

    @property
    def joiner(self) -> str:
        """The word before the link's clause, if it bears on the logic."""
        if self.clause and self.clause is self.formula.clauses[0] and self.formula.before.strip(" ,\n") == "or":
            return "or"
        return self.clause.joiner if self.clause and self.clause.joiner in _CONNECTIVES else ""

    @cached_property
    def spelling(self) -> str:
        """`left relation right`, with a digest for each side. Spacing, sizes and synonyms do not change it."""
        if not (self.link and self.link.relation):
            return digest(self.latex)
        left, right = (digest(side.latex, length=10) for side in (self.link.left, self.link.right))
        sign = self.link.relation.head
        if sign in _MIRRORED:
            left, sign, right = right, _MIRRORED[sign], left
        script = "" if self.link.relation.is_plain else "_" + digest(canonical([self.link.relation]), length=6)
        return " ".join((left, sign.lstrip("\\") + script, right))

    def mirrored(self, side: str) -> str:
        """Where a side that is written so stands in `spelling`, and the other way round."""
        is_mirrored = self.link and self.link.relation and self.link.relation.head in _MIRRORED
        return OTHER[side] if is_mirrored else side

    def is_swapped(self, spelling: str) -> bool:
        """Has a side of an equation or the like changed places since it was spelt so?"""
        old, new = spelling.split(), self.spelling.split()
        return len(old) == len(new) == 3 and new[1] in _SYMMETRIC and (old[0] == new[2] or old[2] == new[0])

    def keeps_all_but(self, side: str, spelling: str) -> bool:
        """Is the link spelt so, but for this side? A definition may change between `=` and `:=`."""
        old, new = (each.replace(":=", "=").split() for each in (spelling, self.spelling))
        kept = slice(1, 3) if self.mirrored(side) == "left" else slice(0, 2)
        return new[kept] == (old[::-1] if self.is_swapped(spelling) else old)[kept]

    @cached_property
    def meaning(self) -> str:
        """Of the link as `scan` reads it; empty if it is not read."""
        return meaning_of(self.link.reading.term) if self.link and self.link.reading else ""


def passages_of(document: Document, *, expressions: bool) -> list[Passage]:
    found: list[Passage] = []
    seen = Counter[str]()
    for formula in document.formulas:
        found += [Passage(link.id, formula, link) for link in formula.links]
        if expressions and not formula.links and _is_expression(formula.nodes):
            stem = f"expression.{digest(formula.latex, length=6)}"
            seen[stem] += 1
            found.append(Passage(stem if seen[stem] == 1 else f"{stem}-{seen[stem]}", formula))
    return found


def _is_expression(nodes: Nodes) -> bool:
    """Is this more than a symbol or a number, as a rate or a constant is?"""
    inner = list(walk(nodes))
    return len(inner) > 2 and any(node.head in ("-", "+", "/", "\\frac", "\\sqrt") or node.sup for node in inner)
