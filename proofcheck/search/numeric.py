"""Fast evaluation at points: in floats, and in Arb balls where floats overflow or cannot tell.

Nothing here is trusted. A subterm that is not scalar, such as an integral, is an unknown like any variable;
an unknown that is a statement holds when its value is positive.
"""

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, reduce
from operator import itemgetter
from typing import Any

from proofcheck.terms import (
    FALSE,
    FUNCTIONS,
    PROP,
    SIGNS,
    TRUE,
    Term,
    is_scalar_node,
    substitute,
    subterms,
)

Values = dict[Term, Any]
Evaluator = Callable[[Values], Any]

TIE = 1e-305
"""The size of the margin of a relation whose sides cannot be told apart. Its sign is the truth at equality."""
NOISE = 1e-13
"""Floats that differ by less than this part of their size count as equal."""
BITS = 256
CONFIRMING = 8
"""What `holds` costs, in float evaluations."""
_SHARED = 40
"""A subterm above this size is evaluated once a point, so that a term with much sharing stays cheap."""


class Point:
    """An exact, closed value for each unknown."""

    __slots__ = ("_balls", "at", "floats")

    def __init__(self, at: Mapping[Term, Term], floats: dict[Term, float] | None = None) -> None:
        self.at = dict(at)
        self.floats = {unknown: constant(term) for unknown, term in at.items()} if floats is None else floats
        self._balls: dict[int, Values] = {}

    def __repr__(self) -> str:
        return f"Point({self.at})"

    @property
    def is_rational(self) -> bool:
        return all(term.op == "num" for term in self.at.values())

    def moved(self, changes: Mapping[Term, Term]) -> "Point":
        return Point({**self.at, **changes}, {**self.floats, **{v: constant(term) for v, term in changes.items()}})

    def balls(self, bits: int) -> Values:
        if bits not in self._balls:
            self._balls[bits] = {unknown: compiled(term, True)({}) for unknown, term in self.at.items()}
        return self._balls[bits]

    def closed(self, term: Term) -> Term:
        """The term with the values put in."""
        return substitute(
            term, {v: (TRUE if self.floats[v] > 0 else FALSE) if v.sort == PROP else self.at[v] for v in unknowns(term)}
        )


@lru_cache(maxsize=50_000)
def unknowns(term: Term) -> tuple[Term, ...]:
    """The variables and the outermost subterms that are not scalar, in order of first appearance."""
    if term.op == "var" or not is_scalar_node(term):
        return (term,)
    return tuple(dict.fromkeys([unknown for arg in term.args for unknown in unknowns(arg)]))


@lru_cache(maxsize=50_000)
def _tree_size(term: Term) -> int:
    return min(10**6, 1 + sum(map(_tree_size, term.args))) if is_scalar_node(term) else 1


@lru_cache(maxsize=50_000)
def cost(term: Term) -> int:
    """The budget units of one evaluation in floats."""
    size = _tree_size(term)
    return 2 + (size if size < 200 else min(size, 3 * sum(1 for _ in subterms(term)))) // 4


def constant(term: Term) -> float:
    """The float nearest to a closed term: infinite if it is too large, nan if it is undefined."""
    if term.op == "num" and term.value.numerator.bit_length() < 1000:
        return term.value.numerator / term.value.denominator
    return value(term, _NOWHERE)


def value(term: Term, point: Point) -> float:
    """The term's value: infinite if it is too large for a float, nan if it is undefined."""
    result = _attempt(compiled(term, False), point.floats)
    return result if math.isfinite(result) else float(ball(term, point))


def ball(term: Term, point: Point, bits: int = BITS) -> Any:
    """The term's value in Arb, or nan."""
    return _in_balls(compiled(term, True), point, bits)


def function(term: Term, *variables: Term) -> Callable[..., float]:
    """The term as a function of floats, which gives nan where it is undefined or overflows."""
    run = compiled(term, False)
    return lambda *numbers: _attempt(run, dict(zip(variables, numbers, strict=True)))


def margin(formula: Term, point: Point, bits: int = 0, *, relative: bool = True) -> float:
    """Positive if the formula holds, negative if it fails, nan if it is undefined or out of range.

    The size says by how much, as a part of the size of the sides. Floats serve unless `bits` is given.
    """
    if not bits:
        result = _attempt(_margin(formula, False, relative), point.floats)
        if not math.isnan(result):
            return result
    return float(_in_balls(_margin(formula, True, relative), point, bits or BITS))


def rough_margin(formula: Term, floats: Values, *, relative: bool = True) -> float:
    """The margin in floats alone."""
    return _attempt(_margin(formula, False, relative), floats)


def ball_margin(formula: Term, balls: Values, *, relative: bool = True) -> float:
    """The margin at Arb balls, at the precision in force."""
    return _attempt(_margin(formula, True, relative), balls)


def holds(formula: Term, point: Point) -> bool | None:
    """The formula's truth, beyond rounding. None if it is undefined, or too close to call."""
    seen = margin(formula, point, BITS)
    if math.isnan(seen):
        return None
    if abs(seen) > TIE and _is_continuous(formula):
        return seen > 0
    from proofcheck.kernel.points import Undefined, truth

    try:
        return truth(point.closed(formula), most_bits=BITS)
    except Undefined:
        return None


@lru_cache(maxsize=20_000)
def _is_continuous(formula: Term) -> bool:
    """Is it one comparison with no jump in it? At a jump, `balls` guesses that a near miss is a hit."""
    jumps = ("floor", "ceil", "ite", "factorial", "binomial")
    return formula.op in SIGNS and not any(node.op in jumps for node in subterms(formula, enter=is_scalar_node))


