"""A theorem, lemma or section, and the calls that declare its claims."""

import re
from contextvars import ContextVar
from copy import copy
from typing import Any, Unpack

from proofcheck.claims.context import Context, Notation
from proofcheck.claims.sources import ClaimError, locate, several, source
from proofcheck.claims.statements import (
    Link,
    Options,
    Piece,
    References,
    Statement,
    details,
    formula_piece,
    references,
    split_premises,
)

DECLARED: ContextVar[list["Result"] | None] = ContextVar("declared", default=None)
"""While lemma files are loaded, each new Result is added to this list."""


class Result:
    """A named part of a paper. Its id is its name in lower case without spaces, unless one is given."""

    def __init__(self, name: str, *context: Any, id: str = "", title: str = "", **notation: Unpack[Notation]) -> None:
        self.name, self.title = name, title
        self.id = id or squeezed(name)
        self.context = Context(*context, **notation)
        self.place = locate()
        self.statements: list[Statement] = []
        self._repair = False
        if (declared := DECLARED.get()) is not None:
            declared.append(self)

    def given(self, *assumptions: Any, **notation: Unpack[Notation]) -> "Result":
        """The same result, for claims that are made under more assumptions."""
        view = copy(self)
        view.context = self.context.given(*assumptions, **notation)
        return view

    def under(self, *context: Any, **notation: Unpack[Notation]) -> "Result":
        """The same result, for claims that are made under another context altogether."""
        view = copy(self)
        view.context = Context(*context, **notation)
        return view

    @property
    def repairs(self) -> "Result":
        """The same result, for claims that the paper does not make: mended steps, and lemmas that they need."""
        view = copy(self)
        view._repair = True
        return view

    def claim(self, formula: Any, *, whole: bool = False, **options: Unpack[Options]) -> Statement:
        """A formula. A chain of relations is judged link by link, unless `whole`."""
        return self._add(options, (formula_piece(formula, self.context, options),), whole=whole)

    def chain(self, first: str, *links: str | Link, **options: Unpack[Options]) -> Statement:
        """A first term, then each relation with its right side. A `Link` has options of its own."""
        shared = {key: value for key, value in options.items() if key != "id"}
        common = details(self.context, shared)
        pieces = [Piece(source(first), common)]
        for link in links:
            if not isinstance(link, Link):
                pieces.append(Piece(source(link), common))
                continue
            own = {key: value for key, value in shared.items() if key not in ("assume", *Notation.__annotations__)}
            merged = {**own, **link.options, "using": [*several(own.get("using")), *several(link.options.get("using"))]}
            pieces.append(Piece(link.source, details(common.context, merged), self._full(link.options.get("id", ""))))
        return self._add(options, tuple(pieces), kind="chain")

    def deduction(self, conclusion: Any, *, premises: Any, **options: Unpack[Options]) -> Statement:
        """The conclusion follows from the premises, true or not. Each is a formula, a claim or a `ref`."""
        formulas, claims = split_premises(several(premises))
        piece = formula_piece(conclusion, self.context.given(formulas), options)
        return self._add(options, (piece,), kind="deduction", whole=True, premises=claims)

    def consequence(self, formula: Any, *, of: References, **options: Unpack[Options]) -> Statement:
        """A formula that follows from one claim, perhaps taken at several values. If it is refuted, so is the claim."""
        piece = formula_piece(formula, self.context, options)
        return self._add(options, (piece,), kind="consequence", whole=True, premises=references(of))

    def cited(self, formula: Any = None, *, source: str, whole: bool = False, **options: Unpack[Options]) -> Statement:
        """A claim taken from the literature. Without a formula, `says` gives it in words."""
        options["cited"] = source
        return self._in_words(options) if formula is None else self.claim(formula, whole=whole, **options)

    def open_step(
        self, formula: Any = None, *, reason: str, whole: bool = False, **options: Unpack[Options]
    ) -> Statement:
        """A step that is known to be undecided. Without a formula, `says` gives it in words."""
        options["open"] = reason
        return self._in_words(options) if formula is None else self.claim(formula, whole=whole, **options)

    def definition(self, says: str, /, **options: Unpack[Options]) -> Statement:
        """A definition or hypothesis of the paper, in words. Its formula belongs in a context."""
        options["says"], options["definition"] = says, True
        return self._in_words(options)

    def _in_words(self, options: Options) -> Statement:
        if "says" not in options:
            raise ClaimError("give a formula, or say what is claimed with says=")
        if "erratum" in options:
            raise ClaimError("an erratum needs a formula that can be refuted; without one it is an open step")
        return self._add(options, ())

    def _add(self, options: Options, pieces: tuple[Piece, ...], **how: Any) -> Statement:
        own = pieces[0].details if pieces else details(self.context, options)
        name = self._full(options.get("id", ""))
        if not name:
            taken = {statement.id for statement in self.statements}
            stem = f"{self.id}.repair" if self._repair else self.id
            name = stem if stem not in taken else f"{stem}.{len(self.statements) + 1}"
        place = pieces[0].source.place if pieces else locate()
        self.statements.append(Statement(name, place, own, pieces, repair=self._repair, **how))
        return self.statements[-1]

    def _full(self, id: str) -> str:
        return self.id + id if id.startswith(".") else id


def squeezed(name: str) -> str:
    """`Lemma 11` becomes `lemma11`."""
    return re.sub(r"[\s_]+", "", name).lower()
