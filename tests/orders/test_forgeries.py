"""Certificates that break one side condition each."""

from dataclasses import replace

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, judge
from proofcheck.kernel.asymptotic.rules import Situation, replay
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.asymptotic.explicit import prove_explicit
from proofcheck.search.budget import Budget
from proofcheck.terms import INT, ONE, OO, ZERO, Limit, eq, exp, log, make, num, var

n, k, x, y, t, a, c = var("n", INT), var("k", INT), *map(var, "xytac")
KNOWN, SMT = {"rule": "known"}, {"rule": "smt"}
ORDERS = {"rule": "orders", "proof": SMT}
BY_ARITHMETIC = {"rule": "pointwise", "proof": SMT}


def lesssim(f, g):
    return make("lesssim", f, g)


def tends(f, limit):
    return make("tends", f, limit)


def accepts(facts, claim, proof, fixed=()):
    try:
        replay(Situation(Goal(tuple(facts), claim), frozenset(fixed)), proof, Trace())
    except Rejected:
        return False
    return True


def test_only_a_fixed_exponent_is_a_multiple():
    facts, claim = [x > 0, make("asymp", x, 1)], lesssim(x**a, 1)
    assert accepts(facts, claim, ORDERS, [a])
    assert not accepts(facts, claim, ORDERS)


def test_only_a_fixed_factor_is_bounded():
    assert accepts([x > 0], lesssim(a * x, x), ORDERS, [a])
    assert not accepts([x > 0], lesssim(a * x, x), ORDERS)


def test_zero_has_no_order():
    assert accepts([a > 0], lesssim(ONE, a), ORDERS, [a])
    assert not accepts([a >= 0], lesssim(ONE, a), ORDERS, [a])
    assert not accepts([x >= 0], lesssim(ONE, x / x), ORDERS)


def test_a_bound_must_not_be_negative():
    assert accepts([x >= 0], lesssim(x, x), ORDERS)
    assert not accepts([], lesssim(x, x), ORDERS)


def test_only_an_integer_that_is_not_zero_is_at_least_one():
    assert accepts([n > 0], lesssim(ONE, n), ORDERS)
    assert not accepts([n >= 0], lesssim(ONE, n), ORDERS)
    assert not accepts([x > 0], lesssim(ONE, x), ORDERS)


def test_advice_adds_only_true_axioms():
    facts = [x > 0, y > 0, make("asymp", x, y)]
    advice = {**ORDERS, "sums": [[x, -y], [log(x), -log(y)]], "differences": [[x, y], [exp(x), exp(y)], [x, ONE]]}
    assert accepts(facts, lesssim(x - y, x), advice)
    for false in (lesssim(x, make("abs", x - y)), lesssim(exp(x), exp(y)), lesssim(log(x), make("abs", log(y)))):
        assert not accepts(facts, false, advice)


def test_the_translation_avoids_the_names_of_the_goal():
    for name in ("_g0", "_v0", "__g0"):
        assert not accepts([x > 0, var(name) < 0], lesssim(x, 1), ORDERS, [var(name)])


def test_scalar_rules_do_not_see_asymptotic_relations():
    assert not accepts([lesssim(x, 1)], lesssim(x, 1), {"rule": "pointwise", "proof": KNOWN})
    general = {"rule": "instance", "given": [], "claim": lesssim(a, 1), "proof": ORDERS, "at": [[a, x]], "then": KNOWN}
    assert not accepts([], lesssim(x, 1), general, [a])


def test_a_constant_must_be_fixed_and_positive():
    def proof(constant):
        return {"rule": "with_constant", "constant": constant, "then": BY_ARITHMETIC}

    assert accepts([x > 0], lesssim(x, 1), proof(x), [x])
    assert not accepts([x > 0], lesssim(x, 1), proof(x))
    assert not accepts([], lesssim(ONE, -ONE), proof(-ONE))
    assert not accepts([], make("littleo", ONE, ONE), proof(ONE))


