"""Applying functions, opening sets, and giving bound variables standard names."""

from functools import lru_cache

from proofcheck.terms.domains import defined
from proofcheck.terms.measures import ENTROPIES, EXTREMA, part
from proofcheck.terms.operators import TRUE, conj, eq, fits, implies, is_whole
from proofcheck.terms.substitution import fresh, substitute
from proofcheck.terms.term import INT, NUMERIC, REAL, Term, TermError, is_binder, make


@lru_cache(maxsize=50_000)
def at(binder: Term, value: Term) -> Term:
    """The body of a binder, with this value for its variable."""
    bound, body = binder.args[0], binder.args[-1]
    if not fits(value.sort, bound.sort):
        raise TermError(f"`{value}` is not of the kind that is expected here")
    return reduced(substitute(body, {bound: value}))


def member(element: Term, collection: Term) -> Term:
    if element.sort == REAL and part(collection, "set") == INT:
        return conj(is_whole(element), member(make("floor", element), collection))
    return reduced(make("member", element, collection))


def equal(left: Term, right: Term) -> Term:
    """Equality of two terms of any sort."""
    if left.sort.name == right.sort.name == "pair":
        return conj(*(equal(reduced(make(op, left)), reduced(make(op, right))) for op in ("first", "second")))
    return eq(left, right) if left.sort in NUMERIC else make("same", left, right)


def quantified(op: str, *args: Term) -> Term:
    """A `forall` or an `almost`, unless there is nothing to say."""
    return TRUE if args[-1] is TRUE else make(op, *args)


@lru_cache(maxsize=50_000)
def reduced(term: Term) -> Term:
    """The term with no explicit function applied, no explicit set asked for a member, and no explicit pair split."""
    if not term.args:
        return term
    args = [reduced(arg) for arg in term.args]
    match term.op, args[0].op:
        case "apply", "lambda":
            return at(args[0], args[1])
        case "member", _ if args[1].op == "set":
            return at(args[1], args[0])
        case "first" | "second", "pair":
            return args[0].args[term.op == "second"]
        case "forall" | "exists", _ if args[0] not in args[1].free:
            return args[1]
        case "same", _ if args[0] is args[1]:
            return TRUE
        case "pair", "first" if args[1].op == "second" and args[0].args == args[1].args:
            return args[0].args[0]
    return make(term.op, *args)


@lru_cache(maxsize=50_000)
def _height(term: Term) -> int:
    return is_binder(term) + max(map(_height, term.args), default=0)


def normal(term: Term) -> Term:
    """One term for all those that differ only by `reduced` and by the names of bound variables."""
    return _renamed(reduced(term))


@lru_cache(maxsize=50_000)
def _renamed(term: Term) -> Term:
    if not _height(term):
        return term
    if not is_binder(term):
        return make(term.op, *map(_renamed, term.args))
    bound, *outer, body = term.args
    standard = fresh(f"ξ{_height(body) + 1}", [term], bound.sort)
    if standard is not bound:
        body = substitute(body, {bound: standard})
    return make(term.op, standard, *map(_renamed, outer), _renamed(body))


def meaningful(term: Term) -> Term:
    """Like `defined`, but it looks inside: integrands are integrable, and each sup and inf is a real number."""
    return defined(term, _beyond_scalars)


def _beyond_scalars(term: Term) -> Term:
    if term.op == "finite":
        return TRUE
    if not is_binder(term):
        return conj(*map(meaningful, term.args), term.args[1] >= 1 if term.op == "iid" else TRUE)
    bound, *outer, body = term.args
    if term.op in ENTROPIES:
        return conj(*map(meaningful, outer), make("finite", term))
    inside = meaningful(body)
    if not outer:
        return quantified("forall", bound, inside)
    if bound in outer[0].free:
        renamed = fresh(bound.name, term.args, bound.sort)
        return _beyond_scalars(make(term.op, renamed, *outer, at(term, renamed)))
    if term.op in EXTREMA:
        inside = quantified("forall", bound, implies(member(bound, outer[0]), inside))
    else:
        inside = quantified("almost", bound, outer[0], conj(inside, body >= 0) if term.op == "density" else inside)
    return conj(*map(meaningful, outer), inside, make("finite", term) if term.sort == REAL else TRUE)
