"""Covering and packing numbers.

    covering(z, K, radius, gap)     the least number of centres y such that each x of K is near one of them
    packing(z, K, radius, gap)      the greatest number of points of K of which no one is near another

The gap is the pair of a distance `rho` and the indicator that it is defined, both at z = (x, y). Then x is near y if
rho is defined and at most the radius. A centre is any thing of the sort of K's elements. Either number is defined
when it is finite.
"""

from functools import lru_cache

from proofcheck.terms.measures import ENTROPIES, indicator, pairs, part
from proofcheck.terms.operators import ONE, ZERO, Args, conj, eq, expect
from proofcheck.terms.printing import ATOM, FORMS, Printed, Shown
from proofcheck.terms.reduction import meaningful, normal, reduced
from proofcheck.terms.substitution import fresh, substitute
from proofcheck.terms.term import INT, NUMERIC, OPERATORS, REAL, Operator, Sort, Term, TermError, make, var


def _sort_of(args: Args) -> Sort:
    if len(args) != 4 or args[3].op != "pair":
        raise TermError("a covering or packing number takes a set, a distance and a radius")
    bound, collection, radius, gap = args
    if bound.sort != pairs(part(collection, "set"), part(collection, "set")):
        raise TermError(f"the distance must take two elements of `{collection}`")
    expect("a radius", (radius,), NUMERIC, 1)
    expect("a distance", gap.args, NUMERIC, 2)
    return INT


def entropy(op: str, collection: Term, rho: Term, radius: Term) -> Term:
    """The covering or packing number of a set, for a function `rho` of two arguments."""
    bound = fresh("z", [rho], part(rho, "function"))
    if bound.sort == pairs(REAL, REAL):
        collection = _as_reals(collection)
    return make(op, bound, collection, radius, _gap(reduced(make("apply", rho, bound))))


def _as_reals(collection: Term) -> Term:
    """A list of whole numbers, such as {0, 1}, as a set of reals."""
    if collection.op != "set" or collection.args[0].sort != INT:
        return collection
    whole, condition = collection.args
    options = condition.args if condition.op == "or" else (condition,)
    if not all(
        o.op == "eq" and o.args[0] is whole and o.args[1].op == "num" and o.args[1].sort == INT for o in options
    ):
        return collection
    return make("set", x := var(whole.name), substitute(condition, {whole: x}))


def _gap(distance: Term) -> Term:
    return make("pair", distance, indicator(meaningful(distance)))


@lru_cache(maxsize=20_000)
def with_domains(term: Term) -> Term:
    """Say afresh where each distance is defined, once an abbreviation has been given a formula for it."""
    args = [with_domains(arg) for arg in term.args]
    if term.op in ENTROPIES:
        args[3] = _gap(args[3].args[0])
    return make(term.op, *args) if args else term


def distance_in(count: Term) -> tuple[Term, Term]:
    """The distance that a covering or packing number uses, and the condition under which it is defined."""
    rho, flag = count.args[3].args
    return rho, flag.args[0] if flag.op == "ite" and flag.args[1:] == (ONE, ZERO) else eq(flag, 1)


def has_own_domain(count: Term) -> bool:
    """Does the distance count as defined just where its formula is? It does in every term that is read."""
    rho, is_defined = distance_in(count)
    return normal(is_defined) is normal(meaningful(rho))


def near(count: Term, one: Term, other: Term) -> Term:
    at = {count.args[0]: make("pair", one, other)}
    rho, is_defined = (reduced(substitute(each, at)) for each in distance_in(count))
    return conj(is_defined, rho <= count.args[2])


def recounted(count: Term, op: str, radius: Term) -> Term:
    """The covering or packing number of the same set, for the same distance."""
    return make(op, *count.args[:2], radius, count.args[3])


def _printed(term: Term, at: Shown) -> Printed:
    (bound, collection, radius, _), (rho, _) = term.args, distance_in(term)
    plain = rho.op == "apply" and rho.args[1:] == (bound,) and bound not in rho.args[0].free
    function = rho.args[0] if plain else make("lambda", bound, rho)
    return f"{term.op}({at(collection, 0)}, {at(function, 0)}, {at(radius, 0)})", ATOM


OPERATORS.update(covering=Operator(_sort_of, binds=True), packing=Operator(_sort_of, binds=True))
FORMS.update(covering=_printed, packing=_printed)
