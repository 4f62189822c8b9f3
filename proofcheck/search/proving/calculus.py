"""Moving one variable to where the inequality is tightest, by the sign of a derivative."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import isnan
from typing import NamedTuple

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.analysis import mean_value_parts
from proofcheck.kernel.polynomials import Ratio
from proofcheck.kernel.signs import NEGATIVE, POSITIVE
from proofcheck.search.numeric import BITS, cost, margin, rough_margin
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_real_power, scalar_subterms
from proofcheck.search.proving.arithmetic import by_signs, solved
from proofcheck.search.proving.equations import zeros
from proofcheck.search.proving.forms import ORDERS, Forms, greater_first, slack
from proofcheck.search.proving.ranges import ends
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover
from proofcheck.search.sampling import looks_false, points
from proofcheck.terms import ONE, REAL, ZERO, Term, TermError, conj, defined, fresh, implies, log, make, substitute
from proofcheck.terms.calculus import continuous, derivative

MAX_ATTEMPTS = 4


class Plan(NamedTuple):
    difficulty: tuple[int, ...]
    function: Term
    """It has the sign of the claim's slack."""
    variable: Term
    slope: Term
    """It has the sign of the derivative."""

    def at(self, value: Term) -> Term:
        return substitute(self.function, {self.variable: value})


