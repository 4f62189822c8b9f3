"""`proofcheck report`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.cli.check import DEMO, Demo, options_for, run_folder
from proofcheck.cli.common import Fuzz, InputError, Jobs, NoCache, Timeout, finish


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
    fuzz: Fuzz = None,
    timeout: Timeout = 2.0,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Write one self-contained page. The status is 0 once it is written, whatever the verdicts."""
    from proofcheck.claims.outcomes import Run, Status
    from proofcheck.claims.paper import Paper
    from proofcheck.claims.plan import read_paper
    from proofcheck.claims.workers import Workers
    from proofcheck.report import page
    from proofcheck.report.finding import inert, printable

    if output and paper and output.exists() and output.samefile(paper):
        raise InputError(f"the report would overwrite the manuscript {paper}")
    folder = DEMO if demo else lemmas or Path("lemmas")
    if paper and not (lemmas or folder.is_dir()):
        run = Run(read_paper(Paper()), {}, ())
    else:
        run = run_folder(folder, only or [], options_for(folder, timeout, fuzz, no_cache), jobs)
    manuscript, name = (_scanned(paper, jobs, no_cache), paper.name) if paper else ([], "")
    status = run.status() if run.status() in (Status.BAD_INPUT, Status.INTERNAL) else Status.OK
    if format == Form.markdown or (format is None and output and output.suffix == ".md"):
        text = page.as_markdown(run, manuscript, name)
    else:
        output = output or Path("proofcheck-report.html")
        with Workers(jobs) as workers:
            text = page.as_html(run, workers, manuscript, name)
    if output is None:
        finish(text.rstrip(), status)
    output.write_text(text, encoding="utf-8")
    finish(inert(printable(f"Wrote {output}." + " It lists errors." * bool(status))), status)


def _scanned(paper, jobs, no_cache):
    raise NotImplementedError
