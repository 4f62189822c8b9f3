"""`proofcheck check` and `proofcheck demo`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.cli.common import (
    Format,
    Formats,
    Fuzz,
    InputError,
    Jobs,
    Lemmas,
    NoCache,
    Recheck,
    Save,
    Timeout,
    finish,
    progress_bar,
)

if TYPE_CHECKING:
    from proofcheck.claims.checking import Options
    from proofcheck.claims.outcomes import Run

PACKAGE = Path(__file__).parent.parent
DEMO = PACKAGE / "demo_lemmas" if (PACKAGE / "demo_lemmas").is_dir() else PACKAGE.parent / "lemmas"
"""A wheel carries a copy of the repository's folder."""

Selectors = Annotated[
    list[str] | None, typer.Argument(metavar="[SELECTOR]...", help="A result's number or name, or the start of an id.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Fail on errata and open steps that are on record, too.")]
Demo = Annotated[bool, typer.Option("--demo", help="Use the paper that comes with the package.")]


def check(
    selectors: Selectors = None,
    lemmas: Lemmas = Path("lemmas"),
    strict: Strict = False,
    fuzz: Fuzz = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
    timeout: Timeout = 2.0,
    format: Formats = Format.text,
    save: Save = None,
    recheck: Recheck = None,
) -> None:
    """Check the claims in a folder of lemma files."""
    from proofcheck.cli.verify import keep_evidence
    from proofcheck.report.runs import render

    run = run_folder(lemmas, selectors or [], options_for(lemmas, timeout, fuzz, no_cache), jobs)
    print(render(run, format, strict), flush=True)
    finish("", keep_evidence(run, save, recheck, jobs) or run.status(strict))


def demo(
    selectors: Selectors = None,
    strict: Strict = False,
    fuzz: Fuzz = None,
    jobs: Jobs = None,
    no_cache: NoCache = False,
    timeout: Timeout = 2.0,
    format: Formats = Format.text,
) -> None:
    """Check the paper that comes with the package. Try `proofcheck demo 11`."""
    check(selectors, DEMO, strict, fuzz, jobs, no_cache, timeout, format)


def options_for(folder: Path, timeout: float = 2.0, fuzz: int | None = None, no_cache: bool = False) -> "Options":
    from proofcheck.claims.cache import Cache
    from proofcheck.claims.checking import Options

    # Nothing is written inside an installed package.
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "proofcheck" / "demo"
    return Options(timeout, fuzz, Cache() if no_cache else Cache.beside(home if folder.parent == PACKAGE else folder))


def run_folder(folder: Path, selectors: list[str], options: "Options", jobs: int | None, exact: bool = False) -> "Run":
    """With `exact`, a selector that is a step's id means that step alone."""
    from proofcheck.claims.checking import check_plan
    from proofcheck.claims.loading import load_paper
    from proofcheck.claims.plan import read_paper
    from proofcheck.claims.selecting import select
    from proofcheck.claims.sources import ClaimError
    from proofcheck.claims.workers import Workers

    plan = read_paper(load_paper(folder))
    if not plan.steps and not plan.errors:
        raise InputError(f"no claims are declared in {folder}")
    try:
        selected = selectors if exact and set(selectors) <= set(plan.steps) else select(plan, selectors)
    except ClaimError as unmatched:
        # The result may be missing because its file raised.
        raise (plan.errors[0] if plan.errors else unmatched) from None
    with Workers(jobs) as workers, progress_bar() as progress:
        return check_plan(plan, selected, options, workers, progress)
