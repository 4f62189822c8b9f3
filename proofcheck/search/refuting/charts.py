"""Unbounded coordinates for the region where facts hold, so that a descent needs no constraints.

A bounded variable is `bound + exp(t)` or a logistic blend of two bounds: end points and far thresholds are then
both a few doublings away. Values are Arb balls, which neither overflow nor hide cancellation.
"""

import math
from random import Random
from typing import Any, NamedTuple

from flint import arb, ctx

from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import TIE, Point, Values, ball_margin, compiled, cost
from proofcheck.search.refuting.targets import Target
from proofcheck.search.sampling import plan
from proofcheck.search.scales import scientific
from proofcheck.terms import INT, SIGNS, ZERO, Term, TermError, make, num

OUTSIDE = 1e200
"""Heights from here up belong to points that break a fact, and grow with the violation."""
_FARTHEST = 1e9
_FAULTS = (ArithmeticError, ValueError)


class Axis(NamedTuple):
    variable: Term
    lower: tuple[Term, ...]
    upper: tuple[Term, ...]
    solution: Term | None
    """The variable's value, if it has no coordinate."""


class Chart:
    """One random choice of order, branches and active bounds for a target."""

    def __init__(self, target: Target, rng: Random, budget: Budget, measure: str) -> None:
        """The `measure` of the margin is "sides" (their ratio), "summands" (relative to all terms) or "absolute"."""
        self.target, self.budget, self.measure = target, budget, measure
        order = tuple(rng.sample(target.order, len(target.order))) if rng.random() < 0.5 else target.order
        self.axes: list[Axis] = []
        for stage in plan(target.facts, order):
            lower, upper = stage.lower, stage.upper
            marks = (*stage.landmarks, *((ZERO,) if not lower or not upper else ()))
            if marks and rng.random() < (0.6 if stage.landmarks else 0.2 if lower or upper else 0.4):
                mark = rng.choice(marks)
                lower, upper = ((*lower, mark), upper) if rng.random() < 0.6 else (lower, (*upper, mark))
            solution = rng.choice(stage.solutions) if stage.solutions else None
            if solution is None and (lower or upper) and len(order) > 1 and rng.random() < 0.08:
                solution = rng.choice((*lower, *upper))
            self.axes.append(Axis(stage.unknown, lower, upper, solution))
        self.relation = target.relation
        if measure == "sides" and self.relation.op in SIGNS:
            self.relation = make(self.relation.op, *(1 * side for side in self.relation.args))
        ends = [end for axis in self.axes for end in (*axis.lower, *axis.upper, axis.solution) if end is not None]
        self._work = 4 + len(order) + sum(map(cost, (*ends, *target.facts))) + 2 * cost(self.relation)
        budget.spend(5 * self._work)

    @property
    def dimension(self) -> int:
        return sum(axis.solution is None for axis in self.axes)

    def height(self, coordinates: list[float]) -> float:
        """The relation's margin there: negative if it fails. Infinite where something is undefined."""
        bits, outer, seen = 128, ctx.prec, math.inf
        try:
            while bits <= 2048:
                self.budget.spend(self._work * (1 + bits // 400))
                ctx.prec = bits
                seen, doubtful = self._height(self._values(coordinates))
                if not doubtful or (bits == 512 and max(map(abs, coordinates), default=0) < 60):
                    break
                bits *= 4
        except _FAULTS:
            return math.inf
        finally:
            ctx.prec = outer
        return seen

    def _height(self, values: Values) -> tuple[float, bool]:
        broken = [seen for fact in self.target.facts if not (seen := ball_margin(fact, values)) > 0]
        if broken:
            seen = OUTSIDE * (1 - sum(broken))
            return math.inf if math.isnan(seen) else seen, all(each == -TIE for each in broken)
        seen = ball_margin(self.relation, values, relative=self.measure != "absolute")
        return math.inf if math.isnan(seen) else min(seen, OUTSIDE / 2), abs(seen) == TIE

    def _values(self, coordinates: list[float]) -> Values:
        values: Values = {}
        remaining = iter(coordinates)
        for axis in self.axes:
            if axis.solution is not None:
                value = compiled(axis.solution, True)(values.copy())
            else:
                _, anchor, offset = _placed(axis, next(remaining), values)
                value = anchor + offset
            values[axis.variable] = (value + 0.5).mid().floor() if axis.variable.sort == INT else value
        return values

    def point(self, coordinates: list[float], digits: int) -> Point | None:
        """An exact point there: each variable's distance from its nearest bound is kept to that many digits."""
        at: dict[Term, Term] = {}
        remaining = iter(coordinates)
        self.budget.spend(8 * self._work)
        try:
            with ctx.workprec(512):
                for axis in self.axes:
                    if axis.solution is not None:
                        value = folded(axis.solution, at)
                    else:
                        bound, anchor, offset = _placed(axis, next(remaining), Point(at).balls(512))
                        value = _exact(folded(bound, at), anchor, offset, digits)
                    if axis.variable.sort == INT and value.sort != INT:
                        value = _exact(ZERO, 0, (compiled(value, True)({}) + 0.5).mid().floor(), 40)
                    at[axis.variable] = value
        except (*_FAULTS, TermError):
            return None
        return Point(at)

    def pinned(self, variable: Term, value: Term) -> "Chart":
        """The same chart with one coordinate fewer."""
        copy = object.__new__(Chart)
        vars(copy).update(vars(self))
        copy.axes = [axis._replace(solution=value) if axis.variable is variable else axis for axis in self.axes]
        return copy


def _tightest(bounds: tuple[Term, ...], values: Values, sense: int) -> tuple[Term, Any] | None:
    best = None
    for bound in bounds:
        try:
            size = compiled(bound, True)(values.copy())
        except _FAULTS:
            continue
        if best is None or sense * (size - best[1]) > 0:
            best = bound, size
    return best


def _placed(axis: Axis, coordinate: float, values: Values) -> tuple[Term, Any, Any]:
    """The nearest bound, its value, and the signed distance from it."""
    t = arb(max(-_FARTHEST, min(_FARTHEST, coordinate)))
    low, high = _tightest(axis.lower, values, 1), _tightest(axis.upper, values, -1)
    if low and high:
        part = (high[1] - low[1]) / (1 + abs(t).exp())
        return (*low, part) if coordinate < 0 else (*high, -part)
    if low or high:
        return (*low, t.exp()) if low else (*high, -t.exp())  # type: ignore[misc]
    return ZERO, arb(0), t.sinh()


def _exact(bound: Term, anchor: Any, offset: Any, digits: int) -> Term:
    if not (offset > 0 or offset < 0):
        return bound
    decade = math.floor(float(abs(offset).log()) / math.log(10)) - digits + 1
    if bound is not ZERO and abs(anchor) * arb(10) ** -decade < 1e40:
        # The bound itself can be rounded away.
        bound, offset = ZERO, anchor + offset
    mantissa = int((offset * arb(10) ** -decade + 0.5).mid().floor().unique_fmpz() or 0)
    step = scientific(mantissa, decade)
    return step if bound is ZERO else num(bound.value + step.value) if bound.op == step.op == "num" else bound + step
