"""Whole certificates: forged, edited and moved to another claim."""

import copy
import json
from contextlib import suppress
from random import Random

import fuzz
import pytest

from proofcheck.kernel import Rejected, Trace, check, judge
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.proving.library import LIBRARY
from proofcheck.terms import FALSE, ONE, TRUE, ZERO, var
from proofcheck.terms.codec import decode, encode

SMT = {"rule": "smt"}
PROOF = {"kind": "proof", "assumptions": ["a1"], "defined": SMT, "proof": SMT}
CONTRADICTION = {"kind": "contradiction", "assumptions": ["a1", "a2"], "proof": SMT}


def verdict(certificate, claim, *assume):
    with suppress(Rejected):
        return judge(read_problem(claim, assume), certificate).verdict
    return None


def test_a_proof_must_show_that_the_claim_is_defined():
    assert verdict(PROOF, "log(x) = log(x)", "x > 0") == "proved"
    for claim in ("log(x) = log(x)", "x^x >= 0", "0*(1/x) = 0 or true", "ite(x = 0, 1/x, 1) < 2 or true"):
        assert verdict(PROOF, claim, "x >= 0") is None
    assert verdict({**PROOF, "defined": {"rule": "known"}}, "x/x = 1", "x >= 0") is None


def test_an_earlier_part_may_guard_a_later_one():
    for claim in ("x = 0 or x/x = 1", "x != 0 => x/x = 1", "ite(x = 0, 1, 1/x^2) > 0"):
        assert verdict(PROOF, claim) == "proved"
    assert verdict(PROOF, "x/x = 1 or x = 0") is None


def test_an_assumption_is_taken_to_be_defined():
    assert verdict(PROOF, "x > 0", "log(x) < 5") == "proved"
    assert verdict(PROOF, "x > 0", "x = 0 or log(x) < 5") is None


def test_only_the_named_assumptions_count():
    assert verdict(PROOF, "x > 0", "y > 0", "x > 0") is None
    assert verdict({**PROOF, "assumptions": ["a2", "x > 0"]}, "x > 0", "y > 0") is None


def test_a_contradiction_is_among_the_assumptions_alone():
    assert verdict(CONTRADICTION, "x > 5", "x > 0", "x < 0") == "vacuous"
    assert verdict(CONTRADICTION, "x >= 0", "x >= 0", "x <= 0") is None
    assert verdict(CONTRADICTION, "1/0 > 5", "x > 0") is None


@pytest.mark.parametrize(
    "certificate",
    [None, [], "proved", {}, {"kind": "proved"}, {**PROOF, "kind": "model"}, {**PROOF, "assumptions": None},
     {"kind": "proof", "assumptions": ["a1"], "proof": SMT}, {**PROOF, "proof": {"rule": ["smt"]}},
     {**PROOF, "proof": {"rule": "have"}}, {"kind": "point", "at": {"x": ONE}}],
)  # fmt: skip
def test_a_malformed_certificate_is_rejected_even_for_a_true_claim(certificate):
    assert verdict(certificate, "x > 0", "x > 0") is None


def places(data):
    """Each container in the data, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        ("exp(x) >= 1 + x + x^2/2", "exp(x) > 1 + x + x^2/2", ["x >= 0"]),
        ("(x + y)^p <= x^p + y^p", "(x + y)^p >= x^p + y^p", ["x > 0", "y > 0", "0 < p < 1"]),
        ("sin(x) >= x - x^3/6", "sin(x) >= x - x^3/7", ["0 <= x <= 2"]),
        ("x^(1/p)*x^(1 - 1/p) = x", "x^(1/p)*x^(1 + 1/p) = x", ["x > 0", "p > 0"]),
    ],
)
def test_no_edit_carries_a_proof_over_to_a_false_claim(true, false, assume):
    certificate = decode(json.loads(json.dumps(encode(decide(read_problem(true, assume)).certificate))))
    assert verdict(certificate, true, *assume) == "proved"
    assert verdict(certificate, false, *assume) is None
    rng, problem = Random(true), read_problem(false, assume)
    for _ in range(40):
        edited = copy.deepcopy(certificate)
        container, key = rng.choice(list(places(edited)))
        other, other_key = rng.choice(list(places(certificate)))
        container[key] = rng.choice([None, 0, -1, 0.5, "x", [], {}, TRUE, FALSE, ZERO, var("x"), other[other_key]])
        with pytest.raises(Rejected):
            judge(problem, edited)


@pytest.mark.parametrize("name", LIBRARY)
def test_the_stored_proofs_of_the_library_hold(name):
    trace = Trace()
    check(LIBRARY[name].statement, LIBRARY[name].proof, trace)
    assert trace.engines


def test_the_prover_the_refuter_and_mpmath_agree():
    results = [fuzz.trial(seed) for seed in range(30)]
    assert [result.complaint for result in results if result.complaint] == []
    assert min(sum(result.proved for result in results), sum(result.refuted for result in results)) >= 8


def test_the_fuzzer_notices_an_unsound_kernel(monkeypatch):
    monkeypatch.setattr("proofcheck.kernel.pointwise.check", lambda *_: None)
    monkeypatch.setattr("fuzz.proofs", lambda *_: iter([PROOF]))
    assert any(fuzz.trial(seed).complaint for seed in range(10))
