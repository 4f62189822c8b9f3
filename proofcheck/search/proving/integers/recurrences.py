"""Writing binomials as factorials, and neighbouring factorials in terms of the lowest, so that they cancel."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.logic import rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, Instance, connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms
from proofcheck.search.proving.steps import Prover
from proofcheck.terms import INT, ONE, ZERO, Term, domain, eq, product
from proofcheck.terms.functions import factorial

MAX_GAP = 6


def calls(name: str, *formulas: Term) -> list[Term]:
    return [node for node in scalar_subterms(*formulas) if node.op == name and node.free]


def linear(goal: Goal, budget: Budget, *axioms: Instance) -> Proof | None:
    """A small step that needs only the facts on integers."""
    facts = [f for f in connected(goal) if all(n.sort == INT or n.args for n in scalar_subterms(f) if n.op == "var")]
    plain = [f for f in facts if not any(n.op in ("factorial", "binomial", "pow", "log") for n in scalar_subterms(f))]
    return solved(goal, budget, axioms, facts=plain, solvers=("smt",))


def replaced(goal: Goal, old: Term, new: Term, proof: Proof | None, then: Prover) -> Proof | None:
    """Rewrite, and forget the equation."""
    after = rewritten(goal, old, new)
    rest = proof and steps.only(after, [fact for fact in after.facts if fact is not eq(old, new)], then)
    return rest and {"rule": "rewrite", "old": old, "new": new, "proof": proof, "then": rest}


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
            tops = [forms.tidy(high.args[0] - i) for i in range(int(fraction(gap.scale)))]
            return high, product([*tops, low]), low.args[0] >= 0, [("factorial_step", top) for top in tops]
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

    if linear(goal.showing(condition), budget):
        return regular(goal)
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
