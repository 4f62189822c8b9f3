"""Where a term means something."""

from collections.abc import Callable
from functools import lru_cache

from proofcheck.terms.functions import FUNCTIONS
from proofcheck.terms.operators import (
    ARITHMETIC,
    ASYMPTOTIC,
    CONNECTIVES,
    FALSE,
    SIGNS,
    TRUE,
    conj,
    disj,
    implies,
    is_whole,
    ne,
    negate,
)
from proofcheck.terms.term import INT, NUMERIC, Term, num


def is_scalar_node(term: Term) -> bool:
    """Is the top of this term plain real arithmetic or logic?"""
    if term.op == "var":
        return term.sort in NUMERIC
    return term.op in ARITHMETIC or term.op in FUNCTIONS or term.op in (*SIGNS, *CONNECTIVES, "ite")


def domain(term: Term) -> Term:
    """The condition on the arguments' values under which the top operation of the term is defined."""
    if term.op == "div":
        return _settled(ne(term.args[1], 0))
    if term.op == "pow":
        return _power_domain(*term.args)
    return _settled(FUNCTIONS[term.op].domain(*term.args)) if term.op in FUNCTIONS else TRUE


def _power_domain(base: Term, exponent: Term) -> Term:
    if exponent.sort == INT:
        return disj(_settled(ne(base, 0)), _settled(exponent >= 0))
    if (constant := rational_value(exponent)) is not None and constant.value.denominator > 1:
        return _settled(base >= 0 if constant.value > 0 else base > 0)
    return disj(_settled(base > 0), conj(base >= 0, exponent > 0), conj(base < 0, is_whole(exponent)))


def rational_value(term: Term) -> Term | None:
    """The number that a signed fraction of numerals, such as -(1/2), stands for."""
    if term.op not in ("neg", "div"):
        return term if term.op == "num" else None
    values = [value.value for arg in term.args if (value := rational_value(arg)) is not None]
    if len(values) < len(term.args) or values[1:] == [0]:
        return None
    return num(-values[0] if term.op == "neg" else values[0] / values[1])


def _settled(condition: Term) -> Term:
    """Decide comparisons between numerals, which would only clutter a domain."""
    if condition.op == "and":
        return conj(*map(_settled, condition.args))
    if condition.op in SIGNS:
        left, right = map(rational_value, condition.args)
        if left is not None and right is not None:
            sign = (left.value > right.value) - (left.value < right.value)
            return TRUE if sign in SIGNS[condition.op] else FALSE
    return condition


@lru_cache(maxsize=20_000)
def defined(term: Term, beyond: Callable[[Term], Term] | None = None) -> Term:
    """The formula that holds exactly where every scalar operation in the term is defined.

    `and`, `or`, `implies` and `ite` look at a later argument only where the earlier ones leave it to decide.
    What is not scalar, such as an integral, counts as an opaque value: its layer answers for it, in `beyond`.
    """
    if term.op in ("and", "or", "implies"):
        conditions, reached = [], TRUE
        for arg in term.args:
            conditions.append(implies(reached, defined(arg, beyond)))
            reached = conj(reached, negate(arg) if term.op == "or" else arg)
        return conj(*conditions)
    if term.op == "ite":
        test, (asked, yes, no) = term.args[0], [defined(arg, beyond) for arg in term.args]
        return conj(asked, implies(test, yes), implies(negate(test), no))
    if is_scalar_node(term) or term.op in ASYMPTOTIC or term.op == "apply":
        return conj(*(defined(arg, beyond) for arg in term.args), domain(term))
    return beyond(term) if beyond else TRUE
