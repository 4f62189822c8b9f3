"""Quantifiers, suprema, finite sets and equality in a model."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import combinations

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models.calculus import extreme_limit
from proofcheck.kernel.measure.models.cells import Cell, Undefined
from proofcheck.kernel.measure.models.evaluation import Closure, Model, Scope, all_of, compared, decided, meaning
from proofcheck.kernel.measure.models.functions import largest
from proofcheck.kernel.measure.models.numbers import CONSTANT, ONE, ZERO, Number
from proofcheck.kernel.measure.models.ranges import Fold, Result, Value, samples
from proofcheck.terms import (
    FALSE,
    NUMERIC,
    TRUE,
    Sort,
    Term,
    conj,
    conjuncts,
    disj,
    eq,
    implies,
    is_whole,
    make,
    negate,
    var,
)


def for_all(model: Model, sort: Sort, name: str, truth: Callable[[Value], Term]) -> Term:
    return model.spaces.fold(sort, name, truth, _conjunction(model))


def _conjunction(model: Model) -> Fold[Term]:
    def on_cell(cell: Cell, truth: Term, whole: bool) -> Term:
        if not truth.args:
            return truth
        unknown, ends = cell.unknown.term, [end for end in (cell.start, cell.end) if end is not None]
        if not whole and set(truth.free) <= {unknown} and all(end.level == CONSTANT for end in ends):
            for point in samples(cell):
                with suppress(Undecided, Undefined):
                    if not model.holds(truth, {unknown: point}):
                        return FALSE
        above = TRUE if cell.start is None else cell.start.term() < unknown
        below = TRUE if cell.end is None else unknown < cell.end.term()
        return make("forall", unknown, implies(conj(above, below, is_whole(unknown) if whole else TRUE), truth))

    return Fold(partial(all_of, lazy=model.hasty), lambda *found: partial(on_cell, *found), lambda t: t is TRUE)


def candidates(model: Model, bound: Term, condition: Term, scope: Scope) -> list[Value] | None:
    """Finitely many values, among which are all that satisfy the condition, if its form gives such a list."""
    op, args = condition.op, condition.args
    if op == "and":
        return next((found for arg in args if (found := candidates(model, bound, arg, scope)) is not None), None)
    if op in ("or", "false"):
        options = [candidates(model, bound, arg, scope) for arg in args]
        return None if None in options else [value for option in options for value in option or ()]
    if op in ("same", "eq", "member") and args[0] is bound and bound not in args[1].free:
        other = model.value(args[1], scope)
        return [other] if op != "member" else candidates(model, other.binder.args[0], other.binder.args[1], other.scope)
    if op == "exists" and args[0] is not bound and args[1].op == "and" and bound not in args[1].args[0].free:
        index, guard = args[0], args[1].args[0]
        if (indices := candidates(model, index, guard, scope)) is not None:
            scopes = [inner for value in indices if model.holds(guard, inner := {**scope, index: value})]
            options = [candidates(model, bound, args[1], inner) for inner in scopes]
            return None if None in options else [value for option in options for value in option or ()]
    return None


def _over(
    model: Model, bound: Term, guard: Term, scope: Scope, visit: Callable[[Value], Result], fold: Fold[Result]
) -> Result:
    """Fold over a sort. Where the guard fails the result must be neutral, as such values may be passed over."""
    listed = listing(model, bound, guard, scope)
    return model.spaces.fold(bound.sort, bound.name, visit, fold) if listed is None else fold.join(map(visit, listed))


def listing(model: Model, bound: Term, guard: Term, scope: Scope) -> list[Value] | None:
    """The functions or sets that may satisfy the guard, if they can be listed."""
    if bound.sort.name not in ("function", "set", "measure", "sample"):
        return None
    # The guard is read out of order, so what is undefined here may never be reached.
    with suppress(Undefined):
        if (listed := candidates(model, bound, guard, scope)) is not None:
            return listed
    is_event = bound.sort.name == "set" and bound.sort.parts[0].name == "point"
    return _subsets(model, bound.sort.parts[0]) if is_event else None


def _subsets(model: Model, space: Sort) -> list[Value]:
    x, size = var("x", space), model.spaces.sizes[space]
    model.cells.spend(2**size)
    tests = [eq(make("coordinate", x), i + 1) for i in range(size)]
    return [Closure(make("set", x, disj(*chosen)), {}) for n in range(size + 1) for chosen in combinations(tests, n)]


def guard_of(body: Term) -> Term:
    """A condition that holds wherever the body of a `forall` fails."""
    if body.op == "forall":
        return conj(*(part for part in conjuncts(guard_of(body.args[1])) if body.args[0] not in part.free))
    return body.args[0] if body.op == "implies" else TRUE


@meaning("forall")
def _every(model: Model, term: Term, scope: Scope) -> Value:
    bound, body = term.args
    return _over(model, bound, guard_of(body), scope, partial(model.body, term, scope), _conjunction(model))


@meaning("exists")
def _some(model: Model, term: Term, scope: Scope) -> Value:
    bound, body = term.args
    try:
        none = _over(model, bound, body, scope, lambda x: negate(model.body(term, scope, x)), _conjunction(model))
    except Undefined:
        raise Undecided("an example may lie where the statement is defined") from None
    return negate(none)


@meaning("sup", "inf")
def _extremum(model: Model, term: Term, scope: Scope) -> Value:
    direction, region = 1 if term.op == "sup" else -1, model.value(term.args[1], scope)

    def visit(point: Value) -> Number | None:
        return model.body(term, scope, point) if decided(model.apply(region, point)) else None

    def join(numbers: Iterable[Number | None]) -> Number | None:
        found = [number for number in numbers if number is not None]
        return largest(model.cells, found, direction) if found else None

    def on_cell(cell: Cell, number: Number | None, whole: bool) -> Callable[[], Number | None]:
        if number is None or number.level < cell.unknown.level:
            return lambda: number
        if whole:
            raise Undecided("no exact extremum over infinitely many integers")
        return extreme_limit(model.cells, cell, number, direction)

    bound, guard = region.binder.args
    if (found := _over(model, bound, guard, region.scope, visit, Fold(join, on_cell, lambda n: n is None))) is None:
        raise Undefined
    return found


def elements(model: Model, collection: Closure) -> list[Value]:
    """The distinct members of a finite set."""
    bound, condition = collection.binder.args

    def on_cell(cell: Cell, found: list[Value], whole: bool) -> Callable[[], list[Value]]:
        if found:
            raise Undecided("the set is infinite")
        return list

    fold: Fold[list[Value]] = Fold(lambda lists: [x for each in lists for x in each], on_cell, lambda found: not found)
    members = _over(
        model, bound, condition, collection.scope, lambda x: [x] * decided(model.apply(collection, x)), fold
    )
    distinct: list[Value] = []
    for member in members:
        if not any(decided(equal(model, bound.sort, member, other)) for other in distinct):
            distinct.append(member)
    return distinct


@meaning("same")
def _same(model: Model, term: Term, scope: Scope) -> Value:
    return equal(model, term.args[0].sort, model.value(term.args[0], scope), model.value(term.args[1], scope))


def equal(model: Model, sort: Sort, left: Value, right: Value) -> Term:
    if left is right or (isinstance(left, Closure) and left == right):
        return TRUE
    if sort in NUMERIC or sort.name == "point":
        return compared(model, "eq", left, right)
    if sort.name == "pair":
        return all_of(equal(model, *each) for each in zip(sort.parts, left, right, strict=True))
    if sort.name == "cube":
        return all_of(compared(model, "eq", a, b) for a, b in zip(left, right, strict=True))
    if sort.name == "measure":
        return _same_atoms(model, sort.parts[0], left, right)

    def agree(point: Value) -> Term:
        one, other = model.apply(left, point), model.apply(right, point)
        if sort.name == "set":
            return TRUE if decided(one) == decided(other) else FALSE
        return equal(model, sort.parts[1], one, other)

    if sort.name not in ("function", "set"):
        raise Undecided(f"each {sort.name} cannot be compared")
    return for_all(model, sort.parts[0], "x", agree)


def _same_atoms(model: Model, sort: Sort, *measures: Value) -> Term:
    """Equality of two measures that live on finitely many points."""
    support: list[Value] = []
    depth = len(model.cells.open)

    def note(point: Value) -> Number:
        if len(model.cells.open) > depth:
            raise Undecided("only measures with finitely many atoms can be compared")
        support.append(point)
        return ZERO

    def mass(measure: Value, point: Value) -> Number:
        found: Number = measure(lambda x: ONE if decided(equal(model, sort, x, point)) else ZERO)
        return found

    for measure in measures:
        measure(note)
    return all_of(compared(model, "eq", *(mass(measure, point) for measure in measures)) for point in support)
