"""Induction on an integer variable, and trying each of its few values."""

from collections.abc import Iterator
from contextvars import ContextVar
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.enclosure import box_of
from proofcheck.kernel.induction import induction_hypothesis
from proofcheck.kernel.intervals import LINE, whole
from proofcheck.kernel.logic import rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, connected, solved
from proofcheck.search.proving.cuts import End, Stuck, end_of
from proofcheck.search.proving.forms import Forms
from proofcheck.search.proving.integers.recurrences import calls, expanded, linear, power_steps, replaced
from proofcheck.search.proving.steps import Prover
from proofcheck.search.proving.trigonometry import by_trigonometry
from proofcheck.search.sampling import looks_false
from proofcheck.terms import INT, ONE, SIGNS, ZERO, Term, conjuncts, eq, make, num, substitute
from proofcheck.terms.functions import binomial

MAX_CASES = 16
Shift = dict[Term, Term]
_inside = ContextVar("inside an induction", default=False)


def _range(goal: Goal, variable: Term) -> tuple[End, End]:
    try:
        low, high = whole(box_of(goal.facts).get(variable, LINE))
        return end_of(low), end_of(high)
    except Stuck:
        return -float("inf"), float("inf")


def by_small_cases(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    ranges = {v: _range(goal, v) for v in goal.claim.free if v.sort == INT}
    few = [(v, int(low), int(high)) for v, (low, high) in ranges.items() if high - low < MAX_CASES]
    if not few:
        return None
    variable, low, high = min(few, key=lambda each: each[2] - each[1])

    def upwards(rest: Goal, value: int) -> Proof | None:
        def here(case: Goal) -> Proof | None:
            proof = linear(case.showing(eq(variable, value)), budget)
            then = proof and again(rewritten(case, variable, num(value)))
            return steps.rewrite(variable, num(value), proof, then)

        return (
            here(rest)
            if value >= high
            else steps.cases(rest, variable <= value, here, partial(upwards, value=value + 1))
        )

    return upwards(goal, low)


def _plans(goal: Goal) -> Iterator[tuple[Term, list[Shift]]]:
    """The variable that goes down, and the earlier cases to assume."""
    binomials = [node for node in calls("binomial", goal.claim) if all(arg.op == "var" for arg in node.args)]
    for n, k in (node.args for node in binomials[:1]):
        yield k, [{k: k - 1}]
        yield k, [{n: n - 1, k: k - 1}]
        yield n, [{n: n - 1, k: k - 1}, {n: n - 1}]
    counted = [
        node.args[-1] for name in ("pow", "factorial", "binomial", "sin", "cos") for node in calls(name, goal.claim)
    ]
    for n in dict.fromkeys(v for term in counted for v in term.free if v.sort == INT):
        yield n, [{n: n - 1}]


def by_induction(goal: Goal, budget: Budget, again: Prover) -> Proof | None:
    if _inside.get() or goal.claim.op not in SIGNS:
        return None
    # Facts that only help would have to be shown again for the earlier case.
    facts = [f for f in connected(goal) if not calls("factorial", f) + calls("binomial", f) and f.op in SIGNS]
    token = _inside.set(True)
    try:
        for variable, shifts in list({(v, str(s)): (v, s) for v, s in _plans(goal)}.values()):
            with budget.at_most(budget.left * 3 // 4, "induction"):
                if proof := steps.only(goal, facts, _Induction(variable, shifts, budget, again).prove):
                    return proof
    finally:
        _inside.reset(token)
    return None


class _Induction:
    def __init__(self, variable: Term, shifts: list[Shift], budget: Budget, again: Prover) -> None:
        self.variable, self.shifts, self.budget, self.again = variable, shifts, budget, again
        self.step_was_plausible = False

    def prove(self, goal: Goal) -> Proof | None:
        low = _range(goal, self.variable)[0]
        measure = self.variable if low >= 0 or isinstance(low, float) else self.variable - int(low)
        if (bounded := linear(goal.showing(measure >= 0), self.budget)) is None:
            return None
        hypotheses = [induction_hypothesis(goal, measure, at) for at in self.shifts]
        premises = conjuncts(*(substitute(fact, at) for at in self.shifts for fact in goal.facts))
        premises = tuple(premise for premise in premises if premise not in goal.facts)
        # Pascal's rule needs k >= 1, and a step may hold only from some way up.
        start = tuple(k >= 1 for k in self.shifts[0] if len(self.shifts) > 1)
        later = [] if isinstance(low, float) or start else [(self.variable > int(low) + j,) for j in (1, 3)]
        for extra in [start, *later]:
            if then := self.split(goal.given(*hypotheses), goal, [*extra, *premises], hypotheses):
                earlier = [[list(pair) for pair in at.items()] for at in self.shifts]
                return {"rule": "induction", "measure": measure, "earlier": earlier, "bounded": bounded, "then": then}
            if self.step_was_plausible or calls("binomial", goal.claim):
                break
        return None

    def split(self, goal: Goal, original: Goal, premises: list[Term], hypotheses: list[Term]) -> Proof | None:
        """Where all the premises hold, make the step. Where one fails, that is a base case."""
        plain = [fact for fact in goal.facts if fact not in hypotheses]
        if not premises:
            earlier = [substitute(original.claim, at) for at in self.shifts]
            lemmas: list[tuple[Term, Proof]] = []
            for hypothesis, claim in zip(hypotheses, earlier, strict=True):
                smaller, implication = hypothesis.args
                lemmas += [
                    (smaller, steps.BY_SIGNS | {"facts": []}),
                    (implication, {"rule": "detach", "fact": hypothesis}),
                ]
                lemmas += [(claim, {"rule": "detach", "fact": implication})]
            known = goal.given(*(formula for formula, _ in lemmas))
            return steps.having(lemmas, steps.only(known, conjuncts(*plain, *earlier), self.step))
        first, onward = (
            premises[0],
            partial(self.split, original=original, premises=premises[1:], hypotheses=hypotheses),
        )
        if proof := linear(Goal(tuple(plain), first), self.budget):
            return steps.having([(first, {"rule": "only", "facts": plain, "then": proof})], onward(goal.given(first)))

        def base(case: Goal) -> Proof | None:
            return steps.only(case, [fact for fact in case.facts if fact not in hypotheses], self.base)

        return steps.cases(goal, first, onward, base)

    def base(self, goal: Goal) -> Proof | None:
        """A case at the edge of the range, where one of the facts is an equation."""
        for fact in goal.facts:
            if fact.op in ("le", "ge") and all(side.sort == INT for side in fact.args):
                variable, value = fact.args if fact.args[0].op == "var" else fact.args[::-1]
                if variable.op == "var" and (proof := linear(goal.showing(eq(variable, value)), self.budget)):
                    return replaced(goal, variable, value, proof, self.again)
        return by_small_cases(goal, self.budget, self.again) or self.again(goal)

    def step(self, goal: Goal) -> Proof | None:
        """The earlier cases of the claim are the last facts."""
        if len(self.shifts) == 1:
            return expanded(goal, self.budget, self.compared, self.again)
        n, k = self.shifts[0]
        old, new = binomial(n, k), binomial(n - 1, k - 1) + binomial(n - 1, k)
        return replaced(goal, old, new, linear(goal.showing(eq(old, new)), self.budget, ("pascal", n, k)), self.closed)

    def closed(self, goal: Goal) -> Proof | None:
        return (
            solved(goal, self.budget, work=EFFORT)
            or solved(goal, self.budget, power_steps(goal), work=EFFORT)
            or by_trigonometry(goal, self.budget)
        )

    def compared(self, goal: Goal) -> Proof | None:
        """Show that from one case to the next, one side grows faster than the other: as a ratio or a difference."""
        earlier = [f for f in goal.facts if f.op == goal.claim.op and f.depth >= goal.claim.depth][-1:]
        if (proof := self.closed(goal)) or not earlier:
            self.step_was_plausible = bool(proof)
            return proof
        (left, right), (old_left, old_right) = goal.claim.args, earlier[0].args
        others = tuple(fact for fact in goal.facts if fact is not earlier[0])
        forms = Forms(Goal(others, goal.claim), self.budget)
        op = {"lt": "le", "gt": "ge"}.get(goal.claim.op, goal.claim.op)
        bases = [node.args[0] for node in calls("pow", goal.claim) if self.variable not in node.args[0].free]
        lemmas = [make(op, forms.tidy(left - right - c * (old_left - old_right)), ZERO) for c in [ONE, *bases]]
        lemmas.append(make(op, forms.tidy(left / old_left), forms.tidy(right / old_right)))
        for lemma in sorted(lemmas, key=lambda each: len(scalar_subterms(each))):
            if calls("factorial", lemma) or looks_false(Goal(others, lemma), self.budget):
                continue
            if then := self.closed(goal.given(lemma)):
                self.step_was_plausible = True
                with self.budget.at_most(self.budget.left * 2 // 3):
                    if proof := steps.only(goal.showing(lemma), others, self.again):
                        return steps.having([(lemma, proof)], then)
        return None
