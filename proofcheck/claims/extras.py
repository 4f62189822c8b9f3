"""What a worker does once a verdict is in: the cross-check, and advice for the author."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from proofcheck.claims.cache import Cache, version_of
from proofcheck.claims.crosscheck import CrossCheck, cross_check
from proofcheck.claims.deciding import ENGINE, Evidence, hint_data
from proofcheck.kernel import Counterexample, Rejected, judge
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint
from proofcheck.terms import Obligation, TermError, variables
from proofcheck.terms.codec import obligation_data, obligation_from


class Suggestion(NamedTuple):
    """A nearby claim that the kernel has proved."""

    description: str
    evidence: Evidence


class Review(NamedTuple):
    """Where a proved claim has room to spare."""

    unused: tuple[str, ...] = ()
    sharper: Suggestion | None = None


def sample(obligation: Obligation, draws: int | None, cache: Cache, refuted: bool = False) -> CrossCheck:
    """Only a cross-check that agrees with the verdict is remembered."""
    version = cache.folder and version_of("terms", "claims/crosscheck")
    key = ("crosscheck", obligation_data(obligation), draws, version)
    match cache.get(*key):
        case [int(made), int(inside), str(note)]:
            return CrossCheck(made, inside, None, note)
        case [int(made), int(inside), str(note), [*pairs]] if refuted:
            with suppress(TypeError, ValueError):
                return CrossCheck(made, inside, {str(name): str(value) for name, value in pairs}, note)
    found = cross_check(obligation) if draws is None else cross_check(obligation, draws)
    if found.failure is None:
        cache.put([found.draws, found.inside, found.note], *key)
    elif refuted:
        cache.put([found.draws, found.inside, found.note, list(found.failure.items())], *key)
    return found


def suggest(
    obligation: Obligation,
    seconds: float,
    hints: tuple[Hint, ...],
    counterexample: Counterexample | None,
    cache: Cache,
    glance: bool = False,
) -> Suggestion | None:
    """The nearest repair of a false claim."""
    if obligation.layer == "measure" and (core := _bearing_on_claim(obligation)).layer == "pointwise":
        obligation, counterexample = core, None
    budget = Budget.of_seconds(seconds)
    version = cache.folder and version_of(*ENGINE)
    key = ("repair", obligation_data(obligation), budget.limit, glance, hint_data(hints), version)
    match cache.get(*key):
        case []:
            return None
        case [str(description), problem, dict(certificate)]:
            with suppress(Rejected, TermError):
                if judge(obligation_from(problem), certificate).verdict == "proved":
                    return Suggestion(description, Evidence(obligation_from(problem), certificate))
    from proofcheck.search.repairs import repairs

    found = next(repairs(obligation, budget, hints, counterexample, glance=glance), None)
    cache.put([found.description, obligation_data(found.obligation), found.certificate] if found else [], *key)
    return Suggestion(found.description, Evidence(found.obligation, found.certificate)) if found else None


def _bearing_on_claim(obligation: Obligation) -> Obligation:
    """Without the assumptions that share no variable with the claim, even through others."""
    reached = set(obligation.claim.free)
    while True:
        kept = tuple(each for each in obligation.assumptions if reached.intersection(each.formula.free))
        if reached.issuperset(more := variables(*(each.formula for each in kept))):
            return replace(obligation, assumptions=kept)
        reached.update(more)


def review(obligation: Obligation, seconds: float, hints: tuple[Hint, ...]) -> Review:
    from proofcheck.search.repairs import sharper, unused_assumptions

    unused = unused_assumptions(obligation, Budget.of_seconds(seconds / 2), hints)
    found = sharper(obligation, Budget.of_seconds(seconds / 2), hints)
    return Review(
        unused, Suggestion(found.description, Evidence(found.obligation, found.certificate)) if found else None
    )
