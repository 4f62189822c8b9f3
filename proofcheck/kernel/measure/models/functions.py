"""The functions of the table, on exact numbers."""

import math
from collections.abc import Iterable

from flint import fmpq

from proofcheck.kernel import enclosure
from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import HALF, Cell, Cells, Undefined, prime_powers
from proofcheck.kernel.measure.models.numbers import CONSTANT, ONE, ZERO, Factor, Number
from proofcheck.terms import log, make, num

_AT_ZERO = {"exp": ONE, "cos": ONE, "cosh": ONE} | dict.fromkeys(
    ("sin", "tan", "atan", "asin", "sinh", "tanh", "erf"), ZERO
)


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
        raise Undecided("a piece is not a polynomial")
    powers = polynomial.by_power(cell.unknown).items()
    return sum((coefficient * cell.position ** int(k - 1) * Number.of(k) for k, coefficient in powers if k), ZERO)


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
    return Number.of_factor(Factor(term, level, logarithm=args[0] if name == "exp" else None))
