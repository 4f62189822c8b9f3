"""Every column of every row of the function table agrees with the others."""

import math
from fractions import Fraction
from itertools import pairwise, product

import mpmath
import pytest
from flint import arb

from proofcheck.kernel.enclosure import constant_bounds, truth
from proofcheck.reading.plain import read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import FUNCTIONS, INT, Term, num, show, var

GRID = [Fraction(k, 4) for k in (-20, -8, -5, -4, -3, -1, 0, 1, 2, 4, 5, 7, 8, 12, 20)]
rows = pytest.mark.parametrize("row", FUNCTIONS.values(), ids=FUNCTIONS)


def arity(row):
    return 2 if row.arity is None else row.arity


def inside(row):
    return [args for args in product(GRID, repeat=arity(row)) if truth(row.domain(*map(num, args)))]


def value(term: Term) -> float:
    low, high = constant_bounds(term, 200)
    assert high - low < Fraction(1, 10**20) * (1 + abs(high))
    return float(low)


@rows
def test_the_evaluator_mpmath_and_the_enclosure_agree(row):
    assert hasattr(arb, row.enclosure)
    assert inside(row)
    for args in inside(row):
        expected = row.evaluate(*map(float, args))
        assert value(row(*args)) == pytest.approx(expected, rel=1e-12, abs=1e-15)
        if row.mpmath:
            assert float(getattr(mpmath, row.mpmath)(*map(float, args))) == pytest.approx(
                expected, rel=1e-12, abs=1e-15
            )


@rows
def test_outside_the_domain_there_is_no_value(row):
    for args in set(product(GRID, repeat=arity(row))) - set(inside(row)):
        assert truth(row.domain(*map(num, args))) is False
        assert constant_bounds(row(*args)) is None
        with pytest.raises(ValueError):
            row.evaluate(*map(float, args))


@rows
def test_the_bounds_and_the_sort_hold(row):
    for args in inside(row):
        call = row(*args)
        assert truth(row.bounds(call, *map(num, args))) is not False
        assert call.sort != INT or value(call).is_integer()


@rows
def test_the_shape_holds_in_each_argument(row):
    values = {args: value(row(*args)) for args in inside(row)}
    for i in range(arity(row)):
        line = sorted(values, key=lambda args: (args[:i] + args[i + 1 :], args[i]))
        for a, b in pairwise(line):
            if a[:i] + a[i + 1 :] == b[:i] + b[i + 1 :]:
                rise = values[b] - values[a]
                if row.shape == "valley":
                    assert (rise > 0) == (a[i] >= 0) and values[a] == pytest.approx(value(row(-a[i])))
                assert {
                    "increasing": rise > 0,
                    "nondecreasing": rise >= 0,
                    "decreasing": rise < 0,
                    "wave": abs(values[a]) <= 1,
                    "branches": rise > 0 or math.cos(a[i]) * math.cos(b[i]) < 0,
                }.get(row.shape, True)


@pytest.mark.parametrize("row", [row for row in FUNCTIONS.values() if row.derivative], ids=lambda row: row.name)
def test_the_derivative_is_the_slope(row):
    step = Fraction(1, 10**8)
    smooth = [x for (x,) in inside(row) if truth(row.smooth(num(x)))]
    assert len(smooth) > 3
    for x in smooth:
        slope = value((row(x + step) - row(x - step)) / (2 * step))
        assert value(row.derivative(num(x))) == pytest.approx(slope, rel=1e-9, abs=1e-12)


@rows
def test_the_printed_forms(row):
    call = row(*(var(name) for name in "uv"[: arity(row)]))
    for corpus in (False, True):
        assert read_term(show(call, corpus=corpus), Scope()) is call
    latex = row.latex.format("U", "V", all="U, V")
    assert all(name in latex for name in "UV"[: arity(row)])
    assert latex.count("{") == latex.count("}") and latex.count(r"\left") == latex.count(r"\right")
