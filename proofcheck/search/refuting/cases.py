"""Exact candidates: grids of simple values, and points on the sets where a claim is tight or stationary."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count, islice, product
from random import Random

from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import TIE, Point, cost, rough_margin, unknowns
from proofcheck.search.refuting.targets import Target
from proofcheck.search.sampling import Sampler, Stage, complete, plan, satisfied
from proofcheck.search.scales import SIMPLE
from proofcheck.terms import INT, PI, SIGNS, Term, TermError, eq, exp, negate, num, rational_value, subterms
from proofcheck.terms.calculus import derivative

_MOST_IN_GRID = 12
_KINKS = ("abs", "floor", "ceil", "min", "max")


def grid(target: Target, budget: Budget) -> Iterator[Point | None]:
    """All combinations of simple values and bounds, the simplest first, with None for each dead end."""
    if len(stages := plan(target.facts, target.order)) > _MOST_IN_GRID:
        return
    nodes = list(subterms(target.relation, *target.facts))
    numbers = [value for node in nodes if (value := rational_value(node)) is not None]
    special = [exp(1), exp(-1)] * any(node.op in ("exp", "log") for node in nodes)
    if any(node.op in ("sin", "cos", "tan") for node in nodes):
        special += [PI, PI / 2, PI / 4, -PI / 2, PI / 3, PI / 6, 2 * PI, -PI, 3 * PI / 2]
    simple = list(map(num, SIMPLE))
    reals = list(dict.fromkeys([*simple[:5], *special, *simple[5:], *numbers, *(num(-n.value) for n in numbers)]))

    def extend(point: Point, depth: int, rank: int) -> Iterator[Point | None]:
        """The completions in which the positions of the values in their lists add up to `rank`."""
        if depth == len(stages):
            yield from [point] * (not rank)
            return
        stage = stages[depth]
        key = tuple(point.at.values())
        new = key not in options
        known, source = options.setdefault(key, ([], _values(stage, point, reals, budget)))
        known += islice(source, max(0, rank + 1 - len(known)))
        if new and not known:
            yield None
        last = all(later.solutions for later in stages[depth + 1 :])
        for position in range(max(0, rank - 2 * (len(stages) - depth - 1)) if last else 0, min(rank + 1, len(known))):
            budget.spend(2)
            yield from extend(known[position], depth + 1, rank - position)

    options: dict[tuple[Term, ...], tuple[list[Point], Iterator[Point]]] = {}
    idle = 0
    for rank in count():
        idle += 1
        for point in extend(Point({}), 0, rank):
            idle = 0
            yield point
        if idle > 12:
            return


def _values(stage: Stage, point: Point, reals: list[Term], budget: Budget) -> Iterator[Point]:
    """The ways to give the next variable a value."""
    whole = stage.unknown.sort == INT
    ends = [folded(end, point.at) for end in stage.solutions or (*stage.lower, *stage.upper, *stage.landmarks)]
    seen: set[Term] = set()

    def candidates() -> Iterator[Term]:
        yield from ends
        if stage.solutions:
            return
        yield from (*reals[:2], *point.at.values(), *reals[2:])
        starts = [0, *(int(end.value) for end in ends if end.op == "num")]
        for n in count(1):
            if whole:
                yield from (num(start + step) for start, step in product(starts, (n, -n)))
            else:
                yield from (num(s * Fraction(k, n + 1 - k)) for k in range(1, n + 1) for s in (1, -1))

    misses = 0
    for value in candidates():
        budget.spend(1)
        if value not in seen and (not whole or value.sort == INT):
            seen.add(value)
            budget.spend(5 + sum(map(cost, stage.checks)))
            if satisfied(stage.checks, moved := point.moved({stage.unknown: value})):
                misses = 0
                yield moved
            elif (misses := misses + 1) > 60:
                return


def mutations(target: Target, starts: list[Point], budget: Budget) -> Iterator[Point]:
    """An endless walk from the start with the least margin: redraw a value or two, and stay if the margin falls."""
    stages, rng = plan(target.facts, target.order), Random(0)

    def height(point: Point) -> float:
        budget.spend(cost(target.relation))
        seen = rough_margin(target.relation, point.floats)
        # A tie is a dead end: much of a region can be tied without any of it failing.
        return seen if abs(seen) > TIE else math.inf

    lowest, best = min(((height(point), point) for point in starts), key=lambda pair: pair[0], default=(0, None))
    while best is not None and stages:
        moved = [rng.choice(stages).unknown for _ in range(2)]
        point = complete(stages, rng, budget, 0.5, {v: term for v, term in best.at.items() if v not in moved})
        if point is not None:
            if (seen := height(point)) <= lowest:
                lowest, best = seen, point
            yield point


def thin_sets(target: Target) -> Iterator[tuple[Term, ...]]:
    """Further facts that single out where the relation may fail: solved for, they lead where sampling never would."""
    relation = target.relation
    yield (negate(relation),)
    if relation.op not in SIGNS:
        return
    left, right = relation.args
    if relation.op in ("lt", "gt"):
        yield (eq(left, right),)
    varying = [node for node in subterms(relation) if unknowns(node)]
    for node in [node for node in varying if node.op in _KINKS][:4]:
        yield (eq(node.args[0], node.args[1] if len(node.args) > 1 else 0 if node.op == "abs" else 1),)
    for node in [node for node in varying if node.op == "ite"][:4]:
        yield (node.args[0],)
        yield (negate(node.args[0]),)
    # A sum of squares vanishes where all of them do.
    squares = [eq(n.args[0], 0) for n in varying if n.op == "abs" or (n.op == "pow" and not unknowns(n.args[1]))]
    if compound := [square for square in squares if square.args[0].op != "var"][:6]:
        yield tuple(compound)
    if relation.op != "eq":
        slopes = []
        for variable in unknowns(relation)[:4]:
            with suppress(TermError):
                slopes.append(eq(folded(derivative(left - right, variable)), 0))
        yield from ((slope,) for slope in slopes)
        yield from [tuple(slopes)] * (len(slopes) > 1)


def on_set(target: Target, facts: tuple[Term, ...], amount: int, budget: Budget) -> Iterator[Point]:
    """Points that meet further facts too."""
    budget.spend(30 * sum(map(cost, facts)))
    return Sampler((*target.facts, *facts), target.order, amount).take(amount, budget)
