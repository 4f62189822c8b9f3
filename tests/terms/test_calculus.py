"""Derivatives against difference quotients, wherever their conditions hold."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from fuzz import NUMBERS, N, X, Y, random_term

from proofcheck.claims.crosscheck.evaluation import OutOfRange, Undefined, evaluate
from proofcheck.reading.plain import read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import INT, ZERO, TermError, conj
from proofcheck.terms.calculus import continuous, derivative, differentiable

STEP = Fraction(1, 10**25)


def test_the_derivative_is_the_slope():
    rng, compared = Random(0), 0
    for _ in range(700):
        term = random_term(rng, 3, (X, X, Y, N))
        at = {X: rng.choice(NUMBERS), Y: rng.choice(NUMBERS), N: rng.randint(-2, 3)}
        with suppress(TermError, Undefined, OutOfRange):
            if X in term.free and evaluate(conj(continuous(term, X), differentiable(term, X)), at):
                here, there = (evaluate(term, {**at, X: at[X] + step}) for step in (0, STEP))
                slope = evaluate(derivative(term, X), at)
                assert abs((there - here) * STEP.denominator - slope) <= 1e-10 * (1 + abs(slope)), (term, at)
                compared += 1
    assert compared > 120


@pytest.mark.parametrize(
    ("text", "x", "other", "unbroken", "smooth"),
    [
        ("x^2", 0, 0, True, True),
        ("x^0", 0, 0, True, True),
        ("x^-2", 0, 0, False, False),
        ("x^-2", -1, 0, True, True),
        ("x^(4/2)", -1, 0, True, True),
        ("x^n", 0, 2, True, False),
        ("x^n", -1, 3, True, True),
        ("x^y", -1, 3, True, False),
        ("x^(1/2)", 0, 0, True, False),
        ("x^1.5", 0, 0, True, False),
        ("y^x", 1, 0, True, False),
        ("y^x", 0, 0, False, False),
        ("y^x", 2, -1, False, False),
        ("abs(x)", 0, 0, True, False),
        ("sqrt(x)", 0, 0, True, False),
        ("asin(x)", 1, 0, True, False),
        ("x*log(y)", 0, 0, True, True),
    ],
)
def test_conditions(text, x, other, unbroken, smooth):
    term, at = read_term(text, Scope({"n": INT})), {X: x, Y: other, N: other}
    assert (evaluate(continuous(term, X), at), evaluate(differentiable(term, X), at)) == (unbroken, smooth)


@pytest.mark.parametrize("text", ["floor(x)", "max(x, y)", "ite(x > 0, 1, 0)", "factorial(x)"])
def test_what_has_no_derivative_is_no_constant(text):
    for operation in (derivative, continuous, differentiable):
        with pytest.raises(TermError, match="no derivative"):
            operation(read_term(text) + X, X)
    assert derivative(read_term(text), N) is ZERO
