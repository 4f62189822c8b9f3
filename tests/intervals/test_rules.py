"""Forged certificates against each side condition of the rules, and the axioms at random values."""

import random
from fractions import Fraction

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check
from proofcheck.kernel.axioms import axiom_instance
from proofcheck.kernel.enclosure import enclose, evaluate_formula, verdict
from proofcheck.reading.plain import read_formula, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import INT, OO, ZERO, conjuncts, make, num, var

x, y, n = var("x"), var("y"), var("n", INT)
SCOPE = Scope({"n": INT})
BOX, SMT = ["box", 4], {"rule": "smt"}


def goal(text):
    facts, claim = text.split("|-")
    return Goal(
        conjuncts(*(read_formula(fact, SCOPE) for fact in facts.split(";") if fact.strip())), read_formula(claim, SCOPE)
    )


def cover(*cells, bits=128, constants=SMT):
    return {"rule": "intervals", "bits": bits, "cells": list(cells), "constants": constants}


def cut(variable, at):
    return ["cut", variable, num(Fraction(at))]


def near(point, variable=x, order=6):
    return ["near", order, variable, read_term(point, SCOPE) if isinstance(point, str) else point]


NEIGHBOURS = [
    ("0 <= x <= 1 |- exp(x) < 2.72", "0 <= x <= 1 |- exp(x) < 2.71", cover(BOX)),
    ("1 <= x <= 2 |- log(x) >= 0", "1 <= x <= 2 |- log(x) > 0", cover(BOX)),
    ("0 <= x <= 1 |- sqrt(x) >= 0", "-1 <= x <= 1 |- sqrt(x) >= 0", cover(BOX)),
    ("1 <= x <= 2 |- x/x < 3", "0 <= x <= 2 |- x/x < 3", cover(BOX)),
    ("1 <= x <= 2 |- 0*log(x) < 1", "-2 <= x <= -1 |- 0*log(x) < 1", cover(BOX)),
    ("0 <= x <= 1.5 |- tan(x) >= 0", "0 <= x <= 3.5 |- tan(x) >= 0", cover(BOX)),
    ("0 <= n <= 1 |- n^2 >= n", "0 <= x <= 1 |- x^2 >= x", cover(cut(n, "1/2"), BOX, BOX)),
    ("0 <= x <= 1; 0 <= y <= 1 |- x*y <= 1", "0 <= x <= 1 |- x*y <= 1", cover(BOX)),
    ("0 < x <= 1 |- sin(x) < x", "0 <= x <= 1 |- sin(x) < x", cover(near("0"))),
    ("0 <= x <= 1 |- sin(x) <= x", "-1 <= x <= 1 |- sin(x) <= x", cover(near("0"))),
    ("0 < x <= 1/2 |- sin(x) > x - x^3/6", "0 < x <= 1/2 |- sin(x) > x - x^3/6.001", cover(near("0"))),
    ("0 <= x <= 1/2 |- exp(x) <= 1 + x + x^2", "0 <= x <= 2 |- exp(x) <= 1 + x + x^2", cover(near("0"))),
    ("0 < x <= 1/2 |- sin(x)/x <= 1", "0 <= x <= 1/2 |- sin(x)/x <= 1", cover(near("0"))),
    ("0 <= x <= 1/2 |- x^(1/3) >= x", "-1/2 <= x <= 1/2 |- abs(x^(1/3)) >= x", cover(near("0"))),
    ("1.5 <= x <= 1.6 |- sin(x) <= 1 - (x - pi/2)^2/3", "1.5 <= x <= 1.6 |- sin(x) < 1", cover(near("pi/2"))),
    ("x >= 64 |- log(x) < sqrt(x)", "x >= 64 |- log(x) < x^(1/100)", cover(near(OO))),
    ("x >= 64 |- sin(x) < x", "x >= 64 |- sin(x) < 0.99", cover(near(OO))),
    ("x >= 2 |- x^3 > 1", "x >= -2 |- x^3 > 1", cover(near(OO))),
    ("x <= -2 |- x^3 < 1", "x <= 2 |- x^3 < 1", cover(near(-OO))),
    ("x >= 2 |- x^2 > x", "x >= 2 |- x^2 > y", cover(near(OO))),
    ("n >= 64 |- factorial(n) > 2^n", "n >= 64 |- factorial(n) > n^n", cover(near(OO, n))),
    (
        "0.3 <= x <= 0.4 |- x*log(x) >= -1/exp(1)",
        "0.3 <= x <= 0.4 |- x*log(x) >= 10^(-60) - 1/exp(1)",
        cover(near("1/exp(1)")),
    ),
]


