"""Numerical search for a counterexample: descend on the margin, then look closely where it is nearly zero."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from proofcheck.search.budget import Budget
from proofcheck.search.numeric import TIE, Point
from proofcheck.search.refuting.charts import OUTSIDE, Chart
from proofcheck.search.refuting.targets import Target
from proofcheck.search.scales import recognised, simplest
from proofcheck.terms import INT, SIGNS, num

Coordinates = list[float]
Place = tuple[float, Coordinates]
"""A height, and where it is."""
_MEASURES = ("sides", "summands", "absolute")


def descend(target: Target, attempt: int, budget: Budget) -> Iterator[Point]:
    """Candidates from one seeded attempt."""
    rng = Random(attempt)
    chart = Chart(target, rng, budget, _MEASURES[attempt % 3])
    strict = target.relation.op in SIGNS and 0 not in SIGNS[target.relation.op]
    for start in _starts(chart, rng, attempt):
        height, place = start if start[0] < -TIE else minimise(chart.height, start, 30 + 50 * chart.dimension)
        if -TIE <= height < 1e-4:
            if strict and height < 1e-7:
                yield from _touching(chart, place)
            height, place = min((height, place), _around(chart, place, rng))
        if height < -TIE:
            # Go on a little, as a wider margin leaves room for a simpler witness.
            for _, found in (minimise(chart.height, (height, place), 12, enough=-math.inf), (height, place)):
                yield from filter(None, (chart.point(found, digits) for digits in (2, 4, 8, 17)))


def _starts(chart: Chart, rng: Random, attempt: int) -> list[Place]:
    """Random places to start from: the lowest of a batch, or in one dimension every dip."""
    size = chart.dimension
    if not size:
        return [(chart.height([]), [])]
    reach = (1.5, 4.0, 1.0, 12.0, 2.5, 0.0, 30.0)[attempt % 7]

    def coordinate() -> float:
        if size > 1 and rng.random() < 0.12:
            return 0.0  # The middle of an interval.
        if reach or rng.random() < 0.4 * (size > 1):
            return rng.gauss(0, reach or 1.5)
        return rng.choice((1, 1, -1)) * math.exp(rng.uniform(1, 18))

    places = sorted([coordinate() for _ in range(size)] for _ in range(40 if size == 1 else 4 + attempt % 5 * 8))
    seen = [(chart.height(place), place) for place in places]
    if size > 1:
        return [best] if (best := min(seen))[0] < math.inf else []
    heights = [math.inf, *(height for height, _ in seen), math.inf]
    dips = [each for i, each in enumerate(seen) if heights[i] > each[0] <= heights[i + 2]]
    return sorted(dips)[:4]


def minimise(height: Callable[[Coordinates], float], start: Place, steps: int, enough: float = -TIE) -> Place:
    """Nelder and Mead's simplex method. It stops below `enough`, at a tie, or when it makes no more progress."""
    size = len(start[1])
    if not size:
        return start

    def at(place: Coordinates) -> Place:
        return height(place), place

    def towards(origin: Coordinates, goal: Coordinates, part: float) -> Place:
        return at([a + part * (b - a) for a, b in zip(origin, goal, strict=True)])

    corners = [[x + (0.4 + abs(x) / 10) * (i == j) for j, x in enumerate(start[1])] for i in range(size)]
    simplex = [start, *map(at, corners)]
    for _ in range(steps):
        simplex.sort()
        (best, home), (worst, far) = simplex[0], simplex[-1]
        if best < enough or abs(best) < 1e-60 or worst - best <= 1e-5 * abs(best - OUTSIDE * (best >= OUTSIDE)) < 1e-9:
            break
        if worst - best <= 1e-11 * abs(best):
            break
        centre = [sum(column) / size for column in zip(*(place for _, place in simplex[:-1]), strict=True)]
        mirrored = towards(centre, far, -1)
        if mirrored[0] < best:
            simplex[-1] = min(mirrored, towards(centre, far, -2))
        elif mirrored[0] < simplex[-2][0]:
            simplex[-1] = mirrored
        elif (inner := towards(centre, far, -0.5 if mirrored[0] < worst else 0.5))[0] < min(worst, mirrored[0]):
            simplex[-1] = inner
        else:
            simplex[1:] = [towards(home, place, 0.5) for _, place in simplex[1:]]
    return min(simplex)


def _around(chart: Chart, place: Coordinates, rng: Random) -> Place:
    """The lowest of some places at all small distances from one where the claim is tight.

    A constant that is slightly too good fails just beside a case of equality.
    """
    best = (math.inf, place)
    for _ in range(24 if place else 0):
        scale = 10 ** -rng.uniform(0.3, 8)
        near = [
            x + scale * rng.gauss(0, 1) if abs(x) < 8 else math.copysign(rng.uniform(2, min(abs(x), 40)), x)
            for x in place
        ]
        if (best := min(best, (chart.height(near), near)))[0] < -TIE:
            break
    return best


def _touching(chart: Chart, place: Coordinates) -> Iterator[Point]:
    """Exact points at which the two sides may be equal, near a place where they almost are."""
    while (point := chart.point(place, 12)) is not None:
        free = [axis.variable for axis in chart.axes if axis.solution is None]
        if not all(math.isfinite(point.floats[variable]) for variable in free):
            return
        guesses = [recognised(point.floats[variable], variable.sort == INT) for variable in free]
        chart.budget.spend(150 * len(free))
        if all(guess is not None for guess in guesses):
            exact = chart
            for variable, guess in zip(free, guesses, strict=True):
                exact = exact.pinned(variable, guess)  # type: ignore[arg-type]
            yield from filter(None, [exact.point([], 12)])
        if len(free) < 2:
            return
        # Equality holds along a curve or a surface: fix one variable, and find the rest again.
        index = next((i for i, guess in enumerate(guesses) if guess is not None), 0)
        size, guess = Fraction(point.floats[free[index]]), guesses[index]
        nearby = num(simplest(size - abs(size) / 3, size + abs(size) / 3))
        chart = chart.pinned(free[index], nearby if guess is None else guess)
        place = place[:index] + place[index + 1 :]
        height, place = minimise(chart.height, (chart.height(place), place), 40 + 60 * len(place))
        if height > 1e-7:
            return


def lowest(target: Target, attempt: int, budget: Budget) -> Iterator[Point]:
    """Points at which the ratio of the sides is locally worst, whether or not the relation holds there."""
    rng = Random(attempt)
    chart = Chart(target, rng, budget, "sides")
    for start in _starts(chart, rng, attempt)[:2]:
        height, place = minimise(chart.height, start, 20 + 30 * chart.dimension, enough=-0.999)
        if height < OUTSIDE and (point := chart.point([max(-40, min(40, x)) for x in place], 8)):
            yield point
