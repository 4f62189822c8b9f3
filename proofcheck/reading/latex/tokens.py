"""TeX source as tokens that remember where they came from."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from sys import intern
from typing import NamedTuple

from proofcheck.reading.errors import ReadError

SPACE, PARAGRAPH, BROKEN = " ", "\\par", "\\broken input"
"""BROKEN stands where expansion failed, so that no formula is read around the gap."""

_TOKEN = re.compile(
    r"""(?P<word>[A-Za-z]+)
    |(?P<paragraph>[^\S\n]*\n(?:[^\S\n]*\n)+[^\S\n]*)
    |(?P<space>\s+)
    |(?P<directive>%+[^\S\n]*proofcheck[^\S\n]*:[^\n]*)
    |(?P<hidden>%[^\n]*(?:\n[^\S\n]*(?=\S))?
        |\\begin\s*\{(?P<name>[vV]erbatim\*?|comment|lstlisting|minted|alltt)\}.*?(?:\\end\s*\{(?P=name)\}|\Z)
        |\\verb\*?(?P<mark>[^A-Za-z\s])[^\n]{0,500}?(?P=mark)
        |\\(?:url|href|path)\{[^{}\n]*\})
    |\\[A-Za-z]+|\\.|\#+[1-9]|.""",
    re.VERBOSE | re.DOTALL,
)
_AT_LETTERS = re.compile(r"\\[A-Za-z@]+")


@dataclass(frozen=True, eq=False)
class Source:
    """A file's text. `name` is its path as reports show it."""

    name: str
    text: str

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


class Place(NamedTuple):
    """A stretch of a source. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Token(NamedTuple):
    """A command, a run of letters, or one other character. A macro's body takes the place of its call."""

    text: str
    source: Source
    start: int
    end: int

    @property
    def place(self) -> Place:
        return Place(self.source, self.start, self.end)


class LatexError(ReadError):
    """Something at this place could not be read."""

    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message, place.source.text, place.start, place.end)
        self.place = place

    def __reduce__(self) -> tuple[type[ReadError], tuple[str, str, int, int]]:
        return ReadError, (self.message, self.text, self.start, self.end)


def tokenize(source: Source, start: int = 0, end: int | None = None) -> list[Token]:
    """Comments and verbatim text are dropped, but for `% proofcheck:` comments, which are one token each."""
    tokens: list[Token] = []
    text, end = source.text, len(source.text) if end is None else end
    at_is_letter = source.name.endswith((".sty", ".cls"))
    last = start
    for match in _TOKEN.finditer(text, start, end):
        # Matches follow one another, so two tokens can share one offset, and equal words one string.
        kind, first, last = match.lastgroup, last, match.end()
        if first < start or kind == "hidden":
            continue
        word = SPACE if kind == "space" else PARAGRAPH if kind == "paragraph" else intern(match.group())
        if kind is None and word[0] == "\\":
            if at_is_letter and (longer := _AT_LETTERS.match(text, first, end)):
                start = longer.end()
                tokens.append(Token(longer.group(), source, first, start))
                continue
            if word in ("\\makeatletter", "\\makeatother"):
                at_is_letter = word == "\\makeatletter"
            elif word[1:].isspace():
                word = "\\ "
        tokens.append(Token(word, source, first, last))
    return tokens


def is_directive(token: Token) -> bool:
    return token.text[0] == "%"


def letters(token: Token) -> list[Token]:
    """A run of letters, one token each."""
    word, source, start, end = token
    if end - start != len(word) or source.text[start] != word[0]:
        return [Token(letter, source, start, end) for letter in word]
    return [Token(letter, source, start + i, start + i + 1) for i, letter in enumerate(word)]


def spell(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens).strip()
