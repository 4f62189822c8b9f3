"""Rounding, trigonometric functions, erf and the factorial, of values."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import factorial, prod

from flint import fmpq

from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.asymptotic.explicit.constants import Constant, Symbolic, as_integer, as_term, inverse
from proofcheck.kernel.asymptotic.explicit.field import Field
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.explicit.values import LARGEST_POWER, Monomial, Undecided, Value
from proofcheck.terms import INT, PI, sqrt

HALF = Fraction(1, 2)
MOST_LARGE_TERMS = 6
_ANGLES = {sqrt(3): PI / 3, 1 / sqrt(3): PI / 6, sqrt(2) - 1: PI / 8, 2 - sqrt(3): PI / 12}
"""By their tangents. The inverse sine and cosine need the last two."""


class Special(Field):
    def __init__(self, signs: Signs, whole: bool) -> None:
        """`whole` says that the variable runs through the integers."""
        super().__init__(signs)
        self.whole = whole
        self.wobble: Callable[[str, Value, int], Constant] = cache(self._new_wobble)
        self._circle: Callable[[Value], tuple[Value, Value]] = cache(self._new_circle)

    def _new_wobble(self, purpose: str, argument: Value, low: int) -> Constant:
        return self.signs.constant(self.signs.new_wobble(low))

    def _new_circle(self, angle: Value) -> tuple[Value, Value]:
        sine, cosine = map(self.signs.constant, self.signs.new_circle())
        return Value.of(sine), Value.of(cosine)

    def absolute(self, value: Value) -> Value:
        with suppress(Undecided):
            return value * self.sign(value)
        if len(value.terms) == 1:
            ((monomial, coefficient),) = value.terms.items()
            return Value.of(self.signs.apply("abs", coefficient), monomial) * self.sign(Value.of(1, monomial))
        return value * self.wobble("sign", value, -1)

    def _large_terms(self, value: Value) -> Iterator[tuple[Constant, Monomial]]:
        """The first few terms of the value's expansion, as long as they are unbounded and can be found."""
        with suppress(Undecided):
            for _ in range(MOST_LARGE_TERMS):
                if self.limit(value) is not None:
                    return
                yield (term := self.leading(value))
                value -= Value.of(*term)

    def _whole_part(self, value: Value) -> Value:
        """Those leading terms of the value that are always integers."""
        part = Value()
        for constant, monomial in self._large_terms(value) if self.whole else ():
            degree = as_integer(dict(monomial).get(self.variable, 0)) or 0
            if len(monomial) == 1 and degree > 0 and as_term(constant).sort == INT:
                part += Value.of(constant, monomial)
        return part

    def floor(self, value: Value) -> Value:
        whole = self._whole_part(value)
        with suppress(Undecided):
            limit = self.limit(value - whole)
            if limit is not None and not self.signs.wobbles(limit):
                below = whole + self.signs.apply("floor", limit)
                return below - 1 if self.sign(value - below) < 0 else below
        return value - self.wobble("fraction", value, 0)

    def sine_and_cosine(self, angle: Value) -> tuple[Value, Value]:
        turn = self.signs.constant(2 * PI)
        angle -= self._whole_part(angle * inverse(turn)) * turn
        if (level := angle.top) is None:
            return self._at("sin", angle), self._at("cos", angle)
        if (rest := self.steady_part(angle, level)) is not None:
            sine = Value.power(self.germ("sin", angle - rest, level, _sine_coefficient))
            cosine = Value.power(self.germ("unit", -(sine**2), level), HALF)
        else:
            # The bounded rest is split off, so that sin(x + 1/x) and sin(x) share their wobbles.
            large = sum((Value.of(*term) for term in self._large_terms(angle)), Value())
            if self.limit(rest := angle - large) is None:
                return self._circle(angle)
            sine, cosine = self._circle(large)
        other_sine, other_cosine = self.sine_and_cosine(rest)
        return sine * other_cosine + cosine * other_sine, cosine * other_cosine - sine * other_sine

    def atan(self, value: Value) -> Value:
        if (level := value.top) is None:
            return self._angle(value.constant)
        if (steady := self.steady_part(value, level)) is None:
            return Value.of(self.signs.constant(PI / 2)) * self.sign(value) - self.atan(self.power(value, -1))
        small = (value - steady) * self.power(steady * value + 1, -1)
        return self.atan(steady) + Value.power(self.germ("atan", small, level, _atan_coefficient))

    def _angle(self, tangent: Constant) -> Value:
        if isinstance(tangent, Symbolic) and not as_term(tangent).free:
            for (known, angle), sign in product(_ANGLES.items(), (1, -1)):
                if tangent * sign - self.signs.constant(known) == 0:
                    return Value.of(self.signs.constant(angle) * sign)
        return Value.of(self.signs.apply("atan", tangent))

    def erf(self, value: Value) -> Value:
        if (level := value.top) is None:
            return self._at("erf", value)
        weight = self.signs.constant(1 / sqrt(PI))
        if (steady := self.steady_part(value, level)) is None:
            tail = Value.power(self.germ("erfc", self.power(value, -2), level, _erfc_coefficient))
            return -self.exp(-(value**2)) * self.power(value, -1) * tail * weight + self.sign(value)
        step = self.germ("erf", value - steady, level, partial(_erf_coefficient, steady), steady)
        return self.erf(steady) + self.exp(-(steady**2)) * Value.power(step) * weight * 2

    def factorial(self, natural: Value) -> Value:
        if (level := natural.top) is None and not self.signs.wobbles(natural.constant):
            return self._at("factorial", natural)
        if level is None or self.limit(natural) is not None or self.sign(natural) <= 0:
            raise Undecided("the argument of a factorial must grow")
        if (shift := as_integer(natural.constant)) and abs(shift) <= LARGEST_POWER:
            if shift > 0:
                return self.factorial(natural - 1) * natural
            return self.factorial(natural + 1) * self.power(natural + 1, -1)
        reciprocal = self.power(natural, -1)
        if self.steady_part(natural, level) is None:
            correction = Value.power(self.germ("stirling", reciprocal, level, _stirling_coefficient))
        else:
            correction = reciprocal * self.wobble("stirling", natural, 0) * Fraction(1, 12)
        return self.exp((natural + HALF) * self.log(natural) - natural + correction) * self.signs.constant(sqrt(2 * PI))

    def _at(self, name: str, constant: Value) -> Value:
        return Value.of(self.signs.apply(name, constant.constant))


def _sine_coefficient(k: int) -> Value:
    return Value.of(Fraction((0, 1, 0, -1)[k % 4], factorial(k)))


def _atan_coefficient(k: int) -> Value:
    return Value.of(Fraction((0, 1, 0, -1)[k % 4], k or 1))


def _erf_coefficient(centre: Value, k: int) -> Value:
    """Of the integral of exp(-2*centre*t - t^2) over t from 0 to z, in powers of z."""
    pairs = ((k - 1 - 2 * j, j) for j in range((k + 1) // 2))
    return sum(((centre * -2) ** i * Fraction((-1) ** j, factorial(i) * factorial(j) * k) for i, j in pairs), Value())


def _erfc_coefficient(k: int) -> Value:
    """Of sqrt(pi)*x*exp(x^2)*(1 - erf(x)), in powers of 1/x^2."""
    return Value.of(Fraction(prod(range(1, 2 * k, 2)), (-2) ** k))


def _stirling_coefficient(k: int) -> Value:
    """Of log(n!) - (n + 1/2)*log(n) + n - log(2*pi)/2, in powers of 1/n."""
    bernoulli = fmpq.bernoulli(k + 1)
    return Value.of(fraction(bernoulli) / (k * (k + 1)) if k else 0)
