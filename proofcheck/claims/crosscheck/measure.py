"""The cross-check of a claim about functions, sets and integrals.

Hypothesis chooses the draw, and the model search steers it inside the assumptions. mpmath then evaluates the claim.
"""

from contextlib import suppress

from mpmath import mp

from proofcheck.claims.crosscheck.drawing import Choices, run_draws
from proofcheck.claims.crosscheck.evaluation import OutOfRange, Undefined
from proofcheck.claims.crosscheck.quadrature import DIGITS, Meter, Quadrature
from proofcheck.claims.crosscheck.result import CrossCheck
from proofcheck.kernel import Counterexample, Rejected, judge
from proofcheck.kernel.measure.models import Sizes
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure.models.choices import Assignment, Bench, Hopeless
from proofcheck.search.measure.models.completion import certificate, constraints
from proofcheck.search.measure.models.drawing import drawn
from proofcheck.terms import Obligation, show, substitute, subterms
from proofcheck.terms.measures import ENTROPIES
from proofcheck.terms.reduction import reduced

NODES_A_DRAW = 120
"""The work allowed, on average. A claim with double integrals gets fewer draws than were asked for."""
DRAWING, HEAVY_DRAWING = 100, 400
"""What making a draw counts for, in nodes, beside the size of the problem."""
CONFIRMING = 2_000_000


def check(obligation: Obligation, draws: int) -> CrossCheck:
    meter, allowed = Meter(), draws * NODES_A_DRAW
    if any(node.op in (*ENTROPIES, "iid") for node in subterms(obligation.claim)):
        return CrossCheck(note="entropies and samples are not evaluated numerically")
    size = sum(1 for _ in subterms(obligation.claim, *obligation.premises))
    drawing = DRAWING + 2 * size + HEAVY_DRAWING * len(constraints(obligation.premises).heavy)
    made = inside = 0
    failures: list[Counterexample] = []

    def trial(choices: Choices) -> None:
        nonlocal made, inside
        if failures or (made and meter.used > allowed):
            return
        made += 1
        sizes, values = drawn(obligation, repr(choices.random()))
        meter.used += drawing if values is not None else allowed // 3
        meter.limit = meter.used + max(allowed // 2, 3000 if inside else 10_000)
        holds = None if values is None else _holds(obligation, sizes, values, meter)
        if holds is False and values is not None:
            failures.extend(_confirmed(obligation, sizes, values))
        inside += bool(holds or failures)

    run_draws(min(draws, allowed // drawing + 1) if obligation.variables else min(draws, 1), 1, trial)
    if not failures:
        return CrossCheck(made, inside)
    values = {name: show(value) for name, value in failures[0].values.items()}
    return CrossCheck(made, inside, values, failures[0].outcome)


def _holds(obligation: Obligation, sizes: Sizes, values: Assignment, meter: Meter) -> bool | None:
    try:
        with mp.workdps(DIGITS):
            return bool(Quadrature(dict(sizes), meter, {})(reduced(substitute(obligation.claim, values))))
    except Undefined:
        return False
    except OutOfRange:
        return None


def _confirmed(obligation: Obligation, sizes: Sizes, values: Assignment) -> list[Counterexample]:
    """Quadrature can miss a corner, so a failure counts only if exact evaluation agrees."""
    with suppress(Exhausted, Hopeless, Rejected):
        if model := certificate(obligation, Bench(sizes, Budget(CONFIRMING)), values, set()):
            return [found for found in [judge(obligation, model).counterexample] if found is not None]
    return []
