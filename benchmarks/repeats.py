"""Are the verdicts the same on every run? python benchmarks/repeats.py [--runs 10] PROBLEMS.jsonl...

A run decides the problems and the packaged paper, on one worker and with no cache. About half of the runs go two at
a time, so that the other core is loaded. The exit status is 1 if any verdict differs.
"""

import argparse
import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import PROOFCHECK, measure


def verdicts(files: list[Path]) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as name:
        paper = measure([*PROOFCHECK, "demo", "--no-cache", "--fuzz=0", "--jobs=1", "--format=json"], Path(name))
        steps = json.loads(paper.output)
        found = {step["id"]: step["verdict"] for step in steps["claims"] + steps["repairs"]}
        for file in files:
            batch = measure([*PROOFCHECK, "prove", "--batch", str(file.resolve()), "--jobs=1"], Path(name))
            found |= {
                f"{file.name} {line['id']}": line["verdict"] for line in map(json.loads, batch.output.splitlines())
            }
    return found


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    loaded = (arguments.runs + 2) // 4 * 2
    runs = [verdicts(arguments.files) for _ in range(arguments.runs - loaded)]
    with ThreadPoolExecutor(2) as pair:
        runs += pair.map(verdicts, [arguments.files] * loaded)
    differing = [id for id in runs[0] if len({run[id] for run in runs}) > 1]
    print(f"{len(runs)} runs, {loaded} of them loaded, of {len(runs[0])} verdicts: {len(differing)} differ", *differing)
    return bool(differing)


if __name__ == "__main__":
    sys.exit(main())
