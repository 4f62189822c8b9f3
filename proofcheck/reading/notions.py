"""Term building for functions, sets and measures. Each notion is written out in the operators of terms.measures."""

from collections.abc import Callable, Sequence

from proofcheck.reading.scope import Scope
from proofcheck.terms import (
    INT,
    NUMERIC,
    ONE,
    OO,
    PROP,
    REAL,
    SIGNS,
    TRUE,
    Sort,
    Term,
    TermError,
    conj,
    disj,
    eq,
    fresh,
    implies,
    make,
    sqrt,
    var,
)
from proofcheck.terms import measures as sorts
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.measures import COUNTING, indicator, lebesgue, part
from proofcheck.terms.operators import CONNECTIVES, describe
from proofcheck.terms.reduction import at, equal, meaningful, member, quantified, reduced

UNSPOKEN = "ω"
"""The argument that `X^2 >= a` leaves out. No formula can spell this name: a typed ω is read as omega."""


def applied(head: Term, args: Sequence[Term]) -> Term:
    """`head(args)`: a function's value, a composition, or the measure of a set."""
    if head.sort.name == "measure" and len(args) == 1:
        return mass(as_set(args[0], part(head, "measure")), head)
    if head.sort.name == "function" and len(head.sort.parts) == 2:
        if head.sort.parts[0].name != "function" and any(map(_is_pointwise, args)):
            return lifted(lambda *values: applied(head, values), *args)
        args = [tupled(args)]
    return reduced(make("apply", head, *args))


def tupled(terms: Sequence[Term]) -> Term:
    return terms[0] if len(terms) == 1 else reduced(make("pair", tupled(terms[:-1]), terms[-1]))


def _is_pointwise(term: Term) -> bool:
    return term.sort.name == "function" and len(term.sort.parts) == 2 and term.sort.parts[1] in NUMERIC


def lifted(build: Callable[..., Term], *args: Term) -> Term:
    """`build(*args)`. Arithmetic on functions gives a function, and a relation between them holds everywhere."""
    varying = [arg for arg in args if _is_pointwise(arg)]
    if not varying:
        return build(*args)
    point = var(UNSPOKEN, varying[0].sort.parts[0])
    body = build(*(applied(arg, [point]) if arg in varying else arg for arg in args))
    return make("exists" if body.op == "ne" else "forall" if body.sort == PROP else "lambda", point, body)


def operate(op: str, *args: Term) -> Term:
    return lifted(lambda *values: make(op, *values), *args)


def compared(relation: str, left: Term, right: Term) -> Term | None:
    """The relation, unless it is one between two numbers."""
    if relation == "lt" and right is OO and left.sort in NUMERIC:
        return meaningful(left)
    if relation not in SIGNS or (left.sort in NUMERIC and right.sort in NUMERIC):
        return None
    if relation not in ("eq", "ne") or any(map(_is_pointwise, (left, right))):
        return operate(relation, left, right)
    if left.sort.name == "set":
        x = fresh("x", [left, right], part(left, "set"))
        same = make("forall", x, make("iff", member(x, left), member(x, right)))
    else:
        same = equal(left, right)
    return same if relation == "eq" else make("not", same)


def everything(sort: Sort) -> Term:
    return make("set", var("x", sort), TRUE)


def collected(sort: Sort, condition: Callable[[Term], Term], *avoiding: Term) -> Term:
    x = fresh("x", avoiding, sort)
    return make("set", x, condition(x))


def interval(low: Term, high: Term, ends: str = "[]", sort: Sort = REAL) -> Term:
    for end in (low, high):
        if sort == INT and end.sort == REAL:
            advice = f"; assume `{end.free[0]}: integer`" if end.free else ""
            raise TermError(f"the ends of a range are integers, and `{end}` is not declared as one{advice}")

    def inside(x: Term) -> Term:
        above = TRUE if low is -OO else make("le" if ends[0] == "[" else "lt", low, x)
        return conj(above, TRUE if high is OO else make("le" if ends[1] == "]" else "lt", x, high))

    return collected(sort, inside, low, high)


def listed(elements: Sequence[Term]) -> Term:
    sort = REAL if any(each.sort == REAL for each in elements) else elements[0].sort
    return collected(sort, lambda x: disj(*(equal(x, each) for each in elements)), *elements)


