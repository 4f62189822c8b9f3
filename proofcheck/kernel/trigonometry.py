"""Axioms for the trigonometric functions and their inverses."""

from proofcheck.kernel.axioms import axiom
from proofcheck.kernel.replay import require
from proofcheck.terms import INT, PI, Term, conj, domain, eq, implies, sqrt
from proofcheck.terms.functions import acos, asin, atan, cos, sin


@axiom
def pythagoras(u: Term) -> Term:
    """sin(u)^2 + cos(u)^2 = 1."""
    return eq(sin(u) ** 2 + cos(u) ** 2, 1)


@axiom
def angle_sum(u: Term, v: Term) -> Term:
    """The sine and cosine of u + v."""
    return conj(eq(sin(u + v), sin(u) * cos(v) + cos(u) * sin(v)), eq(cos(u + v), cos(u) * cos(v) - sin(u) * sin(v)))


@axiom
def whole_turns(k: Term) -> Term:
    """sin(2*pi*k) = 0 and cos(2*pi*k) = 1 for an integer k."""
    require(k.sort == INT, "not an integer")
    return conj(eq(sin(2 * PI * k), 0), eq(cos(2 * PI * k), 1))


@axiom
def inverse_angle(angle: Term) -> Term:
    """The sine and cosine of asin(x), acos(x) or atan(x)."""
    require(angle.op in (asin.name, acos.name, atan.name), "not an inverse trigonometric function")
    x = angle.args[0]
    root = sqrt(1 + x**2 if angle.op == "atan" else 1 - x**2)
    sine, cosine = {"asin": (x, root), "acos": (root, x), "atan": (x / root, 1 / root)}[angle.op]
    return implies(domain(angle), conj(eq(sin(angle), sine), eq(cos(angle), cosine)))


@axiom
def atan_sum(u: Term, v: Term) -> Term:
    """atan(u) + atan(v), where u*v <= 1."""
    angle = atan(u) + atan(v)
    return conj(
        implies(u * v < 1, eq(angle, atan((u + v) / (1 - u * v)))),
        implies(conj(eq(u * v, 1), u > 0), eq(angle, PI / 2)),
        implies(conj(eq(u * v, 1), u < 0), eq(angle, -PI / 2)),
    )


@axiom
def same_angle(u: Term, v: Term) -> Term:
    """Angles less than a turn apart, with the same sine and cosine, are equal."""
    return implies(conj(u - v < 2 * PI, v - u < 2 * PI, eq(sin(u), sin(v)), eq(cos(u), cos(v))), eq(u, v))
