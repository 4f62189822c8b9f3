"""Wrong constants: a number in the claim or in an assumption, or a factor that is missing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from proofcheck.search.isolation import boundaries
from proofcheck.search.numeric import Point, constant, cost, margin, value
from proofcheck.search.repairs.candidate import Candidate, Kind, Place, claiming, edited, number_at, places, within
from proofcheck.search.repairs.evidence import Evidence
from proofcheck.search.scales import recognised
from proofcheck.terms import (
    INT,
    ONE,
    PI,
    SIGNS,
    ZERO,
    Obligation,
    Term,
    conj,
    exp,
    fresh,
    implies,
    log,
    make,
    num,
    show,
    sqrt,
)

_WHOLE = (*range(1, 11), 12, 16, 20, 24, 32, 50, 64, 100)
_LADDER = [Fraction(n) ** sign for n in _WHOLE for sign in (1, -1)]
_LADDER += [Fraction(p, q) ** sign for p, q in ((3, 2), (4, 3), (5, 2), (5, 4)) for sign in (1, -1)]
_FAMOUS = (
    exp(1),
    exp(-1),
    exp(2),
    PI,
    PI / 2,
    PI / 4,
    2 / PI,
    2 * PI,
    sqrt(2),
    sqrt(3),
    1 / sqrt(2),
    log(2),
    1 / log(2),
)
_TRIES = 5


class Knob(NamedTuple):
    """A number that can be turned."""

    value: Fraction
    turned: Callable[[Term], Obligation]
    words: Callable[[Term], str]
    distance: float
    kind: Kind = "constant"
    additive: bool = False
    """Whether it may become 0, or change its sign."""
    guesses: tuple[tuple[float, Term], ...] = ()
    """Where there are no points to go by: values to try, each with its distance."""


def knobs(evidence: Evidence) -> Iterator[Knob]:
    obligation = evidence.obligation
    for place in places(obligation.claim):
        if (number := number_at(place.term)) is not None and place.parent is not None:
            if evidence.pointwise or place.is_exponent or place.parent.op in ("mul", "div", "tends"):
                yield literal(obligation, place, number)
        elif place.term.op in SIGNS and place.term.op != "ne" and len(place.path) <= 1:
            yield from _missing(obligation, place, evidence.pointwise)
    for index, assumption in enumerate(obligation.assumptions if evidence.pointwise else ()):
        for place in places(assumption.formula):
            # A plain bound on a variable is tightened by a side condition.
            nested = place.parent is not None and place.parent.op not in SIGNS and not place.is_exponent
            if nested and (number := number_at(place.term)) is not None:
                yield _assumed(obligation, index, place, number)


def literal(obligation: Obligation, place: Place, old: Fraction) -> Knob:
    # The deeper a number lies, the likelier it is to belong to a definition.
    depth = 1.4 + 0.3 * len(place.path)
    guesses = [(depth, 2 * old), (depth + 0.1, old / 2), (depth + 1, 4 * old)] if old else [(depth, Fraction(1))]
    return Knob(
        old,
        lambda new: claiming(obligation, edited(obligation.claim, place.path, new)),
        lambda new: f"write {show(new)} for {show(place.term)}{within(place)}",
        (1.5 if place.is_exponent else 1.2) + 0.08 * min(5, len(place.path) - 1),
        "exponent" if place.is_exponent else "constant",
        place.parent is not None and place.parent.op in ("add", "neg", "tends", *SIGNS),
        tuple((distance, num(new)) for distance, new in guesses),
    )


def _assumed(obligation: Obligation, index: int, place: Place, old: Fraction) -> Knob:
    before = obligation.assumptions

    def turned(new: Term) -> Obligation:
        changed = before[index]._replace(formula=edited(before[index].formula, place.path, new))
        return replace(obligation, assumptions=(*before[:index], changed, *before[index + 1 :]))

    return Knob(old, turned, lambda new: f"assume {show(turned(new).premises[index])} instead", 2.2, "condition")


def _missing(obligation: Obligation, link: Place, pointwise: bool) -> Iterator[Knob]:
    """A factor, and a summand, on the side that should be the larger."""
    index = 0 if link.term.op in ("gt", "ge") else 1
    side, name = link.term.args[index], ("left", "right")[index]

    def changing(change: Callable[[Term], Term]) -> Callable[[Term], Obligation]:
        return lambda new: claiming(obligation, edited(obligation.claim, (*link.path, index), change(new)))

    if number_at(side) is None:
        scaled = changing(lambda new: make("mul", new, *(side.args if side.op == "mul" else [side])))
        guesses: list[tuple[float, int | Fraction]] = [
            (1.3, 2),
            *[(1.35, Fraction(1, 2))] * (link.term.op == "eq"),
            (2.6, 4),
            (3.5, 8),
        ]
        yield Knob(
            Fraction(1),
            scaled,
            lambda new: f"put a factor {show(new)} on the {name} side",
            1.5,
            guesses=tuple((distance, num(new)) for distance, new in guesses),
        )
        if pointwise:
            shifted = changing(lambda new: side + new)
            yield Knob(Fraction(0), shifted, lambda new: f"add {show(new)} to the {name} side", 3.3, additive=True)


def ladder(knob: Knob) -> list[Term]:
    """Values worth trying, nearest first: simple ones, roundings of the old one, and famous constants close to it."""
    old = knob.value
    values = [*_LADDER, old + 1, old - 1, 2 * old, old / 2, 4 * old, old / 4]
    values = (
        [*values, *(-v for v in values), Fraction(0)]
        if knob.additive
        else [abs(v) * (1 if old > 0 else -1) for v in values]
    )
    if old and 10**30 % old.denominator == 0 and 1e-30 < abs(old) < 1e30:
        step = Fraction(10) ** math.floor(math.log10(abs(old)))
        while old % (10 * step):
            values += [-(-old // step) * step, old // step * step] if old % step else [old + step, old - step]
            step /= 10
    found = [num(v) for v in dict.fromkeys(values) if v != old and (v or knob.additive)]
    found += [c if old > 0 else -c for c in _FAMOUS if abs(abs(old) / Fraction(constant(c)) - 1) < 0.005]
    return sorted(found, key=lambda new: _gap(knob, constant(new)))


def _gap(knob: Knob, new: float) -> float:
    old = constant(num(knob.value))
    return abs(math.log(new / old)) if new * old > 0 else 0.7 + abs(new - old) / (1 + abs(new - old))


class Gauge:
    """Tests a knob's values on the points, with no term built for each."""

    def __init__(self, knob: Knob, evidence: Evidence) -> None:
        self.evidence = evidence
        self.unknown = fresh("c", evidence.obligation.variables)
        template = knob.turned(self.unknown)
        self.formula = implies(conj(*(f for f in template.premises if self.unknown in f.free)), template.claim)
        evidence.budget.spend(20 * cost(self.formula))
        self._witnesses: list[Point] = []

    def survives(self, new: Term) -> bool:
        for point in (*self._witnesses, *self.evidence.failing, *self.evidence.holding):
            self.evidence.budget.spend(2 + cost(self.formula))
            if not (seen := margin(self.formula, moved := point.moved({self.unknown: new}))) > 0 and (
                seen < -1e-3 or not self.evidence.holds(self.formula, moved)
            ):
                self._witnesses = [point, *self._witnesses[:2]]
                return False
        return True

    def solutions(self) -> list[Term]:
        """If the claim is an equation: the short values that make it hold at a point where it failed."""
        if self.formula.op != "eq" or not self.evidence.failing:
            return []
        sizes = [value(root.value, self.evidence.failing[-1]) for root in boundaries(self.formula, self.unknown)]
        return [
            short for size in sizes if math.isfinite(size) and (short := recognised(size, tolerance=1e-12)) is not None
        ]

    def edge(self, dead: float, alive: float) -> Term | None:
        """The value between the two at which the points start to object, if it has a short form."""
        if not math.isfinite(dead - alive):
            return None
        for _ in range(22):
            middle = (dead + alive) / 2
            dead, alive = (dead, middle) if self.survives(num(Fraction(middle))) else (middle, alive)
        return recognised(alive, tolerance=1e-5)


