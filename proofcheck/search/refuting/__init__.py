"""The hunt for a point at which a claim about real numbers is false or undefined."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, islice

from proofcheck.kernel import Certificate
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.numeric import Point, cost
from proofcheck.search.refuting.cases import grid, mutations, on_set, thin_sets
from proofcheck.search.refuting.targets import failures, singularities, whole
from proofcheck.search.refuting.witness import Examiner
from proofcheck.search.sampling import points, sampler
from proofcheck.terms import FALSE, INT, Assumption, Obligation, eq, negate
from proofcheck.terms.subscripts import agreements

__all__ = ["quick", "satisfiable", "thorough"]

_QUICK = 8_000
_OUTRANKING = 120_000
"""Budget units spent on looking for a point where the claim is false, once one is known where it is undefined."""


def quick(obligation: Obligation, budget: Budget) -> Iterator[Certificate]:
    """Certificates from a few milliseconds of sampling."""
    obligation = _with_agreements(obligation)
    examiner = Examiner(obligation, budget)
    found = None
    with budget.at_most(max(_QUICK, 150 * sum(map(cost, (obligation.claim, *obligation.premises))))):
        for point in _first_points(obligation, budget):
            if fault := examiner.fault(point):
                found = point, fault
                break
            budget.samples_held += 1
    if found:
        yield from _certificates(examiner, chain(found[:1], _candidates(obligation, budget)))


def thorough(obligation: Obligation, budget: Budget) -> Iterator[Certificate]:
    """Certificates from every strategy in turn, with growing effort, for as long as the budget lasts."""
    budget.tried["counterexample search"] = None
    obligation = _with_agreements(obligation)
    yield from _certificates(Examiner(obligation, budget), _candidates(obligation, budget))


def satisfiable(obligation: Obligation, budget: Budget) -> bool:
    """Was a point found at which the assumptions are defined and true?"""
    assumed = Obligation(FALSE, obligation.assumptions)
    examiner = Examiner(assumed, budget)
    found = False
    with budget.at_most(60_000):
        sampled = points(obligation.premises, budget, (obligation.claim,), 8)
        candidates = chain(sampled, _models(assumed, 10_000, budget), _candidates(assumed, budget))
        found = any(map(examiner.inside, candidates))
    return found


def _with_agreements(obligation: Obligation) -> Obligation:
    added = [Assumption(f"agreement {i}", each) for i, each in enumerate(agreements(obligation.variables))]
    return replace(obligation, assumptions=(*obligation.assumptions, *added)) if added else obligation


def _certificates(examiner: Examiner, candidates: Iterator[Point]) -> Iterator[Certificate]:
    """A false point as soon as there is one; an undefined one when no false one has followed it for a while."""
    for point in candidates:
        if (fault := examiner.fault(point, closely=True)) == "undefined":
            false = None
            # Running out of the whole budget must not lose the point in hand.
            with suppress(Exhausted), examiner.budget.at_most(_OUTRANKING):
                false = next((other for other in candidates if examiner.fault(other, closely=True) == "false"), None)
            if false is not None:
                yield examiner.certificate(false, "false")
        if fault:
            yield examiner.certificate(point, fault)


def _first_points(obligation: Obligation, budget: Budget) -> Iterator[Point]:
    seen = []
    for point in points(obligation.premises, budget, (obligation.claim,), 24):
        seen.append(point)
        yield point
    if len(obligation.variables) > 2:
        yield from islice(mutations(whole(obligation), seen, budget), 40)


def _models(obligation: Obligation, work: int, budget: Budget) -> Iterator[Point]:
    from proofcheck.search.refuting.solver import models

    yield from models(obligation, work, budget)


def _candidates(obligation: Obligation, budget: Budget) -> Iterator[Point]:
    if not obligation.variables:
        yield Point({})
        return
    from proofcheck.search.refuting.descent import descend

    false, singular = failures(obligation), singularities(obligation)
    samples, grids = sampler(obligation.premises, budget, (obligation.claim,)), [grid(whole(obligation), budget)]
    # An equation between integers has few solutions, and only enumeration finds them.
    grids += [
        grid(target._replace(facts=(*target.facts, eq(*target.relation.args))), budget)
        for target in false[:2]
        if target.relation.op == "ne" and any(v.sort == INT for v in target.relation.free)
    ]
    attempts = count()
    for level in count():
        for simple in grids:
            yield from filter(None, islice(simple, 100 << min(level, 4)))
        if level < 6:
            for point in islice(samples.take(64 << level, budget), (32 << level) if level else 24, None):
                yield point
                budget.samples_held += 1
        if level in (0, 3):
            for target in false:
                for facts in thin_sets(target):
                    yield from on_set(target, facts, 6 << level, budget)
            for target in singular:
                yield from on_set(target, (negate(target.relation),), 3 << level, budget)
            yield from _models(obligation, 10_000 << level, budget)
        for attempt in islice(attempts, 7 * min(level + 1, 4)):
            if false:
                yield from descend(false[attempt % len(false)], attempt // len(false), budget)
            if singular and attempt % 5 == 4:
                yield from islice(descend(singular[attempt // 5 % len(singular)], attempt, budget), 8)
        budget.spend(1000)
