"""Truncated series in one scale, with exact coefficients in the slower scales. The exponents are not sorted."""

from __future__ import annotations

from collections.abc import Iterable

from proofcheck.kernel.asymptotic.explicit.constants import Constant, Symbolic
from proofcheck.kernel.asymptotic.explicit.values import Value


def _plainly_at_most(a: Constant, b: Constant) -> bool:
    if not isinstance(a, Symbolic) or not isinstance(b, Symbolic):
        return not isinstance(a, Symbolic) and not isinstance(b, Symbolic) and a <= b
    return not isinstance(gap := b - a, Symbolic) and gap >= 0


class Series:
    """The sum of `terms[e] * scale^e`, and for each r of `rests` an error that is O(scale^(r + d)) for every d > 0."""

    __slots__ = ("rests", "terms")

    def __init__(self, terms: Iterable[tuple[Constant, Value]] = (), rests: Iterable[Constant] = ()) -> None:
        self.rests: list[Constant] = []
        for rest in rests:
            if not self.absorbs(rest):
                self.rests = [*(other for other in self.rests if not _plainly_at_most(other, rest)), rest]
        sums: dict[Constant, Value] = {}
        for exponent, coefficient in terms:
            if not self.absorbs(exponent):
                sums[exponent] = sums[exponent] + coefficient if exponent in sums else coefficient
        self.terms = {exponent: coefficient for exponent, coefficient in sums.items() if coefficient.terms}

    def absorbs(self, exponent: Constant) -> bool:
        return any(_plainly_at_most(exponent, rest) for rest in self.rests)

    @property
    def exponents(self) -> list[Constant]:
        return [*self.terms, *self.rests]

    @property
    def size(self) -> int:
        return len(self.rests) + sum(len(coefficient.terms) for coefficient in self.terms.values())

    def __add__(self, other: Series) -> Series:
        return Series([*self.terms.items(), *other.terms.items()], [*self.rests, *other.rests])

    def __mul__(self, other: Series) -> Series:
        rough = [(r, e) for r in self.rests for e in other.exponents] + [
            (e, r) for e in self.terms for r in other.rests
        ]
        error = Series(rests=(e + f for e, f in rough))
        exact = ((e + f, c, d) for e, c in self.terms.items() for f, d in other.terms.items())
        return Series(((e, c * d) for e, c, d in exact if not error.absorbs(e)), error.rests)
