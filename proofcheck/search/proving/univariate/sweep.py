"""Covering the range of one variable from left to right: germs at the landmarks, and bisection between them."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import Any

from flint import arb

from proofcheck.kernel import Goal
from proofcheck.kernel import intervals as iv
from proofcheck.kernel.covers import halves, on_box, on_germ, sides
from proofcheck.kernel.enclosure import Box, Enclosures, box_of
from proofcheck.kernel.intervals import LINE, Interval
from proofcheck.search.budget import Budget
from proofcheck.search.proving.cuts import End, Stuck, binary_size, end_of, span, split
from proofcheck.search.proving.univariate.landmarks import candidates, guesses, stationary
from proofcheck.terms import INT, OO, Term, num, subterms

GERM_LENGTHS = (3, 6, 12, 24)
RADIUS_EXPONENTS = (0, 1, 2, 4, 6, 9, 14, 24, 48, 100, 250, 600, 1500)
"""The radius of a germ is 2 to the minus one of these."""
FIRST_LOOK = Fraction(1, 2**8)
"""The relative width at which a cell that will not close is first searched for a landmark."""
NARROWEST = Fraction(1, 2**56)


class Sweep:
    """Use it inside one `ctx.workprec`. `run` fills `cells` and `owed`, or raises Stuck."""

    def __init__(self, goal: Goal, variable: Term, budget: Budget) -> None:
        self.goal, self.variable, self.budget = goal, variable, budget
        self.whole = variable.sort == INT
        self.size = sum(1 for node in subterms(goal.claim, *goal.facts) if node.free)
        self.rest: Box = box_of(goal.facts)
        self.low, self.high = map(end_of, self.rest.get(variable, LINE))
        self.finished = False
        self.order = 5
        self.stationary: list[Term] | None = None
        self.cells: list[list[Any]] = []
        self.owed: list[Term] = []
        self.germs: dict[tuple[Any, ...], tuple[bool | None, list[Term]]] = {}

    def run(self) -> None:
        if self.check(self.rest, 0):
            self.emit(self.high, ["box", 0])
            return
        marks = [(point, self.position(point)) for point in self.landmarks()]
        lengths = [self.germ_length(point) for point, _ in marks]
        for i, (point, at) in enumerate(marks):
            following = marks[i + 1][1] if i + 1 < len(marks) else math.inf
            self.pass_landmark(point, lengths[i], self.high if isinstance(following, float) else split(at, following))
        self.fill(self.high)

    def position(self, point: Term) -> End:
        if point in (OO, -OO):
            return math.inf if point is OO else -math.inf
        value = Enclosures({}).of(point)
        if value is None:
            raise Stuck
        return end_of(value.low)

    def check(self, box: Box, order: int) -> bool | None:
        self.budget.spend(70 + self.size * (6 + order))
        value = on_box(self.goal, box, order)
        if value is False:
            raise Stuck
        return value

    def check_on(self, cell: Interval) -> bool | None:
        return self.check({**self.rest, self.variable: cell}, 0)

    def is_landmark(self, point: Term) -> bool:
        """Is the point in what remains of the range, and is the goal undecided right around it?"""
        value, rest = Enclosures({}).of(point), self.rest.get(self.variable, LINE)
        if value is None or not value.ball.is_finite() or value.high < rest.low or value.low > rest.high:
            return False
        return not self.check_on(
            iv.narrowed(iv.add(value, iv.around(arb(0, 2.0**-90) * (1 if 0 in value.signs else value.ball))), rest)
        )

    def landmarks(self) -> Iterator[Term]:
        far = Fraction(2**12)
        if self.low == -math.inf and not self.check_on(span(self.low, min(-far, self.high))):
            yield -OO
        if not self.whole:
            yield from filter(self.is_landmark, candidates(self.goal, self.variable))
        if self.high == math.inf and not self.check_on(span(max(far, self.low), self.high)):
            yield OO

    def germ(self, side: tuple[Term | None, int, arb], length: int) -> tuple[bool | None, list[Term]]:
        key = (*side[:2], side[2].man_exp(), length)
        if key not in self.germs:
            self.budget.spend(100 + self.size * (30 + length * length // 2 if side[1] else 15))
            self.germs[key] = on_germ(self.goal, self.variable, side, length)
        if self.germs[key][0] is False:
            raise Stuck
        return self.germs[key]

    def germ_length(self, point: Term) -> int:
        """How many terms settle the goal very close to the point."""
        cell = span(Fraction(1), math.inf) if point is OO else span(-math.inf, Fraction(-1))
        cell = cell if point in (OO, -OO) else self.rest.get(self.variable, LINE)
        closest = [
            (at, side, arb(2) ** RADIUS_EXPONENTS[-1] if side else start) for at, side, start in sides(cell, point)
        ]
        for length in GERM_LENGTHS:
            if all(self.germ(side, length if side[1] else 2)[0] for side in closest):
                self.order = max(self.order, min(length + 2, 16))
                return length
        raise Stuck

    def neighbourhoods(self, point: Term, limit: End) -> Iterator[tuple[End, End]]:
        at = Fraction(0 if point in (OO, -OO) else self.position(point))
        for exponent in RADIUS_EXPONENTS:
            radius = Fraction(1, 2**exponent)
            if point is OO:
                yield max(self.low, 2 / radius - self.whole * Fraction(1, 2)), math.inf
            elif point is -OO:
                yield -math.inf, min(limit, -2 / radius + self.whole * Fraction(1, 2))
            elif exponent < 60 or not at:
                radius *= 1 if not at or 1 < 4 * abs(at) < 16 else Fraction(2) ** binary_size(at)
                centre = round(at / radius * 16) * radius / 16
                yield max(self.low, centre - radius), min(limit, centre + radius)

    def pass_landmark(self, point: Term, length: int, limit: End) -> None:
        """Cover all that remains up to the point, and some way beyond it, but not past the limit."""
        if self.finished:
            return
        length += 3
        for low, high in dict.fromkeys(self.neighbourhoods(point, limit)):
            if all(self.germ(side, length)[0] for side in sides(span(low, high), point)):
                if low > self.low:
                    self.fill(low)
                if self.finished or self.try_near(high, point, length):
                    return
        raise Stuck

    def upto(self, cut: End) -> Box:
        return self.rest if cut >= self.high else halves(self.rest, self.variable, iv.around(Fraction(cut)))[0]

    def try_near(self, cut: End, point: Term, length: int) -> bool:
        results = [self.germ(side, length) for side in sides(self.upto(cut).get(self.variable, LINE), point)]
        if all(holds for holds, _ in results):
            self.owed += [equation for _, equations in results for equation in equations]
            self.emit(cut, ["near", length, self.variable, point])
            return True
        return False

    def emit(self, cut: End, leaf: list[Any]) -> None:
        self.finished = cut >= self.high
        if not self.finished:
            self.cells.append(["cut", self.variable, num(Fraction(cut))])
            self.rest = halves(self.rest, self.variable, iv.around(Fraction(cut)))[1]
            self.low = max(cut, end_of(self.rest[self.variable].low))
        self.cells.append(leaf)

    def fill(self, limit: End) -> None:
        """Cover all that remains up to the limit."""
        stops, look = [limit], FIRST_LOOK
        while stops and not self.finished:
            high = stops[-1]
            if high < self.low or (high == self.low and high < self.high):
                stops.pop()
            elif self.check(self.upto(high), self.order):
                self.emit(stops.pop(), ["box", self.order])
            elif (last := math.floor(high) if self.whole and high < math.inf else high) <= self.low:
                if not self.try_near(stops.pop(), num(Fraction(last)), 2):
                    raise Stuck
            elif self.is_narrow(high, look):
                look = FIRST_LOOK if self.pass_hidden_landmark(Fraction(high), limit) else look / 32
            elif self.is_narrow(high, NARROWEST):
                raise Stuck
            else:
                middle = split(self.low, last)
                self.check_on(iv.around(math.floor(middle) if self.whole else middle))
                stops.append(math.floor(middle) + Fraction(1, 2) if self.whole else middle)
                look = look if self.is_narrow(high, FIRST_LOOK) else FIRST_LOOK

    def pass_hidden_landmark(self, high: Fraction, limit: End) -> bool:
        """If a point that can be named is what keeps the next cell from closing, get past it."""
        margin = 2 * (high - Fraction(self.low))
        window = (Fraction(self.low) - margin, high + margin)
        self.budget.spend(1000)
        for point in chain(guesses(self.goal, self.variable, *window), self.stationary_points()):
            if self.is_landmark(point) and window[0] <= self.position(point) <= min(limit, window[1]):
                try:
                    length = self.germ_length(point)
                except Stuck:
                    continue
                self.pass_landmark(point, length, limit)
                return True
        return False

    def stationary_points(self) -> Iterator[Term]:
        if self.stationary is None:
            self.stationary = stationary(self.goal, self.variable, self.budget)
        yield from self.stationary

    def is_narrow(self, high: End, width: Fraction) -> bool:
        if self.whole or isinstance(high, float) or isinstance(self.low, float):
            return False
        return high - self.low < width * max(abs(high), abs(self.low), NARROWEST * (not high or not self.low))
