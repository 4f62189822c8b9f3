import textwrap
from types import SimpleNamespace

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture
def lemmas(tmp_path, monkeypatch):
    """Writes lemma files, given by name, into ./lemmas of a fresh working directory. Line 1 imports the API."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PROOFCHECK_CACHE", raising=False)

    def write(**files):
        folder = tmp_path / "lemmas"
        folder.mkdir(exist_ok=True)
        for name, code in files.items():
            header = "from proofcheck import Context, Link, Paper, Result, ref\n"
            (folder / f"{name}.py").write_text(header + textwrap.dedent(code).lstrip("\n"), encoding="utf-8")
        return folder

    return write


@pytest.fixture
def run_cli(capsys, monkeypatch):
    """Runs the command line in this process, as through a pipe of 80 columns."""
    from proofcheck.cli import main

    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err, words=" ".join((out + err).split()))

    return run
