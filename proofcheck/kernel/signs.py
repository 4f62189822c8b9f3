"""The signs that polynomials can have, from the facts and from bounds on the generators."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from flint import fmpq

from proofcheck.kernel.polynomials import Monomial, Ratio, Ring

Signs = frozenset[int]
ANY, POSITIVE, NEGATIVE, NULL = Signs({-1, 0, 1}), Signs({1}), Signs({-1}), Signs({0})
NONNEGATIVE, NONPOSITIVE, NONZERO = ANY - NEGATIVE, ANY - POSITIVE, ANY - NULL
_EXACTLY = {1: POSITIVE, -1: NEGATIVE, 0: NULL}
_ZERO = fmpq(0)
Bound: TypeAlias = "fmpq | None"
"""None stands for no bound."""


def sign_of(number: fmpq) -> int:
    return 1 if number > _ZERO else -1 if number else 0


@cache
def times(left: Signs, right: Signs, exponent: int = 1) -> Signs:
    return Signs([a * b ** (2 - exponent % 2) for a in left for b in right])


def _total(bounds: Iterable[Bound]) -> Bound:
    result = fmpq(0)
    for bound in bounds:
        if bound is None:
            return None
        result += bound
    return result


def _opposite(bound: Bound) -> Bound:
    return None if bound is None else -bound


class SignTable:
    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.contradictory = False
        self._known: dict[int, Signs] = {}
        self._bounds: dict[int, tuple[Bound, Bound]] = {}
        self._derived: dict[int, Signs] = {}

    def of(self, ratio: Ratio) -> Signs:
        """A denominator counts like a numerator: whoever divides has made sure that it is not zero."""
        signs = _EXACTLY[sign_of(ratio.scale)]
        for polynomial, exponent in ratio.factors:
            signs = times(signs, self.of_polynomial(polynomial), exponent % 2)
        return signs

    def of_polynomial(self, polynomial: int) -> Signs:
        if polynomial not in self._derived and polynomial not in self._bounds and polynomial in self.ring.generators:
            self._derived[polynomial] = self._known.get(polynomial, ANY)
        elif polynomial not in self._derived:
            lows, highs, parts = zip(*map(self._range, self.ring.monomials(polynomial)), strict=True)
            signs = self._known.get(polynomial, ANY)
            for side, ends in ((1, lows), (-1, highs)):
                if (end := _total(ends)) is not None and end * side >= 0:
                    strict = end != 0 or any(e == 0 and part == {side} for e, part in zip(ends, parts, strict=True))
                    signs &= Signs([side] if strict else [side, 0])
            self._derived[polynomial] = signs
        return self._derived[polynomial]

    def _range(self, monomial: Monomial) -> tuple[Bound, Bound, Signs]:
        scale, powers = monomial
        signs, least = _EXACTLY[sign_of(scale)], abs(scale)
        most: Bound = least
        for generator, exponent in powers:
            low, high = self._bounds.get(generator, (None, None))
            signs = times(signs, self._known.get(generator, ANY), exponent)
            if powers == ((generator, 1),):
                ends = [None if end is None else end * scale for end in (low, high)]
                return (ends[0], ends[1], signs) if scale > 0 else (ends[1], ends[0], signs)
            least *= max([fmpq(0), *(end for end in (low, _opposite(high)) if end is not None)]) ** exponent
            most = None if most is None or low is None or high is None else most * max(-low, high) ** exponent
        if signs <= NONNEGATIVE:
            return least, most, signs
        return _opposite(most), -least if signs <= NONPOSITIVE else most, signs

    def learn(self, ratio: Ratio, signs: Signs) -> bool:
        """Note that the ratio has one of these signs. True if the table now holds all that this says."""
        self.contradictory |= not signs & self.of(ratio)
        settled, undecided = Signs([sign_of(ratio.scale)]), []
        for polynomial, exponent in ratio.factors:
            if len(own := self.of_polynomial(polynomial)) == 1 and own != NULL:
                settled = times(settled, own, exponent)
            else:
                undecided.append((polynomial, exponent))
        if 0 not in signs:
            for polynomial, _ in undecided:
                self._restrict(polynomial, NONZERO)
        if len(undecided) == 1:
            polynomial, exponent = undecided[0]
            self._restrict(polynomial, Signs([s for s in ANY if times(settled, Signs([s]), exponent) <= signs]))
        return bool(undecided) and self.of(ratio) <= signs

    def _restrict(self, polynomial: int, signs: Signs) -> None:
        if self._known.get(polynomial, ANY) <= signs:
            return
        self._known[polynomial] = signs = self.of_polynomial(polynomial) & signs
        self.contradictory |= not signs
        # What is settled stays so.
        self._derived = {p: known for p, known in self._derived.items() if len(known) == 1 and p != polynomial}
        for side in (1, -1):
            if -side not in signs:
                self._tighten([(scale * side, powers) for scale, powers in self.ring.monomials(polynomial)], signs)

    def _tighten(self, monomials: list[Monomial], signs: Signs) -> None:
        """The monomials have a nonnegative sum, so bound each generator that stands alone by the rest."""
        if len(monomials) > 8:
            return
        for i, (scale, powers) in enumerate(monomials):
            if len(powers) != 1 or powers[0][1] != 1:
                continue
            rest = [self._range(other) for j, other in enumerate(monomials) if j != i]
            if (ceiling := _total(high for _, high, _ in rest)) is None:
                continue
            generator, bound, side = powers[0][0], -ceiling / scale, sign_of(scale)
            low, high = self._bounds.get(generator, (None, None))
            if side > 0:
                self._bounds[generator] = (bound if low is None else max(low, bound), high)
            else:
                self._bounds[generator] = (low, bound if high is None else min(high, bound))
            if ceiling <= 0:
                strict = ceiling < 0 or 0 not in signs or any(h == 0 and s == NEGATIVE for _, h, s in rest)
                self._known[generator] = self._known.get(generator, ANY) & Signs([side] if strict else [side, 0])
