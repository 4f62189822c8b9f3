"""Quotients, powers, logarithms and exponentials of values, and the scales and germs that they bring in."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import count
from typing import Any

from proofcheck.kernel.asymptotic.explicit.constants import Constant, Symbolic, inverse
from proofcheck.kernel.asymptotic.explicit.growth import Growth
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.explicit.values import (
    Atom,
    Germ,
    Monomial,
    Scale,
    Undecided,
    Value,
    is_positive,
    multiplied,
    raised,
)

MOST_SCALES = 40


class Field(Growth):
    def __init__(self, signs: Signs) -> None:
        super().__init__(signs)
        self._indices = count()
        self.variable = Scale(next(self._indices), None)
        self.scales = [self.variable]
        """From the slowest to the fastest."""
        self._germs: dict[tuple[Any, ...], Germ] = {}
        self.factored: Callable[[Value], tuple[Constant, Monomial]] = cache(self._factored)

    def germ(
        self, kind: Any, small: Value, level: Scale, taylor: Callable[[int], Value] | None = None, key: object = None
    ) -> Germ:
        """The one germ of this kind and argument. `key` is whatever else its Taylor coefficients depend on."""
        self.signs.spend(2)
        return self._germs.setdefault((kind, small, level, key), Germ(next(self._indices), kind, small, level, taylor))

    def _factored(self, value: Value) -> tuple[Constant, Monomial]:
        """The value exactly, as a nonzero constant times powers of positive atoms. Or 0, if it is eventually 0."""
        if (scale := value.top) is None:
            return self.leading(value)
        first, *others = value.terms
        if common := tuple(pair for pair in first if is_positive(pair[0]) and all(pair in m for m in others)):
            constant, monomial = self.factored(value * Value.of(1, raised(common, -1)))
            return constant, multiplied(monomial, common)
        if (head := self.dominant(value, scale, False)) is None:
            return 0, ()
        main = Value.power(scale, head[0])
        constant, slower = self.factored(head[1])
        if constant == 0:
            raise Undecided("a coefficient is both zero and nonzero")
        monomial = multiplied(slower, next(iter(main.terms)))
        small = (value - head[1] * main) * Value.of(inverse(constant), raised(monomial, -1))
        return constant, multiplied(monomial, ((self.germ("unit", small, scale), 1),) if small.terms else ())

    def power(self, base: Value, exponent: Constant) -> Value:
        """For a positive base, or a nonzero one and an integer exponent."""
        constant, monomial = self.factored(base)
        if constant == 0:
            raise Undecided("a divisor is zero")
        if constant != 1:
            constant = inverse(constant) if exponent == -1 else self.signs.apply("pow", constant, exponent)
        return Value.of(constant, raised(monomial, exponent))

    def log(self, positive: Value) -> Value:
        constant, monomial = self.factored(positive)
        start = Value() if constant == 1 else Value.of(self.signs.apply("log", constant))
        return sum((self._log_of(atom) * exponent for atom, exponent in monomial), start)

    def _log_of(self, atom: Atom) -> Value:
        if isinstance(atom, Scale):
            if atom.log is None:
                atom.log = Value.power(self._insert(0, None))
            return atom.log
        if atom.kind == "exp":
            return atom.small
        return Value.power(self.germ("log", atom.small, atom.level, _log_coefficient))

    def _insert(self, rank: int, logarithm: Value | None) -> Scale:
        if len(self.scales) >= MOST_SCALES:
            raise Undecided("there are too many scales")
        self.scales.insert(rank, Scale(next(self._indices), logarithm))
        for position, scale in enumerate(self.scales):
            scale.rank = position
        return self.scales[rank]

    def exp(self, value: Value) -> Value:
        result = Value.of(1)
        for monomial, coefficient in list(value.terms.items()):
            # exp(c*m) = exp(m)^c puts off asking for the sign of c, which may never be needed.
            if monomial and isinstance(coefficient, Symbolic) and all(isinstance(a, Scale) for a, _ in monomial):
                result *= self.power(self.exp(Value.of(1, monomial)), coefficient)
                value -= Value.of(coefficient, monomial)
        while (level := value.top) is not None:
            self.signs.spend(5)
            if (steady := self.steady_part(value, level)) is not None:
                result *= self._exp_of_small(value - steady, level)
                value = steady
            else:
                scale, exponent = self._scale_like(value, level)
                result *= Value.power(scale, exponent)
                value -= self._log_of(scale) * exponent
        return result * self.signs.apply("exp", value.constant) if value.terms else result

    def _exp_of_small(self, small: Value, level: Scale) -> Value:
        """With a germ for each summand that is small by itself, so that exp(a + b) and exp(a)*exp(b) are one value."""
        result, mixed = Value.of(1), []
        for monomial, coefficient in small.terms.items():
            atom, exponent = monomial[0] if len(monomial) == 1 else (None, 0)
            if isinstance(atom, Germ) and (atom.kind, atom.level, exponent) == ("log", level, 1):
                result *= Value.power(self.germ("unit", atom.small, level), coefficient)
            elif self.signs.sign(dict(monomial).get(level, 0)) < 0:
                result *= Value.power(self.germ("exp", Value.of(1, monomial), level), coefficient)
            else:
                mixed.append((monomial, coefficient))
        return result * Value.power(self.germ("exp", Value(mixed), level)) if mixed else result

    def _scale_like(self, large: Value, level: Scale) -> tuple[Scale, Constant]:
        """A scale s and a constant c with large ~ c*log(s), for a value that exceeds a positive power of its level."""
        constant, monomial = self.leading(large)
        rank = level.rank + 1
        for scale in self.scales[rank:]:
            own, own_monomial = self.leading(self._log_of(scale))
            ratio = sorted(multiplied(monomial, raised(own_monomial, -1)), key=lambda pair: -pair[0].rank)  # type: ignore[union-attr]
            order = next((sign for _, exponent in ratio if (sign := self.signs.sign(exponent))), 0)
            if order == 0:
                return scale, constant * inverse(own)
            if order < 0:
                break
            rank += 1
        # A leading term that is only the first of infinitely many cannot be split off.
        if large.terms.get(monomial) == constant:
            return self._insert(rank, Value.of(1, monomial)), constant
        return self._insert(rank, large * inverse(constant)), constant


def _log_coefficient(k: int) -> Value:
    return Value.of(Fraction((-1) ** (k + 1), k) if k else 0)
