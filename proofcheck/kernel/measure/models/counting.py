"""Covering and packing numbers of small finite sets."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import combinations

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.metrics import metric_conditions
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Closure, Model, Scope, meaning
from proofcheck.kernel.measure.models.numbers import Number
from proofcheck.kernel.measure.models.quantifiers import elements
from proofcheck.kernel.measure.models.ranges import Value
from proofcheck.terms import REAL, TRUE, Sort, Term, make, var
from proofcheck.terms.entropy import distance_in, has_own_domain

MAX_ELEMENTS = 8


class _Class:
    """The elements of a finite set, then further candidates for a centre, with the distances found so far."""

    def __init__(self, model: Model, term: Term, scope: Scope) -> None:
        collection = term.args[1]

        def listed() -> list[Value]:
            return elements(model, model.value(collection, scope))

        varies = any(v in scope for v in collection.free)
        self.points = listed() if varies else list(model.remembered(("elements", collection), collection.free, listed))
        self.size = len(self.points)
        if self.size > MAX_ELEMENTS:
            raise Undecided("the set has too many elements")
        sort = term.args[0].sort.parts[0]
        if sort.name == "point":
            self.points += [Number.of(i + 1) for i in range(model.spaces.sizes[sort])]
        else:
            self.points += [m for pair in combinations(self.points, 2) for m in _midpoints(model, sort, *pair)]

        if not has_own_domain(term):
            raise Undecided("the distance is restricted")
        (rho, _), symmetric = distance_in(term), metric_conditions(term) is not None

        @cache
        def distance(i: int, j: int) -> Number | None:
            if symmetric and i > j:
                return distance(j, i)
            with suppress(Undefined):
                found: Number = model.value(rho, {**scope, term.args[0]: (self.points[i], self.points[j])})
                return found
            return None

        self.distance = distance


def _midpoints(model: Model, sort: Sort, one: Value, other: Value) -> list[Value]:
    f, g = var("f", sort), var("g", sort)
    if sort == REAL:
        return [model.value((f + g) / 2, {f: one, g: other})]
    if sort.name == "function" and sort.parts[1:] == (REAL,):
        x = var("x", sort.parts[0])
        return [Closure(make("lambda", x, (make("apply", f, x) + make("apply", g, x)) / 2), {f: one, g: other})]
    return []


@meaning("covering", "packing")
def _entropy(model: Model, term: Term, scope: Scope) -> Value:
    pair, collection, _, gap = term.args
    radius, inputs = model.value(term.args[2], scope), [*collection.free, *(v for v in gap.free if v is not pair)]
    # Distances are worked out on demand, so they can be kept only while no sweep depends on their comparisons.
    if model.cells.open or any(v in scope for v in inputs):
        found = _Class(model, term, scope)
    else:
        found = model.remembered((pair, collection, gap), inputs, lambda: _Class(model, term, {}))

    def within(reach: Number) -> Callable[[int, int], bool]:
        return cache(lambda i, j: (far := found.distance(i, j)) is not None and model.cells.sign(far - reach) <= 0)

    if term.op == "packing":
        return Number.of(_packing(model, found.size, within(radius)))
    if pair.sort.parts[0].name == "point":
        everywhere = range(found.size, len(found.points))
        if (least := _covering(model, found.size, everywhere, within(radius))) is None:
            raise Undefined
        return Number.of(least)
    # A centre may be anything, so the number is known only where a net meets a lower bound.
    least, conditions = min(found.size, 1), metric_conditions(term)
    if conditions is not None and model.value(conditions, scope) is TRUE:
        least = _packing(model, found.size, within(radius + radius))
    for count in (found.size, len(found.points)):
        if _covering(model, found.size, range(count), within(radius), least) == least:
            return Number.of(least)
    raise Undecided("no net meets the lower bound on a covering number")


def _packing(model: Model, size: int, near: Callable[[int, int], bool]) -> int:
    for count in range(size, 1, -1):
        for chosen in combinations(range(size), count):
            model.cells.spend()
            if not any(near(i, j) or near(j, i) for i, j in combinations(chosen, 2)):
                return count
    return min(size, 1)


def _covering(
    model: Model, size: int, centres: range, near: Callable[[int, int], bool], most: int | None = None
) -> int | None:
    """The least number of these centres that cover the set, if `most` suffice."""
    for count in range((size if most is None else most) + 1):
        for chosen in combinations(centres, count):
            model.cells.spend()
            if all(any(near(i, j) for j in chosen) for i in range(size)):
                return count
    return None
