"""Run a folder of lemma files, and collect what they declare."""

import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from proofcheck.claims.paper import Paper
from proofcheck.claims.result import DECLARED, Result, squeezed
from proofcheck.claims.sources import ClaimError, Place

PACKAGE = "lemmas"
"""The folder is imported under this name, whatever its own."""


def load_paper(folder: Path) -> Paper:
    """A file that raises is reported in `errors`, and the others are still loaded."""
    if not folder.is_dir():
        raise ClaimError(f"there is no folder {folder}; give one with --lemmas, or run `proofcheck init`", Place())
    folder = folder.resolve()
    results: list[Result] = []
    errors: dict[str, ClaimError] = {}
    paper = Paper()
    with _importing(folder, results), redirect_stdout(sys.stderr):
        for file in [folder / "__init__.py", *lemma_files(folder)]:
            try:
                module = import_module(PACKAGE if file.stem == "__init__" else f"{PACKAGE}.{file.stem}")
            except (Exception, SystemExit) as raised:
                error = _placed(raised, folder, file)
                errors.setdefault(str(error), error)
                sys.modules.setdefault(PACKAGE, _empty_package())
            else:
                if file.stem == "__init__" and isinstance(getattr(module, "paper", None), Paper):
                    paper = module.paper
    rank = {squeezed(name): position for position, name in enumerate(paper.order)}
    results.sort(key=lambda r: (rank.get(squeezed(r.name), rank.get(r.id, len(rank))), _natural(r.place.file)))
    return replace(paper, results=results, errors=list(errors.values()))


def lemma_files(folder: Path) -> list[Path]:
    files = [file for file in folder.glob("*.py") if not file.name.startswith((".", "__init__.", "conftest."))]
    return sorted(files, key=lambda file: _natural(file.name))


def _natural(name: str) -> list[str | int]:
    return [int(part) if position % 2 else part for position, part in enumerate(re.split(r"(\d+)", name))]


def _placed(error: BaseException, folder: Path, file: Path) -> ClaimError:
    if isinstance(error, ClaimError):
        return error
    if isinstance(error, SyntaxError):
        return ClaimError(f"SyntaxError: {error.msg}", Place(error.filename or str(file), error.lineno or 0))
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).parent == folder]
    place = Place(own[-1].filename, own[-1].lineno or 0) if own else Place(str(file))
    return ClaimError(f"{type(error).__name__}: {error}", place)


def _empty_package() -> ModuleType:
    package = ModuleType(PACKAGE)
    package.__path__ = []
    return package


class _Files(MetaPathFinder, Loader):
    """Finds `lemmas.setting`. It keeps no bytecode, which could outlive an edit made within the same second."""

    def __init__(self, folder: Path) -> None:
        self.files = {f"{PACKAGE}.{file.stem}": file for file in lemma_files(folder)}
        self.files[PACKAGE] = folder / "__init__.py"
        self.failures: dict[str, BaseException] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=name == PACKAGE) if name in self.files else None

    def exec_module(self, module: ModuleType) -> None:
        file = self.files[module.__name__]
        if module.__name__ in self.failures:
            raise self.failures[module.__name__]
        if not file.exists():
            return
        module.__file__ = str(file)
        linecache.cache.pop(str(file), None)
        try:
            # A lemma file is the author's own program. No formula is ever run.
            exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), module.__dict__)
        except (Exception, SystemExit) as error:
            self.failures[module.__name__] = error
            raise


class _Siblings(MetaPathFinder, Loader):
    """Lets `import setting` mean `lemmas.setting`, where no installed module has the name."""

    def __init__(self, files: _Files) -> None:
        self.files = files.files
        self.found: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if f"{PACKAGE}.{name}" in self.files else None

    def exec_module(self, module: ModuleType) -> None:
        self.found.append(module.__name__)
        sys.modules[module.__name__] = import_module(f"{PACKAGE}.{module.__name__}")


@contextmanager
def _importing(folder: Path, results: list[Result]) -> Iterator[None]:
    def take_modules() -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == PACKAGE}

    files = _Files(folder)
    siblings = _Siblings(files)
    hidden, token = take_modules(), DECLARED.set(results)
    sys.meta_path.insert(0, files)
    sys.meta_path.append(siblings)
    try:
        yield
    finally:
        sys.meta_path.remove(files)
        sys.meta_path.remove(siblings)
        DECLARED.reset(token)
        take_modules()
        for name in siblings.found:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)
