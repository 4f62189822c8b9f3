"""Testing a candidate point against the whole obligation, and tidying a counterexample."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from proofcheck.kernel import Certificate
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import BITS, CONFIRMING, TIE, Point, ball, cost, margin
from proofcheck.search.sampling import Stage, plan, satisfied
from proofcheck.search.scales import SIMPLE, recognised, scientific, simplest
from proofcheck.terms import INT, Obligation, Term, TermError, conj, conjuncts, defined, eq, make, num, subterms

Fault = Literal["false", "undefined"]


@lru_cache(maxsize=4000)
def complexity(value: Term) -> float:
    """How hard a constant is to read. 1 and 0 are the simplest."""
    if value.op != "num":
        return sum(complexity(node) / 2 if node.op == "num" else 5 for node in subterms(value)) + 4
    top, bottom = value.value.as_integer_ratio()
    decimal = bottom > 10 and 10 ** bottom.bit_length() % bottom == 0
    zeros = next(n for n in range(40, -1, -1) if top % 10**n == 0) if abs(top) >= 10 else 0
    size = math.log2(max(1, abs(top)) // 10**zeros) + 2.5 * zeros + math.log2(bottom) * (0.85 if decimal else 1.1)
    return size + 1.3 * (top < 0)


class Examiner:
    """Says what is wrong at a point. Its answers agree with the kernel's, which it asks."""

    def __init__(self, obligation: Obligation, budget: Budget) -> None:
        self.obligation, self.budget = obligation, budget
        self.facts = conjuncts(*obligation.premises)
        self.variables = obligation.variables
        self._work = cost(obligation.claim) + sum(map(cost, self.facts))
        self._strict = any(
            node.op in ("lt", "gt", "ne", "not", "implies", "iff") for node in subterms(obligation.claim)
        )
        self._meaningful = defined(obligation.claim)
        self._seen: dict[tuple[Term, ...], Fault | None] = {}

    def fault(self, point: Point, *, closely: bool = False) -> Fault | None:
        """Unless it looks `closely`, it believes floats that say that the claim holds."""
        claim = self.obligation.claim
        self.budget.spend(cost(claim))
        singular = closely and margin(self._meaningful, point, 0 if point.is_rational else BITS) < 0
        if not singular and margin(claim, point) > (1e-6 if closely else 0):
            return None
        if (key := tuple(point.at[v] for v in self.variables)) not in self._seen:
            self.budget.spend(CONFIRMING * cost(claim))
            for bits in (BITS, 8 * BITS) if closely else (BITS,):
                if abs(seen := margin(claim, point, bits)) > TIE:
                    break
                self.budget.spend(bits * cost(claim) // 64)
            if seen > TIE or (seen == TIE and not closely):
                return None
            self._seen[key] = None if seen == TIE and not self._strict else self._confirmed(point)
        return self._seen[key]

    def inside(self, point: Point) -> bool:
        """Does the kernel find the assumptions true, and the integers whole?"""
        from proofcheck.kernel.points import Undefined, truth

        self.budget.spend(30 + 12 * self._work)
        whole = [eq(make("floor", v), v) for v in self.variables if v.sort == INT and point.at[v].sort != INT]
        try:
            return truth(conj(*self.facts, *whole), point.at, 4096) is True
        except (Undefined, TermError):
            return False

    def _confirmed(self, point: Point) -> Fault | None:
        from proofcheck.kernel.points import Undefined, truth

        if not all(margin(fact, point, BITS) > -2 * TIE for fact in self.facts) or not self.inside(point):
            return None
        self.budget.spend(30 + 20 * self._work)
        try:
            verdict = truth(self.obligation.claim, point.at, 4096)
        except Undefined:
            return "undefined"
        except TermError:
            return None
        if verdict is None:
            self.budget.spend(200 * self._work)
        return "false" if verdict is False else None

    def certificate(self, point: Point, fault: Fault) -> Certificate:
        """The certificate for the simplest point with the same fault that can be reached from this one."""
        # Tidying has a budget of its own, so that a counterexample found at the last moment is not lost.
        tidier = Examiner(self.obligation, Budget(60_000))
        with tidier.budget.at_most(40_000):
            for simpler in tidier._simpler(point, fault):
                point = simpler
        self.budget.spent += tidier.budget.spent
        return {"kind": "point", "at": {v.name: point.at[v] for v in self.variables}}

    def _simpler(self, point: Point, fault: Fault) -> Iterator[Point]:
        stages = plan(self.facts, self.variables)
        movable = [stage.unknown for stage in stages]
        for _ in range(4 if all(v in point.at for v in movable) else 0):
            start = point
            for variable in movable:
                twins = [v for v in movable if point.at[v] is point.at[variable] and v.sort == variable.sort]
                groups = [twins, [variable]] if len(twins) > 1 else [twins]
                moves = (dict.fromkeys(g, value) for value in _simpler_values(variable, point) for g in groups)
                for move in moves:
                    self.budget.spend(8 + self._work)
                    moved = _followed(stages, point.moved(move), move)
                    if moved and _weight(moved) < _weight(point) and self.fault(moved, closely=True) == fault:
                        yield (point := moved)
                        break
            if point is start:
                return


def _weight(point: Point) -> float:
    return sum(map(complexity, point.at.values()))


def _followed(stages: tuple[Stage, ...], point: Point, moved: dict[Term, Term]) -> Point | None:
    """The point with other variables moved as far as equations and bounds now demand."""
    for stage in stages:
        if not satisfied(stage.checks, point):
            if stage.unknown in moved:
                return None
            ends = stage.solutions or (*stage.lower, *stage.upper)
            values = [folded(end, point.at) for end in ends]
            options = (point.moved({stage.unknown: v}) for v in values if stage.unknown.sort != INT or v.sort == INT)
            if (found := next((each for each in options if satisfied(stage.checks, each)), None)) is None:
                return None
            point = found
    return point


def _simpler_values(variable: Term, point: Point) -> list[Term]:
    current = point.at[variable]
    if (bar := complexity(current)) == 0:
        return []
    values = [num(number) for number in SIMPLE]
    size = float(ball(current, point))
    if 1e-30 < abs(size) < 1e30:
        exact = current.value if current.op == "num" else Fraction(size)
        for anchor in dict.fromkeys([Fraction(0), Fraction(round(exact)), exact.limit_denominator(12)]):
            if gap := exact - anchor:
                values += [num(anchor + (1 if gap > 0 else -1) * Fraction(10) ** n) for n in _ladder(_decade(gap))]
        values += [
            num(k * exact / abs(exact) * Fraction(10) ** (_decade(exact) - n)) for k in (2, 3, 5) for n in (0, 1)
        ]
        if current.op != "num" and (short := recognised(size, tolerance=1e-10)) is not None:
            values.append(short)
        for digits in range(16):
            step = Fraction(10) ** (_decade(exact) - digits)
            values += [num(exact // step * step), num(-(-exact // step) * step)]
            values += [num(simplest(exact, exact + step)), num(simplest(exact - step, exact))] * (digits < 3)
    elif not math.isnan(size) and (far := ball(current, point)).is_finite() and (far > 0 or far < 0):
        decade = int(float(abs(far).log()) / math.log(10))
        values += [scientific(1 if far > 0 else -1, n) for n in _ladder(decade)]
    fitting = [value for value in dict.fromkeys(values) if variable.sort != INT or value.sort == INT]
    return sorted([value for value in fitting if complexity(value) < bar], key=complexity)


def _decade(number: Fraction) -> int:
    return math.floor(math.log10(abs(number.numerator)) - math.log10(number.denominator))


def _ladder(decade: int) -> list[int]:
    """Exponents from 0 to just past this one, thinning out."""
    size = abs(decade)
    rungs = [n for n in (*range(10), 12, 15, 20, 25, 30, 40, 50, 100, 200, 500, 1000, 2000, 5000) if n < size]
    rounded = [int(float(f"{size:.{digits}e}")) + up * 10 ** max(0, len(str(size)) - 1 - digits)
               for digits in (0, 1) for up in (0, 1)]  # fmt: skip
    return [n if decade >= 0 else -n for n in (*rungs, *rounded, size, size + 1)]
