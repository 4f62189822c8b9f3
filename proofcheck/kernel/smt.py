"""The rule that closes a goal by polynomial arithmetic."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofcheck.kernel.axioms import axiom_instance
from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, formula, require, rule
from proofcheck.kernel.solver import REPLAY_WORK, SOLVERS, solve
from proofcheck.terms import Term, conjuncts

if TYPE_CHECKING:
    from proofcheck.kernel.smtlib import Query


def query(goal: Goal, axioms: Sequence[Term] = ()) -> "Query":
    """What must be unsatisfiable for the goal to hold."""
    from proofcheck.kernel.smtlib import Query

    return Query(goal.facts, conjuncts(*axioms), goal.claim)


@rule
def smt(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """With each function's value as an unknown, the facts and these instances of `axioms` imply the claim."""
    facts = tuple(map(formula, step.get("facts", goal.facts)))
    require(set(facts) <= set(goal.facts), "a fact to use is not a fact")
    axioms = [axiom_instance(*instance) for instance in step.get("axioms", ())]
    trace.axioms.update((name, None) for name, *_ in step.get("axioms", ()))
    if "enclosure" in trace.axioms:
        trace.engines["Arb"] = None
    solver = step.get("solver", SOLVERS[0])
    require(solver in SOLVERS, "unknown solver")
    problem = query(Goal(facts, goal.claim), axioms)
    if problem.is_settled:
        trace.engines["FLINT"] = None
    else:
        text = problem.text(integers=solver == "smt")
        require(solve(text, solver, REPLAY_WORK).status == "unsat", "z3 does not confirm the step")
        trace.engines["z3"] = None
        trace.queries.append(text)
    return ()
