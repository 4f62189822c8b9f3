"""Term building that the plain and LaTeX readers share. Faults are TermErrors, which each reader places."""

import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import partial

from proofcheck.reading import landau, notions
from proofcheck.reading.scope import Scope
from proofcheck.terms import FALSE, FUNCTIONS, OO, PI, REAL, SIGNS, TRUE, Term, TermError, log, make, num, var

MAX_DIGITS = 4000

CONSTANTS = {"pi": PI, "oo": OO, "infinity": OO, "true": TRUE, "True": TRUE, "false": FALSE, "False": FALSE}
CALLS: dict[str, Callable[..., Term]] = {
    **{name: partial(make, name) for name in (*FUNCTIONS, *landau.SYMBOLS, "implies", "iff", "ite")},
    **{name: partial(make, name) for name in ("lesssim", "lesssim_log", "asymp", "littleo", "tends")},
    **{f"arc{name}": partial(make, f"a{name}") for name in ("sin", "cos", "tan")},
    "ln": log,
    "log2": lambda x: log(x) / log(2),
    "log10": lambda x: log(x) / log(10),
    "cot": lambda x: make("cos", x) / make("sin", x),
    "sec": lambda x: 1 / make("cos", x),
    "csc": lambda x: 1 / make("sin", x),
    "coth": lambda x: make("cosh", x) / make("sinh", x),
    "binom": partial(make, "binomial"),
    "ceiling": partial(make, "ceil"),
}
_UNSUPPORTED = {
    **{
        name: f"for a product, write {name}*(...). The gamma function is not supported, but factorial(n) is"
        for name in ("gamma", "Gamma")
    },
    **dict.fromkeys(("lim", "limit"), "a limit is written `f -> L`, along another such as `n -> oo`"),
    **dict.fromkeys(("P", "Pr"), "for a probability, write P(...) and assume a declaration: `X: random variable`"),
    "int": "write integral(x in [a, b], ...), or floor(...)",
}
WHOLE: set[str] = set()
"""The calls that take a function as a whole, not value by value."""
RELATIONS: dict[str, Callable[[Term, Term], Term]] = {
    **{name: partial(make, name) for name in (*SIGNS, "lesssim", "lesssim_log", "asymp", "littleo", "tends")},
    "gtrsim": lambda left, right: make("lesssim", right, left),
    "gtrsim_log": lambda left, right: make("lesssim_log", right, left),
    "sim": lambda left, right: make("tends", left / right, 1),
}


def spelled(letter: str) -> str:
    """A Greek letter's name (γ is gamma, Γ is Gamma); any other character is itself."""
    plain = unicodedata.normalize("NFKC", letter)
    words = unicodedata.name(plain[0], "").split()
    if words[:1] != ["GREEK"] or "LETTER" not in words or "WITH" in words:
        return plain
    name = words[-1].lower().replace("lamda", "lambda")
    return name.title() if "CAPITAL" in words else name


def number(digits: str) -> Term:
    """The exact value of a numeral such as 12, 0.036 or 1e-5."""
    mantissa, _, exponent = digits.lower().partition("e")
    if len(mantissa) > MAX_DIGITS or len(exponent) > 6 or abs(int(exponent or 0)) > MAX_DIGITS:
        raise TermError(f"a number may have at most {MAX_DIGITS} digits; write it as a power")
    return num(Fraction(Decimal(digits)))


def negative(term: Term) -> Term:
    return num(-term.value) if term.op == "num" else notions.operate("neg", term)


def named(name: str, scope: Scope) -> Term:
    """What a name stands for when no arguments follow it."""
    if name in scope.definitions:
        return _expand(name, (), scope)
    if name not in scope.sorts:
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in FUNCTIONS or name == "ln":
            raise TermError(f"{name} is a function: write {name}(...)")
    return var(name, scope.sorts.get(name, REAL))


def call(name: str, args: Sequence[Term], scope: Scope) -> Term:
    """What `name(args)` stands for."""
    if name in scope.definitions and scope.definitions[name].parameters:
        return _expand(name, args, scope)
    if name in scope and (head := named(name, scope)).sort.name not in ("real", "int"):
        return notions.applied(head, args)
    if name in CALLS and not (name in scope and name in landau.SYMBOLS):
        try:
            return notions.lifted(CALLS[name], *args) if name not in WHOLE else CALLS[name](*args)
        except TypeError:
            raise TermError(f"{name} does not take {len(args)} argument{'s' * (len(args) != 1)}") from None
    if name in _UNSUPPORTED:
        raise TermError(f"unknown function `{name}`; {_UNSUPPORTED[name]}")
    near = get_close_matches(name.lower(), [known for known in CALLS if len(known) > 1], n=1, cutoff=0.75)
    declaration = f"{name}: {' * '.join(['real'] * len(args))} -> real"
    other = f"for a product, write {name}*(...); for a function, declare `{declaration}` among the assumptions"
    advice = f"did you mean {near[0]}?" if near else other
    raise TermError(f"unknown function `{name}`; {advice}")


def _expand(name: str, args: Sequence[Term], scope: Scope) -> Term:
    parameters, body = scope.definitions[name]
    if len(args) != len(parameters):
        raise TermError(f"{name} is defined as {name}({', '.join(parameters)})")
    return body(*args)


def relate(relation: str, left: Term, right: Term) -> Term:
    """The link `left relation right`, for a key of RELATIONS. Order symbols such as O(g) are rewritten away."""
    if landau.mentions_order(left) or landau.mentions_order(right):
        return landau.order_relation(relation, left, right)
    beyond_numbers = notions.compared(relation, left, right)
    return RELATIONS[relation](left, right) if beyond_numbers is None else beyond_numbers
