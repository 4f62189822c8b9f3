"""How a value grows: expand it in its fastest scale, find the first nonzero term, and go on with its coefficient."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import factorial

from proofcheck.kernel.asymptotic.explicit.constants import Constant, as_integer
from proofcheck.kernel.asymptotic.explicit.series import Series
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.explicit.values import (
    LARGEST_POWER,
    Germ,
    Monomial,
    Scale,
    Undecided,
    Value,
    is_positive,
    multiplied,
)

DEPTHS = (1, 2, 3, 4, 6, 9, 13, 20)
"""How many Taylor terms to take, in successive attempts."""
Head = tuple[Constant, Value]
"""The exponent and the coefficient of a term of a series."""


class Growth:
    def __init__(self, signs: Signs) -> None:
        self.signs = signs
        self.dominant: Callable[[Value, Scale, bool], Head | None] = cache(self._dominant)
        self._germ_series: Callable[[Germ, Constant, int], Series] = cache(self._taylor_series)
        self._small_series: Callable[[Value, Scale, int], Series] = cache(self._negative_powers)

    def leading(self, value: Value) -> tuple[Constant, Monomial]:
        """A nonzero constant times powers of scales, such that value/this tends to 1. Or 0, if it is eventually 0."""
        if (scale := value.top) is None:
            return (0 if self.signs.is_zero(value.constant) else value.constant), ()
        if (head := self.dominant(value, scale, False)) is None:
            return 0, ()
        constant, slower = self.leading(head[1])
        return constant, multiplied(slower, ((scale, head[0]),) if head[0] != 0 else ())

    def sign(self, value: Value) -> int:
        """The sign that the value has eventually."""
        return self.signs.sign(self.leading(value)[0])

    def limit(self, value: Value) -> Constant | None:
        """A constant that differs from the value by o(1). None if the absolute value tends to infinity."""
        while (scale := value.top) is not None:
            if (steady := self.steady_part(value, scale)) is None:
                return None
            value = steady
        return value.constant

    def steady_part(self, value: Value, scale: Scale) -> Value | None:
        """The value less its negative powers of the scale. None if it has a positive power."""
        exponent, coefficient = self.dominant(value, scale, True) or (0, Value())
        return coefficient if self.signs.sign(exponent) == 0 else None

    def _dominant(self, value: Value, scale: Scale, rough: bool) -> Head | None:
        """The term with the largest exponent whose coefficient is not eventually zero.

        If `rough`, negative exponents are passed over, and the coefficient at exponent 0 may be zero.
        """
        for depth in DEPTHS:
            if depth == 3:
                value = min(value, self._cleared(value), key=lambda form: len(form.terms))
            series = self._series(value, scale, depth)
            terms = {e: c for e, c in series.terms.items() if not rough or self.signs.sign(e) >= 0}
            rests = [rest for rest in series.rests if not rough or self.signs.sign(rest) >= 0]
            while terms:
                exponent, coefficient = self._pop_largest(terms)
                if any(self.signs.sign(rest - exponent) >= 0 for rest in rests):
                    break
                if (rough and self.signs.sign(exponent) == 0) or self.leading(coefficient)[0] != 0:
                    return exponent, coefficient
            if not rests:
                return None
        raise Undecided("too many terms cancel")

    def _pop_largest(self, terms: dict[Constant, Value]) -> Head:
        first, *others = terms
        largest = [first]
        for exponent in others:
            if (order := self.signs.sign(exponent - largest[0])) >= 0:
                largest = [exponent] if order > 0 else [*largest, exponent]
        return largest[0], sum((terms.pop(exponent) for exponent in largest), Value())

    def _series(self, value: Value, scale: Scale, depth: int) -> Series:
        groups: dict[Monomial, list[tuple[Constant, Value]]] = {}
        for monomial, coefficient in value.terms.items():
            germs = tuple(pair for pair in monomial if isinstance(pair[0], Germ) and pair[0].level is scale)
            slower = tuple(pair for pair in monomial if pair[0] is not scale and pair not in germs)
            groups.setdefault(germs, []).append((dict(monomial).get(scale, 0), Value.of(coefficient, slower)))
        result = Series()
        for germs, terms in groups.items():
            part = Series(terms)
            for germ, exponent in germs:
                part = self._product(part, self._germ_series(germ, exponent, depth))  # type: ignore[arg-type]
            result += part
        return result

    def _product(self, left: Series, right: Series) -> Series:
        self.signs.spend(2 + left.size * right.size)
        return left * right

    def _taylor_series(self, germ: Germ, exponent: Constant, depth: int) -> Series:
        small = self._small_series(germ.small, germ.level, depth)
        # Horner's scheme, from a bounded remainder.
        series = Series(rests=[0])
        for k in reversed(range(depth + (not is_positive(germ)))):
            series = self._product(series, small) + Series([(0, _coefficient(germ, exponent, k))])
        if is_positive(germ):
            return series
        if as_integer(exponent) not in range(1, LARGEST_POWER):
            raise Undecided("the power is too high")
        return series if exponent == 1 else self._product(series, self._germ_series(germ, exponent - 1, depth))

    def _negative_powers(self, small: Value, scale: Scale, depth: int) -> Series:
        """The series of a germ's argument. The terms with other exponents were found to cancel when it was made."""
        for deeper in range(depth, depth + DEPTHS[-1]):
            series = self._series(small, scale, deeper)
            if all(self.signs.sign(rest) < 0 for rest in series.rests):
                return Series(((e, c) for e, c in series.terms.items() if self.signs.sign(e) < 0), series.rests)
        raise Undecided("too many terms cancel")

    def _cleared(self, value: Value) -> Value:
        """The same value over common denominators, where identities that no truncated series can show cancel."""
        done: list[Germ] = []
        while units := [
            a for m in value.terms for a, _ in m if isinstance(a, Germ) and a.kind == "unit" and a not in done
        ]:
            unit = max(units, key=lambda germ: germ.index)
            done.append(unit)
            exponents = {monomial: dict(monomial).get(unit, 0) for monomial in value.terms}
            parts: list[tuple[Monomial, Constant]] = []
            for monomial, coefficient in value.terms.items():
                gaps = (as_integer(exponents[monomial] - other) for other in dict.fromkeys(exponents.values()))
                surplus = max(gap for gap in gaps if gap is not None)
                self.signs.spend(len(unit.small.terms) * (1 + surplus) ** 2)
                if surplus > LARGEST_POWER or len(value.terms) > 200:
                    return value
                part = Value.of(coefficient, monomial) * Value.power(unit, -surplus) * (unit.small + 1) ** surplus
                parts += part.terms.items()
            value = Value(parts)
        return value


def _coefficient(germ: Germ, exponent: Constant, k: int) -> Value:
    if germ.taylor is not None:
        return germ.taylor(k)
    coefficient: Constant = Fraction(1, factorial(k))
    for j in range(k):
        coefficient *= exponent if germ.kind == "exp" else exponent - j
    return Value.of(coefficient)
