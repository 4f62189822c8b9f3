"""Start-up, one lemma, the whole paper and its report, each from process start: python benchmarks/timings.py"""

import argparse
import tempfile
from pathlib import Path

from measuring import PROOFCHECK, Measured, measure

CASES = {
    # Name: the command, whether a first run fills the cache, and the aim in seconds on two cores.
    "start": (["prove", "x^2 + y^2 >= 2*x*y"], False, 0.5),
    "start, z3": (["prove", "x^3 + 2 >= 3*x", "--assume", "x >= 0"], False, 0.5),
    "lemma": (["demo", "11", "--no-cache"], False, 8),
    "lemma, cached": (["demo", "11"], True, 2),
    "paper": (["demo", "--no-cache"], False, 20),
    "paper, cached": (["demo"], True, 4),
    "report, cached": (["report", "--demo", "-o", "report.html"], True, 5),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="start, lemma, paper or report")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown")
    arguments = parser.parse_args()
    print(f"{'':16}{'aim s':>6}{Measured.HEADER}{'status':>8}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for case, (command, cached, aim) in CASES.items():
            if arguments.only and case.partition(",")[0] not in arguments.only:
                continue
            runs = [measure([*PROOFCHECK, *command], folder) for _ in range(arguments.runs + cached)][cached:]
            median = sorted(runs, key=lambda run: run.wall)[len(runs) // 2]
            print(f"{case:16}{aim:6}{median}{median.status:8}", flush=True)
        if (page := folder / "report.html").exists():
            print(f"The report has {page.stat().st_size / 1e6:.2f} MB; the aim is under 3.")


if __name__ == "__main__":
    main()
