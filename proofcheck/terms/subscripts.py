"""Names such as `x_n` and `x_m` are separate variables, but may be one number where their subscripts meet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from proofcheck.terms import NUMERIC, TRUE, Term, conj, eq, implies, num, total

_SUBSCRIPTED = re.compile(r"(.+?)_(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w+))(.*)")
_NAME = r"[A-Za-z]+(?:_\w+)?"
_SUMMAND = re.compile(rf"([-+]?)(\d{{0,18}})({_NAME})?")


def _split(name: str) -> tuple[tuple[str, str], str]:
    """What stands around the subscript, and the subscript."""
    if not (found := _SUBSCRIPTED.fullmatch(name.replace("\\", "").replace(" ", ""))):
        return (name, ""), ""
    return (found[1], found[4]), found[2] or found[3] or ""


def index_names(name: str) -> list[str]:
    """The names that its subscript may mention: `ij` may be one, or two."""
    words = re.findall(_NAME, _split(name)[1])
    return [*words, *(letter for word in words if len(word) == 2 for letter in word)]


def _linear(index: str, named: Mapping[str, Term]) -> Counter[str] | None:
    """The coefficient of each name, with the empty name for the constant."""
    form = Counter[str]()
    for summand in filter(None, re.split(r"(?=[-+])", index)):
        if not (found := _SUMMAND.fullmatch(summand)):
            return None
        sign, digits, name = found.groups("")
        if len(name) == 2 and name not in named and any(letter in named for letter in name):
            return None
        form[name] += int(sign + (digits or "1"))
    return form


def _meeting(one: str, other: str, named: Mapping[str, Term]) -> Term | None:
    """Where two indices may be equal. None if they can be kept apart, as by a name that nothing constrains."""
    if one == other:
        return TRUE
    left, right = _linear(one, named), _linear(other, named)
    if left is None or right is None:
        return TRUE if any(name in named for name in index_names(f"x_{{{one},{other}}}")) else None
    left.subtract(right)
    if any(name and times and name not in named for name, times in left.items()):
        return None
    if moving := [times * named[name] for name, times in left.items() if name and times]:
        return eq(total(moving), num(-left[""]))
    return None if left[""] else TRUE


def agreements(variables: Sequence[Term]) -> Iterator[Term]:
    """What a counterexample must respect: namesakes are equal where their subscripts may be.

    A proof may not use these, since a subscript can be a mere label, as in `sigma_x`.
    """
    named = {variable.name: variable for variable in variables if variable.sort in NUMERIC}
    families: dict[tuple[str, str], list[tuple[Term, list[str]]]] = {}
    for variable in named.values():
        head, subscript = _split(variable.name)
        if subscript:
            families.setdefault(head, []).append((variable, subscript.split(",")))
    for family in families.values():
        if not any(name in named for variable, _ in family for name in index_names(variable.name)):
            continue
        for (one, ours), (other, theirs) in combinations(family, 2):
            conditions = [_meeting(a, b, named) for a, b in zip(ours, theirs, strict=False)]
            if len(ours) == len(theirs) and all(each is not None for each in conditions):
                yield implies(conj(*(each for each in conditions if each is not None)), eq(one, other))
