"""The pass that reads each link, and gives it the assumptions in force where it stands."""

import re
from dataclasses import dataclass, field, replace

from proofcheck.reading.documents.assumptions import Fact, Frame, Lapsed, bearing_on, in_force, names_in, owner_of
from proofcheck.reading.documents.cues import (
    Cue,
    cues_of,
    hedge_in,
    is_alternative,
    is_lasting,
    quantified_in,
    solved_in,
    unit_after,
)
from proofcheck.reading.documents.directives import Directive
from proofcheck.reading.documents.events import Close, Open, formula_of
from proofcheck.reading.documents.frames import Frames, defined_function
from proofcheck.reading.documents.kinds import Kinds, subjects
from proofcheck.reading.documents.limits import unfold_limit
from proofcheck.reading.documents.model import Formula, Given, Link, Problem, Region
from proofcheck.reading.documents.roles import Part, parts_of
from proofcheck.reading.documents.sentences import Assembly, Paragraph, Sentence, shape_formula
from proofcheck.reading.latex.calls import Usage
from proofcheck.reading.latex.outline import Side
from proofcheck.reading.latex.setting import Reading
from proofcheck.reading.latex.statements import factors_for, read_limit, read_statement
from proofcheck.reading.latex.tokens import LatexError, Place
from proofcheck.terms import TRUE, Limit, TermError, conjuncts, variables
from proofcheck.terms.subscripts import index_names

_ALSO = re.compile(r"\b(?:also|further\w*|moreover|addition\w*|sub-?case)\b", re.IGNORECASE)
_CASE = re.compile(r"Case\b")
"""A sentence that starts so opens a case, whose assumptions last until the next."""
_AS_BEFORE = re.compile(r"\bas (?:in|above|before)\b")
_EVERYWHERE = re.compile(r"\b(?:throughout|from now on|henceforth|always|in what follows)\b", re.IGNORECASE)


@dataclass
class _Item:
    """A clause of the sentence in hand."""

    part: Part
    frames: list[Frame]
    facts: list[Fact] = field(default_factory=list)
    limit: Limit | None = None

    @property
    def asserts(self) -> bool:
        return self.part.cue.mood == "asserts" and any(link.role == "claim" for link in self.part.links)


