"""The value of a term in a model: numbers and logic here, the other operators in the files beside this one.

The truth of a formula is TRUE, FALSE, or an equivalent scalar formula that remains to be proved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.cells import MAX_WORK, Cells, Undefined
from proofcheck.kernel.measure.models.functions import function_value
from proofcheck.kernel.measure.models.numbers import Number
from proofcheck.kernel.measure.models.ranges import Spaces, Value
from proofcheck.terms import FALSE, FUNCTIONS, SIGNS, TRUE, Sort, Term, conj, conjuncts, domain, make, negate, var

Scope = Mapping[Term, Value]
"""The values of the bound variables."""
Meaning = Callable[["Model", Term, Scope], Value]
MEANINGS: dict[str, Meaning] = {}


class Closure(NamedTuple):
    """A function or a set: a binder, with the values of the bound variables around it."""

    binder: Term
    scope: Scope


class Model:
    """Sizes for the spaces, and a closed term for each free variable. The values may be changed between uses."""

    def __init__(self, sizes: Mapping[Sort, int], values: Mapping[Term, Term], allowance: int = MAX_WORK) -> None:
        self.values = dict(values)
        self.cells = Cells(allowance)
        self.spaces = Spaces(self.cells, sizes)
        self.hasty = False
        """Stop a quantifier at its first exception, although something further on might be undefined."""
        self._known: dict[object, Value] = {}

    def value(self, term: Term, scope: Scope) -> Value:
        op = term.op
        if op == "var":
            return scope[term] if term in scope else self.value(self.values[term], {})
        if op == "num":
            return _numeral(term)
        self.cells.spend()
        if op not in MEANINGS:
            raise Undecided(f"{op} has no value in a model")
        try:
            for variable in term.free:
                if variable in scope:
                    return MEANINGS[op](self, term, scope)
            return self.remembered(term, term.free, partial(MEANINGS[op], self, term, {}))
        except Undefined as error:
            error.culprit = term if error.culprit is None else error.culprit
            raise

    def remembered(self, key: object, inputs: Iterable[Term], compute: Callable[[], Value]) -> Value:
        """What depends on nothing but the model's values for the inputs is computed once."""
        key = (key, *map(self.values.__getitem__, inputs))
        if key not in self._known:
            self._known[key] = compute()
        return self._known[key]

    @property
    def remembered_count(self) -> int:
        return len(self._known)

    def body(self, binder: Term, scope: Scope, point: Value) -> Value:
        return self.value(binder.args[-1], {**scope, binder.args[0]: point})

    def apply(self, function: Closure, point: Value) -> Value:
        return self.body(function.binder, function.scope, point)

    def holds(self, formula: Term, scope: Scope) -> bool:
        return decided(self.value(formula, scope))


def decided(truth: Term) -> bool:
    if truth is not TRUE and truth is not FALSE:
        raise Undecided("a condition cannot be settled")
    return truth is TRUE


def meaning(*ops: str) -> Callable[[Meaning], Meaning]:
    def register(function: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(ops, function))
        return function

    return register


@lru_cache(maxsize=10_000)
def _numeral(term: Term) -> Number:
    return Number.of(term.value)


@meaning("add", "mul", "neg")
def _ring(model: Model, term: Term, scope: Scope) -> Value:
    result, *others = [model.value(arg, scope) for arg in term.args]
    for other in others:
        result = result + other if term.op == "add" else result * other
    return -result if term.op == "neg" else result


@meaning("div")
def _quotient(model: Model, term: Term, scope: Scope) -> Value:
    return model.value(term.args[0], scope) * model.cells.power(model.value(term.args[1], scope), -1)


@lru_cache(maxsize=1000)
def _domain(op: str, sorts: tuple[Sort, ...]) -> tuple[list[Term], Term]:
    arguments = [var(f"argument{i}", sort) for i, sort in enumerate(sorts)]
    return arguments, domain(make(op, *arguments))


@meaning("pow", *FUNCTIONS)
def _function(model: Model, term: Term, scope: Scope) -> Value:
    args = [model.value(arg, scope) for arg in term.args]
    if term.op == "pow" and (exponent := args[1].rational) is not None and exponent != 0:
        return model.cells.power(args[0], exponent)
    names, condition = _domain(term.op, tuple([arg.sort for arg in term.args]))
    if condition is not TRUE and not model.holds(condition, dict(zip(names, args, strict=True))):
        raise Undefined
    return function_value(model.cells, term.op, args)


