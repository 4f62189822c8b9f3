"""Exact integrals of a polynomial times the exponential of a linear or a concave quadratic function."""

from flint import fmpq

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import HALF, Cell, Cells, End
from proofcheck.kernel.measure.models.functions import derivative, function_value
from proofcheck.kernel.measure.models.numbers import CONSTANT, ZERO, Number


def with_exponentials(cells: Cells, cell: Cell, number: Number) -> Number:
    """The integral over the cell of a sum of such terms."""
    result = ZERO
    for monomial, coefficient in number.parts.items():
        varying = [(f, k) for f, k in monomial if f.level == cell.unknown.level and f.logarithm is not None]
        exponent = sum((factor.logarithm * Number.of(k) for factor, k in varying if factor.logarithm), ZERO)
        rest = Number({tuple([pair for pair in monomial if pair not in varying]): coefficient})
        result += _term(cells, cell, rest, exponent)
    return result


def _term(cells: Cells, cell: Cell, polynomial: Number, exponent: Number) -> Number:
    unknown, slope = cell.unknown, derivative(exponent, cell)
    derivative(polynomial, cell)  # It raises unless that is a polynomial.
    shape = slope.by_power(unknown)
    degree = int(max(shape, default=0))
    if not shape or degree > 1 or shape[degree].level != CONSTANT or (degree and cells.sign(shape[1]) > 0):
        raise Undecided(f"no exact integral of exp({exponent.term()})")
    # Take off the derivatives of x^k*exp(exponent), highest first. Only a Gaussian leaves a constant behind.
    primitive, inverse = ZERO, cells.inverse(shape[degree])
    while (top := int(max(powers := polynomial.by_power(unknown), default=-1))) >= degree:
        cells.spend(20)
        step = powers[top] * inverse * cell.position ** (top - degree)
        primitive += step
        polynomial -= step * slope + derivative(step, cell)
        if top in polynomial.by_power(unknown):
            raise Undecided("a leading coefficient does not cancel")

    def exp_at(end: Number) -> Number:
        return function_value(cells, "exp", [cells.at(exponent, unknown, end)])

    def antiderivative(end: End, side: int) -> Number:
        if end is None and not degree and cells.sign(shape[0]) != -side:
            raise Undecided("an integral diverges")
        plain = ZERO if end is None else cells.at(primitive, unknown, end) * exp_at(end)
        if not polynomial.parts:
            return plain
        peak, rate = -shape.get(0, ZERO) * inverse, cells.power(shape[1].scaled(fmpq(-1, 2)), HALF)
        area = Number.of(side) if end is None else function_value(cells, "erf", [rate * (end - peak)])
        scale = cells.power(function_value(cells, "pi", []), HALF) * cells.power(rate + rate, -1)
        return plain + polynomial * exp_at(peak) * scale * area

    return antiderivative(cell.end, 1) - antiderivative(cell.start, -1)
