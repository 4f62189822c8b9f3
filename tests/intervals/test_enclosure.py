import random
from fractions import Fraction

import mpmath
import pytest
from flint import arb, ctx

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.enclosure import Enclosures, apply, box_of, constant_bounds, enclose, exact_value, sign, truth
from proofcheck.reading.plain import read_formula, read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import FUNCTIONS, INT, make, num, var

x, y = var("x"), var("y")
SCOPE = Scope({"n": INT})
ENDS = [Fraction(k, 4) for k in (-4000, -29, -13, -8, -6, -4, -1, 0, 0, 1, 2, 4, 6, 7, 8, 12, 19, 28, 400)]


def term(text):
    return read_term(text, SCOPE)


def formula(text):
    return read_formula(text, SCOPE)


def span(low, high):
    return iv.Interval(
        -iv.INFINITY if low is None else iv.around(low).low, iv.INFINITY if high is None else iv.around(high).high
    )


def reference(op, *values):
    """The value by mpmath, or None outside the domain."""
    a, b = values[0], values[-1]
    if op in ("factorial", "binomial") and any(v < 0 or v != int(v) for v in values):
        return None
    if (op == "div" and b == 0) or (op == "log" and a == 0) or (op == "pow" and a == 0 and b <= 0):
        return None
    plain = {"add": lambda: a + b, "mul": lambda: a * b, "div": lambda: a / b, "pow": lambda: a**b, "neg": lambda: -a,
             "min": lambda: min(values), "max": lambda: max(values)}  # fmt: skip
    value = plain[op]() if op in plain else getattr(mpmath, FUNCTIONS[op].mpmath)(*values)
    return None if isinstance(value, mpmath.mpc) else value


@pytest.mark.parametrize("op", ["add", "mul", "div", "pow", "neg", *(f for f in FUNCTIONS if f != "pi")])
def test_every_operation_encloses_its_values_and_knows_its_domain(op):
    rng = random.Random(op)
    unknowns = (x,) if op == "neg" or (op in FUNCTIONS and FUNCTIONS[op].arity == 1) else (x, y)
    enclosed = 0
    for _ in range(400):
        ranges = [sorted(rng.choices(ENDS, k=2)) if rng.random() < 0.7 else [rng.choice(ENDS)] * 2 for _ in unknowns]
        box = {
            v: span(*(end if rng.random() < 0.9 else None for end in r)) for v, r in zip(unknowns, ranges, strict=True)
        }
        node = make(op, *unknowns)
        with ctx.workprec(64):
            certain = Enclosures(box).of(node)
            partial = apply(op, list(box.values()))
        for _ in range(6):
            point = [low + (high - low) * Fraction(rng.randint(0, 8), 8) for low, high in ranges]
            with mpmath.workdps(60):
                value = reference(op, *(mpmath.mpf(p.numerator) / p.denominator for p in point))
                assert value is not None or certain is None, (ranges, point)
                if value is not None:
                    with ctx.workprec(200):
                        ball = arb(mpmath.nstr(value, 55)) * arb(1, 1e-50)
                    assert not (ball < partial.low or ball > partial.high), (ranges, point)
                    enclosed += certain is not None
    assert enclosed > 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("9^9^9^9 > 10^100", True),
        ("9^9^9^9 < 10^100", False),
        ("0 < 2^(-2^50) < 2^(-2^49)", True),
        ("exp(-exp(exp(100))) < 10^(-100)", True),
        ("factorial(factorial(100)) > 2^1000", True),
        ("exp(2^(-52)) <= 1 + 2^(-52)", None),
        ("3*(1/3) >= 1", True),
        ("floor(3*(1/3)) = 1", True),
        ("(-8)^(6/3) = 64", True),
        ("0^0 = 1", True),
        ("0^(0/2) = 1", None),
        ("(-8)^(1/3) < 0", None),
        ("log(-1)^0 = 1", None),
        ("0*(1/0) = 0", None),
        ("1/0 = 1/0", None),
        ("tan(pi/2) > 0", None),
        ("sqrt(2)^2 = 2", None),
        ("sqrt(2)^2 != 2", None),
        ("not pi < 3", True),
        ("iff(pi < 3, 2 < 1)", True),
        ("implies(pi > 3, 2 < 1)", False),
        ("binomial(3, 5) = 0", True),
    ],
)
def test_closed_formulas(text, expected):
    assert truth(formula(text)) is expected


def test_precision_settles_a_near_tie():
    assert truth(formula("exp(2^(-52)) <= 1 + 2^(-52)"), bits=200) is False


def test_wide_boxes_keep_their_sign():
    assert sign(term("log(1 + x)"), {x: span(Fraction(1, 10**12), None)}) == 1
    assert truth(formula("sqrt(x) >= 0 and x^(1/2) <= 1 and x^y >= 0"), {x: span(0, 1), y: span(1, 2)}) is True
    assert truth(formula("x^2 >= 0 and cos(x) <= 1 and 1/(1 + x^2) <= 1")) is True
    assert enclose(term("log(x)"), {x: span(0, 1)}) is None


def test_a_fact_about_the_cosine_does_not_hide_a_pole():
    facts = [formula(text) for text in ("x >= 0", "x <= 7", "cos(x) >= 1/100")]
    assert Enclosures(box_of(facts), facts).truth(formula("tan(x) >= 0")) is None


def test_strict_bounds_tighten_integers_only():
    box = box_of([formula("n > 2"), formula("x > 2")])
    assert (box[var("n", INT)].low, box[x].low) == (arb(3), arb(2))


def test_constant_bounds():
    low, high = constant_bounds(term("exp(1)"), 100)
    assert Fraction("2.718281828459045235360") < low < high < Fraction("2.718281828459045235361")
    assert constant_bounds(term("1/3")) == (Fraction(1, 3), Fraction(1, 3))
    for text in ("exp(10^12)", "2^(-2^50)", "9^9^9^9", "log(0)", "sin(x)"):
        assert constant_bounds(term(text)) is None
    assert exact_value(num(3) ** (10**9)) is None


def test_an_overflowed_ball_has_no_end():
    for ball in (arb.nan(), arb(arb.pos_inf(), arb.pos_inf()), arb(arb.neg_inf(), arb.pos_inf())):
        assert iv.around(ball).signs == (-1, 0, 1)
