"""Laws: rules that take some terms, demand premises about them, and add a conclusion to the facts."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from typing import NamedTuple

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, number, require, rule
from proofcheck.terms import ONE, Sort, Term, conj, conjuncts, fresh, make, var
from proofcheck.terms.measures import part
from proofcheck.terms.reduction import at, normal


class Law(NamedTuple):
    premises: Sequence[Term]
    conclusion: Term


LAWS: dict[str, Callable[..., Law]] = {}


def law(function: Callable[..., Law]) -> Callable[..., Law]:
    """Register a rule whose step has the terms `args`, one `proof` of all the premises, and `then`."""
    LAWS[function.__name__] = function

    @wraps(function)
    def replay(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
        require(all(isinstance(arg, Term) for arg in step["args"]), "a law takes terms")
        premise, conclusion = stated(function.__name__, *step["args"])
        trace.axioms[function.__name__] = None
        rest = (goal.given(conclusion), step["then"])
        if "proof" in step:
            return [(goal.showing(premise), step["proof"]), rest]
        require(set(conjuncts(premise)) <= set(goal.facts), "a premise of the law is not among the facts")
        return [rest]

    rule(replay)
    return function


@lru_cache(maxsize=20_000)
def stated(name: str, *args: Term) -> tuple[Term, Term]:
    """The premise and the conclusion of a law for these terms."""
    premises, conclusion = LAWS[name](*args)
    return conj(normal(conj(*premises))), normal(conclusion)


def of_kind(term: Term, *ops: str) -> Term:
    require(term.op in ops, f"expected a term of the kind {' or '.join(ops)}")
    return term


def new_point(sort: Sort, *terms: Term) -> Term:
    """A variable to bind, which is free in none of the terms."""
    return fresh("x", [*terms, var("x")], sort)


def integrands(integrals: Sequence[Term], *others: Term) -> tuple[Term, Term, list[Term]]:
    """A new point, the one measure of these integrals, and their integrands at that point."""
    measure = of_kind(integrals[0], "integral").args[1]
    same = all(normal(of_kind(each, "integral").args[1]) is normal(measure) for each in integrals)
    require(same, "the integrals are against different measures")
    x = new_point(part(measure, "measure"), *integrals, *others)
    return x, measure, [at(each, x) for each in integrals]


def weighted(args: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """The coefficients and the integrals of a list in which they alternate."""
    require(len(args) % 2 == 0, "each integral needs a coefficient")
    return [number(each) for each in args[::2]], list(args[1::2])


def finite(*terms: Term) -> Term:
    return conj(*(make("finite", term) for term in terms))


def total_mass(measure: Term) -> Term:
    return normal(make("integral", new_point(part(measure, "measure"), measure), measure, ONE))
