"""Goals, proofs as plain data, and the loop that replays one against the other.

A goal is valid when its claim holds at every point where its facts hold. Inside a goal every operation is total:
outside its domain it has some fixed, unknown value, and each axiom is guarded so as to say nothing about that
value. Whether a claim is defined is a goal of its own.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from proofcheck.terms import NUMERIC, PROP, Term, conjuncts, substitute, variables

Proof = dict[str, Any]
"""`{"rule": name, ...}`. The other fields are terms, strings, integers, lists and further proofs."""


class Rejected(Exception):
    """A certificate does not establish what it was offered for."""


class Goal(NamedTuple):
    facts: tuple[Term, ...]
    claim: Term

    def given(self, *facts: Term) -> "Goal":
        return Goal(conjuncts(*self.facts, *facts), self.claim)

    def showing(self, claim: Term) -> "Goal":
        return Goal(self.facts, claim)

    def replacing(self, replacements: dict[Term, Term]) -> "Goal":
        facts = conjuncts(*(substitute(fact, replacements) for fact in self.facts))
        return Goal(facts, substitute(self.claim, replacements))

    @property
    def variables(self) -> tuple[Term, ...]:
        return variables(self.claim, *self.facts)


@dataclass
class Trace:
    """What a replay did and relied on."""

    steps: list[tuple[int, Goal, Proof]] = field(default_factory=list)
    """Depth, goal and step, in the order of the replay."""
    engines: dict[str, None] = field(default_factory=dict)
    """Of "z3", "sympy" and "Arb", those that settled a step."""
    axioms: dict[str, None] = field(default_factory=dict)
    queries: list[str] = field(default_factory=list)
    """The SMT-LIB texts that z3 found unsatisfiable."""


Subgoals = Iterable[tuple[Goal, Proof]]
Rule = Callable[[Goal, Proof, Trace], Subgoals]
RULES: dict[str, Rule] = {}


def rule(function: Rule) -> Rule:
    """Register a rule under its function's name. It rejects the step, or returns what remains to be proved."""
    if RULES.setdefault(function.__name__, function) is not function:
        raise ValueError(f"there are two rules named {function.__name__}")
    return function


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def formula(value: object) -> Term:
    if not isinstance(value, Term) or value.sort != PROP:
        raise Rejected("expected a formula")
    return value


def number(value: object) -> Term:
    if not isinstance(value, Term) or value.sort not in NUMERIC:
        raise Rejected("expected a numeric term")
    return value


def check(goal: Goal, proof: Proof, trace: Trace) -> None:
    """Return if the proof establishes the goal, and raise Rejected if not."""
    pending = [(0, goal, proof)]
    while pending:
        depth, goal, step = pending.pop()
        require(isinstance(step, dict) and step.get("rule") in RULES, "unknown rule")
        trace.steps.append((depth, goal, step))
        subgoals = list(RULES[step["rule"]](goal, step, trace))
        pending += [(depth + 1, subgoal, subproof) for subgoal, subproof in reversed(subgoals)]
