"""Functions of germs, by Taylor's theorem with Lagrange's remainder."""

from math import factorial

from flint import arb, fmpq

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.germs.constants import Coefficient, Unknown, ball_of, term_of
from proofcheck.kernel.germs.ring import Germ, Monomial, Ring
from proofcheck.kernel.intervals import NIL, UNIT, WAVE, Interval
from proofcheck.terms import PI, log, sqrt

FRACTION = Interval(NIL, UNIT)


class Functions(Ring):
    """Each method raises Unknown unless its argument stays in the function's domain."""

    def signs(self, u: Germ) -> tuple[int, ...]:
        return self.relative(u).signs

    def is_large(self, u: Germ) -> bool:
        return bool(u) and self.growth(u[0][0]) > 0

    def centred(self, u: Germ) -> tuple[Coefficient, Germ]:
        """c and h with u = c + h."""
        return (self.simplest(u[0][1]), u[1:]) if u and u[0][0] is self.unit else (fmpq(0), u)

    def factored(self, u: Germ) -> tuple[Monomial, Coefficient, Germ]:
        """m, c and h with u = m*c*(1 + h), where c is not zero."""
        if not u or ball_of(u[0][1]).contains(NIL):
            raise Unknown
        m, c = u[0][0], self.simplest(u[0][1])
        return m, c, [(self.quotient(k, m), d * (1 / c)) for k, d in u[1:]]

    def between(self, h: Germ) -> Interval:
        return iv.hull(self.range(h), Interval(NIL, NIL))

    def near_one(self, h: Germ, r: Coefficient) -> arb:
        """(1 + s)^r for all s between 0 and h."""
        base = iv.add(self.between(h), iv.around(1))
        if not base.low > NIL:
            raise Unknown
        return iv.power(base, iv.around(arb(r))).ball

    def series(self, coefficients: list[Coefficient], growth: arb, h: Germ) -> Germ:
        """The last coefficient times `growth` holds the remainder's."""
        return self.polynomial([*coefficients[:-1], coefficients[-1] * growth], h)

    def reciprocal(self, u: Germ) -> Germ:
        m, c, h = self.factored(u)
        geometric = self.series([fmpq(-1) ** k for k in range(self.length + 1)], self.near_one(h, -1), h)
        return self.times([(self.quotient(self.unit, m), 1 / c)], geometric)

    def power(self, u: Germ, r: fmpq) -> Germ:
        if r.q == 1 and abs(r) <= 64:
            if r <= 1:
                return u if r == 1 else self.reciprocal(self.power(u, -r)) if r else self.constant(1)
            half = self.power(u, fmpq(r.p // 2))
            return self.times(self.times(half, half), u) if r.p % 2 else self.times(half, half)
        m, c, h = self.factored(u)
        if not (r.q == 1 or ball_of(c) > NIL):
            raise Unknown
        binomials = [fmpq(1)]
        for k in range(self.length):
            binomials.append(binomials[-1] * (r - k) / (k + 1))
        if isinstance(c, arb):
            lead = iv.power(iv.around(c), iv.around(arb(r))).ball
        else:
            lead = self.closed(term_of(c) ** term_of(r))
        return self.times([(self.raised(m, r), lead)], self.series(binomials, self.near_one(h, r - self.length), h))

    def exp(self, u: Germ) -> Germ:
        if self.is_large(u):
            m, r = u[0]
            if not isinstance(r, arb):
                return self.times([(self.exponential(m, r), fmpq(1))], self.exp(u[1:]))
            if (top := iv.fraction(iv.above(r), 1000)) is None:
                raise Unknown
            return [(self.exponential(m, fmpq(top.numerator, top.denominator)), FRACTION.ball)]
        c, h = self.centred(u)
        coefficients = [fmpq(1, factorial(k)) for k in range(self.length + 1)]
        series = self.series(coefficients, iv.exponential(self.between(h)).ball, h)
        return self.times(self.constant(self.call("exp", c)), series)

    def log(self, u: Germ) -> Germ:
        m, c, h = self.factored(u)
        if not ball_of(c) > NIL:
            raise Unknown
        coefficients = [self.call("log", c), *(-(fmpq(-1) ** k) / k for k in range(1, self.length + 1))]
        return self.plus(self.logarithm(m), self.series(coefficients, self.near_one(h, -self.length), h))

    def wave(self, u: Germ, quarter_turns: int) -> Germ:
        """sin(u + quarter_turns*pi/2)."""
        if self.is_large(u):
            return self.constant(WAVE.ball)
        c, h = self.centred(u)
        sine, cosine = self.call("sin", c), self.call("cos", c)
        cycle = [sine, cosine, sine * -1, cosine * -1]
        coefficients = [cycle[(k + quarter_turns) % 4] * fmpq(1, factorial(k)) for k in range(self.length)]
        return self.series([*coefficients, fmpq(1, factorial(self.length))], WAVE.ball, h)

    def atan(self, u: Germ) -> Germ:
        if self.is_large(u):
            smaller = self.atan(self.reciprocal(u))
            return self.minus(self.constant(self.closed(PI / 2) * (1 if ball_of(u[0][1]) > NIL else -1)), smaller)
        c, h = self.centred(u)
        if c and h:  # atan(u) = atan(c) + atan((u - c)/(1 + c*u)) while 1 + c*u > 0
            denominator = self.times(self.constant(c), u, 1)
            if self.signs(denominator) != (1,):
                raise Unknown
            h = self.times(h, self.reciprocal(denominator))
        coefficients = [fmpq((0, 1, 0, -1)[k % 4], k) for k in range(1, self.length)]
        return self.series([self.call("atan", c), *coefficients, fmpq(1, self.length)], WAVE.ball, h)

    def erf(self, u: Germ) -> Germ:
        scale = self.constant(self.closed(1 / sqrt(PI)))
        if self.is_large(u):
            # The asymptotic series of 1 - erf envelops it: the error is a fraction of the first term left out.
            inverse, terms = self.reciprocal(u), [fmpq(1)]
            for k in range(self.length // 2):
                terms.append(terms[-1] * fmpq(-2 * k - 1, 2))
            mills = self.times(inverse, self.series(terms, FRACTION.ball, self.times(inverse, inverse)))
            tail = self.times(self.times(scale, mills), self.exp(self.minus([], self.times(u, u))))
            return self.minus(self.constant(1 if ball_of(u[0][1]) > NIL else -1), tail)
        c, h = self.centred(u)

        def taylor(at: Coefficient) -> list[Coefficient]:
            """The coefficients of degree 1 to `length`, times sqrt(pi), by Hermite's recurrence."""
            slopes = [fmpq(0), self.call("exp", at * at * -1) * 2]
            for k in range(1, self.length):
                slopes.append((at * slopes[-1] + slopes[-2]) * fmpq(-2, k))
            return [slopes[k] * fmpq(1, k) for k in range(1, self.length + 1)]

        rise = self.polynomial([fmpq(0), *taylor(c)[:-1], taylor(ball_of(c) + self.between(h).ball)[-1]], h)
        return self.times(scale, rise, self.call("erf", c))

    def abs(self, u: Germ) -> Germ:
        signs = self.signs(u)
        if -1 in signs and 1 in signs:
            return self.collected([(u[0][0], iv.magnitude(self.relative(u)).ball)])
        return self.minus([], u) if -1 in signs else u

    def max(self, u: Germ, v: Germ) -> Germ:
        gap = self.minus(u, v)
        signs = self.signs(gap)
        if -1 in signs and 1 in signs:
            return self.times(self.plus(u, v, self.abs(gap)), self.constant(fmpq(1, 2)))
        return v if -1 in signs else u

    def floor(self, u: Germ) -> Germ:
        if (low := iv.fraction(self.range(u).low, 100)) is not None:
            for k in (low // 1, low // 1 + 1):
                above, below = (self.signs(self.minus(u, self.constant(end))) for end in (k, k + 1))
                if -1 not in above and below == (-1,):
                    return self.constant(k)
        return self.minus(u, self.constant(FRACTION.ball))

    def factorial(self, n: Germ) -> Germ:
        """Stirling's series, which envelops log n! for n > 0."""
        terms = [self.closed(log(2 * PI) / 2), *(fmpq(top, bottom) for top, bottom in
                 ((1, 12), (0, 1), (-1, 360), (0, 1), (1, 1260), (0, 1), (-1, 1680)))]  # fmt: skip
        correction = self.series(terms, FRACTION.ball, self.reciprocal(n))
        main = self.times(self.plus(n, self.constant(fmpq(1, 2))), self.log(n))
        return self.exp(self.plus(self.minus(main, n), correction))
