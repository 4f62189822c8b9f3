"""A bound with its constant written out is a claim about real numbers, for the pointwise prover."""

from collections.abc import Iterator
from functools import partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.rules import Situation, within
from proofcheck.search.asymptotic import steps
from proofcheck.search.budget import Budget
from proofcheck.search.sampling import looks_false
from proofcheck.terms import NUMERIC, Term, fresh, make, num, product, subterms

MOST_ATTEMPTS = 3


def by_constant(at: Situation, budget: Budget) -> Proof | None:
    """Name the constants of the known bounds, then try constants for the claim that sampling does not rule out."""
    if at.goal.claim.op != "lesssim":
        return None
    named: list[Proof] = []
    for bound in [fact for fact in at.goal.facts if fact.op == "lesssim"][:3]:
        if not set(bound.free).isdisjoint(set(at.goal.claim.free) - at.fixed):
            name = fresh("C", [*at.goal.variables, *at.fixed])
            named.append({"rule": "name_constant", "bound": bound, "name": name})
            at = at.naming(name).given(within(bound, name))
    attempts = MOST_ATTEMPTS
    for constant in _constants(at, [step["name"] for step in named]):
        goal = at.showing(within(at.goal.claim, constant))
        if attempts and not looks_false(goal.scalar, budget):
            then = None
            with budget.at_most(budget.left // attempts, "an explicit constant"):
                then = steps.each(goal, partial(steps.pointwise, budget=budget, thorough=True))
            attempts -= 1
            if then:
                proof: Proof = {"rule": "with_constant", "constant": constant, "then": then}
                for step in reversed(named):
                    proof = {**step, "then": proof}
                return proof
    return None


def _constants(at: Situation, hidden: list[Term]) -> Iterator[Term]:
    """Small numbers first, then what inequalities with fixed exponents tend to need."""
    known = product(1 + name for name in hidden)
    for number in (1, 2, 16, 1024):
        yield product([num(number), known])
    exponents = [node.args[1] for node in subterms(at.goal.claim) if node.op == "pow" and at.is_fixed(node.args[1])]
    names = [v for v in at.goal.claim.free if v in at.fixed and v.sort in NUMERIC]
    for size in dict.fromkeys(make("abs", term) for term in (*names, *exponents) if term.free):
        for constant in (size, 1 / size, 2**size, 4**size * (1 + size)):
            yield product([constant, known])
