"""Finding values for a bound variable, by matching what is said of it against the terms of a goal."""

from collections.abc import Iterable
from functools import lru_cache

from proofcheck.terms import NUMERIC, PROP, Term, is_scalar_node, make, subterms
from proofcheck.terms.operators import fits
from proofcheck.terms.reduction import normal
from proofcheck.terms.term import is_binder

Binding = dict[Term, Term]
QUANTIFIERS = ("forall", "exists")


def is_closed(term: Term) -> bool:
    """Does this part of a normal term stand by itself, with no variable that is bound further out?"""
    return not any(variable.name.startswith("ξ") for variable in term.free)


@lru_cache(maxsize=20_000)
def closed_parts(term: Term, deep: bool = True) -> tuple[Term, ...]:
    """The compound parts that are not scalar; if `deep`, also those under binders."""
    nodes = subterms(term, enter=lambda node: deep or not is_binder(node))
    return tuple(node for node in nodes if node.args and not is_scalar_node(node) and is_closed(node))


def _match(pattern: Term, term: Term, holes: frozenset[Term], found: Binding, bound: Binding) -> bool:
    if pattern in bound:
        return bound[pattern] is term
    head, arguments = pattern, list[Term]()
    while head.op == "apply" and head.args[1] in bound and head.args[1] not in arguments:
        head, arguments = head.args[0], [*arguments, head.args[1]]
    if head in holes and head not in bound:
        # An unknown function of bound variables is whatever the term makes of them.
        for argument in arguments:
            is_call = term.op == "apply" and term.args[1] is bound[argument] and term.args[1] not in term.args[0].free
            term = term.args[0] if is_call else make("lambda", bound[argument], term)
        return is_closed(term) and fits(term.sort, head.sort) and found.setdefault(head, normal(term)) is normal(term)
    if not pattern.args or pattern.op != term.op or len(pattern.args) != len(term.args):
        return pattern is term
    if not is_binder(pattern):
        return all(_match(p, t, holes, found, bound) for p, t in zip(pattern.args, term.args, strict=True))
    inner = {**bound, pattern.args[0]: term.args[0]}
    return (
        pattern.args[0].sort == term.args[0].sort
        and all(_match(p, t, holes, found, bound) for p, t in zip(pattern.args[1:-1], term.args[1:-1], strict=True))
        and _match(pattern.args[-1], term.args[-1], holes, found, inner)
    )


@lru_cache(maxsize=5000)
def patterns(binder: Term) -> tuple[frozenset[Term], dict[str, list[Term]]]:
    """The variables to solve for, and by operator the parts that would reveal the binder's own."""
    variable, body = binder.args[0], binder.args[-1]
    nested = subterms(body, enter=is_scalar_or_quantifier)
    holes = frozenset([variable, *(node.args[0] for node in nested if node.op in QUANTIFIERS)])
    table: dict[str, list[Term]] = {}
    for node in subterms(body, enter=lambda node: variable in node.free):
        revealing = node.args and variable in node.free and not is_scalar_or_quantifier(node)
        if revealing and all(each in holes or is_closed(each) for each in node.free):
            table.setdefault(node.op, []).append(node)
    table.pop("pair", None)
    # An unknown function alone, as in g(u), would match every call.
    calls = [call for call in table.pop("apply", ()) if not set(call.args) <= holes]
    return holes, {**table, "apply": calls} if calls else table


def is_scalar_or_quantifier(node: Term) -> bool:
    return is_scalar_node(node) or node.op in QUANTIFIERS


@lru_cache(maxsize=100_000)
def _revealed(binder: Term, term: Term) -> tuple[Term, ...]:
    holes, table = patterns(binder)
    values = []
    for pattern in table[term.op]:
        found: Binding = {}
        if _match(pattern, term, holes, found, {}) and binder.args[0] in found:
            values.append(found[binder.args[0]])
    return tuple(values)


def matches(binder: Term, terms: Iterable[Term]) -> list[Term]:
    """The values at which a part of the binder's body becomes one of these terms."""
    table = patterns(binder)[1]
    return list(dict.fromkeys(value for term in terms if term.op in table for value in _revealed(binder, term)))


@lru_cache(maxsize=50_000)
def sole_difference(left: Term, right: Term) -> tuple[Term, Term] | None:
    """The two closed terms, if there are such, that stand in the same places and make these differ."""
    found: dict[tuple[Term, Term], None] = {}

    def agree(one: Term, other: Term) -> bool:
        if one is other:
            return True
        alike = bool(one.args) and one.op == other.op and len(one.args) == len(other.args)
        whole = one is not left and is_closed(one) and is_closed(other)
        if whole and (not alike or one.sort in NUMERIC or one.sort.name == "measure"):
            found[one, other] = None
            return (
                len(found) == 1
                and one.sort != PROP
                and (one.sort == other.sort or {one.sort, other.sort} == {*NUMERIC})
            )
        return alike and all(map(agree, one.args, other.args))

    return next(iter(found)) if agree(left, right) and found else None


def with_hole(left: Term, right: Term, difference: tuple[Term, Term], hole: Term) -> Term:
    """What the two terms share, with the hole where they differ."""
    if left is right or (left, right) == difference:
        return left if left is right else hole
    return make(left.op, *(with_hole(a, b, difference, hole) for a, b in zip(left.args, right.args, strict=True)))
