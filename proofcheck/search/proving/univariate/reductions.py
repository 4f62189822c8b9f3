"""Bringing a goal to one variable, or to a form that a sweep can finish."""

import math
from collections.abc import Iterator, Sequence

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import instantiated, rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries, folded
from proofcheck.search.numeric import constant, unknowns, value
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import EFFORT, algebra_for, charge, connected, solved
from proofcheck.search.proving.steps import Prover
from proofcheck.search.proving.univariate.direct import by_sweep
from proofcheck.search.sampling import looks_false, points
from proofcheck.terms import (
    FUNCTIONS,
    NUMERIC,
    ONE,
    REAL,
    SIGNS,
    ZERO,
    Term,
    conj,
    conjuncts,
    defined,
    eq,
    fresh,
    is_scalar_node,
    make,
    num,
    substitute,
    subterms,
)


def generalised(goal: Goal, part: Term, name: Term, budget: Budget, prover: Prover) -> Proof | None:
    """Prove the goal for a new variable in the place of one of its subterms."""
    claim = substitute(goal.claim, {part: name})
    own = set(unknowns(claim))
    facts = [f for fact in goal.facts if unknowns(f := substitute(fact, {part: name})) and own.issuperset(unknowns(f))]
    lemma = Goal(conjuncts(*facts), claim)
    if (proof := prover(lemma)) is None:
        return None
    use = instantiated(lemma, {name: part})
    return steps.instance(lemma, proof, {name: part}, {"rule": "detach", "fact": use} if lemma.facts else steps.KNOWN)


def by_auxiliary(goal: Goal, budget: Budget, then: Prover) -> Proof | None:
    """Put in the value of a variable that an equation such as y^2 = 1 + x fixes."""
    own = unknowns(goal.claim)
    equations = [fact for fact in goal.facts if fact.op == "eq" and len(unknowns(fact)) == 2]
    if len(own) > len(equations) + 1:
        return None
    for equation in equations:
        solvable = [v for v in own if v.op == "var" and v.sort == REAL and boundaries(equation, v)]
        for variable in sorted(solvable, key=lambda v: boundaries(equation, v)[0].value.depth):
            for solution in (edge.value for edge in boundaries(equation, variable)):
                fixed = conj(defined(solution), eq(variable, solution))
                if variable in solution.free or looks_false(goal.showing(fixed), budget):
                    continue
                proof = solved(goal.showing(fixed), budget, facts=connected(goal.showing(equation)), work=EFFORT)
                if proof is None:
                    continue
                reduced = rewritten(goal.given(fixed), variable, solution)
                spent = [substitute(fact, {variable: solution}) for fact in (equation, eq(variable, solution))]
                rest = steps.only(reduced, [fact for fact in reduced.facts if fact not in spent], then)
                step = steps.rewrite(variable, solution, steps.KNOWN, rest)
                return steps.having([(fixed, proof)], step)
    return None


def _carriers(goal: Goal, name: Term) -> Iterator[Term]:
    """The subterms through which alone the claim depends on its unknowns, innermost first."""
    own = set(unknowns(goal.claim))
    for node in subterms(goal.claim, enter=is_scalar_node):
        if node.sort in NUMERIC and own.issubset(unknowns(node)):
            claim = substitute(goal.claim, {node: name})
            calls = (n for n in subterms(claim) if n.free and (n.op in FUNCTIONS or n.op == "pow"))
            if unknowns(claim) == (name,) and next(calls, None) is not None:
                yield node


def _bounds(goal: Goal, part: Term, budget: Budget) -> list[tuple[Term, Proof]]:
    """Simple constants that the facts provably keep the term above or below."""
    facts = connected(goal.showing(part > 0))
    values = [v for point in points(facts, budget, [part], 16) if math.isfinite(v := value(part, point))]
    sides = [side for fact in facts if fact.op in SIGNS for side in fact.args if not side.free]
    levels = {constant(level): level for level in [*map(folded, sides), ZERO, ONE, num(-1)]}
    found = []
    for sense, strict, weak in ((1, "gt", "ge"), (-1, "lt", "le")) if values else ():
        outside = sorted(
            (sense * size for size in levels if all(sense * (v - size) >= 0 for v in values)), reverse=True
        )
        options = (make(op, part, levels[sense * size]) for size in outside[:3] for op in (strict, weak))
        for bound in options:
            if proof := solved(goal.showing(bound), budget, facts=facts):
                found.append((bound, proof))
                break
    return found


def by_carrier(goal: Goal, budget: Budget) -> Proof | None:
    """Treat as the variable a subterm, such as x/y, or a variable that is bounded only through others."""
    if not goal.claim.free:
        return None
    everything = [goal.claim, *goal.facts]
    for part in list(_carriers(goal, fresh("t", everything)))[:3]:
        if part.op == "var" and all(unknowns(fact) in ((), (part,)) for fact in connected(goal)):
            continue
        name = fresh("t", everything, part.sort)
        if looks_false(goal, budget):
            return None
        bounds = _bounds(goal, part, budget)
        bounded = goal.given(*(bound for bound, _ in bounds))
        if proof := generalised(bounded, part, name, budget, lambda lemma, t=name: by_sweep(lemma, t, budget)):  # type: ignore[misc]
            return steps.having(bounds, proof)
    return None


def by_tidying(goal: Goal, variable: Term, budget: Budget) -> Proof | None:
    """Sweep the claim's normal form, in which equal terms have cancelled and repeated factors are gone."""
    if goal.claim.op not in SIGNS or looks_false(goal, budget):
        return None
    algebra = algebra_for(goal.facts, budget)
    gap = algebra.difference(*goal.claim.args).value
    weak = 0 in SIGNS[goal.claim.op]
    factors: Sequence[tuple[int, int]] = [(p, 1 if k % 2 else 2) for p, k in gap.factors if k % 2 or not weak]
    simpler = make(goal.claim.op, algebra.term(gap._replace(factors=tuple(factors))), 0)
    charge(algebra, budget)
    return steps.have(
        goal,
        simpler,
        lambda first: by_sweep(first, variable, budget),
        lambda rest: solved(rest, budget, facts=connected(rest)),
    )
