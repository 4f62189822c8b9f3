"""Missing side conditions: the simplest that shut out every failing point and keep most of the others."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from proofcheck.search.numeric import Point, constant, cost, value
from proofcheck.search.refuting.witness import complexity
from proofcheck.search.repairs.candidate import Candidate, assuming
from proofcheck.search.repairs.evidence import Evidence
from proofcheck.search.scales import SIMPLE, simplest
from proofcheck.terms import (
    INT,
    NUMERIC,
    ONE,
    PI,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    conjuncts,
    domain,
    exp,
    make,
    num,
    show,
    subterms,
)

_ROUNDS = 30
_OPS = ("ge", "le", "gt", "lt", "ne")


class Conditions:
    """Proposes conditions in the light of the evidence so far. Sets of points are bit masks."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._values: dict[tuple[Term, int], float] = {}
        self._masks: dict[Term, tuple[int, int]] = {}
        self._points: list[Point] = list(evidence.typical)
        self._typical = (1 << len(self._points)) - 1
        self._offered: set[tuple[Term, ...]] = set()
        self._fixed = list(self._natural())

    def __iter__(self) -> Iterator[Candidate]:
        # A placeholder first, so that the work is done only if nothing nearer has been proved.
        yield Candidate(1.4, "condition", "", self.evidence.obligation)
        for done in range(_ROUNDS):
            for distance, chosen in self._ranked():
                if chosen not in self._offered:
                    self._offered.add(chosen)
                    repaired = assuming(self.evidence.obligation, *chosen)
                    if not any(map(self.evidence.restates, chosen)) and self.evidence.allows(repaired):
                        words = "assume " + " and ".join(map(show, chosen))
                        yield Candidate(distance + 0.2 * done, "condition", words, repaired)
                        break
            else:
                return

    def _natural(self) -> Iterator[tuple[float, Term]]:
        """Conditions that the claim's own shape suggests, each with its price."""
        evidence = self.evidence
        nodes = [node for node in subterms(evidence.obligation.claim) if evidence.is_readable(node)]
        for node in nodes:
            if (needed := domain(node)) is not TRUE:
                yield from ((0.0, part) for part in conjuncts(needed) if part.op in SIGNS and part.free)
        marks: list[Term] = [num(n) for n in (0, 1, -1, 2, Fraction(1, 2), 10, 1000)]
        marks += [exp(1)] * any(node.op in ("exp", "log") for node in nodes)
        marks += [PI / 2, PI, -PI / 2] * any(node.op in ("sin", "cos", "tan") for node in nodes)
        names = evidence.parameters[:10]
        for name in names:
            for mark in marks:
                if name.sort != INT or mark.sort == INT:
                    ops = ("ge", "le", "ne") if name.sort == INT else _OPS
                    yield from ((0.06 * min(8, complexity(mark)), make(op, name, mark)) for op in ops)
        sides = {side for node in nodes if node.op in SIGNS for side in node.args}
        for a, b in combinations(names[:8], 2):
            # To bound one side of the claim outright comes close to assuming it.
            yield from ((0.5 + (a in sides or b in sides), make(op, a, b)) for op in _OPS)
        parts = [n for n in nodes if n.args and n.free and n.sort in NUMERIC and n.depth <= 2 and n not in sides]
        for part in [part for part in parts if part.op != "neg"][:10]:
            yield from ((0.9, make(op, part, mark)) for mark in (ZERO, ONE) for op in _OPS)

    def _thresholds(self) -> Iterator[tuple[float, Term]]:
        """For each variable, simple bounds just beyond all of its failing values."""
        for name in self.evidence.parameters[:10]:
            sizes = [point.floats[name] for point in self.evidence.failing if name in point.at]
            for op, sense in (("ge", 1), ("le", -1)):
                if sizes and abs(edge := max(sense * size for size in sizes)) < 1e15:
                    for bound in _beyond(Fraction(edge), name.sort == INT):
                        mark = num(sense * bound)
                        yield 0.06 * min(12, complexity(mark)), make(op, name, mark)

    def _mask(self, condition: Term) -> int:
        """The points that meet the condition. One that lacks a value for it does not."""
        mask, done = self._masks.get(condition, (0, 0))
        self.evidence.budget.spend(1 + (len(self._points) - done) // 2)
        signs, (left, right) = SIGNS[condition.op], condition.args
        for index in range(done, len(self._points)):
            gap = self._value(left, index) - self._value(right, index)
            mask |= (not math.isnan(gap) and (gap > 0) - (gap < 0) in signs) << index
        self._masks[condition] = mask, len(self._points)
        return mask

    def _value(self, term: Term, index: int) -> float:
        key = term, index if term.free else 0
        if key not in self._values:
            point = self._points[index]
            self.evidence.budget.spend(cost(term))
            known = all(v in point.at for v in term.free)
            self._values[key] = (value(term, point) if term.free else constant(term)) if known else math.nan
        return self._values[key]

    def _ranked(self) -> list[tuple[float, tuple[Term, ...]]]:
        failing = set(self.evidence.failing)
        self._points += [point for point in self.evidence.failing if point not in self._points]
        bad = sum(1 << index for index, point in enumerate(self._points) if point in failing)
        options = [(price, each, self._mask(each)) for price, each in (*self._fixed, *self._thresholds())]

        def distance(price: float, mask: int) -> float:
            return 1.5 + price + 1.8 * (1 - (mask & self._typical).bit_count() / max(1, self._typical.bit_count()))

        found: list[tuple[float, tuple[Term, ...]]] = []
        if not self.evidence.pointwise:
            # Nothing says where the claim holds, so prefer a bound on an integer, and avoid cutting out one value.
            options = [(p + 0.6 * (c.args[0].sort != INT) + 2 * (c.op == "ne"), c, m) for p, c, m in options]
        found += [(distance(price, mask), (each,)) for price, each, mask in options if mask and not mask & bad]
        partial = [(price, each, mask) for price, each, mask in options if mask & bad and ~mask & bad and price < 0.6]
        partial = sorted(partial, key=lambda option: option[0])[:120] if self.evidence.pointwise else []
        self.evidence.budget.spend(len(partial) ** 2 // 12)
        for (p, a, x), (q, b, y) in combinations(partial, 2):
            if not x & y & bad and (x & y).bit_count() > 2:
                found.append((0.8 + distance(p + q, x & y), (a, b)))
        return sorted(found, key=lambda option: option[0])[:60]


def _beyond(edge: Fraction, whole: bool) -> list[Fraction]:
    """Simple numbers above the edge: a close one, and a roomy one."""
    if whole:
        return [Fraction(math.floor(edge) + 1), Fraction(math.floor(edge + abs(edge)) + 1)]
    size = abs(edge) or Fraction(1)
    near = [number for number in SIMPLE if number > edge]
    return [simplest(edge + size / 1000, edge + size / 4), simplest(edge + size / 3, edge + size), *sorted(near)[:1]]
