"""Files of ties: `ties.toml` in the folder of lemma files, and each TOML file in its folder `ties`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from proofcheck.claims.sources import ClaimError, Place, several

KINDS = ("claim", "assumption", "definition", "pin")
SHARED = "notation.toml"
_TYPES: dict[str, type] = {
    **dict.fromkeys((*KINDS, "at", "after", "find", "part", "side"), str),
    **{"of": list, "links": int, "item": int, "notation": dict},
}

Table = tuple[tuple[str, str], ...]
"""LaTeX patterns, each with a plain formula. The first that fits is used."""


@dataclass(frozen=True, eq=False)
class Tie:
    """The fields are those of the file; docs/gate.md describes them."""

    kind: str
    target: str
    place: Place
    notation: Table
    at: str = ""
    after: str = ""
    find: str = ""
    of: tuple[str, ...] = ()
    part: str = ""
    side: str = ""
    links: int = 0
    item: int = 0


def load_ties(folder: Path) -> list[list[Tie]]:
    """The ties of each file, in order."""
    files = [file for file in (folder / "ties.toml", *sorted((folder / "ties").glob("*.toml"))) if file.is_file()]
    contents = {file: _read(file) for file in files}
    shared = next((_table(data, Place(str(file))) for file, (_, data) in contents.items() if file.name == SHARED), ())
    return [_ties(file, text, data, shared) for file, (text, data) in contents.items()]


def _read(file: Path) -> tuple[str, dict[str, Any]]:
    try:
        text = file.read_text(encoding="utf-8-sig")
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ClaimError(f"this is not a TOML file: {error}", Place(str(file))) from None
    _refuse_unknown(data, {"ties": list, "notation": dict}, Place(str(file)))
    return text, data


def _refuse_unknown(entry: Any, types: Mapping[str, type], place: Place) -> None:
    if not isinstance(entry, dict):
        raise ClaimError('a tie is a table, such as { at = "(3)", claim = "lemma2" }', place)
    for key, value in entry.items():
        if key not in types:
            near = get_close_matches(key, types, 1)
            raise ClaimError(f"unknown key `{key}`" + (f"; did you mean `{near[0]}`?" if near else ""), place)
        if type(value) is not types[key] or (type(value) is int and value < 1) or value == "":
            wanted = {str: "some text", list: "a list", int: "a positive integer", dict: "a table"}[types[key]]
            raise ClaimError(f"`{key}` takes {wanted}", place)


def _table(entry: Mapping[str, Any], place: Place) -> Table:
    table = entry.get("notation", {})
    pairs = tuple((pattern, each) for pattern, meanings in table.items() for each in several(meanings))
    if wrong := [pattern for pattern, meaning in pairs if not isinstance(meaning, str)]:
        raise ClaimError(f"the meaning of `{wrong[0]}` must be a formula in quotes, or a list of them", place)
    return pairs


def _ties(file: Path, text: str, data: Mapping[str, Any], shared: Table) -> list[Tie]:
    common = _table(data, Place(str(file))) + shared
    # TOML keeps no places, but each tie has one of these keys.
    lines = [text.count("\n", 0, m.start()) + 1 for m in re.finditer(rf"(?m)^[^#\n]*?\b(?:{'|'.join(KINDS)}) *=", text)]
    entries, ties = data.get("ties", []), []
    for position, entry in enumerate(entries):
        place = Place(str(file), lines[position] if len(lines) == len(entries) else 0)
        _refuse_unknown(entry, _TYPES, place)
        kinds = [kind for kind in KINDS if kind in entry]
        if len(kinds) != 1:
            raise ClaimError("a tie names one claim, assumption, definition or pin", place)
        if "at" in entry and "after" in entry:
            raise ClaimError("a tie is `at` a place or `after` it, not both", place)
        if not position and not entry.keys() & {"at", "after", "find"}:
            raise ClaimError("the first tie of a file needs `at`, `after` or `find`", place)
        if entry.get("side", "left") not in ("left", "right"):
            raise ClaimError('`side` is "left" or "right"', place)
        given = {key: value for key, value in entry.items() if key not in (*KINDS, "notation", "of")}
        of = tuple(map(str, entry.get("of", ())))
        ties.append(Tie(kinds[0], entry[kinds[0]], place, _table(entry, place) + common, of=of, **given))
    return ties
