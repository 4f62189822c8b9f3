"""Derivatives, with the conditions under which they are valid."""

from proofcheck.terms.domains import domain, is_scalar_node, rational_value
from proofcheck.terms.functions import FUNCTIONS, log
from proofcheck.terms.operators import ONE, TRUE, ZERO, conj, disj, ne, product, total
from proofcheck.terms.term import INT, Term, TermError, num, subterms


def derivative(term: Term, variable: Term) -> Term:
    """The derivative wherever `differentiable` holds. Raises TermError if the table has none."""
    slopes: dict[Term, Term] = {variable: ONE}
    for node in _varying(term, variable):
        slopes[node] = _chain_rule(node, [slopes.get(arg, ZERO) for arg in node.args])
    return slopes.get(term, ZERO)


def _varying(term: Term, variable: Term) -> list[Term]:
    """The compound subterms that depend on the variable, arguments first."""
    nodes = [n for n in subterms(term, enter=lambda n: variable in n.free) if n.args and variable in n.free]
    for node in nodes:
        if node.op not in ("add", "neg", "mul", "div", "pow") and not (
            is_scalar_node(node) and node.op in FUNCTIONS and FUNCTIONS[node.op].derivative
        ):
            raise TermError(f"`{node}` has no derivative")
    return nodes


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else product(factors)


def _chain_rule(node: Term, slopes: list[Term]) -> Term:
    args = node.args
    match node.op:
        case "add":
            return total(slopes)
        case "neg":
            return -slopes[0]
        case "mul":
            return total(_times(*args[:i], slope, *args[i + 1 :]) for i, slope in enumerate(slopes))
        case "div" if slopes[1] is ZERO:
            return slopes[0] / args[1]
        case "div":
            return total([_times(slopes[0], args[1]), -_times(args[0], slopes[1])]) / args[1] ** 2
        case "pow":
            base, exponent = args
            if _is_natural(exponent):
                lower = int(exponent.value) - 1
                return ZERO if lower < 0 else _times(exponent, base ** num(lower) if lower else ONE, slopes[0])
            return _times(node, total([_times(exponent, slopes[0], 1 / base), _times(slopes[1], log(base))]))
    rule = FUNCTIONS[node.op].derivative
    return _times(rule(args[0]), slopes[0]) if rule else ZERO


def _is_natural(term: Term) -> bool:
    return term.op == "num" and term.sort == INT and term.value >= 0


def continuous(term: Term, variable: Term) -> Term:
    """If this holds all along an interval of the variable, the term is continuous there."""
    return conj(*(_node_continuous(node, variable) for node in _varying(term, variable)))


def _node_continuous(node: Term, variable: Term) -> Term:
    if node.op == "pow" and variable in node.args[1].free:
        base, exponent = node.args
        return disj(base > 0, conj(base >= 0, exponent > 0))
    return domain(node)


def differentiable(term: Term, variable: Term) -> Term:
    """If this holds at a point and `continuous` holds around it, `derivative` is the derivative there."""
    return conj(*(_node_smooth(node) for node in _varying(term, variable)))


def _node_smooth(node: Term) -> Term:
    if node.op != "pow":
        return FUNCTIONS[node.op].smooth(node.args[0]) if node.op in FUNCTIONS else TRUE
    base, exponent = node.args
    if _is_natural(exponent):
        return TRUE
    constant = rational_value(exponent)
    return ne(base, 0) if (exponent if constant is None else constant).sort == INT else base > 0
