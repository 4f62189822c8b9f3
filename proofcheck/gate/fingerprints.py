"""Short digests of what a formula means. They ignore order, grouping and the names of bound variables."""

import hashlib
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from proofcheck.terms import Obligation, Term, make, num
from proofcheck.terms.reduction import normal

LENGTH = 12
_ASSOCIATIVE = ("add", "and", "or", "min", "max")
SYMMETRIC = (*_ASSOCIATIVE, "eq", "ne", "asymp", "same", "iff")


def digest(*parts: object, length: int = LENGTH) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:length]


class Product(NamedTuple):
    coefficient: Fraction
    above: tuple[Term, ...]
    below: tuple[Term, ...]


def as_product(term: Term) -> Product:
    """Nothing is cancelled, and no quotient is inverted, so the product is defined just where the term is."""
    if term.op == "num":
        return Product(term.value, (), ())
    if term.op not in ("neg", "mul", "div"):
        return Product(Fraction(1), (term,), ())
    parts = list(map(as_product, term.args))
    if term.op == "div":
        divisor = parts.pop()
        is_plain = divisor.coefficient and not divisor.below
        inverse = Product(1 / divisor.coefficient, (), divisor.above) if is_plain else None
        parts.append(inverse or Product(Fraction(1), (), term.args[1:]))
    coefficient = Fraction(-1 if term.op == "neg" else 1)
    for part in parts:
        coefficient *= part.coefficient
    return Product(coefficient, sum((part.above for part in parts), ()), sum((part.below for part in parts), ()))


def opened(term: Term) -> tuple[str, tuple[Term, ...]]:
    """The operator and its operands, in one form for those that can be written in two."""
    if term.op in ("ge", "gt"):
        return {"ge": "le", "gt": "lt"}[term.op], term.args[::-1]
    if term.op == "sqrt":
        return "pow", (*term.args, num(Fraction(1, 2)))
    if term.op == "neg" and term.args[0].op == "add":
        return opened(make("add", *(-each for each in term.args[0].args)))
    if term.op in _ASSOCIATIVE:
        inner = [(arg, *opened(arg)) for arg in term.args]
        return term.op, tuple(each for arg, op, args in inner for each in (args if op == term.op else (arg,)))
    return term.op, term.args


@lru_cache(maxsize=100_000)
def shape_of(term: Term) -> str:
    """For a term whose bound variables have their standard names."""
    if term.op == "var":
        return digest("var", term.name, term.sort, length=32)
    op, args = opened(term)
    if op not in ("num", "neg", "mul", "div"):
        return digest(op, *(sorted if op in SYMMETRIC else list)(map(shape_of, args)), length=32)
    coefficient, above, below = as_product(term)
    if coefficient == 1 and len(above) == 1 and not below:
        return shape_of(above[0])
    scale = f"{coefficient.numerator:x}/{coefficient.denominator:x}"
    return digest(scale, *sorted(map(shape_of, above)), "over", *sorted(map(shape_of, below)), length=32)


def meaning_of(term: Term) -> str:
    return shape_of(normal(term))[:LENGTH]


def problem_of(obligation: Obligation, more: Iterable[object] = ()) -> str:
    """Two obligations with the same fingerprint have the same verdict. `more` is whatever else that depends on."""
    limit = obligation.limit and (*map(meaning_of, obligation.limit[:2]), obligation.limit.side)
    premises = sorted({meaning_of(premise) for premise in obligation.premises})
    return digest(meaning_of(obligation.claim), premises, limit, sorted(obligation.fixed), *more)
