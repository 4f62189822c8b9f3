"""The rule for exponent identities, settled by sympy's exact arithmetic on rational functions."""

from collections.abc import Callable
from math import prod
from operator import add, mul, truediv
from typing import Any

from proofcheck.kernel.replay import Goal, Proof, Rejected, Subgoals, Trace, require, rule
from proofcheck.terms import ONE, Term, conj, ne, subterms

MAX_DEGREE = 60
MAX_UNKNOWNS = 30
MAX_MONOMIALS = 20_000


def _is_rational(term: Term) -> bool:
    whole_power = term.op == "pow" and term.args[1].op == "num" and term.args[1].value in range(-8, 9)
    return whole_power or term.op in ("num", "add", "neg", "mul", "div")


def _powers(term: Term, exponent: Term) -> list[tuple[Term, Term]]:
    """Bases and exponents whose product is term^exponent, if the bases are positive."""
    match term.op:
        case "mul":
            return [pair for arg in term.args for pair in _powers(arg, exponent)]
        case "div":
            return _powers(term.args[0], exponent) + _powers(term.args[1], -exponent)
        case "pow":
            return _powers(term.args[0], exponent * term.args[1])
        case "sqrt":
            return _powers(term.args[0], exponent / 2)
    return [] if term is ONE else [(term, exponent)]


def _combined(operation: Callable[[Any, Any], Any], start: Any, operands: list[Any]) -> Any:
    """Fold the rational functions together. Raises OverflowError rather than expand a huge product."""
    for operand in operands:
        if prod(max(len(each.numer), len(each.denom)) for each in (start, operand)) > MAX_MONOMIALS:
            raise OverflowError
        start = operation(start, operand)
    return start


def _computed(node: Term, args: list[Any], functions: Any) -> Any:
    match node.op:
        case "num":
            return functions(node.value.numerator) / node.value.denominator
        case "neg":
            return -args[0]
        case "pow":
            power = int(node.args[1].value)
            return _combined(mul if power > 0 else truediv, functions.one, args[:1] * abs(power))
    return _combined({"add": add, "mul": mul, "div": truediv}[node.op], args[0], args[1:])


def _vanish(terms: list[Term]) -> Term | None:
    """If each term is zero as a rational function of its other subterms: that no divisor is zero."""
    from sympy import QQ
    from sympy.polys.fields import field

    nodes = list(subterms(*terms, enter=_is_rational))
    unknowns = [node for node in nodes if not _is_rational(node)]
    if len(unknowns) > MAX_UNKNOWNS:
        return None
    functions, *generators = field([f"x{i}" for i in range(len(unknowns) + 1)], QQ)
    value: dict[Term, Any] = dict(zip(unknowns, generators, strict=False))
    degree, divisors = dict.fromkeys(unknowns, 1), []
    for node in filter(_is_rational, nodes):
        args = [value[arg] for arg in node.args]
        degree[node] = max(1, sum(degree[arg] for arg in node.args))
        if node.op == "div" or (node.op == "pow" and node.args[1].value < 0):
            divisors.append(divisor := node.args[node.op == "div"])
            if not value[divisor]:
                return None
        if node.op == "pow":
            degree[node] = degree[node.args[0]] * abs(int(node.args[1].value))
        if degree[node] > MAX_DEGREE:
            return None
        try:
            value[node] = _computed(node, args, functions)
        except OverflowError:
            return None
    return None if any(value[term] for term in terms) else conj(*(ne(divisor, 0) for divisor in divisors))


def identity_condition(claim: Term, *, powers: bool) -> Term | None:
    """Under what condition the equation is an identity of rational functions, or of products of powers."""
    left, right = claim.args
    if not powers:
        return _vanish([left - right])
    exponents: dict[Term, Term] = {}
    for base, exponent in _powers(left / right, ONE):
        exponents[base] = exponents[base] + exponent if base in exponents else exponent
    condition = _vanish(list(exponents.values()))
    return None if condition is None else conj(condition, *(base > 0 for base in exponents))


@rule
def identity(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """The two sides are the same rational function or, with `powers`, have the same exponent for each base."""
    require(goal.claim.op == "eq", "the claim is not an equation")
    condition = identity_condition(goal.claim, powers=bool(step["powers"]))
    if condition is None:
        raise Rejected("sympy does not confirm the identity")
    trace.engines["sympy"] = None
    return [(goal.showing(condition), step["condition"])]
