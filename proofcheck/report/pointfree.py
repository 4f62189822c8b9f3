"""Integrals and events as an author writes them, with no variable for the outcome. For printing only."""

from contextlib import suppress

from proofcheck.terms import (
    ONE,
    PROP,
    REAL,
    ZERO,
    Term,
    TermError,
    make,
    num,
    rational_value,
    show,
    substitute,
    subterms,
    var,
)
from proofcheck.terms.measures import COUNTING

PROBABILITY = "P"


def pointfree(term: Term) -> Term:
    """E(X^2), P(X > t) and `X >= 0 a.s.`, and no factor 1."""
    done: dict[Term, Term] = {}
    with suppress(TermError):
        for node in subterms(term):
            done[node] = _shortened(make(node.op, *(done[arg] for arg in node.args))) if node.args else node
    return done.get(term, term)


def _shortened(node: Term) -> Term:
    if node.op == "mul" and (factor := rational_value(node.args[0])) in (ONE, num(-1)):
        rest = make("mul", *node.args[1:]) if node.args[2:] else node.args[1]
        return rest if factor is ONE else make("neg", rest)
    if node.op == "integral" and node.args[1] is not COUNTING and node.args[1].op == "var":
        bound, measure, body = node.args
        if (bare := without_outcome(bound, body)) is None:
            return node
        if bare.op == "ite" and bare.args[1:] == (ONE, ZERO):
            return var(f"{measure}({told(bare.args[0])})", REAL)
        return var(f"E({told(bare)})" if measure.name == PROBABILITY else f"integral({told(bare)}, {measure})", REAL)
    return node


def without_outcome(bound: Term, body: Term) -> Term | None:
    """The body with f for each f(bound) and A for each `bound in A`, if the variable has no other use."""
    values = [node for node in subterms(body) if node.op == "apply" and node.args[1:] == (bound,)]
    named = {node: var(node.args[0].name, node.sort) for node in values if node.args[0].op == "var"}
    members = [node for node in subterms(body) if node.op == "member" and node.args[0] is bound]
    named |= {node: var(node.args[1].name, PROP) for node in members if node.args[1].op == "var"}
    bare = substitute(body, named)
    return None if bound in bare.free or not named else bare


def told(term: Term) -> str:
    """The text of a term that is pointfree already."""
    if term.op == "almost" and (bare := without_outcome(term.args[0], term.args[2])) is not None:
        measure = show(term.args[1])
        return f"{told(bare)} " + ("a.s." if measure == PROBABILITY else f"a.e. under {measure}")
    flags = [node for node in subterms(term) if node.op == "ite" and node.args[1:] == (ONE, ZERO)]
    # An indicator that mentions a bound variable is left alone by the substitution.
    return show(substitute(term, {node: var(f"indicator({show(node.args[0])})", node.sort) for node in flags}))
