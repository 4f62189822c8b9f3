"""How each step came out, and what that means for a result and for the run."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Literal

from proofcheck.claims.crosscheck import CrossCheck
from proofcheck.claims.deciding import FALSE_VERDICTS, Answer
from proofcheck.claims.extras import Review, Suggestion
from proofcheck.claims.plan import Plan
from proofcheck.claims.sources import ClaimError
from proofcheck.claims.steps import Step
from proofcheck.claims.workers import Failure
from proofcheck.kernel import Counterexample, Verdict

FAULTY = ("refuted", "undefined", "vacuous")
SOUND = ("proved", "cited", "definition")


class Status(IntEnum):
    """The exit statuses."""

    OK = 0
    FALSE = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    INTERNAL = 4


def worst(statuses: Iterable[Status]) -> Status:
    order = (Status.OK, Status.UNKNOWN, Status.FALSE, Status.BAD_INPUT, Status.INTERNAL)
    return max(statuses, key=order.index, default=Status.OK)


@dataclass
class Outcome:
    step: Step
    answer: Answer = field(default_factory=Answer)
    failure: Failure | None = None
    assumes: tuple[str, ...] = ()
    """The cited claims that the verdict depends on."""
    refuted_through: str = ""
    """The consequence whose counterexample this is."""
    left_out: tuple[str, ...] = ()
    """The claims that it would use, were they not refuted or open."""
    sampling: CrossCheck | None = None
    suggestion: Suggestion | None = None
    review: Review | None = None
    broken_by: tuple[str, ...] = ()
    """The refuted or open steps that the printed proof rests on, at any depth."""
    rests_on_false: bool = False
    """Is one of those refuted, and not merely open?"""
    cites: tuple[str, ...] = ()
    """The cited claims that the printed proof or the verdict rests on."""

    def __repr__(self) -> str:
        return f"<{self.id}: {self.verdict}>"

    def __bool__(self) -> bool:
        """True only if proved, so that `assert prove(...)` means what it says."""
        return self.verdict == "proved"

    @property
    def id(self) -> str:
        return self.step.id

    @property
    def counterexample(self) -> Counterexample | None:
        return self.answer.counterexample

    @property
    def verdict(self) -> Verdict | Literal["cited", "definition"]:
        found, remarks = self.answer.verdict, self.step.remarks
        if found in FAULTY or self.step.error:
            return found
        if remarks.definition:
            return "definition"
        return "cited" if remarks.cited and found == "unknown" and not remarks.erratum else found

    @property
    def support(self) -> Literal["complete", "cited", "broken"]:
        if self.broken_by or self.verdict not in SOUND:
            return "broken"
        return "cited" if self.cites or self.verdict == "cited" else "complete"

    @property
    def contradicted(self) -> bool:
        """Did the cross-check find values at which a proved claim fails?"""
        return self.answer.verdict == "proved" and self.sampling is not None and self.sampling.failure is not None

    @property
    def on_record(self) -> bool:
        """Is it a known fault, with the verdict that is recorded?"""
        remarks = self.step.remarks
        return self.verdict in FALSE_VERDICTS if remarks.erratum else bool(remarks.open) and self.verdict == "unknown"

    def status(self, strict: bool = False) -> Status:
        if self.contradicted or (self.failure and self.failure.internal):
            return Status.INTERNAL
        if self.step.error:
            return Status.BAD_INPUT
        if self.on_record and not strict:
            return Status.OK
        if self.verdict == "unknown":
            return Status.UNKNOWN
        recorded = self.step.remarks.erratum or self.step.remarks.open
        return Status.FALSE if recorded or self.verdict in FAULTY else Status.OK


Standing = Literal["holds", "cited", "broken", "open", "false"]
"""Fully proved; true if what it cites is; with a false step in its proof; with an open one; false as printed."""


@dataclass(frozen=True)
class Section:
    """The outcomes of one result."""

    name: str
    title: str
    claims: list[Outcome]
    repairs: list[Outcome]

    @property
    def headlines(self) -> list[Outcome]:
        return [outcome for outcome in self.claims if outcome.step.remarks.headline]

    @property
    def standing(self) -> Standing:
        main = self.headlines or self.claims
        if any(outcome.verdict in FAULTY for outcome in main):
            return "false"
        if any(outcome.rests_on_false for outcome in main) or any(outcome.verdict in FAULTY for outcome in self.claims):
            return "broken"
        if any(outcome.support == "broken" for outcome in self.claims):
            return "open"
        return "cited" if any(outcome.support == "cited" for outcome in main) else "holds"


@dataclass(frozen=True)
class Run:
    plan: Plan
    outcomes: dict[str, Outcome]
    """Of the selected steps, and of all that they depend on."""
    selected: tuple[str, ...]
    seconds: float = 0

    @property
    def shown(self) -> list[Outcome]:
        """The selected outcomes, and any other that could not be read or shows an internal error."""
        alarming = (Status.BAD_INPUT, Status.INTERNAL)
        return [each for id, each in self.outcomes.items() if id in self.selected or each.status() in alarming]

    @property
    def errors(self) -> list[ClaimError]:
        """Each fault in the lemma files, once."""
        found = [*self.plan.errors, *(each.step.error for each in self.outcomes.values() if each.step.error)]
        return list({str(error): error for error in found}.values())

    @property
    def sections(self) -> list[Section]:
        sections: dict[str, Section] = {}
        in_part = {step.result.name for id, step in self.plan.steps.items() if id not in self.selected}
        for outcome in self.shown:
            result = outcome.step.result
            name = f"{result.name} (selected steps)" if result.name in in_part else result.name
            section = sections.setdefault(result.name, Section(name, result.title, [], []))
            (section.repairs if outcome.step.statement.repair else section.claims).append(outcome)
        return list(sections.values())

    @cached_property
    def standing_assumptions(self) -> dict[str, set[str]]:
        """By result, the texts of the assumptions that most of its formulas are under."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for step in (each for each in self.plan.steps.values() if each.obligation):
            counts[step.result.name].update({"", *(each.text for each in step.details.context.assumptions)})
        return {name: {text for text, n in each.items() if 2 * n > each[""]} for name, each in counts.items()}

    @property
    def conventions(self) -> list[str]:
        contexts = [outcome.step.details.context for outcome in self.shown]
        return list(dict.fromkeys(each.text for context in contexts for each in context.conventions))

    def status(self, strict: bool = False) -> Status:
        unread = [Status.BAD_INPUT] if self.errors else []
        return worst([*unread, *(outcome.status(strict) for outcome in self.shown)])


