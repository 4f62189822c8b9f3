"""Instructions to the checker: `% proofcheck:` comments, and the same in proofcheck.toml."""

import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from proofcheck.reading.latex.tokens import LatexError, Place, Source, Token, tokenize

Expand = Callable[[list[Token]], list[Token]]
_WITH_FORMULAS = ("assume", "integer", "function", "real", "let", "as", "fixed", "case")
VERBS = (*_WITH_FORMULAS, "end", "claim", "skip", "base")
_PARTS = re.compile(r"\$+(?P<formula>(?:[^$\\]|\\.)+)\$+|(?P<word>[^\s$,;]+)|(?P<stray>\$)", re.DOTALL)


class Directive(NamedTuple):
    verb: str
    place: Place
    formulas: tuple[list[Token], ...] = ()
    text: str = ""
    """The reason for a `skip`."""
    using: tuple[str, ...] = ()


def read_comment(place: Place, expand: Expand) -> list[Directive]:
    """`place` is that of the words after `proofcheck:`. `as ... fixed ...` gives two directives."""
    source, start, end = place
    opening = re.compile(r"\s*(?:log\s+)?([A-Za-z]*)\s*").match(source.text, start, end)
    verb, start = (opening[1], opening.end()) if opening else ("", start)
    rest = source.text[start:end].strip()
    if verb not in VERBS:
        raise LatexError(f"a proofcheck comment starts with one of: {', '.join(VERBS)}", place)
    if verb == "skip":
        return [Directive(verb, place, text=rest)]
    if verb == "claim" and rest.startswith("using"):
        if not (labels := re.findall(r"[^\s,{}]+", re.sub(r"\\(eq|c|C)?ref|\band\b", " ", rest[5:]))):
            raise LatexError("`claim using` needs a label", place)
        return [Directive(verb, place, using=tuple(labels))]
    if verb in (*_WITH_FORMULAS, "base") and rest and "$" not in rest:
        return [Directive(verb, place, (expand(tokenize(source, start, end)),))]
    groups: list[tuple[str, list[list[Token]]]] = [(verb, [])]
    for part in _PARTS.finditer(source.text, start, end):
        if part["formula"]:
            groups[-1][1].append(expand(tokenize(source, *part.span("formula"))))
        elif part["word"] == "fixed" and verb == "as":
            groups.append(("fixed", []))
        elif part["word"] not in ("and", "."):
            raise LatexError(f"`{part.group()}` is not understood in this comment", Place(source, *part.span()))
    for name, formulas in groups:
        if bool(formulas) != (name != "end") and name != "claim":
            raise LatexError(f"`{name}` {'takes no' if formulas else 'needs a'} formula", place)
    return [Directive(name, place, tuple(formulas)) for name, formulas in groups]


class Placed(NamedTuple):
    """Directives for the formula or region with this label, for the formula spelt so, or else for the whole text."""

    directives: list[Directive]
    place: Place
    label: str = ""
    formula: list[Token] | None = None


def read_settings(source: Source, expand: Expand) -> list[Placed]:
    try:
        table = tomllib.loads(source.text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else 1
        start = source.line_starts[min(line, len(source.line_starts)) - 1]
        hint = "; put LaTeX between single quotes" if "\\" in source.text else ""
        raise LatexError(f"{error}{hint}", Place(source, start, start + 1)) from None
    entries = table.pop("at", [])
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise LatexError("each entry starts with [[at]]", _find(source, "at"))
    if misplaced := [key for key in ("claim", "using", "skip", "case") if key in table]:
        raise LatexError(f"`{misplaced[0]}` belongs under an [[at]]", _find(source, misplaced[0]))
    placed = [Placed(list(_directives(table, source, expand)), Place(source, 0, 0))]
    for entry in entries:
        label, formula = str(entry.pop("label", "")), str(entry.pop("formula", ""))
        if bool(label) == bool(formula):
            raise LatexError("each [[at]] needs either a `label` or a `formula`", _find(source, "[[at]]"))
        tokens = _tokens(formula, source, expand) if formula else None
        placed.append(Placed(list(_directives(entry, source, expand)), _find(source, label or formula), label, tokens))
    return placed


def _directives(table: dict[str, Any], source: Source, expand: Expand) -> Iterator[Directive]:
    for key in sorted(table, key=lambda key: key not in ("function", "real")):
        value, place = table[key], _find(source, key)
        texts = [str(each) for each in (value if isinstance(value, list) else [value])]
        if key in (*_WITH_FORMULAS, "log_base"):
            verb = {"log_base": "base", "case": "assume"}.get(key, key)
            for text in texts:
                yield Directive(verb, _find(source, text), (_tokens(text, source, expand),))
        elif key == "claim" and isinstance(value, bool):
            yield from [Directive("claim", place)] * value
        elif key == "using":
            yield Directive("claim", place, using=tuple(texts))
        elif key == "skip" and isinstance(value, str):
            yield Directive("skip", place, text=value)
        else:
            raise LatexError(f"`{key}` is not a setting, or its value is of the wrong kind", place)


def _find(source: Source, text: str) -> Place:
    """tomllib keeps no positions, so this is the first place with that text."""
    start = next((at for form in (f"'{text}'", f'"{text}"', text) if (at := source.text.find(form)) >= 0), 0)
    return Place(source, start, start + len(text))


def _tokens(text: str, source: Source, expand: Expand) -> list[Token]:
    place = _find(source, text)
    if re.search(r"[\b\f\r\t]|\n(?:e|u|eq)\b", text):
        raise LatexError("TOML has read a backslash as an escape; put LaTeX between single quotes", place)
    # Padding keeps the line numbers of the file, which a string with escapes would lose.
    own = Source(source.name, "\n" * (place.line - 1) + text)
    return expand([token for token in tokenize(own, place.line - 1) if token.text != "$"])
