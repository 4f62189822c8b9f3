"""Formulas given as strings of LaTeX."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from proofcheck.reading import landau
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.macros import expand_text
from proofcheck.reading.latex.setting import Reading, Setting
from proofcheck.reading.latex.shaping import MAX_TOKENS, shape
from proofcheck.reading.latex.statements import factors_for, read_parts
from proofcheck.reading.latex.tokens import Place
from proofcheck.reading.latex.tree import Node
from proofcheck.terms import TermError, conj

_DELIMITERS = ("\\(", "\\)", "\\[", "\\]")


def shape_text(text: str, macros: Iterable[str] = (), *, typed: bool = False) -> list[Node]:
    if len(text) > 4 * MAX_TOKENS:
        raise ReadError(f"a formula may have at most {4 * MAX_TOKENS:,} characters", text, 4 * MAX_TOKENS)
    nodes = shape([token for token in expand_text(text, macros) if token.text not in _DELIMITERS], typed=typed)
    if not nodes:
        raise ReadError("the formula is empty", text)
    return nodes


@contextmanager
def _placing(text: str) -> Iterator[None]:
    try:
        yield
    except TermError as error:
        raise ReadError(str(error), text) from None


def read_latex_links(
    text: str, setting: Setting | None = None, macros: Iterable[str] = (), *, typed: bool = False
) -> list[tuple[Reading, Place]]:
    nodes = shape_text(text, macros, typed=typed)
    factors = factors_for(nodes, setting or Setting())
    with _placing(text):
        return [(factors.reading(term), place) for term, place in read_parts(nodes, factors)]


def read_latex(
    text: str, setting: Setting | None = None, macros: Iterable[str] = (), *, typed: bool = False
) -> Reading:
    """A statement, or a term if the text has no relation."""
    nodes = shape_text(text, macros, typed=typed)
    factors = factors_for(nodes, setting or Setting())
    with _placing(text):
        if any(node.head in words.ALL_RELATIONS for node in nodes):
            return factors.reading(conj(*(term for term, _ in read_parts(nodes, factors))))
        while len(nodes) > 1 and nodes[-1].head in (".", ",", ";"):
            nodes.pop()
        term = factors.term(nodes)
    if landau.mentions_order(term):
        raise ReadError("an order symbol may stand only on the right of a relation", text)
    return factors.reading(term)
