"""Options and plumbing that the commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer


class Format(StrEnum):
    text = "text"
    json = "json"
    sarif = "sarif"
    github = "github"


class BriefFormat(StrEnum):
    text = "text"
    json = "json"


def _budget(seconds: float) -> float:
    if not 0 < seconds <= 86_400:
        raise typer.BadParameter("it must be more than 0 and at most 86400")
    return seconds


def _second_solver(name: str | None) -> str | None:
    if name not in (None, "cvc5"):
        raise typer.BadParameter("the only second solver is cvc5")
    if name and not find_spec(name):
        raise typer.BadParameter("cvc5 is not installed; it is this package's optional extra `cvc5`")
    return name


Formats = Annotated[Format, typer.Option("--format", help="The form of the output.")]
BriefFormats = Annotated[BriefFormat, typer.Option("--format", help="The form of the output.")]
Jobs = Annotated[int | None, typer.Option("--jobs", min=1, metavar="N", help="Workers. Default: one per core.")]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", callback=_budget, help="The budget for each claim, counted in work.")
]
Fuzz = Annotated[int | None, typer.Option(min=0, metavar="N", help="Draws for each cross-check; 0 turns it off.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write saved certificates.")]
Lemmas = Annotated[Path, typer.Option(metavar="DIR", help="The folder of lemma files.")]
Save = Annotated[Path | None, typer.Option(metavar="FILE", help="Save the certificates, for `proofcheck verify`.")]
Recheck = Annotated[
    str | None, typer.Option(metavar="cvc5", callback=_second_solver, help="Re-check each step that z3 settled.")
]
Assume = Annotated[list[str] | None, typer.Option("--assume", metavar="FORMULA", help="Repeatable.")]
Integer = Annotated[list[str] | None, typer.Option(metavar="NAME", help="An integer variable. Repeatable.")]
Fixed = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Hidden constants may depend on it. Repeatable.")]
Along = Annotated[str | None, typer.Option("--as", metavar="LIMIT", help="A limit, such as 'n -> oo'.")]


class InputError(Exception):
    """Bad usage or unreadable input: it is printed without a traceback, and the exit status is 2."""


def finish(output: object, status: int = 0) -> NoReturn:
    if text := str(output):
        print(text, flush=True)
    raise typer.Exit(int(status))


@contextmanager
def progress_bar(title: str = "checking") -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the number done and the total. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    # No refreshing thread: workers are forked while the bar is up.
    columns = (title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    quiet = {"auto_refresh": False, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=Console(stderr=True), transient=True, **quiet) as bar:  # type: ignore[arg-type]
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
