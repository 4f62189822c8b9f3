"""Germs and Taylor forms of random terms must hold the values that Arb finds at sample points."""

import os
import random
from fractions import Fraction

import pytest
from flint import arb, ctx

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.enclosure import Enclosures, enclose, truth
from proofcheck.kernel.germs import Germs, Unknown
from proofcheck.kernel.germs.constants import ball_of
from proofcheck.kernel.taylor import TaylorForms
from proofcheck.terms import FUNCTIONS, INT, PI, defined, exp, make, num, sqrt, substitute, var

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
x, z, n = var("x"), var("z"), var("n", INT)
UNARY = [name for name, row in FUNCTIONS.items() if row.arity == 1] + ["exp", "log"] * 2 + ["neg"]
BINARY = ["add", "add", "add", "mul", "mul", "div", "pow", "min", "max", "binomial"]
CONSTANTS = [*map(num, (0, 1, 1, 2, 3, -1, -2, Fraction(1, 2), Fraction(-3, 2))), PI, sqrt(2)]
POINTS = [None, None, num(0), num(0), num(1), num(-1), num(Fraction(1, 3)), PI / 2, exp(-1)]


def random_term(rng, unknowns, depth):
    roll = rng.random()
    if not depth or roll < 0.1:
        return rng.choice(unknowns if rng.random() < 0.7 else CONSTANTS)
    if roll < 0.5:
        return make(rng.choice(UNARY), random_term(rng, unknowns, depth - 1))
    first, second = (random_term(rng, unknowns, rng.randint((depth - 1) // 2, depth - 1)) for _ in range(2))
    if roll < 0.53:
        return make("ite", first < second, first + 1, second)
    return make(rng.choice(BINARY), first, rng.choice(CONSTANTS) if rng.random() < 0.25 else second)


def monomial_value(m, y):
    value = arb(1)
    for generator, exponent in m.powers.items():
        base = y
        if isinstance(generator, int):
            for _ in range(generator):
                base = base.log()
        else:
            base = monomial_value(generator, y).exp()
        value *= base ** ball_of(exponent)
    return value


def apart(a, b):
    return a.high < b.low or b.high < a.low


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_a_germ_holds_the_values_of_its_term(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(250):
        variable = n if rng.random() < 0.2 else x
        term, point = random_term(rng, [variable], rng.randint(1, 4)), None if variable is n else rng.choice(POINTS)
        side, start = rng.choice((1, 1, -1)), rng.choice((1, 2, 4, 16, 100))
        with ctx.workprec(256):
            try:
                germs = Germs(variable, point, side, arb(start), rng.randint(2, 7))
                germ = germs.of(term)
                extent, signs = germs.range(germ), germs.signs(germ)
            except Unknown:
                continue
            if any(truth(equation, bits=1024) is False for equation in germs.owed):
                continue
            for y in (start, start + 1, 3 * start + 2, 1000 * start + 7):
                at = num(side * y) if point is None else point + num(Fraction(side, y))
                value = enclose(substitute(term, {variable: at}), bits=512)
                if value is None:
                    assert truth(defined(substitute(term, {variable: at})), bits=512) is not False, term
                    continue
                total = iv.around(sum((ball_of(c) * monomial_value(m, arb(y)) for m, c in germ), arb(0)))
                assert not apart(total, value) and not apart(extent, value), (term, point, side, start, y)
                assert set(signs) & set(value.signs), (term, point, side, start, y)
                compared += 1
    assert compared > 300


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_a_taylor_form_holds_the_values_of_its_term(seed):
    rng, compared = random.Random(seed), 0
    for _ in range(300):
        unknowns = rng.choice(([x], [x, z]))
        term = random_term(rng, unknowns, rng.randint(1, 4))
        lows = {v: Fraction(rng.randint(-16, 24), 8) for v in unknowns}
        width = Fraction(1, rng.choice((1, 4, 32)))
        with ctx.workprec(64):
            box = {v: iv.hull(iv.around(low), iv.around(low + width)) for v, low in lows.items()}
            form = TaylorForms(Enclosures(box), rng.randint(1, 6)).of(term)
        if form.ball.is_finite():
            for _ in range(5):
                at = {v: num(low + width * Fraction(rng.randint(0, 4), 4)) for v, low in lows.items()}
                value = enclose(substitute(term, at), bits=200)
                assert value is not None and not apart(form, value), (term, at)
                compared += 1
    assert compared > 400
