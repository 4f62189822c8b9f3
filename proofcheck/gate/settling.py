"""Verdicts for the steps of the lemma files. A problem that the lock has is not decided again."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from proofcheck.claims.checking import Options, check_plan
from proofcheck.claims.deciding import Answer
from proofcheck.claims.outcomes import FAULTY, Outcome, Run, add_support
from proofcheck.claims.plan import Plan
from proofcheck.claims.steps import Step
from proofcheck.claims.workers import Workers
from proofcheck.gate.fingerprints import meaning_of, problem_of
from proofcheck.gate.lock import Lock
from proofcheck.kernel import Verdict

PRINTED = " as printed"
BATCH = 12
"""A change to a standing hypothesis can touch every step. They are decided so many at a time, until one is lost."""


@dataclass(frozen=True)
class Settled:
    run: Run
    """It has each step as encoded, and beside it each that is printed otherwise."""
    problems: dict[str, str]
    decided: list[str]
    """The steps that the lock did not answer."""
    put_off: list[str]
    """Those that it did not answer either, and that were left once the gate was sure to close."""

    def name(self, id: str) -> str:
        """The run's id for the step as the manuscript has it."""
        return id + PRINTED if id + PRINTED in self.run.outcomes else id


def remembered(lock: Lock) -> dict[str, Verdict]:
    known: dict[str, str] = {}
    for claim in lock.claims.values():
        known |= {claim.problem: claim.verdict, **claim.found}
    return {key: cast(Verdict, each) if each in ("proved", *FAULTY) else "unknown" for key, each in known.items()}


def _problem(step: Step, plan: Plan) -> str:
    if step.obligation is None or step.setting is None:
        return ""
    borrowed = [
        (
            meaning_of(each.formula),
            sorted({meaning_of(condition.formula) for condition in each.conditions}),
            bool(plan.steps[each.id].remarks.cited),
            each in step.premises,
        )
        for each in (*step.premises, *step.using)
    ]
    return problem_of(step.obligation, (*borrowed, *step.setting.opaque))


def settle(
    plan: Plan,
    printed: Mapping[str, Step],
    known: Mapping[str, Verdict],
    vital: Container[str],
    options: Options,
    workers: Workers,
    progress: Callable[[int, int], None],
) -> Settled:
    """If a `vital` step is not proved, the rest may be put off."""
    beside = {id + PRINTED: replace(step, id=id + PRINTED) for id, step in printed.items()}
    waits = {id: [each.id for each in step.using] for id, step in beside.items()}
    # What rests on a step rests on what the manuscript prints there.
    steps = {
        id: replace(step, rests_on=tuple(each + PRINTED * (each in printed) for each in step.rests_on))
        for id, step in (plan.steps | beside).items()
    }
    plan = replace(plan, steps=steps, waits_for=plan.waits_for | waits)
    problems = {id: _problem(step, plan) for id, step in plan.steps.items()}
    fresh = {id for id, problem in problems.items() if problem and problem not in known}
    for id, step in plan.steps.items():
        # A claim is refuted through its consequence only in a run that decides both.
        pair = {id, *(each.id for each in step.premises)} if step.statement.kind == "consequence" else set()
        fresh |= pair if pair & fresh else set()
    outcomes = {
        id: Outcome(step, Answer(known.get(problems[id], "unknown") if problems[id] else "unknown"))
        for id, step in plan.steps.items()
        if id not in fresh
    }
    waiting = [id for id in plan.steps if id in fresh]
    waiting.sort(key=lambda id: (id not in beside, id not in vital, len(fresh.intersection(plan.closure([id])))))
    while waiting:
        batch, done = waiting[:BATCH] if vital else waiting, len(fresh) - len(waiting)
        check_plan(plan, batch, options, workers, partial(_advance, progress, done, len(fresh)), outcomes)
        waiting = [id for id in waiting if id not in outcomes]
        shown = (id for id in batch if id + PRINTED not in beside)
        if any(id.removesuffix(PRINTED) in vital and outcomes[id].verdict != "proved" for id in shown):
            break
    decided = [id for id in plan.steps if id in fresh and id in outcomes]
    outcomes |= {id: Outcome(plan.steps[id]) for id in waiting}
    add_support(outcomes)
    return Settled(Run(plan, {id: outcomes[id] for id in plan.steps}, tuple(plan.steps)), problems, decided, waiting)


def _advance(progress: Callable[[int, int], None], before: int, total: int, done: int, _: int) -> None:
    progress(before + done, total)
