"""Give each step of a plan its outcome, in the order of their dependencies."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter
from typing import Any

from proofcheck.claims import extras
from proofcheck.claims.cache import Cache
from proofcheck.claims.crosscheck import CrossCheck
from proofcheck.claims.deciding import FALSE_VERDICTS, Answer, Task, answer
from proofcheck.claims.outcomes import Outcome, Run, add_support
from proofcheck.claims.plan import Plan
from proofcheck.claims.steps import Step
from proofcheck.claims.workers import Failure, Workers, backstop
from proofcheck.search import DEFAULT_SECONDS
from proofcheck.search.hints import Hint, Via

GLANCE = 0.25
"""The share of the budget for a step that is not expected to be decided, and for a suggested repair."""
SAMPLING_SECONDS = 20.0


@dataclass(frozen=True)
class Options:
    seconds: float = DEFAULT_SECONDS
    draws: int | None = None
    """For each cross-check. None is the usual number, and 0 turns it off."""
    cache: Cache = field(default_factory=Cache)
    repair: float = GLANCE
    """The share of the budget for finding a repair of a false claim."""
    review: bool = False
    """Look for unused assumptions and slack in proved claims."""


def check_plan(
    plan: Plan,
    selected: Iterable[str] | None,
    options: Options,
    workers: Workers,
    progress: Callable[[int, int], None] = lambda done, total: None,
    known: dict[str, Outcome] | None = None,
) -> Run:
    """Check the selected steps, or all, and what they depend on. Outcomes in `known` are kept, and it is added to."""
    started = time.monotonic()
    chosen = tuple(plan.steps if selected is None else selected)
    needed = plan.closure(chosen)
    done = {} if known is None else known
    schedule = _Schedule(plan, chosen, options, workers, done)
    schedule.run([id for id in needed if id not in done], progress)
    if options.repair:
        schedule.carry_repairs()
    outcomes = {id: done[id] for id in needed}
    add_support(outcomes)
    return Run(plan, outcomes, chosen, time.monotonic() - started)


@dataclass
class _Schedule:
    plan: Plan
    chosen: tuple[str, ...]
    options: Options
    workers: Workers
    outcomes: dict[str, Outcome]

    def run(self, ids: list[str], progress: Callable[[int, int], None]) -> None:
        order = TopologicalSorter({id: [w for w in self.plan.waits_for[id] if w not in self.outcomes] for id in ids})
        order.prepare()
        jobs: dict[str, int] = {}
        finished = 0

        def start_ready() -> None:
            nonlocal finished
            while ready := order.get_ready():
                for id in ready:
                    jobs[id] = self._start(self.plan.steps[id])
                    if not jobs[id]:
                        finished += 1
                        order.done(id)

        start_ready()
        for (id, stage), value in self.workers.results():
            outcome = self.outcomes[id]
            self._record(outcome, stage, value)
            jobs[id] -= 1
            if stage == "answer":
                jobs[id] += self._follow_up(outcome)
                order.done(id)
                start_ready()
            finished += not jobs[id]
            progress(finished, len(ids))

    def carry_repairs(self) -> None:
        """A false claim may be repaired by way of the steps that it rests on, once those are."""

        def below(outcome: Outcome) -> list[Outcome]:
            return [self.outcomes[id] for id in outcome.step.rests_on]

        def needs_repair(outcome: Outcome) -> bool:
            return outcome.answer.verdict in FALSE_VERDICTS and outcome.suggestion is None

        stuck = list(filter(needs_repair, map(self.outcomes.__getitem__, self.chosen)))
        for id in dict.fromkeys(each.id for outcome in stuck for each in below(outcome) if needs_repair(each)):
            if id not in self.chosen:
                self._suggest(self.outcomes[id], self.options.repair)
        self._collect()
        for outcome in stuck:
            if any(each.suggestion for each in below(outcome)) and not any(map(needs_repair, below(outcome))):
                # Each is only a hint, which the search must prove again.
                steps = [
                    each.suggestion.evidence if each.suggestion else each.answer.evidence for each in below(outcome)
                ]
                self._suggest(outcome, 1, tuple(Via(step.obligation.claim) for step in steps if step))
        self._collect()

    def _collect(self) -> None:
        for (id, stage), value in self.workers.results():
            self._record(self.outcomes[id], stage, value)

    def _suggest(self, outcome: Outcome, share: float, more: tuple[Hint, ...] = ()) -> int:
        """The number of jobs started."""
        options, found = self.options, outcome.answer
        if found.own is None:
            return 0
        seconds, hints = options.seconds * share, (*outcome.step.hints, *more)
        inputs = (found.own, seconds, hints, found.counterexample, options.cache, options.repair <= GLANCE)
        key, group = (outcome.id, "suggestion"), ("search", found.own.layer)
        self.workers.submit(key, extras.suggest, *inputs, seconds=backstop(seconds), group=group)
        return 1

    def _start(self, step: Step) -> int:
        """The number of jobs started for the step."""
        outcome = self.outcomes[step.id] = Outcome(step)
        if step.obligation is None or step.setting is None:
            return 0
        for other in (self.outcomes[id] for id in self.plan.waits_for[step.id]):
            if other.answer.refutes_source and other.step.premises[0].id == step.id:
                outcome.answer = Answer("refuted", other.counterexample, other.answer.evidence)
                outcome.refuted_through, outcome.assumes = other.id, other.assumes
                return 0
        facts = tuple(each for each in step.using if self._usable(self.outcomes[each.id]))
        outcome.left_out = tuple(dict.fromkeys(each.id for each in step.using if each not in facts))
        remarks, deduction = step.remarks, step.statement.kind == "deduction"
        unlikely = (remarks.cited or remarks.open or remarks.definition) and not remarks.erratum
        task = Task(
            step.obligation,
            step.details.effort or self.options.seconds * (GLANCE if unlikely else 1),
            self.options.cache,
            step.hints,
            facts,
            premises=step.premises if deduction else (),
            source=() if deduction else step.premises,
            opaque=step.opaque,
            expected_false=bool(remarks.erratum),
        )
        allowance = backstop(task.seconds) * (1 + len(facts) + len(step.premises))
        self.workers.submit(
            (step.id, "answer"), answer, task, seconds=allowance, group=("search", step.obligation.layer)
        )
        return 1

    @staticmethod
    def _usable(outcome: Outcome) -> bool:
        return outcome.answer.verdict == "proved" or outcome.verdict == "cited"

    def _record(self, outcome: Outcome, stage: str, value: Any) -> None:
        if not isinstance(value, Failure):
            setattr(outcome, stage, value)
        elif stage == "answer" or (stage == "sampling" and value.internal):
            outcome.failure = value
        elif stage == "sampling":
            outcome.sampling = CrossCheck(note=value.message)
        else:
            note = f"the search for advice failed: {value.message}"
            outcome.answer = replace(outcome.answer, notes=(*outcome.answer.notes, note))
        if stage == "answer":
            used = [self.outcomes[id] for id in outcome.answer.used]
            cited = (id for each in used for id in ((each.id,) if each.verdict == "cited" else each.assumes))
            outcome.assumes = tuple(dict.fromkeys(cited))

    def _follow_up(self, outcome: Outcome) -> int:
        options, found, step = self.options, outcome.answer, outcome.step
        if found.own is None:
            return 0
        calls: list[tuple[str, float, Callable[..., Any], tuple[Any, ...]]] = []
        if options.draws != 0:
            # Without the claims that it uses, the cross-check also tests how they were used. Cited ones must stay.
            tested = found.evidence.obligation if found.evidence and outcome.assumes else found.own
            seconds = SAMPLING_SECONDS * max(1, (options.draws or 0) / 100)
            sampled = (tested, options.draws, options.cache, found.verdict in FALSE_VERDICTS)
            calls.append(("sampling", seconds, extras.sample, sampled))
        if step.id in self.chosen and found.verdict == "proved" and options.review:
            proved = (found.own, options.seconds, step.hints)
            calls.append(("review", backstop(options.seconds), extras.review, proved))
        for stage, allowance, function, inputs in calls:
            group = ("sampling" if stage == "sampling" else "search", found.own.layer)
            self.workers.submit((step.id, stage), function, *inputs, seconds=allowance, group=group)
        repairing = step.id in self.chosen and found.verdict in FALSE_VERDICTS and options.repair
        return len(calls) + (self._suggest(outcome, options.repair) if repairing else 0)
