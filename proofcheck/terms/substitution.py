"""Capture-safe substitution, and fresh names."""

from collections.abc import Iterable, Mapping
from itertools import count

from proofcheck.terms.term import REAL, Sort, Term, is_binder, make, var, variables


def fresh(stem: str, avoiding: Iterable[Term], sort: Sort = REAL) -> Term:
    """A variable whose name is free in none of the terms."""
    taken = {v.name for v in variables(*avoiding)}
    return var(next(name for i in count() if (name := f"{stem}_{i}" if i else stem) not in taken), sort)


def substitute(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replace variables, or whole subterms, all at once. Bound variables are renamed where they would capture."""
    keys = None if any(not key.free for key in replacements) else set(variables(*replacements))
    return _replaced(term, replacements, keys, dict(replacements))


def _replaced(node: Term, replacements: Mapping[Term, Term], keys: set[Term] | None, done: dict[Term, Term]) -> Term:
    """What has none of the variables in `keys` stays as it is."""
    if node in done:
        return done[node]
    if not node.args or (keys is not None and keys.isdisjoint(node.free)):
        return node
    if is_binder(node):
        bound, *outer, body = node.args
        inner = {old: new for old, new in replacements.items() if bound not in old.free}
        if any(bound.name == v.name for v in variables(*inner.values())):
            renamed = fresh(bound.name, [body, *inner, *inner.values()], bound.sort)
            bound, body = renamed, substitute(body, {bound: renamed})
        args = [bound, *[_replaced(arg, replacements, keys, done) for arg in outer], substitute(body, inner)]
    else:
        args = [_replaced(arg, replacements, keys, done) for arg in node.args]
    done[node] = make(node.op, *args)
    return done[node]
