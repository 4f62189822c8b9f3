"""What the TeX and Markdown walks both produce, in the order of the text."""

from typing import NamedTuple

from proofcheck.reading.documents.directives import Directive
from proofcheck.reading.documents.model import Formula, Mark, Region
from proofcheck.reading.latex.stream import Stream
from proofcheck.reading.latex.tokens import LatexError, Place, Token, spell


class Open(NamedTuple):
    """A section, which has a `level`, lasts until the next at its level or above; an item until the next item."""

    region: Region
    level: int = 0


class Close(NamedTuple):
    region: Region


class Label(NamedTuple):
    name: str


class Break(NamedTuple):
    """The end of a paragraph, or only of a sentence, as between the cells of a table."""

    paragraph: bool = True
    firm: bool = False
    """It ends the paragraph even after a display, if that ended its sentence. Markdown needs a blank line there."""


Event = str | Formula | Directive | Open | Close | Label | Break
"""A string is prose."""


def formula_of(tokens: list[Token], place: Place, display: bool) -> Formula:
    marks: list[Mark] = []
    waiting: list[tuple[str, bool]] = []
    for i, token in enumerate(tokens if display else ()):
        if token.text == "\\\\":
            marks += [Mark(name, token.start, is_number) for name, is_number in waiting]
            waiting = []
        elif token.text in ("\\label", "\\tag"):
            stream = Stream(tokens[i + 1 : i + 200])
            stream.accept("*")
            try:
                waiting.append((spell(stream.argument(token)), token.text == "\\tag"))
            except LatexError:
                continue  # Shaping the formula reports it.
    return Formula(tokens, place, display, [*marks, *(Mark(name, place.end, number) for name, number in waiting)])