def _attempt(run: Evaluator, values: Values) -> float:
    try:
        result: float = run(values.copy())
        return result
    except (ArithmeticError, ValueError):
        return math.nan


def _in_balls(run: Evaluator, point: Point, bits: int) -> Any:
    from flint import ctx

    outer, ctx.prec = ctx.prec, bits
    try:
        return run(point.balls(bits).copy())
    except (ArithmeticError, ValueError):
        return math.nan
    finally:
        ctx.prec = outer


@lru_cache(maxsize=50_000)
def compiled(term: Term, wide: bool) -> Evaluator:
    """A closure from values to the term's value. It raises where that is undefined, and may add to the values."""
    run = _node(term, wide)
    if _tree_size(term) <= _SHARED:
        return run

    def once(values: Values) -> Any:
        if term not in values:
            values[term] = run(values)
        return values[term]

    return once


def _node(term: Term, wide: bool) -> Evaluator:
    op = term.op
    if op == "var" or not is_scalar_node(term):
        return itemgetter(term)
    if op == "num":
        return _number(term, wide)
    if op == "ite":
        test, yes, no = _margin(term.args[0], wide, True), compiled(term.args[1], wide), compiled(term.args[2], wide)
        return lambda v: yes(v) if test(v) > 0 else no(v)
    parts = [compiled(arg, wide) for arg in term.args]
    if op in ("add", "mul"):
        return _folded(op, parts)
    a, b = [*parts, None, None][:2]
    if op == "neg" and a:
        return lambda v: -a(v)
    if op == "div" and a and b and not wide:
        return lambda v: a(v) / b(v)
    if wide:
        from proofcheck.search.balls import operation

        apply = operation(term)
    else:
        apply = FUNCTIONS[op].evaluate if op != "pow" else math.pow if term.args[1].sort.name == "int" else _real_power
    if a and not b:
        return lambda v: apply(a(v))
    if a and b and len(parts) == 2:
        return lambda v: apply(a(v), b(v))
    return lambda v: apply(*[part(v) for part in parts])


def _number(term: Term, wide: bool) -> Evaluator:
    top, bottom = term.value.numerator, term.value.denominator
    if wide:
        from flint import arb, fmpq

        exact = fmpq(top, bottom)
        return lambda _: arb(exact)
    if top.bit_length() > 1000:
        return lambda _: top / bottom
    near = top / bottom
    return lambda _: near


def _folded(op: str, parts: list[Evaluator]) -> Evaluator:
    if len(parts) > 8:
        combine = (lambda x, y: x + y) if op == "add" else (lambda x, y: x * y)
        return lambda v: reduce(combine, [part(v) for part in parts])
    a, b = _folded(op, parts[:-1]) if len(parts) > 2 else parts[0], parts[-1]
    return (lambda v: a(v) + b(v)) if op == "add" else (lambda v: a(v) * b(v))


def _real_power(base: float, exponent: float) -> float:
    if base == 0 and exponent <= 0:
        raise ValueError
    return math.pow(base, exponent)


def summands(term: Term) -> list[tuple[int, Term]]:
    """The term as a sum, each part with its sign."""
    if term.op == "neg":
        return [(-sign, part) for sign, part in summands(term.args[0])]
    if term.op == "add" and _tree_size(term) < 10_000:
        return [part for arg in term.args for part in summands(arg)]
    return [(1, term)]


@lru_cache(maxsize=50_000)
def _margin(formula: Term, wide: bool, relative: bool) -> Evaluator:
    op = formula.op
    if op in SIGNS:
        return _relation(formula, wide, relative)
    if op in ("true", "false"):
        return lambda _: 1.0 if op == "true" else -1.0
    if op == "var" or not is_scalar_node(formula):
        return lambda v: 1.0 if v[formula] > 0 else -1.0
    parts = [_margin(arg, wide, relative) for arg in formula.args]
    first = parts[0]
    if op == "not":
        return lambda v: -first(v)
    if op == "iff":
        return lambda v: math.copysign(min(abs(p := first(v)), abs(q := parts[1](v))), 1 if (p > 0) == (q > 0) else -1)
    if op == "implies":
        parts[0] = lambda v: -first(v)
    sense = -1 if op == "and" else 1

    def best(values: Values) -> float:
        found = -math.inf
        for part in parts:
            try:
                found = max(found, sense * part(values))
            except (ArithmeticError, ValueError):
                # Once an earlier part has decided, a later one need not be defined.
                if found < 0:
                    raise
        return sense * found

    return best


def _relation(formula: Term, wide: bool, relative: bool) -> Evaluator:
    signs = SIGNS[formula.op]
    tie = TIE if 0 in signs else -TIE
    above, below = (1 if sign in signs else -1 for sign in (1, -1))
    parts = [(sign > 0, compiled(part, wide)) for sign, part in summands(formula.args[0] - formula.args[1])]

    def run(values: Values) -> float:
        gap = size = 0
        for plus, part in parts:
            number = part(values)
            gap = gap + number if plus else gap - number
            size += abs(number)
        if wide:
            if not size.is_finite():  # type: ignore[attr-defined]
                raise OverflowError
            if not (gap > 0 or gap < 0):
                return tie
            amount = min(1e300, max(1e-300, abs(float(gap.mid() / size.mid() if relative else gap))))  # type: ignore[attr-defined]
        else:
            if not size < math.inf:
                raise OverflowError
            if abs(gap) <= NOISE * size:
                return tie
            amount = abs(gap) / size if relative else abs(gap)
        return amount * (above if gap > 0 else below)

    return run


_NOWHERE = Point({})
