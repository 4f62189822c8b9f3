"""Bisection in a few variables, for claims that hold with room to spare."""

import heapq
import math
from fractions import Fraction
from itertools import count
from typing import Any

from flint import ctx

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel import intervals as iv
from proofcheck.kernel.covers import halves, on_box
from proofcheck.kernel.enclosure import Box, box_of
from proofcheck.kernel.intervals import LINE
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import unknowns
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import connected
from proofcheck.search.proving.cuts import Stuck, end_of, split
from proofcheck.terms import INT, Term, TermError, num, subterms

MAX_VARIABLES = 4
MAX_CUTS = 18
"""Of one variable, on the way to one cell."""
BITS, ORDER = 64, 2
WORK = 500_000


def prove_by_boxes(goal: Goal, budget: Budget) -> Proof | None:
    facts = connected(goal)
    spoken_of = list(dict.fromkeys(v for formula in (goal.claim, *facts) for v in unknowns(formula)))
    if len(spoken_of) > MAX_VARIABLES:
        spoken_of = list(unknowns(goal.claim))
        facts = tuple(fact for fact in facts if set(unknowns(fact)) <= set(spoken_of))
    if goal.claim.op == "eq" or not 0 < len(spoken_of) <= MAX_VARIABLES or any(v.op != "var" for v in spoken_of):
        return None
    with budget.at_most(WORK, "intervals"), ctx.workprec(BITS):
        try:
            return steps.only(goal, facts, lambda kept: _bisected(kept, spoken_of, budget))
        except (Stuck, TermError):
            return None
    return None


def _bisected(goal: Goal, variables: list[Term], budget: Budget) -> Proof:
    size = sum(1 for node in subterms(goal.claim, *goal.facts) if node.free)
    nodes: dict[str, list[Any]] = {}
    """By the path from the root, so that sorting them gives the order in which the kernel reads them."""

    def closes(path: str, box: Box) -> bool:
        budget.spend(30 + size * (5 + 5 * len(variables)))
        holds = on_box(goal, box, ORDER)
        if holds is False:
            raise Stuck
        nodes[path] = ["box", ORDER]
        return bool(holds)

    # The deepest cell comes first: a point of equality then shows before the rest of the box is paid for.
    tick, root = count(), box_of(goal.facts)
    pending: list[tuple[int, int, str, Box, dict[Term, int]]]
    pending = [] if closes("", root) else [(0, 0, "", root, dict.fromkeys(variables, 0))]
    while pending:
        *_, path, box, cuts = heapq.heappop(pending)
        ranges = {v: [end_of(end) for end in box.get(v, LINE)] for v in variables}
        wide = [v for v in variables if ranges[v][0] < ranges[v][1]]
        if not wide or cuts[variable := min(wide, key=cuts.__getitem__)] == MAX_CUTS:
            raise Stuck
        low, high = ranges[variable]
        cut = split(low, high)
        cut = Fraction(min(math.floor(cut), high - 1)) + Fraction(1, 2) if variable.sort == INT else cut
        nodes[path] = ["cut", variable, num(cut)]
        for side, half in enumerate(halves(box, variable, iv.around(cut))):
            if not closes(branch := f"{path}{side}", half):
                heapq.heappush(
                    pending, (-len(branch), next(tick), branch, half, {**cuts, variable: cuts[variable] + 1})
                )
    return {"rule": "intervals", "bits": BITS, "cells": [nodes[path] for path in sorted(nodes)]}
