"""What a worker does for one step: discharge what it uses, then find or replay a certificate."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from proofcheck.claims.borrowing import Borrowed, Condition
from proofcheck.claims.cache import Cache, version_of
from proofcheck.kernel import Certificate, Counterexample, Judgement, Rejected, Verdict, judge
from proofcheck.search import Decision, decide
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint, Split, Use
from proofcheck.terms import Assumption, Obligation, conj, conjuncts, implies, variables
from proofcheck.terms.codec import obligation_data
from proofcheck.terms.quantities import related_values
from proofcheck.terms.reduction import meaningful, normal

ENGINE = ("terms", "kernel", "search")
FALSE_VERDICTS = ("refuted", "undefined")


class Evidence(NamedTuple):
    obligation: Obligation
    certificate: Certificate


@dataclass(frozen=True)
class Task:
    obligation: Obligation
    seconds: float
    cache: Cache = field(default_factory=Cache)
    hints: tuple[Hint, ...] = ()
    facts: tuple[Borrowed, ...] = ()
    """Claims that are proved or cited."""
    premises: tuple[Borrowed, ...] = ()
    """Claims that a deduction assumes."""
    source: tuple[Borrowed, ...] = ()
    """The instances of the claim that a consequence follows from."""
    opaque: tuple[str, ...] = ()
    expected_false: bool = False


@dataclass(frozen=True)
class Answer:
    verdict: Verdict = "unknown"
    counterexample: Counterexample | None = None
    evidence: Evidence | None = None
    side_evidence: tuple[Evidence, ...] = ()
    """For the conditions of the claims that it uses, and for a consequence's derivation."""
    own: Obligation | None = None
    """The obligation with a deduction's premises, and without the claims that it uses."""
    used: tuple[str, ...] = ()
    engines: tuple[str, ...] = ()
    tried: tuple[str, ...] = ()
    samples_held: int = 0
    notes: tuple[str, ...] = ()
    refutes_source: bool = False
    searched: bool = False
    """False when the cache answered everything."""
    seconds: float = 0


def answer(task: Task) -> Answer:
    started, work = time.process_time(), _Work(task)
    found = work.verdict()
    return replace(
        found,
        side_evidence=tuple(work.evidence),
        notes=(*found.notes, *(work.unmet if found.verdict != "proved" else ())),
        searched=work.searched,
        seconds=time.process_time() - started,
    )


def hint_data(hints: tuple[Hint, ...]) -> list[Any]:
    """Hints as part of a cache key."""
    return [
        [hint.name, hint.statement and obligation_data(hint.statement)]
        if isinstance(hint, Use)
        else [type(hint).__name__, *vars(hint).values()]
        for hint in hints
    ]


