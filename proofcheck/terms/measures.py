"""Points, functions, sets and measures, and the one integral.

    pair(a, b), first(p), second(p)     lambda(x, body)     set(x, condition), member(x, A)
    same(a, b)                          equality of things that are not numbers
    distance(u, v), continuous(f), convex(f)                Euclidean, on a cube; of a function; on the real line
    lebesgue(x, true)                   on the sort of x: the real line, or a cube [0,1]^d
    counting()                          on the integers
    density(x, mu, weight), image(x, mu, value), product(mu, nu), iid(mu, n)
    integral(x, mu, body), almost(x, mu, condition), sup(x, A, body), inf(x, A, body)
    finite(t)                           the integrand of t is integrable, or its sup or inf is a real number

Norms, expectations, probabilities, sums and the operations on sets are abbreviations, and are gone once read.
Every space has a point, every function and set is measurable, and every measure variable is sigma-finite.
"""

from collections.abc import Callable
from functools import lru_cache

from proofcheck.terms.operators import TRUE, Args, describe, expect, fits
from proofcheck.terms.term import INT, NUMERIC, OPERATORS, PROP, REAL, Operator, Sort, Term, TermError, make, var

EXTREMA = ("sup", "inf")
ENTROPIES = ("covering", "packing")


def space(name: str) -> Sort:
    """The points of a measurable space about which nothing is known."""
    return Sort("point", (Sort(name),))


def cube(dimension: str) -> Sort:
    """The points of [0,1]^d. The dimension is a numeral or the name of a positive integer."""
    return Sort("cube", (Sort(dimension),))


@lru_cache(maxsize=20_000)
def dimensions(term: Term) -> frozenset[str]:
    """The dimensions of the cubes in a term. They are part of its sorts, so no substitution reaches them."""

    def within(sort: Sort) -> list[str]:
        return [sort.parts[0].name] if sort.name == "cube" else [name for each in sort.parts for name in within(each)]

    return frozenset(within(term.sort)).union(*map(dimensions, term.args))


def pairs(left: Sort, right: Sort) -> Sort:
    return Sort("pair", (left, right))


def functions(argument: Sort, result: Sort) -> Sort:
    return Sort("function", (argument, result))


def sets(element: Sort) -> Sort:
    return Sort("set", (element,))


def measures(point: Sort) -> Sort:
    return Sort("measure", (point,))


def part(term: Term, kind: str, index: int = 0) -> Sort:
    """The sort of a set's elements, a measure's points, and so on. Raises TermError if the term is of another kind."""
    if term.sort.name != kind:
        raise TermError(f"expected a {kind}, but `{term}` is {describe(term.sort)}")
    return term.sort.parts[index]


def _agree(sort: Sort, wanted: Sort, complaint: str) -> None:
    if not fits(sort, wanted):
        raise TermError(complaint)


def _thing(term: Term) -> Sort:
    if term.sort.name in ("prop", "infinite"):
        raise TermError(f"`{term}` is {describe(term.sort)}, which cannot stand here")
    return term.sort


def _operator(op: str, arity: int, *, binds: bool = False) -> Callable[[Callable[..., Sort]], None]:
    def register(sort_of: Callable[..., Sort]) -> None:
        def checked(args: Args) -> Sort:
            if len(args) != arity:
                raise TermError(f"{op} takes {arity} argument{'s' * (arity != 1)}, not {len(args)}")
            return sort_of(*args)

        OPERATORS[op] = Operator(checked, binds)

    return register


def _over(op: str, kind: str, body_sorts: tuple[Sort, ...] | None, result: Callable[[Term, Term], Sort]) -> None:
    """Register a binder whose variable runs over a set or a measure."""

    def sort_of(bound: Term, domain: Term, body: Term) -> Sort:
        if part(domain, kind) != bound.sort:
            raise TermError(f"`{domain}` is a {kind} on another space")
        expect(op, (body,), body_sorts or (_thing(body),), 1)
        return result(bound, body)

    _operator(op, 3, binds=True)(sort_of)


_over("integral", "measure", NUMERIC, lambda x, body: REAL)
_over("almost", "measure", (PROP,), lambda x, body: PROP)
_over("density", "measure", NUMERIC, lambda x, body: measures(x.sort))
_over("image", "measure", None, lambda x, body: measures(REAL if body.sort == INT else body.sort))
for _op in EXTREMA:
    _over(_op, "set", NUMERIC, lambda x, body: REAL)
_operator("pair", 2)(lambda left, right: pairs(_thing(left), _thing(right)))
_operator("first", 1)(lambda point: part(point, "pair", 0))
_operator("second", 1)(lambda point: part(point, "pair", 1))
_operator("lambda", 2, binds=True)(lambda x, body: functions(x.sort, REAL if body.sort == INT else _thing(body)))
_operator("counting", 0)(lambda: measures(INT))
_operator("product", 2)(lambda left, right: measures(pairs(part(left, "measure"), part(right, "measure"))))


@_operator("set", 2, binds=True)
def _set(bound: Term, condition: Term) -> Sort:
    expect("a set's condition", (condition,), (PROP,), 1)
    return sets(bound.sort)


@_operator("member", 2)
def _member(element: Term, collection: Term) -> Sort:
    _agree(element.sort, part(collection, "set"), f"`{element}` is not of the kind that `{collection}` contains")
    return PROP


@_operator("same", 2)
def _same(left: Term, right: Term) -> Sort:
    if _thing(left) != right.sort or left.sort in NUMERIC:
        raise TermError(f"`{left}` and `{right}` are of different kinds")
    return PROP


@_operator("distance", 2)
def _distance(left: Term, right: Term) -> Sort:
    _agree(part(left, "cube"), part(right, "cube"), "the points lie in different cubes")
    return REAL


@_operator("continuous", 1)
def _continuous(function: Term) -> Sort:
    if part(function, "function").name not in ("real", "cube") or function.sort.parts[1:] != (REAL,):
        raise TermError("only a real function on the line or on a cube can be called continuous")
    return PROP


@_operator("convex", 1)
def _convex(function: Term) -> Sort:
    _agree(function.sort, functions(REAL, REAL), "only a function from real to real can be called convex")
    return PROP


@_operator("lebesgue", 2, binds=True)
def _lebesgue(point: Term, body: Term) -> Sort:
    if point.sort.name not in ("real", "cube") or body is not TRUE:
        raise TermError("Lebesgue measure lives on the real line, on cubes and on their products")
    return measures(point.sort)


@_operator("iid", 2)
def _iid(measure: Term, size: Term) -> Sort:
    expect("the size of a sample", (size,), (INT,), 1)
    return measures(Sort("sample", (part(measure, "measure"),)))


@_operator("finite", 1)
def _finite(term: Term) -> Sort:
    if term.op not in ("integral", *EXTREMA, *ENTROPIES):
        raise TermError("only an integral, a sup or an inf can fail to be finite")
    return PROP


COUNTING = make("counting")


def lebesgue(sort: Sort) -> Term:
    if sort.name == "pair":
        return make("product", *map(lebesgue, sort.parts))
    return make("lebesgue", var("ξ1", sort), TRUE)


def indicator(condition: Term) -> Term:
    return make("ite", condition, 1, 0)
