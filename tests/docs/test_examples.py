"""The manual's examples run, and print what it shows."""

import re
import shlex
from pathlib import Path

import paper_tables
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8")))
        if language == "console" or "assert " in block
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_a_command_prints_what_is_shown(block, run_cli, monkeypatch):
    monkeypatch.chdir(ROOT)
    for session in block.replace("\\\n", "").split("$ ")[1:]:
        command, _, shown = session.partition("\n")
        run = run_cli(*shlex.split(command.removeprefix("uv run "))[1:])
        assert run.status in (0, 1) if shown.strip() else run.status == 0
        for passage in shown.split("...\n"):
            assert " ".join(passage.split()) in run.words


@pytest.mark.parametrize("block", blocks("python"))
def test_a_python_example_meets_its_assertions(block):
    exec(block, {})


def test_links_between_pages_lead_somewhere():
    for page in [*PAGES, ROOT / "CONTRIBUTING.md"]:
        prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
        for target in re.findall(r"\]\((?!https:)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_page_on_the_paper_has_todays_verdicts():
    page = paper_tables.PAGE.read_text(encoding="utf-8")
    assert page[page.index(paper_tables.FIRST_HEADING) :] == paper_tables.tables()
