"""One run of the gate: a manuscript and its lemma files, against the lock."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from proofcheck.claims.checking import Options
from proofcheck.claims.loading import load_paper
from proofcheck.claims.outcomes import Status
from proofcheck.claims.paper import Paper
from proofcheck.claims.workers import Workers
from proofcheck.gate.changes import Change, change_of, changed
from proofcheck.gate.fingerprints import digest
from proofcheck.gate.history import trace
from proofcheck.gate.lemma_rules import READ, LemmaRules
from proofcheck.gate.lock import Knot, Lock
from proofcheck.gate.passages import passages_of
from proofcheck.gate.revising import Reviser
from proofcheck.gate.scan_rules import ScanRules
from proofcheck.gate.settling import remembered, settle
from proofcheck.gate.strands import Strand, locate
from proofcheck.gate.ties import load_ties
from proofcheck.reading.documents import Document, without_collection
from proofcheck.report.finding import Finding
from proofcheck.scan.findings import problem_finding

_GRAVEST_FIRST = (Status.INTERNAL, Status.FALSE, Status.BAD_INPUT, Status.UNKNOWN)


@dataclass(frozen=True)
class Review:
    findings: list[Finding]
    lock: Lock
    """What the lock would be, were this revision accepted."""
    coverage: dict[str, int]
    """How the manuscript's relations are held."""
    decided: int
    """The number of problems that the old lock did not answer."""
    put_off: int

    @property
    def status(self) -> Status:
        found = {change.status for finding in self.findings if (change := change_of(finding))}
        return next((status for status in _GRAVEST_FIRST if status in found), Status.OK)


def review(
    document: Document,
    lemmas: Path | None,
    lock: Lock,
    options: Options,
    workers: Workers,
    *,
    full: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Review:
    """With `full`, the lock's verdicts are compared with, but none is taken over."""
    ties = load_ties(lemmas) if lemmas else []
    paper = load_paper(lemmas) if lemmas else Paper()
    with without_collection():
        reviser = Reviser(paper, workers, options.cache, {} if full else lock.ties)
    encoded = reviser.encoded
    if errors := [*encoded.errors, *(step.error for step in encoded.steps.values() if step.error)]:
        raise errors[0]
    history = trace(lock, passages_of(document, expressions=any(ties)))
    strands = locate(ties, encoded, history)
    reviser.revise_contexts(strands)
    printed = reviser.printed_steps(strands)
    vital = {id for id, claim in lock.claims.items() if (claim.verdict, claim.role) == ("proved", "claim") and not full}
    settled = settle(reviser.plan, printed, {} if full else remembered(lock), vital, options, workers, progress)
    users = {strand: [id for ids in held.values() for id in ids] for strand, held in reviser.users.items()}
    lemma_rules = LemmaRules(history, encoded, settled, strands, users)

    tied = {passage for strand in strands if strand.tie.kind != "pin" for passage in strand.passages}
    scan_rules = ScanRules.run(document, history, tied, full, options, workers, progress)

    faults = {digest(problem.message): problem_finding(problem) for problem in document.problems}
    findings = [
        *lemma_rules.findings(),
        *scan_rules.findings(document.sources[0].name),
        *(
            changed(each, Change.DOUBT if key in lock.faults else Change.FAULT, each.message)
            for key, each in faults.items()
        ),
    ]
    accepted = Lock(
        {id: lemma_rules.entry(id) for id in encoded.steps},
        scan_rules.entries(),
        {strand.key: strand.knot for strand in strands},
        dict.fromkeys(faults, Knot("accepted")),
    )
    decided = len(settled.decided) + scan_rules.decided
    return Review(findings, accepted, _coverage(strands, scan_rules), decided, len(settled.put_off))


def _coverage(strands: list[Strand], scan_rules: ScanRules) -> dict[str, int]:
    """Each relation counts once, under the strongest hold on it."""
    ways = ("claims", "context", "scanned", "pinned", "unheld")
    holds = {p: "scanned" for p in scan_rules.scanned if scan_rules.verdict(p) == "proved"}
    for strand in strands:
        way = "pinned" if strand.state not in READ else "claims" if strand.tie.kind == "claim" else "context"
        for passage in strand.passages:
            holds[passage] = min(way, holds.get(passage, way), key=ways.index)
    counts = Counter(holds.get(passage, "unheld") for passage in scan_rules.history.passages if passage.link)
    return {way: counts[way] for way in ways}
