"""From terms to values, checking domains on the way, and from formulas to their eventual truth."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from operator import mul

from proofcheck.kernel.asymptotic.explicit.constants import Symbolic, as_integer, as_term
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.explicit.special import HALF, Special
from proofcheck.kernel.asymptotic.explicit.values import LARGEST_POWER, Undecided, Value, is_positive
from proofcheck.terms import INT, NUMERIC, ONE, OO, PI, SIGNS, Limit, Term, is_scalar_node, is_whole, make, num, sqrt

LONGEST_EXPANDED_POWER = 4
_BOUNDS = {"sin": ONE, "cos": ONE, "tanh": ONE, "erf": ONE, "atan": PI / 2}
"""Of the absolute values of these functions, which are defined everywhere."""


class Expansion(Special):
    """The limit's variable is written in one that tends to infinity.

    An integer variable may be kept to the numbers that leave `residue` when divided by `modulus`.
    """

    def __init__(self, signs: Signs, limit: Limit, modulus: int = 1, residue: int = 0) -> None:
        super().__init__(signs, limit.variable.sort == INT)
        self.along = limit.variable
        self.value: Callable[[Term], Value] = cache(self._value)
        self.truth: Callable[[Term], bool] = cache(self._truth)
        growing = Value.power(self.variable)
        if limit.target in (OO, -OO):
            self._moving = growing * (modulus if limit.target is OO else -modulus) + residue
        else:
            _need(not self.whole and limit.side in ("+", "-"), "a finite limit needs a real variable and a side")
            _need(self.along not in limit.target.free, "the limit mentions its own variable")
            self._moving = self.value(limit.target) + Value.power(self.variable, -1) * (1 if limit.side == "+" else -1)

    def _value(self, term: Term) -> Value:
        """The term, eventually. Raises Undecided unless it is eventually defined."""
        self.signs.spend(1)
        _need(term.sort in NUMERIC, "a number is needed")
        if term is self.along:
            return self._moving
        if term in self.signs.pinned:
            return self.value(self.signs.pinned[term])
        if term.op == "num":
            return Value.of(term.value.numerator if term.sort == INT else term.value)
        if not term.args or not is_scalar_node(term):
            _need(self.along not in term.free and (not term.args or term.op == "apply"), "a term is not explicit")
            for arg in term.args[1:]:
                self.value(arg)
            return Value.of(self.signs.constant(term))
        if term.op == "ite":
            return self.value(term.args[1 if self.truth(term.args[0]) else 2])
        arguments = [self.value(arg) for arg in term.args]
        try:
            return self._applied(term, *arguments)
        except Undecided:
            if term.op not in _BOUNDS:
                raise
            return self.value(_BOUNDS[term.op]) * self.wobble(term.op, arguments[0], -1)

    def _applied(self, term: Term, x: Value, *others: Value) -> Value:
        match term.op:
            case "add":
                return sum(others, x)
            case "neg":
                return -x
            case "mul":
                return reduce(mul, others, x)
            case "div":
                return x * self.power(others[0], -1)
            case "pow":
                return self._raised(x, others[0], term.args[1])
            case "sqrt":
                return self._raised(x, Value.of(HALF), num(HALF))
            case "exp":
                return self.exp(x)
            case "log":
                _need(self.sign(x) > 0, "a logarithm is undefined")
                return self.log(x)
            case "abs":
                return self.absolute(x)
            case "min" | "max":
                sign = 1 if term.op == "max" else -1
                return reduce(lambda a, b: (a + b + self.absolute(a - b) * sign) * HALF, others, x)
            case "floor" | "ceil":
                return x if term.args[0].sort == INT else self.floor(x) if term.op == "floor" else -self.floor(-x)
            case "sin" | "cos" | "tan":
                return _of_pair(term.op, *self.sine_and_cosine(x), self)
            case "sinh" | "cosh" | "tanh":
                up, down = self.exp(x) * HALF, self.exp(-x) * HALF
                return _of_pair(term.op[:-1], up - down, up + down, self)
            case "atan":
                return self.atan(x)
            case "asin" | "acos":
                angle = self.atan(x * self.power(self.value(sqrt(1 - term.args[0] ** 2)) + 1, -1)) * 2
                return angle if term.op == "asin" else self.value(PI / 2) - angle
            case "erf":
                return self.erf(x)
            case "factorial" | "binomial":
                for arg, value in zip(term.args, (x, *others), strict=True):
                    _need(self._is_whole(arg) and self.sign(value) >= 0, f"a {term.op} is undefined")
                return self._binomial(x, others[0]) if others else self.factorial(x)
        raise Undecided(f"{term.op} has no expansion")

    def _is_whole(self, term: Term) -> bool:
        if term.sort == INT:
            return True
        value = self.value(term)
        if self.along not in term.free:
            return self.signs.holds(is_whole(as_term(value.constant)))
        return self.sign(value - self.floor(value)) == 0

    def _raised(self, base: Value, exponent: Value, written: Term) -> Value:
        fixed = exponent.constant if exponent.top is None else None
        longest = LARGEST_POWER if len(base.terms) == 1 else LONGEST_EXPANDED_POWER
        if written.op == "num" and written.sort == INT and 0 <= written.value <= longest:
            return base ** int(written.value)
        if len(base.terms) == 1 and fixed is not None:
            ((monomial, coefficient),) = base.terms.items()
            # A positive power stays continuous where a wobble takes the base down to 0.
            if self.signs.wobbles(coefficient) and self.signs.sign(fixed) > 0 and self._is(base, "ge"):
                size = Value.of(1, monomial) * (sign := self.sign(Value.of(1, monomial)))
                return self.power(size, fixed) * self.signs.apply("pow", coefficient * sign, fixed)
        sign = self.sign(base)
        if sign == 0:
            order = self.sign(exponent)
            _need(order > 0 or (order == 0 and written.sort == INT), "a power of zero is undefined")
            return Value.of(0 if order else 1)
        size = base * sign
        result = self.power(size, fixed) if fixed is not None else self.exp(exponent * self.log(size))
        if sign > 0:
            return result
        _need(self._is_whole(written), "a power of a negative number is undefined")
        if fixed is not None and not self.signs.wobbles(fixed):
            return result if self.signs.holds(is_whole(as_term(fixed * HALF))) else -result
        return result * self.sine_and_cosine(exponent * self.value(PI))[1]

    def _binomial(self, n: Value, k: Value) -> Value:
        if self.sign(n - k) < 0:
            return Value()
        if k.top is None and (count := as_integer(k.constant)) is not None and count <= LARGEST_POWER:
            return reduce(mul, ((n - j) * Fraction(1, j + 1) for j in range(count)), Value.of(1))
        return self.factorial(n) * self.power(self.factorial(k), -1) * self.power(self.factorial(n - k), -1)

    def _truth(self, formula: Term) -> bool:
        """Whether a scalar formula is eventually true or eventually false. Raises Undecided unless it is defined."""
        match formula.op, formula.args:
            case "true" | "false", _:
                return formula.op == "true"
            case "not", (inner,):
                return not self.truth(inner)
            case "and", parts:
                return all(map(self.truth, parts))
            case "or", parts:
                return any(map(self.truth, parts))
            case "implies", (premise, conclusion):
                return not self.truth(premise) or self.truth(conclusion)
            case "iff", (one, other):
                return self.truth(one) == self.truth(other)
        _need(formula.op in SIGNS, "a formula is not explicit")
        left, right = map(self.value, formula.args)
        if (left.top or right.top) and self._is_positive_product(left) and self._is_positive_product(right):
            # exp(u) - exp(v) may cancel to any order where u - v does not.
            left, right = self.log(left), self.log(right)
        return self._is(left - right, formula.op)

    def _is_positive_product(self, value: Value) -> bool:
        if len(value.terms) != 1:
            return False
        ((monomial, coefficient),) = value.terms.items()
        return not isinstance(coefficient, Symbolic) and coefficient > 0 and all(is_positive(a) for a, _ in monomial)

    def _is(self, gap: Value, relation: str) -> bool:
        """Whether the value stands in this relation to 0 eventually, or eventually does not."""
        if len(gap.terms) == 1:
            # A weak inequality needs no strict sign.
            ((monomial, coefficient),) = gap.terms.items()
            if isinstance(coefficient, Symbolic):
                with suppress(Undecided):
                    signed = as_term(coefficient * self.sign(Value.of(1, monomial)))
                    return self.signs.holds(make(relation, signed, 0))
        return self.sign(gap) in SIGNS[relation]

    def shows(self, claim: Term) -> bool:
        """Does an asymptotic relation hold, or a scalar formula eventually? False only means that it is not shown."""
        match claim.op, claim.args:
            case "lesssim", (f, g):
                return self._is_dominated(self.value(f), self.value(g))
            case "asymp", (f, g):
                return self.shows(make("lesssim", f, g)) and self.shows(make("lesssim", g, f))
            case "littleo", (f, g):
                return self._vanishes(self.value(f) * self.power(self.value(g), -1))
            case "tends", (f, target) if target in (OO, -OO):
                return self.limit(self.value(f)) is None and self.sign(self.value(f)) == (1 if target is OO else -1)
            case "tends", (f, target):
                return self.along not in target.free and self._vanishes(self.value(f) - self.value(target))
        return self.truth(claim)

    def _vanishes(self, value: Value) -> bool:
        limit = self.limit(value)
        return limit is not None and self.signs.is_zero(limit)

    def _is_dominated(self, f: Value, g: Value) -> bool:
        if (sign := self.sign(g)) <= 0:
            return sign == 0 and self.sign(f) == 0
        return self.limit(f * self.power(g, -1)) is not None


def _of_pair(name: str, sine: Value, cosine: Value, expansion: Expansion) -> Value:
    return sine if name == "sin" else cosine if name == "cos" else sine * expansion.power(cosine, -1)


def _need(condition: bool, complaint: str) -> None:
    if not condition:
        raise Undecided(complaint)
