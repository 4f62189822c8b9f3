"""Run the kernel's expansion, and split the parameters wherever a sign is open."""

from collections.abc import Iterator
from math import lcm

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import Algebra
from proofcheck.kernel.asymptotic.explicit import LARGEST_MODULUS, is_shown
from proofcheck.kernel.asymptotic.explicit.values import Undecided
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.search.asymptotic.explicit.asking import WORK_PER_SIGN, Asking, OpenSign
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries
from proofcheck.search.proving import evident, prove
from proofcheck.search.sampling import points
from proofcheck.terms import (
    FALSE,
    INT,
    MIRRORED,
    Term,
    TermError,
    conj,
    conjuncts,
    defined,
    eq,
    make,
    negate,
    subterms,
)
from proofcheck.terms.operators import ARITHMETIC

MOST_SPLITS = 14
"""Along one branch."""
WORK_PER_PIN = 20_000
GIVING_UP = (Undecided, ArithmeticError, TermError, RecursionError)


def prove_explicit(statement: Explicit, budget: Budget, splits: int = MOST_SPLITS) -> Proof | None:
    """A proof for `check_explicit`. Raises Exhausted when the budget runs out."""
    budget.tried["leading terms"] = None
    try:
        return _unsplit(statement, budget) or _absurd(statement, budget)
    except OpenSign as question:
        test = question.formula
    if splits == 0:
        return None
    if splits < MOST_SPLITS and (absurd := _absurd(statement, budget)):
        return absurd
    proof: Proof = {"on": test}
    for branch, fact in (("no", negate(test)), ("yes", test)):
        proof[branch] = prove_explicit(statement._replace(facts=conjuncts(*statement.facts, fact)), budget, splits - 1)
        if proof[branch] is None:
            return None
    return proof


def _unsplit(statement: Explicit, budget: Budget) -> Proof | None:
    pinned = list(_pinned(statement, budget))
    for modulus in _moduli(statement):
        signs = Asking(statement, budget)
        try:
            shown = is_shown(statement, signs, modulus, pinned)
        except GIVING_UP:
            continue
        if shown:
            return {"signs": signs.lemmas, "modulus": modulus, "pinned": pinned}
        if not signs.ranges:
            break
    return None


def _pinned(statement: Explicit, budget: Budget) -> Iterator[tuple[Term, Term]]:
    """Parameters that an equation, or two inequalities that meet, give as a rational function of the others."""
    taken: list[Term] = []
    for fact in reversed(statement.facts):
        if fact.op not in ("eq", "le", "ge") or (fact.op != "eq" and not _meets_another(fact, statement.facts)):
            continue
        solutions = ((v, b.value) for v in fact.free if v in statement.claim.free for b in boundaries(fact, v))
        for parameter, value in solutions:
            if any(v in taken for v in (parameter, *value.free)) or parameter in value.free:
                continue
            proof = None
            with budget.at_most(WORK_PER_PIN):
                if all(node.op in ARITHMETIC for node in subterms(value)):
                    proof = evident(Goal(statement.facts, conj(defined(value), eq(parameter, value))), budget)
            if proof:
                taken.append(parameter)
                yield parameter, value
                break


def _meets_another(inequality: Term, facts: tuple[Term, ...]) -> bool:
    """Do the other facts plainly give the reverse inequality?"""
    others = (fact for fact in facts if fact is not inequality)
    return bool(Algebra(others).truth(make(MIRRORED[inequality.op], *inequality.args)))


def _moduli(statement: Explicit) -> Iterator[int]:
    """1; then, for an integer variable, periods that may do away with signs, waves and rounding."""
    yield 1
    n = statement.limit.variable
    nodes = (node for node in subterms(statement.claim) if node.op in ("floor", "ceil", "sin", "cos", "tan", "pow"))
    arguments = [node.args[-1] for node in nodes if n in node.args[-1].free]
    if n.sort == INT and arguments:
        divisors = [node.args[1] for node in subterms(*arguments) if node.op == "div"]
        period = lcm(
            *(abs(node.value.numerator) or 1 for node in divisors if node.op == "num"),
            *(node.value.denominator for node in subterms(*arguments) if node.op == "num"),
        )
        yield from (modulus for modulus in (period, 2 * period) if 1 < modulus <= LARGEST_MODULUS)


def _absurd(statement: Explicit, budget: Budget) -> Proof | None:
    """A case may fail only because no parameters fall under it."""
    if not statement.facts or next(points(statement.facts, budget, count=1), None) is not None:
        return None
    with budget.at_most(2 * WORK_PER_SIGN):
        proof = prove(Goal(statement.facts, FALSE), budget)
        return proof and {"absurd": proof}
    return None
