"""Run a file of labelled problems through the command line, the Python API and pytest.

    python benchmarks/corpus.py problems.jsonl [--timeout 2] [--through cli api pytest]

Each line has "claim" and "truth", and may have "vars", "assume", "fixed" and "as". Each way runs on one worker, with
no cache and no cross-check. The exit status is 1 if any verdict contradicts a label.
"""

import argparse
import json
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


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--timeout", type=float, default=2.0)
    parser.add_argument("--through", nargs="+", choices=WAYS, default=list(WAYS))
    arguments = parser.parse_args()
    records = [json.loads(line) for line in arguments.file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
    true = sum(record["truth"] for record in records)
    print(f"{'':8}{'proved':>10}{'refuted':>10}{'wrong':>7}{'errors':>8}{Measured.HEADER}")
    any_wrong = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "problems.json").write_text(json.dumps([as_options(record, arguments.timeout) for record in records]))
        unlabelled = [{key: r[key] for key in ("vars", "assume", "claim", "as", "fixed") if key in r} for r in records]
        (folder / "batch.jsonl").write_text("\n".join(map(json.dumps, unlabelled)))
        for way in arguments.through:
            verdicts, done = WAYS[way](folder, arguments.timeout)
            pairs = list(zip((record["truth"] for record in records), verdicts, strict=True))
            proved, refuted = (
                pairs.count((True, "proved")),
                pairs.count((False, "refuted")) + pairs.count((False, "undefined")),
            )
            wrong = sum(verdict not in ("unknown", "error") for verdict in verdicts) - proved - refuted
            any_wrong |= wrong > 0
            counts = (
                f"{f'{proved}/{true}':>10}{f'{refuted}/{len(records) - true}':>10}{wrong:7}{verdicts.count('error'):8}"
            )
            print(f"{way:8}{counts}{done}", flush=True)
    return any_wrong


if __name__ == "__main__":
    sys.exit(main())
