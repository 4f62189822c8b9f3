"""A run of `check`, in each format."""

from proofcheck import __version__
from proofcheck.claims.outcomes import SOUND, Outcome, Run, Section, Status
from proofcheck.claims.sources import ClaimError
from proofcheck.report import wording
from proofcheck.report.finding import Finding, inert, printable
from proofcheck.report.formats import ANNOTATIONS, as_data, as_json
from proofcheck.report.terminal import COLOURS, Page, clipped, counted

VERDICT_WIDTH = 11
MOST_ID_WIDTH = 32


def render(run: Run, format: str = "text", strict: bool = False) -> str:
    findings = {outcome.id: wording.finding_of(outcome, run, strict) for outcome in run.shown}
    errors = [wording.error_finding(error) for error in run.errors]
    if format in ANNOTATIONS:
        return ANNOTATIONS[format]([*errors, *findings.values()])
    if format == "text":
        return _text(run, findings, strict)
    return as_json(
        [findings[outcome.id] for section in run.sections for outcome in section.claims],
        repairs=[as_data(findings[outcome.id]) for section in run.sections for outcome in section.repairs],
        results=[
            {"name": each.name, "standing": each.standing, "text": wording.standing(each)} for each in run.sections
        ],
        conventions=run.conventions,
        errors=list(map(as_data, errors)),
        summary=wording.overall(run),
        status=run.status(strict),
        version=__version__,
    )


def write_error(page: Page, error: ClaimError) -> None:
    finding = wording.error_finding(error)
    page.finding(Finding("", "error", file=finding.file, line=finding.line, message=finding.message))
    if excerpt := error.message.partition("\n")[2]:
        page.verbatim(excerpt, indent=2)


def _text(run: Run, findings: dict[str, Finding], strict: bool) -> str:
    page = Page()
    for section in run.sections:
        page.heading(f"{section.name}: {section.title}" if section.title else section.name)
        _rows(page, section, run)
    # What is new comes last, where it is still on the screen.
    known = [f for f in findings.values() if f.level == "warning"]
    new = [f for f in findings.values() if f.level == "error"]
    for title, group in (("Known errata", known), ("Failures", new)):
        if group:
            page.heading(title)
        for finding in group:
            page.finding(finding)
    if run.errors:
        page.heading("Errors in the lemma files")
    for error in run.errors:
        write_error(page, error)
    if run.conventions:
        page.heading("Read with these conventions")
    for convention in run.conventions:
        page.write(convention, lead="- ", indent=2)
    _summary(page, run, len(new), strict)
    return str(page)


def _rows(page: Page, section: Section, run: Run) -> None:
    id_width = min(MOST_ID_WIDTH, max(len(outcome.id) for outcome in (*section.claims, *section.repairs))) + 1
    for outcome in section.claims:
        _row(page, outcome, id_width, run)
    if section.repairs:
        page.write("repairs, which are not the paper's own claims:", "dim", indent=2)
    for outcome in section.repairs:
        _row(page, outcome, id_width, run)


def _row(page: Page, outcome: Outcome, id_width: int, run: Run) -> None:
    step, remarks = outcome.step, outcome.step.remarks
    verdict = "error" if step.error else outcome.verdict
    word = page.paint(
        (verdict if verdict in SOUND else verdict.upper()).ljust(VERDICT_WIDTH), COLOURS.get(verdict, "dim")
    )
    name = printable(step.id).ljust(id_width) + " "
    engines = " ".join(_notable(outcome.answer.engines)) if verdict == "proved" else ""
    room = page.width - 2 - VERDICT_WIDTH - len(name)
    text = clipped(wording.statement_text(step, run), room - len(engines) - bool(engines)).ljust(room - len(engines))
    page.lines.append(inert(f"  {word}{name}{text}{page.paint(engines, 'dim')}").rstrip())
    reasons = {"open": remarks.open, "from": remarks.cited, "misprint": remarks.misprint}
    for tag, reason in reasons.items():
        if reason:
            page.write(reason, "dim", lead=f"{tag}: ", lead_style="dim", indent=4 + VERDICT_WIDTH)


def _notable(engines: tuple[str, ...]) -> list[str]:
    """Nearly every proof has some polynomial arithmetic, which is named only where it did all the work."""
    return [name for name in engines if name != "FLINT"] or list(engines)


def _summary(page: Page, run: Run, failures: int, strict: bool) -> None:
    page.heading("Summary")
    sections = [section for section in run.sections if section.claims]
    faulty = any(section.standing in ("false", "broken") for section in sections)
    page.write(wording.overall(run), "red" if faulty else "bold")
    if len(sections) == 1:
        for outcome, name, text in wording.headlines(sections[0], run):
            style = COLOURS.get("broken" if outcome and outcome.broken_by else outcome.verdict, "")
            page.write(text, lead=f"{name} ", lead_style=style, indent=2)
    else:
        width = max((len(section.name) for section in sections), default=0) + 2
        for section in sections:
            lead = section.name.ljust(min(width, 24) - 1) + " "
            page.write(wording.standing(section), lead=lead, lead_style=COLOURS[section.standing], indent=2)
    page.gap()
    claims = [outcome for section in sections for outcome in section.claims]
    repairs = [outcome for section in run.sections for outcome in section.repairs]
    page.write(f"{counted(len(claims), 'step')}: {wording.tally(claims)}." if claims else "No steps.")
    if repairs:
        page.write(f"{counted(len(repairs), 'repair')}: {wording.tally(repairs)}.")
    if samplings := [outcome.sampling for outcome in run.shown if outcome.sampling]:
        reached = f"{sum(each.inside > 0 for each in samplings)} of {counted(len(samplings), 'formula')}"
        inside = counted(sum(each.inside for each in samplings), "draw")
        page.write(f"Cross-check: {inside} met the assumptions, on {reached}.", "dim")
    status = run.status(strict)
    if status == Status.OK:
        recorded = sum(outcome.on_record for outcome in run.shown)
        ending = f"No new faults; {recorded} on record" if recorded else "No faults"
    else:
        parts = {"failure": failures, "error": len(run.errors)}
        ending = " and ".join(counted(number, noun) for noun, number in parts.items() if number)
    page.write(f"{ending} ({run.seconds:.1f} s).", "green" if status == Status.OK else "red")
