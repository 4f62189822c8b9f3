"""Cutting a range into cells on which every comparison keeps its outcome.

A sweep evaluates something just to the right of a point. Each comparison is answered for that position, and
shortens the cell to end where the answer would change. The ends may depend on the unknowns of outer sweeps:
comparing them shortens the outer cells in turn. So whatever is computed holds exactly on all the cells in force.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce
from operator import mul
from typing import TypeVar

from flint import fmpq, fmpq_poly, fmpz

from proofcheck.kernel import enclosure
from proofcheck.kernel.constants import Evaluation, Undecided
from proofcheck.kernel.measure.models.numbers import CONSTANT, ONE, ZERO, Exponent, Factor, Number
from proofcheck.terms import Term, num, var

HALF = Fraction(1, 2)
MAX_WORK = 400_000
Result = TypeVar("Result")
End = Number | None
"""None stands for infinity, on the side that the context says."""


class Undefined(Exception):
    """An operation is applied outside its domain."""

    culprit: Term | None = None


@dataclass
class Cell:
    """The open interval from `start` to `end`, in which `unknown` lies."""

    unknown: Factor
    start: End
    end: End
    signs: dict[object, int] = field(default_factory=dict)

    @property
    def position(self) -> Number:
        return Number.of_factor(self.unknown)


class Cells:
    """The sweeps in progress, outermost first, and the operations that need to know signs."""

    def __init__(self, allowance: int = MAX_WORK) -> None:
        self.open: list[Cell] = []
        self.work, self.allowance = 0, allowance

    def spend(self, steps: int = 1) -> None:
        self.work += steps
        if self.work > self.allowance:
            raise Undecided("the model is too large to evaluate")

    def sweep(self, name: str, low: End, high: End, visit: Callable[[Cell], Result]) -> Iterator[tuple[Cell, Result]]:
        """The cells between low and high, in order, each with what `visit` found on it."""
        level = len(self.open)
        unknown = Factor(var(f"{name}_{level}"), level)
        while low is None or high is None or self.sign(high - low) > 0:
            self.spend(5)
            self.open.append(cell := Cell(unknown, low, high))
            try:
                result = visit(cell)
            finally:
                self.open.pop()
            yield cell, result
            if (low := cell.end) is None:
                return

    def sign(self, number: Number) -> int:
        """The sign that the number has all over the cells in force, which shrink to make that so."""
        self.spend()
        if number.level == CONSTANT:
            return self._constant_sign(number)
        cell = self.open[number.level]
        key = tuple([(monomial, str(c)) for monomial, c in number.parts.items()])
        if key not in cell.signs:
            cell.signs[key] = self._varying_sign(number, cell)
        return cell.signs[key]

    def _constant_sign(self, number: Number) -> int:
        if len(number.parts) <= (() in number.parts):
            return 0 if not number.parts else 1 if number.parts[()] > 0 else -1
        self.spend(40)
        if (sign := enclosure.sign(term := number.term())) is not None:
            return sign
        self.spend(200)
        return Evaluation(most_bits=1024).compare(term, num(0))

    def _varying_sign(self, number: Number, cell: Cell) -> int:
        self.spend(2)
        if number.factors(number.level) != [cell.unknown]:
            return self._sign_by_squaring(number)
        powers = number.by_power(cell.unknown)
        degree = int(max(powers))
        if powers[degree].level != CONSTANT:
            raise Undecided("a sign changes along a curve")
        if degree > 2:
            return self._sign_by_factoring(powers, cell)
        sign, inverse = self.sign(powers[degree]), self.inverse(powers[degree])
        if degree == 1:
            return sign * self._side(cell, -powers.get(0, ZERO) * inverse)
        middle = (powers.get(1, ZERO) * inverse).scaled(fmpq(-1, 2))
        if self.sign(square := middle * middle - powers.get(0, ZERO) * inverse) < 0:
            return sign
        reach = self.power(square, HALF)
        return sign * self._side(cell, middle - reach) * self._side(cell, middle + reach)

    def _side(self, cell: Cell, root: Number) -> int:
        """The sign of unknown - root."""
        if cell.start is not None and self.sign(cell.start - root) >= 0:
            return 1
        if cell.end is None or self.sign(cell.end - root) > 0:
            cell.end = root
        return -1

    def _sign_by_factoring(self, powers: dict[Exponent, Number], cell: Cell) -> int:
        values = [powers.get(k, ZERO).rational for k in range(int(max(powers)) + 1)]
        if None in values or len(values) > 40:
            raise Undecided("a polynomial cannot be factored")
        content, factors = fmpq_poly([fmpq(v.numerator, v.denominator) for v in values if v is not None]).factor()
        sign = 1 if content > 0 else -1
        for factor, times in factors:
            if factor.degree() > 2:
                raise Undecided("a root is not quadratic")
            terms = [(cell.position**k).scaled(c) for k, c in enumerate(factor.coeffs())]
            sign *= self.sign(sum(terms, ZERO)) ** int(times)
        return sign

    def _sign_by_squaring(self, number: Number) -> int:
        """Of a + b*sqrt(c): where a and b disagree in sign, compare a^2 with b^2*c."""
        self.spend(len(number.parts) ** 2)
        # The outermost root goes first, since squaring it brings out those inside it.
        for factor in sorted(number.factors(number.level), key=lambda each: -each.term.depth):
            powers = number.by_power(factor)
            if len(powers) == 1 and (factor.base is not None or factor.logarithm is not None):
                return self.sign(*powers.values())
            if factor.base is not None and set(powers) == {0, HALF}:
                a, b = powers[0], powers[HALF]
                first, second = self.sign(a), self.sign(b)
                return first or second if first * second >= 0 else first * self.sign(a**2 - b**2 * factor.base)
            if factor.base is not None:
                break
        raise Undecided("a sign is not known")

    def inverse(self, leading: Number) -> Number:
        """Of a leading coefficient, which might be zero in disguise."""
        if self.sign(leading) == 0:
            raise Undecided("a leading coefficient vanishes")
        return self.power(leading, -1)

    def power(self, base: Number, exponent: Exponent) -> Number:
        """A rational power. 0^0 is 1 here: whether that is meant is for the caller to check."""
        if exponent >= 0 and exponent.denominator == 1:
            self.spend(int(exponent * max(0, len(base.parts) - 1)) ** 2 // 5)
            return base ** int(exponent)
        if exponent == -1 and base.level == CONSTANT and list(base.parts) == [()]:
            return Number({(): 1 / base.parts[()]})
        self.spend(3)
        if exponent.denominator == 1 and len(base.parts) == 1:
            ((monomial, coefficient),) = base.parts.items()
            if all(factor.base is None for factor, _ in monomial) and sum(times for _, times in monomial) > 1:
                powers = [self.power(Number.of_factor(factor), times * exponent) for factor, times in monomial]
                return reduce(mul, powers, self.power(Number.of(coefficient), exponent))
        if exponent.denominator == 2 and (root := self._square_root(base)) is not None:
            return self.power(root, exponent.numerator)
        sign = self.sign(base)
        if sign == 0 and exponent > 0:
            return ZERO
        if sign == 0 or (sign < 0 and exponent.denominator > 1):
            raise Undefined
        if sign < 0:
            return self.power(-base, exponent).scaled(fmpq(-1 if exponent % 2 else 1))
        (monomial, coefficient), *others = base.parts.items()
        if others or any(factor.base is None for factor, _ in monomial):
            return Number.of_factor(Factor(base.term(), base.level, base), exponent)
        result = ONE
        for prime, times in prime_powers(coefficient):
            self.spend(8)
            result *= Number.of_factor(_radicand(prime), times * exponent)
        for factor, times_inside in monomial:
            result *= Number.of_factor(factor, times_inside * exponent)
        return result

    def _square_root(self, number: Number) -> Number | None:
        """|r|*sqrt(a), if the number is a*r^2 with r linear and a constant."""
        if number.level == CONSTANT or number.factors(number.level) != [(cell := self.open[number.level]).unknown]:
            return None
        powers = number.by_power(cell.unknown)
        if max(powers) != 2 or powers[2].level != CONSTANT:
            return None
        root = cell.position + (powers.get(1, ZERO) * self.inverse(powers[2])).scaled(fmpq(1, 2))
        if (root * root * powers[2] - number).parts:
            return None
        return root.scaled(fmpq(self.sign(root))) * self.power(powers[2], HALF)

    def at(self, number: Number, unknown: Factor, value: Number) -> Number:
        """The limit of the number as the unknown, that of the innermost sweep, tends to the value."""
        self.spend(len(number.parts))
        if number.level < unknown.level:
            return number
        result = ZERO
        for monomial, coefficient in number.parts.items():
            part = Number({tuple([pair for pair in monomial if pair[0].level < unknown.level]): coefficient})
            for factor, exponent in monomial:
                if factor == unknown:
                    part *= value ** int(exponent)
                elif factor.level == unknown.level:
                    part *= self._power_at(factor, exponent, unknown, value)
            result += part
        return result

    def _power_at(self, factor: Factor, exponent: Exponent, unknown: Factor, value: Number) -> Number:
        if factor.base is None:
            raise Undecided(f"the limit of {factor.term} is not known")
        base = self.at(factor.base, unknown, value)
        if exponent < 0 and self.sign(base) == 0:
            raise Undecided(f"a negative power of {factor.term} is unbounded")
        return self.power(base, exponent)


@lru_cache(maxsize=1000)
def _radicand(prime: int) -> Factor:
    return Factor(num(prime), CONSTANT, Number.of(prime))


def prime_powers(value: fmpq) -> list[tuple[int, int]]:
    """A positive rational as a product of powers. A large factor may be left unsplit."""
    return [
        (int(prime), side * int(times))
        for part, side in ((value.p, 1), (value.q, -1))
        for prime, times in (fmpz(part).factor_smooth(12) if part.bit_length() < 2000 else [(part, 1)])
    ]
