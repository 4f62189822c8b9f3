"""Calling the kernel's polynomial arithmetic on a budget."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import Algebra, prepared
from proofcheck.kernel.axioms import axiom_instance
from proofcheck.kernel.smt import query
from proofcheck.kernel.smtlib import Query
from proofcheck.kernel.solver import Answer, solve
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import unknowns
from proofcheck.terms import INT, Term, conjuncts

Instance = tuple[Any, ...]
"""An axiom's name and its arguments."""

GLANCE, EFFORT = 4_000, 40_000
"""Limits for one query, in z3's units."""
Z3_UNITS_PER_WORK = 2
MAX_DEGREE = 20
"""On higher degrees z3 can run far past its limit."""


def charge(algebra: Algebra, budget: Budget) -> None:
    """Pay for the normal forms that the algebra has computed since it was last paid for."""
    work, algebra.ring.work = algebra.ring.work, 0
    budget.spend(work)


def algebra_for(facts: Iterable[Term], budget: Budget) -> Algebra:
    algebra = prepared(tuple(facts))
    charge(algebra, budget)
    return algebra


def connected(goal: Goal) -> tuple[Term, ...]:
    """The facts that are linked to the claim through shared unknowns; all of them for a claim without any."""
    reached, chosen = set(unknowns(goal.claim)), set[Term]()
    if not reached:
        return goal.facts
    while new := [f for f in goal.facts if f not in chosen and not (unknowns(f) and reached.isdisjoint(unknowns(f)))]:
        chosen.update(new)
        reached.update(v for fact in new for v in unknowns(fact))
    return tuple(fact for fact in goal.facts if fact in chosen)


def local(goal: Goal) -> tuple[Term, ...]:
    """The facts that speak only of the claim's unknowns."""
    own = set(unknowns(goal.claim))
    return tuple(fact for fact in goal.facts if own.issuperset(unknowns(fact)))


def solved(
    goal: Goal,
    budget: Budget,
    axioms: Sequence[Instance] = (),
    *,
    facts: Sequence[Term] | None = None,
    work: int = GLANCE,
    solvers: Sequence[str] = ("nlsat", "smt"),
) -> Proof | None:
    """One `smt` step from these facts and axioms. With no solvers, only signs are tried."""
    kept = goal.facts if facts is None else tuple(facts)
    step: Proof = {"rule": "smt"}
    if kept != goal.facts:
        step["facts"] = list(kept)
    if axioms:
        step["axioms"] = [list(instance) for instance in axioms]
    problem = query(Goal(kept, goal.claim), [axiom_instance(*instance) for instance in axioms])
    charge(problem.algebra, budget)
    if problem.is_settled:
        return step
    for solver, answer in answers(problem, solvers, work, budget):
        if answer.status == "unsat":
            return step if solver == "nlsat" else {**step, "solver": solver}
    return None


def answers(
    problem: Query, solvers: Sequence[str], work: int, budget: Budget, *, integers: bool = False
) -> Iterator[tuple[str, Answer]]:
    """What each solver says, but for those that could add nothing or might run far past their limit.

    Without `integers`, only the linearising core is told which unknowns are whole.
    """
    relaxation_holds = False
    for solver in solvers:
        text = problem.text(integers=integers or solver == "smt")
        charge(problem.algebra, budget)
        if problem.degree > (MAX_DEGREE if len(problem.names) > 1 else 3 * MAX_DEGREE):
            return
        whole = solver == "smt" and any(problem.algebra.atoms[g].sort == INT for g in problem.names)
        # The linearising core is for integers, or many unknowns of low degree and no roots.
        rooted = any(g in problem.algebra.ring.roots for g in problem.names)
        if whole or not (relaxation_holds or (solver == "smt" and (rooted or (work > GLANCE and problem.degree > 2)))):
            answer = solve(text, solver, min(work, Z3_UNITS_PER_WORK * budget.left))
            budget.spend(250 + len(text) // 3 + answer.work // Z3_UNITS_PER_WORK)
            relaxation_holds |= answer.status == "sat"
            yield solver, answer


def by_signs(goal: Goal, budget: Budget) -> Proof | None:
    if set(conjuncts(goal.claim)) <= set(goal.facts):
        return {"rule": "known"}
    return solved(goal, budget, facts=connected(goal), solvers=())
