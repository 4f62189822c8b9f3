"""Constants that a true inequality could do with less of."""

from collections.abc import Iterator
from itertools import islice

from proofcheck.search.numeric import constant
from proofcheck.search.repairs.candidate import Candidate, Place, number_at, places
from proofcheck.search.repairs.constants import Gauge, Knob, ladder, literal
from proofcheck.search.repairs.evidence import Evidence
from proofcheck.terms import Term, num

_WORTH_SAYING = 1.05
"""The least ratio between the old constant and the new."""


def tightenings(evidence: Evidence) -> Iterator[Candidate]:
    """Stronger claims, the strongest first."""
    claim = evidence.obligation.claim
    for place in places(claim) if claim.op in ("lt", "le", "gt", "ge") else ():
        number = number_at(place.term)
        if number is not None and number > 0 and (direction := _direction(claim, place)):
            knob = literal(evidence.obligation, place, number)
            for new in islice(_values(knob, direction, evidence), 4):
                yield Candidate(0, "constant", knob.words(new), knob.turned(new))


def _direction(claim: Term, place: Place) -> int:
    """Which way a positive factor of one side must move to make the claim stronger; 0 if it is no such factor."""
    direction = 1 if (claim.op in ("lt", "le")) == (place.path[0] == 0) else -1
    node = claim.args[place.path[0]]
    for step in place.path[1:]:
        if node.op not in ("mul", "div", "sqrt"):
            return 0
        direction *= -1 if node.op == "div" and step == 1 else 1
        node = node.args[step]
    return direction


def _values(knob: Knob, direction: int, evidence: Evidence) -> Iterator[Term]:
    old = constant(num(knob.value))
    if not evidence.pointwise:
        yield from (num(knob.value * step if direction > 0 else knob.value / step) for step in (4, 2))
        return
    gauge = Gauge(knob, evidence)
    tighter = [new for new in ladder(knob) if constant(new) > 0 and (constant(new) / old) ** direction >= _WORTH_SAYING]
    # If no value is too tight, the sides are negative or the constant plays no part.
    if tighter and not gauge.survives(tighter[-1]):
        sharp = gauge.edge(constant(tighter[-1]), old)
        if sharp is not None and constant(sharp) > 0 and (constant(sharp) / old) ** direction >= _WORTH_SAYING:
            tighter.append(sharp)
        yield from filter(gauge.survives, reversed(tighter))
