import pytest

import proofcheck
from proofcheck.claims import deciding, extras
from proofcheck.claims.cache import Cache
from proofcheck.claims.crosscheck import CrossCheck
from proofcheck.claims.deciding import Task, answer
from proofcheck.kernel import Judgement
from proofcheck.reading.problem import read_problem
from proofcheck.search import Decision


@pytest.fixture
def folder(lemmas):
    return lemmas(a='r = Result("A", "x > 0")\nr.claim("x + 1/x >= 2", id="yes")\nr.claim("x + 1/x >= 3", id="no")')


def summary(folder, **options):
    return [(o.verdict, o.answer.searched) for o in proofcheck.check(folder, jobs=1, fuzz=0, **options).shown]


def entries(folder):
    return sorted((folder.parent / ".proofcheck").glob("*.json"))


def test_a_second_run_replays(folder):
    assert summary(folder) == [("proved", True), ("refuted", True)]
    assert summary(folder) == [("proved", False), ("refuted", False)]
    assert summary(folder, cache=False) == [("proved", True), ("refuted", True)]


@pytest.mark.parametrize("junk", [b"", b"\xff\x00", b"[]", b'{"data": 5, "terms": []}', b"[" * 100_000], ids=range(5))
def test_a_corrupt_cache_only_costs_time(folder, junk):
    summary(folder)
    for file in entries(folder):
        file.write_bytes(junk)
    assert summary(folder) == [("proved", True), ("refuted", True)]


def test_another_claims_certificate_makes_no_verdict(folder):
    summary(folder)
    first, second = entries(folder)
    one, other = first.read_bytes(), second.read_bytes()
    first.write_bytes(other)
    second.write_bytes(one)
    assert summary(folder) == [("proved", True), ("refuted", True)]


def test_a_cache_that_cannot_be_written_is_no_error(folder):
    (folder.parent / ".proofcheck").write_text("in the way")
    assert summary(folder) == [("proved", True), ("refuted", True)]


def test_a_fruitless_search_is_repeated_only_with_another_budget_or_engine(tmp_path, monkeypatch):
    def searched(seconds):
        return answer(Task(read_problem("x > 0"), seconds, Cache(tmp_path))).searched

    monkeypatch.setattr(deciding, "decide", lambda *_: Decision(Judgement("unknown")))
    assert [searched(1), searched(1), searched(2)] == [True, False, True]
    monkeypatch.setattr(deciding, "version_of", lambda *_: "newer")
    assert searched(1)


def test_a_failing_cross_check_is_remembered_only_for_a_refuted_claim(tmp_path, monkeypatch):
    made, failed = [], CrossCheck(3, 2, {"x": "1"}, "the claim is false there")
    monkeypatch.setattr(extras, "cross_check", lambda *_: made.append(1) or failed)

    def runs(refuted):
        assert extras.sample(read_problem("x > 1"), None, Cache(tmp_path), refuted) == failed
        return len(made)

    assert [runs(False), runs(False), runs(True), runs(True), runs(False)] == [1, 2, 3, 3, 4]
