"""`proofcheck init`."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from proofcheck.cli.common import InputError, finish

STARTER = Path(__file__).parent.parent / "gate" / "starter"
LEMMAS, WORKFLOW = Path("lemmas"), Path(".github/workflows/proofcheck.yml")


def init(
    paper: Annotated[Path, typer.Argument(metavar="[PAPER]", help="The manuscript, from here.")] = Path("paper.tex"),
) -> None:
    """Start lemmas/ and a CI workflow in this folder. Nothing is overwritten."""
    from proofcheck.report.terminal import Page

    if paper.is_absolute() or "${{" in str(paper) or not str(paper).isprintable():
        raise InputError("give the manuscript's path from the top of the repository, without `${{` or a line break")
    workflow = (STARTER / "workflow.yml").read_text(encoding="utf-8")
    files = {WORKFLOW: workflow.replace('"paper.tex"', json.dumps(paper.as_posix(), ensure_ascii=False))}
    page = Page()
    if LEMMAS.exists() or LEMMAS.is_symlink():
        page.write(f"kept {LEMMAS}/")
    else:
        for name in ("results.py", "ties.toml"):
            files[LEMMAS / name] = (STARTER / f"{name}.txt").read_text(encoding="utf-8")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
        except FileExistsError:
            page.write(f"kept {path.as_posix()}")
        else:
            page.write(f"wrote {path.as_posix()}")
    page.gap()
    if not paper.is_file():
        page.write(f"There is no {paper} here: set PAPER in the workflow to the manuscript's path.", "yellow")
    page.write("Next, accept the manuscript as it stands, and commit proofcheck.lock:")
    page.verbatim(f"proofcheck gate {shlex.quote(paper.as_posix())} --update", "bold", indent=2)
    page.write("On GitHub, set the repository variable PROOFCHECK_SOURCE to proofcheck's path, or to git+ and its URL.")
    finish(page)
