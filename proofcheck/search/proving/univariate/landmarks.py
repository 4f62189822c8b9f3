"""Guessing the exact points at which a goal in one variable is tight, singular or has a kink."""

import math
from collections.abc import Iterator
from fractions import Fraction

from proofcheck.kernel import Goal
from proofcheck.search.isolation import boundaries
from proofcheck.search.numeric import constant
from proofcheck.search.scales import recognised, simplest
from proofcheck.terms import ONE, SIGNS, ZERO, Term, eq, num, sqrt, subterms

MAX_LANDMARKS = 24


def _events(goal: Goal) -> Iterator[Term]:
    """Equations at whose solutions something may happen."""
    for node in subterms(*goal.facts, goal.claim):
        if node.free and (node.op in SIGNS or (node.op in ("min", "max") and len(node.args) == 2)):
            yield eq(*node.args)
        elif node.op in ("abs", "sqrt", "div") and node.args[-1].free:
            yield eq(node.args[-1], 0)
        elif node.op in ("asin", "acos") and node.free:
            yield from (eq(node.args[0], 1), eq(node.args[0], -1))


def candidates(goal: Goal, variable: Term) -> list[Term]:
    """Points that the formulas themselves point to, in increasing order."""
    found: dict[float, Term] = {}
    solutions = [edge.value for event in _events(goal) for edge in boundaries(event, variable)]
    for point in [ZERO, ONE, num(-1), *solutions[:MAX_LANDMARKS]]:
        if not point.free and math.isfinite(size := constant(point)):
            found.setdefault(float(f"{size:.13g}") + 0.0, point)
    return [found[size] for size in sorted(found)]


def guesses(low: Fraction, high: Fraction) -> Iterator[Term]:
    """Short constants in a narrow interval."""
    yield num(simplest(low, high))
    if 1e-100 < abs(low) < 1e100:
        middle, tolerance = float((low + high) / 2), max(float((high - low) / abs(low)), 1e-13)
        if (point := recognised(middle, tolerance=tolerance)) is not None:
            yield point
        if tolerance < 1e-9:
            yield from _surds(middle, tolerance)


def _surds(size: float, tolerance: float) -> Iterator[Term]:
    """Roots of a*x^2 + b*x + c with small integer coefficients."""
    for a in range(1, 17):
        for b in range(-40, 41):
            c = -(a * size + b) * size
            discriminant = b * b - 4 * a * round(c)
            if abs(c - round(c)) < 100 * tolerance * (1 + abs(c)) and discriminant > 0:
                yield (-b + (1 if 2 * a * size + b > 0 else -1) * sqrt(discriminant)) / (2 * a)
                return
