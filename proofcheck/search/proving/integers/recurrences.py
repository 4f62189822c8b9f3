"""Writing binomials as factorials, and neighbouring factorials in terms of the lowest, so that they cancel."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, Instance, connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms
from proofcheck.search.proving.steps import Prover
from proofcheck.search.sampling import relations
from proofcheck.terms import INT, ONE, ZERO, Term, domain, eq
from proofcheck.terms.functions import factorial

MAX_GAP = 6
_NONLINEAR = ("factorial", "binomial", "pow", "log")


def calls(name: str, *formulas: Term) -> list[Term]:
    return [node for node in scalar_subterms(*formulas) if node.op == name and node.free]


def linear(goal: Goal, budget: Budget, *axioms: Instance) -> Proof | None:
    """A small step that needs only the plain facts about integers."""
    facts = [
        fact
        for fact in connected(goal)
        if all(node.sort == INT if node.op == "var" else node.op not in _NONLINEAR for node in scalar_subterms(fact))
    ]
    gaps = [
        ("discrete", *r.args)
        for f in (goal.claim, *facts)
        for r in relations(f)
        if r.args[0].sort == r.args[1].sort == INT
    ]
    return solved(goal, budget, [*axioms, *gaps], facts=facts)


def replaced(goal: Goal, old: Term, new: Term, proof: Proof | None, then: Prover) -> Proof | None:
    """Rewrite, and forget the equation."""
    after = rewritten(goal, old, new)
    rest = proof and steps.only(after, [fact for fact in after.facts if fact is not eq(old, new)], then)
    return steps.rewrite(old, new, proof, rest)


def _simpler(goal: Goal, budget: Budget) -> tuple[Term, Term, Term, list[Instance]] | None:
    """A term, what it equals under a condition, and the axioms that say so."""
    formulas = [goal.claim, *connected(goal)]
    for node in calls("binomial", *formulas):
        n, k = node.args
        if n.sort == k.sort == INT:
            return node, factorial(n) / (factorial(k) * factorial(n - k)), k <= n, [("binomial_value", n, k)]
    forms = Forms(Goal((), goal.claim), budget)
    nodes = [node for node in calls("factorial", *formulas) if node.args[0].sort == INT]
    for high, low in ((a, b) for a in nodes for b in nodes):
        gap = forms.value(high.args[0] - low.args[0])
        if not gap.factors and 0 < gap.scale <= MAX_GAP:
            n = forms.tidy(high.args[0])
            return high, n * factorial(forms.tidy(n - 1)), high.args[0] >= 1, [("factorial_step", n)]
    return None


def expanded(goal: Goal, budget: Budget, then: Prover, otherwise: Prover) -> Proof | None:
    """`then` gets the goal without binomials or neighbouring factorials, and `otherwise` the degenerate cases."""
    if (found := _simpler(goal, budget)) is None:
        return then(goal)
    old, new, condition, axioms = found
    onward = partial(expanded, budget=budget, then=then, otherwise=otherwise)

    def regular(case: Goal) -> Proof | None:
        return replaced(case, old, new, linear(case.showing(eq(old, new)), budget, *axioms), onward)

    def degenerate(case: Goal) -> Proof | None:
        value = ZERO if old.op == "binomial" else ONE
        return replaced(case, old, value, linear(case.showing(eq(old, value)), budget, *axioms), otherwise)

    if proof := linear(goal.showing(condition), budget):
        return steps.having([(condition, proof)], regular(goal.given(condition)))
    return steps.cases(goal, condition, regular, degenerate) if linear(goal.showing(domain(old)), budget) else None


def power_steps(goal: Goal) -> list[Instance]:
    """For bases that may be zero or negative, where the algebra has no laws of powers."""
    powers = [node for node in calls("pow", goal.claim) if node.args[1].free and node.args[1].sort == INT]
    return [("power_step", node.args[0], node.args[1] - 1) for node in powers]


def by_recurrences(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    nodes = calls("factorial", goal.claim) + calls("binomial", goal.claim)
    if not nodes:
        return None

    def closing(rest: Goal) -> Proof | None:
        ones: list[Instance] = [("factorial_step", node.args[0]) for node in calls("factorial", rest.claim)]
        facts = connected(rest)
        return solved(rest, budget, facts=facts, work=EFFORT) or solved(rest, budget, ones, facts=facts)

    def cancelled(rest: Goal) -> Proof | None:
        if (proof := closing(rest)) or rest.claim is goal.claim or rest.claim.op not in ORDERS:
            return proof
        forms = Forms(rest, budget)
        simpler = forms.positive(forms.term(forms.core))
        return None if calls("factorial", simpler) else steps.have(rest, simpler, again, closing)

    return expanded(goal, budget, cancelled, again)