def test_a_hidden_constant_gets_a_new_name():
    def proof(name, bound=lesssim(x, 1)):  # noqa: B008
        return {"rule": "name_constant", "bound": bound, "name": name, "then": ORDERS}

    assert accepts([lesssim(x, 1)], lesssim(x, 2), proof(c))
    assert not accepts([lesssim(x, 1)], x <= c, proof(c))
    assert not accepts([lesssim(x, 1)], lesssim(y, 1), proof(y))
    assert not accepts([lesssim(x, 1)], x <= 1, proof(ONE))
    assert not accepts([], lesssim(x, 1), proof(c))
    assert not accepts([tends(x, 1)], lesssim(x, 1), proof(c, tends(x, 1)))


def test_a_limit_point_needs_a_bound_and_a_new_name():
    def proof(name, term=x):
        return {"rule": "limit_point", "term": term, "name": name, "then": ORDERS}

    assert accepts([lesssim(x, 1)], lesssim(x, 2), proof(c))
    assert not accepts([], lesssim(x, 1), proof(c))
    assert not accepts([lesssim(x, 1)], tends(x, c), proof(c), [c])
    assert not accepts([lesssim(x, 1), x > 0], lesssim(ONE, x), proof(k))


def test_a_limit_passes_only_through_continuous_operations():
    def accepted(term, value, limit=ZERO, fixed=()):
        proof = {"rule": "continuous", "term": term, "proof": BY_ARITHMETIC, "then": KNOWN}
        return accepts([tends(x, limit)], tends(term, value), proof, fixed)

    assert accepted(exp(x), exp(ZERO))
    assert accepted(1 / x, 1 / ONE, ONE)
    assert not accepted(x / x, ZERO / ZERO)
    assert not accepted(log(x), log(ZERO))
    assert not accepted(x**x, ZERO**ZERO)
    assert not accepted(make("floor", x), make("floor", ZERO))
    assert not accepted(x * y, ZERO * y)
    assert not accepted(exp(x), exp(y), y)


def test_the_mean_value_theorem_needs_a_smooth_function_and_a_new_point():
    def accepted(function, claim, point=t, facts=(), fixed=()):
        ends = {"start": ZERO, "end": x, "proof": BY_ARITHMETIC, "then": BY_ARITHMETIC}
        return accepts([x > 0, *facts], claim, {"rule": "slope", "function": function, "point": point, **ends}, fixed)

    assert accepted(exp(t), exp(x) >= 1 + x)
    assert not accepted(1 / t, 1 / x <= 1 / ZERO)
    assert not accepted(exp(t), exp(x) >= 1 + x, fixed=[t])
    assert not accepted(exp(t), x < 0, facts=[t < 0])
    assert not accepted(exp(k), x >= 1, point=k)


def explicit(limit, lemma, at, facts=()):
    proof = prove_explicit(Explicit(tuple(facts), limit, lemma), Budget(10**6))
    assert proof is not None
    return {"rule": "explicit", "limit": list(limit), "claim": lemma, "proof": proof, "at": at, "then": KNOWN}


def test_an_explicit_statement_is_used_only_along_its_limit():
    step = explicit(Limit(t, OO), lesssim(ONE, t), x)
    assert accepts([tends(x, OO)], lesssim(ONE, x), step)
    assert not accepts([x > 0], lesssim(ONE, x), step)
    assert not accepts([tends(x, OO)], lesssim(ONE, x), step, [t])
    one_side = explicit(Limit(t, ZERO, "+"), t > 0, x)
    assert not accepts([tends(x, ZERO)], x > 0, one_side)
    assert not accepts([tends(x, ZERO), make("ne", x, 0)], x > 0, {**one_side, "limit": [t, ZERO, ""]})


def test_the_parameters_of_an_explicit_statement_are_fixed():
    step = explicit(Limit(t, OO), tends(a / t, ZERO), x)
    assert accepts([tends(x, OO)], tends(a / x, ZERO), step, [a])
    assert not accepts([tends(x, OO)], tends(a / x, ZERO), step)


def test_a_statement_about_integers_is_not_used_at_a_real():
    step = explicit(Limit(k, OO), eq(make("floor", k), k), x)
    assert not accepts([tends(x, OO)], eq(make("floor", x), x), step)


