"""A rough look at a family, at two points far along it. It only filters candidates; it never refutes.

A number is its sign and the logarithm of its size, so that powers of e^600 are in range.
"""

import math
from collections.abc import Mapping

from proofcheck.terms import FUNCTIONS, NUMERIC, OO, SIGNS, Term

Wide = tuple[int, float]
Values = dict[Term, Wide]
PLACES = (40.0, 600.0)
"""The logarithms of the index at the two points."""
NOTHING: Wide = (0, -math.inf)
TIE = 1e-11
DRIFT = 0.25
"""A logarithm that changes by less than this between the points counts as bounded. That of log t changes by 2.7."""
_ODD = ("sin", "tan", "atan", "asin", "sinh", "tanh", "erf")


class Unclear(Exception):
    """Cancellation, overflow or oscillation hides the value."""


class Meaningless(Exception):
    """A term is undefined."""


def wide(number: float) -> Wide:
    return (1 if number > 0 else -1, math.log(abs(number))) if number else NOTHING


def _plain(x: Wide) -> float:
    if x[1] > 700:
        raise Unclear
    return x[0] * math.exp(x[1])


def _magnitude(sizes: list[float]) -> float:
    *rest, top = sorted(sizes) or [-math.inf]
    return top + math.log1p(sum([math.exp(size - top) for size in rest])) if rest else top


def _sum(parts: list[Wide], *, tie: Wide | None = None) -> Wide:
    """The logarithm of a number near 1 is tiny, and keeps the digits that the number itself would lose."""
    plus, minus = (_magnitude([size for sign, size in parts if sign == side]) for side in (1, -1))
    sign, top, gap = (1, plus, minus - plus) if plus > minus else (-1, minus, plus - minus)
    if top == -math.inf:
        return NOTHING
    if -gap > TIE * abs(top):
        return sign, top + (math.log1p(-math.exp(gap)) if gap < -1 else math.log(-math.expm1(gap)))
    if tie is None and (abs(top) > 20 or any(sign and size < top - 20 for sign, size in parts)):
        raise Unclear
    return NOTHING


def _power(base: Wide, exponent: Wide) -> Wide:
    if not base[0]:
        if exponent[0] < 0:
            raise Meaningless
        return NOTHING if exponent[0] else (1, 0.0)
    power, sign = _plain(exponent), 1
    if base[0] < 0:
        if abs(power) > 1e9:
            raise Unclear
        if abs(power - round(power)) > 1e-9:
            raise Meaningless
        sign = -1 if round(power) % 2 else 1
    return sign, base[1] * power


def _function(term: Term, args: list[Wide]) -> Wide:
    op, (sign, size) = term.op, args[0] if args else NOTHING
    if op in ("min", "max"):
        return (min if op == "min" else max)(args, key=lambda x: (x[0], x[0] * x[1] if x[0] else 0))
    if op == "log":
        if sign <= 0:
            raise Meaningless
        if not size and term.args[0].args:
            raise Unclear
        return wide(size)
    if op == "exp":
        return 1, _plain(args[0])
    if (op in ("floor", "ceil") and size > 25) or (op in _ODD and size < -25):
        return args[0]
    if op not in FUNCTIONS or (FUNCTIONS[op].shape in ("wave", "branches") and size > 20):
        raise Unclear
    try:
        return wide(FUNCTIONS[op].evaluate(*(float(f"{_plain(arg):.12g}") for arg in args)))
    except (ValueError, OverflowError) as error:
        raise Unclear from error


def value(term: Term, values: Mapping[Term, Wide]) -> Wide:
    if term in values:
        return values[term]
    op = term.op
    if op == "num":
        top, bottom = term.value.as_integer_ratio()
        return (1 if top > 0 else -1, math.log(abs(top)) - math.log(bottom)) if top else NOTHING
    if op == "ite":
        raise Unclear
    args = [value(arg, values) for arg in term.args]
    match op:
        case "add":
            return _sum(args)
        case "neg":
            return -args[0][0], args[0][1]
        case "abs":
            return abs(args[0][0]), args[0][1]
        case "mul":
            return math.prod([sign for sign, _ in args]), sum([size for _, size in args])
        case "div":
            if not args[1][0]:
                raise Meaningless
            return args[0][0] * args[1][0], args[0][1] - args[1][1]
        case "pow" | "sqrt":
            return _power(args[0], args[1] if op == "pow" else wide(0.5))
    return _function(term, args)


def _drift(f: Term, g: Term, places: list[Values]) -> tuple[int, int, float]:
    """The signs of f and g, and how much log |f/g| grows from the first place to the second."""
    (f1, g1), (f2, g2) = ((value(f, at), value(g, at)) for at in places)
    if not (f2[0] and g2[0]):
        return f2[0], g2[0], math.inf if f2[0] else -math.inf
    drift = (f2[1] - g2[1]) - (f1[1] - g1[1])
    if not math.isfinite(drift) or abs(drift) < TIE * abs(f2[1]) > DRIFT:
        raise Unclear
    return f2[0], g2[0], drift


def seems(formula: Term, places: list[Values]) -> bool | None:
    """Does the formula look true along the family? None if that is unclear. Raises Meaningless."""
    try:
        return _seems(formula, places)
    except (Unclear, OverflowError, ValueError):
        return None


def _seems(formula: Term, places: list[Values]) -> bool | None:
    op, args = formula.op, formula.args
    if op in SIGNS:
        left, right = (value(arg, places[-1]) for arg in args)
        sign = _sum([left, (-right[0], right[1])], tie=NOTHING)[0]
        return None if not sign and left[0] and any(arg.args for arg in args) else sign in SIGNS[op]
    if op in ("and", "or", "implies", "true", "false"):
        decisive, result = op in ("or", "implies", "false"), op in ("and", "true")
        for i, arg in enumerate(args):
            look = seems(arg, places)
            if look is not None and (look != (op == "implies" and i == 0)) is decisive:
                return decisive
            if look is None:
                result = None  # type: ignore[assignment]
        return result
    if op == "not":
        return None if (look := seems(args[0], places)) is None else not look
    if op == "tends" and args[1].sort in NUMERIC:
        near, far = (_sum([value(args[0], at), value(-args[1], at)], tie=NOTHING) for at in places)
        return not far[0] or far[1] - near[1] < -DRIFT
    if op == "tends":
        near, far = (value(args[0], at) for at in places)
        return far[0] == (1 if args[1] is OO else -1) and far[1] - near[1] > DRIFT / 2
    if op not in ("lesssim", "lesssim_log", "asymp", "littleo"):
        return None
    f, g, drift = _drift(args[0], args[1], places)
    if op == "littleo":
        return bool(g) and drift < -DRIFT
    if op == "asymp":
        return f == g == 0 or (f == g == 1 and abs(drift) < DRIFT)
    return g >= 0 and drift < (DRIFT if op == "lesssim" else 40 * DRIFT)
