"""Meeting an equation that cannot be solved for any one variable, by scaling all of its variables together."""

from fractions import Fraction

from proofcheck.search.isolation import boundaries, folded
from proofcheck.search.numeric import summands, unknowns
from proofcheck.terms import INT, ZERO, Term, eq, rational_value, substitute, total, var


def rescaled(fact: Term) -> tuple[list[Term], list[Term]] | None:
    """For such an equation: new unknowns, a direction; and facts that put each variable on the equation along it.

    If the equation's terms have just two degrees, as in x^5 + y^5 = x*y, one multiple of any point satisfies it.
    """
    if fact.op != "eq" or unknowns(fact) != fact.free or any(v.sort == INT or boundaries(fact, v) for v in fact.free):
        return None
    direction = {v: var(f"direction of {v.name}") for v in fact.free}
    groups: dict[Fraction | None, list[Term]] = {}
    for sign, part in summands(substitute(fact.args[0] - fact.args[1], direction)):
        if part is not ZERO:
            groups.setdefault(_degree(part), []).append(part if sign > 0 else -part)
    degrees = sorted(degree for degree in groups if degree is not None)
    if not len(degrees) == len(groups) == 2:
        return None
    low, high = degrees
    factor = folded((-total(groups[low]) / total(groups[high])) ** (1 / (high - low)))
    return list(direction.values()), [factor > 0, *(eq(v, new * factor) for v, new in direction.items())]


def _degree(term: Term) -> Fraction | None:
    """The degree in which the term is positively homogeneous."""
    if not term.free or term.op == "var":
        return Fraction(bool(term.free))
    parts = [degree for arg in term.args if (degree := _degree(arg)) is not None]
    if len(parts) < len(term.args):
        return None
    match term.op:
        case "add" | "neg" | "abs" | "min" | "max":
            return parts[0] if len(set(parts)) == 1 else None
        case "mul":
            return sum(parts, Fraction(0))
        case "div":
            return parts[0] - parts[1]
        case "sqrt":
            return parts[0] / 2
        case "pow" if (exponent := rational_value(term.args[1])) is not None:
            return parts[0] * exponent.value
    return None if any(parts) else Fraction(0)
