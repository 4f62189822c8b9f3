"""Edit a manuscript and run the gate on each edit: python benchmarks/mutations.py PAPER [--count N]

A mutant changes one constant, exponent, sign, relation or range in a formula that the lock holds. The cross-check,
which shares nothing with the provers, labels it: false if a draw breaks a proved link, and held if every draw holds.
One that the gate passes without deciding anything is unseen, and counts as missed.
A harmless edit is harmless by construction. The manuscript must be one file.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from proofcheck.gate.lock import Lock, read_lock
from proofcheck.gate.passages import Passage, passages_of
from proofcheck.reading.documents import read_document

OPPOSITES = {"+": "-", "-": "+", "<": ">", ">": "<", "=": "<", "leq": "geq", "geq": "leq", "lesssim": "gtrsim"}
OPPOSITES |= {"gtrsim": "lesssim", "le": "ge", "ge": "le", "approx": "gtrsim"}
SYMBOL = r"(?:\\[a-z]+|\d+|[A-Za-z])(?:_\{\w\})?"
RESPELLINGS = {
    "synonyms": [
        (r"\\leq\b", r"\\leqslant"),
        (r"\\geq\b", r"\\ge"),
        (r"\\frac\b", r"\\dfrac"),
        (r"\\bm\b", r"\\boldsymbol"),
    ],
    "sizes": [(r"\\left(?=[(\[])", r"\\Bigl"), (r"\\right(?=[)\]])", r"\\Bigr"), (r"\\[lr]Vert(?![a-z])", r"\\|")],
    "braces": [(r"([_^])\{(\w)\}(?!\w)", r"\1\2 ")],
    "spacing": [(r"(?<=[)}])d(?=\\mu|\\bm)", r"\\,\\mathrm{d}"), (r"(?<=[\w})])\+", " + ")],
    "line ends": [("\n", "\r\n")],
    "numbers": [(r"(?m)(?<=\$\$ \()(\d+)(?=\)$)", lambda number: str(int(number[0]) + 1))],
    "prose": [(r"(?m)^(Then|Therefore|Moreover),", r"Recall that $1 + 1 = 2$ and that $q > 0$. \1,")],
}


class Edit(NamedTuple):
    kind: str
    text: str
    where: str


class Result(NamedTuple):
    edit: Edit
    stopped: bool
    label: str
    seconds: float
    refuted: bool = False


def replaced(kind: str, passage: Passage, start: int, end: int, new: str) -> Edit:
    text = passage.place.source.text
    line = text.count("\n", 0, start) + 1
    where = f"line {line}: {text[max(start - 20, passage.place.start) : start]}[{text[start:end]} -> {new}]"
    return Edit(kind, text[:start] + new + text[end:], " ".join(where.split()))


def found(pattern: str, passage: Passage) -> Iterator[re.Match[str]]:
    place = passage.place
    return re.compile(pattern).finditer(place.source.text, place.start, place.end)


def mutants(passage: Passage, is_range: bool) -> Iterator[Edit]:
    def edit(kind: str, match: re.Match[str], new: str) -> Edit:
        return replaced("range or definition" if is_range else kind, passage, *match.span(), new)

    for match in found(r"(?<!_\{)(?<![_\d])(?<!\[0,)(?<!\[)\d+(?!\d|\)\s*\n)", passage):
        is_exponent = re.search(r"\^\{?-?$", match.string[match.start() - 3 : match.start()])
        yield edit("exponent" if is_exponent else "constant", match, str(int(match[0]) + 1))
    for match in found(r"(?<=\^\{)(?=-?\\(?:frac|gamma|kappa))", passage):
        yield edit("exponent", match, "1+" if match.string[match.end()] != "-" else "1")
    for match in found(r"[-+]", passage):
        yield edit("sign", match, OPPOSITES[match[0]])
    for match in found(r"(?<!:)[<>=]|(?<=\\)(?:leq?|geq?|lesssim|gtrsim|approx)(?![a-z])", passage):
        yield edit("relation", match, OPPOSITES[match[0]])


def rewritings(passage: Passage) -> Iterator[Edit]:
    for match in found(rf"(?<=[({{])({SYMBOL})\+({SYMBOL})(?=[)}}])", passage):
        yield replaced("commuted", passage, *match.span(), f"{match[2]}+{match[1]}")
    for match in found(rf"(?<=\{{)(\\[a-z]+)\(({SYMBOL})\+1\)(?=\}})", passage):
        yield replaced("multiplied out", passage, *match.span(), f"{match[1]} {match[2]}+{match[1]}")
    for match in found(r"(?<=\^\{)\\frac\{(\w)\}\{(\\?\w+)\}(?=\})", passage):
        yield replaced("slashed", passage, *match.span(), f"{match[1]}/{match[2]}")


def weakenings(passage: Passage) -> Iterator[Edit]:
    """A larger constant before a measure or a norm, at the end of a chain of upper bounds."""
    if passage.link and passage.link is passage.formula.links[-1] and (relation := passage.link.relation):
        bound = r"\s*(?=\d*(?:\\left\(C|C|M_\{f_\{\\mu\}\})?(?:\\mu|\\lVert|\+))"
        if relation.head == "\\le" and (match := re.compile(bound).match(relation.source.text, relation.end)):
            yield replaced("weakened", passage, *match.span(), " 2\\cdot ")


def whole_edits(text: str) -> Iterator[Edit]:
    for kind, rules in RESPELLINGS.items():
        edited = text
        for pattern, new in rules:
            edited = re.sub(pattern, new, edited)
        yield Edit("respelt", edited, kind)
    parts = re.split(r"(?m)^(?=(?:[A-Z]\.)?\d+(?:\.\d+)+ [A-Z$]|\\(?:sub)*section|#+ )", text)
    if len(parts) > 3:
        yield Edit("moved", "".join([*parts[:-3], parts[-2], parts[-3], parts[-1]]), "two sections change places")


def sample(edits: list[Edit], count: int, rng: random.Random) -> list[Edit]:
    """Equally many of each kind."""
    kinds = {
        kind: list({e.text: e for e in edits if e.kind == kind}.values())
        for kind in dict.fromkeys(e.kind for e in edits)
    }
    return [edit for group in kinds.values() for edit in rng.sample(group, min(len(group), -(-count // len(kinds))))]


def gate(options: argparse.Namespace, lock: Lock, draws: int, edit: Edit) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder) / options.paper.name
        paper.write_bytes(edit.text.encode())
        command = [sys.executable, "-m", "proofcheck", "gate", str(paper), "--lock", str(options.lock), "--no-cache"]
        command += ["--format", "json", *(["--jobs", "1", "--fuzz", str(draws)] if draws else [])]
        start = time.monotonic()
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.monotonic() - start
    if run.returncode not in (0, 1) or not run.stdout:
        return Result(edit, False, "crashed", seconds)
    data = json.loads(run.stdout)
    proved = [each for each in data["claims"] if (old := lock.claims.get(each["id"])) and old.verdict == "proved"]
    checks = [each["cross_check"] for each in proved if "cross_check" in each]
    others = any(
        each["level"] == "error" and ("cross_check" not in each or each not in proved) for each in data["claims"]
    )
    refuted = any(each.get("change") == "new refutation" for each in data["claims"])
    if any(check["failure"] for check in checks):
        label = "false"
    elif checks and all(check["inside"] for check in checks) and not others:
        label = "held"
    else:
        label = "unlabelled" if run.returncode or data["rechecked"] else "unseen"
    return Result(edit, run.returncode == 1, label, seconds, refuted)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paper", type=Path)
    parser.add_argument("--lock", type=Path, default=Path("proofcheck.lock"))
    parser.add_argument("--count", type=int, default=30, help="mutants; half as many local harmless edits")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print every edit")
    options = parser.parse_args()
    lock, rng, document = read_lock(options.lock), random.Random(options.seed), read_document(options.paper)
    passages = {passage.id: passage for passage in passages_of(document, expressions=True)}
    claims, proved, context = ({} for _ in range(3))
    for key, knot in lock.ties.items():
        kind, target = key.split()[:2]
        held = {id: passages[id] for id in knot.at if knot.state == "equal"}
        (claims if kind == "claim" else context).update(held)
        proved.update(held if kind == "claim" and lock.claims[target].verdict == "proved" else {})
    proved |= {id: passages[id] for id, each in lock.relations.items() if each.verdict == "proved"}

    harmful = [edit for held in (proved, context) for each in held.values() for edit in mutants(each, held is context)]
    harmless = [edit for each in (claims | context | proved).values() for edit in rewritings(each)]
    harmless += [edit for each in proved.values() for edit in weakenings(each)]
    harmless = [*whole_edits(document.sources[0].text), *sample(harmless, options.count // 2, rng)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tried = list(pool.map(partial(gate, options, lock, 30), sample(harmful, options.count, rng)))
        passed = list(pool.map(partial(gate, options, lock, 1), harmless))
    timed = [gate(options, lock, 0, each.edit) for each in tried[:: max(1, len(tried) // 10)]]

    print(f"{len(tried)} of {len(harmful)} mutants; stopped / all, by label")
    for kind in dict.fromkeys(each.edit.kind for each in tried):
        own = [each for each in tried if each.edit.kind == kind]
        total, stopped = Counter(each.label for each in own), Counter(each.label for each in own if each.stopped)
        print(f"  {kind:20}", "  ".join(f"{label} {stopped[label]}/{total[label]}" for label in sorted(total)))
    print(f"{len(passed)} harmless edits, {sum(each.stopped for each in passed)} stopped")
    for is_context, name in ((False, "a claim"), (True, "a range or definition")):
        if seconds := [each.seconds for each in timed if (each.edit.kind == "range or definition") == is_context]:
            print(f"{name} edited, no cache: median {statistics.median(seconds):.1f} s, most {max(seconds):.1f} s")
    missed = [each for each in tried if not each.stopped and each.label in ("false", "unseen", "crashed")]
    alarms = [each for each in passed if each.stopped or each.label == "crashed"]
    doubtful = [each for each in tried if each.stopped and each.label == "held" and not each.refuted]
    groups = {"MISSED": missed, "FALSE ALARM": alarms, "stopped with no counterexample": doubtful}
    for title, group in (groups | ({"ran": tried + passed} if options.show else {})).items():
        for edit, stopped, label, seconds, _ in group:
            print(f"{title}: {edit.where} ({label}, {'stopped' if stopped else 'passed'}, {seconds:.1f} s)")
    return bool(missed or alarms)


if __name__ == "__main__":
    sys.exit(main())
