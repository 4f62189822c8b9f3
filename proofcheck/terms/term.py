"""Immutable terms and formulas, kept as written.

Equal terms are one object, so `is`, `==` and hashing cost nothing. The hash is an address: iterate over
dicts and tuples of terms, never over sets, or results will differ from run to run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn
from weakref import WeakValueDictionary

MAX_DEPTH = 200


class TermError(ValueError):
    """The arguments do not fit the operator."""


class Sort(NamedTuple):
    """What kind of thing a term is. A function's `parts` are its argument sorts, then its result's."""

    name: str
    parts: tuple[Sort, ...] = ()


REAL = Sort("real")
INT = Sort("int")
PROP = Sort("prop")
NUMERIC = (REAL, INT)


class Operator(NamedTuple):
    """`sort_of` gives the result's sort, or raises TermError. A binder binds its first argument in its last."""

    sort_of: Callable[[tuple[Term, ...]], Sort]
    binds: bool = False


OPERATORS: dict[str, Operator] = {}


class Term:
    """A node: a number (`op` "num"), a variable ("var"), or an operator with arguments."""

    __slots__ = ("__weakref__", "args", "depth", "free", "name", "op", "sort", "value")

    op: str
    args: tuple[Term, ...]
    sort: Sort
    name: str
    value: Fraction
    depth: int
    free: tuple[Term, ...]
    """The free variables, in order of first appearance."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value: compare with `is None`, or combine with conj, disj and negate")

    def __reduce__(self) -> tuple[Any, ...]:
        if self.op == "num":
            return num, (self.value,)
        return (var, (self.name, self.sort)) if self.op == "var" else (make, (self.op, *self.args))

    def __repr__(self) -> str:
        from proofcheck.terms.printing import show

        return show(self)

    def __add__(self, other: Operand) -> Term:
        return make("add", self, other)

    def __radd__(self, other: Operand) -> Term:
        return make("add", other, self)

    def __sub__(self, other: Operand) -> Term:
        return make("add", self, make("neg", other))

    def __rsub__(self, other: Operand) -> Term:
        return make("add", other, -self)

    def __neg__(self) -> Term:
        return make("neg", self)

    def __mul__(self, other: Operand) -> Term:
        return make("mul", self, other)

    def __rmul__(self, other: Operand) -> Term:
        return make("mul", other, self)

    def __truediv__(self, other: Operand) -> Term:
        return make("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return make("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return make("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return make("pow", other, self)

    def __lt__(self, other: Operand) -> Term:
        return make("lt", self, other)

    def __le__(self, other: Operand) -> Term:
        return make("le", self, other)

    def __gt__(self, other: Operand) -> Term:
        return make("gt", self, other)

    def __ge__(self, other: Operand) -> Term:
        return make("ge", self, other)


Operand = Term | int | Fraction
_interned: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def _new(key: tuple[Any, ...], **fields: object) -> Term:
    term = Term()
    for field, value in fields.items():
        object.__setattr__(term, field, value)
    _interned[key] = term
    return term


def num(value: int | Fraction) -> Term:
    if not isinstance(value, int | Fraction):
        raise TermError(f"numbers are exact, and {value!r} is not")
    key = ("num", value.numerator, value.denominator)
    if (term := _interned.get(key)) is None:
        sort = INT if value.denominator == 1 else REAL
        term = _new(key, op="num", args=(), sort=sort, value=Fraction(value), depth=0, free=())
    return term


def var(name: str, sort: Sort = REAL) -> Term:
    key = ("var", name, sort)
    if (term := _interned.get(key)) is None:
        term = _new(key, op="var", args=(), sort=sort, name=name, depth=0)
        object.__setattr__(term, "free", (term,))
    return term


def make(op: str, *operands: Operand) -> Term:
    """The term with this operator and these arguments. Sorts are checked; nothing is simplified."""
    args: tuple[Any, ...] = operands
    for operand in operands:
        if not isinstance(operand, Term):
            args = tuple([each if isinstance(each, Term) else num(each) for each in operands])
            break
    key = (op, args)
    if (term := _interned.get(key)) is not None:
        return term
    if op not in OPERATORS:
        raise TermError(f"unknown operator {op!r}")
    operator = OPERATORS[op]
    if operator.binds and (len(args) < 2 or args[0].op != "var"):
        raise TermError(f"{op} needs a variable to bind")
    sort = operator.sort_of(args)
    depth = 1 + max([arg.depth for arg in args], default=0)
    if depth > MAX_DEPTH:
        raise TermError(f"the formula is nested more than {MAX_DEPTH} deep")
    if operator.binds:
        free = [v for arg in args[1:-1] for v in arg.free] + [v for v in args[-1].free if v is not args[0]]
    else:
        free = [v for arg in args for v in arg.free]
    return _new(key, op=op, args=args, sort=sort, depth=depth, free=tuple(dict.fromkeys(free)))


def is_binder(term: Term) -> bool:
    return bool(term.args) and OPERATORS[term.op].binds


def subterms(*roots: Term, enter: Callable[[Term], bool] = lambda _: True) -> Iterator[Term]:
    """Each distinct subterm once, arguments first. `enter` says whose arguments to visit."""
    seen: set[Term] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        term, ready = stack.pop()
        if ready:
            yield term
        elif term not in seen:
            seen.add(term)
            if enter(term) and term.args:
                stack.append((term, True))
                for arg in reversed(term.args):
                    if arg not in seen:
                        stack.append((arg, False))
            else:
                yield term


def variables(*terms: Term) -> tuple[Term, ...]:
    """The free variables of all the terms, in order of first appearance."""
    return tuple(dict.fromkeys([v for term in terms for v in term.free]))
