"""Making a pointwise goal easy for the scalar prover, by taking apart its indicators and absolute values."""

from collections.abc import Callable
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import Algebra
from proofcheck.kernel.logic import rewritten
from proofcheck.kernel.measure.quantifiers import generalised
from proofcheck.search.budget import Budget
from proofcheck.search.proving import evident, prove, steps
from proofcheck.search.proving.arithmetic import EFFORT, algebra_for, by_signs, connected, solved
from proofcheck.search.sampling import looks_false
from proofcheck.terms import (
    INT,
    NEGATED,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    conj,
    eq,
    fresh,
    make,
    ne,
    negate,
    subterms,
    variables,
)
from proofcheck.terms.operators import CONNECTIVES

MOST_SPLITS = 7
Prover = Callable[[Goal, Budget], Proof | None]


def _open_condition(term: Term, algebra: Algebra, curved: bool, deciding: bool = False) -> Term | None:
    """An innermost undecided condition of a choice that is multiplied by something, or otherwise not linear."""
    if term.op == "ite":
        known = algebra.truth(term.args[0])
        if known is None and curved:
            return _open_condition(term.args[0], algebra, curved, True)
        parts = term.args[1:] if known is None else term.args[1 if known else 2 :][:1]
    elif deciding and term.op in (*SIGNS, *CONNECTIVES):
        if algebra.truth(term) is not None:
            return None
        inner = (_open_condition(arg, algebra, curved, term.op in CONNECTIVES) for arg in term.args)
        return next((found for found in inner if found is not None), term if term.op in SIGNS else None)
    else:
        parts = term.args
        linear = term.op in ("add", "neg", *SIGNS, *CONNECTIVES) or sum(bool(arg.free) for arg in parts) < 2 <= len(
            parts
        )
        curved = curved or not linear or term.op == "pow" or (term.op == "div" and bool(parts[1].free))
    return next((found for part in parts if (found := _open_condition(part, algebra, curved)) is not None), None)


def by_cases(goal: Goal, budget: Budget, prover: Prover, depth: int = 0) -> Proof | None:
    """With the conditions decided, a product of indicators is a number, and most cases need no solver."""
    nodes = list(subterms(goal.claim))
    if depth < MOST_SPLITS and any(node.op == "ite" for node in nodes):
        algebra = algebra_for(goal.facts, budget)
        if algebra.signs.contradictory or algebra.truth(goal.claim):
            return prover(goal, budget)
        condition = _open_condition(goal.claim, algebra, any(map(_is_transcendental, nodes)))
        if condition is not None and condition not in goal.facts:
            again = partial(by_cases, budget=budget, prover=prover, depth=depth + 1)
            return steps.cases(goal, condition, again, again)
    return prover(goal, budget)


def _is_real_power(node: Term) -> bool:
    return node.op == "pow" and bool(node.args[1].free) and node.args[1].sort != INT


def _is_transcendental(node: Term) -> bool:
    return node.op in ("exp", "log") or _is_real_power(node)


def _has_real_power(*formulas: Term) -> bool:
    return any(map(_is_real_power, subterms(*formulas)))


def _is_linear(formula: Term) -> bool:
    def is_flat(node: Term) -> bool:
        if node.op in ("mul", "div"):
            return sum(bool(arg.free) for arg in node.args) < 2 and not (node.op == "div" and node.args[1].free)
        return not node.args or node.op in ("add", "neg", "abs", "min", "max", "ite", *SIGNS, *CONNECTIVES)

    return all(map(is_flat, subterms(formula)))


def plainly(goal: Goal, budget: Budget) -> Proof | None:
    """The scalar prover's cheap steps, with a variable for each real power."""
    if not _has_real_power(goal.claim, *goal.facts):
        return by_cases(goal, budget, _evident)
    if proof := by_signs(goal, budget):
        return proof
    nodes = list(subterms(goal.claim, *goal.facts, enter=lambda node: not _is_real_power(node)))
    names = {power: fresh(f"power[{i}]", nodes).name for i, power in enumerate(filter(_is_real_power, nodes), 1)}
    algebra = algebra_for(goal.facts, budget)
    signs = [next((f for f in (power > 0, power >= 0) if algebra.truth(f)), TRUE) for power in names]
    known = goal.given(*signs)
    rest = by_cases(generalised(known, names), budget, _evident)
    step = rest and {
        "rule": "generalise",
        "facts": list(known.facts),
        "names": [*map(list, names.items())],
        "then": rest,
    }
    return step and steps.have(goal, conj(*signs), partial(by_signs, budget=budget), lambda _: step)


def _evident(goal: Goal, budget: Budget) -> Proof | None:
    if _is_linear(goal.claim) and any(node.op in ("ite", "min", "max") for node in subterms(goal.claim, *goal.facts)):
        linear = [fact for fact in connected(goal) if _is_linear(fact)]
        proof = solved(goal, budget, facts=linear, work=4 * EFFORT, solvers=("smt",))
        if proof or len(linear) == len(connected(goal)):
            return proof
    return evident(goal, budget)


