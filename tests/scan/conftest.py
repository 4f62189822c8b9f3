import pytest

from proofcheck.claims.cache import Cache
from proofcheck.reading.documents import read_document
from proofcheck.scan.checks import checks_of
from proofcheck.scan.deciding import Scanned, question_of
from proofcheck.scan.inquiry import Question, inquire


@pytest.fixture
def paper(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PROOFCHECK_CACHE", raising=False)

    def write(*lines, name="paper.tex"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def scan(paper):
    """Scans these lines in this process."""

    def scan(*lines):
        document = read_document(paper(*lines))
        assert document.problems == []
        asked = [(check, question_of(check, 2, Cache())) for check in checks_of(document)]
        return [Scanned(check, inquire(each) if isinstance(each, Question) else each) for check, each in asked]

    return scan
