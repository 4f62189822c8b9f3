"""`proofcheck report`."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.cli.check import DEMO, Demo, options_for, run_folder
from proofcheck.cli.common import Fuzz, InputError, Jobs, NoCache, Timeout, finish, progress_bar
from proofcheck.cli.scan import Config, Root

if TYPE_CHECKING:
    from proofcheck.claims.cache import Cache
    from proofcheck.claims.outcomes import Status
    from proofcheck.report.page import Manuscript


class Form(StrEnum):
    html = "html"
    markdown = "markdown"


def report(
    paper: Annotated[Path | None, typer.Argument(metavar="[PAPER]", help="A manuscript to scan as well.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Default: proofcheck-report.html, or Markdown to standard output."
        ),
    ] = None,
    format: Annotated[Form | None, typer.Option(help="Default: Markdown for a .md file, otherwise HTML.")] = None,
    lemmas: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of lemma files. Default: lemmas.")
    ] = None,
    demo: Demo = False,
    only: Annotated[list[str] | None, typer.Option(metavar="SELECTOR", help="Just these results. Repeatable.")] = None,
    config: Config = None,
    root: Root = None,
    fuzz: Fuzz = None,
    timeout: Timeout = 2.0,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write one self-contained page. The status is 0 once it is written, whatever the verdicts."""
    from proofcheck.claims.cache import Cache
    from proofcheck.claims.outcomes import Run, Status, worst
    from proofcheck.claims.paper import Paper
    from proofcheck.claims.plan import read_paper
    from proofcheck.claims.workers import Workers
    from proofcheck.report import page
    from proofcheck.report.finding import inert, printable

    if output and paper and output.exists() and output.samefile(paper):
        raise InputError(f"the report would overwrite the manuscript {paper}")
    folder = DEMO if demo else lemmas or Path("lemmas")
    options = options_for(folder, timeout, fuzz, no_cache)
    if paper and not (lemmas or only or folder.is_dir()):
        run = Run(read_paper(Paper()), {}, ())
    else:
        run = run_folder(folder, only or [], options, jobs)
    manuscript, scan_status = None, Status.OK
    if paper:
        manuscript, scan_status = _scanned(
            paper, config, root, timeout, Cache() if no_cache else Cache.beside(paper), jobs
        )
    status = worst(each for each in (run.status(), scan_status) if each in (Status.BAD_INPUT, Status.INTERNAL))
    if format == Form.markdown or (format is None and output and output.suffix == ".md"):
        text = page.as_markdown(run, manuscript)
    else:
        output = output or Path("proofcheck-report.html")
        with Workers(jobs) as workers:
            text = page.as_html(run, workers, options.cache, manuscript)
    if output is None:
        finish(text.rstrip(), status)
    output.write_text(text, encoding="utf-8")
    finish(inert(printable(f"Wrote {output}." + " It lists errors." * bool(status))), status)


def _scanned(
    paper: Path, config: Path | None, root: Path | None, seconds: float, cache: "Cache", jobs: int | None
) -> tuple["Manuscript", "Status"]:
    from proofcheck.claims.workers import Workers
    from proofcheck.reading.documents import read_document
    from proofcheck.report.page import Manuscript, Relation
    from proofcheck.scan import findings
    from proofcheck.scan.checks import checks_of
    from proofcheck.scan.deciding import decide_checks

    document = read_document(paper, config, root)
    with Workers(jobs) as workers, progress_bar("scanning") as progress:
        scanned = decide_checks(checks_of(document), workers, cache, seconds, progress=progress)
    relations = [Relation(findings.problem_finding(problem)) for problem in document.problems]
    for each in sorted(scanned, key=lambda each: findings.ORDER.index(each.result.status)):
        finding, status, obligation = findings.finding_of(each), each.result.status, each.check.obligation
        if finding.level != "none" or status == "proved":
            shown = replace(finding, verdict=each.verdict if status == "error" else status, message=each.result.reason)
            relations.append(Relation(shown, obligation.claim if obligation else None, each.result.answer.evidence))
    return Manuscript(paper.name, findings.coverage(document, scanned), relations), findings.status_of(
        document, scanned
    )
