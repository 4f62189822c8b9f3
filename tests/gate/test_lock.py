import json
import os
from pathlib import Path

import pytest

from proofcheck.gate.lock import Lock, Relation, lock_text, read_lock

PAPER = r"Let $x > 1$ be a secret. Then \[ x^{31415} > x. \] Also $1 + 1 = 2$."
LOCK = Path("proofcheck.lock")
FIRST_VERSION = """{"claims": {"a": {"verdict": "proved", "role": "claim", "found": {"1": "unknown"}}}, "faults": {},
"relations": {"a": {"verdict": "tied", "role": "claim", "spelling": "1 le 2", "after": "b"},
              "b": {"verdict": "proved", "role": "claim", "spelling": "3 = 4"}},
"ties": {"claim a 0": {"state": "equal", "at": ["a"]}}, "version": 1}"""


def test_the_lock_is_sorted_stable_and_has_no_text(project):
    project.accept(PAPER)
    text = LOCK.read_text()
    data = json.loads(text)
    assert data["version"] == 1 and list(data) == sorted(data) and list(data["relations"]) == sorted(data["relations"])
    assert "secret" not in text and "31415" not in text
    assert lock_text(read_lock(LOCK)) == text
    project.accept("More words.\n\n" + PAPER)
    assert LOCK.read_text() == text


def test_the_first_version_opens_in_the_order_of_the_manuscript(project):
    LOCK.write_text(FIRST_VERSION)
    assert list(read_lock(LOCK).relations) == ["b", "a"]


def test_a_merge_that_leaves_a_cycle_loses_no_entry(project):
    relations = {id: Relation("proved", "claim", id, after=after) for id, after in ("ab", "ba", "cz")}
    LOCK.write_text(lock_text(Lock(relations=relations)))
    assert sorted(read_lock(LOCK).relations) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "corrupt"),
        (b"\xff\xfe\x00", "corrupt"),
        (b"<<<<<<< HEAD\n{}", "corrupt"),
        (b"[" * 100_000, "corrupt"),
        (b'{"version": 1}', "corrupt"),
        (b'{"version": "1"}', "corrupt"),
        (FIRST_VERSION.replace('"tied"', "7").encode(), "`verdict` of `a`"),
        (b'{"version": 2, "other": []}', "upgrade proofcheck"),
    ],
    ids=range(8),
)
def test_a_bad_lock_is_named_and_never_overwritten(project, content, words):
    project.path.write_text(PAPER)
    LOCK.write_bytes(content)
    for run in (project.gate(), project.gate("--update")):
        assert run.status == 2 and words in run.words and "Traceback" not in run.err
    assert LOCK.read_bytes() == content


def test_no_lock_is_no_pass(project):
    project.path.write_text(PAPER)
    run = project.gate()
    assert run.status == 2 and "--update" in run.data["summary"] and not LOCK.exists()
    assert project.edit("= 2", "= 3").gate().status == 1


def test_a_failed_write_keeps_the_old_lock(project, monkeypatch):
    project.accept(PAPER).edit("1 + 1 = 2", "1 + 2 = 3")
    before = LOCK.read_bytes()

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    run = project.gate("--update")
    assert run.status == 2 and "No space left" in run.words
    assert LOCK.read_bytes() == before and sorted(os.listdir()) == ["paper.tex", "proofcheck.lock"]
