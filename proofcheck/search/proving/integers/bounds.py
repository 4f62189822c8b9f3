"""Replacing a floor, a factorial or a binomial by a smooth bound on the side that the claim needs."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import instantiated
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import by_abstraction
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.integers.induction import by_induction
from proofcheck.search.proving.integers.recurrences import calls, linear, replaced
from proofcheck.search.proving.steps import Prover
from proofcheck.search.proving.univariate import prove_univariate
from proofcheck.search.sampling import looks_false
from proofcheck.terms import INT, PI, Term, eq, exp, num, sqrt, substitute, var
from proofcheck.terms.functions import binomial, factorial

MAX_ROUNDINGS = 3
LEMMA_WORK = 30_000
"""What using a lemma costs, whether or not its proof is at hand from before."""

_n, _k = var("n", INT), var("k", INT)
_STIRLING = (_n / exp(1)) ** _n
LEMMAS = {
    "factorial": [
        Goal((_n >= 1,), bound)
        for bound in (
            factorial(_n) >= _STIRLING,
            factorial(_n) >= 2 ** (_n - 1),
            factorial(_n) >= sqrt(2 * PI * _n) * _STIRLING,
            factorial(_n) <= _n**_n,
            factorial(_n) <= exp(1) * sqrt(_n) * _STIRLING,
            factorial(_n) <= sqrt(2 * PI * _n) * _STIRLING * exp(1 / (12 * _n)),
        )
    ],
    "binomial": [
        Goal((_n >= 0, _k >= 0), binomial(_n, _k) <= 2**_n),
        Goal((_k >= 1, _k <= _n), binomial(_n, _k) <= _n**_k / factorial(_k)),
        Goal((_k >= 1, _k <= _n), binomial(_n, _k) >= (_n / _k) ** _k),
    ],
}


@cache
def lemma_proof(lemma: Goal) -> Proof | None:
    from proofcheck.search.proving import prove

    budget = Budget(3_000_000)
    try:
        if lemma.variables == (_n,):
            return prove_univariate(lemma, budget)
        return by_induction(lemma, budget, lambda goal: prove(goal, budget), nested=True)
    except Exhausted:
        return None


def _linked(goal: Goal, budget: Budget) -> Proof | None:
    return solved(goal, budget, facts=connected(goal)) or by_abstraction(goal, budget)


def by_counting_bounds(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    nodes = calls("binomial", goal.claim) + calls("factorial", goal.claim)
    if not nodes or len(nodes) > 3 or goal.claim.op == "eq" or any(arg.sort != INT for arg in nodes[0].args):
        return None
    for lemma in LEMMAS[nodes[0].op]:
        with budget.at_most(budget.left // 2):
            if proof := _by_lemma(goal, nodes[0], lemma, budget, again):
                return proof
    return None


def _by_lemma(goal: Goal, node: Term, lemma: Goal, budget: Budget, again: Prover) -> Proof | None:
    at = dict(zip((_n, _k), node.args, strict=False))
    use = instantiated(lemma, at)
    condition, bound = use.args
    smooth, inside = substitute(goal.claim, {node: bound.args[1]}), goal.given(condition)
    if looks_false(inside.showing(smooth), budget) or (link := _linked(inside.given(bound, smooth), budget)) is None:
        return None
    budget.spend(LEMMA_WORK)
    if (proof := lemma_proof(lemma)) is None or (rest := again(inside.showing(smooth))) is None:
        return None
    linked = {"rule": "only", "facts": list(inside.given(bound, smooth).facts), "then": link}
    bounded = steps.instance(lemma, proof, at, steps.having([(bound, {"rule": "detach", "fact": use})], linked))
    main = steps.having([(smooth, rest)], bounded)
    if holds := linear(goal.showing(condition), budget):
        return steps.having([(condition, holds)], main)
    return steps.cases(goal, condition, lambda _: main, lambda edge: _edge(edge, node, budget, again))


def _edge(goal: Goal, node: Term, budget: Budget, again: Prover) -> Proof | None:
    """Outside a lemma's range the value is 0 or 1."""
    axioms = [("factorial_step", node.args[-1]), *([("binomial_value", *node.args)] if node.op == "binomial" else [])]

    def worth(value: int) -> Prover:
        return lambda case: replaced(
            case, node, num(value), linear(case.showing(eq(node, value)), budget, *axioms), again
        )

    return (
        worth(1)(goal) if node.op == "factorial" else steps.cases(goal, node.args[1] > node.args[0], worth(0), worth(1))
    )


def _unrounded(claim: Term, nodes: list[Term]) -> Iterator[Term]:
    """Claims without the floors and ceilings, from which this one may follow."""
    forms = [claim]
    if claim.op in ("lt", "le", "ge", "gt"):
        small, large = claim.args if claim.op in ("lt", "le") else claim.args[::-1]
        slack = claim.op in ("le", "ge") and small.sort == large.sort == INT
        forms = [small <= large + 1, small < large + 1] if slack else list({small <= large: 0, claim: 0})
    ends = [(node.args[0], node.args[0] + (1 if node.op == "ceil" else -1)) for node in nodes]
    for form, choice in product(forms, product(*ends)):
        yield substitute(form, dict(zip(nodes, choice, strict=True)))


def by_rounding(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    nodes = calls("floor", goal.claim) + calls("ceil", goal.claim)
    nodes = [node for node in nodes if not any(node in calls(node.op, other.args[0]) for other in nodes)]
    if not 0 < len(nodes) <= MAX_ROUNDINGS or goal.claim.op == "eq":
        return None
    for smooth in _unrounded(goal.claim, nodes):
        if not looks_false(goal.showing(smooth), budget) and (link := _linked(goal.given(smooth), budget)):
            with budget.at_most(budget.left // 2):
                if proof := again(goal.showing(smooth)):
                    return steps.having([(smooth, proof)], link)
    return None
