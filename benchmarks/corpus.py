"""Run a file of labelled problems through the command line, the Python API and pytest.

    python benchmarks/corpus.py problems.jsonl [--timeout 2] [--through cli api pytest] [--beside COMMAND] [--parts]

Each line has "claim" and "truth", and may have "vars", "assume", "fixed" and "as". Each way runs on one core, with no
cache and no cross-check. The exit status is 1 if any verdict of ours contradicts a label. COMMAND is another tool,
which is given the file and prints a JSON line with a "verdict" for each problem, in order.
"""

import argparse
import hashlib
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from measuring import PROOFCHECK, Measured, measure

LEMMA_FILE = """
import json
from pathlib import Path

from proofcheck import Result

corpus = Result("Corpus")
for number, problem in enumerate(json.loads(Path("problems.json").read_text())):
    corpus.claim(**problem, whole=True, id=str(number))
"""
API_SCRIPT = """
import json
from pathlib import Path

import proofcheck

for problem in json.loads(Path("problems.json").read_text()):
    try:
        print(proofcheck.prove(**problem).verdict)
    except proofcheck.ClaimError:
        print("error")
"""


def as_options(record: dict, seconds: float) -> dict:
    sorts = record.get("vars", {})
    return {
        "formula": record["claim"],
        "assume": record.get("assume", []),
        "integer": [name for name, sort in sorts.items() if sort == "int"],
        "real": [name for name, sort in sorts.items() if sort == "real"],
        "fixed": record.get("fixed", []),
        "limit": record.get("as") or "",
        "effort": seconds,
    }


def through_cli(folder: Path, seconds: float) -> tuple[list[str], Measured]:
    done = measure([*PROOFCHECK, "prove", "--batch", "batch.jsonl", "--jobs", "1", "--timeout", str(seconds)], folder)
    return [json.loads(line)["verdict"] for line in done.output.splitlines()], done


def through_api(folder: Path, seconds: float) -> tuple[list[str], Measured]:
    done = measure([sys.executable, "-c", API_SCRIPT], folder)
    return done.output.split(), done


def through_pytest(folder: Path, seconds: float) -> tuple[list[str], Measured]:
    (folder / "lemmas").mkdir()
    (folder / "lemmas" / "corpus.py").write_text(LEMMA_FILE)
    options = ["--proofcheck-fuzz=0", "--proofcheck-no-cache", "--junitxml=results.xml", "--tb=no", "-q"]
    done = measure([sys.executable, "-m", "pytest", "lemmas", *options], folder)
    marks = [
        case.find(".//property[@name='verdict']") for case in ElementTree.parse(folder / "results.xml").iter("testcase")
    ]
    return ["error" if mark is None else mark.get("value") for mark in marks], done


WAYS = {"cli": through_cli, "api": through_api, "pytest": through_pytest}


def held_out(record: dict) -> bool:
    """A third of the problems, with their false variants, which are never used in tuning the search."""
    return int(hashlib.sha256(record["id"].partition("~")[0].encode()).hexdigest(), 16) % 3 == 0


def show_row(name: str, answers: list[tuple[dict, str]], done: Measured | None = None) -> int:
    """Prints the counts, and returns the number of wrong verdicts."""
    pairs = [(record["truth"], verdict) for record, verdict in answers]
    true, errors = sum(truth for truth, _ in pairs), sum(verdict == "error" for _, verdict in pairs)
    proved, refuted = pairs.count((True, "proved")), pairs.count((False, "refuted")) + pairs.count((False, "undefined"))
    wrong = sum(verdict in ("proved", "refuted", "undefined", "vacuous") for _, verdict in pairs) - proved - refuted
    decided = f"{f'{proved}/{true}':>10}{f'{refuted}/{len(pairs) - true}':>10}"
    print(f"{name:12}{decided}{wrong:7}{errors:8}{done or ''}", flush=True)
    return wrong


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--timeout", type=float, default=2.0)
    parser.add_argument("--through", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--beside", metavar="COMMAND")
    parser.add_argument("--parts", action="store_true", help="also count the held-out third, and each family")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    records = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    print(f"{'':12}{'proved':>10}{'refuted':>10}{'wrong':>7}{'errors':>8}{Measured.HEADER}")
    wrong = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "problems.json").write_text(json.dumps([as_options(record, arguments.timeout) for record in records]))
        unlabelled = [{key: r[key] for key in ("vars", "assume", "claim", "as", "fixed") if key in r} for r in records]
        (folder / "batch.jsonl").write_text("\n".join(map(json.dumps, unlabelled)))
        for way in arguments.through:
            verdicts, done = WAYS[way](folder, arguments.timeout)
            answers = list(zip(records, verdicts, strict=True))
            wrong += show_row(way, answers, done)
    if arguments.parts:
        for part, wanted in (("tuning", False), ("held out", True)):
            show_row(f" {part}", [answer for answer in answers if held_out(answer[0]) == wanted])
        for family in sorted({record["family"] for record in records}):
            show_row(f" {family}", [answer for answer in answers if answer[0]["family"] == family])
    if arguments.beside:
        done = measure([*shlex.split(arguments.beside), str(arguments.file)], Path.cwd())
        verdicts = [json.loads(line)["verdict"] for line in done.output.splitlines()]
        show_row("beside", list(zip(records, verdicts, strict=True)), done)
    return wrong > 0


if __name__ == "__main__":
    sys.exit(main())