@meaning("ite")
def _choice(model: Model, term: Term, scope: Scope) -> Value:
    return model.value(term.args[1 if model.holds(term.args[0], scope) else 2], scope)


@meaning(*SIGNS)
def _relation(model: Model, term: Term, scope: Scope) -> Value:
    return compared(model, term.op, model.value(term.args[0], scope), model.value(term.args[1], scope))


def compared(model: Model, op: str, left: Number, right: Number) -> Term:
    try:
        return TRUE if model.cells.sign(left - right) in SIGNS[op] else FALSE
    except Undecided:
        model.cells.spend()
        return make(op, left.term(), right.term())


def all_of(truths: Iterable[Term], *, lazy: bool = True) -> Term:
    """The conjunction. If lazy it looks no further than the first that fails."""
    found: list[Term] = []
    try:
        for truth in truths:
            if truth is not TRUE:
                found.append(truth)
            if lazy and truth is FALSE:
                break
    except Undefined:
        if found and lazy:
            raise Undecided("cannot tell whether an undefined term is reached") from None
        raise
    return TRUE if not found else FALSE if FALSE in found else conj(*found)


@meaning("true", "false", "not", "and", "or", "implies", "iff")
def _connective(model: Model, term: Term, scope: Scope) -> Value:
    truths = (model.value(arg, scope) for arg in term.args)
    match term.op:
        case "and":
            return all_of(truths)
        case "or":
            return negate(all_of(map(negate, truths)))
        case "implies":
            return negate(all_of(negate(truth) if i else truth for i, truth in enumerate(truths)))
        case "not":
            return negate(next(truths))
        case "iff":
            first, second = truths
            return TRUE if decided(first) == decided(second) else FALSE
    return term


@meaning("pair")
def _pair(model: Model, term: Term, scope: Scope) -> Value:
    return tuple([model.value(arg, scope) for arg in term.args])


@meaning("first", "second")
def _component(model: Model, term: Term, scope: Scope) -> Value:
    return model.value(term.args[0], scope)[term.op == "second"]


@meaning("lambda", "set")
def _closure(model: Model, term: Term, scope: Scope) -> Value:
    return Closure(term, scope)


@meaning("apply", "member")
def _application(model: Model, term: Term, scope: Scope) -> Value:
    if len(term.args) != 2:
        raise Undecided("a function takes its arguments as one pair")
    function, point = term.args if term.op == "apply" else term.args[::-1]
    return model.apply(model.value(function, scope), model.value(point, scope))


@meaning("coordinate")
def _coordinate(model: Model, term: Term, scope: Scope) -> Value:
    point = model.value(term.args[0], scope)
    return point[0] if isinstance(point, tuple) else point


@meaning("place")
def _place(model: Model, term: Term, scope: Scope) -> Value:
    value = model.value(term.args[1], scope)
    return (value,) * model.spaces.sizes[term.sort] if term.sort.name == "cube" else value


@meaning("distance")
def _distance(model: Model, term: Term, scope: Scope) -> Value:
    left, right = (model.value(arg, scope) for arg in term.args)
    first, *others = [(a - b) ** 2 for a, b in zip(left, right, strict=True)]
    return function_value(model.cells, "sqrt", [sum(others, first)])


def truth(model: Model, formula: Term) -> Term:
    """The truth of a claim or an assumption. A conjunct with `≲` or `≈` holds if some constant will do."""

    def bounded(smaller: Term, larger: Term) -> Term:
        size, bound = (model.cells.sign(model.value(side, {})) for side in (smaller, larger))
        return TRUE if bound > 0 or size == bound == 0 else FALSE

    def conjunct(part: Term) -> Term:
        if part.op not in ("lesssim", "asymp"):
            found: Term = model.value(part, {})
            return found
        left, right = part.args
        return all_of([bounded(left, right), bounded(right, left) if part.op == "asymp" else TRUE])

    return all_of(map(conjunct, conjuncts(formula)))
