"""One relation between two sides, as a formula."""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import product

from proofcheck.reading import build, landau
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.factors import Factors
from proofcheck.reading.latex.outline import Side
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import NUMBER, Node, Nodes, canonical, is_symbol, span, split
from proofcheck.terms import (
    NUMERIC,
    OO,
    TRUE,
    Term,
    TermError,
    conj,
    disj,
    eq,
    is_whole,
    make,
    negate,
    num,
    subterms,
    total,
)

MAX_LIST = 400
_NUMBER_SETS: dict[str, Callable[[Term], Term]] = {
    "R": lambda x: TRUE,
    "Z": is_whole,
    "N": lambda x: conj(is_whole(x), x >= 0),
}


def read_link(left: Side, relation: Node, right: Side, factors: Factors) -> Term:
    if not left.items or not right.items:
        raise LatexError(f"a side of `{relation.head}` is missing", relation.place)
    if len(left.items) * len(right.items) > MAX_LIST:
        raise LatexError("this list is too long", relation.place)
    try:
        if relation.head == "=" and len(right.items) > 1:
            if len(left.items) > 1:
                raise LatexError("lists on both sides of `=` are not read", relation.place)
            if not (term := factors.term(left.items[0])).free:
                raise LatexError("this comma may be a decimal point", span(right.items[0]))
            return _among(term, right.items, factors)
        return conj(*(_pair(one, relation, other, factors) for one, other in product(left.items, right.items)))
    except TermError as error:
        raise LatexError(str(error), span([*left.items[0], relation, *right.items[-1]])) from None


def _pair(left: Nodes, relation: Node, right: Nodes, factors: Factors) -> Term:
    head = relation.head
    if (own := factors.covered([*left, relation, *right])) is not None:
        return own
    if head == "\\in":
        return _member(left, right, factors)
    if head == "\\notin":
        return negate(_member(left, right, factors))
    if head not in words.RELATIONS:
        raise LatexError(f"the relation `{head}` is not read".replace(" `\\negated`", " here"), relation.place)
    name = words.RELATIONS[head]
    is_annotated = re.fullmatch(r"(\((\d+|[a-c]|[ivx]+|\*)\))?", canonical(relation.sup or ()))
    if not is_annotated or (relation.sub and not name.startswith(("lesssim", "gtrsim", "asymp"))):
        raise LatexError(f"`{head}` with a script is not read", relation.place)
    if relation.sub:
        factors.doubt("the constant may depend on the subscript")
    if head in ("\\ll", "\\gg"):
        factors.doubt(f"`{head}` may mean much smaller or much larger")
    for numeral, other in ((right, left), (left, right)):
        if (decimal := _rounded(numeral, head, factors)) is not None:
            return _close(factors.term(other), name, *decimal, flipped=numeral is left)
    first = factors.term(left)
    # In number theory both omegas count prime factors.
    factors.orders = head in ("=", "\\ge") and not any(node.head in ("\\omega", "\\Omega") for node in left)
    if factors.orders and _is_little_omega(left, right, factors):
        return build.relate(name, first, make("omega", factors.term(right[1].args[0], right[1])))
    second = factors.term(right)
    factors.orders = False
    if head == "\\to" and set(first.free) <= set(second.free):
        raise LatexError("this arrow is not a limit", relation.place)
    if head in ("\\sim", "\\approx") and not (first.free or second.free):
        raise LatexError(f"`{head}` between constants says nothing exact", relation.place)
    if head == "\\sim" and (second.op == "var" or (is_symbol(right[0]) and len(right) <= 2 and right[-1].head == "()")):
        raise LatexError("`\\sim` may name a distribution", relation.place)
    if head in ("\\sim", "\\approx"):
        factors.doubt(f"`{head}` may be meant loosely")
    second = _one_error(second)
    if factors.setting.positive_orders and landau.mentions_order(second):
        bound = _related(name, first, second)
        if bound.op.startswith("lesssim") and bound.args[1].op == "abs" and bound.args[1] not in subterms(second):
            return make(bound.op, bound.args[0], bound.args[1].args[0])
    if name in ("lt", "le", "gt", "ge") and (second if name in ("lt", "le") else first) is OO:
        return _finite(first if second is OO else second, factors)
    if name in ("lt", "le", "gt", "ge") and (first if name in ("lt", "le") else second) is -OO:
        return _finite(second if first is -OO else first, factors)
    return _related(name, first, second)


def _is_little_omega(left: Nodes, right: Nodes, factors: Factors) -> bool:
    """`n^2 = \\omega(n)` and `k = \\omega(\\log n)` are about growth. `k = \\omega(n)` may be a value."""
    if [node.head for node in right] != ["\\omega", "()"] or not all(node.is_plain for node in right):
        return False
    if "omega" in factors.setting.scope or "omega" in factors.setting.kinds:
        return False
    inner = right[1].args[0]
    grows = any(node.sup or node.head in ("\\log", "\\ln", "\\sqrt") for node in (*left, *inner))
    return grows or canonical(inner) == "1"


def _finite(term: Term, factors: Factors) -> Term:
    """Every number is below infinity; for a norm or a sum, that is the very thing claimed."""
    if term.sort not in NUMERIC or factors.reading(term).quantities:
        raise TermError("finiteness is not read")
    return TRUE if term.op == "var" else build.relate("lt", term, OO)


