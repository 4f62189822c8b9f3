"""Drawing with hypothesis. Filtering would starve it, so it draws raw choices that we map into the assumptions."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random
from typing import Any
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings, strategies
from hypothesis.internal.conjecture.providers import HypothesisProvider
from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import OutOfRange, Undefined, evaluate
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.numeric import unknowns
from proofcheck.search.sampling import complete, plan
from proofcheck.terms import Term, conjuncts

_ATTEMPTS = 6
_SPREAD = 0.8
_IRRATIONAL_DIGITS = 500


class Choices(Random):
    """A `random.Random` that reads what hypothesis drew, and goes on from it as a seed if that runs out."""

    def __init__(self, drawn: bytes) -> None:
        super().__init__(drawn)
        self._drawn = iter([int.from_bytes(drawn[i : i + 2]) for i in range(0, len(drawn), 2)])

    def random(self) -> float:
        choice = next(self._drawn, None)
        return super().random() if choice is None else (choice + 0.5) / 65536


def run_draws(draws: int, width: int, trial: Callable[[Choices], None]) -> None:
    """Call `trial` on up to `draws` draws of `width` choices each. They are the same on every run."""
    if draws <= 1 or not width:
        for _ in range(min(draws, 1)):
            trial(Choices(b""))
        return

    @seed(0)
    @settings(
        max_examples=draws,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(strategies.binary(min_size=2 * width, max_size=2 * width))
    def draw(drawn: bytes) -> None:
        trial(Choices(drawn))

    # Left alone, hypothesis parses every imported module for constants to draw, and caches them in the working
    # directory. That is slow, litters, and makes the draws depend on unrelated source code.
    with patch.object(HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None, create=True):
        draw()


def exact_parameters(
    choices: Random, variables: Iterable[Term], assumptions: Iterable[Term]
) -> dict[Term, Term] | None:
    """Closed values for the variables that seem to meet those assumptions that speak of nothing else."""
    order = tuple(variables)
    facts = tuple(fact for fact in conjuncts(*assumptions) if all(v in order for v in unknowns(fact)))
    with suppress(Exhausted):
        budget = Budget(20_000)
        for attempt in range(_ATTEMPTS):
            if point := complete(plan(facts, order[:: -1 if attempt % 2 else 1]), choices, budget, _SPREAD):
                return {variable: point.at[variable] for variable in order}
    return None


def parameters(choices: Random, variables: Iterable[Term], assumptions: Iterable[Term]) -> dict[Term, Any] | None:
    """As `exact_parameters`, with each value a fraction or, if it is irrational, a long mpf."""
    if (exact := exact_parameters(choices, variables, assumptions)) is None:
        return None
    try:
        with mp.workdps(_IRRATIONAL_DIGITS):
            return {v: term.value if term.op == "num" else evaluate(term, {}) for v, term in exact.items()}
    except (Undefined, OutOfRange):
        return None
