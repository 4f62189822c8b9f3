"""Reading a term as a combination of integrals, as a polynomial in what varies, or as a product of powers."""

from collections.abc import Callable
from functools import reduce

from proofcheck.kernel.algebra import Algebra
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import unknowns
from proofcheck.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    conjuncts,
    is_scalar_node,
    make,
    num,
    product,
    rational_value,
    substitute,
    subterms,
    total,
)
from proofcheck.terms.measures import indicator

MOST_MONOMIALS, HIGHEST_POWER = 40, 6
Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, Term]


def _merged(*parts: Polynomial) -> Polynomial:
    groups: dict[Monomial, list[Term]] = {}
    for part in parts:
        for monomial, coefficient in part.items():
            groups.setdefault(monomial, []).append(coefficient)
    return {key: value for key, group in groups.items() if (value := folded(total(group))) is not ZERO}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    return _merged(
        *({tuple(sorted(a + b, key=str)): product([c, d])} for a, c in left.items() for b, d in right.items())
    )


def _square_of(term: Term) -> Term | None:
    """Something simpler than the square of this term that is equal to it, where the term is defined."""
    if term.op == "sqrt" or (term.op == "pow" and rational_value(term.args[1]) is num(ONE.value / 2)):
        return term.args[0]
    return term.args[0] ** 2 if term.op == "abs" else None


def polynomial(term: Term, varies: Callable[[Term], bool]) -> Polynomial:
    """The term multiplied out. What does not vary goes into the coefficients."""
    if not varies(term):
        return _merged({(): term})
    op, args = term.op, term.args
    if op == "add":
        return _merged(*(polynomial(arg, varies) for arg in args))
    factors: list[Term] = []
    if op in ("neg", "mul"):
        factors = [num(-1)] * (op == "neg") + list(args)
    elif op == "div" and not varies(args[1]):
        factors = [args[0], 1 / args[1]]
    elif op == "ite" and not varies(args[0]):
        return polynomial(indicator(args[0]) * args[1] + (1 - indicator(args[0])) * args[2], varies)
    elif op == "pow" and args[1].op == "num" and args[1].value in range(1, HIGHEST_POWER + 1):
        power, square = int(args[1].value), _square_of(args[0])
        factors = [args[0]] * power if square is None else [square] * (power // 2) + [args[0]] * (power % 2)
    result = reduce(_times, (polynomial(factor, varies) for factor in factors)) if factors else None
    return {(term,): ONE} if result is None or len(result) > MOST_MONOMIALS else result


def tidy(term: Term, *facts: Term) -> Term:
    """One spelling for all the terms that are equal by computation, given these facts."""
    algebra = Algebra(facts)

    def spelt(node: Term) -> Term:
        return folded(algebra.term(algebra.normal(node).value))

    # Absolute values and powers keep the spelling that they had, so that they still match their other occurrences.
    kept = [node for node in subterms(term, enter=is_scalar_node) if node.op in ("abs", "pow") and node.free]
    return substitute(spelt(term), {spelt(node): node for node in kept if spelt(node).op in ("abs", "pow", "exp")})


def monomial_term(monomial: Monomial) -> Term:
    return product(atom**count if (count := monomial.count(atom)) > 1 else atom for atom in dict.fromkeys(monomial))


def linear_form(term: Term, ops: tuple[str, ...]) -> tuple[dict[Term, Term], Term]:
    """The coefficients of the atoms with these operators, and the rest. Coefficients may hold such atoms too."""

    def varies(node: Term) -> bool:
        if node.op == "div":
            return varies(node.args[0])
        if node.op == "pow":
            return rational_value(node.args[1]) is num(2) and _square_of(node.args[0]) in unknowns(node) and has(node)
        return any(map(varies, node.args)) if node.op in ("add", "neg", "mul") else node.op in ops

    def has(node: Term) -> bool:
        return any(each.op in ops for each in unknowns(node))

    form, rest = {}, []
    for monomial, coefficient in polynomial(term, varies).items():
        if len(monomial) == 1 and monomial[0].op in ops:
            form[monomial[0]] = coefficient
        else:
            rest.append(product([coefficient, *monomial]))
    return form, total(rest)


def replaced(term: Term, old: Term, new: Term) -> Term:
    """Like substitution, but not under binders."""
    if term is old or old not in unknowns(term) or not is_scalar_node(term):
        return new if term is old else term
    return make(term.op, *(replaced(arg, old, new) for arg in term.args))


def guarded(body: Term) -> tuple[Term, Term]:
    """The condition outside which the integrand is plainly 0, and its value inside."""
    return body.args[:2] if body.op == "ite" and body.args[2] is ZERO else (TRUE, body)  # type: ignore[return-value]


def under(guard: Term, body: Term) -> Term:
    return body if guard is TRUE else make("ite", guard, body, 0)


def powers(term: Term) -> dict[Term, Term]:
    """The size of the term as a product: each base, without its sign, and its exponent."""
    op, args = term.op, term.args
    if term is ONE:
        return {}
    if op in ("abs", "neg"):
        return powers(args[0])
    if op in ("pow", "sqrt"):
        return {base: folded(own * (args[1] if op == "pow" else ONE / 2)) for base, own in powers(args[0]).items()}
    if op not in ("mul", "div"):
        return {term: ONE}
    found: dict[Term, Term] = {}
    for position, arg in enumerate(args):
        for base, own in powers(arg).items():
            found[base] = folded(found.get(base, ZERO) + (-own if op == "div" and position else own))
    return found


def integer_range(condition: Term, index: Term) -> tuple[Term, Term] | None:
    """Integers between which the condition keeps the index."""
    low = high = None
    for relation in conjuncts(condition):
        if relation.op in ("le", "lt", "ge", "gt") and index in relation.args:
            other = relation.args[relation.args[0] is index]
            above = (relation.op in ("le", "lt")) == (relation.args[0] is index)
            if index not in other.free:
                whole = other if other.sort == index.sort else make("floor" if above else "ceil", other)
                edge = folded(whole + (-1 if above else 1)) if relation.op[1] == "t" and whole is other else whole
                low, high = (low, edge) if above else (edge, high)
    return None if low is None or high is None else (low, high)
