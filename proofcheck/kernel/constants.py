"""Exact evaluation at a point: which terms are defined there, and which formulas are true."""

from collections.abc import Mapping
from fractions import Fraction

from flint import arb, fmpz

from proofcheck.kernel.algebra import is_zero
from proofcheck.kernel.enclosure import constant_bounds, enclose, exact_value, sign
from proofcheck.kernel.radicals import separation
from proofcheck.terms import ONE, PI, SIGNS, ZERO, Term, domain, is_scalar_node, log, make, num, product, sqrt, total

MOST_BITS = 1 << 14
_EDGY = ("sqrt", "pow", "asin", "acos", "floor", "ceil", "factorial", "binomial")
"""Operations that an enclosure cannot follow if an argument is an integer in disguise."""
_INVERTED = {"asin": "sin", "acos": "cos", "atan": "tan"}


class Undefined(Exception):
    """`term` has no value at the point."""

    def __init__(self, term: Term) -> None:
        self.term = term


class Undecided(Exception):
    """The precision allowed does not settle a comparison."""


class Evaluation:
    """Values and truths where each variable has the closed value in `at`."""

    def __init__(self, at: Mapping[Term, Term] | None = None, most_bits: int = MOST_BITS) -> None:
        self.at, self.most_bits = at or {}, most_bits
        self._values: dict[Term, Term] = {}
        self._truths: dict[Term, bool] = {}

    def truth(self, formula: Term) -> bool:
        """Connectives look at a later argument only if the earlier ones leave it to decide, as `defined` does."""
        if formula not in self._truths:
            self._truths[formula] = self._truth(formula.op, formula.args)
        return self._truths[formula]

    def _truth(self, op: str, args: tuple[Term, ...]) -> bool:
        if op in SIGNS:
            return self.compare(*map(self.value, args)) in SIGNS[op]
        match op:
            case "and" | "true":
                return all(map(self.truth, args))
            case "or" | "false":
                return any(map(self.truth, args))
            case "not":
                return not self.truth(args[0])
            case "implies":
                return not self.truth(args[0]) or self.truth(args[1])
            case "iff":
                return self.truth(args[0]) == self.truth(args[1])
        raise Undecided

    def value(self, term: Term) -> Term:
        """A closed, defined term of the same value: a numeral wherever that is found."""
        if term not in self._values:
            self._values[term] = self._value(term)
        return self._values[term]

    def _value(self, term: Term) -> Term:
        if term.op == "num":
            return term
        if term.op == "var" and term in self.at and not self.at[term].free:
            return self.value(self.at[term])
        if term.op == "var" or not is_scalar_node(term):
            raise Undecided
        if term.op == "ite":
            return self.value(term.args[1 if self.truth(term.args[0]) else 2])
        args = [self.value(arg) for arg in term.args]
        # The domain is that of the term as written: 0^x is undefined at a real x = 0.
        if not self.truth(domain(term)):
            raise Undefined(term)
        return self._simplified(term.op, [self._unmasked(arg) for arg in args] if term.op in _EDGY else args)

    def _simplified(self, op: str, args: list[Term]) -> Term:
        node = make(op, *args)
        if (exact := exact_value(node)) is not None:
            return num(exact)
        match op:
            case "add":
                return total(args)
            case "mul" | "div":
                return ZERO if ZERO in args else product(args) if op == "mul" else node
            case "pow" if args[1] is ZERO or args[0] is ONE:
                return ONE
            case "pow" if args[0] is ZERO:
                # The exponent may be an integer that is zero without being the numeral.
                return ZERO if self.compare(args[1], ZERO) else ONE
            case "pow" if args[1] is ONE:
                return args[0]
            case "pow" | "sqrt":
                root = _rational_root(args[0], args[1] if op == "pow" else num(Fraction(1, 2)))
                return node if root is None else num(root)
            case "abs":
                return args[0] if self.compare(args[0], ZERO) >= 0 else -args[0]
            case "min" | "max":
                best = args[0]
                for other in args[1:]:
                    best = other if self.compare(other, best) == (1 if op == "max" else -1) else best
                return best
            case "sin" | "cos" | "tan" if (angle := self._twelfths(args[0])) is not None:
                return self._special_value(op, angle)
            case "asin" | "acos" | "atan" if (angle := _nearby_integer(12 * node / PI)) is not None:
                # The guess lies in the function's range, on which the inverse is one to one.
                guess = num(Fraction(angle, 12)) * PI
                if (op != "atan" or abs(angle) < 6) and self._equal(self.value(make(_INVERTED[op], guess)), args[0]):
                    return guess if angle else ZERO
        if op in ("floor", "ceil") or all(arg in (ZERO, ONE) for arg in args):
            for bits in (64, self.most_bits)[: 1 + (op in ("floor", "ceil"))]:
                if (bounds := constant_bounds(node, bits)) and bounds[0] == bounds[1]:
                    return num(bounds[0])
        return node

    def _unmasked(self, term: Term) -> Term:
        whole = None if term.op == "num" else _nearby_integer(term)
        return num(whole) if whole is not None and self._equal(term, num(whole)) else term

    def _twelfths(self, angle: Term) -> int | None:
        """The k with angle = k*pi/12, if that is a multiple of pi/4 or of pi/6."""
        k = _nearby_integer(12 * angle / PI)
        return k if k is not None and not (k % 2 and k % 3) and self._equal(12 * angle, k * PI if k else ZERO) else None

    def _special_value(self, op: str, twelfths: int) -> Term:
        if op == "tan":
            return self.value(self._special_value("sin", twelfths) / self._special_value("cos", twelfths))
        turn = (twelfths + 6 * (op == "cos")) % 24
        size = sqrt({0: 0, 2: 1, 3: 2, 4: 3, 6: 4}[min(turn % 12, -turn % 12)]) / 2
        return self.value(size if turn < 12 else -size)

    def compare(self, left: Term, right: Term) -> int:
        """The sign of left - right, for two results of `value`."""
        if left is right:
            return 0
        if left.op == right.op == "num":
            return 1 if left.value > right.value else -1
        bits = 64
        while bits <= self.most_bits:
            if (seen := sign(left - right, None, bits)) is not None:
                return seen
            if bits == 256 and self._equal(left, right):
                return 0
            bits *= 4
        if (a := _logarithm(left)) is not None and (b := _logarithm(right)) is not None:
            return self.compare(self.value(a), self.value(b))
        raise Undecided

    def _equal(self, left: Term, right: Term) -> bool:
        """True only if the two are certainly equal."""
        if left is right:
            return True
        gap = left - right
        if (bits := separation(gap)) is not None and 2 * bits <= max(self.most_bits, 4096):
            near, tiny = enclose(gap, None, 2 * bits + 64), arb(2) ** -bits
            return near is not None and bool(near.low > -tiny) and bool(near.high < tiny)
        return is_zero(gap)


def _nearby_integer(term: Term) -> int | None:
    if (bounds := constant_bounds(term, 256)) is None or bounds[1] - bounds[0] > Fraction(1, 1 << 64):
        return None
    return whole if bounds[0] <= (whole := round(bounds[0])) <= bounds[1] else None


def _logarithm(term: Term) -> Term | None:
    """The logarithm of a positive power, which may be in range when the power is not."""
    if term.op == "pow" and sign(term.args[0]) == 1:
        return term.args[1] * log(term.args[0])
    return term.args[0] if term.op == "exp" else None


def _rational_root(base: Term, exponent: Term) -> Fraction | None:
    """base^exponent, if both are numerals and that is rational."""
    if base.op != "num" or exponent.op != "num" or base.value < 0 or not 1 < exponent.value.denominator < 10_000:
        return None
    power, order = exponent.value.as_integer_ratio()
    top, bottom = (fmpz(part).root(order) for part in base.value.as_integer_ratio())
    if (top**order, bottom**order) != base.value.as_integer_ratio():
        return None
    return exact_value(num(Fraction(int(top), int(bottom))) ** power)
