"""The files of a manuscript. Nothing outside its folder is opened."""

import os
from pathlib import Path

from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.tokens import LatexError, Source, Token, tokenize

MAX_BYTES = 50_000_000
"""Of all that is included, counting a file each time."""


class Project:
    def __init__(self, main: Path, root: Path | None = None) -> None:
        self.folder = main.parent
        self.root = (root or self.folder).resolve()
        self.sources: list[Source] = []
        self._ancestry: dict[Source, tuple[Path, ...]] = {}
        self._packages: set[Path] = set()
        self._bytes = 0

    def open(self, path: Path, within: tuple[Path, ...] = ()) -> Source:
        # A floor on the size bounds the number of files too.
        self._bytes += max(path.stat().st_size, 2000)
        if self._bytes > MAX_BYTES:
            raise ReadError(f"{path}: a manuscript may have at most {MAX_BYTES:,} bytes in all")
        # Bytes that are not UTF-8 become U+FFFD, which no formula can hold and still be read.
        source = Source(os.path.normpath(path), path.read_text(encoding="utf-8-sig", errors="replace"))
        if "\0" in source.text:
            line = source.text.count("\n", 0, source.text.index("\0")) + 1
            raise ReadError(
                f"{path} is not text in UTF-8: line {line} has a zero byte. If it is UTF-16, save it as UTF-8"
            )
        self.sources.append(source)
        self._ancestry[source] = (*within, path.resolve())
        return source

    def include(self, command: Token, name: str) -> list[Token]:
        """The tokens of an included file. A package that is not in the project gives none."""
        is_package = command.text.endswith("ackage")
        names = [f"{name}.sty"] if is_package else [f"{name}.tex", name]
        paths = [folder / each for folder in (self.folder, Path(command.source.name).parent) for each in names]
        inside = [path for path in paths if Path(os.path.realpath(path)).is_relative_to(self.root)]
        path = next(filter(os.path.isfile, inside), None)
        if is_package and (path is None or path in self._packages):
            return []
        if not inside or (path is None and any(os.path.islink(each) for each in paths if each not in inside)):
            raise LatexError(f"`{name}` is outside the project, so it is not read; see --root", command.place)
        if path is None and name in _FROM_THE_DISTRIBUTION:
            return []
        if path is None:
            raise LatexError(f"the file `{name}` is missing", command.place)
        within = self._ancestry.get(command.source, ())
        if path.resolve() in within:
            raise LatexError(f"`{name}` includes itself, in a cycle through this line", command.place)
        if is_package:
            self._packages.add(path)
        try:
            return tokenize(self.open(path, within))
        except OSError as error:
            raise LatexError(f"the file `{name}` cannot be opened: {error.strerror}", command.place) from None


_FROM_THE_DISTRIBUTION = ("glyphtounicode", "xy", "xypic", "epsf", "amssym", "amssym.def", "amssym.tex")