class _Work:
    def __init__(self, task: Task) -> None:
        self.task, self.searched = task, False
        self.evidence: list[Evidence] = []
        self.unmet: list[str] = []

    def verdict(self) -> Answer:
        task = self.task
        full, used = self._given(task.obligation, task.facts)
        both, _ = self._given(full, task.premises)
        own = replace(both, assumptions=task.obligation.assumptions + both.assumptions[len(full.assumptions) :])
        # Facts help a proof, but each is one more thing to confirm in a counterexample.
        attempts = [(both, used), (own, ())][:: -1 if task.expected_false else 1] if used else [(own, ())]
        found = Answer()
        for obligation, facts in attempts:
            found = self._attempt(obligation, facts, own)
            if found.verdict != "unknown":
                break
        if found.verdict in FALSE_VERDICTS and len(both.assumptions) - len(full.assumptions) < len(task.premises):
            return Answer(own=own, notes=("a premise is left out, so values that break the conclusion refute nothing",))
        if found.verdict in FALSE_VERDICTS and task.source:
            return self._traced_back(found, full, used)
        return found

    def _attempt(self, obligation: Obligation, used: tuple[str, ...], own: Obligation) -> Answer:
        decision = self._decide(obligation, self.task.seconds, self.task.hints)
        judgement = decision.judgement
        opaque = self.task.opaque + (related_values(own) if self.task.premises else ())
        if judgement.verdict in FALSE_VERDICTS and (free := _opaque_in(own, opaque)):
            note = f"does not follow from these facts; values for {', '.join(free)} alone do not refute it"
            return Answer(own=own, notes=(note,))
        if decision.certificate is None:
            return Answer(own=own, tried=decision.tried, samples_held=decision.samples_held)
        return Answer(
            judgement.verdict,
            judgement.counterexample,
            Evidence(obligation, decision.certificate),
            own=own,
            used=() if judgement.verdict in FALSE_VERDICTS else used,
            engines=tuple(judgement.trace.engines),
        )

    def _traced_back(self, found: Answer, full: Obligation, used: tuple[str, ...]) -> Answer:
        """A false consequence refutes its source, once it is proved to follow."""
        source = self.task.source
        granted = conjuncts(*(normal(condition.formula) for each in source for condition in each.conditions))
        # Values can meet any other assumption, but whether an opaque quantity does is not known.
        for part in conjuncts(*self.task.obligation.premises):
            if any(variable.name in self.task.opaque for variable in part.free) and normal(part) not in granted:
                return replace(found, notes=(f"it assumes `{part}`, which {source[0].id} does not",))
        derivation, _ = self._given(full, source)
        # Contradictory instances imply the consequence too.
        if self._holds(derivation, self.task.seconds, ("proved", "vacuous")):
            return replace(found, refutes_source=True, used=used)
        return replace(found, notes=(f"not shown to follow from {source[0].id}",))

    def _given(self, obligation: Obligation, facts: tuple[Borrowed, ...]) -> tuple[Obligation, tuple[str, ...]]:
        """The obligation with each fact as an assumption, as far as its conditions allow; and the ids of those."""
        used = []
        for fact in facts:
            unmet = [condition for condition in fact.conditions if not self._meets(obligation, condition)]
            self.unmet += [f"{fact.id} needs `{condition.name}`, which is not proved here" for condition in unmet]
            guard = conj(*(part for each in unmet for part in (meaningful(each.formula), each.formula)))
            if unmet and not fact.conditional:
                continue
            taken = {assumption.id for assumption in obligation.assumptions}
            name = fact.id if fact.id not in taken else f"{fact.id} ({len(taken)})"
            assumption = Assumption(name, implies(guard, fact.formula))
            obligation = replace(obligation, assumptions=(*obligation.assumptions, assumption))
            used.append(fact.id)
        return obligation, tuple(dict.fromkeys(used))

    def _meets(self, obligation: Obligation, condition: Condition) -> bool:
        known = set(conjuncts(*map(normal, obligation.premises)))
        if known.issuperset(conjuncts(normal(condition.formula))) and not condition.along:
            return True
        # A condition on what the author splits on is meant to hold in one case only, so it is not searched for.
        splits = [normal(hint.on).args for hint in self.task.hints if isinstance(hint, Split)]
        if normal(condition.formula).args in splits and obligation.layer == "measure":
            return False
        side = replace(obligation, claim=condition.formula)
        if condition.along:
            steady = [each for each in side.assumptions if all(v.name in side.fixed for v in each.formula.free)]
            side = replace(side, assumptions=tuple(steady), limit=condition.along)
        return self._holds(side, self.task.seconds / 2, ("proved",))

    def _holds(self, obligation: Obligation, seconds: float, accepted: tuple[Verdict, ...]) -> bool:
        decision = self._decide(obligation, seconds, ())
        if decision.certificate is None or decision.judgement.verdict not in accepted:
            return False
        self.evidence.append(Evidence(obligation, decision.certificate))
        return True

    def _decide(self, obligation: Obligation, seconds: float, hints: tuple[Hint, ...]) -> Decision:
        cache, problem, budget = self.task.cache, obligation_data(obligation), Budget.of_seconds(seconds)
        if (certificate := cache.get("certificate", problem)) is not None:
            with suppress(Rejected):
                return Decision(judge(obligation, certificate), certificate)
        search = ("fruitless", problem, budget.limit, hint_data(hints), cache.folder and version_of(*ENGINE))
        match cache.get(*search):
            case [[*tried], int(held)]:
                return Decision(Judgement("unknown"), None, tuple(map(str, tried)), held)
        self.searched = True
        decision = decide(obligation, budget, hints)
        if decision.certificate is None:
            cache.put([decision.tried, decision.samples_held], *search)
        else:
            cache.put(decision.certificate, "certificate", problem)
        return decision


def _opaque_in(obligation: Obligation, opaque: tuple[str, ...]) -> list[str]:
    """The opaque names in the claim, or tied to its variables by assumptions."""
    reached = set(obligation.claim.free)
    parts = conjuncts(*obligation.premises) if opaque else ()
    while more := set(variables(*(part for part in parts if reached.intersection(part.free)))) - reached:
        reached |= more
    return [name for name in opaque if any(variable.name == name for variable in reached)]
