"""Numbers worth trying in an interval: simple ones, near its ends, and on a logarithmic scale."""

import math
from fractions import Fraction
from random import Random

from proofcheck.terms import ONE, PI, Term, exp, log, num, sqrt

_SIXTIETHS = (60, 0, 120, 30, -60, 180, 15, -120, -30, 90, 240, 20, 45, 600, 6, -180, 300, 40, 54)
SIMPLE = [Fraction(n, 60) for n in _SIXTIETHS]
_SIMPLE_FLOATS = [(float(number), number) for number in SIMPLE]


def between(low: float, high: float, whole: bool, rng: Random, spread: float) -> Fraction:
    """A short number, nearly always in the interval. At `spread` 0 it is among the simplest; at 2 it may be extreme."""
    if rng.random() > 0.2 + 0.55 * min(spread, 1):
        simple = [n for x, n in _SIMPLE_FLOATS if low <= x <= high and (not whole or n.denominator == 1)]
        if simple:
            return simple[int(rng.random() ** 2 * min(len(simple), 3 + 20 * spread))]
    size = 10 ** (rng.uniform(-1, 1) * rng.choice((1, 1, 1 + 1.5 * spread, 1 + 5 * spread * spread)))
    if whole:
        size = max(size, 1 / size)
    roll = rng.random()
    if high - low < math.inf and (roll < 0.75 or not low < 0 < high):
        size = rng.uniform(0, high - low) if roll < 0.5 else size if whole else (high - low) * min(size, 1 / size)
        size = min(size, (high - low) * 0.99)
        anchor, step = (low, size) if rng.random() < 0.5 else (high, -size)
    elif (end := low if low > -math.inf else high) < math.inf and (roll < 0.6 or not low < 0 < high):
        anchor, step = end, size * (max(1, abs(end)) if roll < 0.3 or abs(end) > 1e9 else 1) * (1 if end == low else -1)
    else:
        anchor, step = float(roll > 0.92), size * rng.choice((1, 1, -1))
    if not math.isfinite(anchor + step):
        return Fraction(anchor)
    return Fraction(round(anchor + step)) if whole else rounded(anchor, step)


def rounded(anchor: float, step: float) -> Fraction:
    """anchor + step, in as few decimals as keep two digits of the step."""
    places = 1 - math.floor(math.log10(abs(step))) if step else 0
    if places > 14:
        exact = Fraction(anchor).limit_denominator(10**6) + Fraction(step)
        return Fraction(round(exact * 10**places), 10**places)
    scaled = round((anchor + step) * 10.0**places) if abs(anchor) < 1e200 else round(Fraction(anchor) * 10**places)
    return Fraction(scaled, 10**places) if places > 0 else Fraction(scaled * 10**-places)


def simplest(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the smallest denominator and numerator in the closed interval."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest(-high, -low)
    p, q, r, s = 1, 0, 0, 1
    while (whole := math.ceil(low)) > high:
        whole -= 1
        p, q, r, s = p * whole + r, q * whole + s, p, q
        low, high = 1 / (high - whole), 1 / (low - whole)
    return Fraction(p * whole + r, q * whole + s)


def scientific(mantissa: int, decade: int) -> Term:
    """mantissa * 10^decade: a numeral if that is short."""
    while mantissa and mantissa % 10 == 0:
        mantissa, decade = mantissa // 10, decade + 1
    if -20 - len(str(mantissa)) <= decade <= 12 or not mantissa:
        return num(mantissa * Fraction(10) ** (decade if mantissa else 0))
    power = num(10) ** decade
    return power if mantissa == 1 else -power if mantissa == -1 else mantissa * power


def recognised(size: float, whole: bool = False, tolerance: float = 2e-6) -> Term | None:
    """A short constant within the tolerance: a fraction, or a root, exponential, logarithm or pi times one."""
    if whole or abs(size) < tolerance:
        return num(round(size))
    positive = abs(size)
    readings = [(positive, num), (positive / math.pi, lambda r: PI if r == 1 else r * PI)]
    if 1e-20 < positive < 1e20:
        readings += [(positive**2, sqrt), (math.log(positive), exp), (positive**3, lambda r: num(r) ** (ONE / 3))]
        readings += [(positive / math.e, lambda r: r * exp(1)), (positive * math.e, lambda r: r / exp(1))]
    if positive < 20:
        readings.append((math.exp(positive), log))
    found = []
    for index, (number, form) in enumerate(readings):
        near = simplest(*(Fraction(number + sign * tolerance * abs(number)) for sign in (-1, 1)))
        found.append((max(1, abs(near.numerator)) * near.denominator * (10 if index else 1), index, form, near))
    weight, _, form, near = min(found, key=lambda each: each[:2])
    if weight * tolerance > 0.03:
        return None
    return form(near) if size > 0 else num(-near) if form is num else -form(near)
