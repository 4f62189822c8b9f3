"""`proofcheck gate`."""

from pathlib import Path
from typing import Annotated

import typer

from proofcheck.cli.common import Format, Formats, Fuzz, Jobs, NoCache, Timeout, finish, progress_bar
from proofcheck.cli.scan import Config, Paper, Root

LockFile = Annotated[Path, typer.Option(metavar="FILE", help="What the accepted revision came to.")]
LemmasIfAny = Annotated[Path | None, typer.Option(metavar="DIR", help="Lemma files. Default: ./lemmas, if present.")]
Update = Annotated[bool, typer.Option("--update", help="Accept this revision: rewrite the lock.")]
Full = Annotated[bool, typer.Option("--full", help="Decide everything again, not only what changed.")]


def gate(
    paper: Paper,
    lock: LockFile = Path("proofcheck.lock"),
    update: Update = False,
    lemmas: LemmasIfAny = None,
    full: Full = False,
    format: Formats = Format.text,
    config: Config = None,
    root: Root = None,
    fuzz: Fuzz = 0,
    timeout: Timeout = 2.0,
    jobs: Jobs = None,
    no_cache: NoCache = False,
) -> None:
    """Check a revision of a manuscript against the lock file."""
    from proofcheck.claims.cache import Cache
    from proofcheck.claims.checking import Options
    from proofcheck.claims.outcomes import Status
    from proofcheck.claims.workers import Workers
    from proofcheck.gate.lock import Lock, read_lock, write_lock
    from proofcheck.gate.output import render, verdict_line
    from proofcheck.gate.review import review
    from proofcheck.reading.documents import read_document

    document = read_document(paper, config, root)
    is_locked = lock.exists()
    old = read_lock(lock) if is_locked else Lock()
    folder = lemmas or (Path("lemmas") if Path("lemmas").is_dir() else None)
    options = Options(timeout, fuzz, Cache() if no_cache else Cache.beside(lock), repair=0)
    with Workers(jobs) as workers, progress_bar() as progress:
        found = review(document, folder, old, options, workers, full=full or update, progress=progress)
    status, ending = found.status, verdict_line(found)
    if status == Status.INTERNAL:
        ending = "An internal error; the lock is left as it was."
    elif update:
        write_lock(found.lock, lock)
        status, ending = Status.OK, f"{lock} now holds this revision."
    elif not is_locked:
        status = Status.FALSE if status == Status.FALSE else Status.BAD_INPUT
        ending = f"There is no {lock} to compare with. To start one, run the gate with --update."
    finish(render(found, format, ending, status, accepted=update and not status), status)
