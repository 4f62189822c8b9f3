"""The rule for exponent identities, settled by sympy's exact arithmetic on rational functions."""

from typing import Any

from proofcheck.kernel.replay import Goal, Proof, Rejected, Subgoals, Trace, require, rule
from proofcheck.terms import ONE, Term, conj, ne, subterms

MAX_DEGREE = 60
MAX_UNKNOWNS = 30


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
        match node.op:
            case "num":
                value[node] = functions(QQ(node.value.numerator, node.value.denominator))
            case "add":
                value[node] = sum(args, functions.zero)
            case "neg":
                value[node] = -args[0]
            case "div":
                value[node] = args[0] / args[1]
            case _:
                power = int(node.args[1].value) if node.op == "pow" else 1
                value[node] = functions.one
                for factor in args[:1] * abs(power) if node.op == "pow" else args:
                    value[node] = value[node] * factor if power > 0 else value[node] / factor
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
