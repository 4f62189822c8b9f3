"""Taking normal forms apart, and writing them back as terms that a person would recognise."""

from proofcheck.kernel.algebra import Algebra, fraction
from proofcheck.terms import Term, num, product, total


def monomial_term(algebra: Algebra, scale: object, powers: tuple[tuple[int, int], ...]) -> Term:
    return product([num(fraction(scale)), *(algebra.atoms[g] ** k if k > 1 else algebra.atoms[g] for g, k in powers)])


def coefficients(algebra: Algebra, polynomial: int, generator: int) -> list[Term]:
    """The polynomial's coefficients in one generator, lowest power first."""
    groups: dict[int, list[Term]] = {}
    for scale, powers in algebra.ring.monomials(polynomial):
        rest = tuple(pair for pair in powers if pair[0] != generator)
        groups.setdefault(dict(powers).get(generator, 0), []).append(monomial_term(algebra, scale, rest))
    return [total(groups.get(degree, [])) for degree in range(max(groups) + 1)]


def tidy(algebra: Algebra, term: Term) -> Term:
    return algebra.term(algebra.normal(term).value)
