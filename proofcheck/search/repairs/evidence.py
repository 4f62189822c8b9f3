"""The points known so far, which rule out most candidate repairs before any proof is tried."""

import math
from itertools import chain, islice, pairwise

from proofcheck.kernel import Counterexample
from proofcheck.search import refuting
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import BITS, TIE, Point, cost, margin, unknowns, value
from proofcheck.search.refuting.cases import grid, mutations
from proofcheck.search.refuting.descent import lowest
from proofcheck.search.refuting.targets import Target, failures, whole
from proofcheck.search.sampling import points, relations, satisfied
from proofcheck.terms import (
    NUMERIC,
    PROP,
    SIGNS,
    TRUE,
    ZERO,
    Obligation,
    Term,
    conj,
    conjuncts,
    implies,
    is_scalar_node,
    make,
    subterms,
)

_ATTACK = 40_000
_INEQUALITIES = ("lt", "le", "gt", "ge")


class Evidence:
    """Points inside the assumptions. Beyond the pointwise layer only the parameters have values."""

    def __init__(self, obligation: Obligation, budget: Budget) -> None:
        self.obligation, self.budget = obligation, budget
        self.pointwise = obligation.layer == "pointwise"
        self.parameters = tuple(
            v
            for v in obligation.variables
            if v.sort in NUMERIC and (not obligation.limit or v.name in obligation.fixed)
        )
        self.facts = tuple(fact for fact in conjuncts(*obligation.premises) if self.is_readable(fact))
        self.failing: list[Point] = []
        self.holding: list[Point] = []
        """Beyond the pointwise layer: the points that are not known to fail."""
        self.typical = list(points(self.facts, budget, self.parameters, 96))
        for point in self.typical:
            self._file(point)
        self.failing_share = len(self.failing) / max(1, len(self.typical))
        """Of the typical points, the part at which the claim fails."""
        if self.pointwise:
            self._seek_extremes()

    def is_readable(self, term: Term) -> bool:
        """Can it be evaluated at the points?"""
        return all(map(is_scalar_node, subterms(term))) and all(v in self.parameters for v in term.free)

    def _seek_extremes(self) -> None:
        with self.budget.at_most(20_000):
            for point in filter(None, islice(grid(Target(self.facts, TRUE, self.parameters), self.budget), 40)):
                self._file(point)
        with self.budget.at_most(40_000):
            for attempt in range(5):
                for target in failures(self.obligation)[:3]:
                    for point in lowest(target, attempt, self.budget):
                        if satisfied(self.facts, point):
                            self._file(point)

    def _file(self, point: Point) -> None:
        if self.pointwise and not self.holds(self.obligation.claim, point):
            self.failing.insert(0, point)
        else:
            self.holding.append(point)

    def learn(self, counterexample: Counterexample | None) -> None:
        """Note a counterexample to the claim, or to a candidate."""
        values = {} if counterexample is None else counterexample.values
        at = {v: values[v.name] for v in self.parameters if v.name in values and not unknowns(values[v.name])}
        if counterexample is not None and self.pointwise and len(at) == len(self.parameters):
            self._file(Point(at))
        elif at and not self.pointwise:
            self.failing.insert(0, Point(at))

    def holds(self, formula: Term, point: Point) -> bool:
        self.budget.spend(1 + cost(formula))
        if (seen := margin(formula, point)) > 1e-9 or (math.isnan(seen) and not self.pointwise):
            return seen > 0
        self.budget.spend(3 * cost(formula))
        return margin(formula, point, BITS) > -TIE / 2

    def allows(self, candidate: Obligation) -> bool:
        """Is it true at all the points, and does it still say something?"""
        changed = [fact for fact in conjuncts(*candidate.premises) if fact not in self.facts and self.is_readable(fact)]
        if self.pointwise:
            formula = implies(conj(*changed), candidate.claim)
            self.budget.spend(8 * cost(formula))
            if not all(self.holds(formula, point) for point in chain(self.failing, self.holding)):
                return False
        elif changed and any(self._meets(changed, point) for point in self.failing):
            return False
        return self._is_roomy(changed) if changed else not self._is_trivial(candidate.claim)

    def _meets(self, conditions: list[Term], point: Point) -> bool:
        return all(v in point.at for each in conditions for v in each.free) and satisfied(conditions, point)

    def _is_roomy(self, conditions: list[Term]) -> bool:
        """Do the conditions leave more than a point or an edge of the region?"""
        strict = [each for each in conditions if each.op != "eq"]
        self.budget.spend(len(self.holding) * sum(map(cost, conditions)))
        inner = [p for p in self.holding if satisfied(conditions, p) and all(margin(c, p) > TIE for c in strict)]
        return all(
            len({p.at[v] for p in inner})
            >= min(3, len({p.at[v] for p in self.holding} | {p.at[v] for p in self.typical}))
            for v in self.parameters
        ) and bool(inner)

    def _is_trivial(self, claim: Term) -> bool:
        """Has an edit left out the subject, made two sides the same, or put them on opposite sides of zero?"""
        old = set(subterms(self.obligation.claim))
        sides = {side for relation in relations(self.obligation.claim) for side in relation.args}
        if self.obligation.claim.free and not claim.free:
            return True
        for node in subterms(claim):
            if node not in old and node.sort == PROP and len(node.args) == 2:
                if node.args[0] is node.args[1]:
                    return True
                if self.pointwise and node.op in _INEQUALITIES and (ZERO not in node.args or ZERO not in sides):
                    gaps = [abs(gap) for gap in self._gaps(node, self.typical[:32]) if abs(gap) > TIE]
                    if all(gap == 1 for gap in gaps) and (gaps or node.free):
                        return True
        return False

    def _gaps(self, relation: Term, where: list[Point]) -> list[float]:
        """At each point, the margin as a part of the sides' sizes."""
        sides = make(relation.op, *(side if ZERO in relation.args else 1 * side for side in relation.args))
        self.budget.spend((8 + len(where)) * cost(sides))
        return [0.0 if math.isnan(gap := margin(sides, point)) else gap for point in where]

    def looseness(self, claim: Term) -> float:
        """A price for an edited inequality that is nowhere tight, or that moves the sides more than was needed."""
        old = self.obligation.claim
        if not self.pointwise or claim.args == old.args or claim.op not in _INEQUALITIES or old.op not in SIGNS:
            return 0
        everywhere = self.failing + self.holding
        before, after = self._gaps(old, everywhere), self._gaps(claim, everywhere)
        moved = sum(abs(a - b) for a, b in zip(before, after, strict=True)) / len(everywhere)
        return min(1, 10 * min(after)) + 2 * max(0, moved + 2 * min(before))

    def restates(self, condition: Term) -> bool:
        """Does the condition bound just what a comparison of the claim bounds, up to a factor and a shift?"""
        for relation in relations(self.obligation.claim):
            if self.is_readable(relation) and set(relation.free) == set(condition.free):
                self.budget.spend(12 * cost(relation))
                gaps = [[value(r.args[0] - r.args[1], p) for r in (relation, condition)] for p in self.typical[:12]]
                slopes = [(a - c) / (b - d) for (a, b), (c, d) in pairwise(gaps) if b != d and math.isfinite(a - c)]
                if (
                    len(slopes) > 1
                    and slopes[0]
                    and all(math.isclose(slope, slopes[0], rel_tol=1e-6) for slope in slopes)
                ):
                    return True
        return False

    def refutes(self, candidate: Obligation) -> bool:
        """Hunt briefly for a counterexample, and keep it."""
        if not self.pointwise:
            return False
        found = None
        target = whole(candidate)._replace(order=self.parameters)
        with self.budget.at_most(_ATTACK // 4):
            # What is left of the old failure is the likeliest place for a new one.
            for point in mutations(target, self.failing[:20], self.budget):
                if not self.holds(candidate.claim, point):
                    self._file(point)
                    return True
        with self.budget.at_most(_ATTACK):
            found = next(chain(refuting.quick(candidate, self.budget), refuting.thorough(candidate, self.budget)), None)
        if found is not None:
            self.learn(Counterexample("point", {**{v.name: self._any(v) for v in self.parameters}, **found["at"]}))
        return found is not None

    def _any(self, variable: Term) -> Term:
        """A value for a variable that an edit has removed."""
        return (self.failing or self.holding)[0].at[variable] if self.failing or self.holding else variable
