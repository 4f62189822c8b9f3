"""Going through all the points of a space, in finitely many pieces."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import Cell, Cells, End, Undefined
from proofcheck.kernel.measure.models.functions import function_value
from proofcheck.kernel.measure.models.numbers import ONE, ZERO, Number
from proofcheck.terms import INT, REAL, Sort

Value = Any
"""A Number; a tuple, for a pair, a sample or a point of a cube; a Closure; a Measure; or a formula's truth."""
Result = TypeVar("Result")
MAX_POINTS = 1000


@dataclass(frozen=True)
class Fold(Generic[Result]):
    """How to combine what is found at each point into one result."""

    join: Callable[[Iterable[Result]], Result]
    on_cell: Callable[[Cell, Result, bool], Callable[[], Result]]
    """Given the result at an unknown in a cell, and whether only its integers count: the result for the whole cell,
    to be asked for once the cell is final."""
    is_neutral: Callable[[Result], bool]


class Spaces:
    """A named space is {1, ..., size}. The size of a cube is its dimension."""

    def __init__(self, cells: Cells, sizes: Mapping[Sort, int]) -> None:
        self.cells, self.sizes = cells, sizes

    def fold(self, sort: Sort, name: str, visit: Callable[[Value], Result], fold: Fold[Result]) -> Result:
        if sort.name == "pair":
            left, right = sort.parts
            return self.fold(left, name, lambda a: self.fold(right, name, lambda b: visit((a, b)), fold), fold)
        if sort.name == "point":
            return fold.join(visit(Number.of(i + 1)) for i in range(self.sizes[sort]))
        if sort.name == "cube":

            def extended(known: tuple[Number, ...]) -> Result:
                if len(known) == self.sizes[sort]:
                    return visit(known)
                return fold.join(self._line(name, ZERO, ONE, lambda t: extended((*known, t)), fold))

            return extended(())
        if sort not in (REAL, INT):
            raise Undecided(f"every {sort.name} cannot be tried")
        return fold.join(self._line(name, None, None, visit, fold) if sort == REAL else self._whole(name, visit, fold))

    def _line(
        self, name: str, low: End, high: End, visit: Callable[[Number], Result], fold: Fold[Result]
    ) -> Iterator[Result]:
        if low is not None:
            yield visit(low)
        for cell, result in self.cells.sweep(name, low, high, lambda c: fold.on_cell(c, visit(c.position), False)):
            yield result()
            if cell.end is not None:
                yield visit(cell.end)

    def _whole(self, name: str, visit: Callable[[Number], Result], fold: Fold[Result]) -> Iterator[Result]:
        """Sweep the real line to pass over the stretches where nothing happens, and try each of the other integers."""

        def attempt(cell: Cell) -> tuple[Result] | None:
            try:
                return (visit(cell.position),)
            except (Undecided, Undefined):
                return None

        for cell, found in self.cells.sweep(name, None, None, attempt):
            if found is None or not fold.is_neutral(found[0]):
                if cell.start is not None and cell.end is not None:
                    first, last = self._floor(cell.start) + 1, -self._floor(-cell.end) - 1
                    if last - first > MAX_POINTS:
                        raise Undecided("too many integers to try")
                    yield from (visit(Number.of(i)) for i in range(first, last + 1))
                elif found is None:
                    raise Undecided("infinitely many integers cannot be tried")
                else:
                    yield fold.on_cell(cell, found[0], True)()
            if cell.end is not None and (whole := self._floor(cell.end)) == -self._floor(-cell.end):
                yield visit(Number.of(whole))

    def _floor(self, end: Number) -> int:
        if (value := end.rational) is None and (value := function_value(self.cells, "floor", [end]).rational) is None:
            raise Undecided("a range of integers has an end that is not known")
        return math.floor(value)


def samples(cell: Cell) -> list[Number]:
    """Some points inside a cell: one in the middle, then some towards each end."""
    far = [Number.of(n) for n in (1, 16, 1024)]
    half, *near = [Number.of(Fraction(1, n)) for n in (2, 16, 1024)]
    if cell.start is None or cell.end is None:
        upwards = [] if cell.end is not None else [(cell.start or ZERO) + step for step in far + near]
        return upwards + ([] if cell.start is not None else [(cell.end or ZERO) - step for step in far + near])
    width = cell.end - cell.start
    inside = [cell.start + step * width for step in near] + [cell.end - step * width for step in near]
    return [cell.start + half * width, *inside]
