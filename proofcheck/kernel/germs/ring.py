"""Sums of coefficients times monomials, as functions of one quantity y that runs over (start, oo) and start if > 0.

A monomial is a product of powers of generators: y, log y, log log y, ..., and exp(m) for a monomial m. All of them are
positive. The order of growth only chooses which terms to keep: what is dropped is enclosed, whatever that order says.
"""

from collections.abc import Iterable
from functools import cmp_to_key, reduce
from typing import Any

from flint import arb, fmpq

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.enclosure import EXACT_BITS
from proofcheck.kernel.germs.constants import Coefficient, Constant, Constants, Unknown, ball_of
from proofcheck.kernel.intervals import INFINITY, NIL, UNIT, Interval

Generator = Any
"""The integer k for the k-th iterated logarithm of y, or a Monomial m for exp(m)."""


class Monomial:
    """Equal monomials of one Ring are one object."""

    def __init__(self, powers: dict[Generator, Coefficient]) -> None:
        self.powers = powers
        self.products: dict[Monomial, Monomial] = {}
        self.quotients: dict[Monomial, Monomial] = {}
        self.growth: int | None = None
        self.range: Interval | None = None


Germ = list[tuple[Monomial, Coefficient]]
"""Largest term first. Only the last coefficient may be a ball, and no other is zero."""


