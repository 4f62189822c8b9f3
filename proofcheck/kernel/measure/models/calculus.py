"""Exact integrals and extrema, cell by cell."""

from collections.abc import Callable
from fractions import Fraction

from flint import fmpq

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import Cell, Cells, End
from proofcheck.kernel.measure.models.exponentials import with_exponentials
from proofcheck.kernel.measure.models.functions import derivative, function_value
from proofcheck.kernel.measure.models.numbers import CONSTANT, ZERO, Exponent, Number

Integrand = Callable[[Number], Number]


def integral(cells: Cells, name: str, low: End, high: End, integrand: Integrand) -> Number:
    """The integral from low to high, or 0 if high is not above low."""
    pieces = cells.sweep(name, low, high, lambda cell: integrand(cell.position))
    return sum((_over_cell(cells, cell, number) for cell, number in pieces), ZERO)


def _over_cell(cells: Cells, cell: Cell, number: Number) -> Number:
    unknown = cell.unknown
    others = [factor for factor in number.factors(unknown.level) if factor != unknown]
    if not others:
        if number.parts and (cell.start is None or cell.end is None):
            raise Undecided("an integral diverges")
        return _powers_between(cells, number.by_power(unknown), cell.start, cell.end)
    if all(factor.logarithm is not None for factor in others):
        plain = Number({m: c for m, c in number.parts.items() if not any(factor in others for factor, _ in m)})
        return _over_cell(cells, cell, plain) + with_exponentials(cells, cell, number - plain)
    # Powers of one linear function: take it for the variable.
    factor, *more = others
    if more or factor.base is None or factor.base.factors(unknown.level) != [unknown]:
        raise Undecided("an integrand has no exact integral")
    line = factor.base.by_power(unknown)
    if max(line) != 1 or line[1].level != CONSTANT:
        raise Undecided("an integrand has no exact integral")
    slope, inverse = cells.sign(line[1]), cells.inverse(line[1])
    powers: dict[Exponent, Number] = {}
    for exponent, cofactor in number.by_power(factor).items():
        rewritten = cells.at(cofactor, unknown, (cell.position - line.get(0, ZERO)) * inverse)
        for degree, coefficient in rewritten.by_power(unknown).items():
            powers[exponent + degree] = powers.get(exponent + degree, ZERO) + coefficient
    low, high = [end and cells.at(factor.base, unknown, end) for end in (cell.start, cell.end)][::slope]
    powers = {exponent: coefficient for exponent, coefficient in powers.items() if cells.sign(coefficient)}
    if low is None or (high is None and max(powers, default=-2) >= -1):
        raise Undecided("an integral diverges")
    if min(powers, default=0) <= -1 and cells.sign(low) == 0:
        raise Undecided("an integral diverges")
    return _powers_between(cells, powers, low, high) * inverse.scaled(fmpq(slope))


def _powers_between(cells: Cells, powers: dict[Exponent, Number], low: End, high: End) -> Number:
    """The integral of a sum of powers of the variable, known to converge."""

    def primitive(end: End, exponent: Exponent) -> Number:
        if end is None:
            return ZERO
        if exponent == -1:
            return function_value(cells, "log", [end])
        return cells.power(end, exponent + 1) * Number.of(1 / Fraction(exponent + 1))

    cells.spend(4 * len(powers))
    return sum(((primitive(high, e) - primitive(low, e)) * coefficient for e, coefficient in powers.items()), ZERO)


def extreme_limit(cells: Cells, cell: Cell, number: Number, direction: int) -> Callable[[], Number]:
    """Shorten the cell until the number is monotone on it. The result gives its sup (or inf) once the cell is final."""
    unknown, inner = cell.unknown, number
    if len(number.parts) == 1:
        ((monomial, coefficient),) = number.parts.items()
        if len(monomial) == 1 and monomial[0][0].base is not None and monomial[0][1] > 0:
            inner = monomial[0][0].base.scaled(coefficient)
    towards = cells.sign(derivative(inner, cell)) * direction

    def limit() -> Number:
        if not towards:
            raise Undecided("a varying number is constant in disguise")
        if (end := cell.end if towards > 0 else cell.start) is None:
            raise Undecided("a supremum or infimum is infinite")
        return cells.at(number, unknown, end)

    return limit
