"""The state of one search for a proof."""

from collections.abc import Callable
from dataclasses import dataclass, field

from proofcheck.kernel import Goal, Proof
from proofcheck.search.budget import Budget
from proofcheck.search.proving.library import Lemma
from proofcheck.terms import Term

MAX_DEPTH = 6


@dataclass
class Search:
    budget: Budget
    attack: Callable[[Goal, "Search"], Proof | None]
    evident: Callable[[Goal], Proof | None]
    lemmas: list[Lemma] = field(default_factory=list)
    """Those that the author names, which are tried first."""
    depth: int = 0
    """How many guesses lead to the goal at hand."""
    cut_short: int = 0
    outcomes: dict[Goal, Proof | None] = field(default_factory=dict)
    matched: set[Term] = field(default_factory=set)
    """The claims that have been compared with the library."""
    active: set[Goal] = field(default_factory=set)

    def prove(self, goal: Goal) -> Proof | None:
        """For a goal that is no harder than the one at hand."""
        if goal not in self.outcomes:
            if goal in self.active:
                return None
            self.active.add(goal)
            cut_before = self.cut_short
            try:
                proof = self.attack(goal, self)
            finally:
                self.active.remove(goal)
            if proof is None and self.cut_short > cut_before:
                return None  # more work might do, so the failure is not kept
            self.outcomes[goal] = proof
        return self.outcomes[goal]

    def venture(self, goal: Goal) -> Proof | None:
        """For a goal that comes from a guess, which must leave some of the budget to other guesses."""
        if self.depth >= MAX_DEPTH:
            return self.evident(goal)
        self.depth += 1
        try:
            with self.budget.at_most(self.budget.left * 2 // 3):
                return self.prove(goal)
            self.cut_short += 1
            return None
        finally:
            self.depth -= 1