@pytest.mark.parametrize(("true", "false", "proof"), NEIGHBOURS, ids=[case[1] for case in NEIGHBOURS])
def test_a_cover_does_not_carry_over_to_a_false_neighbour(true, false, proof):
    trace = Trace()
    check(goal(true), proof, trace)
    assert "Arb" in trace.engines
    with pytest.raises(Rejected):
        check(goal(false), proof, Trace())


def test_stirling_is_for_integers_only():
    with pytest.raises(Rejected):
        check(goal("x >= 64 |- factorial(x) > 2^x"), cover(near(OO)), Trace())


@pytest.mark.parametrize(
    "proof",
    [
        cover(),
        cover(cut(x, 0), BOX),
        cover(BOX, BOX),
        cover(BOX, bits=4),
        cover(BOX, bits=10**9),
        cover(["box", 10**6]),
        cover(["box", -1]),
        cover(near("0", order=10**6)),
        cover(near("x")),
        cover(near("1/0")),
        cover(near("0", variable=x + 1)),
        cover(["far", 6, x, ZERO]),
        cover(["cut", x, y], BOX, BOX),
        cover(["cut", x + 1, ZERO], BOX, BOX),
    ],
)
def test_a_malformed_cover_is_rejected_even_for_a_true_goal(proof):
    easy = goal("-1/2 <= x <= 1/2 |- x < 2")
    check(easy, cover(cut(x, 0), BOX, near("0")), Trace())
    with pytest.raises(Rejected):
        check(easy, proof, Trace())


def test_cancelling_constants_must_be_proved():
    with pytest.raises(Rejected):
        check(goal(NEIGHBOURS[-1][0]), cover(near("1/exp(1)"), constants={"rule": "known"}), Trace())


def induction(measure, *earlier, axioms=()):
    then = {"rule": "smt", "axioms": list(axioms)}
    return {"rule": "induction", "measure": measure, "earlier": list(earlier), "bounded": SMT, "then": then}


def test_induction_proves_what_the_recurrence_alone_does_not():
    claim = goal("n >= 0 |- factorial(n) >= n")
    axioms = [["factorial_step", n], ["discrete", n, ZERO]]
    check(claim, induction(n, [[n, n - 1]], axioms=axioms), Trace())
    with pytest.raises(Rejected):
        check(goal("n >= 0 |- factorial(n) >= 2*n"), induction(n, [[n, n - 1]], axioms=axioms), Trace())


@pytest.mark.parametrize(
    ("text", "proof"),
    [
        ("n >= 0 |- n < 0", induction(n, [[n, n]])),
        ("n >= 0 |- n > 5", induction(n, [[n, n - 1]])),
        ("n >= 0 |- n < 5", induction(n, [[n, n + 1]])),
        ("|- n > 5", induction(n, [[n, n - 1]])),
        ("x > 0 |- x > 1", induction(x, [[x, x / 2]])),
        ("n > 0 |- n > 1", induction(n, [[n, n / 2]])),
        ("n >= 0 |- n < 0", induction(n + 1, [[n + 1, n]])),
    ],
)
def test_forged_inductions(text, proof):
    with pytest.raises(Rejected):
        check(goal(text), proof, Trace())


def arguments(name, rng):
    def number():
        return num(Fraction(rng.randint(-8, 24), rng.choice((1, 1, 1, 2, 7))))

    if name == "whole_turns":
        return [num(rng.randint(-9, 9))]
    if name == "inverse_angle":
        return [make(rng.choice(("asin", "acos", "atan")), number() / 10)]
    if name == "same_angle":
        angle = number()
        return [angle, rng.choice((angle, number(), angle + read_term("2*pi", SCOPE)))]
    return [number() for _ in range(1 if name in ("factorial_step", "pythagoras") else 2)]


AXIOMS = [
    "factorial_step",
    "binomial_value",
    "pascal",
    "pythagoras",
    "angle_sum",
    "whole_turns",
    "inverse_angle",
    "same_angle",
]


def up_to_rounding(relation):
    gap = enclose(relation.args[0] - relation.args[1], bits=128)
    return None if gap is None else verdict(relation.op, [0] if 0 in gap.signs else gap.signs)


@pytest.mark.parametrize("name", AXIOMS)
def test_axioms_hold_at_random_values(name):
    rng = random.Random(name)
    for _ in range(200):
        args = arguments(name, rng)
        assert evaluate_formula(axiom_instance(name, *args), up_to_rounding), args


@pytest.mark.parametrize("instance", [("whole_turns", x), ("inverse_angle", make("sin", x))])
def test_axioms_refuse_the_wrong_arguments(instance):
    with pytest.raises(Rejected):
        axiom_instance(*instance)
