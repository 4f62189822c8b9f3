"""Normal forms, the sign table and the solver's text, against mpmath. The facts are drawn to hold at a known point."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from fuzz import N, X, Y, random_term
from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import OutOfRange
from proofcheck.kernel import Goal
from proofcheck.kernel.algebra import Algebra, is_zero, prepared
from proofcheck.kernel.identity import identity_condition
from proofcheck.kernel.smt import query
from proofcheck.kernel.solver import solve
from proofcheck.kernel.subdivision import subdivides
from proofcheck.terms import SIGNS, eq, exp, log, make, negate, num, sqrt, subterms, total

BATCH = 60


def polynomial(rng):
    monomials = (1, X, Y, N, X, Y, X * Y, X**2, Y**2 * N, X**3, exp(X), sqrt(Y))
    return total(num(rng.choice((1, 1, -1, 2, -3))) * rng.choice(monomials) for _ in range(rng.randint(1, 3)))


def related_terms(rng):
    """Terms that share parts, so that the laws of powers and logarithms apply between them."""
    pool = [X, Y, N, polynomial(rng), polynomial(rng), random_term(rng, 2)]
    for _ in range(6):
        a, b, root = rng.choice(pool), rng.choice(pool), num(Fraction(rng.choice((1, -1, 3, 2)), rng.choice((1, 2, 3))))
        rarer = [make("abs", a), make("max", a, b), make("min", a, b), make("ite", a > b, a, -b), make("floor", a)]
        pool.append(rng.choice([a * b, a / b, a + b, a - b, a**b, a**root, exp(a), exp(a * root), log(a), *rarer]))
    return pool


def true_fact(rng, there, term):
    bound = num(rng.choice((0, 0, 0, 0, 1, -1, 2, -2, 3)))
    return rng.choice([fact for op in SIGNS if there(fact := make(op, term, bound))])


def situations(world, seed):
    for i in range(seed * BATCH, (seed + 1) * BATCH):
        rng = Random(i)
        there, terms = world(rng, (X, Y, N)), related_terms(rng)
        try:
            for term in terms:
                there(term)
            facts = tuple(true_fact(rng, there, term) for term in terms[:3] * 2 + terms if rng.random() < 0.35)
        except OutOfRange:
            continue
        yield rng, there, facts, terms


@pytest.mark.parametrize("seed", range(6))
def test_a_normal_form_is_its_term_and_the_sign_table_is_right(world, seed):
    compared = 0
    for _, there, facts, terms in situations(world, seed):
        algebra, context = Algebra(facts), (facts, there.values, there.junk)
        with suppress(OutOfRange):
            for term in terms:
                value, guards = algebra.normal(term)
                if all(mp.sign(there(algebra.term(ratio))) in signs for ratio, signs in guards):
                    assert there(eq(term, algebra.term(value))), (term, algebra.term(value), *context)
                    assert all(there(algebra.polynomial_term(p)) for p, k in value.factors if k < 0), (term, *context)
                    compared += 1
            for p in range(len(algebra.ring.polynomials)):
                term = algebra.polynomial_term(p)
                assert mp.sign(there(term)) in algebra.signs.of_polynomial(p), (term, *context)
        assert not algebra.signs.contradictory, context
    assert compared > 5 * BATCH


@pytest.mark.parametrize("seed", range(6))
def test_bounds_on_variables_give_right_signs(world, seed):
    decided = 0
    for rng, there, _, _ in situations(world, seed):
        facts = [true_fact(rng, there, rng.choice((X, Y, N, X, Y, X + Y, X - N, X * Y))) for _ in range(7)]
        algebra = Algebra(facts)
        for _ in range(10):
            claim = make(rng.choice(list(SIGNS)), polynomial(rng), rng.randint(-4, 4))
            known = algebra.truth(claim)
            assert known in (None, there(claim)), (claim, facts, there.values)
            decided += known is not None
    assert decided > BATCH


@pytest.mark.parametrize("seed", range(6, 9))
def test_no_rule_shows_a_claim_that_fails_at_the_point(world, seed):
    satisfiable = 0
    for rng, there, facts, terms in situations(world, seed):
        with suppress(OutOfRange):
            a, b = (true_fact(rng, there, rng.choice(terms) - rng.choice((0, *terms))) for _ in "12")
            claim = negate(a)
            compound = rng.choice([claim, claim, make("implies", b, claim), make("iff", b, claim), make("not", a)])
            problem, context = query(Goal(facts, compound)), (compound, facts, there.values, there.junk)
            assert not problem.is_settled, context
            solver = rng.choice(("nlsat", "smt"))
            text = problem.text(integers=solver == "smt")
            status = solve(text, solver, 20_000).status if problem.degree < 6 else "unknown"
            assert status != "unsat", context
            satisfiable += status == "sat"
            assert not subdivides(Algebra(facts), claim, 2000)[0], context
            if claim.op == "eq" and len(list(subterms(claim))) < 30:
                condition = identity_condition(claim, powers=rng.random() < 0.5)
                assert condition is None or not there(condition), context
    assert satisfiable > BATCH / 3


def test_what_one_query_assumes_does_not_reach_the_next():
    facts = (X > 0,)
    first = prepared(facts, Y > 0)
    first.assume(Y > 1, exp(Y) > 3)
    assert first.truth(Y > 0)
    assert prepared(facts, Y > 0).truth(Y > 0) is prepared(facts).truth(exp(Y) > 3) is None


def test_zero_by_computation_needs_its_guards():
    assert is_zero(X / X - 1, [X > 0])
    assert not is_zero(X / X - 1)
    assert not is_zero(X, [X >= 0])
