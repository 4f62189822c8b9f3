"""Distances that are symmetric and satisfy the triangle inequality by their very form."""

from proofcheck.terms import ONE, TRUE, Term, conj, eq, fresh, make, num, substitute
from proofcheck.terms.entropy import distance_in


def metric_conditions(count: Term) -> Term | None:
    """What makes the distance in a covering number a pseudometric. None if its form is not known.

    The forms are |F(x) - F(y)|, its supremum over a set, its norm in L^p for p >= 1, and the Euclidean distance.
    """
    pair, (rho, _) = count.args[0], distance_in(count)
    if rho.op == "distance":
        return TRUE if _is_difference(pair, *rho.args) else None
    outer = ONE
    if rho.op in ("sqrt", "pow"):
        rho, outer = rho.args[0], rho.args[1] if rho.op == "pow" else ONE / 2
    over = rho.op
    if over in ("integral", "sup"):
        bound, domain, rho = rho.args
        if bound is pair or pair in domain.free:
            return None
        if over == "integral" and rho.op == "ite" and pair not in rho.args[0].free and rho.args[2] is num(0):
            rho = rho.args[1]
    rho, inner = rho.args if rho.op == "pow" else (rho, ONE)
    if rho.op == "abs":
        rho = rho.args[0]
    elif inner is not num(2):
        return None
    if rho.op != "add" or len(rho.args) != 2 or rho.args[1].op != "neg" or pair in (*inner.free, *outer.free):
        return None
    if not _is_difference(pair, rho.args[0], rho.args[1].args[0]):
        return None
    if over in ("integral", "sup") and bound in inner.free:
        return None
    return conj(inner >= 1, eq(inner * outer, 1))


def _is_difference(pair: Term, left: Term, right: Term) -> bool:
    """Are these one and the same expression, of the pair's first and of its second?"""
    point = fresh("point", [pair, left, right], pair.sort.parts[0])
    one, other = (substitute(side, {make(op, pair): point}) for op, side in (("first", left), ("second", right)))
    return one is other and pair not in one.free
