"""What a revision did to the claims of the lemma files, and to their ties."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from proofcheck.claims.outcomes import FAULTY, Outcome
from proofcheck.claims.plan import Plan
from proofcheck.gate.changes import Change, changed
from proofcheck.gate.fingerprints import digest, meaning_of
from proofcheck.gate.history import History
from proofcheck.gate.lock import Claim
from proofcheck.gate.passages import Passage
from proofcheck.gate.settling import Settled
from proofcheck.gate.strands import Strand
from proofcheck.report.finding import Finding
from proofcheck.report.terminal import clipped, counted
from proofcheck.report.wording import finding_of
from proofcheck.scan.findings import MOST_SOURCE

Verdict = tuple[Change, str] | None
READ = ("equal", "revised")


def _placed(finding: Finding, passages: Sequence[Passage]) -> Finding:
    """A link of a chain is at its relation, since its left side may be rows above."""
    if not passages:
        return finding
    link = passages[0].link
    place = link.relation.place if link and link.relation and link.in_chain else passages[0].place
    return replace(finding, file=place.file, line=place.line, column=place.column)


def _shown(strand: Strand) -> str:
    return clipped(", ".join(passage.latex for passage in strand.passages), MOST_SOURCE)


def _qualifies(added: Passage, passage: Passage, strand: Strand) -> bool:
    """Does the new link change what the tied one says? A condition on a claim only weakens it."""
    if added.clause is None or added.clause is passage.clause:
        return False
    return bool(added.joiner) or (added.clause.joiner == "if" and strand.tie.kind != "claim")


def _redefines(added: Passage, passage: Passage) -> bool:
    """Elsewhere than in the same theorem, proof or section, a name may well be used for something else."""
    new, old = added.spelling.split(), passage.spelling.split()
    return added.formula.region is passage.formula.region and new[0] == old[0] and new[-1] != old[-1]


@dataclass(frozen=True)
class LemmaRules:
    history: History
    encoded: Plan
    settled: Settled
    strands: Sequence[Strand]
    users: dict[Strand, list[str]]
    """The steps under each hypothesis and definition."""

    @cached_property
    def _by_step(self) -> dict[str, list[Strand]]:
        found: dict[str, list[Strand]] = {id: [] for id in self.encoded.steps}
        for strand in self.strands:
            if strand.tie.kind == "claim":
                found[strand.target].append(strand)
        return found

    @cached_property
    def read_whole(self) -> set[Passage]:
        return {p for s in self.strands if s.state in READ and not s.side for p in s.passages}

    @cached_property
    def _new_definitions(self) -> list[Passage]:
        return [p for p in self.history.passages if p.role == "definition" and p not in self.history.ancestors]

    def entry(self, id: str) -> Claim:
        settled, name, step = self.settled, self.settled.name(id), self.encoded.steps[id]
        outcome = settled.run.outcomes[name]
        # The formula as encoded stays the same erratum when a definition under it changes.
        obligation = step.obligation if name == id else outcome.step.obligation
        spellings = [p.spelling for strand in self._by_step[id] if strand.state == "revised" for p in strand.passages]
        found = {settled.problems[id]: settled.run.outcomes[id].answer.verdict}
        is_plain = name == id and outcome.answer.verdict in ("unknown", outcome.verdict)
        return Claim(
            outcome.verdict,
            "repair" if step.statement.repair else "claim",
            digest(step.text, *spellings) if obligation else "",
            meaning_of(obligation.claim) if obligation else "",
            settled.problems[name],
            {} if is_plain else dict(found),
        )

    def findings(self) -> Iterator[Finding]:
        faults = {strand: self._fault(strand) for strand in self.strands}
        for id in self.encoded.steps:
            yield self._step_finding(id, [(each, fault) for each in self._by_step[id] if (fault := faults[each])])
        for strand in self.strands:
            if strand.tie.kind != "claim" and (verdict := faults[strand] or self._context_change(strand)):
                word = strand.state if faults[strand] else strand.tie.kind
                finding = Finding(strand.target, word, "none", *strand.tie.place, formula=_shown(strand))
                yield changed(_placed(finding, strand.passages), *verdict)
        yield from self._removed()

    def _removed(self) -> Iterator[Finding]:
        lock = self.history.lock
        for id, old in lock.claims.items():
            if id not in self.encoded.steps and (old.verdict, old.role) == ("proved", "claim"):
                yield changed(Finding(id, "unknown", support="broken"), Change.LOST, "it is gone from the lemma files")
        held = {strand.key.rpartition(" ")[0] for strand in self.strands}
        for name in dict.fromkeys(key.rpartition(" ")[0] for key in lock.ties):
            kind, _, target = name.partition(" ")
            if name not in held and (target in self.encoded.steps or (kind != "claim" and self.encoded.steps)):
                yield changed(Finding(target, "dangling"), Change.DANGLING, "it is no longer tied to the manuscript")

    def _fault(self, strand: Strand) -> Verdict:
        history, knot = self.history, self.history.lock.ties.get(strand.key)
        if strand.state == "dangling":
            return (Change.DOUBT if knot and knot.state == "dangling" else Change.DANGLING), strand.reason
        is_rewritten = knot is not None and any(map(history.is_rewritten, strand.passages))
        if strand.state == "unreadable":
            is_accepted = knot and knot.state == "unreadable" and not is_rewritten
            return (Change.DOUBT if is_accepted else Change.UNREADABLE), strand.reason
        if strand.state == "pinned" and is_rewritten and knot and knot.basis != strand.basis:
            return Change.UNREADABLE, "this formula is only pinned, and it has changed"
        for passage in strand.passages if knot else ():
            if (old := history.ancestors.get(passage)) is None:
                continue
            if old.joiner != passage.joiner:
                return Change.UNREADABLE, "the words that join it to the rest of its formula have changed"
            if any(_qualifies(each, passage, strand) for each in history.added_beside(passage)):
                return Change.UNREADABLE, "an alternative or a condition has been joined to it"
            if strand.tie.kind == "definition" and any(_redefines(each, passage) for each in self._new_definitions):
                return Change.UNREADABLE, "it is now defined a second time, in another way"
            side = strand.side if passage not in self.read_whole else ""
            if (
                side
                and passage.link
                and history.is_rewritten(passage)
                and not passage.keeps_all_but(side, old.spelling)
            ):
                return Change.UNREADABLE, f"only its {side} side is read, and the rest has changed"
            if strand.tie.kind == "claim" and not side and passage.role == "definition" != old.role:
                return Change.LOST, "it has been turned into a definition"
        return None

    def _context_change(self, strand: Strand) -> Verdict:
        knot = self.history.lock.ties.get(strand.key)
        is_news = not knot or knot.state != "revised" or any(map(self.history.is_rewritten, strand.passages))
        if strand.state != "revised" or not is_news:
            return None
        under = counted(len(self.users[strand]), "step")
        return Change.CONTEXT, f"it differs from the lemma file, and is used as printed for {under}"

    def _step_finding(self, id: str, faults: list[tuple[Strand, tuple[Change, str]]]) -> Finding:
        strands, outcome = self._by_step[id], self.settled.run.outcomes[self.settled.name(id)]
        main = next((each for each in strands if each.state != "equal"), strands[0] if strands else None)
        finding = finding_of(outcome, self.settled.run)
        data = {**finding.data, "role": self.entry(id).role, **({"tie": main.state} if main else {})}
        level = finding.level if finding.level != "error" else "warning"
        finding = _placed(replace(finding, id=id, level=level, data=data), main.passages if main else ())
        if self.settled.name(id) in self.settled.put_off:
            finding, verdict = replace(finding, level="none", message="not checked again yet"), None
        else:
            verdict = self._verdict(id, outcome)
        for strand, fault in faults:
            if fault[0].status or not verdict:
                # The verdict is that of the lemma file's formula, which the manuscript may no longer have.
                unsure = Finding(id, "unknown", "none", *strand.tie.place, support="broken", label=finding.label)
                return changed(_placed(replace(unsure, formula=_shown(strand), data=data), strand.passages), *fault)
        if verdict is None:
            return finding
        causes = [each for each in self.users if id in self.users[each] and self._context_change(each)]
        notes = [("because", f"line {each.passages[0].place.line} now has {_shown(each)}") for each in causes]
        if main and main.state == "revised":
            notes.append(("encoded", self.encoded.steps[id].text))
        if outcome.failure:
            notes.append(("note", outcome.failure.message))
        is_aside = outcome.step.statement.repair and verdict[0].status and verdict[0] is not Change.INTERNAL
        change, why = (Change.DOUBT, "a repair no longer holds") if is_aside else verdict
        return changed(replace(finding, notes=(*notes, *finding.notes)), change, why)

    def _verdict(self, id: str, outcome: Outcome) -> Verdict:
        old, new = self.history.lock.claims.get(id), self.entry(id)
        was, is_revised = old.verdict if old else "", self.settled.name(id) != id
        is_other = old is not None and old.text != new.text and old.meaning != new.meaning
        is_new_print = is_revised and (old is None or is_other)
        if outcome.contradicted or (outcome.failure and outcome.failure.internal):
            return (
                Change.INTERNAL,
                outcome.failure.message if outcome.failure else "the cross-check contradicts the proof",
            )
        if new.verdict in FAULTY:
            if was in FAULTY:
                return (Change.REFUTATION, "another false formula is in the erratum's place") if is_other else None
            if outcome.on_record and was != "proved":
                return None
            return Change.REFUTATION, "it was proved" * (was == "proved")
        if new.verdict == "proved":
            if was in FAULTY:
                return Change.MENDED, "the erratum is gone"
            return (Change.TRUE, "it differs from the lemma file") if is_new_print else None
        if was == "proved":
            return Change.LOST, outcome.step.error.message if outcome.step.error else f"it is now {new.verdict}"
        if is_new_print:
            return Change.UNPROVED, "it differs from the lemma file"
        if new.verdict == "unknown" and not outcome.on_record and was != "unknown":
            return (Change.DOUBT, f"it was {was}") if was else (Change.UNDECIDED, "")
        return None
