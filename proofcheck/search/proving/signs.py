"""Settling the signs that normal forms depend on: of divisors, of bases, and under logarithms, roots and abs."""

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.signs import ANY, NONNEGATIVE, NONPOSITIVE, Signs
from proofcheck.search.budget import Budget
from proofcheck.search.proving.abstraction import by_abstraction, scalar_subterms
from proofcheck.search.proving.forms import Forms
from proofcheck.search.sampling import looks_false
from proofcheck.terms import INT, SIGNS, Term, make

MAX_SIGNS = 12


def sensitive_terms(*formulas: Term) -> list[Term]:
    """The subterms whose sign matters to the operation above them, innermost first."""
    found = []
    for node in scalar_subterms(*formulas):
        if node.op in ("log", "sqrt", "abs"):
            found.append(node.args[0])
        elif node.op == "div":
            found.append(node.args[1])
        elif node.op == "pow" and not (
            node.args[1].op == "num" and node.args[1].sort == INT and node.args[1].value >= 0
        ):
            found.append(node.args[0])
    return [term for term in dict.fromkeys(found) if term.op != "num"]


def unsettled_factors(term: Term, forms: Forms) -> list[tuple[Term, Signs]]:
    """The factors of the term that are not known to be positive or negative, with the signs that they may have."""
    factors = [(p, forms.algebra.signs.of_polynomial(p)) for p, _ in forms.value(term).factors]
    return [(forms.sum(forms.monomials(p)), signs) for p, signs in factors if len(signs) > 1]


def sign_of(goal: Goal, factor: Term, possible: Signs, budget: Budget) -> tuple[Term, Proof] | None:
    """The sharpest sign of the factor that follows at a glance from the facts, if it is news."""
    for relation in ("gt", "lt", "ge", "le") if possible == ANY else ("gt", "lt"):
        wanted = Signs(SIGNS[relation])
        if wanted & possible and not possible <= wanted:
            side = goal.showing(make(relation, factor, 0))
            if not looks_false(side, budget) and (proof := by_abstraction(side, budget)):
                return side.claim, proof
    return None


def settle_signs(goal: Goal, budget: Budget) -> list[tuple[Term, Proof]]:
    """Sign facts, each proved from the goal's facts and the earlier ones."""
    terms = sensitive_terms(*goal.facts, goal.claim)
    lemmas: list[tuple[Term, Proof]] = []
    if not terms:
        return lemmas
    forms, asked = Forms(goal, budget), set[Term]()
    for term in terms:
        for factor, possible in unsettled_factors(term, forms):
            if factor not in asked and len(asked) < MAX_SIGNS:
                asked.add(factor)
                if lemma := sign_of(goal, factor, possible, budget):
                    lemmas.append(lemma)
                    goal = goal.given(lemma[0])
                    forms = Forms(goal, budget)
    return lemmas


def possibly_zero(term: Term, forms: Forms) -> list[Term]:
    """The factors of the term whose sign is known, but for their being zero."""
    return [factor for factor, signs in unsettled_factors(term, forms) if signs in (NONNEGATIVE, NONPOSITIVE)]
