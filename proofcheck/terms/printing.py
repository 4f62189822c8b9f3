"""Terms as text that the plain reader reads back: for people, or in the corpus syntax."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from proofcheck.terms.term import Term

# Binding strengths, loosest first.
QUANTIFIER, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER, ATOM = range(9)
SYMBOLS = {"lt": "<", "le": "<=", "eq": "=", "ne": "!=", "ge": ">=", "gt": ">"}
ORDER_SYMBOLS = {"lesssim": "≲", "asymp": "≈", "tends": "->"}

Printed = tuple[str, int]
Shown = Callable[[Term, int], str]
FORMS: dict[str, Callable[[Term, Shown], Printed]] = {}
"""How further operators print. The callback prints an argument, bracketed if it binds more loosely than asked."""


def show(term: Term, *, corpus: bool = False) -> str:
    """`corpus=True` gives an expression that Python parses, with `**`, `==` and `lesssim(f, g)`."""
    symbols = {**SYMBOLS, "eq": "=="} if corpus else {**SYMBOLS, **ORDER_SYMBOLS}

    def at(node: Term, strength: int) -> str:
        text, own = form(node)
        return text if own >= strength else f"({text})"

    def form(node: Term) -> Printed:
        op, args = node.op, node.args
        if op in FORMS:
            return FORMS[op](node, at)
        if op in symbols:
            return f"{at(args[0], SUM)} {symbols[op]} {at(args[1], SUM)}", RELATION
        match op:
            case "num":
                return _number(node.value)
            case "var":
                return node.name, ATOM
            case "add":
                return at(args[0], SUM) + "".join(map(summand, args[1:])), SUM
            case "neg":
                return "-" + at(args[0], POWER if args[0].op == "neg" else PRODUCT), PRODUCT
            case "mul":
                return "*".join([at(args[0], PRODUCT), *(at(arg, POWER) for arg in args[1:])]), PRODUCT
            case "div":
                return f"{at(args[0], PRODUCT)}/{at(args[1], POWER)}", PRODUCT
            case "pow":
                fraction = args[1].op == "num" and 1 < args[1].value.denominator <= 100
                exponent = f"({args[1].value})" if fraction and abs(args[1].value) < 1000 else at(args[1], ATOM)
                return f"{at(args[0], ATOM)}{'**' if corpus else '^'}{exponent}", POWER
            case "and" if is_chain(node):
                links = "".join(f" {symbols[link.op]} {at(link.args[1], SUM)}" for link in args)
                return at(args[0].args[0], SUM) + links, RELATION
            case "and" | "or":
                strength = AND if op == "and" else OR
                return f" {op} ".join(at(arg, strength + 1) for arg in args), strength
            case "not":
                return "not " + at(args[0], NOT), NOT
            case "true" | "false":
                return op.title() if corpus else op, ATOM
            case "forall" | "exists":
                words = "for all" if op == "forall" else "exists"
                return f"{words} {'integer ' * (args[0].sort.name == 'int')}{args[0]}: {at(args[1], 0)}", QUANTIFIER
            case "apply":
                return f"{at(args[0], ATOM)}({', '.join(at(arg, 0) for arg in args[1:])})", ATOM
        return (f"{op}({', '.join(at(arg, 0) for arg in args)})" if args else op), ATOM

    def summand(node: Term) -> str:
        if node.op == "neg":
            return " - " + at(node.args[0], PRODUCT)
        text = at(node, PRODUCT)
        return " - " + text[1:] if text.startswith("-") else " + " + text

    return at(term, 0)


def is_chain(term: Term) -> bool:
    """Is this a conjunction of comparisons, each starting where the last one ended?"""
    if term.op != "and" or any(link.op not in SYMBOLS for link in term.args):
        return False
    return all(first.args[1] is second.args[0] for first, second in pairwise(term.args))


def _number(value: Fraction) -> Printed:
    # Decimal has no limit on the digits that it prints.
    top, bottom = (format(Decimal(part), "f") for part in (value.numerator, value.denominator))
    places = next((k for k in range(1, 21) if 10**k % value.denominator == 0), 0)
    digits = str(abs(value.numerator) * 10**places // value.denominator).rjust(places + 1, "0") if len(top) < 30 else ""
    if places and digits and value.denominator > 8 and len(digits) < len(top.lstrip("-")) + len(bottom):
        return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}", ATOM if value > 0 else PRODUCT
    return (top, ATOM if value >= 0 else PRODUCT) if value.denominator == 1 else (f"{top}/{bottom}", PRODUCT)
