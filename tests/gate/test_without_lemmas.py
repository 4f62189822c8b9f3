"""The gate for an author who has only a manuscript."""

import json
import shutil
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "gate"
FIRST = r"""
\begin{lemma}\label{lem:a}
Let $0 \le x \le 1$. Then
\begin{equation}\label{eq:square} x^2 \le x. \end{equation}
\end{lemma}
"""
SECOND = r"""
\begin{lemma}
Let $t > 0$. Then \[ \frac{2t}{1+t^2} \le 1 < 2 + t. \]
\end{lemma}
"""
REST = r"""
A sum: $\frac{1}{16} = 0.625$.

In context, \[ u + v \le 3w. \]
"""
PAPER = FIRST + SECOND + REST


@pytest.mark.parametrize(
    "edit",
    [
        (r"x^2 \le x.", r"{x}^{2}\leq  x ."),
        (r"\frac{2t}{1+t^2} \le 1", r"\left(2 \cdot t\right)/(t^2+1) \leqslant 1"),
        (r"x^2 \le x.", r"x \ge x^2."),
        (r"x^2 \le x.", r"x(x-1) \le 0."),
        (r"x^2 \le x.", r"x^3 \le 2x."),
        (r"x^2 \le x.", r"x^2 \le x^{3/2} \le x."),
        (FIRST + SECOND, SECOND + "New words, and $y = y$.\n" + FIRST),
        (FIRST + SECOND, SECOND + FIRST.replace("x^2", "x^4")),
        ("eq:square", "eq:renamed"),
        (r"0 \le x \le 1", r"0 \le x \le 1/2"),
        ("0.625", "0.0625"),
        (r"\frac{1}{16} = 0.625", "0.625 = 1/16"),
        (r"A sum: $\frac{1}{16} = 0.625$.", ""),
        ("3w", "4w"),
        (r"\le 1 < 2 + t", r"\le 1 < 2 + t < 3 + t"),
        (r"x^2 \le x.", r"x^2 \le x \le 1 < 2."),
        (r"x^2 \le x.", r"x^2 \le x \quad \text{for all } 0 < x < 1."),
        (r"x^2 \le x.", r"x^2 \le x \quad \text{if } x > 0."),
    ],
)
def test_harmless_edits_pass(project, edit):
    run = project.accept(PAPER).edit(*edit).gate()
    assert (run.status, run.errors) == (0, {})


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        ((r"x^2 \le x.", r"x^2 \le x^3."), "new refutation"),
        ((r"x^2 \le x.", r"x^2 < x."), "new refutation"),
        ((r"x^2 \le x.", r"x^2 \le x^3 \le x."), "new refutation"),
        ((r"0 \le x \le 1", r"0 \le x \le 2"), "new refutation"),
        (("Let $t > 0$. Then", "Then"), "new refutation"),
        (("In context,", "Also $2+2 = 5$. In context,"), "new refutation"),
        (("0.625", "0.725"), "new refutation"),
        ((r"x^2 \le x.", r"x^2 \le x \le 1 < 0."), "new refutation"),
        (("Let $t > 0$.", "Let $t > 0$ and $t < 0$."), "lost proof"),
        ((r"x^2 \le x.", r"x^2 \le x \quad \text{for all } x > 0."), "lost proof"),
        ((r"x^2 \le x.", r"x^2 \le x \quad \forall x > 0."), "lost proof"),
        ((r"\le 1$. Then", r"\le 1$. Then for every $x \ge 0$ we have"), "lost proof"),
        ((r" < 2 + t", ""), "lost proof"),
        ((FIRST, ""), "lost proof"),
        ((r"x^2 \le x.", r"x^2 := x."), "lost proof"),
        ((r"\begin{equation}", "% proofcheck: skip\n\\begin{equation}"), "lost proof"),
        ((r"x^2 \le x.", r"x^2 \le \mystery{x}."), "not read"),
        (("3w", r"3 \mystery w"), "not read"),
    ],
)
def test_regressions_fail_until_they_are_accepted(project, edit, change):
    run = project.accept(PAPER).edit(*edit).gate()
    assert (run.status, set(run.errors.values())) == (1, {change})
    assert project.accept().gate().status == 0


def test_a_refutation_has_its_place_and_counterexample_in_each_format(project, run_cli):
    found = project.accept(PAPER).edit(r"x^2 \le x.", r"x^2 < x.").gate().claims["eq:square.1"]
    assert (found["verdict"], found["file"], found["line"]) == ("refuted", "paper.tex", 4)
    assert found["witness"] in ({"x": "0"}, {"x": "1"})
    assert run_cli("gate", "paper.tex", "--format", "github").out.startswith("::error file=paper.tex,line=4,")
    results = json.loads(run_cli("gate", "paper.tex", "--format", "sarif").out)["runs"][0]["results"]
    assert [each["level"] for each in results] == ["error", "warning"]
    assert "The gate is closed: 1 regression" in run_cli("gate", "paper.tex").words
    assert "Accepted" in run_cli("gate", "paper.tex", "--update").out


def test_hypotheses_may_not_come_to_contradict_each_other_even_if_the_claim_needs_none(project):
    project.accept(r"Let $x > 1$. Then \[ 2x \le 1 + x^2. \]")
    assert list(project.edit("$x > 1$", "$x > 1$ and $x < 0$").gate().errors.values()) == ["lost proof"]
    assert project.accept().gate("--full").status == 0


def test_only_what_changed_is_decided(project):
    assert project.accept(PAPER).gate().data["rechecked"] == 0
    assert project.edit("x^2", "x^3").gate().data["rechecked"] == 1
    assert project.gate("--full").data["rechecked"] == 5


def test_hypotheses_that_change_places_are_not_taken_for_moved_text(project):
    lemma = "\\begin{{lemma}} Let ${}$. Then \\[ {} \\] \\end{{lemma}}\n".format
    project.accept(lemma("x > 1", "x^2 > x") + lemma("x < 1", "2x < 2"))
    run = project.edit("x > 1", "?", "x < 1", "x > 1", "?", "x < 1").gate()
    assert list(run.errors.values()) == ["new refutation"] * 2


def test_line_ends_and_the_name_of_the_file_change_nothing(project):
    project.accept(PAPER)
    project.path = Path("é copy.tex")
    project.path.write_bytes(b"\xef\xbb\xbf" + PAPER.replace("\n", "\r\n").encode())
    Path("proofcheck.lock").write_bytes(Path("proofcheck.lock").read_bytes().replace(b"\n", b"\r\n"))
    run = project.gate()
    assert (run.status, run.data["rechecked"]) == (0, 0)


def test_a_missing_file_is_a_fault_until_it_is_accepted(project):
    assert project.accept(PAPER).edit("In context,", r"\input{tables} In context,").gate().status == 2
    assert project.accept().gate().status == 0


def test_the_example_goes_red(project):
    shutil.copytree(EXAMPLE, ".", dirs_exist_ok=True)
    assert project.gate("--full").status == 0
    project.path = Path("revision.tex")
    assert project.gate().errors == {"eq:floor.1": "new refutation"}
