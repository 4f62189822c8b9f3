"""The one record that every output format is made from, whichever command produced it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from proofcheck.kernel import Counterexample
from proofcheck.terms import show

Level = Literal["error", "warning", "note", "none"]


@dataclass(frozen=True)
class Finding:
    """All text is raw: each format makes it safe in its own way."""

    id: str
    verdict: str
    level: Level = "none"
    """"error" fails the run. At "none" it appears in JSON only."""
    file: str = ""
    line: int = 0
    column: int = 0
    support: str = "complete"
    label: str = ""
    """The paper's name for it, such as "(18)"."""
    formula: str = ""
    message: str = ""
    """A few words that stand alone, such as "known erratum" or "was proved before this revision"."""
    counterexample: Counterexample | None = None
    notes: tuple[tuple[str, str], ...] = ()
    """Each a tag and a text: ("given", "x > 0"), ("help", "...")."""
    data: Mapping[str, Any] = field(default_factory=dict)
    """Further keys of its JSON object."""

    @property
    def name(self) -> str:
        repeats = self.id.lower().endswith(self.label.lower())
        return self.id if repeats else f"{self.id} {self.label}".strip()

    @property
    def place(self) -> str:
        return ":".join([relative(self.file), *(str(number) for number in (self.line, self.column) if number)])

    @property
    def details(self) -> list[tuple[str, str]]:
        """The counterexample, then the notes."""
        found = self.counterexample
        if found is None:
            return list(self.notes)
        lines = [("at" if found.kind == "point" else "take", setting_of(found)), ("then", found.outcome)]
        return [*(line for line in lines if line[1]), *self.notes]


def setting_of(counterexample: Counterexample) -> str:
    return counterexample.setting or ", ".join(f"{name} = {show(v)}" for name, v in counterexample.values.items())


def witness_of(counterexample: Counterexample) -> dict[str, str]:
    return {name: show(value, corpus=True) for name, value in counterexample.values.items()}


def relative(file: str) -> str:
    """From the working directory, if the file is under it."""
    path = Path(file)
    return (path.relative_to(os.getcwd()) if path.is_relative_to(os.getcwd()) else path).as_posix() if file else ""


def printable(text: str) -> str:
    """One line, in which control characters and those that reorder text are spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in " ".join(text.split()))


def inert(line: str) -> str:
    """A line that a CI runner will not take for a command."""
    line = line.replace("##[", "## [").replace("##vso[", "## vso[")
    return line.replace("::", ": :", 1) if line.lstrip().startswith("::") else line
