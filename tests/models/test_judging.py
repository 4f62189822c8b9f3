"""A model that breaks any hypothesis is rejected."""

from dataclasses import replace
from fractions import Fraction

import pytest

from proofcheck.kernel import Rejected, Trace, judge
from proofcheck.kernel.measure.models import judge_model
from proofcheck.reading.problem import read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.search import decide
from proofcheck.terms import OO, Limit, TermError, make, num, var
from proofcheck.terms.codec import decode, encode
from proofcheck.terms.concrete import atoms, place
from proofcheck.terms.measures import lebesgue, space

DX = "lebesgue on cube(d) * [0, 1]"
BANDS = read_problem(
    f"integral((u, t) in cube(d) * [0, 1], f(u, t)*indicator(|t - b(u)| < 1/8), {DX}) <= M/8",
    [
        "f: cube(d) * real -> real",
        "b: cube(d) -> [0, 1]",
        "continuous(b)",
        f"f >= 0 a.e. under ({DX})",
        f"f <= M a.e. under ({DX})",
        f"integral(f, {DX}) = 1",
        "d >= 1",
        f"for all r > 0: integral((u, t) in cube(d) * [0, 1], f(u, t)*indicator(|t - b(u)| <= r), {DX}) <= C*r^g",
    ],
    ["d"],
)
GOOD = {
    "f": "function(x in cube(d) * real, 1)",
    "b": "function(u in cube(d), 1/2)",
    "M": "1",
    "C": "2",
    "g": "1",
    "d": "1",
}


def model(obligation, texts, sizes, proofs=()):
    values = [
        [v, t if not isinstance(t := texts[v.name], str) else read_term(t, Scope())] for v in obligation.variables
    ]
    return {"kind": "model", "sizes": sizes, "values": values, "proofs": list(proofs)}


def bands(**changes):
    return model(BANDS, GOOD | changes, {"cube(d)": 1})


def test_a_true_model_refutes_also_after_being_stored():
    found = judge(BANDS, decode(encode(bands())))
    assert (found.verdict, found.counterexample.sides) == ("refuted", ("1/4", "1/8"))


def step(low, high):
    u = read_term("function(u in cube(d), 0)", Scope()).args[0]
    return make("lambda", u, make("ite", make("coordinate", u) < num(1) / 2, num(low) / 8, num(high) / 8))


@pytest.mark.parametrize(
    "forgery",
    [
        {"f": "function(x in cube(d) * real, 1/2)"},
        {"f": "function((u, t) in cube(d) * real, ite(t < 1/4, -2, 2))", "M": "2", "C": "8"},
        {"f": "function((u, t) in cube(d) * real, ite(1/4 < t < 3/4, 2, 0))", "C": "4"},
        {"f": "function((u, t) in cube(d) * real, t/t)"},
        {"b": "function(u in cube(d), 2)"},
        {"b": step(3, 4)},
        {"b": "1/2"},
        {"C": "19/10"},
        {"g": "2", "C": "1000000"},
        {"g": "1000001/1000000", "C": "1000"},
        {"M": "2"},
        {"M": "1/0"},
        {"M": "y"},
        {"d": "2"},
    ],
    ids=str,
)
def test_forged_models_are_rejected(forgery):
    with pytest.raises(Rejected):
        judge(BANDS, bands(**forgery))


@pytest.mark.parametrize("size", [0, -1, 2, 99, True, "1", None])
def test_a_cube_has_the_dimension_that_its_name_says(size):
    with pytest.raises(Rejected):
        judge(BANDS, {**bands(), "sizes": {"cube(d)": size}})


def test_what_remains_of_an_assumption_needs_its_proof():
    pinned = replace(BANDS, assumptions=BANDS.assumptions + read_problem("0 < 1", ["g = 1/3"]).assumptions)
    pinned = replace(pinned, assumptions=tuple(a._replace(id=str(i)) for i, a in enumerate(pinned.assumptions)))
    certificate = decide(pinned).certificate
    assert judge(pinned, certificate).verdict == "refuted"
    assert certificate["proofs"]
    for proofs in ([], [{"rule": "known"}] * len(certificate["proofs"])):
        with pytest.raises(Rejected):
            judge(pinned, {**certificate, "proofs": proofs})


def test_a_model_says_nothing_about_a_limit():

    with pytest.raises(Rejected):
        judge_model(replace(BANDS, limit=Limit(var("M"), OO)), bands(), Trace())


def test_a_measure_is_positive_and_lives_on_its_space():
    obligation, omega = read_problem("mu(X) >= 1", ["mu: measure on X"]), space("X")
    half = num(Fraction(1, 2))
    assert (
        judge(obligation, model(obligation, {"mu": atoms(omega, [(half, place(omega, 2))])}, {"X": 2})).verdict
        == "refuted"
    )
    with pytest.raises(Rejected):
        judge(obligation, model(obligation, {"mu": atoms(omega, [(half, place(omega, 3))])}, {"X": 2}))
    with pytest.raises(TermError):
        atoms(omega, [(-1, place(omega, 1))])
    on_line = read_problem("mu([0, 1]) >= 0", ["mu: measure on real", "mu([0, 1]) < oo"])
    with pytest.raises(Rejected):
        judge(on_line, model(on_line, {"mu": make("density", var("x"), lebesgue(var("x").sort), -1)}, {}))


def test_an_undefined_value_does_not_make_the_claim_undefined():
    obligation = read_problem("integral(x in [-1, 1], 0*f(x)) = 0", ["f: real -> real"])
    with pytest.raises(Rejected):
        judge(obligation, model(obligation, {"f": "function(x in real, sqrt(x))"}, {}))


def test_an_assumption_must_be_defined_everywhere():
    obligation = read_problem("sup(x in [0, 1], x) <= a", ["exists x in [-1, 1]: 1/x < a"])
    with pytest.raises(Rejected):
        judge(obligation, model(obligation, {"a": "0"}, {}))


def test_a_constant_is_ruled_out_only_by_a_zero_side():
    obligation = read_problem("integral(x in [0, 1], a) ≲ integral(x in [0, 1], b)", [])
    assert judge(obligation, model(obligation, {"a": "1", "b": "0"}, {})).verdict == "refuted"
    for a, b in (("1000", "1/1000"), ("0", "0")):
        with pytest.raises(Rejected):
            judge(obligation, model(obligation, {"a": a, "b": b}, {}))
