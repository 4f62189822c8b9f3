"""Reading and scanning manuscripts: time, memory, growth with size, and scores on labelled LaTeX.

python benchmarks/manuscripts.py --formulas FORMULAS.jsonl --errata ERRATA.jsonl PAPER...
"""

import argparse
import json
import math
import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from measuring import PROOFCHECK, Measured, measure

from proofcheck.reading import plain
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.formulas import shape_text
from proofcheck.reading.latex.tree import canonical
from proofcheck.search.numeric import function
from proofcheck.terms import NUMERIC, Term, substitute, var

READ = "import sys, pathlib, proofcheck.reading.documents as d; d.read_document(pathlib.Path(sys.argv[1]))"
COPIES = 10


def scan(paper: Path) -> Measured:
    return measure([*PROOFCHECK, "scan", "--no-cache", "--format", "json", str(paper)], Path.cwd())


def enlarged(paper: Path, folder: Path) -> Path:
    """A copy of the project with its body several times over."""
    copy = Path(shutil.copytree(paper.parent, folder / "paper", copy_function=shutil.copyfile)) / paper.name
    head, begin, rest = paper.read_text(encoding="utf-8").rpartition("\\begin{document}")
    body, end, _ = rest.partition("\\end{document}")
    copy.write_text(head + begin + (body + "\n\n") * COPIES + end, encoding="utf-8")
    return copy


def time_paper(paper: Path, grow: bool) -> None:
    print(f"{paper}\n{'':20}{Measured.HEADER}")
    with tempfile.TemporaryDirectory() as folder:
        for name, path in [("as it is", paper), *([(f"{COPIES} times", enlarged(paper, Path(folder)))] * grow)]:
            runs = {"read": measure([sys.executable, "-c", READ, str(path)], Path.cwd()), "scan": scan(path)}
            for verb, run in runs.items():
                print(f"  {f'{verb}, {name}':<18}{run}")
            print("   ", json.loads(runs["scan"].output)["summary"])


def records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def agree(ours: Term, theirs: Term) -> bool:
    """The same relations, between sides that have the same values wherever the labelled reading is defined."""
    if theirs.sort not in NUMERIC:
        same_shape = ours.op == theirs.op and len(ours.args) == len(theirs.args)
        return same_shape and all(map(agree, ours.args, theirs.args))
    names, draw = list(dict.fromkeys((*theirs.free, *ours.free))), random.Random(0)
    values = [function(term, *names) for term in (ours, theirs)]
    pairs = []
    for scale in (0.5, 2, 5, 1e8) * 10:
        point = [draw.uniform(0.1, 1) * scale if draw.random() < 0.7 else draw.randint(1, 4) for _ in names]
        pairs.append([value(*point) for value in values])
    pairs = [pair for pair in pairs if math.isfinite(pair[1])]
    return bool(pairs) and all(math.isclose(*pair, rel_tol=1e-6, abs_tol=1e-300) for pair in pairs)


def as_term(answer: dict[str, Any], macros: str) -> Term:
    """The reading, with each variable named by its LaTeX."""
    names = {var(name): var(canonical(shape_text(latex, [macros]))) for name, latex in answer["names"].items()}
    return substitute(plain.read_formula(answer["reading"]), names)


def score_formulas(path: Path) -> None:
    answers = measure([*PROOFCHECK, "read", "--batch", str(path)], Path.cwd()).output.splitlines()
    counts = Counter[str]()
    for record, answer in zip(records(path), map(json.loads, answers), strict=True):
        try:
            same = "error" not in answer and agree(*(as_term(each, record["macros"]) for each in (answer, record)))
        except ReadError:
            same = False
        outcome = "refused" if "error" in answer else "read as meant" if same else "read otherwise"
        counts[outcome + ", labelled ambiguous" * (not same and record.get("ambiguous", False))] += 1
        if not same:
            print(f"  {record['id']}: {answer.get('error') or answer['reading']}")
    print(f"{path.name}:", ", ".join(f"{number} {outcome}" for outcome, number in counts.items()))


def score_errata(path: Path) -> None:
    """Each formula before and after its fix, marked as a claim, with its assumptions as comments."""
    errata, lines, owners = records(path), [], {}
    for record in errata:
        for version in ("before", "after"):
            lines += ["\\begin{lemma}", *record["macros"].splitlines()]
            lines += [f"% proofcheck: assume ${formula}$" for formula in record["assume"]]
            lines += [f"% proofcheck: integer ${name}$" for name in record["ints"]]
            lines += ["% proofcheck: claim", "\\[" + " ".join(record[version].split()) + "\\]"]
            owners[len(lines)] = (record["id"], version)
            lines.append("\\end{lemma}")
    with tempfile.TemporaryDirectory() as folder:
        (paper := Path(folder) / "errata.tex").write_text("\n".join(lines), encoding="utf-8")
        report = json.loads(scan(paper).output)
    verdicts: dict[tuple[str, str], set[str]] = {owner: set() for owner in owners.values()}
    for claim in report["claims"]:
        verdicts[owners[claim["line"]]].add(claim["verdict"])
    counts = Counter[str]()
    for (name, version), found in verdicts.items():
        outcome = next(
            (each for each in ("refuted", "undefined", "vacuous", "unknown", "proved") if each in found), "unread"
        )
        counts[f"{outcome} {version} the fix"] += 1
        if outcome != ("refuted" if version == "before" else "proved"):
            print(f"  {name}: {outcome} {version} the fix")
    for error in report["errors"]:
        print(f"  line {error['line']}: {error['message']}")
    print(f"{path.name}: of {len(errata)},", ", ".join(f"{number} {outcome}" for outcome, number in counts.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("papers", nargs="*", type=Path, metavar="PAPER")
    parser.add_argument("--formulas", type=Path, help="records with `latex`, `macros`, `reading` and `names`")
    parser.add_argument("--errata", type=Path, help="records with `before`, `after`, `assume`, `ints` and `macros`")
    parser.add_argument("--grow", action="store_true", help=f"also time each paper at {COPIES} times its size")
    options = parser.parse_args()
    if options.formulas:
        score_formulas(options.formulas)
    if options.errata:
        score_errata(options.errata)
    for paper in options.papers:
        time_paper(paper, options.grow)


if __name__ == "__main__":
    main()
