"""Measures in a model. A measure is the function that integrates against it, and never looks at a null set."""

from collections.abc import Callable
from functools import partial

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.calculus import integral
from proofcheck.kernel.measure.models.cells import Cell, Undefined
from proofcheck.kernel.measure.models.evaluation import Model, Scope, decided, meaning
from proofcheck.kernel.measure.models.numbers import CONSTANT, ONE, ZERO, Number
from proofcheck.kernel.measure.models.ranges import Fold, Value
from proofcheck.terms import FALSE, INT, REAL, TRUE, Term

Integrand = Callable[[Value], Number]
Measure = Callable[[Integrand], Number]
MAX_SAMPLE = 6


@meaning("integral")
def _integral(model: Model, term: Term, scope: Scope) -> Value:
    return model.value(term.args[1], scope)(partial(model.body, term, scope))


@meaning("almost")
def _almost(model: Model, term: Term, scope: Scope) -> Value:
    exceptions = model.value(term.args[1], scope)(lambda x: ZERO if decided(model.body(term, scope, x)) else ONE)
    return FALSE if model.cells.sign(exceptions) else TRUE


@meaning("finite")
def _finite(model: Model, term: Term, scope: Scope) -> Value:
    try:
        model.value(term.args[0], scope)
    except Undefined:
        raise Undecided("an undefined term is neither finite nor infinite") from None
    return TRUE


@meaning("lebesgue")
def _lebesgue(model: Model, term: Term, scope: Scope) -> Value:
    sort = term.args[0].sort
    if sort == REAL:
        return partial(integral, model.cells, "x", None, None)
    side: Measure = partial(integral, model.cells, "x", ZERO, ONE)
    return _iterated(model, [side] * model.spaces.sizes[sort])


@meaning("counting")
def _counting(model: Model, term: Term, scope: Scope) -> Value:
    def on_cell(cell: Cell, number: Number, whole: bool) -> Callable[[], Number]:
        raise Undecided("no exact sum of infinitely many terms")

    fold: Fold[Number] = Fold(lambda numbers: sum(numbers, ZERO), on_cell, lambda number: not number.parts)
    return lambda integrand: model.spaces.fold(INT, "i", integrand, fold)


@meaning("atoms")
def _atoms(model: Model, term: Term, scope: Scope) -> Value:
    values = [model.value(arg, scope) for arg in term.args[1:]]
    masses = list(zip(values[::2], values[1::2], strict=True))
    return lambda integrand: sum((_weighed(model, mass, integrand, point) for mass, point in masses), ZERO)


def _weighed(model: Model, weight: Number, integrand: Integrand, point: Value) -> Number:
    if (sign := model.cells.sign(weight)) < 0:
        raise Undefined
    return weight * integrand(point) if sign else ZERO


@meaning("density")
def _density(model: Model, term: Term, scope: Scope) -> Value:
    base = model.value(term.args[1], scope)
    return lambda integrand: base(lambda x: _weighed(model, model.body(term, scope, x), integrand, x))


@meaning("image")
def _image(model: Model, term: Term, scope: Scope) -> Value:
    base = model.value(term.args[1], scope)
    return lambda integrand: base(lambda x: integrand(model.body(term, scope, x)))


@meaning("product")
def _product(model: Model, term: Term, scope: Scope) -> Value:
    return _iterated(model, [model.value(arg, scope) for arg in term.args])


@meaning("iid")
def _sample(model: Model, term: Term, scope: Scope) -> Value:
    size = model.value(term.args[1], scope).rational
    if size is None or not 1 <= size <= MAX_SAMPLE:
        raise Undecided("the sample is empty or too large")
    return _iterated(model, [model.value(term.args[0], scope)] * int(size))


def _iterated(model: Model, factors: list[Measure]) -> Measure:
    def nested(integrand: Integrand, known: tuple[Value, ...] = ()) -> Number:
        if len(known) == len(factors):
            return integrand(known)
        return factors[len(known)](lambda x: nested(integrand, (*known, x)))

    def product(integrand: Integrand) -> Number:
        may_cancel = False

        def watched(point: Value) -> Number:
            nonlocal may_cancel
            number = integrand(point)
            may_cancel = may_cancel or number.level != CONSTANT or model.cells.sign(number) < 0
            return number

        def majorant(point: Value) -> Number:
            return number * number + ONE if (number := integrand(point)).parts else ZERO

        result = nested(watched)
        if may_cancel:
            # Fubini needs absolute convergence. This raises Undecided where that is not evident.
            nested(majorant)
        return result

    return product if len(factors) > 1 else nested