class Ring(Constants):
    def __init__(self, start: arb, length: int) -> None:
        super().__init__()
        self.start, self.length = start, length
        self.monomials: dict[frozenset[tuple[Generator, Coefficient]], Monomial] = {}
        self.unit = self.monomial()
        self.by_growth = cmp_to_key(self.slower)

    def monomial(self, *factors: tuple[Generator, Coefficient]) -> Monomial:
        sums: dict[Generator, Coefficient] = {}
        for generator, r in factors:
            sums[generator] = sums[generator] + r if generator in sums else r
        powers = {g: exponent for g, r in sums.items() if (exponent := self.exponent(r))}
        # Hashing an fmpq is slow, hashing its text is not.
        key = frozenset([(g, str(r) if isinstance(r, fmpq) else r) for g, r in powers.items()])
        return self.monomials.get(key) or self.monomials.setdefault(key, Monomial(powers))

    def raised(self, m: Monomial, r: Coefficient) -> Monomial:
        return self.monomial(*[(g, exponent * r) for g, exponent in m.powers.items()])

    def product(self, a: Monomial, b: Monomial) -> Monomial:
        a.products[b] = b.products[a] = m = self.monomial(*a.powers.items(), *b.powers.items())
        m.quotients[a], m.quotients[b] = b, a
        return m

    def quotient(self, a: Monomial, b: Monomial) -> Monomial:
        if b not in a.quotients:
            a.quotients[b] = self.monomial(*a.powers.items(), *[(g, r * -1) for g, r in b.powers.items()])
        return a.quotients[b]

    def generator_log(self, g: Generator) -> Monomial:
        return g if isinstance(g, Monomial) else self.monomial((g + 1, fmpq(1)))

    def logarithm(self, m: Monomial) -> Germ:
        if not all(self.generator_range(g + 1).low > NIL for g in m.powers if isinstance(g, int)):
            raise Unknown
        return sorted([(self.generator_log(g), r) for g, r in m.powers.items()], key=lambda t: self.by_growth(t[0]))

    def exponential(self, m: Monomial, r: Coefficient) -> Monomial:
        """exp(r*m)."""
        (g, exponent), *others = m.powers.items()
        is_logarithm = not others and isinstance(g, int) and g > 0 and exponent == 1
        return self.monomial((g - 1 if is_logarithm else m, r))

    def growth(self, m: Monomial) -> int:
        """1 if the monomial tends to infinity, -1 if it tends to 0, and 0 for the unit."""
        if m.growth is None:
            if all(isinstance(g, int) for g in m.powers):
                fastest = min(m.powers, default=None)
            else:
                fastest = min(m.powers, key=lambda g: self.by_growth(self.generator_log(g)))
            m.growth = 0 if fastest is None else 1 if ball_of(m.powers[fastest]) > NIL else -1
        return m.growth

    def slower(self, a: Monomial, b: Monomial) -> int:
        return self.growth(self.quotient(b, a))

    def generator_range(self, g: Generator) -> Interval:
        if isinstance(g, Monomial):
            return iv.exponential(self.monomial_range(g))
        return Interval(iv.below(self.generator_range(g - 1).low.log()) if g else self.start, INFINITY)

    def monomial_range(self, m: Monomial) -> Interval:
        if m.range is None:
            exponents = {g: iv.around(ball_of(r)) for g, r in m.powers.items()}
            levels = sorted(g for g in m.powers if isinstance(g, int))
            if len({r.signs for r in exponents.values()}) <= 1:
                factors = [iv.power(self.generator_range(g), r) for g, r in exponents.items()]
                m.range = reduce(iv.multiply, factors, Interval(UNIT, UNIT))
            elif len(m.powers) == 2 and [m.powers[g] for g in levels] == [-1, 1]:
                # At most log(z)/z, which falls from z = e on.
                z = self.generator_range(levels[0]).low.max(UNIT.exp())
                m.range = Interval(NIL, iv.above(z.log() / z))
            else:
                m.range = iv.exponential(self.range(self.logarithm(m)))
        return m.range

    def relative(self, u: Germ) -> Interval:
        """The range of the germ divided by its first monomial."""
        parts = [iv.multiply(iv.around(ball_of(c)), self.monomial_range(self.quotient(m, u[0][0]))) for m, c in u]
        return reduce(iv.add, parts, Interval(NIL, NIL))

    def range(self, u: Germ) -> Interval:
        return iv.multiply(self.relative(u), self.monomial_range(u[0][0] if u else self.unit))

    def collected(self, terms: Iterable[tuple[Monomial, Coefficient]]) -> Germ:
        """The sum. Whatever follows its first ball, or its first `length` terms, goes into one last ball."""
        sums: dict[Monomial, Coefficient] = {}
        for m, c in terms:
            sums[m] = sums[m] + c if m in sums else c
        germ: Germ = []
        order = sorted(sums, key=self.by_growth)
        for i, m in enumerate(order):
            c = sums[m]
            if type(c) is arb or len(germ) == self.length or (type(c) is fmpq and c.height_bits() > EXACT_BITS):
                rest = (ball_of(sums[k]) * self.monomial_range(self.quotient(k, m)).ball for k in order[i + 1 :])
                if not (ball := sum(rest, ball_of(c))).is_finite():
                    raise Unknown
                return [*germ, (m, ball)]
            if isinstance(c, Constant) and c.ball.contains(NIL):
                self.identified(c, fmpq(0))
            elif c:
                germ.append((m, c))
        return germ

    def constant(self, c: Coefficient) -> Germ:
        return self.collected([(self.unit, fmpq(c) if isinstance(c, int) else c)])

    def plus(self, *germs: Germ) -> Germ:
        return self.collected([term for u in germs for term in u])

    def minus(self, u: Germ, v: Germ) -> Germ:
        return self.plus(u, [(m, c * -1) for m, c in v])

    def times(self, u: Germ, v: Germ, shift: Coefficient = 0) -> Germ:
        """u*v + shift."""
        terms = [(a.products.get(b) or self.product(a, b), c * d) for a, c in u for b, d in v]
        return self.collected(terms if isinstance(shift, int) and not shift else [(self.unit, fmpq(0) + shift), *terms])

    def polynomial(self, coefficients: list[Coefficient], u: Germ) -> Germ:
        result: Germ = []
        for c in reversed(coefficients if u else coefficients[:1]):
            result = self.times(result, u, c)
        return result
