import json
import subprocess
import sys
from pathlib import Path

import pytest

PAPER = """
r = Result("Lemma 3", "0 < t <= 1", "M >= 1", let={"B": "M*t"}, conventions={"t": "t is positive"})
r.claim("B <= t", label="S1", headline=True, erratum="drops M", id=".s1")
r.claim("t^2 <= B", label="S2", headline=True, rests_on="lemma3.s1", id=".s2")
r.repairs.claim("B <= t", assume="M = 1", mends="lemma3.s1")
"""


@pytest.mark.parametrize(
    ("call", "status", "strict"),
    [
        ('claim("1 < 2")', 0, 0),
        ('claim("2 < 1")', 1, 1),
        ('claim("x/x = 1")', 1, 1),
        ('claim("x > 0", assume="x^2 < 0")', 1, 1),
        ('claim("K > 0", opaque={"K": "k"})', 3, 3),
        ('claim("2 < 1", erratum="known")', 0, 1),
        ('claim("1 < 2", erratum="stale")', 1, 1),
        ('claim("x < 0", assume="x^2 < 0", erratum="now vacuous")', 1, 1),
        ('claim("K > 0", opaque={"K": "k"}, erratum="unconfirmed")', 3, 3),
        ('open_step(says="more", reason="hard")', 0, 3),
        ('open_step("1 < 2", reason="stale")', 1, 1),
        ('open_step("2 < 1", reason="worse")', 1, 1),
        ('cited("2 < 1", source="[1]")', 1, 1),
        ('claim("1 <")', 2, 2),
    ],
)
def test_exit_status(lemmas, run_cli, call, status, strict):
    lemmas(a=f'Result("A").{call}')
    options = ("check", "--fuzz", 0, "--timeout", 0.2)
    assert (run_cli(*options).status, run_cli(*options, "--strict").status) == (status, strict)


def test_nothing_to_check_is_bad_usage(lemmas, run_cli):
    assert run_cli("check").status == 2
    lemmas()
    assert run_cli("check").status == 2
    lemmas(a=PAPER)
    done = run_cli("check", "4")
    assert (done.status, done.out) == (2, "")
    assert "nothing matches `4`" in done.err


def test_text_says_what_holds_what_fails_and_where(lemmas, run_cli):
    lemmas(a=PAPER)
    done = run_cli("check", "3")
    summary = done.out.split("Summary")[1].splitlines()[1:]
    assert summary[0] == "Lemma 3 does not hold as printed."
    for expected in ("S1 is false: t = 1, M = 2", "S2 holds, but its printed proof is broken at lemma3.s1"):
        assert expected in done.words
    for expected in ("--> lemmas/a.py:3", "where: B = 2", "mended: B <= t, if M = 1", "met the assumptions"):
        assert expected in done.words
    assert done.out.count("t is positive") == 1
    assert max(map(len, done.out.splitlines())) <= 80
    assert "\x1b" not in done.out


def test_a_step_is_not_listed_without_an_assumption_of_its_own(lemmas, run_cli):
    lemmas(a='r = Result("A", "x > 0")\nr.claim("x > -1")\nr.claim("x^2 <= x", assume="x <= 1")')
    words = run_cli("check", "--fuzz", 0).words
    assert ("x^2 <= x, if x <= 1" in words, "x > 0" in words) == (True, False)
    assert "A (selected steps) holds." in run_cli("check", "a.2", "--fuzz", 0).words


def test_json_keeps_repairs_apart(lemmas, run_cli):
    lemmas(a=PAPER)
    found = json.loads(run_cli("check", "--format", "json", "--fuzz", 0).out)
    assert [[claim[key] for key in ("id", "verdict", "support", "file", "line")] for claim in found["claims"]] == [
        ["lemma3.s1", "refuted", "broken", "lemmas/a.py", 3],
        ["lemma3.s2", "proved", "broken", "lemmas/a.py", 4],
    ]
    assert [repair["id"] for repair in found["repairs"]] == ["lemma3.repair"]


def test_what_a_lemma_file_prints_stays_out_of_the_json(lemmas, run_cli):
    lemmas(a='print("hello")\nResult("A").claim("1 < 2")')
    assert json.loads(run_cli("check", "--format", "json", "--fuzz", 0).out)["status"] == 0


def test_sarif_and_github_point_at_the_line(lemmas, run_cli):
    lemmas(a=PAPER)
    log = json.loads(run_cli("check", "--format", "sarif", "--fuzz", 0).out)
    (result,) = log["runs"][0]["results"]
    assert (log["version"], result["ruleId"], result["level"]) == ("2.1.0", "refuted", "warning")
    place = {"artifactLocation": {"uri": "lemmas/a.py"}, "region": {"startLine": 3}}
    assert result["locations"] == [{"physicalLocation": place}]
    (line,) = run_cli("check", "--format", "github", "--fuzz", 0, "--strict").out.splitlines()
    assert line.startswith("::error file=lemmas/a.py,line=3,title=lemma3.s1%3A refuted::")


def test_the_script_works_from_any_directory(tmp_path):
    script = Path(__file__).parents[2] / "scripts" / "check_lemma.py"
    command = [sys.executable, script, "remark6.link1", "--format", "json", "--fuzz", "0", "--no-cache"]
    found = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert (found["claims"][0]["id"], found["claims"][0]["verdict"]) == ("remark6.link1", "proved")


def test_version_and_completion(run_cli):
    assert run_cli("--version").out.startswith("proofcheck 0.")
    assert "--install-completion" in run_cli("--help").out


def test_a_broken_proof_does_not_make_its_result_false(lemmas, run_cli):
    lemmas(
        one="""
        lemma = Result("Lemma 1", "x > 0")
        step = lemma.claim("x^2 >= x", id=".step", erratum="needs x >= 1")
        lemma.claim("x^2 + 1 >= x", id=".statement", headline=True, rests_on=step)
        """
    )
    words = run_cli("check", "--fuzz", "0").words
    assert "is broken. The proof does not hold as printed." in words
    assert "Lemma 1 does not hold" not in words
