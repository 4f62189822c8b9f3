"""The coefficients of a germ: a rational, an exact irrational, or a ball that holds some bounded function."""

import math
import operator
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import arb, fmpq

from proofcheck.kernel import algebra
from proofcheck.kernel.enclosure import Enclosures, exact_value
from proofcheck.kernel.intervals import fraction
from proofcheck.terms import Term, eq, make, num

Coefficient = Any
"""An fmpq, a Constant or an arb. Arithmetic with an arb gives an arb."""


class Unknown(Exception):
    """This method cannot tell."""


class Constant:
    """A closed term with a ball around its value. Few of the terms are ever needed, so they are built on demand."""

    def __init__(self, ball: arb, op: str, *parts: Coefficient | Term) -> None:
        self.ball, self.op, self.parts = ball, op, parts

    @cached_property
    def term(self) -> Term:
        return make(self.op, *map(term_of, self.parts)) if self.op else term_of(self.parts[0])

    def _combine(self, op: str, other: Coefficient) -> Coefficient:
        ball = getattr(operator, op)(self.ball, ball_of(other))
        return (
            ball if isinstance(other, arb) else Constant(ball, op, self, fmpq(other) if type(other) is int else other)
        )

    def __add__(self, other: Coefficient) -> Coefficient:
        return self._combine("add", other)

    def __mul__(self, other: Coefficient) -> Coefficient:
        return other if isinstance(other, fmpq) and not other else self._combine("mul", other)

    def __rtruediv__(self, other: Coefficient) -> Coefficient:
        return Constant(other / self.ball, "div", fmpq(other), self)

    __radd__, __rmul__ = __add__, __mul__


def ball_of(c: Coefficient) -> arb:
    return c.ball if isinstance(c, Constant) else arb(c)


def term_of(c: Coefficient | Term) -> Term:
    return c if isinstance(c, Term) else c.term if isinstance(c, Constant) else num(algebra.fraction(c))


class Constants:
    """Takes constants that Arb cannot tell apart to be equal, and lists those equations as still to be proved."""

    def __init__(self) -> None:
        self.owed: dict[Term, None] = {}
        self.exponents: list[Constant] = []

    def identified(self, c: Constant, other: Coefficient) -> Coefficient:
        self.owed[eq(c.term, term_of(other))] = None
        return other

    def simplest(self, c: Coefficient) -> Coefficient:
        """The simple rational that the constant seems to be, or else the constant."""
        if isinstance(c, Constant) and abs(c.ball) < 10**6 and math.isfinite(middle := float(c.ball)):
            guess = fmpq(*Fraction(middle).limit_denominator(10**4).as_integer_ratio())
            return self.identified(c, guess) if c.ball.overlaps(arb(guess)) else c
        return c

    def exponent(self, c: Coefficient) -> Coefficient:
        """One object for all the exponents with this value."""
        if not isinstance(c, Constant) or c in self.exponents or (c is not (c := self.simplest(c))):
            return c
        for earlier in self.exponents:
            if earlier.ball.overlaps(c.ball):
                return self.identified(c, earlier)
        self.exponents.append(c)
        return c

    def closed(self, term: Term) -> Coefficient:
        value = exact_value(term)
        if value is None:
            if (enclosure := Enclosures({}).of(term)) is None or not enclosure.ball.is_finite():
                raise Unknown
            if enclosure.low < enclosure.high or (value := fraction(enclosure.low, 1000)) is None:
                return self.simplest(Constant(enclosure.ball, "", term))
        return fmpq(value.numerator, value.denominator)

    def call(self, name: str, c: Coefficient) -> Coefficient:
        """An everywhere defined function of a coefficient, or the logarithm of a positive one."""
        return getattr(c, name)() if isinstance(c, arb) else self.closed(make(name, term_of(c)))
