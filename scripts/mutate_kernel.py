"""Mutation testing of the kernel: weaken one check at a time, in a copy of the tree, and see that a test fails.

Usage: python scripts/mutate_kernel.py [--sample N] [--seed N] [PATTERN...]
A pattern selects the mutants whose description holds it, such as `signs.py` or `logic.py:19:`.
"""

import argparse
import ast
import os
import resource
import shutil
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parent.parent
ALGEBRA = "kernel/test_arithmetic.py kernel/test_algebra.py"
TESTS = {
    "kernel/logic.py": "kernel/test_logic.py",
    "kernel/replay.py": "kernel/test_logic.py",
    "kernel/analysis.py": "kernel/test_analysis.py",
    "kernel/axioms.py": "kernel/test_axioms.py",
    "kernel/definitions.py": "kernel/test_axioms.py",
    "kernel/pointwise.py": "kernel/test_certificates.py",
    "kernel/smt.py": "kernel/test_arithmetic.py",
    "kernel/identity.py": "kernel/test_arithmetic.py",
    "kernel/subdivision.py": "kernel/test_arithmetic.py",
    "kernel/algebra.py": ALGEBRA,
    "kernel/signs.py": ALGEBRA,
    "kernel/smtlib.py": ALGEBRA,
    "kernel/points.py": "refuting/test_points.py",
    "kernel/constants.py": "kernel/test_near_misses.py refuting/test_points.py",
    "kernel/intervals.py": "intervals/test_enclosure.py",
    "kernel/covers.py": "intervals/test_rules.py",
    "kernel/induction.py": "intervals/test_rules.py",
    "terms/domains.py": "terms/test_domains.py",
    "terms/calculus.py": "terms/test_calculus.py kernel/test_analysis.py",
    "terms/substitution.py": "terms/test_terms.py",
}
"""For each file under proofcheck/, the files under tests/ that should notice a fault in it."""
SECONDS, MEMORY = 30, 4 << 30
NEIGHBOURS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
OTHER_SIGNS = {
    "POSITIVE": "NONNEGATIVE",
    "NEGATIVE": "NONPOSITIVE",
    "NONNEGATIVE": "NONZERO",
    "NONZERO": "NONNEGATIVE",
}


class Mutant(NamedTuple):
    file: str
    source: str
    description: str


def variants(node: ast.AST) -> Iterator[ast.expr]:
    """What to put in place of a side condition, a guard or a comparison."""
    match node:
        case ast.Call(func=ast.Name(id="require")):
            yield ast.Constant(None)
        case ast.Call(func=ast.Name(id="implies"), args=[_, kept]):
            yield kept
        case ast.Call(func=ast.Attribute(attr="_need" | "_need_denominators"), args=[kept, *_]):
            yield kept
        case ast.BoolOp(op=ast.And(), values=parts):
            yield from (ast.BoolOp(ast.And(), [ast.Constant(True), *(p for p in parts if p is not q)]) for q in parts)
        case ast.Compare(left=left, ops=[op], comparators=right) if type(op) in NEIGHBOURS:
            if not any(name in ast.unparse(node) for name in ("MAX_", "FAR", "bits")):  # limits of size prove nothing
                yield ast.Compare(left, [NEIGHBOURS[type(op)]()], right)
        case ast.Name(id=name, ctx=ast.Load()) if name in OTHER_SIGNS:
            yield ast.Name(OTHER_SIGNS[name])


def mutants(tree: Path, file: str) -> Iterator[Mutant]:
    source = (tree / "proofcheck" / file).read_bytes()
    starts = [0, *accumulate(len(line) for line in source.splitlines(keepends=True))]
    for node in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.expr)):
        for variant in variants(node):
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[node.end_lineno - 1] + node.end_col_offset  # type: ignore[operator]
            new = ast.unparse(variant)
            description = f"{file}:{node.lineno}: {ast.unparse(node)[:90]}  ->  {new[:90]}"
            yield Mutant(file, f"{source[:start].decode()}({new}){source[end:].decode()}", description)


def passes(tree: Path, files: str) -> bool:
    """Run the tests in a child, which finds the libraries loaded and imports proofcheck from the copy."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os.chdir(tree)
        sys.path[:1] = [str(tree)]
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        options = ["-xq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider"]
        os._exit(pytest.main([*options, *(f"tests/{file}" for file in files.split())]))
    finally:
        os._exit(1)


def is_killed(tree: Path, mutant: Mutant) -> bool:
    path = tree / "proofcheck" / mutant.file
    original = path.read_bytes()
    path.write_bytes(mutant.source.encode())
    try:
        return not passes(tree, TESTS[mutant.file])
    finally:
        path.write_bytes(original)
        # Python would trust bytecode of the same second and size.
        for stale in path.parent.glob(f"__pycache__/{path.stem}.*"):
            stale.unlink()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=[""])
    parser.add_argument("--sample", type=int, default=sys.maxsize)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for library in ("flint", "mpmath", "sympy", "z3"):
        import_module(library)
    sys.dont_write_bytecode = False
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        for part in ("proofcheck", "scripts", "tests"):
            shutil.copytree(ROOT / part, tree / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", tree)
        chosen = [m for file in TESTS for m in mutants(tree, file) if any(p in m.description for p in options.patterns)]
        chosen = Random(options.seed).sample(chosen, min(options.sample, len(chosen)))
        for files in dict.fromkeys(TESTS[mutant.file] for mutant in chosen):
            if not passes(tree, files):
                sys.exit(f"the tests fail with no mutation: {files}")
        killed = 0
        for count, mutant in enumerate(chosen, 1):
            killed += (dead := is_killed(tree, mutant))
            print(f"{count}/{len(chosen)} {'killed' if dead else 'SURVIVED'} {mutant.description}", flush=True)
    print(f"{killed} of {len(chosen)} mutants killed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
