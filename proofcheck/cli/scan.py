"""`proofcheck scan`."""

from pathlib import Path
from typing import Annotated

import typer

from proofcheck.cli.common import Format, Formats, Jobs, NoCache, Timeout, finish, progress_bar

Paper = Annotated[Path, typer.Argument(metavar="PAPER", help="The main .tex file, or a Markdown file.")]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Default: proofcheck.toml beside the manuscript.")]
Root = Annotated[Path | None, typer.Option(metavar="DIR", help="Files under it may be included. Default: the paper's.")]


def scan(
    paper: Paper,
    everything: Annotated[bool, typer.Option("--all", help="List every relation, not only the findings.")] = False,
    format: Formats = Format.text,
    config: Config = None,
    root: Root = None,
    timeout: Timeout = 2.0,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Check the formulas of a manuscript, with no set-up."""
    from proofcheck.claims.cache import Cache
    from proofcheck.claims.workers import Workers
    from proofcheck.reading.documents import read_document
    from proofcheck.scan.checks import checks_of
    from proofcheck.scan.deciding import decide_checks
    from proofcheck.scan.findings import render, status_of

    document = read_document(paper, config, root)
    cache = Cache() if no_cache else Cache.beside(paper)
    with Workers(jobs) as workers, progress_bar("scanning") as progress:
        scanned = decide_checks(checks_of(document), workers, cache, timeout, progress=progress)
    finish(render(document, scanned, format, everything), status_of(document, scanned))