def _difficulty(forms: Forms, value: Ratio, variable: Term) -> tuple[int, ...]:
    """Roughly, how many more derivatives the sign of this value will take."""
    worst = (0, 0, 0)
    for polynomial, _ in value.factors:
        atoms = forms.atoms(polynomial)
        moving = [atom for atom in atoms if variable in atom.free and atom.op != "var"]
        size = len(forms.monomials(polynomial))
        mixing = sum(2 if atom.op == "log" else 1 for atom in moving) + (bool(moving) and variable in atoms)
        others = len([atom for atom in atoms if atom.op != "var" and atom.free])
        worst = max(worst, (0, 0, size) if size <= 2 else (1 + mixing + size // 24, others, size))
    return worst


def _functions(forms: Forms, variable: Term) -> Iterator[Term]:
    """Terms with the sign of the slack, in which one function or another stands alone."""
    core, signs = forms.core, forms.algebra.signs
    whole = forms.term(core)
    yield whole
    yield slack(forms.goal.claim)
    polynomial = core.factors[0][0]
    for generator in forms.generators(polynomial):
        atom = forms.algebra.atoms[generator]
        if variable not in atom.free:
            continue
        parts = forms.coefficients(polynomial, generator)
        divisors = [parts[-1]] + (
            [parts[0], parts[-1] * atom ** (len(parts) - 1)] if atom.op not in ("log", "var") else []
        )
        for divisor in divisors:
            sign = signs.of(forms.value(divisor))
            if variable in divisor.free and sign in (POSITIVE, NEGATIVE):
                yield whole / forms.tidy(divisor if sign == POSITIVE else -divisor)
    if any(is_real_power(node) or node.op == "exp" for node in scalar_subterms(whole)):
        for large, small in (forms.sides(core), greater_first(forms.goal.claim)):
            if signs.of(forms.value(large)) == signs.of(forms.value(small)) == POSITIVE:
                yield log(large) - log(small)


def _plans(forms: Forms) -> list[Plan]:
    plans = {}
    for variable in forms.term(forms.core).free:
        for function in dict.fromkeys(_functions(forms, variable)) if variable.sort == REAL else ():
            try:
                value = forms.undecided(forms.value(derivative(function, variable)))
            except TermError:
                continue
            if value.scale and sum(len(forms.monomials(p)) for p, _ in value.factors) < 150:
                plan = Plan(_difficulty(forms, value, variable), function, variable, forms.term(value))
                plans[function, variable] = plan
    return sorted(plans.values(), key=lambda plan: plan.difficulty)


def _anchors(forms: Forms, plan: Plan) -> Iterator[Term]:
    """Places where the function may be least."""
    x = plan.variable
    yield from zeros(forms, plan.slope, x)
    yield from (value for value, _, _ in ends(forms, x))
    nodes = scalar_subterms(forms.goal.claim)
    bases = [node.args[0] for node in nodes if node.op == "log" or is_real_power(node)]
    exponents = [node.args[-1] for node in nodes if node.op in ("exp", "sin", "cos", "atan") or is_real_power(node)]
    trivial = [*(base - 1 for base in bases), *exponents, *(a - b for a, b in combinations(bases[:4], 2))]
    for term in trivial:
        yield from zeros(forms, term, x, depth=1) if x in term.free else ()
    yield from (ZERO, ONE, *(other for other in plan.function.free if other is not x))


class Calculus:
    def __init__(self, forms: Forms, search: Search) -> None:
        self.forms, self.search, self.goal = forms, search, forms.goal
        self.samples = list(points(self.goal.facts, search.budget, also=(self.goal.claim,), count=48))

    def _agrees(self, formula: Term) -> list[bool | None]:
        """The formula's truth at the samples, up to the first failure."""
        seen = []
        for point in self.samples:
            clear = rough_margin(formula, dict(point.floats)) > 1e-6
            self.search.budget.spend(cost(formula) * (1 if clear else 6))
            closely = 1 if clear else margin(formula, point, BITS)
            seen.append(None if isnan(closely) else closely > 0)
            if seen[-1] is False:
                break
        return seen

    def attempts(self, plans: list[Plan]) -> Iterator[Prover]:
        doubtful, peaks = [], []
        for plan in plans:
            x = plan.variable
            for anchor in dict.fromkeys(_anchors(self.forms, plan)):
                falls_to_it = conj(implies(x > anchor, plan.slope >= 0), implies(x < anchor, plan.slope <= 0))
                there = conj(
                    defined(anchor), defined(plan.at(anchor)), substitute(continuous(plan.function, x), {x: anchor})
                )
                if False in self._agrees(there) or False in self._agrees(falls_to_it):
                    continue
                least = self._agrees(plan.at(anchor) >= 0)
                if False not in least:
                    yield partial(self.from_anchor, plan, anchor)
                elif anchor.op != "num" and not looks_false(self.goal.given(plan.at(anchor) < 0), self.search.budget):
                    doubtful.append((plan, anchor))
            for peak in zeros(self.forms, plan.slope, x):
                rises_to_it = conj(implies(x < peak, plan.slope >= 0), implies(x > peak, plan.slope <= 0))
                if (
                    False not in self._agrees(rises_to_it)
                    and False in self._agrees(x < peak)
                    and False in self._agrees(x > peak)
                ):
                    peaks.append(x <= peak)
            bounds = ends(self.forms, x)
            lows, highs = ([end for end, side, _ in bounds if side == wanted] for wanted in (1, -1))
            if lows and highs and False not in self._agrees(derivative(derivative(plan.function, x), x) <= 0):
                for low, high in ((low, high) for low in lows for high in highs):
                    at_ends = [plan.at(low), plan.at(high)]
                    if False not in self._agrees(conj(*(conj(defined(v), self.forms.positive(v)) for v in at_ends))):
                        yield partial(self.by_concavity, plan, low, high)
        for plan, anchor in doubtful[:2]:
            enough = self.forms.positive(self.forms.tidy(plan.at(anchor)))
            if self.search.depth < 2 and enough.free and enough.args[0] not in scalar_subterms(*self.goal.facts):
                yield partial(
                    steps.cases, on=enough, yes=partial(self.from_anchor, plan, anchor), no=self.search.venture
                )

        for side in peaks[:1] if self.search.depth < 2 else ():
            yield partial(steps.cases, on=side, yes=self.search.venture, no=self.search.venture)

    def _transferred(self, goal: Goal, old: Term, new: Term, prover: Prover) -> Proof | None:
        """Prove a goal about a point `new` on the way to `old`, from those facts about `old` that hold there too."""
        lemmas = []
        for fact in goal.facts:
            if old in fact.free and fact in self.goal.facts and fact.op in (*ORDERS, "ne"):
                side = goal.showing(substitute(fact, {old: new}))
                simple = [other for other in goal.facts if other in self.goal.facts or new in other.free]
                if side.claim not in goal.facts and (proof := solved(side, self.search.budget, facts=simple)):
                    lemmas.append((side.claim, proof))
        wider = goal.given(*(fact for fact, _ in lemmas))
        kept = tuple(fact for fact in wider.facts if old not in fact.free and fact.op in (*ORDERS, "ne", "eq"))
        if old in goal.claim.free or looks_false(Goal(kept, goal.claim), self.search.budget):
            kept = wider.facts
        return steps.having(lemmas, steps.only(wider, kept, prover))

    def _mean_value(
        self, goal: Goal, plan: Plan, span: tuple[Term, Term], relation: str, slope: Prover | None, then: Prover
    ) -> Proof | None:
        x = plan.variable
        point = fresh(x.name.partition("_")[0], [*goal.variables, *span])
        function = plan.at(point)
        parts = mean_value_parts(goal, function, point, *span, relation)
        step: Proof = {"rule": "mean_value", "function": function, "variable": point, "relation": relation}
        step |= {"low": span[0], "high": span[1]}
        plain = make(relation, substitute(plan.slope, {x: point}), 0)
        transferred = partial(self._transferred, old=x, new=point, prover=self.search.venture)
        slope = slope or partial(steps.have, formula=plain, first=transferred, then=self.search.evident)
        clutter = [fact for fact in goal.facts if fact not in self.goal.facts and fact.depth > 3]

        def plainly(subgoal: Goal) -> Proof | None:
            return steps.only(subgoal, [f for f in subgoal.facts if f not in clutter], self.search.evident)

        for name, subgoal, prover in (
            ("continuity", parts.continuity, plainly),
            ("smoothness", parts.smoothness, plainly),
            ("then", goal.given(parts.conclusion), then),
            ("slope", parts.slope, slope),
        ):
            step[name] = prover(subgoal)
            if step[name] is None:
                return None
        return step

    def _compare(self, goal: Goal, values: list[Term], extra: tuple[Term, ...]) -> Proof | None:
        """The claim, from the comparisons between values of the function that the last facts make."""

        def abstractly(subgoal: Goal) -> Proof | None:
            return steps.generalize(subgoal, [v for v in values if v.args], partial(solved, budget=self.search.budget))

        def briefly(subgoal: Goal) -> Proof | None:
            return steps.only(subgoal, [*(f for f in subgoal.facts if f not in self.goal.facts), *extra], abstractly)

        return steps.have(goal, self.forms.positive(values[0]), briefly, self.search.evident)

    def from_anchor(self, plan: Plan, anchor: Term, goal: Goal) -> Proof | None:
        x, budget = plan.variable, self.search.budget
        least = self.forms.positive(plan.at(anchor))
        # A strict claim that is tight at the anchor needs a strict slope, and the variable away from the anchor.
        tight = self.forms.strict and (None in (seen := self._agrees(least)) or False in seen)
        sides = {(anchor, x): "gt" if tight else "ge", (x, anchor): "lt" if tight else "le"}
        lemmas = []
        for fact, span in ((x >= anchor, (x, anchor)), (x <= anchor, (anchor, x)), (make("ne", x, anchor), None)):
            side = goal.showing(fact)
            if (span or tight) and not looks_false(side, budget) and (proof := self.search.evident(side)):
                lemmas.append((fact, proof))
                sides.pop(span, None)  # type: ignore[arg-type]
            elif tight and not span:
                return None
        facts = tuple(fact for fact, _ in lemmas)
        least = plan.at(anchor) >= 0 if tight else least
        plain = make(least.op, self.forms.term(self.forms.undecided(self.forms.value(plan.at(anchor)))), 0)
        at_anchor: Prover = partial(steps.have, formula=plain, first=self.search.venture, then=self.search.evident)
        if self.forms.algebra.normal(plan.at(anchor)).guards:
            at_anchor = self.search.venture
        rest: Prover = partial(self._compare, values=[plan.function, plan.at(anchor), anchor], extra=(*facts, least))
        for span, relation in sides.items():
            rest = partial(self._mean_value, plan=plan, span=span, relation=relation, slope=None, then=rest)
        if not sides or looks_false(goal.showing(least), budget):
            return None
        return steps.having(lemmas, steps.have(goal.given(*facts), least, at_anchor, rest))

    def by_concavity(self, plan: Plan, low: Term, high: Term, goal: Goal) -> Proof | None:
        """Where the derivative is not negative the function has risen from the lower end; elsewhere it falls."""
        x = plan.variable
        first = derivative(plan.function, x)
        bend = self.forms.term(self.forms.undecided(self.forms.value(derivative(first, x))))
        slope = plan._replace(function=first, slope=bend)

        def towards(end: Term, rising: bool, subgoal: Goal) -> Proof | None:
            def steeper(inner: Goal) -> Proof | None:
                point = next(v for v in inner.variables if v not in subgoal.variables)
                values = [inner.claim.args[0], slope.at(point), slope.function]

                def close(last: Goal) -> Proof | None:
                    same = make("eq", values[0], values[1])
                    abstractly = partial(
                        steps.generalize, terms=values, prover=partial(solved, budget=self.search.budget)
                    )
                    return steps.have(last, same, partial(by_signs, budget=self.search.budget), abstractly)

                return self._mean_value(inner, slope, (point, x) if rising else (x, point), "le", None, close)

            within, least = (end <= x if rising else x <= end), self.forms.positive(plan.at(end))
            compare = partial(self._compare, values=[plan.function, plan.at(end), end], extra=(within, least))
            span, relation = ((end, x), "ge") if rising else ((x, end), "le")
            move = partial(self._mean_value, plan=plan, span=span, relation=relation, slope=steeper, then=compare)
            return steps.have(
                subgoal, within, self.search.evident, lambda g: steps.have(g, least, self.search.venture, move)
            )

        return steps.cases(goal, slope.function >= 0, partial(towards, low, True), partial(towards, high, False))


def by_calculus(goal: Goal, search: Search) -> Proof | None:
    forms = Forms(goal, search.budget)
    if len(forms.core.factors) != 1:
        return None
    calculus = Calculus(forms, search)
    for _, attempt in zip(range(MAX_ATTEMPTS), calculus.attempts(_plans(forms)), strict=False):
        if proof := attempt(goal):
            return proof
    return None
