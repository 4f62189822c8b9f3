import json

import pytest

LINES = (
    r"Let $x > 0$. Then $x < 2x$ and $u \le v$, where $A \subset B$.",
    r"% proofcheck: claim",
    r"\begin{equation} x^2 \ge x \label{eq:<b>} \end{equation}",
    r"So $2^{-2^{50}} \le 10^{-100}$.",
)


def test_findings_come_first_and_coverage_last(run_cli, paper):
    result = run_cli("scan", paper(*LINES, name="my papér.tex").name)
    assert result.status == 1
    assert result.out.startswith("REFUTED eq:<b>: marked as a claim\n  --> my papér.tex:3:18\n")
    assert "at: x = 1/2" in result.words
    assert "read as: x^2 >= x given: x > 0 (line 1)" in result.words
    assert "4 relations asserted: 1 error, 0 suspects, 2 proved, 1 needing context." in result.words
    assert "u <= v" not in result.words


def test_all_lists_the_rest_without_expanding_powers(run_cli, paper):
    words = run_cli("scan", paper(*LINES), "--all").words
    assert "read as: u <= v" in words
    assert "read as: 2^(-2^50) <= 10^(-100)" in words


def test_json_is_the_same_from_the_cache(run_cli, paper):
    first, second = (run_cli("scan", paper(*LINES), "--format", "json").out for _ in range(2))
    assert first == second
    assert "<b>" not in first
    assert [(each["line"], each["verdict"], each["status"]) for each in json.loads(first)["claims"]] == [
        (1, "proved", "proved"),
        (1, "unknown", "needs context"),
        (3, "refuted", "error"),
        (4, "proved", "proved"),
    ]


def test_annotations_hold_only_the_findings(run_cli, paper):
    assert run_cli("scan", paper(*LINES), "--format", "github").out.startswith("::error file=paper.tex,line=3,")
    sarif = json.loads(run_cli("scan", paper(*LINES), "--format", "sarif").out)
    assert [result["ruleId"] for result in sarif["runs"][0]["results"]] == ["refuted"]


@pytest.mark.parametrize(
    ("lines", "status", "words"),
    [
        ([r"$2^{2a} \le 2^{a}$"], 0, "SUSPECT"),
        ([""], 0, "0 relations"),
        (["% proofcheck: claim", r"$\Gamma(1) = 1$"], 3, "left free"),
        (["% proofcheck: claim", r"$\unknown = 1$"], 2, "NOT READ"),
        (["% proofcheck: claim"], 2, "no formula follows"),
        ([r"\[ x > 1 \label{new} \]", "% proofcheck: claim using old", r"\[ x^2 > 1 \]"], 2, "label `old`"),
        (["% proofcheck: assume $x >$", "% proofcheck: claim", r"\[ x^2 > 1 \]"], 2, "0 errors"),
    ],
)
def test_exit_status(run_cli, paper, lines, status, words):
    result = run_cli("scan", paper(*lines))
    assert (result.status, words in result.words) == (status, True)


def test_a_missing_manuscript(run_cli, tmp_path):
    result = run_cli("scan", tmp_path / "absent.tex")
    assert (result.status, "absent.tex: No such file" in result.words) == (2, True)
