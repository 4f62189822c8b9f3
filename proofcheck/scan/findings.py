"""A scan in each output format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofcheck import __version__
from proofcheck.claims.outcomes import Status, worst
from proofcheck.reading.documents import Document, Given, Problem
from proofcheck.report.finding import Finding, Level
from proofcheck.report.formats import ANNOTATIONS, as_data, as_json
from proofcheck.report.terminal import Page, clipped, counted
from proofcheck.report.wording import dependence
from proofcheck.scan.checks import given_text
from proofcheck.scan.deciding import Scanned
from proofcheck.terms import show

ORDER = ("error", "suspect", "proved", "needs context", "undecided", "not read", "skipped")
MOST_SOURCE = 300
_LAYOUT = re.compile(r"\\label|\\\\|\$")


def level_of(each: Scanned) -> Level:
    status = each.result.status
    if status == "error" or (each.failure and each.failure.internal):
        return "error"
    return "warning" if status == "suspect" or is_open(each) else "none"


def is_open(each: Scanned) -> bool:
    """Is it marked as a claim, and neither proved nor refuted?"""
    return each.check.link.marked and each.result.status not in ("error", "proved", "skipped")


def status_of(document: Document, scanned: Sequence[Scanned]) -> Status:
    return worst([*map(_status, scanned), Status.BAD_INPUT if document.problems else Status.OK])


def _status(each: Scanned) -> Status:
    if each.failure and each.failure.internal:
        return Status.INTERNAL
    if is_open(each):
        return Status.BAD_INPUT if each.result.status == "not read" else Status.UNKNOWN
    return Status.FALSE if each.result.status == "error" else Status.OK


def _used(each: Scanned) -> list[Given]:
    return [given for given in each.check.givens if given.origin == "comment" or not each.result.without_text]


def _notes(each: Scanned) -> Iterator[tuple[str, str]]:
    link, obligation, result = each.check.link, each.check.obligation, each.result
    if obligation:
        yield "read as", show(obligation.claim)
    for given in _used(each):
        where = f"line {given.place.line}" if given.place.file == link.place.file else str(given.place)
        yield "given", f"{given_text(given)} ({'comment, ' * (given.origin == 'comment')}{where})"
    if obligation and obligation.layer == "asymptotic":
        yield "meaning", dependence(obligation)
    if result.status in ("error", "suspect") and link.reading:
        yield from (("note", doubt) for doubt in link.reading.doubts if doubt != result.reason)
    if result.would_do:
        yield "help", f"it holds if {result.would_do}"
    if link.error and link.skip is None:
        yield "at", f"line {link.error.place.line}, column {link.error.place.column}"


def finding_of(each: Scanned) -> Finding:
    link, result, obligation = each.check.link, each.result, each.check.obligation
    data = {
        "status": result.status,
        "fingerprint": each.check.fingerprint,
        "reading": show(obligation.claim) if obligation else None,
        "assumptions": [given_text(given) for given in _used(each)],
        "marked": link.marked,
    }
    return Finding(
        link.id,
        each.verdict,
        level_of(each),
        link.place.file,
        (place := link.relation.place if link.relation and link.in_chain else link.place).line,
        place.column,
        label=link.label,
        formula=clipped(
            link.latex if link.continued or _LAYOUT.search(link.place.text) else link.place.text, MOST_SOURCE
        ),
        message=f"{result.status}: {result.reason}" if result.reason else result.status,
        counterexample=result.answer.counterexample if result.status in ("error", "suspect") else None,
        notes=tuple(_notes(each)),
        data=data | ({"would_do": result.would_do} if result.would_do else {}),
    )


def problem_finding(problem: Problem) -> Finding:
    place = problem.place
    return Finding("", "error", "error", place.file, place.line, place.column, message=problem.message)


def tally(scanned: Sequence[Scanned]) -> dict[str, int]:
    counts = Counter(each.result.status for each in scanned)
    return {status: counts[status] for status in ORDER}  # type: ignore[index]


def coverage(document: Document, scanned: Sequence[Scanned]) -> str:
    counts = tally(scanned)
    parts = [counted(counts.pop("error"), "error"), counted(counts.pop("suspect"), "suspect")]
    names = {"needs context": "needing context"}
    parts += [f"{n:,} {names.get(status, status)}" for status, n in counts.items() if n or status == "proved"]
    others = sum(link.role != "claim" for link in document.links)
    rest = f" Another {others:,} {'is' if others == 1 else 'are'} assumed or defined." if others else ""
    return f"{counted(len(scanned), 'relation')} asserted: {', '.join(parts)}.{rest}"


def render(document: Document, scanned: Sequence[Scanned], format: str = "text", everything: bool = False) -> str:
    problems = [problem_finding(problem) for problem in document.problems]
    if format == "json":
        return as_json(
            [finding_of(each) for each in scanned],
            errors=[as_data(problem) for problem in problems],
            counts=tally(scanned),
            summary=coverage(document, scanned),
            status=status_of(document, scanned),
            version=__version__,
        )
    loud = [each for each in scanned if level_of(each) != "none"]
    if format in ANNOTATIONS:
        return ANNOTATIONS[format]([*problems, *map(finding_of, loud)])
    page = Page()
    for each in sorted(scanned if everything else loud, key=lambda each: ORDER.index(each.result.status)):
        write_scanned(page, each)
    for problem in problems:
        page.finding(problem)
    page.gap()
    page.write(coverage(document, scanned), "bold")
    if not everything and len(loud) < len(scanned):
        page.write("--all lists each one, with its reading.", "dim")
    return str(page)


def write_scanned(page: Page, each: Scanned) -> None:
    """On a terminal the status leads, where other formats have the verdict."""
    finding, result = finding_of(each), each.result
    word = each.verdict if result.status == "error" else result.status
    page.finding(replace(finding, id=finding.label, label="", verdict=word, message=result.reason))
    if each.failure and each.failure.details:
        page.verbatim(each.failure.details, indent=2)