def _decided(term: Term, algebra: Algebra) -> Term:
    """The term without the choices that signs settle."""
    if term.op == "ite" and (known := algebra.truth(term.args[0])) is not None:
        return _decided(term.args[1 if known else 2], algebra)
    return make(term.op, *(_decided(arg, algebra) for arg in term.args)) if term.args else term


def thoroughly(goal: Goal, budget: Budget) -> Proof | None:
    return None if looks_false(goal, budget) else by_cases(goal, budget, _one_case)


def _one_case(goal: Goal, budget: Budget) -> Proof | None:
    if proof := by_signs(goal, budget):
        return proof
    if goal.claim.op in ("and", "implies"):
        return (steps.each if goal.claim.op == "and" else steps.suppose)(goal, partial(_one_case, budget=budget))
    if not _has_real_power(goal.claim, *goal.facts):
        return _evident(goal, budget) or prove(goal, budget)
    simpler = _decided(goal.claim, algebra_for(goal.facts, budget))
    if not simpler.free:
        # The conditions of this case must contradict each other, and only those with powers can.
        relations = [fact for fact in goal.facts if _has_real_power(fact) and fact.op in NEGATED]
        if relations:
            rest = Goal(tuple(fact for fact in goal.facts if fact is not relations[-1]), negate(relations[-1]))
            if contrary := steps.only(goal.showing(rest.claim), rest.facts, partial(_with_plain_bases, budget=budget)):
                return {
                    "rule": "have",
                    "formula": rest.claim,
                    "proof": contrary,
                    "then": {"rule": "smt", "facts": [relations[-1], rest.claim]},
                }
    if simpler is goal.claim:
        return _with_plain_bases(goal, budget)
    return steps.have(goal, simpler, partial(_with_plain_bases, budget=budget), partial(evident, budget=budget))


def _with_plain_bases(goal: Goal, budget: Budget) -> Proof | None:
    """Put a variable for a base such as |u| or a norm, where what is inside it does not matter."""
    for fact in goal.facts:
        if fact.op == "eq" and fact.args[0].op == "var" and fact.args[1].op == "num":
            rest = _with_plain_bases(rewritten(goal, *fact.args), budget)
            return steps.rewrite(fact.args[0], fact.args[1], steps.KNOWN, rest)
    nodes = list(subterms(goal.claim, *goal.facts))
    for base in dict.fromkeys(node.args[0] for node in reversed(nodes) if _is_real_power(node)):
        if (
            base.free
            and any(node.op == "abs" or _is_real_power(node) for node in subterms(base))
            and (sign := by_signs(goal.showing(base >= 0), budget))
        ):
            lemmas = [(base >= 0, sign)]
            for fact in (base > 0, base <= 1) if base.op == "abs" else (base > 0,):
                lemmas += [(fact, proof)] if (proof := plainly(goal.showing(fact), budget)) else []
            facts, name = goal.given(*(fact for fact, _ in lemmas)).facts, fresh("base", nodes).name
            general = generalised(Goal(facts, goal.claim), {base: name})
            if not looks_false(general, budget) and (rest := _with_plain_bases(general, budget)):
                step = {"rule": "generalise", "facts": list(facts), "names": [[base, name]], "then": rest}
                return steps.having(lemmas, step)
    core = set(variables(goal.claim, *(fact for fact in goal.facts if _has_real_power(fact))))
    exponents = set(variables(*(node.args[1] for node in nodes if _is_real_power(node))))
    for _ in range(2):
        exponents.update(variables(*(f for f in goal.facts if f.op in SIGNS and not exponents.isdisjoint(f.free))))
    core |= exponents
    near = Goal(tuple(fact for fact in goal.facts if core.issuperset(fact.free)), goal.claim)
    kept = goal.facts if near != goal and looks_false(near, budget) else near.facts
    return steps.only(goal, kept, partial(_with_positive_bases, budget=budget))


def _with_positive_bases(goal: Goal, budget: Budget) -> Proof | None:
    """The laws of powers hold by computation for a positive base, so a base that is 0 is a case of its own."""
    if proof := by_signs(goal, budget):
        return proof
    algebra, again = algebra_for(goal.facts, budget), partial(_with_positive_bases, budget=budget)
    for base in (node.args[0] for node in subterms(goal.claim, *goal.facts) if _is_real_power(node)):
        if base.op in ("mul", "div"):
            base = next((each for each in base.args if each.op == "var" and not algebra.truth(each > 0)), base)
        if base.op in ("var", "abs") and base.free and algebra.truth(base >= 0) and algebra.truth(base > 0) is None:
            inner = base.args[0] if base.op == "abs" else base
            vanishing = inner if inner.op == "var" else base

            def at_zero(case: Goal, term: Term = vanishing) -> Proof | None:
                zero = plainly(case.showing(eq(term, 0)), budget)
                rest = zero and again(rewritten(case, term, ZERO))
                return steps.rewrite(term, ZERO, zero, rest)

            if (apart := base > 0 if inner is base else ne(inner, 0)) not in goal.facts and negate(
                apart
            ) not in goal.facts:
                return steps.cases(goal, apart, again, at_zero)
    return evident(goal, budget) or prove(goal, budget)
