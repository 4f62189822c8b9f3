"""A change to a claim that may make it true, and the editing of one place in a term."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Literal, NamedTuple

from proofcheck.kernel.enclosure import exact_value
from proofcheck.terms import ONE, ZERO, Assumption, Obligation, Term, make, product, show, total
from proofcheck.terms.term import is_binder

Kind = Literal["relation", "constant", "exponent", "condition", "sign", "name", "operation"]
Path = tuple[int, ...]
_MOST_PLACES = 150


class Candidate(NamedTuple):
    distance: float
    """How far it is from the claim as written: 1 for the slightest change, 5 for a drastic one."""
    kind: Kind
    description: str
    obligation: Obligation


class Place(NamedTuple):
    path: Path
    term: Term
    parent: Term | None

    @property
    def is_exponent(self) -> bool:
        return self.parent is not None and self.parent.op == "pow" and self.path[-1] == 1


def number_at(term: Term) -> Fraction | None:
    """The value of a term that is only a number, such as -1/2 or 1/10^9."""
    value = exact_value(term)
    return value if value is not None and (not value or 1e-100 < abs(value) < 1e100) else None


def places(formula: Term) -> list[Place]:
    """The subterms, outermost first. A number is one place; a binder is not entered."""

    def visit() -> Iterator[Place]:
        queue = [Place((), formula, None)]
        for place in queue:
            yield place
            if number_at(place.term) is None and not is_binder(place.term):
                queue += [Place((*place.path, i), arg, place.term) for i, arg in enumerate(place.term.args)]

    return list(islice(visit(), _MOST_PLACES))


def edited(term: Term, path: Path, new: Term) -> Term:
    """The term with `new` at one place, and without a factor 1 or a summand 0 that this leaves."""
    if not path:
        return new
    args = list(term.args)
    args[path[0]] = changed = edited(args[path[0]], path[1:], new)
    if changed is ONE and (term.op == "mul" or (term.op in ("div", "pow") and path[0] == 1)):
        return product(args) if term.op == "mul" else args[0]
    if changed is ZERO and term.op in ("add", "neg"):
        return total(args)
    return changed.args[0] if term.op == changed.op == "neg" else make(term.op, *args)


def claiming(obligation: Obligation, claim: Term) -> Obligation:
    return replace(obligation, claim=claim)


def assuming(obligation: Obligation, *conditions: Term) -> Obligation:
    added = (Assumption(f"repair: {show(condition)}", condition) for condition in conditions)
    return replace(obligation, assumptions=(*obligation.assumptions, *added))


def within(place: Place) -> str:
    """Words that locate a place, if its surroundings are short enough to quote."""
    text = "" if place.parent is None or len(place.path) < 2 else show(place.parent)
    return f" in {text}" if 0 < len(text) <= 40 else ""
