"""The function table: one row says all that the product knows about a function."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from proofcheck.terms.operators import ONE, TRUE, ZERO, Args, common_sort, conj, expect, is_whole, ne
from proofcheck.terms.term import INT, NUMERIC, OPERATORS, REAL, Operand, Operator, Sort, Term, make

Shape = Literal["increasing", "nondecreasing", "decreasing", "valley", "wave", "branches", "other"]
"""How a function varies in each argument. "increasing" and "decreasing" are strict; a "valley" is even and
increasing from 0; a "wave" lies in [-1, 1]; "branches" increase between poles."""


def _always(*_: Term) -> Term:
    return TRUE


@dataclass(frozen=True)
class Function:
    name: str
    latex: str
    """A template with {0}, {1} for the arguments, or {all} for their list."""
    shape: Shape
    evaluate: Callable[..., float]
    mpmath: str
    """The name of the same function in mpmath; empty where a built-in serves."""
    enclosure: str
    """The method of python-flint's `arb` that encloses the value at a point."""
    arity: int | None = 1
    """None stands for two or more."""
    domain: Callable[..., Term] = _always
    derivative: Callable[[Term], Term] | None = None
    """A function with a derivative is continuous on its whole domain."""
    smooth: Callable[[Term], Term] = _always
    """Where in the domain the derivative is valid."""
    bounds: Callable[..., Term] = _always
    """What holds of the value (first argument) on the domain: its sign and range."""
    result: Sort | None = REAL
    """None stands for the sort of the arguments."""

    def __call__(self, *args: Operand) -> Term:
        return make(self.name, *args)


FUNCTIONS: dict[str, Function] = {}


def _row(function: Function) -> Function:
    def sort_of(args: Args) -> Sort:
        expect(function.name, args, NUMERIC, function.arity)
        return function.result or common_sort(args)

    FUNCTIONS[function.name] = function
    OPERATORS[function.name] = Operator(sort_of)
    return function


def _natural(*args: Term) -> Term:
    return conj(*(conj(is_whole(arg), arg >= 0) for arg in args))


def _count(value: float) -> int:
    if value != int(value):
        raise ValueError("not an integer")
    if value > 10_000:
        raise OverflowError
    return int(value)


def _unit(x: Term) -> Term:
    return conj(x >= -1, x <= 1)


def _open_unit(x: Term) -> Term:
    return conj(x > -1, x < 1)


# fmt: off
PI = _row(Function("pi", r"\pi", "other", lambda: math.pi, "pi", "pi", arity=0, bounds=lambda y: y > 3))()
exp = _row(Function("exp", r"\exp\left({0}\right)", "increasing", math.exp, "exp", "exp",
                    derivative=lambda x: make("exp", x), bounds=lambda y, x: y > 0))
log = _row(Function("log", r"\log\left({0}\right)", "increasing", math.log, "log", "log",
                    domain=lambda x: x > 0, derivative=lambda x: 1 / x))
sqrt = _row(Function("sqrt", r"\sqrt{{{0}}}", "increasing", math.sqrt, "sqrt", "sqrt",
                     domain=lambda x: x >= 0, derivative=lambda x: 1 / (2 * make("sqrt", x)), smooth=lambda x: x > 0,
                     bounds=lambda y, x: y >= 0))
absolute = _row(Function("abs", r"\left|{0}\right|", "valley", abs, "fabs", "__abs__", result=None,
                         derivative=lambda x: make("abs", x) / x, smooth=lambda x: ne(x, 0),
                         bounds=lambda y, x: y >= 0))
_row(Function("min", r"\min\left\{{{all}\right\}}", "nondecreasing", min, "", "min", arity=None, result=None))
_row(Function("max", r"\max\left\{{{all}\right\}}", "nondecreasing", max, "", "max", arity=None, result=None))
floor = _row(Function("floor", r"\left\lfloor {0}\right\rfloor", "nondecreasing", lambda x: float(math.floor(x)),
                      "floor", "floor", result=INT, bounds=lambda y, x: conj(y <= x, x < y + 1)))
ceil = _row(Function("ceil", r"\left\lceil {0}\right\rceil", "nondecreasing", lambda x: float(math.ceil(x)),
                     "ceil", "ceil", result=INT, bounds=lambda y, x: conj(x <= y, y < x + 1)))
sin = _row(Function("sin", r"\sin\left({0}\right)", "wave", math.sin, "sin", "sin",
                    derivative=lambda x: make("cos", x), bounds=lambda y, x: _unit(y)))
cos = _row(Function("cos", r"\cos\left({0}\right)", "wave", math.cos, "cos", "cos",
                    derivative=lambda x: -sin(x), bounds=lambda y, x: _unit(y)))
tan = _row(Function("tan", r"\tan\left({0}\right)", "branches", math.tan, "tan", "tan",
                    domain=lambda x: ne(cos(x), 0), derivative=lambda x: 1 + make("tan", x) ** 2))
atan = _row(Function("atan", r"\arctan\left({0}\right)", "increasing", math.atan, "atan", "atan",
                     derivative=lambda x: 1 / (1 + x**2), bounds=lambda y, x: conj(2 * y > -PI, 2 * y < PI)))
asin = _row(Function("asin", r"\arcsin\left({0}\right)", "increasing", math.asin, "asin", "asin",
                     domain=_unit, derivative=lambda x: 1 / sqrt(1 - x**2), smooth=_open_unit,
                     bounds=lambda y, x: conj(2 * y >= -PI, 2 * y <= PI)))
acos = _row(Function("acos", r"\arccos\left({0}\right)", "decreasing", math.acos, "acos", "acos",
                     domain=_unit, derivative=lambda x: -1 / sqrt(1 - x**2), smooth=_open_unit,
                     bounds=lambda y, x: conj(y >= ZERO, y <= PI)))
sinh = _row(Function("sinh", r"\sinh\left({0}\right)", "increasing", math.sinh, "sinh", "sinh",
                     derivative=lambda x: make("cosh", x)))
cosh = _row(Function("cosh", r"\cosh\left({0}\right)", "valley", math.cosh, "cosh", "cosh",
                     derivative=lambda x: sinh(x), bounds=lambda y, x: y >= 1))
tanh = _row(Function("tanh", r"\tanh\left({0}\right)", "increasing", math.tanh, "tanh", "tanh",
                     derivative=lambda x: 1 - make("tanh", x) ** 2, bounds=lambda y, x: _open_unit(y)))
erf = _row(Function("erf", r"\operatorname{{erf}}\left({0}\right)", "increasing", math.erf, "erf", "erf",
                    derivative=lambda x: 2 * exp(-(x**2)) / sqrt(PI), bounds=lambda y, x: _open_unit(y)))
factorial = _row(Function("factorial", r"\left({0}\right)!", "nondecreasing",
                          lambda n: float(math.factorial(_count(n))), "factorial", "fac",
                          domain=_natural, result=INT, bounds=lambda y, n: y >= ONE))
binomial = _row(Function("binomial", r"\binom{{{0}}}{{{1}}}", "other",
                         lambda n, k: float(math.comb(_count(n), _count(k))), "binomial", "bin", arity=2,
                         domain=_natural, result=INT, bounds=lambda y, n, k: y >= ZERO))
# fmt: on
