"""Makes each link of a folder of lemma files a test.

pytest loads this module in every project, so it imports the rest only on meeting a lemma folder: one that is named
by the `proofcheck_lemmas` setting, and in which a file imports proofcheck.
"""

import re
from functools import cache
from pathlib import Path

import pytest

_IMPORTS_US = re.compile(rb"^\s*(from|import)\s+proofcheck\b", re.MULTILINE)


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("proofcheck_lemmas", "names of the folders that hold lemma files", type="args", default=["lemmas"])
    group = parser.getgroup("proofcheck")
    group.addoption("--proofcheck-strict", action="store_true", help="fail on errata and open steps too")
    group.addoption("--proofcheck-fuzz", type=int, metavar="N", help="draws for each cross-check; 0 turns it off")
    group.addoption("--proofcheck-no-cache", action="store_true", help="neither read nor write saved certificates")


@cache
def _uses_proofcheck(folder: Path) -> bool:
    return any(_IMPORTS_US.search(file.read_bytes()) for file in folder.glob("*.py") if file.is_file())


def _is_lemma_file(path: Path, config: pytest.Config) -> bool:
    named = path.suffix == ".py" and path.parent.name in config.getini("proofcheck_lemmas")
    return named and path.name != "conftest.py" and _uses_proofcheck(path.parent)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not _is_lemma_file(file_path, parent.config):
        return None
    from proofcheck.report.pytest_items import LemmaFile

    return LemmaFile.from_parent(parent, path=file_path)


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # As a package, pytest would import the folder's `__init__.py` itself.
    if path.name in parent.config.getini("proofcheck_lemmas") and _uses_proofcheck(path):
        return pytest.Dir.from_parent(parent, path=path)
    return None


class _NoModule(pytest.Module):
    def collect(self) -> list[pytest.Item]:
        return []


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    # pytest would import a lemma file that is named on the command line, as it does any other.
    if _is_lemma_file(module_path, parent.config) and not module_path.name.startswith("test_"):
        return _NoModule.from_parent(parent, path=module_path)
    return None
