import json
from pathlib import Path

import pytest


class Project:
    """A manuscript in the working directory, which can be edited and gated."""

    def __init__(self, run_cli):
        self.run_cli, self.path = run_cli, Path("paper.tex")

    def accept(self, text=None):
        if text is not None:
            self.path.write_text(text, encoding="utf-8")
        assert self.gate("--update").status == 0
        return self

    def edit(self, *pairs):
        text = self.path.read_text(encoding="utf-8")
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        self.path.write_text(text, encoding="utf-8")
        return self

    def gate(self, *options):
        run = self.run_cli("gate", self.path, "--jobs", 1, "--format", "json", *options)
        run.data = json.loads(run.out) if run.out else {"claims": []}
        run.claims = {each["id"]: each for each in run.data["claims"]}
        run.errors = {id: each["change"] for id, each in run.claims.items() if each["level"] == "error"}
        return run


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("certificates")


@pytest.fixture
def project(lemmas, run_cli, monkeypatch, shared_cache):
    # Workers are forked, so they inherit these instead of importing them in every run.
    import z3  # noqa: F401

    import proofcheck.search.pointwise  # noqa: F401

    monkeypatch.setenv("PROOFCHECK_CACHE", str(shared_cache))
    return Project(run_cli)
