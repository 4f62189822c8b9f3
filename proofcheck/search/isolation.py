"""Solving a relation for one unknown, as a proposal: whoever uses a solution checks it."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from proofcheck.search.numeric import constant, unknowns
from proofcheck.terms import (
    ONE,
    SIGNS,
    ZERO,
    Term,
    TermError,
    exp,
    is_scalar_node,
    log,
    make,
    num,
    product,
    sqrt,
    substitute,
    total,
)

_INVERSES = {"log": "exp", "exp": "log", "atan": "tan", "asin": "sin", "sin": "asin", "cos": "acos", "tan": "atan"}
_MOST_BITS = 4000


class Boundary(NamedTuple):
    """A value of the unknown at which the two sides are equal."""

    value: Term
    side: int
    """1 if the relation holds only from there upwards, -1 if only downwards, 0 if that is not known."""


@lru_cache(maxsize=50_000)
def boundaries(relation: Term, unknown: Term) -> tuple[Boundary, ...]:
    """The solutions of left = right that undoing operations, or the quadratic formula, can find."""
    if relation.op not in SIGNS or unknown not in unknowns(relation):
        return ()
    left, right = relation.args
    side = 0 if relation.op in ("eq", "ne") else sum(SIGNS[relation.op])
    try:
        if unknown not in unknowns(left):
            return tuple(_solve(right, left, -side, unknown))
        if unknown in unknowns(right):
            left, right = left - right, ZERO
        return tuple(_solve(left, right, side, unknown)[:4])
    except TermError:
        return ()


def _sign(term: Term) -> int:
    size = 0.0 if unknowns(term) else constant(term)
    return (size > 0) - (size < 0)


def _solve(term: Term, target: Term, side: int, unknown: Term) -> list[Boundary]:
    """Where term = target, given that the relation holds for the term on that side of the target."""
    if term is unknown:
        return [Boundary(target, side)]
    inside = [arg for arg in term.args if unknown in unknowns(arg)]
    others = [arg for arg in term.args if unknown not in unknowns(arg)]
    if term.op in ("min", "max"):
        binding = side if (term.op == "min") == (side > 0) else 0
        return [found for arg in inside for found in _solve(arg, target, binding, unknown)]
    if len(inside) == 1:
        steps = _undo(term, inside[0], others, target)
        if side < 0 and (term.op == "abs" or (term.op == "pow" and term.args[1] in (num(2), num(4)))):
            # Bounded above, its argument is bounded on both sides.
            steps = [(steps[0][0], 1), (steps[1][0], -1)]
        return [found for value, sign in steps for found in _solve(inside[0], value, side * sign, unknown)]
    if target is ZERO and term.op in ("mul", "div"):
        factors = inside if term.op == "mul" else inside[:1]
        return [found for factor in factors for found in _solve(factor, ZERO, 0, unknown)]
    carrier = _carrier(term, unknown)
    quotient = _quotient(term - target, carrier, unknown)
    roots = _roots(quotient[0]) if quotient else []
    return [found for root in roots for found in _solve(carrier, root, 0, unknown)]


def _undo(term: Term, inner: Term, others: list[Term], target: Term) -> list[tuple[Term, int]]:
    """Values of the inner argument that give the target, each with the direction in which the term then moves."""
    first = inner is term.args[0]
    match term.op:
        case "add":
            return [(total([target, *(-other for other in others)]), 1)]
        case "neg":
            return [(target if target is ZERO else -target, -1)]
        case "mul":
            return [(target if target is ZERO else target / product(others), _sign(product(others)))]
        case "div":
            return [(target * others[0], _sign(others[0]))] if first else [(others[0] / target, 0)]
        case "pow" if not first:
            return [(log(target) / log(others[0]), 0)]
        case "pow":
            root = target if target in (ZERO, ONE) else target ** (1 / others[0])
            return [(root, 0), (-root, 0), *([(-((-target) ** (1 / others[0])), 0)] if others[0].op == "num" else [])]
        case "sqrt":
            return [(target**2, 0)]
        case "abs":
            return [(target, 0), (-target, 0)]
        case "floor" | "ceil":
            return [(target, 0)]
        case "tanh":
            return [(log((1 + target) / (1 - target)) / 2, 1)]
        case "sinh" | "cosh":
            return [(log(target + sqrt(target**2 + (1 if term.op == "sinh" else -1))), int(term.op == "sinh"))]
    return [(make(_INVERSES[term.op], target), int(term.op in ("log", "exp")))] if term.op in _INVERSES else []


def _carrier(term: Term, unknown: Term) -> Term:
    """A subterm through which alone the unknown may enter: exp(x) in exp(x)^2 + exp(x), else the unknown."""
    node = term
    while node.op in ("add", "neg", "mul", "div") or (node.op == "pow" and _degree(node) is not None):
        node = next(arg for arg in node.args if unknown in unknowns(arg))
    return node


def _degree(power: Term) -> int | None:
    exponent = folded(power.args[1])
    return int(exponent.value) if exponent.op == "num" and exponent.value in (-2, -1, 1, 2, 3) else None


Polynomial = list[Term]
"""Coefficients, the constant first."""


def _times(p: Polynomial, q: Polynomial) -> Polynomial:
    return [
        total(product([p[i], q[k - i]]) for i in range(len(p)) if 0 <= k - i < len(q) and ZERO not in (p[i], q[k - i]))
        for k in range(len(p) + len(q) - 1)
    ]


def _plus(p: Polynomial, q: Polynomial) -> Polynomial:
    return [total([*p[k : k + 1], *q[k : k + 1]]) for k in range(max(len(p), len(q)))]


@lru_cache(maxsize=20_000)
def _quotient(term: Term, carrier: Term, unknown: Term) -> tuple[Polynomial, Polynomial] | None:
    """The term as a quotient of polynomials of low degree in the carrier."""
    if term is carrier:
        return [ZERO, ONE], [ONE]
    if unknown not in unknowns(term):
        return [term], [ONE]
    degree = _degree(term) if term.op == "pow" else None
    if term.op not in ("add", "neg", "mul", "div") and degree is None:
        return None
    args = term.args[:1] * abs(degree) if degree else term.args
    parts = [part for arg in args if (part := _quotient(arg, carrier, unknown))]
    if len(parts) < len(args):
        return None
    top, bottom = parts[0]
    for p, q in parts[1:]:
        if term.op == "add":
            top, bottom = (
                (_plus(top, p), q) if q == bottom else (_plus(_times(top, q), _times(p, bottom)), _times(bottom, q))
            )
        else:
            p, q = (q, p) if term.op == "div" else (p, q)
            top, bottom = _times(top, p), _times(bottom, q)
        if max(len(top), len(bottom)) > 3:
            return None
    if term.op == "neg":
        return [c if c is ZERO else -c for c in top], bottom
    return (bottom, top) if degree and degree < 0 else (top, bottom)


def _roots(coefficients: Polynomial) -> list[Term]:
    c, b, a = [*coefficients, ZERO, ZERO][:3]
    if folded(a) is ZERO:
        return [] if folded(b) is ZERO else [-c / b]
    spread = sqrt(b**2 - 4 * a * c)
    return [(-b + spread) / (2 * a), (-b - spread) / (2 * a)]


def folded(term: Term, at: dict[Term, Term] | None = None) -> Term:
    """The term with the values put in, and its rational arithmetic done where the result stays short."""
    done = dict(at or {})

    def visit(node: Term) -> Term:
        if node not in done:
            if not node.args or not is_scalar_node(node):
                return substitute(node, at) if at and node.args else node
            done[node] = _fold(node.op, [visit(arg) for arg in node.args])
        return done[node]

    return visit(term)


def _fold(op: str, args: list[Term]) -> Term:
    numbers = [arg.value for arg in args if arg.op == "num"]
    rest = [arg for arg in args if arg.op != "num"]
    if op == "add":
        amount = sum(numbers, Fraction(0))
        return total([num(amount), *rest] if args[0].op == "num" else [*rest, num(amount)])
    if op == "mul":
        factor = Fraction(1)
        for number in numbers:
            factor *= number
        if factor == -1 and rest:
            return -product(rest)
        return product([num(factor), *rest]) if factor else ZERO
    if not rest and (exact := _exact(op, numbers)) is not None:
        return num(exact)
    if op in ("div", "pow") and args[1] is ONE:
        return args[0]
    if op == "pow" and args[1] is num(Fraction(1, 2)):
        return sqrt(args[0])
    if (op, args[0].op) in (("neg", "neg"), ("log", "exp")):
        return args[0].args[0]
    return exp(args[1]) if op == "pow" and args[0] is exp(1) else make(op, *args)


def _exact(op: str, numbers: list[Fraction]) -> Fraction | int | None:
    x, y = numbers[0], numbers[-1]
    match op:
        case "neg":
            return -x
        case "div":
            return x / y if y else None
        case "abs":
            return abs(x)
        case "min" | "max":
            return min(numbers) if op == "min" else max(numbers)
        case "floor" | "ceil":
            return x // 1 if op == "floor" else -(-x // 1)
        case "pow" | "sqrt":
            return _power(x, y if op == "pow" else Fraction(1, 2))
        case "exp" | "cos" | "cosh":
            return None if x else 1
        case "log" | "acos":
            return 0 if x == 1 else None
    return 0 if op in ("sin", "tan", "atan", "asin", "sinh", "tanh") and not x else None


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    if base == 1 or (base == 0 and exponent > 0):
        return base
    size = max(base.numerator.bit_length(), base.denominator.bit_length())
    if base == 0 or size * abs(exponent) > _MOST_BITS:
        return None
    if exponent.denominator > 1:
        if base < 0 or size > 100 or exponent.denominator > 100:
            return None
        root = Fraction(*(round(part ** (1 / exponent.denominator)) for part in base.as_integer_ratio()))
        return root**exponent.numerator if root**exponent.denominator == base else None
    return base**exponent.numerator
