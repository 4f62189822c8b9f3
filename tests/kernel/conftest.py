"""Goals from text, and a model of the kernel's total logic in mpmath."""

from fractions import Fraction

import pytest
from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import Evaluator, OutOfRange, Undefined
from proofcheck.kernel import Goal, Rejected, Trace, check
from proofcheck.reading.plain import read_formula
from proofcheck.reading.scope import Scope
from proofcheck.terms import INT, REAL, Sort, TermError, conjuncts

SCOPE = Scope({"n": INT, "k": INT, "f": Sort("function", (REAL, REAL)), "g": Sort("function", (REAL, REAL))})
VALUES = [Fraction(text) for text in "0 0 1 1 -1 2 -2 3 1/2 -1/2 1/3 4 9/4 -5/3 7/5 -3".split()]  # noqa: SIM905


def read_goal(text):
    """`fact; fact |- claim`. The names n and k are integers, and f and g functions."""
    facts, _, claim = text.rpartition("|-")
    facts = conjuncts(*(read_formula(fact, SCOPE) for fact in facts.split(";") if fact.strip()))
    return Goal(facts, read_formula(claim, SCOPE))


@pytest.fixture
def accepts():
    def run(goal, proof):
        try:
            check(read_goal(goal) if isinstance(goal, str) else goal, proof, Trace())
        except (Rejected, TermError):
            return False
        return True

    return run


class World(Evaluator):
    """A random point, with one random value for everything undefined. No axiom may depend on that value."""

    def __init__(self, rng, names):
        values = {name: rng.choice([v for v in VALUES if name.sort != INT or v.denominator == 1]) for name in names}
        super().__init__(values)
        self.junk = mp.mpf(rng.choice((-7, -1, 0, 1, 5)))

    def _operation(self, term, *numbers):
        try:
            value = mp.one if term.op == "pow" and not numbers[1] else super()._operation(term, *numbers)
        except Undefined:
            return self.junk
        if self.span > 60 or (value and abs(mp.mag(value)) > 60):
            raise OutOfRange  # rounding could hide a difference
        return value


@pytest.fixture
def world():
    with mp.workdps(120):
        yield World
