"""TeX and Markdown manuscripts. Reading one runs nothing, and opens nothing outside its project."""

import gc
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofcheck.reading.documents.contexts import Contexts
from proofcheck.reading.documents.directives import Directive, Expand, read_settings
from proofcheck.reading.documents.markdown import MarkdownWalk
from proofcheck.reading.documents.model import Document, Formula, Given, Link, Problem, Region
from proofcheck.reading.documents.project import Project
from proofcheck.reading.documents.sentences import Assembly
from proofcheck.reading.documents.tex import TexWalk
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.shaping import shape
from proofcheck.reading.latex.tokens import LatexError, Source
from proofcheck.reading.latex.tree import canonical

__all__ = ["SETTINGS_FILE", "Document", "Formula", "Given", "Link", "Problem", "Region", "read_document"]

SETTINGS_FILE = "proofcheck.toml"
MARKDOWN = (".md", ".markdown", ".mdx", ".qmd", ".rmd")
TEX = (".tex", ".ltx", ".latex")


def read_document(path: Path, settings: Path | None = None, root: Path | None = None) -> Document:
    """`settings` defaults to a proofcheck.toml beside the manuscript, and `root` to its folder.

    Raises OSError or ReadError only if there is nothing to read. Other faults are in `problems`.
    """
    if path.suffix.lower() not in (*MARKDOWN, *TEX):
        raise ReadError(f"{path}: a manuscript is a .tex or .md file")
    project = Project(path, root)
    walk = MarkdownWalk() if path.suffix.lower() in MARKDOWN else TexWalk(project)
    with without_collection():
        assembly = Assembly(walk.run(project.open(path)))
        problems = [*walk.problems, *assembly.problems]
        beside = path.parent / SETTINGS_FILE
        settings = settings or (beside if beside.is_file() and beside.resolve().is_relative_to(project.root) else None)
        placed = _place(project.open(settings), walk.expander.expand, assembly, problems) if settings else {}
        contexts = Contexts(assembly, placed)
        contexts.run()
        _name_links(assembly.formulas)
    unique = {(problem.message, str(problem.place)): problem for problem in (*problems, *contexts.problems)}
    return Document(project.sources, assembly.formulas, list(unique.values()), assembly.labels)


@contextmanager
def without_collection() -> Iterator[None]:
    """Reading makes many objects and little garbage, so the collector would only go over them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            # This moves them to the oldest generation, which the next collection leaves alone.
            gc.freeze()
            gc.unfreeze()
            gc.enable()


def _place(
    source: Source, expand: Expand, assembly: Assembly, problems: list[Problem]
) -> dict[Formula | Region, list[Directive]]:
    """The directives of a settings file, by the formula or region that each is for."""
    placed: dict[Formula | Region, list[Directive]] = {}
    try:
        for entry in read_settings(source, expand):
            targets: list[Formula | Region] = [assembly.root]
            if entry.formula is not None:
                wanted = canonical(shape(entry.formula)).rstrip(".,;")
                targets = [each for each in assembly.formulas if each.latex.rstrip(".,;") == wanted]
            elif entry.label:
                target = assembly.labels.get(entry.label) or assembly.labels.get(entry.label.strip("()"))
                targets = [target] if target else []
            if not targets:
                missing = f"the label `{entry.label}`" if entry.label else "this formula"
                problems.append(Problem(f"the manuscript does not have {missing}", entry.place))
            for each in targets:
                placed.setdefault(each, []).extend(entry.directives)
    except LatexError as error:
        raise ReadError(f"{error.place.file}:{error.place.line}: {error.message}") from None
    return placed


def _name_links(formulas: list[Formula]) -> None:
    seen = Counter[str]()
    for formula in formulas:
        for link in formula.links:
            start = link.relation.start if link.relation else link.place.start
            mark = next((mark for mark in formula.marks if mark.row_end >= start), None)
            if mark := mark or next(reversed(formula.marks), None):
                link.label = f"({mark.name})" if mark.is_number else mark.name
                stem = f"eq{mark.name}" if mark.is_number else mark.name
                seen[stem] += 1
                link.id = f"{stem}.{seen[stem]}"
                continue
            anchor = re.sub(r"[^\w.:-]+", "-", formula.region.anchor.lower())[:40].strip("-") or "text"
            stem = f"{anchor}.{hashlib.sha256(link.latex.encode()).hexdigest()[:6]}"
            seen[stem] += 1
            link.id = stem if seen[stem] == 1 else f"{stem}-{seen[stem]}"
