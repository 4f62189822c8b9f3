"""A claim that is used must never give more than it says."""

import pytest

import proofcheck
from proofcheck import Result

OPAQUE = {"K": "a constant from the literature"}


def checked(result):
    return proofcheck.check(result, fuzz=0, jobs=1, timeout=0.5)


@pytest.mark.parametrize(
    ("formula", "assume", "value", "verdict"),
    [
        ("K <= 2*y", "y > 1", "2*y", "proved"),
        ("K <= 2*y", "y > 0", "2*y", "unknown"),
        ("K <= y", "y > 1", "2*y", "unknown"),
        ("K <= 2 + 1/y^2", "y > 0", "2 + 1/y^2", "proved"),
        ("y != 0 or K = 5", "y >= 0", "2 + 1/y^2", "unknown"),
    ],
)
def test_the_used_claims_context_is_discharged_at_the_new_values(formula, assume, value, verdict):
    r = Result("R", opaque=OPAQUE)
    source = r.cited("K <= x", assume="x > 1", source="[1]", id="source")
    r.claim(formula, assume=assume, using=source.at(x=value), id="goal")
    goal = checked(r).outcomes["goal"]
    assert goal.verdict == verdict
    assert goal.assumes == (("source",) if verdict == "proved" else ())


def test_an_undefined_value_brings_in_no_assumption():
    r = Result("R")
    square = r.claim("x^2 >= 0", id="square")
    r.claim("y != 0", using=square.at(x="1/y"), id="goal")
    assert checked(r).outcomes["goal"].verdict == "refuted"


def test_a_real_cannot_stand_for_an_integer():
    r = Result("R")
    whole = r.claim("n^2 >= n", integer="n", id="whole")
    r.claim("n^2 >= n", using=whole, id="goal")
    assert "needs an integer" in checked(r).errors[0].message


def test_cases_combine_only_if_they_cover():
    r = Result("R", opaque=OPAQUE)
    low = r.cited("K <= 1", assume="x <= 1", source="[1]", id="low")
    high = r.cited("K <= 2", assume="x >= 1", source="[1]", id="high")
    far = r.cited("K <= 2", assume="x >= 2", source="[1]", id="far")
    r.claim("K <= 2", using=[low, high], id="covered")
    r.claim("K <= 2", using=[low, far], id="gap")
    outcomes = checked(r).outcomes
    assert (outcomes["covered"].verdict, outcomes["covered"].support) == ("proved", "cited")
    assert outcomes["gap"].verdict == "unknown"
    assert "needs `x >= 2`" in " ".join(outcomes["gap"].answer.notes)


def test_nothing_is_proved_from_an_open_or_refuted_claim():
    r = Result("R", opaque=OPAQUE)
    gap = r.open_step("K <= 1", reason="unclear", id="gap")
    slip = r.claim("x <= 0", erratum="wrong", id="slip")
    r.claim("K <= 2", using=gap, id="after_gap")
    r.claim("x <= 1", using=slip, id="after_slip")
    r.claim("x <= abs(x)", using=slip, id="true_anyway")
    found = {id: (o.verdict, o.support, o.broken_by) for id, o in checked(r).outcomes.items()}
    assert found["after_gap"] == ("unknown", "broken", ("gap",))
    assert found["after_slip"] == ("refuted", "broken", ("slip",))
    assert found["true_anyway"] == ("proved", "broken", ("slip",))


def test_a_deduction_holds_from_false_premises_but_does_not_pass_them_on():
    r = Result("R", opaque=OPAQUE)
    gap = r.open_step("K <= 1", reason="unclear", id="gap")
    known = r.cited("K <= 1", source="[1]", id="known")
    step = r.deduction("2*K <= 2", premises=gap, id="step")
    r.claim("2*K <= 2", using=step, id="alone")
    r.claim("2*K <= 2", using=[known, step], id="discharged")
    found = checked(r).outcomes
    assert (found["step"].verdict, found["step"].support) == ("proved", "broken")
    assert (found["alone"].verdict, found["discharged"].verdict) == ("unknown", "proved")


def test_truth_and_support_are_separate_and_support_is_transitive():
    r = Result("R", "x > 0")
    r.claim("x <= x/2 <= x", id="printed")
    mended = r.repairs.claim("x <= x", mends="printed.link1", id="mended")
    r.claim("x <= 2*x", using=mended, rests_on="printed.*", id="lemma")
    r.claim("x <= 3*x", using="lemma", id="theorem", headline=True)
    run = checked(r)
    assert (run.outcomes["theorem"].verdict, run.outcomes["theorem"].broken_by) == ("proved", ("printed.link1",))
    (section,) = run.sections
    assert (section.standing, [each.id for each in section.repairs]) == ("broken", ["mended"])


@pytest.mark.parametrize(("formula", "verdict"), [("a = b", "refuted"), ("a = b + 1", "unknown")])
def test_a_false_consequence_refutes_its_source_only_if_it_follows(formula, verdict):
    r = Result("R", opaque=OPAQUE)
    source = r.claim("K = x", assume="x > 0", id="source")
    instances = [source.at(x="a"), source.at(x="b")]
    r.consequence(formula, assume="a > 0 and b > 0", of=instances, id="consequence")
    found = checked(r).outcomes
    assert (found["consequence"].verdict, found["source"].verdict) == ("refuted", verdict)


def test_a_consequence_outside_the_sources_context_refutes_nothing():
    r = Result("R")
    source = r.claim("x > 0", assume="x > 1", id="source")
    r.consequence("y > 0", of=source.at(x="y"), id="consequence")
    assert checked(r).outcomes["source"].verdict == "proved"


