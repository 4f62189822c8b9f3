"""The rate of a sequence that a relation defines: guessed by balancing, then proved like any other claim."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice

from proofcheck.kernel import Goal, Rejected
from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.asymptotic import setting
from proofcheck.kernel.asymptotic.forms import Form, Forms
from proofcheck.kernel.signs import NEGATIVE, POSITIVE
from proofcheck.search import decide
from proofcheck.search.asymptotic.balance import balances, real
from proofcheck.search.asymptotic.explicit import leading_term
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.isolation import folded
from proofcheck.search.sampling import looks_false
from proofcheck.terms import (
    NUMERIC,
    ONE,
    Obligation,
    Term,
    TermError,
    conjuncts,
    exp,
    make,
    num,
    product,
    substitute,
)

EXACT, BOUNDS = ("asymp", "eq"), ("lesssim", "le", "lt", "ge", "gt", "littleo")
MOST_GUESSES = 6


def solve_for(problem: Obligation, unknown: Term, budget: Budget) -> Term | None:
    """A claim about the unknown's size that the kernel proves from the problem's assumptions. Its claim is ignored."""
    with suppress(Exhausted, Rejected, TermError, RecursionError):
        for claim in _claims(problem, unknown, budget):
            decision = decide(replace(problem, claim=claim), Budget(budget.left // 3))
            if decision.judgement.verdict in ("proved", "vacuous"):
                return claim
            budget.spend(decision.work)
    return None


def _claims(problem: Obligation, unknown: Term, budget: Budget) -> Iterator[Term]:
    """Both bounds at once if the relation has both, and then one at a time."""
    rates = list(islice(dict.fromkeys(_rates(problem, unknown, budget)), MOST_GUESSES))
    rates = [rate for rate in rates if rate is not ONE] or rates
    rates += [make(op, *rates[:3]) for op in ("max", "min")] if len(rates) > 1 else []
    if any(fact.op in EXACT and unknown in fact.free for fact in conjuncts(*problem.premises)):
        yield from (make("asymp", unknown, rate) for rate in rates)
    for rate in rates:
        yield from (make("lesssim", unknown, rate), make("lesssim", rate, unknown))


def _rates(problem: Obligation, unknown: Term, budget: Budget) -> Iterator[Term]:
    start, limit = setting(problem), problem.limit
    varying = [v for v in problem.variables if v not in start.fixed and v.sort in NUMERIC]
    forms = Forms((*start.goal.facts, *(v > 0 for v in varying)), start.fixed)
    relations = [fact for fact in conjuncts(*problem.premises) if fact.op in (*EXACT, *BOUNDS)]
    relations = [fact for fact in relations if sum(v in varying for v in fact.free) > 1 or fact.op in EXACT]
    for other in varying if limit else ():
        # Another sequence that an assumption pins down is replaced by its size.
        ties = [fact for fact in relations if other in fact.free and fact.op in EXACT]
        if limit and other not in (unknown, limit.variable) and len(ties) > 1:
            size = next(balances(forms, ties[0].args[0], ties[0].args[1], other), other)
            relations = [substitute(fact, {other: size}) for fact in relations if fact is not ties[0]]
    facts = tuple(fact for fact in start.goal.facts if start.is_fixed(fact))
    for relation in sorted(relations, key=lambda fact: fact.op not in EXACT):
        for guess in balances(forms, relation.args[0], relation.args[1], unknown):
            budget.spend(2000)
            if limit and start.fixed.issuperset(set(guess.free) - {limit.variable}):
                lead = leading_term(guess, limit._replace(side=limit.side or "+"), budget, facts)
                guess = guess if lead is None else lead
            if forms.signs(guess) != NEGATIVE:
                yield _written(forms, forms.factored(guess)[1])


def _written(forms: Forms, form: Form) -> Term:
    """exp of a form as an author would write it: factors with the same power, up to sign, go under one bracket."""
    groups: dict[Term, tuple[list[Term], list[Term]]] = {}
    rest = [exp(folded(k * real(forms, atom))) for atom, k in form.items() if atom.op != "log"]
    for atom, k in form.items():
        if atom.op == "log":
            below = forms.signs(k) == NEGATIVE or (forms.signs(k) != POSITIVE and forms.tidy(-k) in groups)
            base = real(forms, atom).args[0]
            base = _logarithm(forms, atom.args[0]) if atom.args[0].op in ("add", "log") else base
            groups.setdefault(forms.tidy(-k) if below else k, ([], []))[below].append(base)
    factors = []
    for k, (top, bottom) in groups.items():
        if top:
            factors.append(folded((product(top) / product(bottom)) ** _quotient(forms, k)))
        else:
            factors.append(product(bottom) ** _quotient(forms, -k))
    return product([*factors, *rest])


def _logarithm(forms: Forms, node: Term) -> Term:
    """A sum of logarithms as the one logarithm, of the sign that the assumptions suggest."""
    form = forms.of(node)
    if any(atom.op != "log" for atom in form):
        return real(forms, make("log", node)).args[0]
    inside = _written(forms, form)
    if not looks_false(Goal(forms.simple, inside <= 1), Budget(100_000)):
        inside = _written(forms, forms.combine((-ONE, form)))
    return make("log", inside if inside.op != "pow" or inside.args[1] is not num(-1) else 1 / inside.args[0])


def _quotient(forms: Forms, coefficient: Term) -> Term:
    """A rational function of the fixed names with whole coefficients above and below the bar."""
    value = forms.algebra.normal(coefficient).value
    scale = fraction(value.scale)

    def side(sign: int, whole: int) -> Term:
        own = tuple((p, k * sign) for p, k in value.factors if k * sign > 0)
        return folded(whole * forms.algebra.term(value._replace(scale=value.scale**0, factors=own)))

    size = folded(side(1, abs(scale.numerator)) / side(-1, scale.denominator))
    return -size if scale < Fraction(0) else size
