"""Case splits: on the logic of the goal, on abs, min and max, and on a base that may be zero."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_real_power, scalar_subterms
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.equations import replace
from proofcheck.search.proving.forms import ORDERS, Forms, greater_first
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.signs import possibly_zero
from proofcheck.search.sampling import looks_false
from proofcheck.terms import FALSE, SIGNS, Term, conj, disj, eq, implies, make, ne, negate


def by_connectives(goal: Goal, search: Search) -> Proof | None:
    """Reduce a claim that is not an inequality to inequalities."""
    op, args = goal.claim.op, goal.claim.args
    conclude = partial(solved, budget=search.budget)
    if op == "iff":
        return steps.have(goal, conj(implies(*args), implies(*args[::-1])), search.prove, conclude)
    if op == "eq" and split_point(goal, search) is None:
        return steps.have(goal, conj(args[0] <= args[1], args[0] >= args[1]), search.prove, conclude)
    if op == "not" and args[0].op in (*SIGNS, "not"):
        return steps.have(goal, negate(args[0]), search.prove, conclude)
    if op not in ("or", "ne"):
        return None
    options = (args[0] < args[1], args[0] > args[1]) if op == "ne" else args
    for option in options:
        if not looks_false(goal.showing(option), search.budget):
            return steps.have(goal, option, search.prove, conclude)
    rest = partial(steps.have, formula=disj(*options[1:]), first=search.prove, then=conclude)
    return None if op == "ne" else steps.cases(goal, options[0], conclude, rest)


def split_point(goal: Goal, search: Search) -> Term | None:
    """A formula on which the claim's functions change their form."""
    forms = Forms(goal, search.budget)
    algebra = forms.algebra
    for node in scalar_subterms(goal.claim, *(fact for fact in connected(goal) if fact.op in ORDERS)):
        tests: list[Term] = []
        if is_real_power(node) and node.args[0].op != "abs":
            tests = [ne(factor, 0) for factor in possibly_zero(node.args[0], forms)]
        elif node.op == "abs" and node in scalar_subterms(goal.claim):
            tests = [node.args[0] >= 0] if algebra.truth(node.args[0] <= 0) is None else []
        elif node.op in ("min", "max") and forms.value(node) not in map(forms.value, node.args):
            tests = [a <= b for i, a in enumerate(node.args) for b in node.args[:i] if not algebra.truth(b <= a)]
        elif node.op == "ite":
            tests = [node.args[0]]
        for test in tests:
            if algebra.truth(test) is None and test not in goal.facts and negate(test) not in goal.facts:
                return test
    for fact in connected(goal):
        if fact.op in ("or", "implies") and algebra.truth(fact) is None:
            test = fact.args[0]
            if algebra.truth(test) is None and test not in goal.facts and negate(test) not in goal.facts:
                return test
    return None


def resolution(goal: Goal, search: Search) -> tuple[Term, Term] | None:
    """An abs, min, max or choice in the claim, with the argument that the facts select."""
    nodes = [node for node in scalar_subterms(goal.claim) if node.op in ("abs", "min", "max", "ite")]
    forms = Forms(goal, search.budget)
    for node in nodes:
        for option in (node.args[0], -node.args[0]) if node.op == "abs" else node.args[node.op == "ite" :]:
            if forms.algebra.truth(eq(node, option)):
                return node, option
    return None


def resolved(goal: Goal, node: Term, option: Term, search: Search) -> Proof | None:
    def without_equation(rewritten: Goal) -> Proof | None:
        return steps.only(rewritten, [fact for fact in rewritten.facts if fact is not eq(node, option)], search.prove)

    return replace(goal, node, option, search.evident, without_equation)


def by_either_side(goal: Goal, search: Search) -> Proof | None:
    """Given a != b, treat a < b and a > b separately."""
    algebra = Forms(goal, search.budget).algebra
    for fact in connected(goal):
        if fact.op == "ne" and algebra.truth(fact.args[0] < fact.args[1]) is None:
            return steps.cases(goal, fact.args[0] < fact.args[1], search.venture, search.venture)
    return None


def by_both_signs(goal: Goal, search: Search) -> Proof | None:
    """|a| <= b is a <= b and -a <= b; max(a, c) <= b and b <= min(a, c) come apart likewise."""
    claim = goal.claim
    large, small = greater_first(claim)
    below = partial(make, "lt" if claim.op in ("lt", "gt") else "le")
    if small.op in ("abs", "max"):
        inner = [*small.args, large]
        parts = [below(arg, large) for arg in (small.args if small.op == "max" else (*small.args, -small.args[0]))]
    elif large.op == "min":
        inner = [small, *large.args]
        parts = [below(small, arg) for arg in large.args]
    else:
        return None

    def conclude(last: Goal) -> Proof | None:
        abstractly = partial(steps.generalize, terms=inner, prover=partial(solved, budget=search.budget))
        return steps.only(last, dict.fromkeys(parts), abstractly) or search.evident(last)

    return steps.have(goal, conj(*parts), search.prove, conclude)


def _is_involved(formula: Term) -> bool:
    return any(node.op in ("exp", "log", "sqrt") or is_real_power(node) for node in scalar_subterms(formula))


def by_contraposition(goal: Goal, search: Search) -> Proof | None:
    """Deny the claim, and contradict the most involved fact."""
    facts = [fact for fact in connected(goal) if fact.op in SIGNS]
    involved = list(filter(_is_involved, facts))
    if not involved or search.depth:
        return None
    target = max(involved, key=lambda fact: len(scalar_subterms(fact)))
    if goal.claim.op not in ORDERS and len(scalar_subterms(target)) < len(scalar_subterms(goal.claim)):
        return None
    others = Goal(tuple(fact for fact in facts if fact is not target), goal.claim)
    if goal.claim is not FALSE and not looks_false(others, search.budget):
        return None

    def refute(denied: Goal) -> Proof | None:
        kept = [fact for fact in denied.facts if fact is not target]
        first = partial(steps.only, facts=kept, prover=search.venture)
        return steps.have(
            denied, negate(target), first, partial(solved, budget=search.budget, facts=[target, negate(target)])
        )

    return refute(goal) if goal.claim is FALSE else steps.cases(goal, goal.claim, lambda _: steps.KNOWN, refute)
