"""Facts about single variables and subterms, established first so that orders have more to work with."""

from collections.abc import Callable, Iterator
from functools import partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.forms import Forms
from proofcheck.kernel.asymptotic.meaning import is_scalar
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.kernel.signs import POSITIVE
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import COMBINATIONS, EQUIVALENTS, LOGARITHMS
from proofcheck.search.asymptotic.comparing import by_orders
from proofcheck.search.asymptotic.explicit import leading_term
from proofcheck.search.asymptotic.simplifying import sequences_in
from proofcheck.search.budget import Budget
from proofcheck.search.sampling import looks_false
from proofcheck.terms import (
    FUNCTIONS,
    INT,
    NUMERIC,
    ONE,
    OO,
    ZERO,
    Limit,
    Term,
    fresh,
    log,
    make,
    subterms,
)

Lemma = Callable[[Situation, steps.Prover], Proof | None]
"""Tries to add a fact, and then goes on with or without it."""
UNDERSTOOD = ("exp", "log", "sqrt", "abs", "min", "max", "floor", "ceil")
MOST_LEMMAS = 16


def with_lemmas(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    lemmas = [*_signs(at, limit, budget), *_bounds(at, budget), *_shifts(at, budget), *_functions(at, budget)]

    def go_on(here: Situation, rest: list[Lemma]) -> Proof | None:
        if rest:
            return rest[0](here, partial(go_on, rest=rest[1:]))
        levels = (COMBINATIONS, EQUIVALENTS) if here != at else (EQUIVALENTS,)
        return steps.first(*(partial(by_orders, budget=budget, level=level, at_least=True) for level in levels))(here)

    return go_on(at, lemmas[:MOST_LEMMAS])


def _attempt(formula: Term, prover: steps.Prover, budget: Budget) -> Lemma:
    def limited(at: Situation) -> Proof | None:
        with budget.at_most(budget.left // 8):
            return prover(at)
        return None

    return lambda at, then: steps.perhaps(at, formula, limited, then)


def _signs(at: Situation, limit: Limit | None, budget: Budget) -> Iterator[Lemma]:
    """A sequence that is known to be positive has a logarithm that splits."""
    forms = Forms(at.goal.facts, at.fixed)
    prover = partial(by_orders, budget=budget, level=LOGARITHMS, at_least=True)
    if not all(map(is_scalar, at.goal.facts)):
        for v in sequences_in(at, at.goal.claim, limit):
            if log(v) in subterms(at.goal.claim) and forms.signs(log(v)) != POSITIVE:
                yield _attempt(make("tends", v, OO), prover, budget)
            if forms.signs(v) != POSITIVE:
                yield _attempt(v > 0, prover, budget)
        for node in subterms(at.goal.claim):
            if node.op in ("pow", "log") and node.args[0].op == "add" and len(forms.signs(node.args[0])) > 1:
                yield _attempt(node.args[0] > 0, prover, budget)


def _bounds(at: Situation, budget: Budget) -> Iterator[Lemma]:
    """A logarithm whose argument stays away from 1 is not small."""
    for node in subterms(at.goal.claim, *at.goal.facts):
        if node.op == "log" and node.args[0].args and not at.is_fixed(node):
            for bound in (
                node.args[0] >= 2,
                2 * node.args[0] <= 1,
                100 * node.args[0] >= 101,
                100 * node.args[0] <= 99,
            ):
                if bound in at.goal.facts or _is_simple(node.args[0]):
                    break
                if not looks_false(at.showing(bound).scalar, budget):
                    yield _attempt(bound, partial(steps.pointwise, budget=budget), budget)
                    break


def _is_simple(term: Term) -> bool:
    """For one variable and numbers, orders see the bound by themselves."""
    return len(term.free) == 1 and term.depth == 1


def _shifts(at: Situation, budget: Budget) -> Iterator[Lemma]:
    """For a squeeze, the inequalities between sequences with the limit taken from both sides."""
    claim = at.goal.claim
    if claim.op == "tends" and claim.args[1].sort in NUMERIC and claim.args[1] is not ZERO:
        for fact in at.goal.facts:
            if fact.op in ("lt", "le", "gt", "ge") and claim.args[0] in fact.args:
                shifted = make(fact.op, *(side - claim.args[1] for side in fact.args))
                yield _attempt(shifted, partial(steps.pointwise, budget=budget), budget)


def _functions(at: Situation, budget: Budget) -> Iterator[Lemma]:
    """The size of a function that orders know little of, where its argument is infinite or infinitesimal."""
    for node in subterms(at.goal.claim, *at.goal.facts):
        if node.op in FUNCTIONS and node.op not in UNDERSTOOD and len(node.args) == 1 and not at.is_fixed(node):
            t = fresh("t", [*at.goal.variables, *at.fixed], node.args[0].sort)
            own = make(node.op, t)
            ends = [Limit(t, OO), Limit(t, -OO), Limit(t, ZERO, "+"), Limit(t, ZERO, "-")]
            for end in ends[:1] if node.op == "factorial" else ends[: 2 if t.sort == INT else 4]:
                if (lead := leading_term(own, end, budget)) is not None and lead is not ZERO:
                    yield _explicit(end, make("asymp", own / lead, ONE), node.args[0], budget)
            if node.op != "factorial":
                zero = make("implies", make("eq", node.args[0], 0), make("eq", node, make(node.op, ZERO)))
                yield _attempt(zero, partial(steps.pointwise, budget=budget, thorough=True), budget)


def _explicit(limit: Limit, lemma: Term, term: Term, budget: Budget) -> Lemma:
    def use(at: Situation, then: steps.Prover) -> Proof | None:
        went_on = []

        def once(here: Situation) -> Proof | None:
            went_on.append(here)
            return then(here)

        return steps.explicit(at, limit, lemma, term, budget, once) or (None if went_on else then(at))

    return use
