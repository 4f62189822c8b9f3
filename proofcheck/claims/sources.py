"""What an author wrote, and where."""

import ast
import inspect
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from linecache import getlines
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")
OWN_FILES = str(Path(__file__).parent)


class Place(NamedTuple):
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True, eq=False)
class Source:
    """An assumption, an abbreviation or a formula, as text. Each is its own object, and can key a revision."""

    id: str
    text: str
    place: Place


class ClaimError(ValueError):
    """A fault in what an author wrote."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        self.message, self.place = message, place or locate()
        super().__init__(message, self.place)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place.file else self.message


def locate(text: str = "") -> Place:
    """The author's call that is now running; within it, the line of the string `text` if it is written there."""
    frame = inspect.currentframe()
    while frame and (frame.f_code.co_filename.startswith(OWN_FILES) or frame.f_code.co_filename == "<string>"):
        frame = frame.f_back
    if frame is None:
        return Place()
    file, first = frame.f_code.co_filename, frame.f_lineno
    last = inspect.getframeinfo(frame, context=0).positions.end_lineno or first  # type: ignore[union-attr]
    lines = _strings("".join(getlines(file))).get(text, ()) if last > first else ()
    return Place(file, min((line for line in lines if first <= line <= last), default=first))


@lru_cache(maxsize=4)
def _strings(code: str) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.setdefault(node.value, []).append(node.lineno)
    return found


def source(formula: object, id: str = "") -> Source:
    """A string, an integer or a sympy expression. Without an id, the text serves as one."""
    if is_sympy(formula):
        from proofcheck.reading.from_sympy import as_text

        try:
            text = as_text(formula)
        except ValueError as error:
            raise ClaimError(str(error)) from None
    elif type(formula) in (str, int):
        text = str(formula)
    else:
        raise ClaimError(f"a formula is a string or a sympy expression, not {formula!r}")
    return Source(id or text, text, locate(text))


def near_miss(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word."""
    from difflib import get_close_matches

    return "".join(f"; did you mean `{near}`?" for near in get_close_matches(word, list(known), 1, 0.8))


def is_sympy(value: object) -> bool:
    return any(kind.__module__ == "sympy.core.basic" for kind in type(value).__mro__)


def several(value: T | Iterable[T] | None) -> tuple[T, ...]:
    """An option that takes one value or a list of them."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)  # type: ignore[return-value]
