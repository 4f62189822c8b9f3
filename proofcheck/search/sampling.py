"""Seeded points at which facts hold, simplest first, and the filter that discards false goals with them.

The unknowns get their values one after another. Each is drawn between the bounds that the facts put on it, given
the earlier ones, or is solved for if an equation fixes it.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple
from weakref import WeakKeyDictionary

from proofcheck.kernel import Goal
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import Boundary, boundaries, folded
from proofcheck.search.numeric import (
    BITS,
    CONFIRMING,
    TIE,
    Point,
    constant,
    cost,
    holds,
    margin,
    rough_margin,
    unknowns,
    value,
)
from proofcheck.search.scales import between
from proofcheck.search.scaling import rescaled
from proofcheck.terms import INT, SIGNS, Term, TermError, conj, conjuncts, eq, implies, make, negate, num

_DRAW = 9
"""Budget units to draw one value."""


class Stage(NamedTuple):
    """What is known about an unknown once the earlier ones have values."""

    unknown: Term
    checks: tuple[Term, ...]
    """The facts of which it is the last unknown."""
    lower: tuple[Term, ...]
    upper: tuple[Term, ...]
    solutions: tuple[Term, ...]
    """If an equation fixes it: the values that it may have."""
    landmarks: tuple[Term, ...]
    """Other values at which a fact changes its truth."""


def relations(formula: Term) -> list[Term]:
    """The comparisons from which a formula is built."""
    if formula.op in ("not", "and", "or", "implies", "iff"):
        return [found for arg in formula.args for found in relations(arg)]
    return [formula] if formula.op in SIGNS else []


def _opened(facts: Iterable[Term]) -> list[Term]:
    found: list[Term] = []
    for fact in conjuncts(*facts):
        inner = fact.args[0] if fact.op == "not" else fact
        if inner is not fact and inner.op == "or":
            found += _opened(map(negate, inner.args))
        else:
            found.append(negate(inner) if inner is not fact and inner.op in SIGNS else fact)
    return found


@lru_cache(maxsize=4000)
def plan(facts: tuple[Term, ...], order: tuple[Term, ...]) -> tuple[Stage, ...]:
    """A stage for each unknown: in the given order, but with those that equations fix at the end.

    There may be further stages first, for unknowns of the plan's own.
    """
    pending, waiting, stages = _opened(facts), list(order), []
    for fact in pending:
        if change := rescaled(fact):
            waiting, pending = change[0] + waiting, change[1] + [other for other in pending if other is not fact]
            break
    while waiting:
        equations = [fact for fact in pending if fact.op == "eq"]
        solvable = [v for v in waiting if any(boundaries(fact, v) for fact in equations)]
        unknown = ([v for v in solvable if v.sort != INT] or solvable or waiting)[-1]
        waiting.remove(unknown)
        checks = tuple(dict.fromkeys(fact for fact in pending if unknown in unknowns(fact)))
        stage = _stage(unknown, checks)
        stages.append(stage)
        pending = [fact for fact in pending if fact not in checks]
        with suppress(TermError):
            pending += [fact for fact in _consequences(stage) if unknowns(fact)]
    return tuple(reversed(stages))


def _stage(unknown: Term, checks: tuple[Term, ...]) -> Stage:
    found = [edge for fact in checks for edge in boundaries(fact, unknown)]
    found += [Boundary(edge.value, 0) for fact in checks if fact.op not in SIGNS for edge in _edges(fact, unknown)]
    lower, upper, landmarks = (tuple(dict.fromkeys(b.value for b in found if b.side == side)) for side in (1, -1, 0))
    solved = next((edges for fact in checks if fact.op == "eq" and (edges := boundaries(fact, unknown))), ())
    return Stage(unknown, checks, lower, upper, tuple(edge.value for edge in solved), landmarks)


def _edges(formula: Term, unknown: Term) -> list[Boundary]:
    return [edge for relation in relations(formula) for edge in boundaries(relation, unknown)]


def _consequences(stage: Stage) -> list[Term]:
    """What the earlier unknowns must satisfy for this one to have a value."""
    if len(stage.solutions) == 1:
        return [folded(fact, {stage.unknown: stage.solutions[0]}) for fact in stage.checks if not _fixes(fact, stage)]
    return [make("le", low, high) for low in stage.lower[:3] for high in stage.upper[:3] if low is not high]


def _fixes(fact: Term, stage: Stage) -> bool:
    return fact.op == "eq" and any(edge.value in stage.solutions for edge in boundaries(fact, stage.unknown))


def _extreme(bounds: tuple[Term, ...], point: Point, sense: int) -> tuple[float, Term | None]:
    best, which = -math.inf, None
    for bound in bounds:
        if (size := sense * value(bound, point)) > best:
            best, which = size, bound
    return sense * best, which


def _propose(stage: Stage, point: Point, rng: Random, spread: float) -> Term | None:
    whole = stage.unknown.sort == INT
    if stage.solutions:
        return _exactly(rng.choice(stage.solutions), point, whole, 1)
    (low, low_term), (high, high_term) = _extreme(stage.lower, point, 1), _extreme(stage.upper, point, -1)
    for mark in stage.landmarks:
        if rng.random() < 0.6 and low <= (place := value(mark, point)) <= high:
            if rng.random() < 0.5:
                low, low_term = place, mark
            else:
                high, high_term = place, mark
    roll = rng.random()
    ends = [(end, sense) for end, sense in ((low_term, 1), (high_term, -1)) if end is not None]
    if ends and (roll < 0.2 or not low < high):
        end, sense = rng.choice(ends)
        return _exactly(end, point, whole, sense)
    if roll > 0.9 and point.at:
        # Inequalities tend to be tight where their variables are equal.
        twin = rng.choice(list(point.at))
        if low <= point.floats[twin] <= high and (not whole or point.at[twin].sort == INT):
            return point.at[twin]
    return num(between(low, high, whole, rng, spread)) if low < high else None


def _like(old: Term, stage: Stage, point: Point) -> Term | None:
    """The old value; or the solution nearest to it, as an equation must hold exactly."""
    if not stage.solutions:
        return old
    nearest = min(stage.solutions, key=lambda solution: abs(value(solution, point) - constant(old)))
    return _exactly(nearest, point, stage.unknown.sort == INT, 1)


def _exactly(term: Term, point: Point, whole: bool, sense: int) -> Term | None:
    try:
        exact = folded(term, point.at)
    except TermError:
        return None
    if not whole or exact.sort == INT:
        return exact
    size = constant(exact)
    return num(sense * math.ceil(sense * size - 1e-9)) if math.isfinite(size) else None


def satisfied(facts: Iterable[Term], point: Point) -> bool:
    """Do the facts seem to hold? Sides that are equal up to rounding count as equal."""
    for fact in facts:
        if not (seen := margin(fact, point)) > 0:
            # Floats see neither that exp(-1000) is positive nor that cos(pi/2) is 0.
            doubtful = seen == -TIE or (fact.op == "eq" and not point.is_rational)
            if not (doubtful and margin(fact, point, BITS) > 0):
                return False
    return True


def complete(
    stages: tuple[Stage, ...], rng: Random, budget: Budget, spread: float, kept: dict[Term, Term] | None = None
) -> Point | None:
    """One attempt at a point. An unknown keeps its value in `kept` if the facts allow."""
    point = Point({}, {})
    for stage in stages:
        unknown = stage.unknown
        work = _DRAW + len(stages) // 16 + 2 * sum(map(cost, stage.checks))
        for attempt in range(2 * len(stage.solutions) or 5):
            budget.spend(work * (3 if stage.solutions else 1))
            point.at.pop(unknown, None)
            old = kept.get(unknown) if kept and not attempt else None
            proposal = _propose(stage, point, rng, spread) if old is None else _like(old, stage, point)
            if proposal is None or math.isnan(size := constant(proposal)):
                continue
            point = Point({**point.at, unknown: proposal}, {**point.floats, unknown: size})
            if satisfied(stage.checks, point):
                break
        else:
            return None
    return point


class Sampler:
    """The endless, repeatable sequence of points for some facts."""

    def __init__(self, facts: tuple[Term, ...], order: tuple[Term, ...], seed: int = 0) -> None:
        self.facts, self.order = facts, order
        self.found: list[Point] = []
        self.attempts = 0
        self._seen: set[tuple[Term, ...]] = set()
        self._rng = Random(seed)
        self._orders = [order]
        self._possible = satisfied([fact for fact in facts if not unknowns(fact)], Point({}))

    def take(self, count: int, budget: Budget) -> Iterator[Point]:
        """The first `count` points, or as many as a few times that many attempts give."""
        for index in range(count):
            while index >= len(self.found):
                if not self._possible or self.attempts >= (3 * count + 10 if self.order else 1):
                    return
                self._attempt(budget)
            yield self.found[index]

    def _attempt(self, budget: Budget) -> None:
        rng, kept = self._rng, None
        self.attempts += 1
        failures = self.attempts - len(self._seen)
        reorder = failures > 6 * len(self._orders) + len(self._seen) or self.attempts == 40 * len(self._orders)
        if reorder and len(self._orders) < min(8, math.factorial(min(4, len(self.order)))):
            self._orders.append(tuple(rng.sample(self.order, len(self.order))))
        if reorder or self.attempts == 1:
            budget.spend(12 * sum(map(cost, self.facts)))
        if self.attempts <= 3 < len(self.order):
            # With many unknowns, chance would never make them all equal.
            kept = dict.fromkeys(self.order, num((1, 0, 2)[self.attempts - 1]))
        elif self.found and failures > 2 * len(self.found) and rng.random() < 0.6:
            # The region is hard to hit: move within it.
            kept = {v: term for v, term in rng.choice(self.found).at.items() if rng.random() < 0.6}
        spread = min(1.0, (self.attempts - 1) / 24) if self.attempts < 200 else 2.0
        point = complete(plan(self.facts, rng.choice(self._orders)), rng, budget, spread, kept)
        if point is not None and (key := tuple(point.at[v] for v in self.order)) not in self._seen:
            self._seen.add(key)
            self.found.append(point)


_samplers: WeakKeyDictionary[Budget, dict[tuple[Term, ...], Sampler]] = WeakKeyDictionary()
"""Kept by budget, so that the work charged for a problem does not depend on the problems before it."""


def sampler(facts: Iterable[Term], budget: Budget, also: Iterable[Term] = ()) -> Sampler:
    known = conjuncts(*facts)
    bound = dict.fromkeys(v for fact in known for v in unknowns(fact))
    free = sorted(dict.fromkeys(v for term in also for v in unknowns(term) if v not in bound), key=repr)
    cache = _samplers.setdefault(budget, {})
    if (key := (*known, num(0), *free)) not in cache:
        cache[key] = Sampler(known, (*bound, *free))
    return cache[key]


def points(facts: Iterable[Term], budget: Budget, also: Iterable[Term] = (), count: int = 32) -> Iterator[Point]:
    """Up to `count` points at which the facts hold, up to rounding. The unknowns of `also` get values too."""
    return sampler(facts, budget, also).take(count, budget)


def _congruences(terms: Iterable[Term]) -> list[Term]:
    """That a function has one value at one place."""
    calls = [t for t in terms if t.op == "apply" and all(arg.sort.name in ("real", "int") for arg in (t, *t.args[1:]))]
    return [
        implies(conj(*map(eq, a.args[1:], b.args[1:])), eq(a, b))
        for a, b in combinations(calls[:8], 2)
        if a.args[0] is b.args[0]
    ]


def counterexample(goal: Goal, budget: Budget, count: int = 24) -> Point | None:
    """A sampled point at which the facts hold and the claim fails, beyond rounding."""
    facts, claim = goal.facts, goal.claim
    while claim.op == "implies":
        facts, claim = (*facts, claim.args[0]), claim.args[1]
    facts = (*facts, *_congruences(dict.fromkeys(v for term in (*facts, claim) for v in unknowns(term))))
    work, doubts = cost(claim), 0
    budget.spend(10 + 2 * len(facts) + 6 * work)
    for point in points(facts, budget, (claim,), count):
        budget.spend(work)
        if (seen := rough_margin(claim, point.floats)) < 0:
            budget.spend(CONFIRMING * work * (4 if seen == -TIE else 1))
            if holds(claim, point) is False:
                budget.spend(CONFIRMING * sum(map(cost, facts)))
                if all(holds(fact, point) for fact in facts):
                    return point
            if (doubts := doubts + 1) > 5:
                break
    return None


def looks_false(goal: Goal, budget: Budget) -> bool:
    """Is a counterexample in plain sight? Rounding never makes one, and points with an undefined term do not count."""
    return counterexample(goal, budget) is not None
