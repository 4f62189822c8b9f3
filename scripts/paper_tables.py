"""Rewrite the tables at the end of docs/paper.md from the verdicts on lemmas/: `python scripts/paper_tables.py`."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "paper.md"
FIRST_HEADING = "## Results\n"


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    body = "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)
    return f"## {title}\n\n{body}"


def tables() -> str:
    # A cache may hold other counterexamples than those that today's search finds.
    options = ["--format", "json", "--fuzz", "0", "--no-cache"]
    command = [sys.executable, str(ROOT / "scripts" / "check_lemma.py"), *options]
    run = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    results = [(result["name"], result["text"]) for result in run["results"]]
    refuted = [
        (f"`{step['id']}`", f"`{step['formula']}`", f"`{found['setting']}`: {found['outcome']}")
        for step in run["claims"]
        if (found := step.get("counterexample"))
    ]
    repairs = [
        (", ".join(f"`{id}`" for id in step["mends"]), f"`{step['formula']}`", given(step), step["verdict"])
        for step in run["repairs"]
        if step.get("mends")
    ]
    undecided = [(f"`{step['id']}`", step["open"]) for step in run["claims"] if step["verdict"] == "unknown"]
    return "\n".join(
        [
            table("Results", ("Result", "Standing"), results),
            table("Refuted steps", ("Step", "Formula", "Counterexample"), refuted),
            table("Repairs", ("Mends", "Formula", "Given", "Verdict"), repairs),
            table("Open steps", ("Step", "Why"), undecided),
        ]
    )


def given(step: dict[str, list[str]]) -> str:
    return " ".join(f"`{note[7:]}`" for note in step.get("notes", ()) if note.startswith("given: "))


if __name__ == "__main__":
    introduction = PAGE.read_text(encoding="utf-8").partition(FIRST_HEADING)[0]
    PAGE.write_text(introduction + tables(), encoding="utf-8")
