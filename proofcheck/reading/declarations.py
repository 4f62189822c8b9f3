"""Declarations, which stand among assumptions: `f, g: X -> [0, 1]`, `P: probability on Omega`, `Y: random variable`."""

import re
from contextlib import suppress
from dataclasses import replace

from proofcheck.reading import plain
from proofcheck.reading.errors import ReadError
from proofcheck.reading.notions import as_set, everything, is_everything, usual_measure
from proofcheck.reading.plain_measures import SPACES
from proofcheck.reading.plain_tokens import Token, tokenize
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import Term, TermError, conj, var
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.measures import part, space
from proofcheck.terms.reduction import member

_HEAD = re.compile(r"\s*[^\W\d][\w'′]*\s*(,\s*[^\W\d][\w'′]*\s*)*:(?!=)")
_RANDOM = re.compile(r"\b(?:(random\s+variables?)|events?)\b")
_WORDS = ("set", "of", "measure", "probability", "on", "sample", *SPACES)
_MISTAKEN = {
    **dict.fromkeys(("R", "float"), "real"),
    **dict.fromkeys(("Z", "N", "ℕ", "int", "nat", "natural"), "integer"),
}
"""What is written for a number system, and would name a new space."""


def is_declaration(text: str) -> bool:
    return _HEAD.match(text) is not None


def declare(scope: Scope, text: str) -> tuple[Scope, Term]:
    """The scope with the declared names, and what the declaration assumes of them, which may be just `true`."""
    head, _, kind = text.partition(":")
    names = [token.text for token in tokenize(head) if token.kind == "name"]
    implied: list[Term] = []
    target = re.split("->|→", kind)[-1].strip()
    if target in _MISTAKEN and target not in scope:
        message = f"`{target}` would be an arbitrary space; write `{_MISTAKEN[target]}`"
        raise ReadError(message, text, text.rindex(target))
    try:
        if _RANDOM.search(kind):
            if not any(sort.name == "measure" for sort in scope.sorts.values()):
                scope, unit_mass = declare(scope, "P: probability on Omega")
                implied.append(unit_mass)
            outcomes = space_name(part(usual_measure(scope, None), "measure"))
            kind = _RANDOM.sub(lambda found: f"(({outcomes}) -> real)" if found[1] else f"(set of ({outcomes}))", kind)
        scope = _with_spaces(scope, kind)
        allowed = as_set(plain.read_term(kind.strip(), scope))
        sort = part(allowed, "set")
        for name in names:
            if name in scope.definitions or scope.sorts.get(name, sort) != sort:
                raise TermError(f"{name} already stands for something else")
        implied += [member(var(name, sort), allowed) for name in names]
    except TermError as error:
        raise ReadError(str(error), text) from None
    except ReadError as error:
        forms = "a declaration stands alone, and reads like `X: random variable`, `n: integer` or `f: S -> real`"
        cause = "this is not a set or a kind" if "operator" in error.message else error.message
        raise ReadError(f"{cause}; {forms}", text, len(head) + 1) from None
    if sort.name == "function" and (extent := _partial_source(scope, kind)):
        scope = replace(scope, extents={**scope.extents, **dict.fromkeys(names, extent)})
    return scope.declaring(dict.fromkeys(names, sort)), conj(*implied)


def _partial_source(scope: Scope, kind: str) -> str:
    """What stands before the arrow, if it is a set that is not a whole space."""
    source, *target = re.split("->|→", kind, maxsplit=1)
    with suppress(ReadError, TermError):
        if target and not is_everything(as_set(plain.read_term(source.strip(), scope))):
            return source.strip()
    return ""


def _with_spaces(scope: Scope, kind: str) -> Scope:
    """A new name that stands where a space is expected is a measurable space."""
    tokens, closers = tokenize(kind), []
    for before, token, after in zip([None, *tokens], tokens, tokens[1:], strict=False):
        if token.text in ("(", "[", "{"):
            groups = token.text == "(" and (before is None or before.kind != "name" or before.text in _WORDS)
            closers.append(groups and not _has_comma(tokens[tokens.index(token) + 1 :]))
        elif token.text in (")", "]", "}") and closers:
            closers.pop()
        elif token.kind == "name" and all(closers) and token.text not in scope and token.text not in _WORDS:
            is_number = ".." in (after.text, before.text if before else "")
            if after.text != "(" and not is_number:
                scope = scope.defining(token.text, Definition.of(everything(space(token.text))))
    return scope


def _has_comma(tokens: list[Token]) -> bool:
    """Is there a comma before the bracket that these tokens stand in closes?"""
    depth = 0
    for token in tokens:
        depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        if depth < 0 or (token.text, depth) == (",", 0):
            return depth == 0
    return False
