"""O, o, Θ and Ω, rewritten as the relations that they abbreviate."""

from proofcheck.terms import NUMERIC, ONE, REAL, ZERO, Sort, Term, TermError, make, num, product, subterms, total
from proofcheck.terms.operators import Args, expect
from proofcheck.terms.term import OPERATORS, Operator

UPPER_BOUNDS = ("O", "o", "Otilde")
LOWER_BOUNDS = ("Omega", "omega", "Omegatilde")
SYMBOLS = (*UPPER_BOUNDS, *LOWER_BOUNDS, "Theta", "Thetatilde")
_MIRRORED = {"le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}


def _order_term(args: Args) -> Sort:
    expect("an order symbol", args, NUMERIC, 1)
    return REAL


OPERATORS.update(dict.fromkeys(SYMBOLS, Operator(_order_term)))


def mentions_order(term: Term) -> bool:
    return any(node.op in SYMBOLS for node in subterms(term))


def order_relation(relation: str, left: Term, right: Term) -> Term:
    """`left = main + factor*O(g)` and its relatives, as a relation between `left - main` and `factor*g`."""
    if mentions_order(left):
        raise TermError("an order symbol may stand only on the right of a relation")
    main, factor, symbol = _isolate(right)
    error = left if main is ZERO else left - main
    if symbol.op not in UPPER_BOUNDS:
        # These stand for positive quantities, so the sign of the factor is that of the error.
        is_negative, factor = _signed(factor)
        if is_negative:
            error, relation = main - left, _MIRRORED.get(relation, relation)
        if relation == "eq" and factor.op != "num" and symbol.op != "omega":
            error, factor = make("ite", factor >= 0, error, -error), _magnitude(factor)
        elif relation != "eq" and symbol.op == "omega":
            error = make("max", error, 0)
    if relation in ("le", "lt") and symbol.op in UPPER_BOUNDS:
        error = make("max", error, 0)
    elif relation in ("ge", "gt") and symbol.op in UPPER_BOUNDS and main is not ZERO:
        error = make("min", error, 0)
    elif relation != "eq" and not (relation in ("ge", "gt") and symbol.op in LOWER_BOUNDS):
        raise TermError(f"{symbol.op}(...) has no agreed meaning in this relation")
    size = product([factor, symbol.args[0]])
    match symbol.op:
        case "O" | "Otilde":
            return make("lesssim" if symbol.op == "O" else "lesssim_log", error, _magnitude(size))
        case "Omega" | "Omegatilde":
            return make("lesssim" if symbol.op == "Omega" else "lesssim_log", size, error)
        case "Thetatilde":
            return make("and", make("lesssim_log", error, size), make("lesssim_log", size, error))
        case "Theta":
            return make("asymp", error, size)
    return make("littleo", error, size) if symbol.op == "o" else make("littleo", size, error)


def _isolate(term: Term) -> tuple[Term, Term, Term]:
    """(main, factor, symbol) such that the term is main + factor*symbol."""
    if term.op in SYMBOLS and not mentions_order(term.args[0]):
        return ZERO, ONE, term
    places = [i for i, arg in enumerate(term.args) if mentions_order(arg)]
    if len(places) != 1 or term.op not in ("add", "neg", "mul", "div") or (term.op == "div" and places != [0]):
        raise TermError("only one order symbol can be read, added to or multiplied by other terms")
    main, factor, symbol = _isolate(term.args[places[0]])
    others = [arg for i, arg in enumerate(term.args) if i != places[0]]
    if term.op == "add":
        return total([*others, main]), factor, symbol
    if term.op == "neg":
        return (main if main is ZERO else -main), (factor if symbol.op in UPPER_BOUNDS else -factor), symbol
    scale = 1 / others[0] if term.op == "div" else product(others)
    return (main if main is ZERO else product([main, scale])), product([factor, scale]), symbol


def _signed(factor: Term) -> tuple[bool, Term]:
    """Is the product written with an odd number of minus signs? And the product without them."""
    if factor.op == "num" and factor.value < 0:
        return True, num(-factor.value)
    if factor.op not in ("neg", "mul", "div"):
        return False, factor
    signs, parts = zip(*map(_signed, factor.args), strict=True)
    return (sum(signs) + (factor.op == "neg")) % 2 == 1, parts[0] if factor.op == "neg" else make(factor.op, *parts)


def _magnitude(term: Term) -> Term:
    """O(g) is measured against |g|, as in sin(x) = x + O(x^3)."""
    return term if term.op in ("abs", "sqrt", "exp") or (term.op == "num" and term.value > 0) else make("abs", term)
