"""`proofcheck explain`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.cli.check import DEMO, Demo, options_for, run_folder
from proofcheck.cli.common import Jobs, Lemmas, NoCache, Timeout, finish


def explain(
    id: Annotated[str, typer.Argument(metavar="ID", help="A claim's id, or any selector of `check`.")],
    lemmas: Lemmas = Path("lemmas"),
    demo: Demo = False,
    full: Annotated[bool, typer.Option("--full", help="Leave out no step of a long proof.")] = False,
    timeout: Timeout = 2.0,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Show a claim's proof, or its counterexample, step by step."""
    from proofcheck.report.explaining import explanation_text
    from proofcheck.report.runs import write_error
    from proofcheck.report.terminal import Page

    folder = DEMO if demo else lemmas
    run = run_folder(
        folder, [id], replace(options_for(folder, timeout, None, no_cache), repair=1, review=True), jobs, exact=True
    )
    errors = Page()
    for error in run.errors:
        write_error(errors, error)
    texts = [explanation_text(outcome, run, full=full) for outcome in run.shown]
    finish("\n\n\n".join(filter(None, [*texts, str(errors)])), run.status())
