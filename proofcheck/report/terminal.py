"""Text for a terminal or a pipe. It imports no library, as the simplest command must start at once."""

import os
import re
import shutil
import sys
import textwrap
from dataclasses import dataclass, field

from proofcheck.report.finding import Finding, inert, printable

CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "1;33", "blue": "34", "cyan": "36"}
COLOURS = {
    **dict.fromkeys(("proved", "holds"), "green"),
    **dict.fromkeys(("refuted", "undefined", "vacuous", "error", "false"), "red"),
    **dict.fromkeys(("unknown", "suspect", "broken", "open"), "yellow"),
    "cited": "cyan",
}
TAG_WIDTH = 9


def _colourful() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


@dataclass
class Page:
    """Collects lines. Every text that goes in is made printable."""

    width: int = field(default_factory=lambda: max(40, min(120, shutil.get_terminal_size().columns)))
    colour: bool = field(default_factory=_colourful)
    lines: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return "\n".join(self.lines).strip("\n")

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{CODES[style]}m{text}\x1b[0m" if self.colour and style and text.strip() else text

    def gap(self) -> None:
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def write(self, text: str, style: str = "", *, lead: str = "", lead_style: str = "", indent: int = 0) -> None:
        """A wrapped paragraph. `lead` begins its first line, with its trailing spaces, and the rest hang after it."""
        lead = printable(lead).ljust(len(lead))
        margin = indent + len(lead)
        room = max(20, self.width - margin)
        glued = _glued(printable(text), room)
        parts = textwrap.wrap(glued, room, break_long_words=False, break_on_hyphens=False) or [""]
        for number, part in enumerate(parts):
            start = " " * margin if number else " " * indent + self.paint(lead, lead_style)
            self.lines.append(inert(start + self.paint(part.replace("\0", " "), style)).rstrip())

    def verbatim(self, text: str, style: str = "", indent: int = 0) -> None:
        """Lines that keep their spacing, such as a formula with carets under it."""
        for line in text.split("\n"):
            spaced = "".join(c if c.isprintable() else printable(c) or " " for c in line)
            self.lines.append(inert(" " * indent + self.paint(spaced, style)).rstrip())

    def heading(self, text: str) -> None:
        self.gap()
        text = printable(text)
        self.lines.append(inert(self.paint(text, "bold") + " " + self.paint("─" * (self.width - len(text) - 1), "dim")))

    def note(self, tag: str, text: str, style: str = "") -> None:
        self.write(text, style, lead=f"{tag}: ".ljust(TAG_WIDTH), lead_style="blue", indent=2)

    def finding(self, finding: Finding) -> None:
        """The verdict, the place, the formula, the counterexample, and the notes."""
        self.gap()
        name = finding.name
        title = f"{name}: {finding.message}" if name and finding.message else name or finding.message
        self.write(title, "bold", lead=f"{finding.verdict.upper()} ", lead_style=COLOURS.get(finding.verdict, "bold"))
        if finding.file:
            self.verbatim(f"--> {printable(finding.place)}", "dim", indent=2)
        if finding.formula:
            self.write(finding.formula, "bold", indent=2 + TAG_WIDTH)
        for tag, text in finding.details:
            self.note(tag, text)


def _glued(text: str, room: int) -> str:
    """With a NUL for each space at which a line should not break: in `x = 1`, and in brackets that fit a line."""
    characters, opened = list(re.sub(r"(?<=\w) = (?=\S)", "\0=\0", text)), []
    for position, character in enumerate(characters):
        if character in "([{":
            opened.append(position)
        elif character in ")]}" and opened and position - (start := opened.pop()) < room * 0.6:
            characters[start:position] = "".join(characters[start:position]).replace(" ", "\0")
    words = "".join(characters).split(" ")
    return " ".join(word if len(word) <= room else word.replace("\0", " ") for word in words)


def clipped(text: str, room: int) -> str:
    text = printable(text)
    return text if len(text) <= room else text[: max(0, room - 1)] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(names: list[str] | tuple[str, ...], most: int = 1000) -> str:
    if len(names) > most + 1:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