def problem(claim, *assume, fixed="", limit="n -> oo"):
    return read_problem(claim, assume, ["n", "k"], fixed.split(), limit)


def rejects(obligation, certificate):
    with pytest.raises(Rejected):
        judge(obligation, certificate)


def test_a_disjunction_of_orders_is_not_a_claim():
    rejects(problem("x ≲ y or y ≲ x", "x > 0", "y > 0"), {"kind": "proof", "proof": ORDERS})


def test_a_negated_order_is_not_an_assumption():
    rejects(problem("y ≲ x", "x > 0", "y > 0", "not x ≲ y"), {"kind": "proof", "proof": ORDERS})


def test_the_limit_variable_is_never_fixed():
    rejects(replace(problem("n ≲ 1"), fixed=("n",)), {"kind": "proof", "proof": ORDERS})


def test_a_proof_covers_definedness():
    assert judge(problem("0*(1/x) ≲ 1", "x > 0"), {"kind": "proof", "proof": ORDERS}).verdict == "proved"
    rejects(problem("0*(1/x) ≲ 1"), {"kind": "proof", "proof": ORDERS})


def test_the_hidden_power_of_the_logarithm_is_fixed():
    with pytest.raises(Rejected, match="not fixed"):
        judge(problem("lesssim_log(n, 1)"), {"kind": "proof", "power": n, "proof": ORDERS})


def family(obligation):
    certificate = decide(obligation).certificate
    assert certificate["kind"] == "family"
    return certificate


def test_a_family_must_meet_the_assumptions():
    rejects(problem("x ≲ 1", "x > 0", "x ≲ 1/n"), family(problem("x ≲ 1", "x > 0")))


def test_a_family_must_break_the_claim():
    rejects(problem("x ≲ n*x", "x > 0"), family(problem("x ≲ 1", "x > 0")))


def test_a_fixed_name_gets_a_constant():
    rejects(problem("x ≲ 1", "x > 0", fixed="x"), family(problem("x ≲ 1", "x > 0")))


def test_an_integer_gets_a_whole_value():
    found = family(problem("1 ≲ x", "x > 0"))
    rejects(problem("1 ≲ k", "k > 0"), {**found, "values": [[k, found["values"][0][1]]]})


def test_each_unknown_gets_a_value():
    rejects(problem("x ≲ 1", "x > 0"), {**family(problem("x ≲ 1", "x > 0")), "values": []})


def test_one_function_has_one_value_at_one_place():
    f = var("f", make("add", x, x).sort._replace(name="function", parts=(x.sort, x.sort)))
    here, there = make("apply", f, n), make("apply", f, n + 0)
    found = family(replace(problem("1 ≲ 1"), claim=lesssim(n, 1)))
    true = replace(problem("1 ≲ 1"), claim=lesssim(here, make("abs", there)))
    with pytest.raises(Rejected, match="two places"):
        judge(true, {**found, "values": [[here, n], [there, ONE]]})


def test_a_subsequence_follows_the_limit():
    real = read_problem("tends(n - floor(n), 0)", limit="n -> oo")
    found = family(real)
    rejects(problem("tends(n - floor(n), 0)"), found)
    index = found["subsequence"][0]
    rejects(read_problem("tends(1/n, 0)", limit="n -> oo"), {**found, "subsequence": [index, 2 + 1 / index]})


def test_the_other_limit_is_another():
    found = family(problem("tends(1 + 1/n, 0)"))
    rejects(problem("tends(1 + 1/n, 1)"), found)
    rejects(problem("tends(1 + 1/n, 2/2)"), found)


def test_the_stated_rate_is_the_real_one():
    false = problem("n ≲ 1")
    rejects(false, {**family(false), "evidence": n ** num(2)})


def test_hidden_logarithms_are_refuted_for_every_power():
    found = family(problem("lesssim_log(n, 1)"))
    rejects(problem("lesssim_log(log(n)^9, 1)"), found)


def test_a_defined_claim_is_not_called_undefined():
    rejects(problem("log(n) ≲ n"), family(problem("log(1 - n) ≲ n")))