def turnings(knob: Knob, evidence: Evidence) -> Iterator[Candidate]:
    """The nearest values that the points allow. Each is chosen after the last one has been tried."""

    def candidate(new: Term, extra: float = 0) -> Candidate:
        # A slip is likelier to have added a number than to have changed one into an odd fraction.
        gap = _gap(knob, constant(new))
        oddness = -0.3 if new is ONE else 0.6 if new.sort != INT and 0.02 < gap < 0.6 else 0
        distance = knob.distance + max(0, min(2.0, 1.2 * gap) + oddness + extra)
        return Candidate(distance, knob.kind, knob.words(new), knob.turned(new))

    if not evidence.pointwise:
        yield from (Candidate(distance, knob.kind, knob.words(new), knob.turned(new)) for distance, new in knob.guesses)
        return
    # A placeholder first, so that the work below is done only if nothing nearer has been proved.
    yield Candidate(knob.distance, knob.kind, "", evidence.obligation)
    gauge, tries = Gauge(knob, evidence), 0
    evidence.budget.spend(400)
    yield from (candidate(new, -0.6) for new in gauge.solutions() if new is not ZERO or knob.additive)
    for new in ladder(knob):
        if gauge.survives(new):
            rough = _gap(knob, constant(new)) > 0.02 and new is not ZERO
            sharp = gauge.edge(constant(num(knob.value)), constant(new)) if rough and not tries else None
            if sharp is not None and sharp not in (new, ZERO, num(knob.value)) and gauge.survives(sharp):
                yield candidate(sharp)
            yield candidate(new, 0.3 * tries)
            if (tries := tries + 1) == _TRIES:
                return
