"""One step of the interval rule, for a claim with one variable or none."""

from flint import ctx

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.covers import on_box
from proofcheck.search.budget import Budget
from proofcheck.search.numeric import unknowns
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import by_signs, solved
from proofcheck.search.proving.cuts import Stuck
from proofcheck.search.proving.trigonometry import by_trigonometry
from proofcheck.search.proving.univariate.sweep import Sweep
from proofcheck.terms import Term, TermError, conj, subterms

SWEEP_WORK = 600_000


def by_sweep(goal: Goal, variable: Term, budget: Budget) -> Proof | None:
    """From the facts that speak of this variable alone."""
    facts = [fact for fact in goal.facts if unknowns(fact) == (variable,)]
    return steps.only(goal, facts, lambda kept: _swept(kept, variable, budget))


def _precision(goal: Goal) -> int:
    numerals = [node.value for node in subterms(goal.claim, *goal.facts) if node.op == "num"]
    longest = max([max(n.numerator.bit_length(), n.denominator.bit_length()) for n in numerals], default=0)
    return 128 if longest < 48 else min(128 + 2 * longest, 2048)


def by_evaluation(goal: Goal, budget: Budget) -> Proof | None:
    size = sum(1 for _ in subterms(goal.claim))
    for bits in (128, 1024, 8192):
        budget.spend(size * bits // 16)
        with ctx.workprec(bits):
            holds = on_box(Goal((), goal.claim), {}, 0)
        if holds is not None:
            step = {"rule": "intervals", "bits": bits, "cells": [["box", 0]]}
            return {"rule": "only", "facts": [], "then": step} if holds else None
    return None


def _swept(goal: Goal, variable: Term, budget: Budget) -> Proof | None:
    bits = _precision(goal)
    with budget.at_most(min(SWEEP_WORK, budget.left * 2 // 3), "intervals"):
        try:
            with ctx.workprec(bits):
                sweep = Sweep(goal, variable, budget)
                sweep.run()
        except (Stuck, TermError, RecursionError):
            return None
        step: Proof = {"rule": "intervals", "bits": bits, "cells": sweep.cells}
        if not sweep.owed:
            return step
        constants = _cancelling(Goal((), conj(*sweep.owed)), budget)
        return constants and {**step, "constants": constants}
    return None


def _cancelling(goal: Goal, budget: Budget) -> Proof | None:
    """Equations between constants."""

    def single(part: Goal) -> Proof | None:
        return solved(part, budget) or by_trigonometry(part, budget)

    return by_signs(goal, budget) or steps.each(goal, lambda part: steps.only(part, (), single))
