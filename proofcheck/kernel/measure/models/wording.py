"""Saying a confirmed model in words. No verdict depends on this file."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.judgement import Counterexample
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Closure, Model, Scope, truth
from proofcheck.kernel.measure.models.numbers import ONE, ZERO, Number
from proofcheck.kernel.measure.models.quantifiers import elements, equal, for_all, guard_of, listing
from proofcheck.kernel.measure.models.ranges import Value, samples
from proofcheck.kernel.points import describe, describe_sides
from proofcheck.terms import (
    FALSE,
    INT,
    REAL,
    SIGNS,
    TRUE,
    Obligation,
    Sort,
    Term,
    make,
    negate,
    show,
    substitute,
    subterms,
    var,
)
from proofcheck.terms.concrete import coordinates
from proofcheck.terms.measure_printing import space_name

_LONGEST_CULPRIT = 60


def counterexample(obligation: Obligation, model: Model, undefined: Term | None = None) -> Counterexample:
    """The claim's own variables come first, and those that only the assumptions mention follow in brackets."""
    nodes = list(subterms(obligation.claim, *obligation.premises))
    densities = [node for node in nodes if node.op == "density" and node.args[2].op == "apply"]
    weights = [node.args[2].args[0] for node in densities if _is_probability(model, node)]
    said = {v: _assignment(model, v, v in weights) for v in sorted(model.values, key=_rank)}
    sizes = model.spaces.sizes.items()
    spaces = [f"{space_name(s)} = {{{', '.join(map(str, range(1, n + 1)))}}}" for s, n in sizes if s.name == "point"]
    labels = {s.parts[0].name: n for s, n in sizes if s.name == "cube" and not s.parts[0].name.isdigit()}
    dimensions = [f"{label} = {n}" for label, n in labels.items() if all(v.name != label for v in said)]
    main = [*spaces, *(text for v, text in said.items() if v in obligation.claim.free)]
    rest = [*dimensions, *(text for v, text in said.items() if v not in obligation.claim.free)]
    setting = f"{', '.join(main)} (with {', '.join(rest)})" if main and rest else ", ".join(main + rest)
    values = {variable.name: value for variable, value in model.values.items()}
    if undefined is not None:
        what = show(undefined) if len(show(undefined)) <= _LONGEST_CULPRIT else "a term"
        why = {"div": "divides by zero", "sup": "is over an empty set", "inf": "is over an empty set"}
        return Counterexample("model", values, setting, f"{what} {why.get(undefined.op, 'is undefined')}", undefined)
    with suppress(Undecided, Undefined):
        return Counterexample("model", values, setting, *_failure(model, obligation.claim, {}))
    return Counterexample("model", values, setting, "the statement is false", obligation.claim)


def _is_probability(model: Model, measure: Term) -> bool:
    with suppress(Undecided, Undefined):
        return all(v in model.values for v in measure.free) and model.value(measure, {})(lambda _: ONE).rational == 1
    return False


def _rank(variable: Term) -> tuple[int, str]:
    sort = variable.sort
    wide = sort.name == "function" and sort.parts[0].name == "pair"
    return 0 if sort.name == "measure" or wide else {"function": 1, "set": 2}.get(sort.name, 3), variable.name.lower()


def _assignment(model: Model, variable: Term, is_density: bool) -> str:
    name, sort, term = variable.name, variable.sort, model.values[variable]
    with suppress(Undecided, Undefined):
        if is_density and term.op == "lambda" and (words := _uniform(model, term)):
            return f"{name} the uniform density on {words}"
        if term.op == "density" and term.args[1].op == "lebesgue" and (words := _uniform(model, term)):
            mass = model.value(term, {})(lambda _: ONE).term()
            return f"{name} uniform on {words}" + f" with mass {show(mass)}" * (show(mass) != "1")
        if term.op == "lebesgue":
            return f"{name} Lebesgue measure"
        if term.op == "lambda" and sort.parts[0] == INT and sort.parts[1] != REAL:
            members = [model.apply(model.value(term, {}), Number.of(i)) for i in (1, 2, 3)]
            return (
                f"{name}(1), {name}(2), ... = {', '.join(_said(model, sort.parts[1], each) for each in members)}, ..."
            )
        if term.op == "lambda" and term.args[0] in term.args[1].free and _points(model, sort.parts[0]) is None:
            names, formula = _named(term)
            return f"{name}({names}) = {_cases(formula)}"
        return f"{name} = {_said(model, sort, model.value(term, {}), term)}"
    return f"{name} = {show(term)}"


def _points(model: Model, sort: Sort) -> list[Value] | None:
    if sort.name == "pair" and None not in (parts := [_points(model, each) for each in sort.parts]):
        return list(product(*(each or () for each in parts)))
    return [Number.of(i + 1) for i in range(model.spaces.sizes[sort])] if sort.name == "point" else None


def _said(model: Model, sort: Sort, value: Value, term: Term | None = None) -> str:
    """A function or a measure on a finite space is the list of its values."""
    if isinstance(value, Number):
        return show(value.term())
    if sort.name in ("pair", "cube"):
        sorts = sort.parts if sort.name == "pair" else [REAL] * len(value)
        return _listed([_said(model, *each) for each in zip(sorts, value, strict=True)], "()" * (len(value) > 1))
    space = sort.parts[0]
    points = _points(model, space)
    if sort.name == "measure" and points is not None:
        masses = [value(lambda x, at=at: ONE if equal(model, space, x, at) is TRUE else ZERO) for at in points]
        return _listed([show(mass.term()) for mass in masses], "()")
    if term is not None and term.op == "atoms":
        atoms = zip(term.args[1::2], term.args[2::2], strict=True)
        return " + ".join(f"{show(mass)} at {show(point)}" for mass, point in atoms)
    if not isinstance(value, Closure):
        raise Undecided
    if sort.name == "set":
        with suppress(Undecided):
            return _listed([_said(model, space, each) for each in elements(model, value)], "{}")
        return "{{{}: {}}}".format(*_named(value.binder))
    if points is not None:
        return _listed([_said(model, sort.parts[1], model.apply(value, point)) for point in points], "()")
    names, formula = _named(value.binder)
    return (
        _cases(formula) if value.binder.args[0] not in value.binder.args[1].free else f"({names} ↦ {_cases(formula)})"
    )


