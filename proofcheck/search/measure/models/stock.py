"""The values worth trying for a variable of each sort, simplest first."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, combinations, islice, product, zip_longest
from math import prod
from typing import TypeVar

from proofcheck.kernel.measure.models import Sizes
from proofcheck.terms import (
    FALSE,
    INT,
    NUMERIC,
    REAL,
    TRUE,
    Sort,
    Term,
    conj,
    disj,
    eq,
    exp,
    fresh,
    make,
    negate,
    num,
    var,
)
from proofcheck.terms.concrete import atoms, coordinate, coordinates, place
from proofcheck.terms.measures import COUNTING, indicator, lebesgue
from proofcheck.terms.reduction import at, equal

Item = TypeVar("Item")


def _fractions(text: str) -> list[Fraction]:
    return [Fraction(word) for word in text.split()]


NUMBERS = _fractions("1 2 1/2 0 4 3 1/4 -1 3/2 8 1/8 3/4 -2 16 1/16 -1/2 5 9/10 64 1/64 1000 1/1000 -10")
INTEGERS = (2, 1, 3, 0, 4, -1, 5, 8, 12, -2, 32, 100)
HEIGHTS = _fractions("1/2 1/4 1 0 3/4 2 1/8 -1 3/8 1/16 4")
ENTRIES = _fractions("0 1 2 -1 1/2 4 -2 1/4 10")
WEIGHTS = _fractions("1 3 0 9 2 99")
PARTS = [tuple(_fractions(ends)) for ends in ("0 1/2", "1/2 1", "1/4 3/4", "3/8 5/8", "0 1/4", "3/4 1", "7/16 9/16")]
STRETCHES = [tuple(_fractions(ends)) for ends in ("0 1", "0 4", "0 1/4", "-1 1", "1 2", "-1 0", "0 1/2", "0 100")]
MOST = 120
"""No list is longer than this."""


def simplest_tuples(*columns: Sequence[Item]) -> list[tuple[Item, ...]]:
    """The start of the product, in order of the product of the ranks."""
    rows: list[tuple[int, ...]] = [()]
    for column in columns:
        rows = sorted([(*row, i) for row in rows for i in range(len(column))], key=lambda r: prod(i + 1 for i in r))
        del rows[MOST:]
    return [tuple(column[i] for column, i in zip(columns, row, strict=True)) for row in rows]


def _mixed(*lists: Iterable[Term]) -> Iterator[Term]:
    return (term for row in zip_longest(*lists) for term in row if term is not None)


@lru_cache(maxsize=200)
def stock(sort: Sort, sizes: Sizes) -> tuple[Term, ...]:
    return tuple(islice(dict.fromkeys(_stock(sort, sizes)), MOST))


def _stock(sort: Sort, sizes: Sizes) -> Iterable[Term]:
    match sort.name:
        case "real" | "int":
            return map(num, NUMBERS if sort == REAL else INTEGERS)
        case "point":
            return points(sort, sizes) or ()
        case "cube":
            return [place(sort, height) for height in HEIGHTS if 0 <= height <= 1]
        case "pair":
            return [make("pair", *row) for row in simplest_tuples(*(stock(part, sizes) for part in sort.parts))]
        case "function" if len(sort.parts) == 2:
            x = var("x", sort.parts[0])
            bodies = _bodies(x, sizes) if sort.parts[1] == REAL else _tables(x, stock(sort.parts[1], sizes)[:6], sizes)
            return [function for body in bodies if (function := make("lambda", x, body)).sort == sort]
        case "set":
            return _sets(sort.parts[0], sizes)
        case "measure":
            return _measures(sort.parts[0], sizes)
    return ()


def points(sort: Sort, sizes: Sizes) -> list[Term] | None:
    """All the points of a finite space."""
    if sort.name == "pair":
        left, right = (points(part, sizes) for part in sort.parts)
        return None if left is None or right is None else [make("pair", *pair) for pair in product(left, right)]
    return [place(sort, i + 1) for i in range(dict(sizes)[sort])] if sort.name == "point" else None


def table(x: Term, places: Sequence[Term], values: Sequence[Term]) -> Term:
    """The body of the function with these values at these points. The last value also serves everywhere else."""
    body = values[-1]
    for point, value in reversed(list(zip(places, values[:-1], strict=False))):
        body = body if value is body else _either(equal(x, point), value, body)
    return body


def _either(test: Term, yes: Term, no: Term) -> Term:
    """A choice between two things of any sort. Between measures there is none."""
    if yes.sort in NUMERIC:
        return make("ite", test, yes, no)
    if yes.op == "place":
        return make("place", yes.args[0], _either(test, yes.args[1], no.args[1]))
    if yes.op == "pair":
        return make("pair", *(_either(test, *parts) for parts in zip(yes.args, no.args, strict=True)))
    if yes.op not in ("lambda", "set"):
        return yes
    y = fresh("y", [test, yes, no], yes.args[0].sort)
    if yes.op == "lambda":
        return make("lambda", y, _either(test, at(yes, y), at(no, y)))
    return make("set", y, disj(conj(test, at(yes, y)), conj(negate(test), at(no, y))))


def _tables(x: Term, entries: Sequence[Term], sizes: Sizes, places: Sequence[Term] | None = None) -> Sequence[Term]:
    places = places or ([num(1), num(2)] if x.sort == INT else points(x.sort, sizes))
    if places is None or not entries:
        return entries
    rows = simplest_tuples(*[entries] * len(places))
    # Zero makes most claims trivially true, so it comes after the simplest functions that vary.
    rows.insert(3, rows.pop(0))
    return [table(x, places, row) for row in rows]


def _within(t: Term, ends: Sequence[Fraction]) -> Term:
    return conj(num(ends[0]) <= t, t <= ends[1])


def _bodies(x: Term, sizes: Sizes) -> Iterable[Term]:
    entries, constants = [num(entry) for entry in ENTRIES], [num(height) for height in HEIGHTS]
    if points(x.sort, sizes) is not None:
        return _tables(x, entries, sizes)
    if x.sort == INT:
        short, long = (_tables(x, entries, sizes, [num(i + 1) for i in range(n)]) for n in (2, 3))
        finite = [indicator(_within(x, (Fraction(1), Fraction(n)))) for n in (2, 1, 4)]
        return _mixed(short, [num(1), x, *finite, x**2, -x, (-1) ** x], long)
    axes = coordinates(x)
    if len(axes) == 1:
        return _of_one_variable(axes[0], bounded=x.sort.name == "cube")
    if not axes:
        return constants
    s, t = axes[0], axes[-1]
    strips = [indicator(_within(t, ends)) for ends in PARTS]
    columns = [indicator(_within(s, ends)) for ends in PARTS[:2]]
    boxes = [indicator(conj(_within(s, ends), _within(t, ends))) for ends in (*PARTS[:3], *STRETCHES[:2])]
    mixing = [make("abs", s - t), s + t, indicator(s <= t), s - t, indicator(eq(s, t)), s * t, (s - t) ** 2]
    return chain(
        [num(1)],
        strips[:1],
        [make("abs", 2 * t - 1)],
        strips[1:4],
        _mixed(mixing, strips[4:] + boxes + columns, [t, s, *constants]),
    )


def _of_one_variable(t: Term, *, bounded: bool) -> Iterable[Term]:
    constants = [num(height) for height in HEIGHTS]
    supports = [_within(t, ends) for ends in (PARTS if bounded else STRETCHES)]
    steps = [make("ite", support, height, 0) for height, support in simplest_tuples([*map(num, (1, 2, -1))], supports)]
    tent = make("max", 1 - make("abs", 2 * t - 1), 0)
    shapes = [t, t**2, 1 - t, -(t**2), tent, make("abs", t), -t, 2 * t - 1, make("max", t, 0), t**3, t / 2]
    if bounded:
        return chain(constants[:4], _mixed(shapes, constants[4:], steps))
    tails = [make("ite", t >= 1, t**-n, 0) for n in (2, 1)]
    return _mixed([*shapes, exp(t), exp(-t), *tails], steps, constants)


def listed(sort: Sort, members: Iterable[Term]) -> Term:
    x = var("x", sort)
    return make("set", x, disj(*(equal(x, member) for member in members)))


def _sets(sort: Sort, sizes: Sizes) -> Iterable[Term]:
    x, finite = var("x", sort), points(sort, sizes)
    few = finite or stock(sort, sizes)[:9]
    ranks = [
        chosen for count in ((1, 2, 3) if finite else (2, 1, 3)) for chosen in combinations(range(len(few)), count)
    ]
    ranks.sort(key=lambda chosen: 0 if finite else max(chosen[-1], 1))
    lists = [listed(sort, [few[i] for i in chosen]) for chosen in ranks]
    axes = [] if finite else coordinates(x)
    spans = STRETCHES if x.sort in NUMERIC else PARTS
    regions = [make("set", x, _within(axis, ends)) for ends in spans for axis in axes[::-1]]
    open_ended = [make("set", x, conj(axis > 0, axis < 1)) for axis in axes[:1]]
    usual = list(_mixed(regions + open_ended, lists))
    return [*usual[:4], make("set", x, TRUE), make("set", x, FALSE), *usual[4:]]


def _weights(count: int) -> Iterator[Sequence[Fraction]]:
    """Probability vectors, with other masses among them."""
    rows = [row for row in simplest_tuples(*[WEIGHTS] * count) if any(row)]
    for rank, row in enumerate(rows):
        yield [weight / sum(row) for weight in row]
        if rank < 4:
            yield row
            yield [weight / (4 * sum(row)) for weight in row]
        elif rank == 4:
            yield [Fraction(0)] * count


def _measures(sort: Sort, sizes: Sizes) -> Iterable[Term]:
    if (finite := points(sort, sizes)) is not None:
        return [atoms(sort, list(zip(row, finite, strict=True))) for row in _weights(len(finite))]
    if sort.name == "pair":
        factors = [stock(Sort("measure", (part,)), sizes) for part in sort.parts]
        smooth = [make("product", *pair) for pair in simplest_tuples(*factors)]
    elif sort.name in ("real", "cube"):
        x = var("x", sort)
        weights = [
            make("ite", _within(coordinate(x), (a, b)), 1 / (b - a), 0)
            for a, b in (STRETCHES if sort == REAL else PARTS)
        ]
        smooth = [make("density", x, lebesgue(sort), weight) for weight in weights]
        smooth.insert(sort == REAL, lebesgue(sort))
    else:
        smooth = [COUNTING] if sort == INT else []
    places = [num(entry) for entry in (0, 1, -1, 2)] if sort in NUMERIC else stock(sort, sizes)[:4]
    supports = [*combinations(places, 2), *combinations(places, 3)]
    rows = {count: list(islice(_weights(count), 16)) for count in (2, 3)}
    chosen = simplest_tuples(range(len(supports)), range(16))
    return _mixed(
        [atoms(sort, list(zip(rows[len(supports[i])][j], supports[i], strict=True))) for i, j in chosen], smooth
    )
