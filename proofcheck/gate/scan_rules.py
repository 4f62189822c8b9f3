"""What a revision did to the links that no tie holds."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from proofcheck.claims.checking import Options
from proofcheck.claims.deciding import Answer
from proofcheck.claims.outcomes import FAULTY
from proofcheck.claims.workers import Workers
from proofcheck.gate.added_hypotheses import harmful_hypotheses
from proofcheck.gate.changes import Change, changed
from proofcheck.gate.fingerprints import problem_of
from proofcheck.gate.history import History
from proofcheck.gate.lock import Relation
from proofcheck.gate.passages import Passage
from proofcheck.reading.documents import Document
from proofcheck.report.finding import Finding
from proofcheck.report.terminal import clipped
from proofcheck.scan.caution import between_numerals, decimals
from proofcheck.scan.checks import Check, checks_of
from proofcheck.scan.deciding import Scanned, decide_checks
from proofcheck.scan.findings import MOST_SOURCE, ORDER, finding_of, is_open
from proofcheck.scan.inquiry import Result

TIED, UNCHECKED = "tied", "unchecked"
_MUST_HOLD = ("proved", *FAULTY)


def _problem(check: Check) -> str:
    link = check.link
    doubts = (*link.doubts, *(link.reading.doubts if link.reading else ()))
    return problem_of(check.obligation, (link.marked, link.incomplete, *doubts)) if check.obligation else ""


def _is_false_arithmetic(each: Scanned) -> bool:
    """With nothing to excuse it, except that the scan is wary of a relation between two numerals."""
    link, result = each.check.link, each.result
    if result.answer.verdict != "refuted" or link.doubts or not between_numerals(each.check):
        return False
    return result.status == "suspect" or not decimals([*link.left.items, *link.right.items])


def _recalled(check: Check, verdict: str) -> Scanned:
    status = "error" if verdict in FAULTY else verdict
    answer = Answer(verdict) if verdict in _MUST_HOLD else Answer()  # type: ignore[arg-type]
    return Scanned(check, Result(status, answer, "as in the lock"))  # type: ignore[arg-type]


@dataclass(frozen=True)
class ScanRules:
    history: History
    tied: Container[Passage]
    scanned: dict[Passage, Scanned]
    decided: int
    """How many of them the lock did not answer."""
    harmful: dict[Passage, str]

    @classmethod
    def run(
        cls,
        document: Document,
        history: History,
        tied: Container[Passage],
        full: bool,
        options: Options,
        workers: Workers,
        progress: Callable[[int, int], None],
    ) -> "ScanRules":
        passages = {passage.link: passage for passage in history.passages}
        checks = {passages[check.link]: check for check in checks_of(document) if passages[check.link] not in tied}
        olds = {check.link: history.ancestors.get(passage) for passage, check in checks.items()}
        scanned = {}
        for passage, check in checks.items():
            old = olds[check.link]
            if old and not full and old.verdict in (*ORDER, *FAULTY) and "" != old.problem == _problem(check):
                scanned[passage] = _recalled(check, old.verdict)

        def must_hold(check: Check) -> bool:
            return (old := olds[check.link]) is not None and old.verdict in _MUST_HOLD

        fresh = [check for passage, check in checks.items() if passage not in scanned]
        for each in decide_checks(fresh, workers, options.cache, options.seconds, must_hold, progress):
            scanned[passages[each.check.link]] = each
        harmful = harmful_hypotheses(history, tied, workers, options.cache)
        return cls(history, tied, scanned, sum(check.obligation is not None for check in fresh), harmful)

    @cached_property
    def _lengthening(self) -> set[Passage]:
        return self._added_to(each for each in self.history.passages if each in self.tied)

    @cached_property
    def _lengthening_proof(self) -> set[Passage]:
        return self._added_to(each for each, old in self.history.ancestors.items() if old.verdict == "proved")

    def _added_to(self, passages: Iterable[Passage]) -> set[Passage]:
        """The new links in the chains of these."""
        return {new for each in passages for new in self.history.added_beside(each) if new.clause is each.clause}

    def verdict(self, passage: Passage) -> str:
        if (each := self.scanned.get(passage)) is None:
            return TIED if passage in self.tied else UNCHECKED
        return each.verdict if each.result.status == "error" else each.result.status

    def entries(self) -> dict[str, Relation]:
        entries, before = {}, ""
        for passage in self.history.passages:
            problem = _problem(self.scanned[passage].check) if passage in self.scanned else ""
            marks = (passage.spelling, passage.meaning, problem, passage.joiner, before)
            entries[passage.id], before = Relation(self.verdict(passage), passage.role, *marks), passage.id
        return entries

    def findings(self, path: str) -> Iterator[Finding]:
        for passage in (each for each in self.history.passages if each.link and each not in self.tied):
            verdict, each, place = self._verdict(passage), self.scanned.get(passage), passage.place
            if each:
                finding = finding_of(each)
                finding = replace(finding, label="") if finding.id.startswith(finding.label) else finding
                finding = replace(finding, level="warning") if finding.level == "error" else finding
            else:
                text = clipped(place.text, MOST_SOURCE)
                finding = Finding(passage.id, "unknown", "none", place.file, place.line, place.column, formula=text)
            if each or verdict:
                yield changed(finding, *verdict) if verdict else finding
        nearby = Finding("", "unknown", "none", path, support="broken")
        for id, old in self.history.lock.relations.items():
            if heirs := self.history.heirs.get(id):
                nearby = replace(nearby, file=heirs[-1].place.file, line=heirs[-1].place.line)
            elif old.verdict == "proved":
                yield changed(replace(nearby, id=id), Change.LOST, "a proved link is gone; it came after this place")

    def _verdict(self, passage: Passage) -> tuple[Change, str] | None:
        old, each, link = self.history.ancestors.get(passage), self.scanned.get(passage), passage.link
        was, now, is_other = old.verdict if old else "", self.verdict(passage), self.history.is_rewritten(passage)
        reason = each.result.reason if each else ""
        if each and each.failure and each.failure.internal:
            return Change.INTERNAL, each.failure.message
        if passage in self.harmful:
            return Change.LOST, self.harmful[passage]
        if now in FAULTY:
            if was in FAULTY:
                return (Change.REFUTATION, "another false formula is in the erratum's place") if is_other else None
            return Change.REFUTATION, "it was proved" if was == "proved" else reason
        if each and _is_false_arithmetic(each) and passage in self._lengthening_proof:
            return Change.REFUTATION, "false arithmetic is added to a proved chain"
        has_new_context = old and each and not is_other and old.problem != _problem(each.check)
        if was == "proved" and has_new_context and each and each.result.without_text:
            return Change.LOST, "its hypotheses now contradict each other"
        if now == "proved":
            if was in FAULTY:
                return Change.MENDED, "the erratum is gone"
            return (Change.TRUE, "") if old and is_other else None
        if old and link and link.error and link.skip is None and (was == "proved" or (is_other and old.meaning)):
            return Change.UNREADABLE, link.error.message
        if was == "proved":
            turned = f"it has been turned into a {passage.role}" if passage.role != "claim" else "it states nothing now"
            return Change.LOST, (f"it is now {now}" + f": {reason}" * bool(reason)) if each else turned
        if each and was in FAULTY and is_other and now != "skipped":
            return Change.UNPROVED, "it is in an erratum's place"
        if each and is_open(each) and (is_other or not old or old.problem != _problem(each.check)):
            return (Change.UNREADABLE if now == "not read" else Change.UNDECIDED), reason or "it is marked as a claim"
        if passage in self._lengthening and passage.role == "claim" and now != "skipped":
            return Change.UNDECIDED, "it lengthens a tied chain; give it a claim and a tie"
        return (Change.DOUBT, reason) if now == "suspect" and (is_other or was != now) else None
