"""Answers to the expansion's questions about signs, from the scalar prover."""

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.explicit import names_in
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import holds
from proofcheck.search.proving import evident, prove
from proofcheck.search.sampling import points
from proofcheck.terms import Term, negate

UNITS_PER_STEP = 25
WORK_PER_SIGN = 150_000
SAMPLES = 8


class OpenSign(Exception):
    """The facts leave this formula open, so the cases must be taken one by one."""

    def __init__(self, formula: Term) -> None:
        self.formula = formula


class Asking(Signs):
    def __init__(self, statement: Explicit, budget: Budget) -> None:
        super().__init__(statement.facts, names_in(statement))
        self.budget = budget
        self.lemmas: list[tuple[Term, Proof]] = []
        self._ring_work = 0

    def spend(self, work: int) -> None:
        done, self._ring_work = self.algebra.ring.work - self._ring_work, self.algebra.ring.work
        self.budget.spend(UNITS_PER_STEP * work + done)

    def proved(self, options: tuple[Term, ...]) -> int | None:
        wobbles = any(v in self.ranges for v in options[0].free)
        sample = list(points(self.goal(options[0]).facts, self.budget, options, SAMPLES if options[0].free else 1))
        seen = [[holds(option, point) for point in sample] for option in options]
        # Where samples are too close to call, the last option, which is the equation, is the likeliest.
        likely = [i for i in reversed(range(len(options))) if False not in seen[i]]
        for index in likely:
            if proof := self._proof(options[index], thorough=not options[0].free):
                self.lemmas.append((options[index], proof))
                return index
        if wobbles or not options[0].free:
            return None
        fresh = [i for i, option in enumerate(options) if option not in self.facts and negate(option) not in self.facts]
        if not fresh:
            return None
        raise OpenSign(options[max(fresh, key=lambda i: seen[i].count(True))])

    def _proof(self, formula: Term, *, thorough: bool) -> Proof | None:
        with self.budget.at_most(WORK_PER_SIGN):
            return evident(self.goal(formula), self.budget) or (
                prove(self.goal(formula), self.budget) if thorough else None
            )
        return None