def as_set(term: Term, sort: Sort | None = None) -> Term:
    """A set; or `(a, b)` as an open interval; or the event that a relation between functions describes."""
    if term.op == "pair" and all(arg.sort in NUMERIC for arg in term.args):
        return interval(term.args[0], term.args[1], "()")
    if term.sort != PROP:
        part(term, "set")
        if sort == REAL and part(term, "set") == INT:
            return collected(REAL, lambda x: member(x, term), term)
        return term
    points: list[Term] = []

    def opened(formula: Term) -> Term:
        if formula.op in ("forall", "exists") and formula.args[0].name == UNSPOKEN:
            points.append(formula.args[0])
            return formula.args[1]
        if formula.op in ("forall", "exists"):
            return make(formula.op, formula.args[0], opened(formula.args[1]))
        return make(formula.op, *map(opened, formula.args)) if formula.op in CONNECTIVES else formula

    condition = opened(term)
    if len(set(points)) != 1:
        raise TermError(f"`{term}` does not describe a set: it must compare functions on one space")
    return make("set", points[0], condition)


def combined(connective: Callable[..., Term], *operands: Term) -> Term:
    """The set of the points whose memberships in the operands satisfy the connective."""
    collections = [as_set(each) for each in operands]
    kinds = [part(each, "set") for each in collections]
    sort = REAL if REAL in kinds else kinds[0]
    return collected(sort, lambda x: connective(*(member(x, each) for each in collections)), *collections)


def subset(left: Term, right: Term) -> Term:
    return make("forall", *combined(lambda inner, outer: make("implies", inner, outer), left, right).args)


def cartesian(left: Term, right: Term) -> Term:
    sort = sorts.pairs(part(left, "set"), part(right, "set"))
    return collected(
        sort, lambda z: conj(member(make("first", z), left), member(make("second", z), right)), left, right
    )


def maps(source: Term, target: Term) -> Term:
    """The functions that take the one set into the other."""

    def into(f: Term) -> Term:
        x = fresh("u", [f, source, target], part(source, "set"))
        return quantified("forall", x, implies(member(x, source), member(applied(f, [x]), target)))

    result = part(target, "set")
    if result == INT and target.args[-1:] != (TRUE,):
        return maps(source, as_set(target, REAL))
    return collected(sorts.functions(part(source, "set"), result), into, source, target)


def is_everything(collection: Term) -> bool:
    return collection.op == "set" and collection.args[1] is TRUE


def subsets(whole: Term) -> Term:
    return collected(whole.sort, lambda each: TRUE if is_everything(whole) else subset(each, whole), whole)


def measures_on(whole: Term, *, probability: bool = False) -> Term:
    def condition(measure: Term) -> Term:
        x = fresh("u", [measure, whole], part(whole, "set"))
        unit = eq(make("integral", x, measure, ONE), 1) if probability else TRUE
        return conj(unit, quantified("almost", x, measure, member(x, whole)))

    return collected(sorts.measures(part(whole, "set")), condition, whole)


def integral(bound: Term, region: Term, body: Term, measure: Term) -> Term:
    inside = member(bound, region)
    return make("integral", bound, measure, body if inside is TRUE else make("ite", inside, body, 0))


def mass(region: Term, measure: Term) -> Term:
    return integral(fresh("x", [region, measure], part(measure, "measure")), region, ONE, measure)


def binding(op: str, function: Term, measure: Term) -> Term:
    """The integral, density or image of a function, which may be a constant."""
    x = fresh("x", [function, measure], part(measure, "measure"))
    return make(op, x, measure, function if function.sort in NUMERIC else applied(function, [x]))


def characteristic(region: Term) -> Term:
    """The indicator of a set or an event, as a function; of a plain condition, as a number."""
    if region.sort == PROP and not _has_unspoken(region):
        return indicator(region)
    x = fresh("x", [region], part(as_set(region), "set"))
    return make("lambda", x, indicator(member(x, as_set(region))))


def _has_unspoken(formula: Term) -> bool:
    if formula.op in ("forall", "exists"):
        return formula.args[0].name == UNSPOKEN or _has_unspoken(formula.args[1])
    return formula.op in CONNECTIVES and any(map(_has_unspoken, formula.args))


