"""sympy expressions as terms. sympy has already simplified them as they were built: `x/x` arrives as 1."""

from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_names
from proofcheck.terms import FALSE, FUNCTIONS, INT, OO, PI, REAL, TRUE, Term, exp, make, num, product, show, var

CONSTANTS = {sympy.pi: PI, sympy.E: exp(1), sympy.oo: OO, -sympy.oo: -OO, sympy.true: TRUE, sympy.false: FALSE}
OPERATORS = {
    **{name: name for name in FUNCTIONS},
    **{"Add": "add", "Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"},
    **{"And": "and", "Or": "or", "Not": "not", "Implies": "implies", "Equivalent": "iff"},
    **{"StrictLessThan": "lt", "LessThan": "le", "StrictGreaterThan": "gt", "GreaterThan": "ge"},
    **{"Equality": "eq", "Unequality": "ne"},
}
"""By the name of sympy's class."""
SIGN_FLAGS = {"zero": "=", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}


def from_sympy(expression: Any) -> Term:
    """Raises ReadError, or TermError, on what has no counterpart."""
    if expression in CONSTANTS:
        return CONSTANTS[expression]
    if expression.is_Symbol:
        return var(_name(expression), INT if expression.is_integer else REAL)
    if expression.is_Rational or expression.is_Float:
        # A float stands for the decimal that it prints as, so 0.1 is 1/10.
        return num(Fraction(expression.p, expression.q) if expression.is_Rational else Fraction(str(expression)))
    if expression.is_Mul or expression.is_Pow:
        return _product(sympy.Mul.make_args(expression))
    if isinstance(expression, sympy.Piecewise) and expression.args[-1].cond is sympy.true:
        term = from_sympy(expression.args[-1].expr)
        for piece in reversed(expression.args[:-1]):
            term = make("ite", from_sympy(piece.cond), from_sympy(piece.expr), term)
        return term
    kind = type(expression).__name__
    if kind not in OPERATORS or isinstance(expression, AppliedUndef):
        raise ReadError(f"sympy's `{kind}` cannot be converted; write the formula as a string")
    return make(OPERATORS[kind], *map(from_sympy, expression.args))


def _product(factors: tuple[Any, ...]) -> Term:
    above, below = [], []
    for factor in factors:
        if not factor.is_Pow:
            above.append(from_sympy(factor))
        elif factor.exp.is_Rational and factor.exp < 0:
            below.append(_power(factor.base, -factor.exp))
        else:
            above.append(_power(factor.base, factor.exp))
    return product(above) / product(below) if below else product(above)


def _power(base: Any, exponent: Any) -> Term:
    if exponent is sympy.S.Half:
        return make("sqrt", from_sympy(base))
    return from_sympy(base) if exponent is sympy.S.One else from_sympy(base) ** from_sympy(exponent)


def _name(symbol: Any) -> str:
    try:
        (name,) = read_names([symbol.name])
    except ValueError:
        raise ReadError(f"the symbol `{symbol.name}` needs another name") from None
    if symbol.is_Dummy or symbol.is_real is False or not symbol.is_commutative:
        raise ReadError(f"`{symbol.name}` is not an ordinary real symbol")
    return name


def as_text(expression: Any) -> str:
    """The plain formula that reads as this expression."""
    text = show(from_sympy(expression))
    names = [_name(symbol) for symbol in expression.free_symbols]
    if len(set(names)) < len(names):
        raise ReadError("two different symbols have the same name")
    return text


def symbol_facts(expression: Any) -> tuple[list[str], list[str], list[str]]:
    """What the symbols' flags assume; the integer names; the real ones that would not be variables otherwise."""
    facts, integer = [], []
    symbols = sorted(expression.free_symbols, key=str)
    for symbol in symbols:
        name = _name(symbol)
        facts += [f"{name} {sign} 0" for flag, sign in SIGN_FLAGS.items() if getattr(symbol, f"is_{flag}")][:1]
        if symbol.is_integer:
            integer.append(name)
            if symbol.is_even is not None:
                facts.append(f"floor({name}/2) {'=' if symbol.is_even else '<'} {name}/2")
        if (
            symbol.is_prime
            or symbol.is_composite
            or symbol.is_irrational
            or (symbol.is_rational and not symbol.is_integer)
        ):
            raise ReadError(f"what is assumed of `{name}` cannot be converted; write the formula as a string")
    return facts, integer, [symbol.name for symbol in symbols if symbol.name == "e"]
