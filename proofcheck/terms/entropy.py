"""Covering and packing numbers.

    covering(z, K, radius, rho)     the least number of centres y with each x of K having rho <= radius at z = (x, y)
    packing(z, K, radius, rho)      the greatest number of points of K with rho > radius at every two distinct ones

A centre is any thing of the sort of K's elements. Where rho is undefined it counts as infinite. Either number is
defined when it is finite.
"""

from proofcheck.terms.measures import pairs, part
from proofcheck.terms.operators import Args, expect
from proofcheck.terms.printing import ATOM, FORMS, Printed, Shown
from proofcheck.terms.substitution import fresh
from proofcheck.terms.term import INT, NUMERIC, OPERATORS, Operator, Sort, Term, TermError, make

ENTROPIES = ("covering", "packing")


def _sort_of(args: Args) -> Sort:
    if len(args) != 4:
        raise TermError("a covering or packing number takes a set, a distance and a radius")
    bound, collection, radius, rho = args
    if bound.sort != pairs(part(collection, "set"), part(collection, "set")):
        raise TermError(f"the distance must take two elements of `{collection}`")
    expect("a radius", (radius,), NUMERIC, 1)
    expect("a distance", (rho,), NUMERIC, 1)
    return INT


def entropy(op: str, collection: Term, rho: Term, radius: Term) -> Term:
    """The covering or packing number of a set, for a function `rho` of two arguments."""
    if rho.op == "lambda":
        return make(op, rho.args[0], collection, radius, rho.args[1])
    bound = fresh("z", [rho], part(rho, "function"))
    return make(op, bound, collection, radius, make("apply", rho, bound))


def _printed(term: Term, at: Shown) -> Printed:
    bound, collection, radius, rho = term.args
    plain = rho.op == "apply" and rho.args[1:] == (bound,) and bound not in rho.args[0].free
    function = rho.args[0] if plain else make("lambda", bound, rho)
    return f"{term.op}({at(collection, 0)}, {at(function, 0)}, {at(radius, 0)})", ATOM


OPERATORS.update(dict.fromkeys(ENTROPIES, Operator(_sort_of, binds=True)))
FORMS.update(dict.fromkeys(ENTROPIES, _printed))
