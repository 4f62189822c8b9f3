"""Families read off the solver's countermodels: its parameters, and the index to the power of each order."""

from collections.abc import Iterator, Sequence
from math import lcm

from proofcheck.kernel import Goal
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic.comparing import LOGARITHMS, translated
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.refuting.solver import model
from proofcheck.terms import INT, ONE, ZERO, Term, conjuncts, disj, eq, log, num

WORK = 60_000


def suggested(
    at: Situation, facts: Sequence[Term], parameters: list[Term], sequences: list[Term], index: Term, budget: Budget
) -> Iterator[dict[Term, Term]]:
    translation = translated(at, budget, LOGARITHMS)[0]
    goal = translation.goal.given(*facts)
    if (unit := translation.growths.get(log(index))) is not None:
        goal = goal.given(eq(unit, 1))
    # Small values are the easiest to check by hand, so they are asked for first.
    small = [disj(*(eq(2 * v, k) for k in (2, 4, 6, 0, 1, 8, 10))) for v in parameters]
    for preferred in dict.fromkeys([tuple(small), ()]):
        found = model(
            Goal(conjuncts(*goal.facts, *preferred), goal.claim), any(v.sort == INT for v in parameters), WORK, budget
        )
        if found is None:
            continue
        choice = {v: found.get(v, ONE) for v in parameters}
        if any(v.sort == INT and value.sort != INT for v, value in choice.items()):
            continue
        orders = {v: found.get(translation.growths.get(log(v), ZERO), ZERO) for v in sequences}
        orders = {v: order for v, order in orders.items() if order.op == "num"}
        scale = 1 if unit is not None else lcm(*(order.value.denominator for order in orders.values()))
        for v, order in orders.items():
            size = (
                folded(index ** num(order.value * scale))
                if order.value
                else found.get(translation.values.get(v, ZERO), ONE)
            )
            choice[v] = size
        yield choice
        return
