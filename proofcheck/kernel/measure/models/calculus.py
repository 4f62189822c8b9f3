"""Exact integrals, extrema and function values, cell by cell."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from flint import fmpq

from proofcheck.kernel import enclosure
from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import HALF, Cell, Cells, End, Undefined, prime_powers
from proofcheck.kernel.measure.models.numbers import CONSTANT, ONE, ZERO, Exponent, Factor, Number
from proofcheck.terms import log, make, num

Integrand = Callable[[Number], Number]
_AT_ZERO = {"exp": ONE, "cos": ONE, "cosh": ONE} | dict.fromkeys(
    ("sin", "tan", "atan", "asin", "sinh", "tanh", "erf"), ZERO
)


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
    # Powers of one linear function: take it for the variable.
    factor, *more = others
    if more or factor.base is None or factor.base.factors(unknown.level) != [unknown]:
        raise Undecided(f"no exact integral of {number.term()}")
    line = factor.base.by_power(unknown)
    if max(line) != 1 or line[1].level != CONSTANT:
        raise Undecided(f"no exact integral of {number.term()}")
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


def largest(cells: Cells, numbers: Iterable[Number], direction: int = 1) -> Number:
    """The greatest of the numbers, or with direction -1 the least."""
    best = None
    for number in numbers:
        if best is None or cells.sign(number - best) == direction:
            best = number
    if best is None:
        raise Undefined
    return best


def derivative(polynomial: Number, cell: Cell) -> Number:
    if polynomial.factors(cell.unknown.level) not in ([], [cell.unknown]):
        raise Undecided(f"{polynomial.term()} is not a polynomial")
    powers = polynomial.by_power(cell.unknown).items()
    return sum((coefficient * cell.position ** int(k - 1) * Number.of(k) for k, coefficient in powers if k), ZERO)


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


def function_value(cells: Cells, name: str, args: list[Number]) -> Number:
    """A function of the table, or a power with any exponent, at arguments in its domain."""
    if name in ("min", "max"):
        return largest(cells, args, 1 if name == "max" else -1)
    if name == "abs":
        return args[0].scaled(fmpq(cells.sign(args[0])))
    if name == "sqrt":
        return cells.power(args[0], HALF)
    values = [arg.rational for arg in args]
    if name == "pow" and values[1] is not None:
        return cells.power(args[0], values[1])
    if name == "pow" and values[0] in (0, 1):
        return args[0]
    if values == [0] and name in _AT_ZERO:
        return _AT_ZERO[name]
    cells.spend(10)
    if name == "log" and values[0] is not None:
        logs = [(Factor(log(num(prime)), CONSTANT), times) for prime, times in prime_powers(args[0].parts[()])]
        return sum((Number.of_factor(factor).scaled(fmpq(times)) for factor, times in logs), ZERO)
    term, level = make(name, *(arg.term() for arg in args)), max([arg.level for arg in args], default=CONSTANT)
    if (exact := enclosure.exact_value(term)) is not None:
        return Number.of(exact)
    if name in ("floor", "ceil") and (bounds := enclosure.constant_bounds(term.args[0], 256)) is not None:
        low, high = map(getattr(math, name), bounds)
        if low == high:
            return Number.of(low)
    return Number.of_factor(Factor(term, level))