def _listed(texts: Iterable[str], brackets: str) -> str:
    return brackets[:1] + ", ".join(texts) + brackets[1:]


def _named(binder: Term) -> tuple[str, Term]:
    """The body of a function or a set, with a name for each coordinate."""
    parts = coordinates(binder.args[0])
    stem = "i" if binder.args[0].sort == INT else "x"
    names = [var(f"{stem}{i + 1}" if len(parts) > 1 else stem, part.sort) for i, part in enumerate(parts)]
    return ", ".join(map(show, names)), substitute(binder.args[-1], dict(zip(parts, names, strict=True)))


def _cases(formula: Term) -> str:
    if formula.op != "ite":
        return show(formula)
    test, yes, no = formula.args
    return f"{_cases(yes)} if {show(test)} else {_cases(no)}"


def _uniform(model: Model, binder: Term) -> str:
    """Where a weight is a positive constant, if it is zero elsewhere."""
    _, weight = _named(binder)
    if weight.op == "ite" and weight.args[1].op == "num" and show(weight.args[2]) == "0":
        return f"{{{show(weight.args[0])}}}"
    shape = [part.args[0].sort if part.op == "coordinate" else part.sort for part in coordinates(binder.args[0])]
    if show(weight) == "1" and all(sort.name == "cube" and model.spaces.sizes[sort] == 1 for sort in shape[:1]):
        return {1: "[0, 1]", 2: "the square"}.get(len(shape), "the cube")
    return ""


def _failure(model: Model, formula: Term, scope: Scope) -> tuple[str, Term, tuple[str, ...]]:
    """What goes wrong in a false formula, the part to blame, and the values of that part's sides."""
    op, args = formula.op, formula.args
    if op == "and":
        false = (part for part in args if (model.value(part, scope) if scope else truth(model, part)) is FALSE)
        return _failure(model, next(false), scope)
    if op == "implies":
        return _failure(model, args[1], scope)
    if op == "not" and args[0].op in SIGNS:
        return _failure(model, negate(args[0]), scope)
    if op == "forall":
        bound = args[0]
        listed = listing(model, bound, guard_of(args[1]), scope)
        point = _witness(model, bound.sort, lambda x: model.body(formula, scope, x), listed)
        outcome, culprit, sides = _failure(model, args[1], {**scope, bound: point})
        return f"at {bound.name} = {_said(model, bound.sort, point)}, {outcome}", culprit, sides
    if op in (*SIGNS, "lesssim", "asymp"):
        left, right = (model.value(arg, scope) for arg in args)
        if model.cells.sign(left - right) == 0:
            return f"both sides are {(both := describe(left.term()))}", formula, (both, both)
        sides = describe_sides(left.term(), right.term())
        remark = "" if op in SIGNS else ", and no constant bridges that"
        return f"the left side is {sides[0]}, the right side {sides[1]}{remark}", formula, sides
    if op == "almost":
        mass = model.value(make("integral", *args[:2], make("ite", args[2], 0, 1)), scope)
        return f"it fails on a set of measure {describe(mass.term())}", formula, ()
    if op == "iff":
        left, right = ("true", "false") if model.holds(args[0], scope) else ("false", "true")
        return f"the left side is {left}, the right side {right}", formula, (left, right)
    return "the statement is false", formula, ()


def _witness(model: Model, sort: Sort, holds: Callable[[Value], Term], listed: list[Value] | None = None) -> Value:
    """A point at which the truth is FALSE."""
    if sort.name == "pair":
        left, right = sort.parts
        first = _witness(model, left, lambda a: for_all(model, right, "x", lambda b: holds((a, b))))
        return first, _witness(model, right, lambda b: holds((first, b)))
    if sort.name == "cube" and model.spaces.sizes[sort] == 1:
        listed = [(t,) for t in _trials(model, ZERO, ONE, lambda t: holds((t,)))]
    elif sort in (REAL, INT):
        listed = _trials(model, None, None, holds)
        if sort == INT:
            near = [round(t.rational) + step for t in listed if t.rational is not None for step in (0, 1, -1)]
            listed = [Number.of(i) for i in sorted({*near, *range(-20, 21)}, key=lambda i: (abs(i), -i))]
    for point in listed or _points(model, sort) or ():
        if holds(point) is FALSE:
            return point
    raise Undecided


def _trials(model: Model, low: Number | None, high: Number | None, holds: Callable[[Number], Term]) -> list[Number]:
    """The middle of each cell, then the ends, then points near the ends."""

    def visit(position: Number) -> None:
        with suppress(Undecided, Undefined):
            holds(position)

    cells = [cell for cell, _ in model.cells.sweep("x", low, high, lambda cell: visit(cell.position))]
    ends = [end for cell in cells for end in (cell.start, cell.end) if end is not None]
    return [*(samples(cell)[0] for cell in cells), *ends, *(point for cell in cells for point in samples(cell)[1:])]