def restricted(measure: Term, region: Term) -> Term:
    region = as_set(region, part(measure, "measure"))
    return measure if is_everything(region) else binding("density", characteristic(region), measure)


def _natural_measure(sort: Sort) -> Term | None:
    if sort.name == "pair":
        left, right = map(_natural_measure, sort.parts)
        return None if left is None or right is None else make("product", left, right)
    return COUNTING if sort == INT else lebesgue(sort) if sort.name in ("real", "cube") else None


def usual_measure(scope: Scope, sort: Sort | None) -> Term:
    """The measure that goes without saying on a space: the only one declared there, or else Lebesgue measure."""
    named = {name: var(name, each) for name, each in scope.sorts.items()}
    named.update({name: each.body() for name, each in scope.definitions.items() if not each.parameters})
    found = {name: m for name, m in named.items() if m.sort.name == "measure" and sort in (None, m.sort.parts[0])}
    if sort is not None and (natural := _natural_measure(sort)) is not None:
        found["the counting measure" if sort == INT else "Lebesgue measure"] = natural
    candidates = list(dict.fromkeys(found.values()))
    if len(candidates) == 1:
        return candidates[0]
    where = f" on {space_name(sort)}" if sort else ""
    missing = f"no measure is declared{where}; assume a declaration such as `X: random variable` or `mu: measure on S`"
    raise TermError(f"say which measure is meant{where}: {' or '.join(found)}" if found else missing)


def norm(function: Term, exponent: Term, measure: Term) -> Term:
    if exponent.sort not in NUMERIC:
        raise TermError(f"the exponent of a norm is a number, not {describe(exponent.sort)}")
    size = operate("abs", function)
    if exponent is ONE:
        return binding("integral", size, measure)
    return binding("integral", operate("pow", size, exponent), measure) ** (1 / exponent)


def centred(function: Term, measure: Term) -> Term:
    return operate("add", function, -binding("integral", function, measure))


def distance(left: Term, right: Term) -> Term:
    """The Euclidean distance from a point to a point, or to a set."""
    if right.sort.name == "set":
        z = fresh("z", [left, right], part(right, "set"))
        return extremum("inf", z, right, distance(left, z))
    if left.sort.name == "pair":
        one, other = (distance(reduced(make(op, left)), reduced(make(op, right))) for op in ("first", "second"))
        return sqrt(one**2 + other**2)
    return make("abs", left - right) if left.sort in NUMERIC else make("distance", left, right)


def image_set(bound: Term, region: Term, value: Term) -> Term:
    def attained(y: Term) -> Term:
        return make("exists", bound, make("and", member(bound, region), equal(y, value)))

    return collected(value.sort, attained, bound, region, value)


def extremum(op: str, bound: Term, region: Term, body: Term) -> Term:
    """A sup or an inf. Over a set `{value : i in I}` it runs over the index."""
    term = make(op, bound, region, body)
    if region.op != "set" or region.args[1].op != "exists":
        return term
    y, attained = region.args
    index = fresh(attained.args[0].name, [term, y], attained.args[0].sort)
    condition = at(attained, index)
    if condition.op != "and" or len(condition.args) != 2 or y in condition.args[0].free:
        return term
    value = _solved(y, condition.args[1])
    if value is None or y in value.free:
        return term
    return make(op, index, make("set", index, condition.args[0]), at(term, value))


def _solved(unknown: Term, equation: Term) -> Term | None:
    """The `value` for which the equation is `equal(unknown, value)`."""
    if unknown.sort.name == "pair" and equation.op == "and" and len(equation.args) == 2:
        left, right = (_solved(make(op, unknown), e) for op, e in zip(("first", "second"), equation.args, strict=True))
        return None if left is None or right is None else make("pair", left, right)
    return equation.args[1] if equation.op in ("eq", "same") and equation.args[0] is unknown else None


def independent(left: Term, right: Term, measure: Term) -> Term:
    """The joint law is the product of the laws."""
    joint = lifted(lambda *values: tupled(values), left, right)
    if joint.sort.name != "function" or joint.sort.parts[1] != sorts.pairs(REAL, REAL):
        raise TermError("only real random variables can be called independent")
    laws = [binding("image", each, measure) for each in (joint, left, right)]
    return make("same", laws[0], make("product", *laws[1:]))
