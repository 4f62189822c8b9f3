"""Rigorous enclosures of terms, and the truth of formulas, over a box or at a point.

Nothing is said of a term unless it is certainly defined. Formulas have three values, with None for "cannot tell";
`true or undefined` is true, as in a goal, so ask about `defined(formula)` where that matters.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache, reduce
from typing import Any

from flint import arb, ctx

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.intervals import INFINITY, LINE, NIL, Interval
from proofcheck.terms import FUNCTIONS, INT, MIRRORED, SIGNS, TRUE, Term, conjuncts, domain, is_scalar_node, var

Box = Mapping[Term, Interval]
"""Ranges of variables, or of any other numeric terms. A variable that is missing ranges over all numbers."""
EXACT_BITS = 100_000
MAX_PRECISION = 1 << 16

_EXACT: dict[str, Callable[..., Any]] = {
    "add": lambda *values: sum(values),
    "mul": lambda *values: math.prod(values),
    "neg": lambda x: -x,
    "div": lambda x, y: x / y if y else None,
    "pow": lambda x, n: x**n if n.denominator == 1 and (x or n > 0) and _bits(x) * abs(n) <= EXACT_BITS else None,
    "factorial": lambda n: math.factorial(int(n)) if _counts(n) else None,
    "binomial": lambda n, k: math.comb(int(n), int(k)) if _counts(n, k) else None,
    "abs": abs, "min": min, "max": max, "floor": math.floor, "ceil": math.ceil,
}  # fmt: skip
_domain = lru_cache(maxsize=20_000)(domain)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _counts(*values: Fraction) -> bool:
    return all(value.denominator == 1 and 0 <= value <= 5000 for value in values)


@lru_cache(maxsize=20_000)
def exact_value(term: Term) -> Fraction | None:
    """The value of a closed term that needs only rational arithmetic of moderate size, if it is defined."""
    if term.free or term.op not in _EXACT:
        return term.value if term.op == "num" else None
    values = [exact_value(arg) for arg in term.args]
    value = None if any(each is None for each in values) else _EXACT[term.op](*values)
    return Fraction(value) if value is not None and _bits(value) <= EXACT_BITS else None


def evaluate_formula(formula: Term, relation: Callable[[Term], bool | None]) -> bool | None:
    """Three-valued logic, given the truth of each comparison."""
    op, args = formula.op, formula.args
    if op in ("and", "or", "true", "false"):
        decisive, open_question = op in ("or", "false"), False
        for arg in args:
            if (value := evaluate_formula(arg, relation)) is decisive:
                return decisive
            open_question |= value is None
        return None if open_question else not decisive
    if op not in ("not", "implies", "iff"):
        return relation(formula) if op in SIGNS else None
    first = evaluate_formula(args[0], relation)
    if op == "not":
        return None if first is None else not first
    if op == "implies" and first is False:
        return True
    second = evaluate_formula(args[1], relation)
    if op == "implies" and second:
        return True
    return None if first is None or second is None else first == second


def verdict(op: str, signs: Collection[int]) -> bool | None:
    """Does the relation hold, if left - right has one of these signs?"""
    holds = [sign in SIGNS[op] for sign in signs]
    return None if any(holds) == (not all(holds)) else holds[0]


class Enclosures:
    """Enclosures at those points of a box where the `facts` hold. Use it inside one `ctx.workprec`."""

    def __init__(self, box: Box, facts: Collection[Term] = ()) -> None:
        self.box, self.facts = box, facts
        self.found: dict[Term, Interval | None] = {}

    def of(self, term: Term) -> Interval | None:
        if term not in self.found:
            value, bound = self._compute(term), self.box.get(term)
            if bound is not None:
                value = bound if value is None or term.op == "var" else iv.narrowed(value, bound)
            self.found[term] = iv.whole(value) if value is not None and term.sort == INT else value
        return self.found[term]

    def truth(self, formula: Term) -> bool | None:
        return evaluate_formula(formula, self.compare)

    def compare(self, relation: Term) -> bool | None:
        left, right = relation.args
        if not relation.free and (x := exact_value(left)) is not None and (y := exact_value(right)) is not None:
            return verdict(relation.op, [(x > y) - (x < y)])
        if (a := self.of(left)) is None or (b := self.of(right)) is None:
            return None
        return verdict(relation.op, (0,) if left is right else a.compared(b))

    def _compute(self, term: Term) -> Interval | None:
        if not term.free and (value := exact_value(term)) is not None:
            return iv.around(value)
        if term.op == "var" or not is_scalar_node(term):
            return LINE if term.op == "var" else None
        if term.op == "ite":
            test = self.truth(term.args[0])
            options = [self.of(arg) for arg, taken in zip(term.args[1:], (True, False), strict=True)
                       if test in (None, taken)]  # fmt: skip
            return None if None in options else reduce(iv.hull, filter(None, options))
        args = [enclosure for arg in term.args if (enclosure := self.of(arg)) is not None]
        return apply(term.op, args) if len(args) == len(term.args) and self._defined(term, args) else None

    def _defined(self, term: Term, args: list[Interval]) -> bool:
        if (condition := _domain(term)) is TRUE:
            return True
        if term.op == "pow" and args[0].low >= NIL and args[1].low > NIL:
            return True
        return all(part in self.facts or self.truth(part) for part in conjuncts(condition))


def apply(op: str, args: list[Interval]) -> Interval:
    """Enclose an operation's values at the points of the intervals that are in its domain."""
    match op:
        case "add" | "mul":
            return reduce(iv.add if op == "add" else iv.multiply, args)
        case "neg":
            return iv.negative(*args)
        case "div":
            return iv.multiply(args[0], iv.reciprocal(args[1]))
        case "pow" | "binomial":
            return (iv.power if op == "pow" else iv.binomial)(*args)
        case "factorial":
            return iv.factorial(*args)
    row = FUNCTIONS[op]
    function = getattr(arb, row.enclosure)
    if not args:
        return iv.around(function())
    if len(args) > 1:
        lows, highs = zip(*args, strict=True)
        ends = Interval(iv.below(reduce(function, lows)), iv.above(reduce(function, highs)))
        return ends if row.shape == "nondecreasing" else LINE
    a = args[0]
    if row.shape == "wave":
        return iv.wave(row.enclosure, a)
    if row.shape in ("branches", "other"):
        return iv.between_poles(function, a) if row.shape == "branches" else LINE
    if row.shape == "decreasing":
        return iv.narrowed(iv.negative(iv.increasing(lambda x: -function(x), a)), _range(op))
    return iv.narrowed(iv.increasing(function, iv.magnitude(a) if row.shape == "valley" else a), _range(op))