class Contexts:
    def __init__(self, assembly: Assembly, placed: dict[Formula | Region, list[Directive]]) -> None:
        self.assembly, self.placed = assembly, placed
        self.problems: list[Problem] = []
        usage = Usage()
        for formula in assembly.formulas:
            usage.called |= formula.usage.called
            usage.bare |= formula.usage.bare
        self.kinds = Kinds(step for step in assembly.steps if isinstance(step, Sentence))
        self.frames = Frames(assembly.root, usage, self.kinds.current)
        self._requests: list[Directive] = []
        """`claim` and `skip` comments that wait for their formula."""
        self._previous: Side | None = None
        self._lapsed = Lapsed()
        self._eventual: set[Region] = set()
        """The theorems whose statements speak of large or small values."""

    def run(self) -> None:
        self._step(Open(self.assembly.root))
        for step in self.assembly.steps:
            if isinstance(step, Sentence):
                self._sentence(step)
            else:
                self._step(step)
        self._drop_requests()

    def _step(self, step: Directive | Open | Close, frame: Frame | None = None) -> None:
        if isinstance(step, Open):
            if step.region.kind != "document":
                self.frames.open(step.region)
            for directive in self.placed.get(step.region, ()):
                self._step(directive, self.frames.stack[-1])
        elif isinstance(step, Close):
            self.frames.close(step.region)
            if step.region.kind in ("theorem", "proof"):
                self._drop_requests()
        elif step.verb == "claim" and step.formulas:
            self._own_claims(step)
        elif step.verb in ("claim", "skip"):
            self._requests.append(step)
        else:
            try:
                self.frames.follow(step, frame)
            except LatexError as error:
                self.problems.append(Problem(f"this comment is not followed: {error.message}", error.place))
                (frame or self.frames.stack[-1]).incomplete = True
        if isinstance(step, Open | Close) and step.region.kind != "block":
            self._previous = None

    def _drop_requests(self) -> None:
        self.problems += [Problem(f"no formula follows this `{each.verb}`", each.place) for each in self._requests]
        self._requests = []

    def _own_claims(self, directive: Directive) -> None:
        for tokens in directive.formulas:
            formula = formula_of(tokens, directive.place, display=True)
            formula.region = next(frame.region for frame in reversed(self.frames.stack) if frame.region)
            shape_formula(formula)
            self.assembly.formulas.append(formula)
            previous, waiting = self._previous, self._requests
            self._requests = [directive._replace(formulas=())]
            self._sentence(Sentence(Paragraph(), [formula], [[]]))
            self._drop_requests()
            self._previous, self._requests = previous, waiting

    def _sentence(self, sentence: Sentence) -> None:
        items: list[_Item] = []
        if _CASE.match(sentence.formulas[0].before):
            self._keep(items, sentence)
        cues, group = cues_of(sentence), object()
        for i, (formula, cue) in enumerate(zip(sentence.formulas, cues, strict=True)):
            own = Region("block") if formula in self.placed else None
            for step in sentence.directives[i]:
                self._step(step)
            if own:
                self.placed[own] = self.placed[formula]
                self._step(Open(own))
            self._introduce(formula, cue)
            parts = parts_of(formula, cue, self._previous)
            formula.links = [link for part in parts for link in part.links]
            later = any(each.mood == "asserts" for each in cues[i + 1 :])
            parts = self._requested(formula, parts, insist=bool(own) or formula.display or not later)
            for part in parts or [Part([], cue)]:
                item = _Item(part, list(self.frames.stack))
                group = object() if items and items[-1].asserts else group
                self._read(item, formula, sentence, group)
                items.append(item)
            if formula.display and (
                main := [c for c in formula.clauses if c.sides and not (c.qualifies or c.may_qualify)]
            ):
                self._previous = main[-1].sides[-1]
            elif formula.display:
                self._previous = None
            if own:
                self._step(Close(own))
        if (region := sentence.formulas[0].region).kind == "theorem" and sentence.paragraph.is_eventual:
            self._eventual.add(region)
        self._assign(items, sentence)
        self._lapsed.note(region, [fact for item in items for fact in item.facts])
        self._keep(items, sentence)

    def _introduce(self, formula: Formula, cue: Cue) -> None:
        """A name that is introduced anew loses its definition."""
        self.kinds.reach(formula, asserted=cue.mood in ("asserts", "since"))
        if cue.mood in ("binds", "for", "some") and not formula.display and not _AS_BEFORE.search(formula.after):
            frame = self.frames.stack[-1]
            for name in subjects(formula):
                if name in self.frames.setting.scope or any(f.definitions.get(name) for f in self.frames.stack):
                    frame.definitions[name] = frame.functions[name] = None
                    self.frames.changed()

    def _requested(self, formula: Formula, parts: list[Part], *, insist: bool) -> list[Part]:
        """Give waiting comments to this formula, unless it only leads up to the one that they mean."""
        links = formula.links
        if not self._requests or not (links or formula.display):
            return parts
        if not any(link.role == "claim" for link in links):
            if not insist:
                return parts
            for i, part in enumerate(parts):
                if not part.cue.trails:
                    parts[i] = part._replace(cue=Cue("asserts"))
                    for link in part.links:
                        link.role = "definition" if link.relation and link.relation.head in (":=", "=:") else "claim"
        claims = [link for link in links if link.role == "claim"]
        for request in self._requests:
            if request.verb == "claim" and not claims:
                self.problems.append(Problem("the next formula has no relation to check", request.place))
            for link in claims if request.verb == "claim" else links:
                if request.verb == "skip":
                    link.skip = request.text
                else:
                    link.marked, link.using = True, link.using + tuple((name, request.place) for name in request.using)
        self._requests = []
        return parts

    def _read(self, item: _Item, formula: Formula, sentence: Sentence, group: object) -> None:
        setting, mood = self.frames.setting, item.part.cue.mood
        binds = mood in ("binds", "for", "defines")
        adds = mood in ("since", "some") or bool(_ALSO.search(formula.before))
        is_assumed = not is_alternative(formula)
        for link in item.part.links:
            link.setting = setting
            if link.relation and link.relation.head == "\\to" and mood in ("as", "if", "for", "binds"):
                item.limit = self._limit(link)
            if link.role == "definition" and (function := defined_function(link.left, link.right, setting)):
                self.frames.innermost("theorem", "proof", "section").functions[function[0]] = function[1]
                self.frames.changed()
            try:
                link.reading = None if link.error else link.read(setting)
            except LatexError as error:
                link.error = error
            if not link.reading or link.reading.term is TRUE or link.doubts or item.limit or link.skip is not None:
                continue
            name = _defined_name(link)
            if link.role == "definition" and not name:
                continue
            if link.role == "definition" and is_lasting(link):
                self.frames.define(name, Given(link.reading, link.place, "definition"))
            elif (
                (link.role != "claim" or mood == "since") and is_assumed and link.reading.term.free and not link.marked
            ):
                given = Given(link.reading, link.place, "formula", "{N}" in link.right.latex)
                item.facts.append(Fact(given, group, binds, adds))
        if mood not in ("asserts", "since") and is_assumed:
            for term, natural in self.kinds.said_of(formula):
                item.facts.append(Fact(Given(Reading(term), formula.place, "formula", natural), group, binds, adds))

    def _limit(self, link: Link) -> Limit | None:
        if not (link.left.items and link.relation and link.right.items):
            return None
        nodes = [*link.left.items[-1], link.relation, *link.right.items[0]]
        try:
            return read_limit(nodes, factors_for(nodes, link.setting))
        except LatexError:
            return None

    def _assign(self, items: list[_Item], sentence: Sentence) -> None:
        earlier: list[Fact] = []
        limit: Limit | None = None
        hedge: str | None = None
        leading: set[str] = set()
        for i, item in enumerate(items):
            claims = [link for link in item.part.links if link.role == "claim" and link.reading]
            if claims:
                hedge = hedge_in(sentence) if hedge is None else hedge
                trailing = _trailing(items, i)
                standing = [
                    f for frame in item.frames for f in frame.facts if f.paragraph in (None, _CASE, sentence.paragraph)
                ]
                own = [*earlier, *(fact for later in trailing for fact in later.facts)]
                quantified = leading.union(*(quantified_in(later.part.links) for later in trailing))
                facts = in_force([*standing, *own])
                aside = _set_aside(facts, own, quantified)
                facts = [fact for fact in facts if fact not in aside]
                own_limit = next((later.limit for later in trailing if later.limit), limit)
                doubts: tuple[str, ...] = (hedge,) if hedge else ()
                if any(later.part.cue.mood == "some" for later in trailing):
                    doubts += ("it is said to hold only for some values",)
                for link in claims:
                    self._give(link, item.frames, facts, own_limit, doubts, sentence)
                    if link.reading and any(fact.names & names_in(link.reading.term) for fact in aside):
                        link.rebound = True
                        link.doubts += ('its "for all" sets aside an earlier hypothesis on the same name',)
                    unfold_limit(link)
            elif not item.part.cue.trails:
                leading.update(quantified_in(item.part.links))
            earlier += item.facts
            limit = item.limit or limit

    def _give(
        self,
        link: Link,
        frames: list[Frame],
        facts: list[Fact],
        limit: Limit | None,
        doubts: tuple[str, ...],
        sentence: Sentence,
    ) -> None:
        term = link.reading.term if link.reading else TRUE
        quantities = link.reading.quantities if link.reading and link.marked else ()
        arguments = [argument for each in quantities for argument in each.arguments]
        extra = [given for name, place in link.using for given in self._labelled(name, place, link)]
        names = [variable.name for variable in variables(term, *arguments)]
        names += [index for name in names if link.marked for index in index_names(name)]
        link.givens = bearing_on(names, frames, facts, extra)
        link.limit = next((frame.limit for frame in reversed(frames) if frame.limit), limit)
        link.fixed = tuple(name for frame in frames for name in frame.fixed)
        link.incomplete = link.incomplete or any(frame.incomplete for frame in frames)
        link.doubts += doubts
        link.lapsed = self._lapsed.bearing_on(link, facts)
        link.eventual = sentence.paragraph.is_eventual or owner_of(link.formula.region) in self._eventual
        if term.op == "eq" and term.free and not link.in_chain and (solved := solved_in(sentence)):
            link.doubts += (solved,)
        if not term.free and sentence.paragraph.other_arithmetic:
            link.doubts += (f'the paragraph has "{sentence.paragraph.other_arithmetic}"',)
        if not term.free and link is link.formula.links[-1] and (unit := unit_after(link.formula)):
            link.doubts += (f'"{unit}" may be a unit',)

    def _labelled(self, name: str, place: Place, user: Link) -> list[Given]:
        """What the formula with this label says, under its own conditions."""
        target = self.assembly.labels.get(name) or self.assembly.labels.get(name.strip("()"))
        try:
            if not isinstance(target, Formula) or target is user.formula:
                raise LatexError(f"no other formula has the label `{name}`", place)
            if target.error:
                raise target.error
            factors = factors_for(target.nodes, replace(user.setting, asserted=True))
            return [Given(factors.reading(read_statement(target.nodes, factors)), target.place, "comment")]
        except (LatexError, TermError) as error:
            reason = error.message if isinstance(error, LatexError) else str(error)
            problem = Problem(f"`{name}` is not read: {reason}" if "label" not in reason else reason, place)
            self.problems += [problem] * (problem not in self.problems[-20:])
            user.incomplete = True
            return []

    def _keep(self, items: list[_Item], sentence: Sentence) -> None:
        """Let what the sentence assumes outlast it, where the words say so."""
        frame, everywhere = self.frames.stack[-1], _EVERYWHERE.search(sentence.text)
        frame = next((f for f in reversed(self.frames.stack) if f.region and f.region.kind != "block"), frame)
        in_statement = bool(frame.region and frame.region.kind == "theorem")
        is_case = bool(_CASE.match(sentence.formulas[0].before))
        lasting = (None, sentence.paragraph) if is_case else (None, _CASE, sentence.paragraph)
        frame.facts[:] = [fact for fact in frame.facts if fact.paragraph in lasting]
        for item in items:
            mood = item.part.cue.mood
            for fact in item.facts:
                if in_statement and mood in ("binds", "supposes", "defines"):
                    frame.facts.append(replace(fact, given=fact.given._replace(origin="statement")))
                elif in_statement and mood in ("if", "for", "where"):
                    frame.for_proof.append(fact)
                elif mood in ("binds", "supposes", "defines") or (
                    mood == "where" and fact.given.reading.term.op == "eq"
                ):
                    kept = replace(fact, given=fact.given._replace(origin="text"), paragraph=sentence.paragraph)
                    if everywhere and mood != "where":
                        self.frames.innermost("proof").facts.append(replace(kept, paragraph=None))
                    else:
                        frame.facts.append(replace(kept, paragraph=_CASE) if is_case else kept)


def _set_aside(facts: list[Fact], own: list[Fact], quantified: set[str]) -> list[Fact]:
    """What earlier sentences assume of the names that this one quantifies. An integer stays an integer."""
    repeated = conjuncts(*(fact.given.reading.term for fact in own))

    def restricts(fact: Fact) -> bool:
        parts = conjuncts(fact.given.reading.term)
        return any(part not in repeated and not (part.op == "eq" and part.args[0].op == "floor") for part in parts)

    return [fact for fact in facts if fact.names & quantified and restricts(fact)]


def _trailing(items: list[_Item], index: int) -> list[_Item]:
    """The conditions that follow this assertion, and any assertions listed with it."""
    found: list[_Item] = []
    for item in items[index + 1 : index + 20]:
        if item.part.cue.trails:
            found.append(item)
        elif item.part.links and (found or not item.asserts):
            break
    return found


def _defined_name(link: Link) -> str:
    """The variable that the link gives a value to, unless the value depends on it."""
    if not link.reading or not link.relation or link.reading.term.op != "eq":
        return ""
    defined, value = link.reading.term.args[:: -1 if link.relation.head == "=:" else 1]
    return defined.name if defined.op == "var" and defined not in value.free else ""
