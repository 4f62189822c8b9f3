"""How many false problems get a proved repair: python benchmarks/repairs.py [--show] FILE.jsonl...

Refuting and repairing share one budget. Each repaired claim is also cross-checked.
"""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

from proofcheck.claims.crosscheck import cross_check
from proofcheck.reading.problem import read_record
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.search.repairs import repairs


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--timeout", type=float, default=2.0)
    parser.add_argument("--show", action="store_true", help="print each claim with its repair")
    options = parser.parse_args()
    records = [json.loads(line) for path in options.files for line in path.read_text().splitlines() if line.strip()]
    kinds: Counter[str] = Counter()
    seconds, contradicted = [], 0
    for record in (record for record in records if not record["truth"]):
        obligation, budget = read_record(record), Budget.of_seconds(options.timeout)
        start = time.process_time()
        counterexample = decide(obligation, budget).judgement.counterexample
        repair = next(repairs(obligation, budget, (), counterexample), None) if counterexample else None
        seconds.append(time.process_time() - start)
        kinds[repair.kind if repair else "none"] += 1
        if repair and cross_check(repair.obligation).failure is not None:
            contradicted += 1
            print("CONTRADICTED", record["id"], repair.description)
        if options.show:
            words = repair.description if repair else "NONE"
            print(f"{seconds[-1]:.2f} s  {', '.join(record['assume'])} |- {record['claim']}  ==>  {words}", flush=True)
    total = kinds.total()
    print(f"repaired {total - kinds['none']} of {total}: {dict(kinds.most_common())}")
    print(f"CPU seconds: median {sorted(seconds)[total // 2]:.2f}, most {max(seconds):.2f}, in all {sum(seconds):.1f}")
    return bool(contradicted)


if __name__ == "__main__":
    sys.exit(main())
