"""Whole problems from strings: a claim, its assumptions, and a limit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from proofcheck.reading import plain
from proofcheck.reading.declarations import declare, is_declaration
from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import Link
from proofcheck.reading.plain_conditions import ListParser
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import (
    INT,
    NUMERIC,
    OO,
    REAL,
    SIGNS,
    Assumption,
    Limit,
    Obligation,
    Term,
    exp,
    make,
    subterms,
    var,
)
from proofcheck.terms.quantities import released

_ESCAPES = {"\a": "a", "\b": "b", "\f": "f", "\v": "v", "\t": "t", "\r": "r", "\n": "n"}
_UNIVERSAL = re.compile(r"\\forall(?![A-Za-z])|\bfor[\s~]+(?:all|every|each|any)\b")
_LOST_BACKSLASH = re.compile(
    r"[\a\b\f\v][A-Za-z]+"
    r"|(?:\t(?:au|heta|imes|ilde|anh?|o|op|frac|binom|ext[a-z]*)|\r(?:ho|ight[a-z]*|angle|floor|ceil|[vV]ert|m)"
    r"|(?<!\r)\n(?:u|eq?|abla|ot|otin|[lg]eq|orm))(?![A-Za-z])"
)


# Every formula that a user types comes through these, whatever its notation.
def read_links(text: str, scope: Scope, reader: type[plain.Parser] = plain.Parser) -> list[Link]:
    _refuse_lost_backslash(text)
    if not is_latex(text, scope):
        return plain.read_links(text, scope, reader)
    from proofcheck.reading.latex import typed

    return typed.read_links(text, scope)


def read_formula(text: str, scope: Scope, reader: type[plain.Parser] = plain.Parser) -> Term:
    links = [link.formula for link in read_links(text, scope, reader)]
    return make("and", *links) if len(links) > 1 else links[0]


def read_assumption(text: str, scope: Scope) -> Term:
    """A formula, or a list such as `a, b > 0`."""
    if is_latex(text, scope) and (found := _UNIVERSAL.search(text)):
        advice = "write the assumption as a plain formula, such as `for all t > 0: x <= t`"
        raise ReadError(f"LaTeX binds no variable, so this would hold of one value; {advice}", text, *found.span())
    return read_formula(text, scope, ListParser)


def read_term(text: str, scope: Scope) -> Term:
    _refuse_lost_backslash(text)
    if not is_latex(text, scope):
        return plain.read_term(text, scope)
    from proofcheck.reading.latex import typed

    return typed.read_term(text, scope)


def _refuse_lost_backslash(text: str) -> None:
    """In a string of Python or JSON, the start of `\\frac` is a form feed, which would be read as a space."""
    if found := _LOST_BACKSLASH.search(text):
        command = f"\\{_ESCAPES[found[0][0]]}{found[0][1:]}"
        advice = 'write r"..." in Python, or double the backslash'
        raise ReadError(f"{command} has turned into a control character; {advice}", text, *found.span())


def is_latex(text: str, scope: Scope) -> bool:
    """A command or a dollar sign settles it. Braced or stacked scripts do if the text is not a plain formula."""
    if re.search(r"\$|\\(?:[A-Za-z]{2}|[|(\[,;!])|_\{|\^\d_", text):
        return True
    if re.search(r"\^\{|\}[_^]|\^\w_|\\\{", text):
        try:
            plain.read_term(text, scope)
        except ReadError:
            return True
    return False


def read_names(texts: Iterable[str]) -> list[str]:
    """The variables in strings such as "n", "d_1, γ" or "m n"."""
    names, texts = [], list(texts)
    for text in texts:
        _refuse_lost_backslash(text)
    for word in (word for text in texts for word in re.findall(r"(?:\{[^{}]*\}|[^,\s$])+", text)):
        term = read_term(word, Scope())
        if term.op != "var":
            raise ReadError("expected the name of a variable", word)
        names.append(term.name)
    return names


def read_limit(text: str, scope: Scope) -> Limit:
    """`n -> oo`, `eps -> 0+`, `x -> 1-` or `x -> 0`."""
    body, side = re.fullmatch(r"(?s)(.*?)(?:\^?\{?([-+])\}?)?", text.strip().strip("$")).groups("")  # type: ignore[union-attr]
    formula = read_term(re.sub(r"(->|→)\s*\+?([-−]?)inf(ty)?\b", r"-> \2oo", body), scope)
    if formula.op != "tends" or formula.args[0].op != "var" or formula.args[0] in formula.args[1].free:
        raise ReadError("a limit reads like `n -> oo` or `eps -> 0+`", text)
    variable, target = formula.args
    if variable.sort == INT and target.sort in NUMERIC:
        raise ReadError(f"the integer {variable} can tend only to oo or -oo", text)
    return Limit(variable, target, "" if target in (OO, -OO) else side)


def with_euler(scope: Scope, assumptions: Iterable[str], variables: Iterable[str] = ()) -> Scope:
    """The scope with `e` as Euler's number, unless it is declared or an assumption bounds it as a variable."""
    if "e" in scope or "e" in variables:
        return scope
    e = var("e")
    for node in subterms(*(read_assumption(text, scope) for text in assumptions)):
        if (node.op in SIGNS and node.free == (e,)) or (node.op in ("eq", "tends") and node.args[0] is e):
            return scope
    return scope.defining("e", Definition.of(exp(1)))


def read_problem(
    claim: str,
    assume: Sequence[str] = (),
    integer: Iterable[str] = (),
    fixed: Iterable[str] = (),
    limit: str | None = None,
    scope: Scope | None = None,
) -> Obligation:
    """The assumptions get the ids a1, a2, and so on."""
    scope = (scope or Scope()).declaring(dict.fromkeys(read_names(integer), INT))
    constants = read_names(fixed)
    moving = [read_limit(limit, scope).variable.name] if limit else []
    declared = {}
    for text in filter(is_declaration, assume):
        scope, declared[text] = declare(scope, text)
    scope = with_euler(scope, [text for text in assume if text not in declared], [*constants, *moving])
    formulas = [declared[text] if text in declared else read_assumption(text, scope) for text in assume]
    assumptions = tuple(Assumption(f"a{i}", formula) for i, formula in enumerate(formulas, 1))
    along = read_limit(limit, scope) if limit else None
    if moving and moving[0] in constants:
        raise ReadError(f"{moving[0]} cannot be both fixed and the variable of the limit")
    return released(Obligation(read_formula(claim, scope), assumptions, along, tuple(sorted(set(constants)))))


def read_record(record: Mapping[str, Any]) -> Obligation:
    """A problem in the JSON form that `prove --batch` takes."""
    sorts, claim, limit = record.get("vars", {}), record.get("claim"), record.get("as")
    if not isinstance(claim, str) or not isinstance(limit, str | None):
        raise ReadError('a record needs a string "claim", and "as" must be a string')
    if not isinstance(sorts, dict) or any(sort not in ("real", "int") for sort in sorts.values()):
        raise ReadError('"vars" must map each name to "real" or "int"')
    for key in ("assume", "fixed"):
        if not isinstance(record.get(key, []), list) or not all(isinstance(x, str) for x in record.get(key, [])):
            raise ReadError(f'"{key}" must be a list of strings')
    scope = Scope({name: INT if sort == "int" else REAL for name, sort in sorts.items()})
    return read_problem(claim, record.get("assume", []), (), record.get("fixed", []), limit, scope)
