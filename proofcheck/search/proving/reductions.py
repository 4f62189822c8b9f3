"""Trading an inequality for a simpler one that says the same: by factors, logarithms, exponentials or squares."""

from collections.abc import Sequence
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.polynomials import Ratio, single
from proofcheck.kernel.signs import POSITIVE
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import Instance, connected, solved
from proofcheck.search.proving.equations import can_exponentiate
from proofcheck.search.proving.forms import Forms, greater_first
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover
from proofcheck.search.sampling import looks_false
from proofcheck.terms import ZERO, Term, conj, conjuncts, exp, implies, log, ne, subterms


def _size(term: Term) -> tuple[int, int]:
    nodes = list(subterms(term))
    return len(term.free), sum(node.op in ("exp", "log", "pow") and node.args[-1].op != "num" for node in nodes)


def _from(goal: Goal, simpler: Term, prover: Prover, search: Search, axioms: Sequence[Instance] = ()) -> Proof | None:
    def conclude(last: Goal) -> Proof | None:
        return solved(last, search.budget, axioms, facts=connected(last))

    if (then := conclude(goal.given(simpler))) is None:
        return None
    proof = prover(goal.showing(simpler))
    return proof and steps.having([(simpler, proof)], then)


def by_core(goal: Goal, search: Search) -> Proof | None:
    """Drop the factors of known sign, where that removes a variable or a function."""
    forms = Forms(goal, search.budget)
    simpler = forms.positive(forms.term(forms.core))
    return _from(goal, simpler, search.prove, search) if _size(simpler) < _size(goal.claim) else None


def by_factors(goal: Goal, search: Search) -> Proof | None:
    """Find the sign of each factor, or split on the simplest if it has none."""
    forms = Forms(goal, search.budget)
    if len(forms.core.factors) < 2:
        return None
    factors = sorted(forms.core.factors, key=lambda factor: len(forms.monomials(factor[0])))
    for polynomial, exponent in factors:
        if 0 in (signs := forms.algebra.signs.of_polynomial(polynomial)) and (len(signs) == 2 or exponent == 2):
            return steps.cases(goal, ne(forms.term(single(polynomial)), 0), search.prove, search.prove)
    factor = forms.term(single(factors[0][0]))
    for claim in (factor > 0, factor < 0, factor >= 0, factor <= 0):
        if not looks_false(goal.showing(claim), search.budget):
            return steps.have(goal, claim, search.prove, search.prove)
    other = partial(steps.cases, on=factor < 0, yes=search.prove, no=search.prove)
    return steps.cases(goal, factor > 0, search.prove, other)


def _exponentials(*terms: Term) -> list[Term]:
    return [node for node in subterms(*terms) if node.op == "exp" and node.free]


def by_logarithms(goal: Goal, search: Search) -> Proof | None:
    """Compare the logarithms of the sides, where that removes exponentials."""
    forms = Forms(goal, search.budget)
    if len(forms.core.factors) != 1:
        return None

    def exponentials(value: Ratio) -> int:
        return len(_exponentials(*forms.atoms(*dict(value.factors))))

    for large, small in (greater_first(goal.claim), forms.sides(forms.core)):
        if exponentials(forms.core) and all(forms.algebra.signs.of(forms.value(s)) == POSITIVE for s in (large, small)):
            value = forms.undecided(forms.value(log(large) - log(small)))
            nested = any(_exponentials(*e.args) for e in _exponentials(*forms.atoms(*dict(value.factors))))
            if exponentials(value) < exponentials(forms.core) and not nested:
                simpler = forms.positive(forms.term(value))
                return _from(goal, simpler, search.venture, search, [("log_order", large, small)])
    return None


def by_exponentials(goal: Goal, search: Search) -> Proof | None:
    """A sum of multiples of logarithms is positive when a product exceeds 1."""
    forms = Forms(goal, search.budget)
    if len(forms.core.factors) != 1:
        return None
    polynomial = forms.core.factors[0][0]
    powers_of_sums = any(node.op == "exp" for node in subterms(*forms.atoms(polynomial)))
    whole_multiples = all(len(powers) <= 1 for _, powers in forms.monomials(polynomial))
    if not can_exponentiate(forms, polynomial) or not (powers_of_sums or whole_multiples):
        return None
    large, small = forms.sides(forms.core)
    simpler = forms.positive(forms.tidy(exp(large)) - forms.tidy(exp(small)))
    after = Forms(goal.showing(simpler), search.budget)
    if powers_of_sums and any(len(after.monomials(p)) > 2 for p, _ in after.core.factors):
        return None
    return _from(goal, simpler, search.venture, search, [("monotone", exp(large), exp(small))])


def by_squaring(goal: Goal, search: Search) -> Proof | None:
    """Move the terms with a square root to one side, and compare squares."""
    forms = Forms(goal, search.budget)
    if len(forms.core.factors) != 1:
        return None
    polynomial, ring = forms.core.factors[0][0], forms.algebra.ring
    roots = [g for g in forms.generators(polynomial) if g in ring.roots and ring.roots[g][0] == 2]
    roots = [g for g in roots if forms.algebra.atoms[g].free]
    if not 0 < len(roots) <= 4 or len(forms.monomials(polynomial)) > 40 or _size(forms.term(forms.core))[1] > 1:
        return None
    options = []
    monomials = [(scale * forms.core.scale, powers) for scale, powers in forms.monomials(polynomial)]
    root_products = len({tuple(g for g, _ in powers if g in roots) for _, powers in monomials})
    for chosen in dict.fromkeys([*((root,) for root in roots), tuple(roots)]):
        rooted = forms.tidy(forms.sum(m for m in monomials if any(g in chosen for g, _ in m[1])))
        rest = forms.sum(m for m in monomials if not any(g in chosen for g, _ in m[1]))
        for large, other in ((rooted, rest), (rest, rooted)):
            value = forms.undecided(forms.value(large**2 - other**2))
            rows = [
                tuple(g for g, _ in powers if g in roots) for p, _ in value.factors for _, powers in forms.monomials(p)
            ]
            if len(chosen) > 1 and len(set(rows)) >= root_products > 1:
                continue
            size = len(rows) + 8 * len(set(rows))
            squares = forms.positive(forms.term(value))
            options.append(
                (size - 3 * bool(forms.algebra.truth(other <= 0)), conj(large >= ZERO, squares), large, other)
            )
            options.append((size + 1000, conj(large >= ZERO, implies(other <= 0, squares)), large, other))
    for _, premises, large, other in sorted(options, key=lambda option: option[0]):
        if not looks_false(goal.showing(premises), search.budget):
            return _squared(goal, forms, premises, (large, other), search)
    return None


def _squared(goal: Goal, forms: Forms, premises: Term, parts: tuple[Term, Term], search: Search) -> Proof | None:
    large, other = parts
    abstract = conj(large >= 0, implies(other <= 0, forms.positive(large**2 - other**2)))

    def abstractly(last: Goal) -> Proof | None:
        return steps.generalize(last, parts, partial(solved, budget=search.budget))

    def conclude(middle: Goal) -> Proof | None:
        lemma = partial(steps.only, facts=conjuncts(abstract), prover=abstractly)
        finish = partial(steps.have, formula=forms.positive(large + other), first=lemma, then=search.evident)
        return steps.have(middle, abstract, search.evident, finish)

    return steps.have(goal, premises, search.venture, conclude)
