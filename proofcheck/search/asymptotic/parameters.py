"""Values for the fixed names, the simplest first."""

from collections.abc import Iterator, Sequence
from itertools import islice

from proofcheck.kernel.asymptotic.meaning import parameter_facts
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.budget import Budget
from proofcheck.search.refuting.cases import grid
from proofcheck.search.refuting.targets import Target
from proofcheck.search.sampling import points
from proofcheck.terms import NUMERIC, TRUE, Term, variables

Choice = dict[Term, Term]


def parameter_values(at: Situation, count: int, budget: Budget, more: Sequence[Term] = ()) -> Iterator[Choice]:
    """Up to `count` simple values that meet the facts, then a third as many drawn at random."""
    names = [v for v in variables(*at.goal.facts, at.goal.claim, *more) if v in at.fixed and v.sort in NUMERIC]
    if not names:
        yield {}
        return
    facts = (*parameter_facts(at.goal.facts, frozenset(names)), *more)
    simple = islice(filter(None, islice(grid(Target(facts, TRUE, tuple(names)), budget), 20 * count)), count)
    for source in (simple, points(facts, budget, names, 1 + count // 3)):
        for point in source:
            yield {v: point.at[v] for v in names}
