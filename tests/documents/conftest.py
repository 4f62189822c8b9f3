import textwrap

import pytest

from proofcheck.reading.documents import read_document
from proofcheck.scan.checks import given_text
from proofcheck.terms import show


@pytest.fixture
def read(tmp_path):
    """Reads a manuscript with this text, beside any other files."""

    def read(text, name="paper.tex", others=None):
        for path, content in {name: text, **(others or {})}.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(textwrap.dedent(content).lstrip("\n"), encoding="utf-8")
        return read_document(tmp_path / name)

    return read


@pytest.fixture
def claims(read):
    """Each claim that is read, with its assumptions."""

    def claims(*arguments, **options):
        document = read(*arguments, **options)
        assert document.problems == []
        links = [link for link in document.links if link.role == "claim" and link.reading]
        return {show(link.reading.term): sorted(map(given_text, link.givens)) for link in links}

    return claims
