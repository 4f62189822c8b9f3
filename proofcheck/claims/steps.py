"""Statements, read into one step for each link."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from proofcheck.claims.borrowing import Borrowed
from proofcheck.claims.context import Context
from proofcheck.claims.result import Result
from proofcheck.claims.settings import Memo, Revisions, Setting, expanded, placing, read_context
from proofcheck.claims.sources import ClaimError, Place, Source
from proofcheck.claims.statements import Details, Piece, Remarks, Statement
from proofcheck.reading import problem
from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import Link
from proofcheck.search.hints import Hint
from proofcheck.terms import Assumption, Obligation, Term, conj


@dataclass(frozen=True, eq=False)
class Step:
    """One link, or one statement in words: the unit that gets a verdict."""

    id: str
    result: Result
    statement: Statement
    details: Details
    place: Place
    text: str = ""
    """The formula as the author wrote it."""
    setting: Setting | None = None
    obligation: Obligation | None = None
    """The formula under the context's assumptions. None for words, or where there is an error."""
    error: ClaimError | None = None
    # The rest is filled in once all the ids are known.
    hints: tuple[Hint, ...] = ()
    using: tuple[Borrowed, ...] = ()
    premises: tuple[Borrowed, ...] = ()
    """What a deduction assumes, or what a consequence follows from."""
    rests_on: tuple[str, ...] = ()
    mends: tuple[str, ...] = ()

    @property
    def remarks(self) -> Remarks:
        return self.details.remarks

    @property
    def opaque(self) -> tuple[str, ...]:
        """The opaque names of its own context, and of the claims that it draws on."""
        drawn = [name for each in (*self.premises, *self.using) for name in each.opaque]
        return tuple(dict.fromkeys([*(self.setting.opaque if self.setting else ()), *drawn]))

    @property
    def as_lemma(self) -> Obligation | None:
        """What a proof of this step establishes."""
        if self.obligation is None or self.statement.kind != "deduction":
            return self.obligation
        taken = tuple(Assumption(each.id, each.formula) for each in self.premises)
        return replace(self.obligation, assumptions=self.obligation.assumptions + taken)


@dataclass
class StepReader:
    revisions: Revisions
    settings: dict[Any, Setting] = field(default_factory=dict)
    memo: Memo = field(default_factory=dict)

    def setting(self, context: Context) -> Setting:
        if context.layers not in self.settings:
            self.settings[context.layers] = read_context(context, self.revisions, self.memo)
        return self.settings[context.layers]

    def steps(self, result: Result, statement: Statement) -> list[Step]:
        """A statement that cannot be read gives one step, with the error."""
        text = " ".join(piece.source.text for piece in statement.pieces)
        plain = Step(statement.id, result, statement, statement.details, statement.place, text)
        if not statement.pieces:
            return [plain]
        try:
            links = self._links(statement, text, statement.details.context)
            if statement.whole or (len(links) == 1 and statement.kind != "chain"):
                return [
                    self._with_formula(plain, conj(*(link.formula for link in links)) if links[1:] else links[0][0])
                ]
            return [self._link(plain, number, link) for number, link in enumerate(links, 1)]
        except ClaimError as error:
            return [replace(plain, error=error)]

    def _link(self, whole: Step, number: int, link: Link) -> Step:
        statement = whole.statement
        piece = _piece_at(statement, link.end - 1)
        if self.setting(piece.details.context) is not self.setting(statement.details.context):
            link = self._links(statement, whole.text, piece.details.context)[number - 1]
        name, text = piece.id or f"{statement.id}.link{number}", whole.text[link.start : link.end].strip()
        step = replace(whole, id=name, details=piece.details, place=piece.source.place, text=text)
        return self._with_formula(step, link.formula)

    def _links(self, statement: Statement, text: str, context: Context) -> list[Link]:
        scope = self.setting(context).scope
        try:
            return problem.read_links(text, scope)
        except ReadError as error:
            with placing(Source("", text, _piece_at(statement, error.start).source.place), context):
                raise

    def _with_formula(self, step: Step, formula: Term) -> Step:
        setting, source = self.setting(step.details.context), Source(step.id, step.text, step.place)
        return replace(step, setting=setting, obligation=setting.obligation(expanded(formula, setting.scope, source)))


def _piece_at(statement: Statement, offset: int) -> Piece:
    ends = accumulate(len(piece.source.text) + 1 for piece in statement.pieces)
    return next(
        (piece for piece, end in zip(statement.pieces, ends, strict=True) if offset < end), statement.pieces[-1]
    )