@cache
def _range(name: str) -> Interval:
    value = var("value")
    with ctx.workprec(64):
        return box_of(conjuncts(FUNCTIONS[name].bounds(value, var("argument")))).get(value, LINE)


def box_of(facts: Iterable[Term]) -> dict[Term, Interval]:
    """The ranges that the facts state outright, by comparing a term with a constant."""
    box: dict[Term, Interval] = {}
    constants = Enclosures({})
    for fact in facts:
        if fact.op in SIGNS and bool(fact.args[0].free) != bool(fact.args[1].free):
            op, (term, bound) = (fact.op, fact.args) if fact.args[0].free else (MIRRORED[fact.op], fact.args[::-1])
            if (value := constants.of(bound)) is not None:
                if term.sort == INT and bound.sort == INT and op in ("lt", "gt"):
                    value = iv.add(value, iv.around(SIGNS[op][0]))
                stated = Interval(
                    -INFINITY if -1 in SIGNS[op] else value.low, INFINITY if 1 in SIGNS[op] else value.high
                )
                box[term] = iv.narrowed(box.get(term, LINE), stated)
    return box


def enclose(term: Term, box: Box | None = None, bits: int = 64) -> Interval | None:
    """An interval that holds every value of the term on the box, if it is certainly defined there."""
    with ctx.workprec(min(max(bits, 16), MAX_PRECISION)):
        return Enclosures(box or {}).of(term)


def truth(formula: Term, box: Box | None = None, bits: int = 64) -> bool | None:
    """True or False if the formula is certainly so all over the box. For a point, substitute it and give no box."""
    with ctx.workprec(min(max(bits, 16), MAX_PRECISION)):
        return Enclosures(box or {}).truth(formula)


def sign(term: Term, box: Box | None = None, bits: int = 64) -> int | None:
    value = enclose(term, box, bits)
    return value.signs[0] if value is not None and len(value.signs) == 1 else None


def constant_bounds(term: Term, bits: int = 64) -> tuple[Fraction, Fraction] | None:
    """Fractions below and above a closed term, if it is certainly defined and of moderate size."""
    if (exact := exact_value(term)) is not None:
        return exact, exact
    if term.free or (value := enclose(term, None, bits)) is None:
        return None
    low, high = map(iv.fraction, value)
    return None if low is None or high is None else (low, high)
