"""Operators for writing down a model. They have a meaning only once each space has been given a size.

coordinate(x)           the number of a point in a space {1, ..., n}, or the first coordinate of a point in a cube
place(X, t)             the point of the space X whose coordinates are all t, a numeral or a choice of numerals
atoms(X, w, p, ...)     the measure on X with mass w, a nonnegative numeral, at p, and so on
"""

from collections.abc import Sequence
from fractions import Fraction

from proofcheck.terms.measures import measures, part
from proofcheck.terms.operators import TRUE, Args, fits
from proofcheck.terms.printing import ATOM, FORMS
from proofcheck.terms.term import OPERATORS, REAL, Operand, Operator, Sort, Term, TermError, make, num, var

SPACES = ("point", "cube")


def _coordinate(args: Args) -> Sort:
    if len(args) != 1 or args[0].sort.name not in SPACES:
        raise TermError("only a point has a coordinate")
    return REAL


def positions(choice: Term) -> list[Fraction]:
    """The numerals that a nest of conditions chooses between; none if it is anything else."""
    if choice.op != "ite":
        return [choice.value] if choice.op == "num" else []
    yes, no = map(positions, choice.args[1:])
    return yes + no if yes and no else []


def _place(args: Args) -> Sort:
    if len(args) != 2 or part(args[0], "set").name not in SPACES or not positions(args[1]):
        raise TermError("a point is given by its space and a numeral")
    return part(args[0], "set")


def _atoms(args: Args) -> Sort:
    if len(args) % 2 == 0 or any(mass.op != "num" or mass.value < 0 for mass in args[1::2]):
        raise TermError("atoms are pairs of a nonnegative numeral and a point")
    if not all(fits(point.sort, part(args[0], "set")) for point in args[2::2]):
        raise TermError("an atom lies in another space")
    return measures(part(args[0], "set"))


OPERATORS.update(coordinate=Operator(_coordinate), place=Operator(_place), atoms=Operator(_atoms))
FORMS.update(
    coordinate=lambda term, at: (at(term.args[0], ATOM), ATOM),
    place=lambda term, at: (at(term.args[1], ATOM), ATOM),
    atoms=lambda term, at: (f"atoms({', '.join(at(arg, 0) for arg in term.args[1:])})", ATOM),
)


def place(sort: Sort, position: Operand) -> Term:
    if sort.name in SPACES:
        return make("place", _whole(sort), position)
    return position if isinstance(position, Term) else num(position)


def coordinate(point: Term) -> Term:
    return make("coordinate", point) if point.sort.name in SPACES else point


def atoms(sort: Sort, masses: Sequence[tuple[Operand, Term]]) -> Term:
    return make("atoms", _whole(sort), *(each for mass in masses for each in mass))


def _whole(sort: Sort) -> Term:
    return make("set", var("ξ1", sort), TRUE)


def coordinates(point: Term) -> list[Term]:
    """The numbers that a function written for a model may depend on."""
    if point.sort.name == "pair":
        return [each for op in ("first", "second") for each in coordinates(make(op, point))]
    return [coordinate(point)] if point.sort.name in (*SPACES, "real", "int") else []
