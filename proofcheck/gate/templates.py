"""Plain formulas with holes. They give a manuscript's notation its meaning, and put its formulas into a claim."""

import re
from collections.abc import Callable
from functools import cache, partial

from proofcheck.claims.sources import ClaimError, Place
from proofcheck.gate.ties import Table
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.notation import Arguments, Notation
from proofcheck.reading.plain import Parser
from proofcheck.reading.scope import Scope
from proofcheck.terms import Term, TermError

Filler = Callable[[int, Scope], Term]
"""The term for a hole, in the scope that the binders around the hole set up."""
_HOLE = "hole__"


class _Template(Parser):
    def __init__(self, text: str, scope: Scope, filler: Filler) -> None:
        super().__init__(re.sub(r"#(\d+)", rf"{_HOLE}\1", text), scope)
        self.filler = filler

    def _operand(self, strength: int) -> Term:
        if self.next.text.startswith(_HOLE):
            return self.filler(int(self.take().text.removeprefix(_HOLE)), self.scope)
        return super()._operand(strength)

    def expression_alone(self) -> Term:
        term = self.expression()
        if self.next.kind != "end":
            raise self.error(f"unexpected `{self.next.text}`")
        return term


def fill(template: str, scope: Scope, filler: Filler) -> Term:
    """Bound variables keep their provisional names, since the result may itself go under a binder."""
    return _Template(template, scope, filler).expression_alone()


def with_hole(text: str, part: str, number: int) -> str:
    """The formula with a hole where it last has the part, which may be the range of a `for all`."""
    pattern = r"(?<![\w#])" + r"\s*".join(map(re.escape, part.split())) + r"(?!\w)"
    if not (found := list(re.finditer(pattern, text))):
        return text
    before, after = text[: found[-1].start()], text[found[-1].end() :]
    if before.endswith("for all ") and after.startswith(":") and (name := re.match(r"\w+", part)):
        return f"{before}{name.group()}: #{number} =>{after[1:]}"
    return f"{before}#{number}{after}"


def notation_of(table: Table, place: Place) -> Notation:
    notation = Notation()
    for pattern, meaning in table:
        try:
            notation.extend(_entry(pattern, meaning))
        except (ReadError, ValueError) as error:
            raise ClaimError(f"the notation `{pattern}`: {getattr(error, 'message', error)}", place) from None
    return notation


@cache
def _entry(pattern: str, template: str) -> Notation:
    if unmatched := sorted(set(re.findall(r"#\d+", template)) - set(re.findall(r"#\d", pattern))):
        raise ValueError(f"its meaning has {unmatched[0]}, which the pattern lacks")
    return Notation([(pattern, partial(_meaning, template))])


def _meaning(template: str, arguments: Arguments) -> Term | None:
    """None where the entry does not fit, as when a norm is taken of something that is no function."""

    def argument(number: int, scope: Scope) -> Term:
        outer = arguments.scope.definitions
        bound = {name: each.body() for name, each in scope.definitions.items() if outer.get(name) is not each}
        is_statement = any(node.head in words.ALL_RELATIONS for node in arguments.bindings[number])
        return (arguments.formula if is_statement else arguments.term)(number, bound)

    try:
        return fill(template, arguments.scope, argument)
    except (ReadError, TermError):
        return None
