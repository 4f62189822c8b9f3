"""Checking that a goal holds on every cell of a cover: by enclosures, Taylor forms, or expansions at a point."""

from collections.abc import Callable, Sequence
from typing import Any

from flint import ctx

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.enclosure import MAX_PRECISION, Box, Enclosures, box_of, evaluate_formula
from proofcheck.kernel.germs import Germs, Unknown
from proofcheck.kernel.intervals import LINE, NIL, Interval
from proofcheck.kernel.replay import Goal, Rejected, number, require
from proofcheck.kernel.taylor import TaylorForms
from proofcheck.terms import INT, OO, Term

MAX_ORDER = 64


def outcome(goal: Goal, compare: Callable[[Term], bool | None]) -> bool | None:
    """True if the claim holds or a fact fails, and False if the facts hold and the claim fails."""
    facts_hold = True
    for fact in goal.facts:
        if (value := evaluate_formula(fact, compare)) is False:
            return True
        facts_hold &= bool(value)
    value = evaluate_formula(goal.claim, compare)
    return value if value or facts_hold else None


def on_box(goal: Goal, box: Box, order: int) -> bool | None:
    plain = Enclosures(box, goal.facts)
    value = outcome(goal, plain.compare)
    return outcome(goal, TaylorForms(plain, order).compare) if value is None and order else value


def sides(cell: Interval, point: Term) -> list[tuple[Term | None, int, Any]]:
    """The point, side and start of the germs that together cover the cell."""
    if point in (OO, -OO):
        start = cell.low if point is OO else -cell.high
        require(start > NIL, "a tail must not reach 0")
        return [(None, 1 if point is OO else -1, iv.below(start))]
    if number(point).free or (centre := Enclosures({}).of(point)) is None:
        raise Rejected("the point of an expansion must be a defined constant")
    reach = iv.add(cell, iv.negative(centre))
    radii = {-1: iv.above(-reach.low), 1: reach.high}
    return [
        (point, 0, iv.UNIT),
        *((point, side, iv.below(1 / radius)) for side, radius in radii.items() if radius > NIL),
    ]


def on_germ(
    goal: Goal, variable: Term, side: tuple[Term | None, int, Any], order: int
) -> tuple[bool | None, list[Term]]:
    """The outcome, and the equations between constants that it rests on."""
    try:
        germs = Germs(variable, *side, order)
        return outcome(goal, germs.compare), list(germs.owed)
    except Unknown:
        return None, []


def halves(box: Box, variable: Term, cut: Interval) -> list[Box]:
    low, high = box.get(variable, LINE)
    parts = [Interval(low, max(low, cut.high)), Interval(min(high, cut.low), high)]
    return [{**box, variable: iv.whole(part) if variable.sort == INT else part} for part in parts]


def check_cover(goal: Goal, cells: Sequence[Sequence[Any]], bits: int) -> list[Term]:
    """Raise Rejected unless the goal follows from the equations between constants that this returns."""
    require(16 <= bits <= MAX_PRECISION, "the precision is out of range")
    owed: list[Term] = []
    with ctx.workprec(bits):
        pending: list[Box] = [box_of(goal.facts)]
        for kind, *details in cells:
            require(bool(pending), "there are more cells than boxes")
            box = pending.pop()
            if kind == "cut":
                variable, cut = details
                require(number(variable).op == "var" and cut.op == "num", "a cut needs a variable and a number")
                pending += reversed(halves(box, variable, iv.around(cut.value)))
            elif kind == "box":
                require(0 <= details[0] <= MAX_ORDER, "the order is out of range")
                require(on_box(goal, box, details[0]) is True, "the goal is not shown on a box")
            else:
                order, variable, point = details
                require(kind == "near" and number(variable).op == "var", "unknown kind of cell")
                require(2 <= order <= MAX_ORDER, "the order is out of range")
                for side in sides(box.get(variable, LINE), point):
                    holds, equations = on_germ(goal, variable, side, order)
                    require(holds is True, "the goal is not shown near a point")
                    owed += equations
    require(not pending, "a box is left over")
    return owed
