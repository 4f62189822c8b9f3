"""The lemma files as the manuscript has them: with its hypotheses, its definitions and its formulas."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from proofcheck.claims.borrowing import borrow
from proofcheck.claims.cache import Cache
from proofcheck.claims.context import Context
from proofcheck.claims.paper import Paper
from proofcheck.claims.plan import Plan, read_paper
from proofcheck.claims.settings import Revisions
from proofcheck.claims.sources import ClaimError, Source
from proofcheck.claims.statements import Reference
from proofcheck.claims.steps import Step
from proofcheck.claims.workers import Workers, backstop
from proofcheck.gate.equivalence import MOST_QUESTIONS, SECONDS, equivalent
from proofcheck.gate.fingerprints import digest, meaning_of
from proofcheck.gate.lock import Knot
from proofcheck.gate.printed import Reader
from proofcheck.gate.strands import Strand, steps_named
from proofcheck.reading import problem
from proofcheck.reading.declarations import is_declaration
from proofcheck.reading.errors import ReadError
from proofcheck.reading.scope import Scope
from proofcheck.terms import NUMERIC, Term, TermError


class _Question(NamedTuple):
    """Is the printed formula the encoded one, rewritten?"""

    strand: Strand
    printed: Term
    encoded: Term
    premises: tuple[Term, ...] | None
    """None for a hypothesis or a definition, which must be defined in just the same places."""


def _is_rewriting(printed: Term, encoded: Term, premises: tuple[Term, ...] | None, cache: Cache) -> bool:
    if premises is None:
        return equivalent(printed, encoded, (), cache) and equivalent(encoded, printed, (), cache)
    return equivalent(printed, encoded, premises, cache)


def _name(source: Source) -> str:
    return source.id.partition("(")[0].strip()


@dataclass
class Reviser:
    """Reading a strand gives it its state."""

    paper: Paper
    workers: Workers
    cache: Cache
    knots: Mapping[str, Knot]
    """The comparisons of earlier runs that may be taken over."""
    reader: Reader = field(default_factory=Reader)
    scopes: dict[Source, Scope] = field(default_factory=dict)
    """Where each abbreviation was last read, with its parameters."""
    users: dict[Strand, dict[Source, list[str]]] = field(default_factory=dict)
    """The assumptions or abbreviations that a strand holds, each with the steps that it is held for."""

    def __post_init__(self) -> None:
        self.encoded = self.plan = self._read([])

    def _read(self, revised: Sequence[Strand]) -> Plan:
        statements = (statement for result in self.paper.results for statement in result.statements)
        contexts = (piece.details.context for statement in statements for piece in statement.pieces)
        held: dict[Source, list[Strand]] = {source: [] for context in contexts for source in context.definitions}
        for strand in revised:
            for source in self.users[strand]:
                held.setdefault(source, []).append(strand)
        revisions: Revisions = {source: partial(self._revision, source, strands) for source, strands in held.items()}
        return read_paper(self.paper, revisions)

    def _revision(self, source: Source, strands: list[Strand], scope: Scope, context: Context) -> Term | None:
        self.scopes[source] = scope
        strands = [each for each in strands if each.tie.kind == "definition" or self._covers(each, source, context)]
        if not strands:
            return None
        return self.reader.formula(source.text, strands, scope, self._known(strands[0], source))

    def _covers(self, strand: Strand, source: Source, context: Context) -> bool:
        return any(self.encoded.steps[id].details.context.layers == context.layers for id in self.users[strand][source])

    def _known(self, strand: Strand, source: Source) -> tuple[Term, ...]:
        obligation = self.encoded.steps[self.users[strand][source][0]].obligation
        return obligation.variables if obligation else ()

    def revise_contexts(self, strands: Sequence[Strand]) -> None:
        """Read the plan again until every tied hypothesis and definition is the manuscript's."""
        held = [each for each in strands if each.tie.kind in ("assumption", "definition")]
        self.users = {strand: self._users(strand) for strand in held}
        # A new definition changes the meaning of what is encoded through it, which the manuscript may spell out.
        while self._compare([each for each in held if each.state in ("pinned", "equal")], self._context_questions):
            revised = [each for each in held if each.state == "revised"]
            self.plan = self._read(revised)

    def _users(self, strand: Strand) -> dict[Source, list[str]]:
        tie, found = strand.tie, dict[Source, list[str]]()
        ids = [id for pattern in tie.of or ("*",) for id in steps_named(self.encoded, pattern, tie)]
        for step in (self.encoded.steps[id] for id in ids if self.encoded.steps[id].obligation):
            context = step.details.context
            if tie.kind == "definition":
                sources = [each for each in context.definitions if _name(each) == tie.target]
            else:
                sources = [each for each in context.assumptions if each.id == tie.target]
            for source in sources:
                found.setdefault(source, []).append(step.id)
        if not found:
            raise ClaimError(f"no claim{' in `of`' * bool(tie.of)} has the {tie.kind} `{tie.target}`", tie.place)
        if tie.kind == "assumption" and any(is_declaration(source.text) for source in found):
            raise ClaimError(f"`{tie.target}` is a declaration, which can only be pinned", tie.place)
        return found

    def _context_questions(self, strand: Strand) -> Iterator[_Question]:
        for source, ids in self.users[strand].items():
            setting = self.plan.steps[ids[0]].setting
            scope = self.scopes.get(source) if strand.tie.kind == "definition" else setting and setting.scope
            if scope:
                printed = self.reader.formula(source.text, [strand], scope, self._known(strand, source))
                yield _Question(strand, printed, problem.read_term(source.text, scope), None)

    def _claim_questions(self, strand: Strand) -> Iterator[_Question]:
        step = self.plan.steps[strand.target]
        if not step.statement.pieces:
            raise ClaimError(f"{step.id} has no formula to compare; use `pin`", strand.tie.place)
        if step.obligation and step.setting:
            term = self.reader.formula(step.text, [strand], step.setting.scope, step.obligation.variables)
            yield _Question(
                strand, step.setting.obligation(term).claim, step.obligation.claim, step.obligation.premises
            )

    def _compare(self, strands: Sequence[Strand], questions: Callable[[Strand], Iterator[_Question]]) -> bool:
        """Does any differ? One with nothing to compare, such as a function that no claim applies, stays pinned."""
        doubtful = []
        for strand in strands:
            strand.basis, knot = self._basis(strand), self.knots.get(strand.key)
            if knot and (knot.state, knot.basis) == ("equal", strand.basis):
                strand.state = "equal"
                continue
            try:
                for question in questions(strand):
                    sorts = (question.printed.sort, question.encoded.sort)
                    if sorts[0] != sorts[1] and not set(sorts) <= set(NUMERIC):
                        raise TermError("it is not the same kind of thing as in the lemma file")
                    strand.state = "equal"
                    doubtful += [question] * (meaning_of(question.printed) != meaning_of(question.encoded))
            except (ReadError, TermError) as error:
                strand.state, strand.reason = "unreadable", getattr(error, "message", str(error))
        allowance = backstop(2 * MOST_QUESTIONS * SECONDS)
        for question in doubtful:
            self.workers.submit(question.strand, _is_rewriting, *question[1:], self.cache, seconds=allowance)
        for strand, same in self.workers.results():
            if same is not True and strand.state == "equal":
                strand.state = "revised"
        return any(strand.state == "revised" for strand in strands)

    def _basis(self, strand: Strand) -> str:
        tie, is_claim = strand.tie, strand.tie.kind == "claim"
        steps = [self.plan.steps[ids[0]] for ids in ([[strand.target]] if is_claim else self.users[strand].values())]
        sources = (
            each for step in steps for each in (*step.details.context.definitions, *step.details.context.assumptions)
        )
        printed = [(each.latex, bool(each.clause and each.clause.fault)) for each in strand.passages]
        # Two formulas that are equal under one definition may differ under another.
        definitions = [each.basis for each in self.users if each.state == "revised" and each.tie.kind == "definition"]
        encoded = (steps[0].text * is_claim, *(f"{each.id} {each.text}" for each in sources))
        return digest(tie.part, strand.side, tie.item, printed, definitions, *encoded, *map("".join, tie.notation))

    def printed_steps(self, strands: Sequence[Strand]) -> dict[str, Step]:
        """The steps for which the manuscript has another formula than the lemma file, with that formula."""
        held = [each for each in strands if each.tie.kind == "claim" and each.state == "pinned"]
        self._compare(held, self._claim_questions)
        steps = {}
        for id in dict.fromkeys(each.target for each in held if each.state == "revised"):
            own = [each for each in held if each.target == id and each.state == "revised"]
            try:
                steps[id] = self._printed(self.plan.steps[id], own)
            except (ReadError, TermError) as error:
                own[0].state, own[0].reason = "unreadable", getattr(error, "message", str(error))
        return steps

    def _printed(self, step: Step, strands: list[Strand]) -> Step:
        if not (step.setting and step.obligation):
            return step
        term = self.reader.formula(step.text, strands, step.setting.scope, step.obligation.variables)
        # What is proved of the encoded formula and of its repairs is still true, and may well give the new one.
        facts = list(step.using)
        repairs = [each for each in self.plan.steps.values() if step.id in each.mends]
        # A repair may start from where the chain does.
        chain = [each for each in self.plan.steps.values() if each.statement is step.statement]
        for other in (*(chain[: chain.index(step)] if repairs else ()), step, *repairs):
            with suppress(ClaimError):
                if other.as_lemma:
                    facts.append(
                        borrow(other.id, other.as_lemma, other.opaque, Reference(other.id, step.place), step.setting)
                    )
        remarks = replace(step.remarks, erratum="", open="", cited="", definition=False, misprint="")
        return replace(
            step,
            text=", ".join(passage.latex for strand in strands for passage in strand.passages),
            obligation=step.setting.obligation(term),
            details=replace(step.details, remarks=remarks),
            using=tuple(facts),
        )
