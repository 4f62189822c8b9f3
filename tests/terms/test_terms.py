"""Building, substituting, printing and storing terms."""

import json
import pickle
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from fuzz import N, X, Y, random_problem, random_term

from proofcheck.claims.crosscheck.evaluation import OutOfRange, Undefined, evaluate
from proofcheck.reading.plain import read_term
from proofcheck.reading.problem import read_problem
from proofcheck.reading.scope import Scope
from proofcheck.terms import INT, ONE, REAL, TermError, eq, exp, fresh, make, num, show, substitute, var
from proofcheck.terms.codec import decode, encode, obligation_data, obligation_from


def test_terms_are_kept_as_written_and_shared():
    assert (X / X) is make("div", var("x"), var("x")) is pickle.loads(pickle.dumps(X / X))
    assert var("x", INT) is not X
    with pytest.raises(AttributeError):
        X.name = "y"
    with pytest.raises(TypeError, match="no truth value"):
        _ = 0 < X < 1


@pytest.mark.parametrize(
    "parts", [("add", X, 0.5), ("add", X), ("add", X, X > 0), ("and", X, X), ("nonsense", X), ("exp", X, Y),
              ("forall", ONE, X > 0), ("forall", X, X), ("apply", X, Y), ("ite", X, X, X)], ids=str,
)  # fmt: skip
def test_ill_formed_terms(parts):
    with pytest.raises(TermError):
        make(*parts)


def test_only_what_is_always_whole_is_an_integer():
    whole = [N + 1, -N * N, N**2, make("abs", N), make("max", N, 1), make("floor", X), make("ite", X > 0, N, 1)]
    other = [N / 1, N**-1, N**N, N ** Fraction(1, 2), X**0, N + X, make("max", N, X), make("ite", X > 0, N, X)]
    assert ({term.sort for term in whole}, {term.sort for term in other}) == ({INT}, {REAL})


def test_nesting_has_a_limit():
    term = X
    with pytest.raises(TermError, match="nested"):
        for _ in range(300):
            term = exp(term)


def test_substitution_is_simultaneous():
    assert substitute(X - Y, {X: Y, Y: X}) is Y - X
    assert substitute(exp(X) + X + 2, {exp(X): X, X: Y}) is X + Y + 2
    assert substitute(exp(2) + X, {num(2): Y, X: N}) is exp(Y) + N


def test_substitution_respects_binders():
    every = make("forall", X, exp(X) > Y)
    assert substitute(every, {X: N}) is substitute(every, {exp(X): N}) is every
    assert substitute(every, {X: N, Y: N}) is make("forall", X, exp(X) > N)
    for value in (X, var("x", INT), X + var("x_1")):
        bound, body = substitute(every, {Y: value}).args
        assert body is (exp(bound) > value)
        assert bound.name not in [v.name for v in value.free]
    assert substitute(make("forall", X, X + var("x_1") > Y), {Y: X}).free == (var("x_1"), X)


def test_a_fresh_name_avoids_every_sort():
    assert [fresh("x", terms).name for terms in ([Y], [var("x", INT)], [X + var("x_1")])] == ["x", "x_1", "x_2"]


@pytest.mark.parametrize("corpus", [False, True])
def test_what_is_printed_reads_back_with_the_same_value(corpus):
    rng, compared = Random(0), 0
    at = {X: Fraction(3, 7), Y: Fraction(11, 5), N: 3}
    for _ in range(400):
        term = random_term(rng, 4, (X, Y, N, num(Fraction(-271, 100)), -X))
        again = read_term(show(term, corpus=corpus), Scope({"n": INT}))
        with suppress(Undefined, OutOfRange):
            assert evaluate(eq(term, again), at), term
            compared += 1
    assert compared > 150


@pytest.mark.parametrize(
    "text",
    ["x - (y - 1)", "x/(y*z)", "x/y/z", "(x^y)^z", "x^(y^z)", "(-x)^2", "-x^2", "0 < x <= 1", "2.718*x",
     "(x > 0 or y > 0) and z > 0", "not (x > 0 and y > 0)", "implies(x > 0, y > 0)", "for all x: x > y"],
)  # fmt: skip
def test_printing_keeps_the_brackets_that_matter(text):
    assert show(read_term(text)) == text


def test_obligations_survive_json():
    limits = read_problem("lesssim(x, 10^4000*n)", ["x > 1e-4000"], ["n"], ["x"], "n -> oo")
    for problem in (limits, *map(random_problem, range(40))):
        assert obligation_from(decode(json.loads(json.dumps(encode(obligation_data(problem)))))) == problem


@pytest.mark.parametrize(
    "rows",
    [[], [["num", "1/0"]], [["num", "0.5"]], [["var", "x"]], [["neg", 0]], [["neg", -1]], [["system"]], [[]], [7], None,
     [["var", "p", ["prop"]], ["neg", 0]]],
    ids=str,
)  # fmt: skip
def test_malformed_data(rows):
    with pytest.raises(TermError):
        decode({"data": {"$": 0}, "terms": rows})


def test_a_stored_claim_must_be_a_statement():
    with pytest.raises(TermError):
        obligation_from({"claim": X, "assumptions": [], "limit": None, "fixed": []})
