"""Cutting a function of one real variable into pieces that have antiderivatives."""

from collections.abc import Callable, Iterator

from proofcheck.search.isolation import folded
from proofcheck.search.measure.shapes import monomial_term, polynomial, tidy
from proofcheck.terms import (
    FALSE,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    TermError,
    conj,
    disj,
    exp,
    is_scalar_node,
    log,
    make,
    negate,
    substitute,
    subterms,
    total,
)

MOST_CUTS = 8
_PRIMITIVES: dict[str, Callable[[Term], Term]] = {
    "exp": exp,
    "cos": lambda u: make("sin", u),
    "sin": lambda u: -make("cos", u),
}


def _linear(term: Term, t: Term) -> tuple[Term, Term]:
    """The slope and the value at 0. Raises TermError if the term is not linear."""
    parts = polynomial(term, lambda node: t in node.free)
    if not set(parts) <= {(), (t,)}:
        raise TermError("not linear")
    return parts.get((t,), ZERO), parts.get((), ZERO)


def _primitive(monomial: tuple[Term, ...], t: Term) -> Term:
    if set(monomial) <= {t}:
        return monomial_term((*monomial, t)) / (len(monomial) + 1)
    atom = monomial_term(monomial)
    if atom.op in _PRIMITIVES:
        return _PRIMITIVES[atom.op](atom.args[0]) / _linear(atom.args[0], t)[0]
    if atom.op == "div" and t not in atom.args[0].free:
        top, bottom = atom.args
        if bottom.op == "pow":
            return top * _primitive((bottom.args[0] ** folded(-bottom.args[1]),), t)
        return top * log(bottom) / _linear(bottom, t)[0]
    if atom.op == "pow" and t not in atom.args[1].free:
        raised = folded(atom.args[1] + 1)
        return atom.args[0] ** raised / (raised * _linear(atom.args[0], t)[0])
    raise TermError("no antiderivative is known")


def _simplified(term: Term) -> Term:
    """The term without the choices that `true` and `false` have settled."""
    if not term.args or not is_scalar_node(term):
        return term
    args = [_simplified(arg) for arg in term.args]
    if term.op == "ite" and (args[0] in (TRUE, FALSE) or args[1] is args[2]):
        return args[2] if args[0] is FALSE else args[1]
    if term.op == "and":
        return FALSE if FALSE in args else conj(*args)
    if term.op == "mul" and ZERO in args:
        return ZERO
    return disj(*args) if term.op == "or" else negate(args[0]) if term.op == "not" else make(term.op, *args)


def _corner(node: Term) -> tuple[Term, dict[int, Term]] | None:
    """A term whose sign decides what this node is, and what it is for each sign."""
    if node.op in SIGNS:
        return node.args[0] - node.args[1], {sign: TRUE if sign in SIGNS[node.op] else FALSE for sign in (-1, 1)}
    if node.op == "abs":
        return node.args[0], {-1: -node.args[0], 1: node.args[0]}
    if node.op in ("min", "max") and len(node.args) == 2:
        return node.args[0] - node.args[1], dict(zip((-1, 1) if node.op == "min" else (1, -1), node.args, strict=True))
    return None


def _cells(body: Term, t: Term, sides: dict[Term, int]) -> Iterator[tuple[dict[Term, int], Term]]:
    """The body on each side of each of its corners."""
    nodes = subterms(body, enter=lambda node: t in node.free and is_scalar_node(node))
    node, corner = next(((n, c) for n in nodes if t in n.free and (c := _corner(n))), (body, None))
    if corner is None:
        yield sides, body
        return
    slope, offset = _linear(corner[0], t)
    if slope.op != "num" or slope is ZERO or len(sides) > MOST_CUTS:
        raise TermError("the corners cannot be placed")
    root = tidy(-offset / slope)
    for side in (sides[root],) if root in sides else (1, -1):
        empty = root.op == "num" and any(
            other.op == "num" and own == -side and side * (root.value - other.value) >= 0
            for other, own in sides.items()
        )
        if not empty:
            settled = substitute(body, {node: corner[1][side if slope.value > 0 else -side]})
            yield from _cells(_simplified(settled), t, {**sides, root: side})


def pieces(body: Term, t: Term) -> list[Term] | None:
    """The arguments of the law `antiderivatives`: a lower end, an upper end and an antiderivative for each piece."""
    found: list[Term] = []
    try:
        for sides, value in _cells(body, t, {}):
            if parts := polynomial(value, lambda node: t in node.free):
                for op, side in (("max", 1), ("min", -1)):
                    ends = [root for root, own in sides.items() if own == side]
                    found.append(ends[0] if len(ends) == 1 else folded(make(op, *ends)))
                found.append(make("lambda", t, folded(total(c * _primitive(m, t) for m, c in parts.items()))))
    except TermError:
        return None
    return found
