"""`init`, the tutorial, and the scripts of the workflow and the Action."""

import json
import os
import re
import shlex
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WORKFLOW = Path(".github/workflows/proofcheck.yml")


def scripts(file):
    found = re.findall(r"(?m)^( +)run: (?:\|\n((?:\1 .*\n)+)|(.*))", file.read_text(encoding="utf-8"))
    return [textwrap.dedent(block) or line for _, block, line in found]


def arguments_given(script, program, **environment):
    """Runs the script with a stand-in for the program, which prints its arguments."""
    program.parent.mkdir(parents=True, exist_ok=True)
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    program.chmod(0o755)
    path = f"{program.parent.resolve()}:{os.environ['PATH']}"
    run = subprocess.run(["bash", "-ec", script], env={"PATH": path, **environment}, capture_output=True, text=True)
    return run.returncode, run.stdout.splitlines()


def test_init_gives_a_project_that_checks_and_gates(project, run_cli):
    project.path = Path('my "best" paper.tex')
    project.path.write_text("So $1 + 1 = 2$.")
    assert run_cli("init", project.path).status == 0
    assert json.loads(re.search("PAPER: (.*)", WORKFLOW.read_text())[1]) == project.path.name
    assert run_cli("check", "--fuzz", 0, "--jobs", 1).status == 0
    assert project.accept().gate().status == 0


def test_init_overwrites_nothing(project, run_cli, lemmas):
    lemmas(mine="")
    WORKFLOW.parent.mkdir(parents=True)
    WORKFLOW.write_text("mine")
    run = run_cli("init")
    assert run.out.count("kept") == 2 and "There is no paper.tex" in run.words
    assert WORKFLOW.read_text() == "mine" and os.listdir("lemmas") == ["mine.py"]


def test_init_refuses_a_path_that_the_workflow_would_evaluate(project, run_cli):
    assert run_cli("init", "${{ github.actor }}.tex").status == 2 and not os.listdir()


@pytest.mark.parametrize(("source", "status"), [("", 1), ("proofcheck", 1), ("./vendor/proofcheck", 0)])
def test_the_workflow_never_installs_by_name(project, run_cli, source, status):
    run_cli("init")
    code, lines = arguments_given(scripts(WORKFLOW)[0], Path("bin/python"), SOURCE=source)
    assert (code, source in lines) == (status, not status)


def test_the_inputs_of_the_action_stay_text(project):
    paper, runs = "a b $(echo c).tex", scripts(ROOT / "action.yml")
    assert len(runs) == 2 and not any("${{" in script for script in runs)
    for lemmas, more in (("", []), ("my lemmas", ["--lemmas=my lemmas"])):
        inputs = {"RUNNER_TEMP": ".", "PAPER": paper, "LOCK": "x.lock", "LEMMAS": lemmas}
        given = arguments_given(runs[1], Path("proofcheck/bin/proofcheck"), **inputs)
        assert given == (0, ["gate", "--format", "github", "--lock=x.lock", *more, "--", paper])


def test_the_tutorial_runs(project, run_cli):
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    outputs = []
    for words, language, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", page):
        for old, new in re.findall(r"Change `(.*?)` to `(.*?)`", words):
            project.edit(old, new)
        if named := re.search(r"`(\S+)`:\s*$", words):
            Path(named[1]).write_text(block)
        elif block.startswith("%"):
            project.edit(r"\begin{equation}\label{eq:step}", block + r"\begin{equation}\label{eq:step}")
        elif language == "tex":
            project.path.write_text(project.path.read_text() + "\n" + block)
        else:
            run = run_cli(*shlex.split(block, comments=True)[1:])
            assert run.status == ("exit status 1" in block), run.out + run.err
            outputs.append(run.words)
    scanned, accepted, broken, mended, _, tied, halved = outputs
    assert "1 proved, 1 needing context" in scanned and "2 proved" in accepted
    assert "REFUTED eq:decay" in broken and "changed and proved" in mended
    assert "1 tied to claims" in tied and "Accepted" not in tied and "REFUTED energy" in halved
