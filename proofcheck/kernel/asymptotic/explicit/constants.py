"""Coefficients and exponents: rational numbers, or normal forms in the parameters."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from proofcheck.kernel import polynomials
from proofcheck.kernel.algebra import Algebra, fraction
from proofcheck.kernel.polynomials import Ratio
from proofcheck.terms import Term, num


class Symbolic:
    """A constant that is not plainly rational. It may still be zero: that takes a scalar proof."""

    __slots__ = ("_hash", "algebra", "ratio")

    def __init__(self, algebra: Algebra, ratio: Ratio) -> None:
        self.algebra, self.ratio = algebra, ratio
        self._hash = hash((int(ratio.scale.p), ratio.factors))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Symbolic) and self._hash == other._hash and self.ratio == other.ratio

    def __add__(self, other: Constant) -> Constant:
        return self if other == 0 else _sum(self.algebra, self, other)

    def __mul__(self, other: Constant) -> Constant:
        return self if other == 1 else from_ratio(self.algebra, self.algebra.ring.multiply([self.ratio, _ratio(other)]))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Constant:
        return Symbolic(self.algebra, self.ratio._replace(scale=-self.ratio.scale))

    def __sub__(self, other: Constant) -> Constant:
        return 0 if self == other else self + -other

    def __rsub__(self, other: Constant) -> Constant:
        return -self + other


Constant = int | Fraction | Symbolic


def _ratio(constant: Constant) -> Ratio:
    return constant.ratio if isinstance(constant, Symbolic) else polynomials.constant(constant)


@lru_cache(maxsize=2_000)
def _sum(algebra: Algebra, a: Constant, b: Constant) -> Constant:
    return from_ratio(algebra, algebra.ring.add([_ratio(a), _ratio(b)]))


def from_ratio(algebra: Algebra, ratio: Ratio) -> Constant:
    if ratio.factors:
        return Symbolic(algebra, ratio)
    return int(ratio.scale.p) if ratio.scale.q == 1 else fraction(ratio.scale)


def as_term(constant: Constant) -> Term:
    return constant.algebra.term(constant.ratio) if isinstance(constant, Symbolic) else num(constant)


def as_integer(constant: Constant) -> int | None:
    return None if isinstance(constant, Symbolic) or constant.denominator > 1 else constant.numerator


def inverse(nonzero: Constant) -> Constant:
    if isinstance(nonzero, Symbolic):
        return from_ratio(nonzero.algebra, nonzero.algebra.ring.power(nonzero.ratio, -1))
    return nonzero if nonzero in (1, -1) else 1 / Fraction(nonzero)