def _related(name: str, left: Term, right: Term) -> Term:
    """As `build.relate`, and also `f + O(g) = f + O(h)`, which says that g is O(h)."""
    if name not in ("eq", "le") or not landau.mentions_order(left):
        return build.relate(name, left, right)
    if name == "le" and not landau.mentions_order(right):
        return build.relate("ge", right, left)
    (main, errors), (other_main, other_errors) = _errors(left), _errors(right)
    if not other_errors:
        raise TermError("an order symbol may stand on the left only if one stands on the right")
    difference = [] if main is other_main else [make("abs", main - other_main)]
    if difference and name == "le":
        difference = [make("max", main - other_main, 0)]
    return make("lesssim", total([*difference, *errors]), total(other_errors))


def _one_error(term: Term) -> Term:
    """`f + O(g) + O(h)` is `f + O(|g| + |h|)`."""
    if term.op != "add" or sum(each.op == "O" for each in term.args) < 2:
        return term
    main, errors = _errors(term)
    return main + make("O", total(errors))


def _errors(term: Term) -> tuple[Term, list[Term]]:
    summands = term.args if term.op == "add" else (term,)
    orders = [each for each in summands if each.op == "O"]
    main = total(each for each in summands if each.op != "O")
    if any(map(landau.mentions_order, (main, *(each.args[0] for each in orders)))):
        raise TermError("order symbols on both sides are read only as plain summands")
    return main, [make("abs", each.args[0]) for each in orders]


def _rounded(nodes: Nodes, relation: str, factors: Factors) -> tuple[Term, Term] | None:
    """For `0.4166\\dots` or `\\approx 0.42`: the value, and one unit in its last place."""
    digits = [node for node in nodes if node.head != "\\dots"]
    at = int(bool(digits) and digits[0].head == "-")
    if len(digits) <= at or digits[at].head != NUMBER or not digits[at].is_plain:
        return None
    numeral, scale = digits[at], digits[at + 1 :]
    if scale and (len(scale) != 2 or scale[0].head not in ("\\times", "\\cdot") or scale[1].text != "10"):
        return None
    dots = len(nodes) == len(digits) + 1 and nodes[at + 1].head == "\\dots"
    if "." not in numeral.text or not (dots or (relation == "\\approx" and len(nodes) == len(digits))):
        return None
    unit = num(Fraction(1, 10 ** len(numeral.text.partition(".")[2])))
    if not dots:
        factors.doubt("`\\approx` may be meant loosely")
    return factors.term(digits), unit * factors.term(scale[1:]) if scale else unit


def _close(term: Term, relation: str, value: Term, unit: Term, *, flipped: bool) -> Term:
    if relation in ("eq", "asymp"):
        distance = make("abs", value - term if flipped else term - value)
        # Nines without end reach the next digit: 0.999... is 1.
        is_nines = value.op == unit.op == "num" and abs(value.value / unit.value) % 100 == 99
        return distance <= unit if is_nines else distance < unit
    raise TermError("a decimal with dots is read only in an equation")


def _member(element: Nodes, collection: Nodes, factors: Factors) -> Term:
    node = collection[0]
    if len(collection) == 3 and collection[1].head == "\\setminus":
        return conj(_member(element, collection[:1], factors), negate(_member(element, collection[2:], factors)))
    if len(collection) == 2 and canonical(collection[:1]) in ("O", "\\mathcal{O}", "o", "\\Theta", "\\Omega"):
        factors.orders = True
        return build.relate("eq", factors.term(element), factors.term(collection))
    if len(collection) == 1 and node.head in ("\\mathbb", "\\mathbf") and canonical(node.args[0]) in _NUMBER_SETS:
        term, script = factors.term(element), canonical(node.sub or node.sup or ())
        signs = {"": TRUE, "0": TRUE, ">0": term > 0, "\\ge 0": term >= 0, "\\ge 1": term >= 1, "++": term > 0}
        signs |= {"+": term >= 0, "*": make("ne", term, 0)}
        if script in signs and not (node.sub and node.sup):
            return conj(_NUMBER_SETS[canonical(node.args[0])](term), signs[script])
    if len(collection) == 1 and node.is_plain and node.args:
        parts = split(node.args[0], ",")
        if node.head in ("()", "[]", "(]", "[)") and len(parts) == 2:
            term, low, high = (factors.term(nodes, node) for nodes in (element, *parts))
            above = TRUE if low is -OO else make("le" if node.head[0] == "[" else "lt", low, term)
            return conj(above, TRUE if high is OO else make("le" if node.head[1] == "]" else "lt", term, high))
        if node.head == "[]" and len(parts) == 1:
            term = factors.term(element)
            return conj(is_whole(term), num(1) <= term, term <= factors.term(parts[0], node))
        if node.head == "\\{\\}":
            return _among(factors.term(element), tuple(parts), factors)
    raise LatexError("membership of this set is not read", span(collection))


def _among(term: Term, items: tuple[Nodes, ...], factors: Factors) -> Term:
    """`1, 2, 5` lists the values; `1, \\dots, n` and `0, 1, 2, \\dots` are ranges of integers."""
    dots = [i for i, item in enumerate(items) if canonical(item) == "\\dots"]
    values = [factors.term(item) for i, item in enumerate(items) if i not in dots]
    if not dots:
        return disj(*(eq(term, value) for value in values))
    first = values[: dots[0]]
    is_counting = bool(first) and all(v.op == "num" and v.value == first[0].value + i for i, v in enumerate(first))
    if len(dots) > 1 or len(values) > len(first) + 1 or not is_counting or first[0].value.denominator != 1:
        raise TermError("this list is not read")
    return conj(is_whole(term), first[0] <= term, *(term <= last for last in values[len(first) :]))
