"""Each axiom, and each atom's definition, holds at random values, inside and outside the domains."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from fuzz import N, X, Y, random_term

from proofcheck.claims.crosscheck.evaluation import OutOfRange
from proofcheck.kernel import Rejected
from proofcheck.kernel.axioms import AXIOMS, axiom_instance
from proofcheck.kernel.definitions import EXPANSIONS, definition, special_value
from proofcheck.terms import FUNCTIONS, INT, PI, REAL, Sort, domain, eq, exp, implies, log, make, num, var

K = var("k", INT)
MONOTONE = [name for name, row in FUNCTIONS.items() if row.arity == 1 and row.shape not in ("wave", "branches")]


def number(rng):
    return rng.choice((X, Y, N, K, X, Y, X / 4, random_term(rng, 1)))


def alike(rng, op, arity):
    return [make(op, *(number(rng) for _ in range(arity))) for _ in "12"]


ARGUMENTS = {
    "monotone": lambda rng: alike(rng, rng.choice(MONOTONE), 1),
    "congruence": lambda rng: alike(rng, *rng.choice([("pow", 2), ("div", 2), ("max", 2), ("log", 1), ("sin", 1)])),
    "exp_taylor": lambda rng: [number(rng), rng.randrange(7)],
    "enclosure": lambda rng: [random_term(rng, 2, (PI, num(2))), rng.choice((1, 20, 100))],
    "whole_power": lambda rng: [rng.choice((N, K)), rng.choice((N, K))],
    "whole_turns": lambda rng: [N],
    "inverse_angle": lambda rng: [make(rng.choice(("asin", "acos", "atan")), number(rng))],
    "atan_sum": lambda rng: [X, rng.choice((Y, X, 1 / X))],
    "same_angle": lambda rng: [X * PI, rng.choice((Y * PI, (X + 2) * PI, (X - 2) * PI, -X * PI, (1 - X) * PI))],
}


def holds_at_random(world, draw, seed, count=250):
    rng, checked = Random(seed), 0
    for _ in range(count):
        there = world(rng, (X, Y, N, K))
        with suppress(OutOfRange, Rejected):
            statement = draw(rng)
            assert there(statement), (statement, there.values, there.junk)
            checked += 1
    assert checked > count / 2


@pytest.mark.parametrize("name", AXIOMS)
def test_axioms(world, name):
    arguments = ARGUMENTS.get(name, lambda rng: [number(rng) for _ in range(AXIOMS[name].__code__.co_argcount)])
    holds_at_random(world, lambda rng: axiom_instance(name, *arguments(rng)), name)


@pytest.mark.parametrize("op", [*FUNCTIONS, "pow", "root", "ite"])
def test_definitions(world, op):
    def atom(rng):
        if op == "root":
            return number(rng) ** num(Fraction(rng.choice((1, -1, 3)), rng.choice((1, 2, 3, 13))))
        if op == "ite":
            return make(op, number(rng) > 0, number(rng), number(rng))
        arity = FUNCTIONS[op].arity if op in FUNCTIONS else 2
        return make(op, *(number(rng) for _ in range(rng.choice((2, 3)) if arity is None else arity)))

    holds_at_random(world, lambda rng: definition(atom(rng)), op, 100)


@pytest.mark.parametrize("name", EXPANSIONS)
def test_expansions(world, name):
    call = make(name, X)
    holds_at_random(world, lambda _: implies(domain(call), eq(call, EXPANSIONS[name](X))), name, 30)


def test_special_values(world):
    there, found = world(Random(0), (X,)), 0
    angles = [PI, *(num(Fraction(k, 24)) * PI for k in range(-50, 51)), num(2) * X, make("mul", 2, PI, X + 1 / num(7))]
    for name in (name for name, row in FUNCTIONS.items() if row.arity == 1):
        for argument in (*map(num, (0, 1, -1, 2)), *angles * (name in ("sin", "cos", "tan", "atan"))):
            for negative in (False, True):
                if (simpler := special_value(make(name, argument), negative=negative)) is not None:
                    assert there(eq(make(name, argument), simpler)), (name, argument)
                    found += not negative
    assert found > 70


def test_the_fuzzing_notices_a_missing_guard(world):
    with pytest.raises(AssertionError):
        holds_at_random(world, lambda rng: log(X) <= X - 1, 0)


f, g = (var(name, Sort("function", (REAL, REAL))) for name in "fg")


@pytest.mark.parametrize(
    "instance",
    [
        ("monotone", exp(X), log(Y)),
        ("monotone", make("sin", X), make("sin", Y)),
        ("monotone", make("tan", X), make("tan", Y)),
        ("monotone", -X, -Y),
        ("monotone", make("max", X, Y), make("max", Y, N)),
        ("congruence", exp(X), log(X)),
        ("congruence", X, Y),
        ("congruence", num(1), num(2)),
        ("congruence", make("max", X, Y), make("max", X, Y, N)),
        ("congruence", make("apply", f, X), make("apply", g, X)),
        ("congruence", make("ite", X > 0, X, Y), make("ite", Y > 0, X, Y)),
        ("congruence", *(make("sup", X, var("A", Sort("set", (REAL,))), body) for body in (X, Y))),
        ("exp_taylor", X, -2),
        ("exp_taylor", X, 10**9),
        ("exp_taylor", X, Y),
        ("tangent", 0.5),
        ("tangent", True),
        ("enclosure", X, 64),
        ("enclosure", log(0), 64),
        ("enclosure", PI, 10**9),
        ("whole_power", X, N),
        ("whole_power", N, X),
        ("whole_power", X, Y),
        ("sorry", X),
    ],
    ids=str,
)
def test_axioms_refuse_the_wrong_arguments(instance):
    with pytest.raises(Rejected):
        axiom_instance(*instance)
