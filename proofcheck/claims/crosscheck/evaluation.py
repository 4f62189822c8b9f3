"""Terms and formulas in mpmath, at the precision in force."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Literal

from mpmath import mp, mpf

from proofcheck.terms import FUNCTIONS, INT, SIGNS, Obligation, Term, is_scalar_node

Values = Mapping[Term, Any]
"""For each variable an integer, a fraction, an mpf or a closed term."""
Extra = Callable[[Term, "Evaluator"], Any]
"""The value or truth of a node that is not scalar."""
Outcome = Literal["outside", "holds", "fails", "undefined", "unclear"]

DIGITS = 50
_MOST_DIGITS = 3000
_GUARD_BITS = 40
_LARGEST = 10**15
"""The largest exponent, angle or count. mpmath can take minutes beyond."""


class Undefined(Exception):
    """A term has no value."""


class OutOfRange(Exception):
    """A term is too large to evaluate."""


def real(number: Any) -> Any:
    return mpf(number.numerator) / number.denominator if isinstance(number, Fraction) else mpf(number)


def _cleaned(number: Any, scale: Any) -> Any:
    """Zero for what is left of a number after rounding errors cancel."""
    # The guard grows with the precision, so that a second look outlasts what log(1 + 10^-25) loses.
    guard = max(_GUARD_BITS, mp.prec // 4)
    return mp.zero if not number or mp.mag(number) < mp.mag(scale) - mp.prec + guard else number


def _whole(number: Any) -> int | None:
    if number and mp.mag(number) > mp.prec - 2 * _GUARD_BITS:
        raise OutOfRange
    return None if _cleaned(number - mp.nint(number), number) else int(mp.nint(number))


def _moderate(number: Any) -> Any:
    if abs(number) > _LARGEST:
        raise OutOfRange
    return number


class Evaluator:
    """Evaluation at one point. Sides that agree to within rounding count as equal."""

    def __init__(self, values: Values, extra: Extra | None = None) -> None:
        self.values, self.extra = values, extra
        self.span = 0
        """The most bits by which a value has differed from 1 in size: what a sum may have swallowed."""
        self.tied = False
        self._known: dict[Term, Any] = {}

    def __call__(self, term: Term) -> Any:
        if term not in self._known:
            found = self._known[term] = self._node(term)
            if isinstance(found, mpf) and found:
                self.span = max(self.span, abs(mp.mag(found)))
        return self._known[term]

    def _node(self, term: Term) -> Any:
        op, args = term.op, term.args
        if term in self.values:
            given = self.values[term]
            return (
                self(given) if isinstance(given, Term) else real(given) if isinstance(given, int | Fraction) else given
            )
        if op == "num":
            return real(term.value)
        if op == "var" or not is_scalar_node(term):
            if self.extra is None:
                raise OutOfRange
            return self.extra(term, self)
        match op:
            case "and" | "true":
                return all(map(self, args))
            case "or" | "false":
                return any(map(self, args))
            case "not":
                return not self(args[0])
            case "implies":
                return not self(args[0]) or self(args[1])
            case "iff":
                return self(args[0]) == self(args[1])
            case "ite":
                return self(args[1] if self(args[0]) else args[2])
        return self._operation(term, *map(self, args))

    def _operation(self, term: Term, *numbers: Any) -> Any:
        op = term.op
        if op == "pi":
            return +mp.pi
        x, y = numbers[0], numbers[-1]
        if op in SIGNS:
            gap = _cleaned(x - y, max(abs(x), abs(y)))
            self.tied |= not gap
            return int(mp.sign(gap)) in SIGNS[op]
        match op:
            case "add":
                return _cleaned(mp.fsum(numbers), max(map(abs, numbers)))
            case "neg":
                return -x
            case "mul":
                return mp.fprod(numbers)
            case "div":
                return x / _nonzero(y)
            case "pow":
                return _power(x, y, term.args[1].sort == INT)
            case "min" | "max":
                return min(numbers) if op == "min" else max(numbers)
            case "floor" | "ceil" if (whole := _whole(x)) is not None:
                return mpf(whole)
            case "factorial" | "binomial":
                counts = [_whole(_moderate(number)) for number in numbers]
                if any(count is None or count < 0 for count in counts):
                    raise Undefined
                return getattr(mp, op)(*counts)
            case "sin" | "cos":
                return _cleaned(getattr(mp, op)(_moderate(x)), x)
            case "tan":
                return _cleaned(mp.sin(_moderate(x)), x) / _nonzero(_cleaned(mp.cos(x), x))
            case "log":
                return _real(mp.log(_nonzero(x))) if _cleaned(x - 1, 1) else mp.zero
            case "asin" | "acos" if not _cleaned(abs(x) - 1, 1):
                x = mp.sign(x)
            case "exp" | "sinh" | "cosh":
                _moderate(x)
            case "tanh" | "erf":
                self.span = max(self.span, int(3 * _moderate(abs(x)) ** (1 if op == "tanh" else 2)))
        return _real(getattr(mp, FUNCTIONS[op].mpmath)(x))


def _nonzero(number: Any) -> Any:
    if not number:
        raise Undefined
    return number


def _real(number: Any) -> Any:
    if not isinstance(number, mpf):
        raise Undefined
    return number


def _power(base: Any, exponent: Any, integral: bool) -> Any:
    if not base:
        if exponent > 0 or (integral and not exponent):
            return mp.zero if exponent else mp.one
        raise Undefined
    _moderate(exponent)
    if base > 0:
        return base**exponent
    if (whole := _whole(exponent)) is None:
        raise Undefined
    return base**whole


def evaluate(term: Term, values: Values, extra: Extra | None = None) -> Any:
    """An mpf, or a formula's truth. Raises Undefined or OutOfRange."""
    return Evaluator(values, extra)(term)


def outcome(obligation: Obligation, values: Values, extra: Extra | None = None) -> Outcome:
    """What happens at a point. A fault counts only if it stays at two precisions that no sum could swallow."""
    seen, there = _outcome_at(DIGITS, obligation, values, extra)
    if seen == "holds" and there.tied:
        seen, there = _outcome_at(3 * DIGITS, obligation, values, extra)
    if seen not in ("fails", "undefined"):
        return seen
    digits = 0
    while digits < (needed := 2 * DIGITS + there.span):
        if (digits := needed + DIGITS) > _MOST_DIGITS:
            return "unclear"
        seen, there = _outcome_at(digits, obligation, values, extra)
    return seen if seen == "holds" or _outcome_at(2 * digits, obligation, values, extra)[0] == seen else "unclear"


def _outcome_at(digits: int, obligation: Obligation, values: Values, extra: Extra | None) -> tuple[Outcome, Evaluator]:
    there, inside = Evaluator(values, extra), False
    try:
        with mp.workdps(digits):
            if not (inside := all(map(there, obligation.premises))):
                return "outside", there
            there.tied = False
            return "holds" if there(obligation.claim) else "fails", there
    except Undefined:
        return "undefined" if inside else "outside", there
    except OutOfRange:
        return "unclear", there
