"""A table of a manuscript's own notation: LaTeX patterns with placeholders, and the terms that they stand for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.macros import expand_text
from proofcheck.reading.latex.shaping import shape
from proofcheck.reading.latex.tree import LAYOUT, Node, Nodes, canonical
from proofcheck.reading.scope import Scope
from proofcheck.terms import Term

Bindings = Mapping[int, Nodes]
_ENDS_TERM = frozenset(("+", "-", ",", "\\pm", "\\mp")) | words.ALL_RELATIONS


class Arguments(Protocol):
    """What the placeholders of a pattern matched, by their numbers."""

    @property
    def bindings(self) -> Bindings: ...

    @property
    def scope(self) -> Scope:
        """The names in force where the match stands."""

    def term(self, number: int, bound: Mapping[str, Term] | None = None) -> Term:
        """The placeholder as a term of any sort. `bound` gives names a meaning inside it, as a binder does."""

    def formula(self, number: int, bound: Mapping[str, Term] | None = None) -> Term:
        """The placeholder as a statement, such as the condition of a set."""

    def name(self, number: int) -> str:
        """The name of the one symbol that the placeholder holds."""

    def latex(self, number: int) -> str:
        """The placeholder in canonical LaTeX."""


Meaning = Callable[[Arguments], Term | None]
"""Returns None to decline a match, which is then read in some other way."""


@dataclass(frozen=True)
class Match:
    meaning: Meaning
    bindings: Bindings
    length: int
    exponent: Nodes | None
    """A superscript that the pattern lacks, as in `\\rho_H^2(p, q)`, is a power of the result."""


class Notation:
    """Patterns are tried in the order given, before any built-in reading.

    A placeholder matches one or more items, and the same ones wherever it is repeated. One that ends a pattern takes
    the rest of the product. A pattern with a relation in it matches a whole link, and one that starts with a
    placeholder matches a whole expression.
    """

    def __init__(self, entries: Iterable[tuple[str, Meaning | Term]] = ()) -> None:
        self._by_head: dict[str, list[tuple[Nodes, Meaning]]] = {}
        for pattern, meaning in entries:
            self.add(pattern, meaning)

    def add(self, pattern: str, meaning: Meaning | Term) -> None:
        nodes = _visible(shape(expand_text(pattern)))
        if not nodes or (len(nodes) == 1 and _number(nodes[0]) and nodes[0].is_plain):
            raise ValueError(f"the pattern `{pattern}` would match everything")
        is_whole = _number(nodes[0]) or any(node.head in words.ALL_RELATIONS for node in nodes)
        entry = (nodes, (lambda _: meaning) if isinstance(meaning, Term) else meaning)
        self._by_head.setdefault("" if is_whole else nodes[0].head, []).append(entry)

    def extend(self, other: "Notation") -> None:
        """Add another table's entries after these."""
        for head, entries in other._by_head.items():
            self._by_head.setdefault(head, []).extend(entries)

    def starting(self, nodes: Nodes, start: int) -> Iterator[Match]:
        """The matches that begin at this node."""
        for pattern, meaning in self._by_head.get(nodes[start].head, ()):
            for bindings, end, exponent in _sequence(pattern, 0, nodes, start, {}, top=True):
                yield Match(meaning, bindings, end - start, exponent)

    def covering(self, nodes: Nodes) -> Iterator[Match]:
        """The matches of a whole link or expression."""
        for pattern, meaning in self._by_head.get("", ()):
            for bindings in _whole(pattern, nodes, {}):
                yield Match(meaning, bindings, len(nodes), None)


def _visible(nodes: Nodes) -> Nodes:
    return [node for node in nodes if node.head not in LAYOUT]


def _number(node: Node) -> int:
    return int(node.head[1]) if len(node.head) == 2 and node.head[0] == "#" else 0


def _whole(pattern: Nodes, nodes: Nodes, bindings: Bindings) -> Iterator[Bindings]:
    pattern, nodes = _visible(pattern), _visible(nodes)
    return (found for found, end, _ in _sequence(pattern, 0, nodes, 0, bindings, top=False) if end == len(nodes))


def _sequence(
    pattern: Nodes, at: int, nodes: Nodes, start: int, bindings: Bindings, *, top: bool
) -> Iterator[tuple[Bindings, int, Nodes | None]]:
    """Each way to match pattern[at:] from nodes[start], with where it ends. At the `top` one exponent is allowed."""
    if at == len(pattern):
        yield bindings, start, None
        return
    if start == len(nodes):
        return
    wanted, node = pattern[at], nodes[start]
    if (number := _number(wanted)) and wanted.is_plain:
        ends: Iterable[int] = range(start + 1, len(nodes) + 1)
        if at == len(pattern) - 1:
            stops = (i for i in range(start + 1, len(nodes)) if top and nodes[i].head in _ENDS_TERM)
            ends = [next(stops, len(nodes))]
        for end in ends:
            if (found := _bind(number, nodes[start:end], bindings)) is not None:
                yield from _sequence(pattern, at + 1, nodes, end, found, top=top)
        return
    exponent = node.sup if top and wanted.sup is None else None
    for found in _node(wanted, node.with_scripts(node.sub, None) if exponent else node, bindings):
        for complete, end, later in _sequence(pattern, at + 1, nodes, start + 1, found, top=top):
            if not (exponent and later):
                yield complete, end, exponent or later


def _bind(number: int, nodes: Nodes, bindings: Bindings) -> Bindings | None:
    if number not in bindings:
        return {**bindings, number: nodes}
    return bindings if canonical(bindings[number]) == canonical(nodes) else None


def _node(wanted: Node, node: Node, bindings: Bindings) -> Iterator[Bindings]:
    parts = [(wanted.sub, node.sub), (wanted.sup, node.sup)]
    if number := _number(wanted):
        base = node.with_scripts(None if wanted.sub else node.sub, None if wanted.sup else node.sup)
        parts = [(pattern, nodes) for pattern, nodes in parts if pattern]
        if (found := _bind(number, [base], bindings)) is not None:
            yield from _parts(parts, found)
    elif symbol_of(wanted) == symbol_of(node):
        yield from _parts([*zip(wanted.args, node.args, strict=True), *parts], bindings)


def symbol_of(node: Node) -> tuple[str, str, int]:
    """The d of a differential is set upright or not, as the author pleases."""
    return ("d", "", 0) if (node.head, node.text) == ("\\mathrm", "d") else (node.head, node.text, len(node.args))


def _parts(parts: list[tuple[Nodes | None, Nodes | None]], bindings: Bindings) -> Iterator[Bindings]:
    if not parts:
        yield bindings
        return
    (pattern, nodes), *rest = parts
    if pattern is None and nodes is None:
        yield from _parts(rest, bindings)
    elif pattern is not None and nodes is not None:
        for found in _whole(pattern, nodes, bindings):
            yield from _parts(rest, found)
