"""A paper's steps, with the references between them resolved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter

from proofcheck.claims.advice import library_lemma, read_hints
from proofcheck.claims.borrowing import Borrowed, borrow
from proofcheck.claims.paper import Paper
from proofcheck.claims.settings import Revisions, Setting
from proofcheck.claims.sources import ClaimError, near_miss
from proofcheck.claims.statements import Reference, Statement
from proofcheck.claims.steps import Step, StepReader
from proofcheck.reading.problem import read_names
from proofcheck.search.hints import Use


@dataclass(frozen=True)
class Plan:
    paper: Paper
    steps: dict[str, Step]
    """By id, in the paper's order."""
    errors: tuple[ClaimError, ...]
    """Those that belong to no step."""
    waits_for: dict[str, list[str]]
    """The steps whose verdicts each step needs: those that it uses, and its consequences."""

    def closure(self, ids: Iterable[str]) -> list[str]:
        """These steps and all that their verdicts and their support depend on."""
        needed = dict.fromkeys(ids)
        pending = list(needed)
        while pending:
            step = self.steps[pending.pop()]
            for other in (*self.waits_for[step.id], *step.rests_on):
                if other not in needed:
                    needed[other] = None
                    pending.append(other)
        return [id for id in self.steps if id in needed]


def read_paper(paper: Paper, revisions: Revisions | None = None) -> Plan:
    """Read every formula, or its revision. A step that cannot be read carries its error, and spares the others."""
    reader, index, errors = StepReader(revisions or {}), _Index(), list(paper.errors)
    for result in paper.results:
        for statement in result.statements:
            for step in reader.steps(result, statement):
                if earlier := index.steps.get(step.id):
                    errors.append(ClaimError(f"the id `{step.id}` is already used at {earlier.place}", step.place))
                else:
                    index.steps[step.id] = step
                    index.links.setdefault(statement, []).append(step.id)
    for id in list(index.steps):
        index.resolve(id)
    return Plan(paper, index.steps, tuple(errors), _ordered(index.steps))


def _ordered(steps: dict[str, Step]) -> dict[str, list[str]]:
    """What each step waits for. A step on a cycle gets an error."""
    while True:
        waits = {id: [each.id for each in step.using] for id, step in steps.items()}
        for step in steps.values():
            if step.statement.kind == "consequence" and step.premises:
                waits[step.premises[0].id].append(step.id)
        try:
            TopologicalSorter(waits).prepare()
        except CycleError as found:
            cycle = found.args[1][::-1]
            error = ClaimError(f"these claims depend on each other: {' -> '.join(cycle)}", steps[cycle[0]].place)
            for id in cycle:
                steps[id] = replace(steps[id], error=error, obligation=None, using=(), premises=())
        else:
            return waits


class _Index:
    def __init__(self) -> None:
        self.steps: dict[str, Step] = {}
        self.links: dict[Statement, list[str]] = {}
        self.resolved: dict[str, bool] = {}

    def resolve(self, id: str) -> Step:
        if id not in self.resolved:
            self.resolved[id] = False
            try:
                self.steps[id] = self._linked(self.steps[id])
            except ClaimError as error:
                self.steps[id] = replace(self.steps[id], error=self.steps[id].error or error, obligation=None)
            self.resolved[id] = True
        return self.steps[id]

    def _linked(self, step: Step) -> Step:
        details, statement = step.details, step.statement
        printed = details.rests_on
        if printed is None:
            printed = (*details.using, *(statement.premises if statement.kind == "deduction" else ()))
        rests_on = tuple(id for id in self._all(printed) if id != step.id)
        step = replace(step, rests_on=rests_on, mends=self._all(details.mends))
        if step.obligation is None or step.setting is None:
            return step
        premises = self._borrowed(statement.premises, step.setting)
        if statement.kind == "consequence" and len({each.id for each in premises}) > 1:
            raise ClaimError("a consequence follows from one claim; name the others with using=", step.place)
        hints = read_hints(details.advice, step.setting, step.obligation)
        for reference in details.advice.lemma:
            if isinstance(reference.target, str) and not self._named(reference.target):
                hints.append(library_lemma(reference.target, reference.place))
            else:
                hints += [Use(id, self._lemma(id, reference).as_lemma) for id in self._ids(reference)]
        return replace(step, hints=tuple(hints), premises=premises, using=self._borrowed(details.using, step.setting))

    def _lemma(self, id: str, reference: Reference) -> Step:
        """The step, with its premises if it is a deduction."""
        if self.steps[id].statement.kind != "deduction":
            return self.steps[id]
        if self.resolved.get(id) is False:
            raise ClaimError(f"{id} depends on itself", reference.place)
        return self.resolve(id)

    def _borrowed(self, references: Iterable[Reference], setting: Setting) -> tuple[Borrowed, ...]:
        found = []
        for reference in references:
            steps = [self._lemma(id, reference) for id in self._ids(reference)]
            if wordy := next((step for step in steps if not step.statement.pieces), None):
                raise ClaimError(f"{wordy.id} has no formula to use; name it with rests_on=", reference.place)
            if unread := next((step.error for step in steps if step.error), None):
                raise unread
            lemmas = {step.id: lemma for step in steps if (lemma := step.as_lemma)}
            known = {variable.name for lemma in lemmas.values() for variable in lemma.variables}
            for source in reference.values:
                if not known.issuperset(read_names([source.id])):
                    raise ClaimError(f"`{source.id}` is not a variable of {steps[0].id}", source.place)
            found += [borrow(id, lemma, self.steps[id].opaque, reference, setting) for id, lemma in lemmas.items()]
        return tuple(found)

    def _all(self, references: Iterable[Reference]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(id for reference in references for id in self._ids(reference)))

    def _named(self, name: str) -> list[str]:
        if name in self.steps:
            return [name]
        if "*" in name:
            return [id for id, step in self.steps.items() if fnmatchcase(id, name) and not step.statement.repair]
        return [id for statement, ids in self.links.items() if statement.id == name for id in ids]

    def _ids(self, reference: Reference) -> list[str]:
        target = reference.target
        name = target if isinstance(target, str) else target.id
        ids = self._named(target) if isinstance(target, str) else self.links.get(target, [])
        if not ids:
            raise ClaimError(f"no claim has the id `{name}`{near_miss(name, self.steps)}", reference.place)
        if reference.number and not self.steps[ids[0]].error:
            if reference.number > len(ids):
                raise ClaimError(f"{name} has no link {reference.number}", reference.place)
            return [ids[reference.number - 1]]
        return ids
