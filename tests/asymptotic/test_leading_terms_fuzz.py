"""Leading terms of random functions, against mpmath."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from mpmath import mp, mpf

from proofcheck.claims.crosscheck.evaluation import Evaluator, OutOfRange, Undefined
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.search.asymptotic.explicit import leading_term, prove_explicit
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.terms import OO, ZERO, Limit, make, num, substitute, var

x, a = var("x"), var("a")
NUMBERS = [1, 2, 3, -1, -2, Fraction(1, 2), Fraction(-1, 3), Fraction(3, 2)]
UNARY = ["exp", "exp", "log", "log", "sqrt", "abs", "sin", "cos", "tan", "atan", "asin", "acos", "sinh", "cosh"]
UNARY += ["tanh", "erf", "floor", "ceil"]


def random_term(rng, depth, extra=()):
    if depth == 0:
        return rng.choice([x, x, 1 / x, 1 / x, x + 1, 1 + 1 / x, num(rng.choice(NUMBERS)), *extra])
    inner = random_term(rng, depth - 1, extra)
    kind = rng.randrange(10)
    if kind < 4:
        return make(rng.choice(UNARY), inner)
    if kind == 4:
        return inner ** rng.choice(NUMBERS)
    if kind == 5:
        return inner - substitute(inner, {x: x + rng.choice([num(1), 1 / x, x])})
    op = rng.choice(["add", "add", "mul", "div", "pow", "min", "max"])
    return make(op, *rng.sample([inner, random_term(rng, rng.randrange(depth), extra)], 2))


def ratio_at(term, lead, place):
    """term/lead, where rounding cannot have swallowed anything."""
    with mp.workdps(500):
        there = Evaluator({x: mpf(place) + mpf(2) / 7})
        try:
            value, expected = there(term), there(lead)
        except (OutOfRange, Undefined, OverflowError):
            return None
        if there.span > 700:
            return None
        return 1 + value if lead is ZERO else value / expected


def disagreements(seed, count, depth, places):
    """Each function's first three terms, where the ratio to what was left is far from 1 at the farthest place."""
    rng, compared, wrong = Random(seed), 0, []
    for _ in range(count):
        term = random_term(rng, rng.randrange(2, depth + 1))
        for _ in range(3):
            lead = None
            with suppress(Exhausted):
                lead = leading_term(term, Limit(x, OO), Budget.of_seconds(1))
            ratios = [r for place in places if lead is not None and (r := ratio_at(term, lead, place)) is not None]
            if not ratios:
                break
            compared += 1
            # A function too steep for all but the nearest place has had less room to settle.
            if abs(ratios[-1] - 1) > (0.3 if len(ratios) > 1 else 0.6):
                wrong.append((term, lead, [mp.nstr(ratio, 4) for ratio in ratios]))
            if lead is ZERO:
                break
            term = term - lead
    return compared, wrong


@pytest.mark.parametrize("seed", [1, 2])
def test_random_functions_follow_their_leading_terms(seed):
    compared, wrong = disagreements(seed, 60, 3, (100, 10**6, 10**25))
    assert compared > 60
    assert wrong == []


def test_the_comparison_notices_a_wrong_term():
    assert abs(ratio_at(make("sin", 1 / x) - 1 / x, -1 / (3 * x**3), 10**6) - 1) > 0.3


def is_proved(claim):
    with suppress(Exhausted):
        return prove_explicit(Explicit((), Limit(x, OO), claim), Budget.of_seconds(0.2)) is not None
    return False


def contradictions(seed, count):
    """Claims proved for every a, and for every phase of a wave, that fail far out."""
    rng, compared, wrong = Random(seed), 0, []
    extra = (a, x**a, a * x, a / x, make("exp", a * x), make("sin", x), make("cos", x) / x, x - make("floor", x))
    for _ in range(count):
        term = random_term(rng, rng.randrange(1, 4), extra)
        for claim, sign in ((term > 0, term > 0), (term <= 0, term <= 0), (make("tends", term, 0), term**2 < 1)):
            if not is_proved(claim):
                continue
            for value in (-2, -1, 0, Fraction(1, 2), 1, 3):
                with mp.workdps(150), suppress(OutOfRange):
                    there = Evaluator({a: value, x: 10**12 + Fraction(rng.randrange(100), 4)})
                    holds = there(sign)
                    compared += there.span < 200
                    if there.span < 200 and not holds:
                        wrong.append((claim, value))
    return compared, wrong


def test_what_is_proved_for_all_parameters_and_phases_holds_far_out():
    compared, wrong = contradictions(1, 80)
    assert compared > 100
    assert wrong == []
