"""What is true of an atom by the definition of its function."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from proofcheck.terms import (
    FUNCTIONS,
    ONE,
    PI,
    TRUE,
    ZERO,
    Term,
    conj,
    disj,
    domain,
    eq,
    exp,
    implies,
    log,
    make,
    negate,
    num,
    sqrt,
)

EXPANSIONS: dict[str, Callable[[Term], Term]] = {
    "sqrt": lambda x: x ** num(Fraction(1, 2)),
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "tanh": lambda x: (exp(2 * x) - 1) / (exp(2 * x) + 1),
    "tan": lambda x: make("sin", x) / make("cos", x),
}
"""Each expansion has a guard wherever the function is undefined."""
_ODD = ("sin", "atan", "erf")
_INVERSE_VALUES = {("atan", 1): PI / 4, ("asin", 0): ZERO, ("asin", 1): PI / 2, ("asin", -1): -PI / 2,
                   ("acos", 1): ZERO, ("acos", 0): PI / 2, ("acos", -1): PI}  # fmt: skip
_SINES = {0: ZERO, 2: ONE / 2, 3: sqrt(2) / 2, 4: sqrt(3) / 2, 6: ONE}
"""By twelfths of pi."""


def special_value(call: Term, *, negative: bool) -> Term | None:
    """A simpler term for a call with normal arguments. `negative`: the first has a negative coefficient."""
    if len(call.args) != 1:
        return None
    name, x = call.op, call.args[0]
    if negative and name in (*_ODD, "cos"):
        return make(name, -x) if name == "cos" else -make(name, -x)
    if name in ("sin", "cos") and (twelfths := _twelfths_of_pi(x)) is not None:
        turn, angle = divmod(twelfths + 6 * (name == "cos"), 12)
        value = _SINES.get(min(angle, 12 - angle))
        return -value if value is not None and turn % 2 else value
    if x.op == "num":
        return ZERO if name in _ODD and x is ZERO else _INVERSE_VALUES.get((name, x.value))  # type: ignore[arg-type]
    return None


def _twelfths_of_pi(x: Term) -> int | None:
    if x in (ZERO, PI):
        return 12 * (x is PI)
    if x.op == "mul" and x.args[0].op == "num" and x.args[1:] == (PI,) and (12 * x.args[0].value).denominator == 1:
        return int(12 * x.args[0].value)
    return None


def same_sign(left: Term, right: Term, left_origin: Term = ZERO, right_origin: Term = ZERO) -> Term:
    """`left - left_origin` and `right - right_origin` have the same sign."""
    relations = ("gt", "ge", "lt", "le")
    return conj(*(implies(make(op, left, left_origin), make(op, right, right_origin)) for op in relations))


@lru_cache(maxsize=5000)
def definition(atom: Term) -> Term:
    args = atom.args
    match atom.op:
        case "exp":
            return conj(atom > 0, same_sign(args[0], atom, right_origin=ONE))
        case "log":
            return implies(args[0] > 0, same_sign(args[0], atom, left_origin=ONE))
        case "abs":
            x = args[0]
            return conj(atom >= 0, implies(x >= 0, eq(atom, x)), implies(x < 0, eq(atom, -x)), _strictly(x, atom))
        case "min" | "max":
            bounds = (atom <= arg if atom.op == "min" else atom >= arg for arg in args)
            signs = (
                implies(conj(*(make(op, arg, 0) for arg in args)), make(op, atom, 0)) for op in ("gt", "ge", "lt", "le")
            )
            return conj(*bounds, disj(*(eq(atom, arg) for arg in args)), *signs)
        case "ite":
            natural = implies(conj(args[1] >= 0, args[2] >= 0), atom >= 0)
            return conj(implies(args[0], eq(atom, args[1])), implies(negate(args[0]), eq(atom, args[2])), natural)
        case "pow":
            return _power_definition(atom, *args)
    return implies(domain(atom), FUNCTIONS[atom.op].bounds(atom, *args)) if atom.op in FUNCTIONS else TRUE


def _strictly(x: Term, size: Term) -> Term:
    return implies(make("ne", x, 0), size > 0)


def _power_definition(atom: Term, base: Term, exponent: Term) -> Term:
    signs = conj(implies(base > 0, atom > 0), implies(conj(base >= 0, exponent >= 0), atom >= 0))
    if exponent.op == "num" and exponent.value.numerator == 1 and exponent.value.denominator <= 12:
        return signs  # a root, whose equation the ring keeps
    return conj(
        signs,
        implies(base > 0, eq(atom, exp(exponent * log(base)))),
        implies(conj(eq(base, 0), exponent > 0), eq(atom, 0)),
        implies(eq(exponent, 0), eq(atom, 1)),
    )
