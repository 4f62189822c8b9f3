"""Guessing the exact points at which a goal in one variable is tight, singular or has a kink."""

import math
from collections.abc import Iterator
from fractions import Fraction

from proofcheck.kernel import Goal
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries
from proofcheck.search.numeric import constant, function
from proofcheck.search.proving.equations import zeros
from proofcheck.search.proving.forms import Forms
from proofcheck.search.scales import recognised, simplest
from proofcheck.terms import FUNCTIONS, ONE, SIGNS, ZERO, Term, TermError, eq, num, sqrt, subterms
from proofcheck.terms.calculus import derivative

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


def guesses(goal: Goal, variable: Term, low: Fraction, high: Fraction) -> Iterator[Term]:
    """Points in a narrow interval at which the variable, or the argument of a function, is a short constant."""
    rational = simplest(low, high)
    if rational.denominator**2 * (high - low) < Fraction(1, 4):  # simpler than chance would make it
        yield num(rational)
    if not 1e-300 < abs(low) < 1e300:
        return
    calls = [node for node in subterms(goal.claim) if node.op in FUNCTIONS and node.free]
    inner = [term for call in calls for term in (call.args[0], call) if term.free]
    for term in list(dict.fromkeys([variable, *inner]))[:8]:
        first, last = (function(term, variable)(float(end)) for end in (low, high))
        if not (math.isfinite(first + last) and first + last):
            continue
        middle, tolerance = (first + last) / 2, max(abs((last - first) / (first + last)) * 2, 1e-13)
        value = recognised(middle, tolerance=tolerance) if first * last > 0 else ZERO
        if value is not None:
            yield from (edge.value for edge in boundaries(eq(term, value), variable) if not edge.value.free)
        elif term is variable and tolerance < 1e-9:
            yield from _surds(middle, tolerance)


def stationary(goal: Goal, variable: Term, budget: Budget) -> list[Term]:
    """Closed forms for the points at which the two sides of the claim have equal slopes."""
    if goal.claim.op not in SIGNS:
        return []
    try:
        slope = derivative(goal.claim.args[0] - goal.claim.args[1], variable)
    except TermError:
        return []
    return [point for point in zeros(Forms(goal, budget), slope, variable) if not point.free]


def _surds(size: float, tolerance: float) -> Iterator[Term]:
    """Roots of a*x^2 + b*x + c with small integer coefficients."""
    for a in range(1, 17):
        for b in range(-40, 41):
            c = -(a * size + b) * size
            discriminant = b * b - 4 * a * round(c)
            if abs(c - round(c)) < 100 * tolerance * (1 + abs(c)) and discriminant > 0:
                yield (-b + (1 if 2 * a * size + b > 0 else -1) * sqrt(discriminant)) / (2 * a)
                return
