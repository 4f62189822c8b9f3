"""The axioms. Each takes terms or small integers, and returns a formula that is true for all values."""

from collections.abc import Callable
from fractions import Fraction
from math import factorial

from proofcheck.kernel.definitions import same_sign
from proofcheck.kernel.replay import Rejected, number, require
from proofcheck.terms import (
    FUNCTIONS,
    INT,
    NUMERIC,
    Term,
    conj,
    disj,
    domain,
    eq,
    exp,
    implies,
    is_whole,
    log,
    make,
    ne,
    num,
    total,
)
from proofcheck.terms.term import is_binder

AXIOMS: dict[str, Callable[..., Term]] = {}


def axiom(function: Callable[..., Term]) -> Callable[..., Term]:
    if AXIOMS.setdefault(function.__name__, function) is not function:
        raise ValueError(f"there are two axioms named {function.__name__}")
    return function


def axiom_instance(name: str, *args: object) -> Term:
    require(name in AXIOMS, "unknown axiom")
    return AXIOMS[name](*(arg if type(arg) is int else number(arg) for arg in args))


@axiom
def log_order(a: Term, b: Term) -> Term:
    """Positive numbers compare as their logarithms do."""
    return implies(conj(a > 0, b > 0), same_sign(a, log(a), b, log(b)))


@axiom
def monotone(first: Term, second: Term) -> Term:
    """Two values of one function compare as the function table says."""
    require(first.op == second.op and first.op in FUNCTIONS and len(first.args) == len(second.args) == 1, "not alike")
    (x,), (y,) = first.args, second.args
    match FUNCTIONS[first.op].shape:
        case "increasing":
            order = same_sign(x, first, y, second)
        case "decreasing":
            order = same_sign(y, first, x, second)
        case "valley":
            order = same_sign(make("abs", x), first, make("abs", y), second)
        case "nondecreasing":
            order = conj(implies(x <= y, first <= second), implies(y <= x, second <= first))
        case _:
            raise Rejected(f"{first.op} is not monotone")
    return implies(conj(domain(first), domain(second)), order)


@axiom
def congruence(first: Term, second: Term) -> Term:
    """A function has equal values at equal arguments."""
    require(first.op == second.op and len(first.args) == len(second.args) > 0 and not is_binder(first), "not alike")
    pairs = [(a, b) for a, b in zip(first.args, second.args, strict=True) if a is not b]
    require(all(a.sort in NUMERIC and b.sort in NUMERIC for a, b in pairs), "only numbers can be compared")
    return implies(conj(*(eq(a, b) for a, b in pairs)), eq(first, second))


@axiom
def tangent(u: Term) -> Term:
    """exp(u) >= 1 + u, with equality only at 0."""
    return conj(exp(u) >= 1 + u, implies(ne(u, 0), exp(u) > 1 + u))


@axiom
def exp_taylor(u: Term, degree: int) -> Term:
    """exp(u) minus its Taylor polynomial has the sign of the next power of u."""
    require(type(degree) is int and 0 <= degree <= 30, "the degree is out of range")
    taylor = total(num(Fraction(1, factorial(k))) * u**k for k in range(degree + 1))
    return same_sign(u ** (degree + 1), exp(u), right_origin=taylor)


@axiom
def enclosure(constant: Term, bits: int) -> Term:
    """A constant lies between the bounds that Arb computes for it."""
    from proofcheck.kernel.enclosure import constant_bounds

    require(not constant.free and type(bits) is int and 1 <= bits <= 4096, "not a constant, or too precise")
    bounds = constant_bounds(constant, bits)
    if bounds is None:
        raise Rejected("the constant has no enclosure")
    return conj(constant >= num(bounds[0]), constant <= num(bounds[1]))


@axiom
def discrete(a: Term, b: Term) -> Term:
    """Distinct integers differ by at least 1."""
    return implies(conj(is_whole(a), is_whole(b)), conj(implies(a < b, a + 1 <= b), implies(b < a, b + 1 <= a)))


@axiom
def power_step(base: Term, n: Term) -> Term:
    """base^(n+1) = base^n * base, for an integer n and a base of any sign."""
    return implies(conj(is_whole(n), disj(ne(base, 0), n >= 0)), eq(base ** (n + 1), base**n * base))


@axiom
def power_laws(a: Term, b: Term, n: Term, m: Term) -> Term:
    """The laws of powers, for integer exponents and nonzero bases of any sign."""
    laws = conj(eq(a ** (n + m), a**n * a**m), eq((a * b) ** n, a**n * b**n), eq((a**n) ** m, a ** (n * m)))
    return implies(conj(is_whole(n), is_whole(m), ne(a, 0), ne(b, 0)), laws)


@axiom
def power_size(base: Term, n: Term) -> Term:
    """For an integer n, base^n is |base|^n if n is even, and has the sign of the base if it is odd."""
    size, even = make("abs", base) ** n, eq(2 * make("floor", n / 2), n)
    signed = conj(implies(disj(even, base > 0), eq(base**n, size)), disj(even, base > 0, eq(base**n, -size)))
    return implies(conj(is_whole(n), ne(base, 0)), conj(eq(make("abs", base**n), size), signed))


@axiom
def whole_power(base: Term, n: Term) -> Term:
    """A natural power of an integer is an integer."""
    require(base.sort == n.sort == INT, "not integers")
    return implies(n >= 0, is_whole(base**n))
