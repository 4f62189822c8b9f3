"""Laws of covering and packing numbers, and the passage from a bound with a constant to `≲`."""

from proofcheck.kernel.measure.laws import Law, finite, law, new_point, of_kind
from proofcheck.kernel.replay import number, require
from proofcheck.terms import Term, conj, implies, make
from proofcheck.terms.entropy import near, recounted
from proofcheck.terms.measures import ENTROPIES, part
from proofcheck.terms.reduction import member


def no_larger(smaller: Term, larger: Term) -> Term:
    """Of two counts of one set. Each is 0 just when the set is empty."""
    return conj(finite(smaller), smaller >= 0, smaller <= larger, implies(larger > 0, smaller >= 1))


def _at_most(smaller: Term, larger: Term) -> Term:
    return implies(finite(larger), no_larger(smaller, larger))


def _points(count: int, *avoiding: Term) -> list[Term]:
    found: list[Term] = []
    for _ in range(count):
        found.append(new_point(part(avoiding[0].args[1], "set"), *avoiding, *found))
    return found


def _for_all(points: list[Term], formula: Term) -> Term:
    for point in reversed(points):
        formula = make("forall", point, formula)
    return formula


@law
def larger_radius(count: Term, radius: Term) -> Law:
    """A covering or packing number does not grow with the radius."""
    wider = recounted(of_kind(count, *ENTROPIES), count.op, number(radius))
    return Law([count.args[2] <= radius], _at_most(wider, count))


@law
def packing_within_covering(covering: Term, radius: Term) -> Law:
    """If two points near one centre are within this radius of each other, each centre serves one point of a packing."""
    packing = recounted(of_kind(covering, "covering"), "packing", number(radius))
    x, y, centre = points = _points(3, covering, radius)
    sharing = conj(near(covering, x, centre), near(covering, y, centre))
    return Law([_for_all(points, implies(sharing, near(packing, x, y)))], _at_most(packing, covering))


@law
def covering_within_packing(packing: Term) -> Law:
    """A packing that cannot be enlarged is a net, if being near is reflexive and symmetric."""
    x, y = _points(2, of_kind(packing, "packing"))
    reflexive = _for_all([x], implies(member(x, packing.args[1]), near(packing, x, x)))
    symmetric = _for_all([x, y], implies(near(packing, x, y), near(packing, y, x)))
    return Law([reflexive, symmetric], _at_most(recounted(packing, "covering", packing.args[2]), packing))


@law
def absolute_constant(relation: Term, constant: Term) -> Law:
    """A bound with a positive numeral for its constant holds up to a constant."""
    require(constant.op == "num" and constant.value > 0, "the constant is not a positive numeral")
    left, right = of_kind(relation, "lesssim", "asymp").args
    sides = [(left, right), (right, left)] if relation.op == "asymp" else [(left, right)]
    return Law([size <= constant * large for small, large in sides for size in (small, -small)], relation)
