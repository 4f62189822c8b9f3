"""docs/trust.md lists every rule and axiom of the core, and its sizes are right."""

import re
from pathlib import Path

import pytest

from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.replay import RULES

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "trust.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("heading", "table"), [("Rules", RULES), ("Axioms", AXIOMS)])
def test_the_tables_are_complete(heading, table):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    core = [name for name, function in table.items() if function.__module__.count(".") == 2]
    assert sorted(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == sorted(core)


def test_the_sizes_are_about_right():
    rows = re.findall(r"`(proofcheck/[\w/]+)`.*about ([\d,]+) lines", PAGE)
    assert len(rows) == 4
    for folder, stated in rows:
        patterns = ("*.py", "germs/*.py") if folder.endswith("kernel/") else ("**/*.py",)
        lines = sum(path.read_bytes().count(b"\n") for pattern in patterns for path in (ROOT / folder).glob(pattern))
        assert lines == pytest.approx(int(stated.replace(",", "")), rel=0.2), folder
