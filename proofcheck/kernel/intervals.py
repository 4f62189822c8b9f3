"""Interval arithmetic on pairs of end points, at Arb's working precision.

A wide ball loses its sign, so Arb only ever sees end points. They are exact and may be infinite, which makes their
comparisons reliable. Each operation encloses its values at those points of its arguments where it is defined.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpq

INFINITY, NIL, UNIT = arb.pos_inf(), arb(0), arb(1)
FAR = arb(2) ** 60
"""Arb can take the exponential of a number this large."""


class Interval(NamedTuple):
    low: arb
    high: arb

    @property
    def signs(self) -> tuple[int, ...]:
        """The signs that its members have."""
        return self.compared(Interval(NIL, NIL))

    def compared(self, other: "Interval") -> tuple[int, ...]:
        """The signs of a member minus a member of the other."""
        meet = self.low <= other.high and other.low <= self.high
        return (-1,) * bool(self.low < other.high) + (0,) * bool(meet) + (1,) * bool(self.high > other.low)

    @property
    def ball(self) -> arb:
        return self.low.union(self.high)


LINE, HALF_LINE, WAVE = Interval(-INFINITY, INFINITY), Interval(NIL, INFINITY), Interval(-UNIT, UNIT)


def below(ball: arb) -> arb:
    return -INFINITY if (end := ball.lower()).is_nan() else end


def above(ball: arb) -> arb:
    return INFINITY if (end := ball.upper()).is_nan() else end


def around(value: arb | Fraction | int) -> Interval:
    ball = value if isinstance(value, arb) else arb(fmpq(value.numerator, value.denominator))
    return Interval(below(ball), above(ball))


def fraction(end: arb, bits: int = 100_000) -> Fraction | None:
    """An end point as a fraction, unless it is infinite or its binary exponent is past `bits`."""
    if not end.is_finite():
        return None
    mantissa, exponent = map(int, end.man_exp())
    return mantissa * Fraction(2) ** exponent if abs(exponent + mantissa.bit_length()) <= bits else None


def hull(a: Interval, b: Interval) -> Interval:
    return Interval(min(a.low, b.low), max(a.high, b.high))


def narrowed(a: Interval, b: Interval) -> Interval:
    """The intersection, or `a` if that is empty."""
    low, high = max(a.low, b.low), min(a.high, b.high)
    return Interval(low, high) if low <= high else a


def whole(a: Interval) -> Interval:
    """Enclose the integers in the interval."""
    return narrowed(a, Interval(below(a.low.ceil()), above(a.high.floor())))


def add(a: Interval, b: Interval) -> Interval:
    return Interval(below(a.low + b.low), above(a.high + b.high))


def negative(a: Interval) -> Interval:
    return Interval(below(-a.high), above(-a.low))


def magnitude(a: Interval) -> Interval:
    return a if a.low >= NIL else negative(a) if a.high <= NIL else Interval(NIL, max(above(-a.low), a.high))


def multiply(a: Interval, b: Interval) -> Interval:
    if a.low >= NIL and b.low >= NIL and a.high > NIL and b.high > NIL:
        return Interval(below(a.low * b.low), above(a.high * b.high))
    corners = [NIL if x.is_zero() or y.is_zero() else x * y for x in a for y in b]
    return Interval(min(map(below, corners)), max(map(above, corners)))


def reciprocal(a: Interval) -> Interval:
    if a.low < NIL < a.high:
        return LINE
    return Interval(below(UNIT / a.high), above(UNIT / a.low))  # 1/0 is nan, which widens to an infinite end


def increasing(function: Callable[[arb], arb], a: Interval) -> Interval:
    low, high = below(function(a.low)), above(function(a.high))
    if a.low > FAR and not low.is_finite():
        low = below(function(FAR))
    if a.high < -FAR and not high.is_finite():
        high = above(function(-FAR))
    return Interval(low, high)


def exponential(a: Interval) -> Interval:
    return narrowed(increasing(arb.exp, a), HALF_LINE)


def power(base: Interval, exponent: Interval) -> Interval:
    size, n = magnitude(base), exponent.low
    single = n == exponent.high and n.is_integer()
    if single and -FAR < n < FAR and n.bits() < 16 and size.high < FAR:
        size = narrowed(Interval(below(size.low ** abs(n)), above(size.high ** abs(n))), HALF_LINE)
        size = size if n >= NIL else reciprocal(size)
    else:
        logarithm = increasing(lambda x: -INFINITY if x.is_zero() else x.log(), size)
        size = exponential(multiply(logarithm, exponent))
    if base.low >= NIL or exponent.low.ceil() > exponent.high or (single and (n / 2).is_integer()):
        return size
    if not (single and (n / 2).is_exact()):
        return hull(size, negative(size))
    if base.high <= NIL:
        return negative(size)
    return hull(power(Interval(base.low, NIL), exponent), power(Interval(NIL, base.high), exponent))


def wave(name: str, a: Interval) -> Interval:
    """Sine or cosine. Over a width below pi, an extremum inside shows in the slopes at the ends."""
    width = a.high - a.low
    if not (width < 6 and -FAR < a.low < FAR):
        return narrowed(around(getattr(a.low, name)()), WAVE) if a.low == a.high else WAVE
    ends = [a.low, a.high] if width < 3 else [a.low, (a.low + width / 2).mid(), a.high]
    values = [getattr(end, name)() for end in ends]
    slopes = [end.cos() if name == "sin" else -end.sin() for end in ends]
    low, high = min(map(below, values)), max(map(above, values))
    for i in range(len(ends) - 1):
        if not NIL <= ends[i + 1] - ends[i] < 3:
            return WAVE
        low = low if slopes[i] > NIL or slopes[i + 1] < NIL or a.low == a.high else -UNIT
        high = high if slopes[i] < NIL or slopes[i + 1] > NIL or a.low == a.high else UNIT
    return narrowed(Interval(low, high), WAVE)


def between_poles(function: Callable[[arb], arb], a: Interval) -> Interval:
    return LINE if 0 in wave("cos", a).signs else Interval(below(function(a.low)), above(function(a.high)))


def factorial(a: Interval) -> Interval:
    return increasing(lambda n: n.max(UNIT).fac() if n <= FAR else arb.nan(), whole(a))


def binomial(n: Interval, k: Interval) -> Interval:
    if k.low > n.high:
        return Interval(NIL, NIL)
    quotient = multiply(factorial(n), reciprocal(multiply(factorial(k), factorial(add(n, negative(k))))))
    return quotient if k.high <= n.low else Interval(NIL, quotient.high)
