"""Exact functions of the limit variable: sums of constants times products of powers of atoms."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from proofcheck.kernel.asymptotic.explicit.constants import Constant

LARGEST_PRODUCT = 5_000
LARGEST_POWER = 24


class Undecided(Exception):
    """The expansion does not settle the question."""


@dataclass(eq=False)
class Scale:
    """A function that tends to infinity. Each of its positive powers outgrows all powers of scales of lower rank."""

    index: int
    log: Value | None
    """Written in slower scales. Only the slowest scale has none."""
    rank: int = 0


@dataclass(eq=False)
class Germ:
    """A function of `small`, which is below some negative power of `level` and mentions no faster scale.

    A "unit" is 1 + small, and an "exp" is exp(small). These two and the scales are positive, and take any exponent.
    The others take natural exponents only, and have the power series with these `taylor` coefficients.
    """

    index: int
    kind: Literal["unit", "exp", "log", "sin", "atan", "erf", "erfc", "stirling"]
    small: Value
    level: Scale
    taylor: Callable[[int], Value] | None = None


Atom = Scale | Germ
Monomial = tuple[tuple[Atom, Constant], ...]
"""Atoms with nonzero exponents, in order of index."""


def is_positive(atom: Atom) -> bool:
    return isinstance(atom, Scale) or atom.kind in ("unit", "exp")


def multiplied(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    exponents = dict(left)
    for atom, exponent in right:
        exponents[atom] = exponents[atom] + exponent if atom in exponents else exponent
    return tuple(sorted((pair for pair in exponents.items() if pair[1] != 0), key=lambda pair: pair[0].index))


def raised(monomial: Monomial, exponent: Constant) -> Monomial:
    return () if exponent == 0 else tuple((atom, own * exponent) for atom, own in monomial)


class Value:
    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, Constant]] = ()) -> None:
        sums: dict[Monomial, Constant] = {}
        for monomial, coefficient in terms:
            earlier = sums.get(monomial)
            sums[monomial] = coefficient if earlier is None else earlier + coefficient
        self.terms = sums if 0 not in sums.values() else {m: c for m, c in sums.items() if c != 0}

    @staticmethod
    def of(constant: Constant, monomial: Monomial = ()) -> Value:
        return Value([(monomial, constant)])

    @staticmethod
    def power(atom: Atom, exponent: Constant = 1) -> Value:
        return Value.of(1, raised(((atom, 1),), exponent))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms))

    def __add__(self, other: Value | Constant) -> Value:
        return Value([*self.terms.items(), *_lifted(other).terms.items()])

    def __neg__(self) -> Value:
        return self * -1

    def __sub__(self, other: Value | Constant) -> Value:
        return self + -_lifted(other)

    def __mul__(self, other: Value | Constant) -> Value:
        right = _lifted(other).terms.items()
        if len(self.terms) * len(right) > LARGEST_PRODUCT:
            raise Undecided("the expansion is too long")
        return Value((multiplied(m, n), c * d) for m, c in self.terms.items() for n, d in right)

    def __pow__(self, count: int) -> Value:
        return self * self ** (count - 1) if count > 0 else Value.of(1)

    @property
    def constant(self) -> Constant:
        """The summand that has no atom."""
        return self.terms.get((), 0)

    @property
    def top(self) -> Scale | None:
        """The fastest scale that is mentioned; None in a constant."""
        levels = (a if isinstance(a, Scale) else a.level for monomial in self.terms for a, _ in monomial)
        return max(levels, key=lambda scale: scale.rank, default=None)


def _lifted(value: Value | Constant) -> Value:
    return value if isinstance(value, Value) else Value.of(value)