def test_a_hidden_constant_may_not_come_to_depend_on_the_limit():
    r = Result("R", limit="n -> oo")
    bounded = r.claim("c <~ 1", fixed="c", id="bounded")
    r.claim("n <~ 1", using=bounded.at(c="n"), id="goal")
    run = checked(r)
    assert "`n` is not fixed" in run.errors[0].message
    assert run.outcomes["goal"].verdict == "unknown"


def test_what_holds_eventually_is_not_used_everywhere():
    r = Result("R")
    late = r.claim("n > 5", limit="n -> oo", id="late")
    r.claim("n > 4", using=late, id="goal")
    assert "has no limit" in checked(r).errors[0].message


@pytest.mark.parametrize(("value", "verdict"), [("1/n", "proved"), ("n", "unknown"), ("-1/n", "unknown")])
def test_a_change_of_limit_needs_the_new_term_to_follow_the_old_limit(value, verdict):
    r = Result("R", declare={"N": "real -> real"}, opaque={"N": "an entropy"}, fixed="N")
    small = r.cited("N(eps) <= 1/eps", limit="eps -> 0+", source="[1]", id="small")
    r.claim(f"N({value}) <= 1/({value})", limit="n -> oo", using=small.at(eps=value), id="goal")
    assert checked(r).outcomes["goal"].verdict == verdict


@pytest.mark.parametrize("value", ["n", "1"])
def test_an_integer_value_does_not_make_a_limit_vanish(value):
    r = Result("R", integer="n")
    late = r.claim("x >= 100", limit="x -> oo", id="late")
    r.claim("n >= 100", using=late.at(x=value), id="goal")
    assert "has no limit" in checked(r).errors[0].message


@pytest.mark.parametrize(("value", "follows"), [("n^2", True), ("exp(n)", False)])
def test_hidden_logarithms_are_those_of_the_claim_that_hides_them(value, follows):
    r = Result("R", declare={"N": "real -> real"}, opaque={"N": "an entropy"}, fixed="N")
    source = r.cited("lesssim_log(N(x), 1)", assume="x > 1", source="[1]", id="source")
    r.claim(f"lesssim_log(N({value}), 1)", limit="n -> oo", using=source.at(x=value), id="goal")
    assert checked(r).outcomes["goal"].verdict == ("proved" if follows else "unknown")


def test_logarithms_hidden_in_an_assumption_stay_with_their_limit():
    r = Result("R", "x > 1", "lesssim_log(x, 1)")
    bounded = r.cited("x <~ 1", source="[1]", id="bounded")
    r.claim("x <~ 1", limit="n -> oo", using=bounded, id="goal")
    assert "hides logarithms in an assumption" in checked(r).errors[0].message


def test_a_whole_exponent_does_not_weaken_an_assumption():
    r = Result("R", "x >= 0")
    source = r.claim("x + y > 0", assume=["y >= 0", "x^y >= 0"], id="source")
    r.claim("x > 0", using=source.at(y="0"), id="goal")
    found = checked(r).outcomes
    assert (found["source"].verdict, found["goal"].verdict) == ("proved", "refuted")


def test_an_opaque_name_cannot_be_replaced_and_stays_opaque_where_it_is_used():
    r = Result("R")
    source = r.cited("K <= 1", source="[1]", opaque=OPAQUE, id="source")
    weaker = r.claim("K <= 2", using=source, id="weaker")
    r.claim("K <= 1/2", using=weaker, id="stronger")
    r.claim("x <= 2", using=weaker.at(K="x"), id="replaced")
    r.consequence("2 <= 1", of=source.at(K="2"), id="consequence")
    found = checked(r).outcomes
    assert [found[id].verdict for id in ("source", "weaker", "stronger")] == ["cited", "proved", "unknown"]
    assert all("opaque name" in found[id].step.error.message for id in ("replaced", "consequence"))


@pytest.mark.parametrize(("needs", "verdict"), [("x > 0", "refuted"), ("x > 2", "unknown")])
def test_a_deduction_is_refuted_only_with_all_its_premises(needs, verdict):
    r = Result("R")
    premise = r.claim("y <~ x^2", assume=needs, id="premise")
    r.deduction("y <~ x", assume="x > 1", premises=[premise], id="goal")
    assert checked(r).outcomes["goal"].verdict == verdict


def test_values_of_one_function_are_not_independent_in_a_deduction():
    r = Result("R")
    premise = r.claim(r"f(y) \le 1", id="premise")
    r.deduction(r"f(x) \le 1", assume="x = y", premises=[premise], id="goal")
    assert checked(r).outcomes["goal"].verdict == "unknown"


@pytest.mark.parametrize(
    ("formula", "notation"),
    [
        ("exists u, v in cube(d): dist(u, v) > 1", {"let": {"d": "2"}}),
        ("for all d in 2..3: exists u, v in cube(d): dist(u, v) > 1", {}),
        ("exists u, v in Base: dist(u, v) > 1", {"let": {"Base": "cube(d)", "d": "2"}}),
    ],
)
def test_a_dimension_is_never_replaced_behind_its_cube(formula, notation):
    r = Result("R", **notation)
    r.claim(formula)
    assert "dimension of a cube" in checked(r).errors[0].message


@pytest.mark.parametrize(("known", "verdict"), [("K >= 2", "refuted"), ("K >= 0", "unknown")])
def test_a_consequence_may_assume_of_an_opaque_name_only_what_its_source_does(known, verdict):
    r = Result("R", known, opaque=OPAQUE)
    source = r.claim("K <= x", id="source")
    r.consequence("x >= 2", assume="K >= 2", of=source, id="consequence")
    assert checked(r).outcomes["source"].verdict == verdict
