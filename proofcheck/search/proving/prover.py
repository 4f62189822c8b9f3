"""The order in which the strategies are tried."""

from collections.abc import Callable
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import by_abstraction, is_real_power, scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, algebra_for, by_signs, connected, solved
from proofcheck.search.proving.equations import by_identity, elimination
from proofcheck.search.proving.signs import possibly_zero, settle_signs
from proofcheck.search.proving.univariate import prove_univariate
from proofcheck.search.sampling import looks_false
from proofcheck.terms import TermError, eq

Strategy = Callable[[Goal, Budget], Proof | None]

STRATEGIES: list[tuple[str, Strategy]] = []
"""Strategies for a single relation, with signs settled and equations used. Each returns None at once if it does not apply."""


def evident(goal: Goal, budget: Budget) -> Proof | None:
    """The cheap steps only: for signs and side conditions."""
    if proof := by_signs(goal, budget):
        return proof
    if goal.claim.op == "and":
        return steps.each(goal, partial(evident, budget=budget))
    if goal.claim.op == "implies":
        return steps.suppose(goal, partial(evident, budget=budget))
    if proof := solved(goal, budget, facts=connected(goal)):
        return proof
    if looks_false(goal, budget):
        return None
    lemmas = settle_signs(goal, budget)
    return steps.having(lemmas, by_abstraction(goal.given(*(fact for fact, _ in lemmas)), budget))


def prove(goal: Goal, budget: Budget) -> Proof | None:
    """A proof of any scalar goal. Raises Exhausted when the budget runs out."""
    try:
        return by_identity(goal, budget, partial(evident, budget=budget)) or _prove(goal, budget)
    except (TermError, RecursionError):
        return None


def _prove(goal: Goal, budget: Budget) -> Proof | None:
    again = partial(_prove, budget=budget)
    if proof := by_signs(goal, budget):
        return proof
    if goal.claim.op == "and":
        return steps.each(goal, again)
    if goal.claim.op == "implies":
        return steps.suppose(goal, again)
    if proof := solved(goal, budget, facts=connected(goal)):
        return proof
    if looks_false(goal, budget):
        return None
    lemmas = settle_signs(goal, budget)
    return steps.having(lemmas, _settled(goal.given(*(fact for fact, _ in lemmas)), budget))


def _settled(goal: Goal, budget: Budget) -> Proof | None:
    again = partial(_prove, budget=budget)
    if found := elimination(goal, budget):
        old, new, proof = found
        then = again(rewritten(goal, old, new))
        return then and {"rule": "rewrite", "old": old, "new": new, "proof": proof, "then": then}
    if proof := by_abstraction(goal, budget) or prove_univariate(goal, budget):
        return proof
    algebra = algebra_for(goal.facts, budget)
    for node in scalar_subterms(goal.claim, *connected(goal)):
        if is_real_power(node) and (zeros := possibly_zero(node.args[0], algebra)):
            return steps.cases(goal, eq(zeros[0], 0), again, again)
    if proof := by_abstraction(goal, budget, thorough=True, work=EFFORT):
        return proof
    for name, strategy in STRATEGIES:
        budget.tried[name] = None
        if proof := strategy(goal, budget):
            return proof
    return None
