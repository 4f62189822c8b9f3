"""Sharing the budget between proving a claim, refuting it, and finding its assumptions contradictory."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from proofcheck.kernel import Certificate, Proof, Rejected
from proofcheck.kernel.asymptotic import claimed, setting
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search import hints as advice
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.logarithms import powers_to_try
from proofcheck.search.asymptotic.proving import quickly, thoroughly
from proofcheck.search.asymptotic.refuting import Hunt
from proofcheck.search.asymptotic.vacuity import contradiction
from proofcheck.search.budget import Budget
from proofcheck.terms import ZERO, Limit, Obligation, conj, defined

Strategy = Callable[[Situation, Limit | None, Budget], Proof | None]


class Search:
    def __init__(self, obligation: Obligation, budget: Budget, hints: tuple[advice.Hint, ...]) -> None:
        self.obligation, self.budget, self.hints = obligation, budget, hints
        self.start = setting(obligation)
        self.goal = self.start.showing(claimed(obligation, self.start))

    def certificates(self) -> Iterator[Certificate]:
        budget, whole = self.budget, self.budget.left
        yield from self._proved(quickly, whole // 4)
        hunt = None
        with suppress(Rejected):
            example = {v: value for hint in self.hints if isinstance(hint, advice.Example) for v, value in hint.values}
            hunt = Hunt(self.obligation, self.goal, budget, example)
        yield from self._families(hunt, 0, whole // 16)
        yield from self._vacuous(thorough=False)
        yield from self._families(hunt, 1, whole // 12)
        yield from self._proved(thoroughly, budget.left * 2 // 3)
        for width in range(2, 9):
            yield from self._families(hunt, width, budget.left // 2)
            if hunt and hunt.undefined:
                yield hunt.undefined
            if width == 2:
                yield from self._vacuous(thorough=True)

    def _proved(self, strategy: Strategy, work: int) -> Iterator[Certificate]:
        found = None
        with self.budget.at_most(work):
            found = next(self._proofs(strategy), None)
        if found:
            # Whatever means found the proof are also tried on the assumptions alone.
            yield from self._vacuous(thorough=strategy is thoroughly)
            yield found

    def _vacuous(self, *, thorough: bool) -> Iterator[Certificate]:
        if proof := contradiction(self.start, self.obligation.limit, thorough=thorough):
            yield {"kind": "contradiction", "proof": proof}

    def _families(self, hunt: Hunt | None, width: int, work: int) -> Iterator[Certificate]:
        with self.budget.at_most(work, "families"):
            yield from hunt.search(width) if hunt else ()

    def _proofs(self, strategy: Strategy) -> Iterator[Certificate]:
        prover = partial(strategy, limit=self.obligation.limit, budget=self.budget)  # type: ignore[call-arg]
        for power in powers_to_try(self.obligation, self.start, self.budget):
            goal = self.start.showing(claimed(self.obligation, self.start, power))
            if proof := _advised(goal, self.hints, prover):
                yield {"kind": "proof", "proof": proof, **({} if power is ZERO else {"power": power})}
                return


def _advised(at: Situation, hints: tuple[advice.Hint, ...], prover: steps.Prover) -> Proof | None:
    if not hints:
        return prover(at)
    hint, then = hints[0], partial(_advised, hints=hints[1:], prover=prover)
    if isinstance(hint, advice.Split):
        return steps.cases(at, hint.on, then, then)
    if isinstance(hint, advice.Via):
        return steps.perhaps(at, conj(defined(hint.claim), hint.claim), prover, then)
    return then(at)
