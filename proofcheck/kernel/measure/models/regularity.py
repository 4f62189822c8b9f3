"""Continuity and convexity of a function of one variable, from its pieces."""

from collections.abc import Callable

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import Cell
from proofcheck.kernel.measure.models.evaluation import Model, Scope, meaning
from proofcheck.kernel.measure.models.functions import derivative
from proofcheck.kernel.measure.models.numbers import ONE, ZERO, Number
from proofcheck.kernel.measure.models.ranges import Value
from proofcheck.terms import FALSE, FUNCTIONS, REAL, TRUE, Term, subterms

_JUMPING = tuple(name for name, row in FUNCTIONS.items() if row.derivative is None and row.arity)


@meaning("continuous", "convex")
def _regular(model: Model, term: Term, scope: Scope) -> Value:
    function, cells = model.value(term.args[0], scope), model.cells
    bound, body = function.binder.args
    if bound not in body.free:
        model.apply(function, None)
        return TRUE
    if bound.sort != REAL and model.spaces.sizes[bound.sort] > 1:
        raise Undecided("continuity is checked in one dimension only")
    at: Callable[[Number], Number] = lambda x: model.apply(function, x if bound.sort == REAL else (x,))  # noqa: E731

    def piece(cell: Cell) -> tuple[Number, bool]:
        number = at(cell.position)
        if any(node.op in _JUMPING and node.free for node in subterms(number.term())):
            raise Undecided("a piece may jump")
        bends_up = term.op != "convex" or cells.sign(derivative(derivative(number, cell), cell)) >= 0
        return number, bends_up

    slope, (low, high) = None, (None, None) if bound.sort == REAL else (ZERO, ONE)
    for cell, (number, bends_up) in cells.sweep("x", low, high, piece):
        ends = [end for end in (cell.start, cell.end) if end is not None]
        if not bends_up or any(cells.sign(cells.at(number, cell.unknown, end) - at(end)) for end in ends):
            return FALSE
        if term.op == "convex":
            first, last = (
                end and cells.at(derivative(number, cell), cell.unknown, end) for end in (cell.start, cell.end)
            )
            if slope is not None and first is not None and cells.sign(first - slope) < 0:
                return FALSE
            slope = last
    return TRUE
