import json
from pathlib import Path

import pytest

from proofcheck.claims import deciding, second_opinion


@pytest.fixture
def saved(run_cli, tmp_path):
    file = tmp_path / "proof.json"
    assert run_cli("prove", "x^3 + 7 >= 3*x", "--assume", "x >= 0", "--save", file).status == 0
    return file


def test_a_saved_certificate_replays_with_no_search(run_cli, saved, monkeypatch):
    monkeypatch.setattr(deciding, "decide", None)
    done = run_cli("verify", saved)
    assert (done.status, "x^3 + 7 >= 3*x given: x >= 0" in done.words) == (0, True)


def test_the_first_version_of_the_format_still_opens(run_cli):
    done = run_cli("verify", Path(__file__).with_name("version1.json"))
    assert (done.status, "2 accepted" in done.out) == (0, True)


@pytest.mark.parametrize(("old", "new"), [('"7/1"', '"1/1"'), ('"proved"', '"refuted"'), ('"rule"', '"rool"')])
def test_an_edited_certificate_is_rejected(run_cli, saved, old, new):
    saved.write_text(saved.read_text().replace(old, new))
    done = run_cli("verify", saved)
    assert (done.status, "REJECTED" in done.out) == (1, True)


def test_unreadable_files_are_bad_input(run_cli, saved):
    later = json.dumps({**json.loads(saved.read_text()), "version": 99})
    for content, words in [(later, "later release"), ("{", "not a readable"), ("[]", "not a readable")]:
        saved.write_text(content)
        done = run_cli("verify", saved)
        assert (done.status, words in done.words) == (2, True)
    assert run_cli("verify", saved.with_name("missing")).status == 2


def disagree(_):
    return "sat"


def test_cvc5_gives_a_second_opinion(run_cli, saved, monkeypatch):
    pytest.importorskip("cvc5")
    assert second_opinion.ask_cvc5("(declare-const x Real) (assert (= (* x x) 2.0))") == "sat"
    assert "cvc5 confirms 1 of 1" in run_cli("verify", saved, "--recheck", "cvc5").err
    monkeypatch.setattr(second_opinion, "ask_cvc5", disagree)
    assert run_cli("verify", saved, "--recheck", "cvc5").status == 4
