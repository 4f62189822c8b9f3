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
    done = dict(replacements)
    keys = None if any(not key.free for key in done) else set(variables(*done))

    def visit(node: Term) -> Term:
        if node not in done:
            if not node.args or (keys is not None and keys.isdisjoint(node.free)):
                return node
            done[node] = under_binder(node) if is_binder(node) else make(node.op, *map(visit, node.args))
        return done[node]

    def under_binder(node: Term) -> Term:
        bound, *outer, body = node.args
        inner = {old: new for old, new in replacements.items() if bound not in old.free}
        if any(bound.name == v.name for v in variables(*inner.values())):
            renamed = fresh(bound.name, [body, *inner, *inner.values()], bound.sort)
            bound, body = renamed, substitute(body, {bound: renamed})
        return make(node.op, bound, *map(visit, outer), substitute(body, inner))

    return visit(term)
