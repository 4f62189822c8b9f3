"""Replacing a factorial or a binomial by one of the library's bounds, with the edges of its range as cases."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import instantiated
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import by_abstraction
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.integers.recurrences import by_recurrences, calls, linear, replaced
from proofcheck.search.proving.library import LIBRARY, Lemma
from proofcheck.search.proving.steps import Prover
from proofcheck.search.sampling import looks_false
from proofcheck.terms import FALSE, INT, ZERO, Term, eq, substitute

_ABSURD: Proof = {"rule": "smt", "facts": [FALSE]}


def _linked(goal: Goal, budget: Budget) -> Proof | None:
    return solved(goal, budget, facts=connected(goal)) or by_abstraction(goal, budget)


def by_counting_bounds(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    nodes = calls("binomial", goal.claim) + calls("factorial", goal.claim)
    if not nodes or len(nodes) > 3 or goal.claim.op == "eq" or any(arg.sort != INT for arg in nodes[0].args):
        return None
    for lemma in [lemma for lemma in LIBRARY.values() if lemma.statement.claim.args[0].op == nodes[0].op]:
        with budget.at_most(budget.left // 2):
            if proof := _by_lemma(goal, nodes[0], lemma, budget, again):
                return proof
    return None


def _by_lemma(goal: Goal, node: Term, lemma: Lemma, budget: Budget, again: Prover) -> Proof | None:
    at = dict(zip(lemma.statement.claim.args[0].args, node.args, strict=True))
    # A bound that holds for every probability is best at k/n.
    at |= {v: node.args[-1] / node.args[0] for v in lemma.statement.variables if v not in at}
    use = instantiated(lemma.statement, at)
    condition, bound = use.args
    smooth, inside = substitute(goal.claim, {node: bound.args[1]}), goal.given(condition)
    if looks_false(inside.showing(smooth), budget) or (link := _linked(inside.given(bound, smooth), budget)) is None:
        return None
    if (proof := lemma.proof) is None or (rest := again(inside.showing(smooth))) is None:
        return None
    linked = {"rule": "only", "facts": list(inside.given(bound, smooth).facts), "then": link}
    bounded = steps.instance(
        lemma.statement, proof, at, steps.having([(bound, {"rule": "detach", "fact": use})], linked), lemma.name
    )
    main = steps.having([(smooth, rest)], bounded)
    if holds := linear(goal.showing(condition), budget):
        return steps.having([(condition, holds)], main)
    return steps.cases(goal, condition, lambda _: main, lambda edge: _edge(edge, node, budget, again))


def _edge(goal: Goal, node: Term, budget: Budget, again: Prover) -> Proof | None:
    """Outside a lemma's range the last argument is 0, equal to the first, or greater."""
    first, last = node.args[0], node.args[-1]

    def equal_to(value: Term) -> Prover:
        return lambda case: replaced(case, last, value, linear(case.showing(eq(last, value)), budget), again)

    def positive(case: Goal) -> Proof | None:
        return steps.cases(case, last > first, lambda beyond: by_recurrences(beyond, budget, again), equal_to(first))

    def possible(prover: Prover) -> Prover:
        return lambda case: steps.have(case, FALSE, partial(linear, budget=budget), lambda _: _ABSURD) or prover(case)

    return steps.cases(goal, last <= 0, possible(equal_to(ZERO)), possible(positive))
