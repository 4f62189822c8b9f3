"""A run of the gate, in each format."""

from dataclasses import replace

from proofcheck import __version__
from proofcheck.claims.outcomes import FAULTY, Status
from proofcheck.gate.changes import change_of
from proofcheck.gate.review import Review
from proofcheck.report.finding import Finding
from proofcheck.report.formats import ANNOTATIONS, as_data, as_json
from proofcheck.report.terminal import Page, counted, listed

MOST_SHOWN = 12
_HOLDS = {
    "claims": "tied to claims",
    "context": "tied to hypotheses and definitions",
    "scanned": "proved by the scan",
    "pinned": "pinned",
    "unheld": "neither proved nor tied",
}


def render(review: Review, format: str, ending: str, status: Status, *, accepted: bool = False) -> str:
    """`ending` is the last word on the run. What an update has `accepted` is no error any more."""
    findings = [replace(f, level="warning") if accepted and f.level == "error" else f for f in review.findings]
    if format in ANNOTATIONS:
        is_unexplained = status and not review.status
        last = [Finding("", "error", "error", message=ending)] if is_unexplained else []
        return ANNOTATIONS[format]([*last, *sorted(findings, key=lambda each: change_of(each) is None)])
    if format == "text":
        return _text(review, ending, status, accepted)
    return as_json(
        [each for each in findings if each.id and each.data.get("role") != "repair"],
        repairs=[as_data(each) for each in findings if each.data.get("role") == "repair"],
        errors=[as_data(each) for each in findings if not each.id],
        coverage=review.coverage,
        rechecked=review.decided,
        put_off=review.put_off,
        summary=ending,
        status=status,
        version=__version__,
    )


def verdict_line(review: Review) -> str:
    if failures := sum(each.level == "error" for each in review.findings):
        return f"The gate is closed: {counted(failures, 'regression')}. To accept them, run it with --update."
    return "The gate is open: no regression."


def _text(review: Review, ending: str, status: Status, accepted: bool) -> str:
    page = Page()
    news = [each for each in review.findings if change_of(each)]
    # What fails comes last, where it is still on the screen; what has a counterexample comes first in it.
    failures = sorted((each for each in news if each.level == "error"), key=lambda each: each.counterexample is None)
    groups = {
        "Changes": [each for each in news if each.level != "error"],
        "Accepted" if accepted else "Regressions": failures,
    }
    for title, group in groups.items():
        if group:
            page.heading(title)
        for finding in group[:MOST_SHOWN]:
            page.finding(finding)
        if rest := group[MOST_SHOWN:]:
            page.gap()
            page.write(
                f"Also: {listed([f'{each.id} ({change.value})' for each in rest if (change := change_of(each))])}."
            )
    page.heading("Summary")
    parts = ", ".join(f"{number:,} {_HOLDS[way]}" for way, number in review.coverage.items() if number)
    page.write(counted(sum(review.coverage.values()), "relation") + (f": {parts}." if parts else "."))
    if errata := sum(each.verdict in FAULTY and (accepted or not change_of(each)) for each in review.findings):
        page.write(f"{counted(errata, 'false formula')} on record.", "yellow")
    page.write(f"{counted(review.decided, 'problem')} decided in this run.", "dim")
    if review.put_off:
        page.write(f"The change also touches {counted(review.put_off, 'other step')}; --full checks them.", "yellow")
    page.write(ending, "red" if status else "green")
    return str(page)
