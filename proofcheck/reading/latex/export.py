"""A reading in the syntax of problem records, whose names are Python identifiers."""

import keyword
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from proofcheck.reading import build
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.formulas import read_latex
from proofcheck.reading.latex.setting import Setting
from proofcheck.terms import Term, conj, conjuncts, implies, is_whole, make, show, substitute, var


def corpus_reading(latex: str, macros: Sequence[str] = ()) -> dict[str, Any]:
    """`reading`; `names`, from each name to its LaTeX; and `integers`, if a condition makes some names so."""
    reading = read_latex(latex, Setting(positive_orders=True), macros)
    names: dict[str, str] = {}
    renamed: dict[Term, Term] = {}
    taken = {variable.name for variable in reading.term.free}
    for variable in reading.term.free:
        name = variable.name
        if not _is_allowed(name):
            stem = _identifier(name)
            name = next(each for i in count(1) if _is_allowed(each := stem + f"_{i}" * (i > 1)) and each not in taken)
            taken.add(name)
        renamed[variable] = var(name)
        place = reading.places.get(variable.name)
        names[name] = _spelling(variable, place.text.strip(), macros) if place else variable.name
    integers: list[str] = []
    term = _without_integers(substitute(reading.term, renamed), integers)
    return {"reading": show(term, corpus=True), "names": names} | ({"integers": integers} if integers else {})


def _spelling(variable: Term, written: str, macros: Sequence[str]) -> str:
    """The variable as its author typed it, without any exponent."""
    exponents = list(re.finditer(r"\s*\^\s*(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[A-Za-z]+|.)", written))
    for text in (
        written,
        *(written[: each.start()] + written[each.end() :] for each in exponents[:1] + exponents[-1:]),
    ):
        with suppress(ReadError):
            if not exponents or read_latex(text, None, macros).term is variable:
                return text
    return variable.name


def _is_allowed(name: str) -> bool:
    reserved = (
        keyword.iskeyword(name) or name in build.CONSTANTS or (name in build.CALLS and name.islower() and name[1:])
    )
    return name.isascii() and name.isidentifier() and not (reserved and name != "omega")


def _identifier(name: str) -> str:
    spelt = name.replace("'", "p").replace("lambda", "lam").replace("\\|", " norm ", 1)
    spelt = re.sub(r"\\math[a-z]+|\\left|\\right", " ", re.sub(r"^\|", "size ", spelt))
    stem = "_".join(re.findall(r"[A-Za-z0-9]+", spelt))[:24].strip("_")
    return stem if stem[:1].isalpha() else f"q{stem}"


def _without_integers(term: Term, integers: list[str]) -> Term:
    """In a record, it is a variable's sort that makes it an integer, and no condition."""
    if term.op == "and":
        return make("and", *(_without_integers(part, integers) for part in term.args))
    if term.op != "implies":
        return term
    whole = {is_whole(variable): variable.name for variable in term.args[0].free}
    conditions = conjuncts(term.args[0])
    integers += [whole[each] for each in conditions if each in whole and whole[each] not in integers]
    return implies(conj(*(each for each in conditions if each not in whole)), term.args[1])
