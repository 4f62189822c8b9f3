"""A proof being written forwards: a goal, and the steps that have added to its facts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from proofcheck.kernel import Goal, Proof, Rejected
from proofcheck.kernel.measure.laws import stated
from proofcheck.kernel.measure.quantifiers import choice_for, instance_of
from proofcheck.search.budget import Budget
from proofcheck.terms import Sort, Term, TermError, conjuncts, make, var

GUESS = 120_000
"""The work that one conjecture may take."""


@dataclass
class Session:
    """What the drafts of one search share."""

    budget: Budget
    show: Callable[[Session, Goal], Proof | None]
    names: set[str]
    guessing: int = 0
    """How many conjectures the current goal lies under. Under one, only the direct methods are tried."""
    points: list[Term] = field(default_factory=list)
    chosen: dict[Term, Term] = field(default_factory=dict)
    pending: list[Term] = field(default_factory=list)
    scalars: dict[tuple[Goal, bool], Proof | None] = field(default_factory=dict)
    failures: set[tuple[Goal, bool]] = field(default_factory=set)
    splits: list[Term] = field(default_factory=list)
    """Case distinctions that a method has asked for."""
    limits: list[Term] = field(default_factory=list)
    """The sides of the claim, which are likely bounds for a sup or an inf in it."""

    def varies(self, term: Term) -> bool:
        """Does the term depend on a point that the search has introduced?"""
        return any(point in term.free for point in self.points)

    def new_point(self, sort: Sort) -> Term:
        if sort.name == "pair":
            point = make("pair", *map(self.new_point, sort.parts))
        else:
            stem = {"real": "t", "int": "k", "function": "g", "set": "A"}.get(sort.name, "x")
            name = next(name for i in range(1, len(self.names) + 2) if (name := f"{stem}_{i}") not in self.names)
            self.names.add(name)
            point = var(name, sort)
        self.points.append(point)
        return point


class Draft:
    def __init__(self, session: Session, goal: Goal) -> None:
        self.session, self.budget, self.claim = session, session.budget, goal.claim
        self.facts = dict.fromkeys(goal.facts)
        self.steps: list[Proof] = []

    @property
    def goal(self) -> Goal:
        return Goal(tuple(self.facts), self.claim)

    def aside(self, claim: Term) -> Draft:
        """A new draft for this claim, from the same facts."""
        return Draft(self.session, self.goal.showing(claim))

    def knows(self, formula: Term) -> bool:
        return all(part in self.facts for part in conjuncts(formula))

    def add(self, step: Proof, *facts: Term) -> bool:
        self.steps.append(step)
        self.facts.update(dict.fromkeys(conjuncts(*facts)))
        return True

    def show(self, claim: Term) -> Proof | None:
        return self.session.show(self.session, self.goal.showing(claim))

    def have(self, formula: Term, proof: Proof | None = None) -> bool:
        """Make the formula a fact, by this proof or by any that can be found."""
        if self.knows(formula):
            return True
        proof = proof or self.show(formula)
        return proof is not None and self.add({"rule": "have", "formula": formula, "proof": proof}, formula)

    def law(self, name: str, *args: Term) -> bool:
        """Make the law's conclusion a fact, if its premises can be shown."""
        self.budget.spend(150)
        try:
            premise, conclusion = stated(name, *args)
        except (Rejected, TermError):
            return False
        step: Proof = {"rule": name, "args": list(args)}
        if self.knows(conclusion):
            return True
        # Integrability is needed again and again, so it stays among the facts.
        if not all(self.have(part) for part in conjuncts(premise) if part.op == "finite"):
            return False
        if not self.knows(premise):
            step["proof"] = self.show(premise)
        return step.get("proof", True) is not None and self.add(step, conclusion)

    def guess(self, name: str, *args: Term) -> bool:
        """Like `law`, for a law whose premises may well be false."""
        with self.conjecturing():
            return self.law(name, *args)
        return False

    @contextmanager
    def conjecturing(self, units: int = GUESS) -> Iterator[None]:
        self.session.guessing += 1
        try:
            with self.budget.at_most(max(units, self.budget.left // 6)):
                yield
        finally:
            self.session.guessing -= 1

    def specialise(self, statement: Term, value: Term) -> bool:
        """True if this tells something new."""
        found = instance_of(tuple(self.facts), statement, value)
        step = {"rule": "specialise", "statement": statement, "value": value}
        return not self.knows(found[-1]) and self.add(step, *found)

    def choose(self, statement: Term) -> bool:
        earlier = self.session.chosen.get(statement)
        if earlier is not None and choice_for((), statement, earlier)[0] in self.facts:
            return False
        point = self.session.chosen[statement] = self.session.new_point(statement.args[0].sort)
        step = {"rule": "choose", "statement": statement, "point": point}
        return self.add(step, *choice_for(tuple(self.facts), statement, point))

    def finish(self, proof: Proof | None) -> Proof | None:
        """The steps, and then this proof of the claim."""
        for step in reversed(self.steps):
            proof = proof and {**step, "then": proof}
        return proof
