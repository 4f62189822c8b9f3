"""Removing square roots, by rational bounds that touch them where all variables are equal."""

from collections.abc import Callable
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.search.numeric import constant
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.arithmetic import connected
from proofcheck.search.proving.equations import zeros
from proofcheck.search.proving.forms import Forms, slack
from proofcheck.search.proving.search import Search
from proofcheck.search.sampling import looks_false
from proofcheck.terms import ONE, REAL, Term, TermError, conj, defined, make, substitute, total
from proofcheck.terms.calculus import derivative

BOUNDS: list[tuple[str, Callable[[Term, Term], Term]]] = [
    ("ge", lambda u, h: h),
    ("le", lambda u, h: h),
    ("le", lambda u, h: (u + h**2) / (2 * h)),
    ("ge", lambda u, h: 2 * h * u / (u + h**2)),
]
"""How sqrt(u) may compare with a term in u and in a positive guess h at the root."""


def centre_of(forms: Forms, constraint: Term) -> Term | None:
    """The greatest value that makes the constraint tight when all its variables take it."""
    first = constraint.free[0]
    gap = substitute(constraint.args[0] - constraint.args[1], dict.fromkeys(constraint.free, first))
    return max(zeros(forms, gap, first), key=constant, default=None)


def by_touching(goal: Goal, search: Search) -> Proof | None:
    free = goal.claim.free
    roots = [node for node in scalar_subterms(goal.claim) if node.op == "sqrt" and node.free]
    if len(roots) < 3 or search.depth or any(variable.sort != REAL for variable in free):
        return None
    forms = Forms(Goal((), goal.claim), search.budget)
    constraints = [fact for fact in connected(goal) if set(fact.free) == set(free) and fact.op in ("eq", "le", "ge")]
    if (centre := centre_of(forms, constraints[0]) if constraints else ONE) is None:
        return None
    at = dict.fromkeys(free, centre)
    levels = {root: forms.tidy(substitute(root, at)) for root in roots}
    try:
        tangents = {
            root: forms.tidy(level + total(substitute(derivative(root, v), at) * (v - centre) for v in root.free))
            for root, level in levels.items()
        }
    except TermError:
        return None
    for guesses in (levels, tangents):
        for relation, bound in BOUNDS:
            new = {root: bound(root.args[0], guess) for root, guess in guesses.items()}
            stronger = substitute(goal.claim, new)
            facts = conj(*(conj(term > 0, root >= 0, make(relation, root, term)) for root, term in new.items()))
            tests = conj(defined(stronger), facts, stronger, slack(stronger) <= slack(goal.claim))
            if not looks_false(goal.showing(tests), search.budget):
                return _through(goal, conj(facts, stronger), [*new, *new.values()], search)
    return None


def _through(goal: Goal, needed: Term, parts: list[Term], search: Search) -> Proof | None:
    def separately(subgoal: Goal) -> Proof | None:
        return steps.only(subgoal, goal.facts, search.venture)

    simple = Goal(tuple(fact for fact in goal.facts if fact.depth == 1), goal.claim).given(needed).facts
    abstractly = partial(steps.generalize, terms=parts, prover=search.venture)
    return steps.have(
        goal, needed, partial(steps.each, prover=separately), partial(steps.only, facts=simple, prover=abstractly)
    )
