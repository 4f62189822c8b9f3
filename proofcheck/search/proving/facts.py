"""Keeping the facts few: each one costs time in every later step."""

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import Algebra
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import charge, solved
from proofcheck.search.proving.steps import Prover
from proofcheck.terms import ZERO, Term, conjuncts, disj, negate

_STRENGTH = {"eq": 0, "lt": 1, "gt": 1, "le": 2, "ge": 2, "ne": 3}


def _essential(facts: tuple[Term, ...], algebra: Algebra) -> tuple[Term, ...]:
    """The facts that do not follow by signs from simpler ones. The algebra comes to assume them."""
    kept = set()
    for fact in sorted(facts, key=lambda fact: (fact.op not in _STRENGTH, fact.depth, _STRENGTH.get(fact.op, 0))):
        # The sign of a sum of products shows only as written, and is lost once the sum is expanded.
        written = fact.op in ("ge", "gt") and fact.args[0].op == "add" and fact.args[0].depth > 2
        if not algebra.truth(fact) or (written and fact.args[1] is ZERO):
            kept.add(fact)
            algebra.assume(fact)
    return tuple(fact for fact in facts if fact in kept)


def pruned(goal: Goal, budget: Budget, prover: Prover) -> Proof | None:
    """Go on without the redundant facts, and with each disjunction cut down to the cases that can occur."""
    algebra = Algebra()
    kept = _essential(goal.facts, algebra)
    charge(algebra, budget)
    if algebra.signs.contradictory:
        return solved(goal, budget) or prover(goal)
    for fact in kept:
        if fact.op in ("or", "implies"):
            options = (negate(fact.args[0]), fact.args[1]) if fact.op == "implies" else fact.args
            left = [o for o in options if algebra.truth(o) is not False and negate(o) not in goal.facts]
            if len(left) < len(options) and (proof := solved(goal.showing(disj(*left)), budget, facts=kept)):
                rest = conjuncts(*(other for other in kept if other is not fact), disj(*left))
                then = steps.only(goal.given(disj(*left)), rest, lambda less: pruned(less, budget, prover))
                return steps.having([(disj(*left), proof)], then)
    return steps.only(goal, kept, prover)
