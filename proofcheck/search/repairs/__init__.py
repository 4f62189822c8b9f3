"""From a verdict to a fix: the nearest true claim, needless assumptions, and constants with slack.

Whatever is returned here has been proved by the kernel.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import heappop, heappush, merge
from itertools import islice

from proofcheck.kernel import Certificate, Counterexample
from proofcheck.search import Decision, decide
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.hints import Hint
from proofcheck.search.repairs.candidate import Candidate, Kind
from proofcheck.search.repairs.conditions import Conditions
from proofcheck.search.repairs.constants import knobs, turnings
from proofcheck.search.repairs.evidence import Evidence
from proofcheck.search.repairs.slack import tightenings
from proofcheck.search.repairs.slips import slips
from proofcheck.terms import Obligation, TermError

__all__ = ["Repair", "repairs", "sharper", "unused_assumptions"]

GLANCED_AT = 2


@dataclass(frozen=True)
class Repair:
    kind: Kind
    description: str
    """What to change, as an instruction: "write <= for <", "assume d1 >= 2"."""
    obligation: Obligation
    certificate: Certificate


def repairs(
    obligation: Obligation,
    budget: Budget,
    hints: tuple[Hint, ...] = (),
    counterexample: Counterexample | None = None,
    *,
    glance: bool = False,
) -> Iterator[Repair]:
    """True claims near a false one, the nearest first, for as long as the budget lasts.

    Beyond the pointwise layer each candidate costs a whole search, so a `glance` looks at the nearest few only.
    """
    with suppress(Exhausted, TermError):
        evidence = Evidence(obligation, budget)
        if counterexample is None and not (evidence.failing and evidence.refutes(obligation)):
            counterexample = _decided(obligation, budget, budget.left // 3, hints).judgement.counterexample
            if counterexample is None:
                return
        evidence.learn(counterexample)
        constants = [turnings(knob, evidence) for knob in knobs(evidence)]
        candidates = _nearest_first([slips(evidence), Conditions(evidence), *constants], evidence)
        most = GLANCED_AT if glance and not evidence.pointwise else None
        yield from _proved(islice(candidates, most), evidence, hints, glance)


def sharper(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...] = ()) -> Repair | None:
    """A true inequality with one of its constants made as tight as can be proved, if any has slack."""
    with suppress(Exhausted, TermError):
        evidence = Evidence(obligation, budget)
        return next(_proved(tightenings(evidence), evidence, hints), None)
    return None


def unused_assumptions(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...] = ()) -> tuple[str, ...]:
    """The ids of assumptions without which, all at once, the claim is still proved."""
    names = list(dict.fromkeys(assumption.id for assumption in obligation.assumptions))
    unused: list[str] = []
    with suppress(Exhausted):
        for done, name in enumerate(names):
            kept = tuple(each for each in obligation.assumptions if each.id not in (*unused, name))
            share = budget.left // min(3, len(names) - done)
            if _decided(replace(obligation, assumptions=kept), budget, share, hints).judgement.verdict == "proved":
                unused.append(name)
    return tuple(unused)


def _nearest_first(families: list[Iterable[Candidate]], evidence: Evidence) -> Iterator[Candidate]:
    """The candidates that the points allow, with those that give the estimate away moved back."""
    waiting: list[tuple[float, int, Candidate]] = []
    for arrival, candidate in enumerate(merge(*families, key=lambda candidate: candidate.distance)):
        while waiting and waiting[0][0] <= candidate.distance:
            yield heappop(waiting)[2]
        if candidate.obligation != evidence.obligation and evidence.allows(candidate.obligation):
            if penalty := evidence.looseness(candidate.obligation.claim):
                heappush(waiting, (candidate.distance + penalty, arrival, candidate))
            else:
                yield candidate
    yield from (candidate for *_, candidate in sorted(waiting))


def _proved(
    candidates: Iterable[Candidate], evidence: Evidence, hints: tuple[Hint, ...], glance: bool = False
) -> Iterator[Repair]:
    budget, tried = evidence.budget, set()
    for _, kind, description, obligation in candidates:
        if obligation in tried:
            continue
        tried.add(obligation)
        if not evidence.allows(obligation) or evidence.refutes(obligation):
            continue
        share = budget.left // 3 if evidence.pointwise else budget.left * 3 // 4
        decision = _decided(obligation, budget, max(share, min(budget.left, 100_000)), hints, glance)
        if decision.judgement.verdict == "proved" and decision.certificate is not None:
            yield Repair(kind, description, obligation, decision.certificate)
        elif glance and not evidence.pointwise and decision.certificate is None:
            # It may well be true, and too little is left for another.
            return
        elif evidence.pointwise or kind == "condition":
            evidence.learn(decision.judgement.counterexample)


def _decided(
    obligation: Obligation, budget: Budget, share: int, hints: tuple[Hint, ...], for_proof: bool = False
) -> Decision:
    budget.spend(500)
    decision = decide(obligation, Budget(share, for_proof=for_proof), hints)
    budget.spent += decision.work
    return decision
