"""Where to cut an interval."""

import math
from fractions import Fraction

from flint import arb

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.intervals import INFINITY, Interval

End = Fraction | float
"""A float is infinite."""


class Stuck(Exception):
    """The goal is false, or out of the reach of bisection."""


def end_of(end: arb) -> End:
    exact = iv.fraction(end, 5000)
    if exact is None and end.is_finite():
        raise Stuck
    return exact if exact is not None else math.inf if end > 0 else -math.inf


def span(low: End, high: End) -> Interval:
    return Interval(
        -INFINITY if isinstance(low, float) else iv.around(low).low,
        INFINITY if isinstance(high, float) else iv.around(high).high,
    )


def binary_size(size: Fraction) -> int:
    return size.numerator.bit_length() - size.denominator.bit_length()


def split(low: End, high: End) -> Fraction:
    """A short number well inside the interval: on a logarithmic scale if that is wide."""
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -split(-high, -low)
    low = Fraction(low)
    if isinstance(high, float):
        if low > 2**2000:
            raise Stuck
        return Fraction(2) ** (2 * max(binary_size(low), 0) + 1) if low else Fraction(1)
    if high > 16 * low and (low or high > 16):
        return Fraction(2) ** (((binary_size(low) if low else 0) + binary_size(high)) // 2)
    grid = Fraction(2) ** (binary_size(high - low) - 3)
    return round((low + high) / 2 / grid) * grid
