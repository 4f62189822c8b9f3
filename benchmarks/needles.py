"""How well narrow failures are found: python benchmarks/needles.py [--every N] FILE.jsonl...

Each true problem is made slightly stronger in several ways. A variant may still be true, so those that are neither
refuted nor proved are listed: the refuter's misses are among them.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from pathlib import Path

from proofcheck.kernel import judge
from proofcheck.reading.problem import read_record
from proofcheck.search import decide, refuting
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.terms import Obligation, make, show

SLIGHT = Fraction(1, 100_000)


def variants(problem: Obligation) -> Iterator[Obligation]:
    claim, assumptions = problem.claim, problem.assumptions
    if claim.op in ("le", "lt", "ge", "gt"):
        small, large = claim.args if claim.op in ("le", "lt") else claim.args[::-1]
        if claim.op in ("le", "ge"):
            yield replace(problem, claim=small < large)
        yield replace(problem, claim=small + SLIGHT * make("abs", small) <= large)
    for index, assumption in enumerate(assumptions):
        if (formula := assumption.formula).op in ("le", "lt", "ge", "gt"):
            small, large = formula.args if formula.op in ("le", "lt") else formula.args[::-1]
            wider = assumption._replace(formula=small <= large + SLIGHT)
            yield replace(problem, assumptions=(*assumptions[:index], wider, *assumptions[index + 1 :]))


def refuted(problem: Obligation, budget: Budget) -> bool:
    with suppress(Exhausted):
        for certificate in chain(refuting.quick(problem, budget), refuting.thorough(problem, budget)):
            return judge(problem, certificate).verdict in ("refuted", "undefined")
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only each N-th variant")
    parser.add_argument("--timeout", type=float, default=0.5, help="for the refuter, and again for the prover")
    options = parser.parse_args()
    records = [json.loads(line) for path in options.files for line in path.read_text().splitlines() if line.strip()]
    problems = [variant for record in records if record["truth"] for variant in variants(read_record(record))]
    counts: Counter[str] = Counter()
    seconds = []
    for problem in problems[:: options.every]:
        start = time.process_time()
        if refuted(problem, Budget.of_seconds(options.timeout)):
            seconds.append(time.process_time() - start)
            counts["refuted"] += 1
            continue
        verdict = decide(problem, Budget.of_seconds(options.timeout)).judgement.verdict
        counts[verdict if verdict in ("proved", "unknown") else "refuted late"] += 1
        if verdict != "proved":
            print(verdict, "; ".join(map(show, problem.premises)), "|-", show(problem.claim), flush=True)
    print(dict(counts), f"median CPU time to refute: {1000 * sorted(seconds)[len(seconds) // 2]:.0f} ms")


if __name__ == "__main__":
    main()
