"""The command line. A command's file imports what does the work only when the command runs."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from copy import copy
from typing import Annotated

import typer

from proofcheck import __version__
from proofcheck.cli import check, explain, gate, init, prove, read, report, scan, solve, verify
from proofcheck.cli.common import InputError

app = typer.Typer(
    help="A test suite for the estimates in a maths paper.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
FORMULA_FIRST = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
"""For a command that takes a formula, which may begin with a minus sign."""

app.command()(check.check)
app.command()(check.demo)
app.command(context_settings=FORMULA_FIRST)(prove.prove)
app.command(context_settings=FORMULA_FIRST)(solve.solve)
app.command(context_settings=FORMULA_FIRST)(read.read)
app.command()(scan.scan)
app.command()(gate.gate)
app.command()(init.init)
app.command()(verify.verify)
app.command()(explain.explain)
app.command()(report.report)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"proofcheck {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show it and exit.")
    ] = False,
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # Imports and replays make many objects and few cycles.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        _narrowed(sys.argv[1:] if arguments is None else arguments)(args=arguments, prog_name="proofcheck")
    except Exception as error:
        sys.exit(_complain(error))


def _narrowed(arguments: Sequence[str]) -> typer.Typer:
    """The application with only the command that is asked for, as building the others' options takes time."""
    narrow = copy(app)
    asked = [each for each in app.registered_commands if each.callback and each.callback.__name__ in arguments[:1]]
    narrow.registered_commands = asked or app.registered_commands
    return narrow


def _complain(error: Exception) -> int:
    import traceback

    from proofcheck.claims.sources import ClaimError, Place
    from proofcheck.reading.errors import ReadError
    from proofcheck.report.runs import write_error
    from proofcheck.report.terminal import Page

    page, status = Page(colour=sys.stderr.isatty() and not os.environ.get("NO_COLOR")), 2
    if isinstance(error, OSError) and error.filename:
        error = ClaimError(f"{error.filename}: {error.strerror}", Place())
    elif isinstance(error, InputError | ReadError):
        error = ClaimError(str(error), Place())
    elif not isinstance(error, ClaimError):
        page.verbatim("".join(traceback.format_exception(error)))
        error, status = ClaimError("internal error; the lines above say where", Place()), 4
    write_error(page, error)
    print(page, file=sys.stderr)
    return status
