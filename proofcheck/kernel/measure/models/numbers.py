"""Exact numbers that may vary with the variables being swept: polynomials in unknowns, roots and function values."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor

from flint import fmpq

from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.constants import Undecided
from proofcheck.terms import Term, make, num, product, show, sqrt, total

CONSTANT = -1
"""The level of what depends on no unknown. An unknown's level is its depth among the nested sweeps."""
MAX_BITS = 20_000
MAX_PRODUCTS = 10_000


_printed = lru_cache(maxsize=10_000)(show)


class Factor(str):
    """An unknown, a function's value, or a positive `base` that stands only under a fractional or negative power.

    It is its own printed form, so that equal factors are equal keys and sort the same way in every run.
    """

    term: Term
    level: int
    base: Number | None
    logarithm: Number | None
    """The argument, if the function is exp."""

    def __new__(cls, term: Term, level: int, base: Number | None = None, logarithm: Number | None = None) -> Factor:
        factor = super().__new__(cls, f"{_printed(term)}{'' if base is None else '^'}")
        factor.term, factor.level, factor.base, factor.logarithm = term, level, base, logarithm
        return factor


Exponent = int | Fraction
Monomial = tuple[tuple[Factor, Exponent], ...]


class Number:
    """A sum of monomials with rational coefficients, none of them zero."""

    __slots__ = ("level", "parts")

    def __init__(self, parts: dict[Monomial, fmpq]) -> None:
        level = CONSTANT
        for monomial in parts:
            for factor, _ in monomial:
                if factor.level > level:
                    level = factor.level
        self.parts, self.level = parts, level

    @staticmethod
    def of(value: int | Fraction | fmpq) -> Number:
        return Number({(): fmpq(value.numerator, value.denominator)} if value else {})

    @staticmethod
    def of_factor(factor: Factor, exponent: Exponent = 1) -> Number:
        return _monomial({factor: exponent})

    @property
    def rational(self) -> Fraction | None:
        if len(self.parts) > (() in self.parts):
            return None
        return fraction(self.parts[()]) if self.parts else Fraction(0)

    def __add__(self, other: Number) -> Number:
        return _collected(self.parts, other.parts.items()) if other.parts else self

    def __sub__(self, other: Number) -> Number:
        parts = dict(self.parts)
        for monomial, c in other.parts.items():
            if c := parts[monomial] - c if monomial in parts else -c:
                parts[monomial] = c
            else:
                del parts[monomial]
        return Number(parts)

    def __neg__(self) -> Number:
        return self.scaled(fmpq(-1))

    def scaled(self, by: fmpq) -> Number:
        return Number({monomial: c * by for monomial, c in self.parts.items()} if by else {})

    def __mul__(self, other: Number) -> Number:
        if len(self.parts) * len(other.parts) > MAX_PRODUCTS:
            raise Undecided("a polynomial has too many terms")
        if len(other.parts) == 1 and () in other.parts:
            return self.scaled(other.parts[()])
        if len(self.parts) == 1 and () in self.parts:
            return other.scaled(self.parts[()])
        products: list[tuple[Monomial, fmpq]] = []
        for first, a in self.parts.items():
            for second, b in other.parts.items():
                if first and second:
                    exponents = dict(first)
                    for factor, exponent in second:
                        exponents[factor] = exponents[factor] + exponent if factor in exponents else exponent
                    if len(exponents) == 1 and factor.base is None and exponents[factor]:
                        products.append((((factor, exponents[factor]),), a * b))
                    else:
                        products += [(m, a * b * c) for m, c in _monomial(exponents).parts.items()]
                else:
                    products.append((first or second, a * b))
        return _collected({}, products)

    def __pow__(self, exponent: int) -> Number:
        """A power with a natural exponent."""
        if exponent < 2:
            return self if exponent else ONE
        if exponent * max([c.height_bits() for c in self.parts.values()], default=1) > MAX_BITS:
            raise Undecided("a power is too large")
        root = self ** (exponent // 2)
        return root * root * self if exponent % 2 else root * root

    def by_power(self, factor: Factor) -> dict[Exponent, Number]:
        """The coefficient of each power of the factor that occurs."""
        groups: dict[Exponent, dict[Monomial, fmpq]] = {}
        for monomial, c in self.parts.items():
            rest = tuple([pair for pair in monomial if pair[0] != factor])
            groups.setdefault(dict(monomial).get(factor, 0), {})[rest] = c
        return {exponent: Number(parts) for exponent, parts in groups.items()}

    def factors(self, level: int) -> list[Factor]:
        return sorted({factor for monomial in self.parts for factor, _ in monomial if factor.level == level})

    def term(self) -> Term:
        """The same number as a scalar term, which is defined wherever the number is."""
        return total(_written(monomial, fraction(self.parts[monomial])) for monomial in sorted(self.parts))


ZERO, ONE = Number.of(0), Number.of(1)


def _collected(start: dict[Monomial, fmpq], more: Iterable[tuple[Monomial, fmpq]]) -> Number:
    parts = dict(start)
    for monomial, c in more:
        if monomial in parts and not (c := c + parts[monomial]):
            del parts[monomial]
        else:
            parts[monomial] = c
    return Number(parts)


def _monomial(exponents: dict[Factor, Exponent]) -> Number:
    """Whole powers of a base are multiplied out, so that sqrt(2)^2 is 2."""
    kept, whole = [], []
    for factor in sorted(exponents):
        exponent = exponents[factor]
        if factor.base is not None:
            if exponent >= 1:
                whole.append(factor.base ** floor(exponent))
                exponent -= floor(exponent)
            elif exponent < 0 and (value := factor.base.rational) is not None:
                whole.append(Number.of(1 / value) ** -floor(exponent))
                exponent -= floor(exponent)
        if exponent:
            kept.append((factor, exponent))
    result = Number({tuple(kept): fmpq(1)})
    for each in whole:
        result *= each
    return result


def _written(monomial: Monomial, coefficient: Fraction) -> Term:
    """As one would write it: sqrt(6)/2 rather than 1/2*2^(1/2)*3^(1/2)."""
    radicands: dict[Exponent, Fraction] = {}
    powers: list[tuple[Term, Exponent]] = []
    for factor, exponent in monomial:
        if factor.base is not None and (value := factor.base.rational) is not None:
            radicands[exponent] = radicands.get(exponent, 1) * value
        else:
            powers.append((factor.term, exponent))
    powers[:0] = [(num(value), exponent) for exponent, value in radicands.items()]
    if not powers:
        return num(coefficient)
    factors = [base if e == 1 else sqrt(base) if 2 * e == 1 else base**e for base, e in powers]
    size = product([num(abs(coefficient.numerator)), *factors])
    size = size if coefficient.denominator == 1 else size / coefficient.denominator
    return size if coefficient > 0 else make("neg", size)
