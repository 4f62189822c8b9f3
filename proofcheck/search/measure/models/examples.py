"""An author's example, in the short forms in which a counterexample prints."""

from proofcheck.kernel.measure.models import Sizes
from proofcheck.search.hints import Example
from proofcheck.search.isolation import folded
from proofcheck.search.measure.models.stock import listed, points, table
from proofcheck.terms import INT, NUMERIC, Sort, Term, make, num, var
from proofcheck.terms.concrete import atoms
from proofcheck.terms.operators import fits


def _entries(term: Term) -> list[Term]:
    """(a, b, c) is read as nested pairs."""
    return [*_entries(term.args[0]), term.args[1]] if term.op == "pair" else [term]


def stated_sizes(example: Example) -> dict[Sort, int]:
    """A list of values for a function or a measure says how many points its space has."""
    return {
        variable.sort.parts[0]: len(_entries(value))
        for variable, value in example.values
        if variable.sort.name in ("function", "measure") and variable.sort.parts[0].name == "point"
        if value.op == "pair"
    }


def spelt_out(sort: Sort, value: Term, sizes: Sizes) -> Term | None:
    """A number stands for a constant function, a list for a function or a measure on finitely many points."""
    if value.free:
        return None
    if value.sort in NUMERIC:
        value = folded(value)
    if fits(value.sort, sort):
        return value
    entries = [folded(entry) for entry in _entries(value)]
    if sort.name in ("function", "measure") and all(entry.sort in NUMERIC for entry in entries):
        space, x = sort.parts[0], var("x", sort.parts[0])
        at = [num(i + 1) for i in range(len(entries))] if space == INT else points(space, sizes) or []
        if sort.name == "function" and len(entries) in (1, len(at)):
            return made if (made := make("lambda", x, table(x, at, entries))).sort == sort else None
        if len(entries) == len(at) and all(entry.op == "num" and entry.value >= 0 for entry in entries):
            return atoms(space, list(zip(entries, at, strict=True)))
    if sort.name == "set" and value.op == "set":
        bound, condition = value.args
        options = condition.args if condition.op == "or" else (condition,)
        if all(option.op == "eq" and option.args[0] is bound for option in options):
            members = [_member(sort.parts[0], option.args[1], sizes) for option in options]
            return None if None in members else listed(sort.parts[0], [m for m in members if m is not None])
    return None


def _member(sort: Sort, value: Term, sizes: Sizes) -> Term | None:
    if sort.name == "point" and value.op == "num":
        return next((point for point in points(sort, sizes) or () if point.args[1] is value), None)
    return spelt_out(sort, value, sizes)
