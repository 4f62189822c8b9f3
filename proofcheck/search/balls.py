"""The operations of `numeric` on Arb balls. For search only: a ball that touches a domain's edge counts as on it."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from flint import arb

from proofcheck.terms import FUNCTIONS, INT, Term


def operation(term: Term) -> Callable[..., Any]:
    """What the top of the term does to its arguments' balls. It raises ValueError for no finite value."""
    if term.op == "pow":
        integral = term.args[1].sort == INT
        return lambda base, exponent: _finite(_power(base, exponent, integral))
    apply = _SPECIAL.get(term.op) or getattr(arb, FUNCTIONS[term.op].enclosure)
    return lambda *args: _finite(apply(*args))


def _finite(x: Any) -> Any:
    if not x.is_finite():
        raise ValueError
    return x


def _whole(x: Any) -> Any:
    """The integer in a narrow ball, as a ball; or None."""
    if x.is_integer():
        return x
    return (x.mid() + 0.5).floor().mid() if x.rad() < 1e-20 and x.contains_integer() else None


def _power(base: Any, exponent: Any, integral: bool) -> Any:
    if base > 0:
        return base**exponent
    if not base < 0:
        if exponent > 0:
            return base if base.is_zero() else arb(0).union(base.abs_upper() ** exponent)
        return arb(1) if integral and exponent.is_zero() else arb.nan()
    whole = _whole(exponent)
    return arb.nan() if whole is None else (-base) ** whole * whole.cos_pi()


def _rounding(name: str) -> Callable[[Any], Any]:
    return lambda x: getattr(x, name)() if (whole := _whole(x)) is None else whole


def _natural(x: Any) -> Any:
    if (whole := _whole(x)) is None or whole < 0:
        raise ValueError
    return whole


def _binomial(top: Any, bottom: Any) -> Any:
    n, k = _natural(top), _natural(bottom)
    return arb(0) if k > n else n.fac() / (k.fac() * (n - k).fac())


def _inside_unit(name: str) -> Callable[[Any], Any]:
    return lambda x: getattr(arb(1) if x.contains(1) else arb(-1) if x.contains(-1) else x, name)()


_SPECIAL: dict[str, Callable[..., Any]] = {
    "div": lambda x, y: x / y,
    "sqrt": lambda x: (x if x < 0 else x.nonnegative_part()).sqrt(),
    "min": lambda *args: reduce(arb.min, args),
    "max": lambda *args: reduce(arb.max, args),
    "floor": _rounding("floor"),
    "ceil": _rounding("ceil"),
    "asin": _inside_unit("asin"),
    "acos": _inside_unit("acos"),
    "factorial": lambda n: _natural(n).fac(),
    "binomial": _binomial,
}
