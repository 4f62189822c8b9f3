"""Induction, and the recurrences of the counting functions."""

from proofcheck.kernel.axioms import axiom
from proofcheck.kernel.logic import instantiated
from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, number, require, rule
from proofcheck.terms import INT, Term, conj, domain, eq, implies, substitute
from proofcheck.terms.functions import binomial, factorial
from proofcheck.terms.operators import fits


def induction_hypothesis(goal: Goal, measure: Term, at: dict[Term, Term]) -> Term:
    require(all(v.op == "var" and fits(t.sort, v.sort) for v, t in at.items()), "a value does not fit its variable")
    return implies(substitute(measure, at) < measure, instantiated(goal, at))


@rule
def induction(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """The integer `measure` is never negative (`bounded`). So assume the goal at `earlier` values of the variables,
    where the measure is smaller, `then` prove it."""
    measure = number(step["measure"])
    require(measure.sort == INT, "the measure must be an integer")
    hypotheses = [induction_hypothesis(goal, measure, dict(at)) for at in step["earlier"]]
    return [(goal.showing(measure >= 0), step["bounded"]), (goal.given(*hypotheses), step["then"])]


@axiom
def factorial_step(n: Term) -> Term:
    """n! = n*(n-1)! for n >= 1, and 0! = 1."""
    return conj(
        implies(domain(factorial(n - 1)), eq(factorial(n), n * factorial(n - 1))),
        implies(eq(n, 0), eq(factorial(n), 1)),
    )


@axiom
def binomial_value(n: Term, k: Term) -> Term:
    """binomial(n, k) is n!/(k!*(n-k)!) for k <= n, and 0 beyond."""
    value, ways = binomial(n, k), factorial(n) / (factorial(k) * factorial(n - k))
    return implies(domain(value), conj(implies(k <= n, eq(value, ways)), implies(k > n, eq(value, 0))))


@axiom
def pascal(n: Term, k: Term) -> Term:
    """Pascal's rule, for n >= 1 and k >= 1."""
    earlier = binomial(n - 1, k - 1)
    return implies(domain(earlier), eq(binomial(n, k), earlier + binomial(n - 1, k)))