def add_support(outcomes: dict[str, Outcome]) -> None:
    """Follow what each printed proof rests on."""
    for outcome in outcomes.values():
        below = _below(outcome, outcomes, anywhere=True)
        outcome.broken_by = tuple(each.id for each in below if each.verdict not in SOUND)
        outcome.rests_on_false = any(each.verdict in FAULTY for each in below)
        cited = [each.id for each in below if each.verdict == "cited"]
        outcome.cites = tuple(dict.fromkeys([*cited, *(id for each in (outcome, *below) for id in each.assumes)]))


def nearest_faults(outcome: Outcome, outcomes: dict[str, Outcome]) -> list[Outcome]:
    """Its own result's faulty steps, and the steps of other results through which a fault comes in."""
    name = outcome.step.result.name
    below = _below(outcome, outcomes, anywhere=False)
    return [each for each in below if each.verdict not in SOUND or (each.broken_by and each.step.result.name != name)]


def _below(outcome: Outcome, outcomes: dict[str, Outcome], anywhere: bool) -> list[Outcome]:
    reached, seen = [outcome.id], {outcome.id}
    for step in (outcomes[id].step for id in reached):
        if anywhere or step.result.name == outcome.step.result.name:
            further = [other for other in step.rests_on if other not in seen]
            seen.update(further)
            reached += further
    return [each for id, each in outcomes.items() if id in seen and each is not outcome]
