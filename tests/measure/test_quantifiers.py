"""Forged certificates for the rules about points, and for the verdicts."""

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check, judge
from proofcheck.reading.declarations import declare
from proofcheck.reading.problem import read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.search import decide
from proofcheck.terms import INT, TermError, make, var
from proofcheck.terms.codec import decode, encode
from proofcheck.terms.measures import space
from proofcheck.terms.reduction import normal

SCOPE = Scope()
for declaration in ("mu, nu: measure on S", "f, g: S -> real", "s: S", "F: S * S -> real", "phi: real -> real"):
    SCOPE = declare(SCOPE, declaration)[0]
KNOWN, SMT = {"rule": "known"}, {"rule": "smt"}
S, Y, Z, T = var("s", space("S")), var("y", space("S")), var("z", space("S")), var("t")


def read(text):
    return normal(read_term(text, SCOPE))


def accepted(facts, claim, proof):
    try:
        check(Goal(tuple(map(read, facts)), read(claim)), proof, Trace())
    except (Rejected, TermError):
        return False
    return True


def arbitrary(point, then=KNOWN, **more):
    return {"rule": "arbitrary", "point": point, "then": then, **more}


def test_an_arbitrary_point_must_be_new():
    assert accepted([], "for all x in S: f(x)^2 >= 0", arbitrary(Y, SMT))
    assert not accepted(["f(s) > 0"], "f > 0", arbitrary(S))
    assert not accepted([], "for all x in S: f(x) = f(s)", arbitrary(S, SMT))


def test_an_arbitrary_point_is_a_variable_of_the_whole_sort():
    assert not accepted([], "for all t: t >= 0", arbitrary(read("c^2"), SMT))
    assert not accepted([], "for all t: floor(t) = t", arbitrary(var("k", INT), SMT))
    assert not accepted([], "exists t: t^2 >= 0", arbitrary(T, SMT))


def test_the_coordinates_of_an_arbitrary_pair_differ():
    claim = "for all (x, y) in S * S: f(x) = f(y)"
    assert not accepted([], claim, arbitrary(make("pair", Y, Y), SMT))
    assert not accepted([], claim, arbitrary(make("pair", Y, Z), SMT))


@pytest.mark.parametrize(
    ("fact", "claim", "follows"),
    [
        ("f > 0 a.e. under mu", "f >= 0 a.e. under mu", True),
        ("f > 0 a.e. under mu", "f >= 0 a.e. under density(g, mu)", True),
        ("true", "g > 0 a.e. under density(g, mu)", True),
        ("f > 0 a.e. under mu", "f >= 0", False),
        ("f > 0 a.e. under mu", "f >= 0 a.e. under nu", False),
        ("f > 0 a.e. under density(g, mu)", "f >= 0 a.e. under mu", False),
        ("true", "f > 0 a.e. under density(function(x in S, ite(f(x) > 0, 1, 2)), mu)", False),
    ],
)
def test_almost_everywhere_is_relative_to_the_measure(fact, claim, follows):
    assert accepted([fact], claim, arbitrary(Y, SMT)) == follows


def test_only_a_graph_over_the_line_is_null():
    claim = "for almost every x in real under {}: x != {}"
    assert accepted([], claim.format("(lebesgue on real)", "c"), arbitrary(T, avoiding=[read("c")]))
    assert not accepted([], claim.format("(lebesgue on real)", "phi(x)"), arbitrary(T, avoiding=[read("phi(t)")]))
    assert not accepted([], claim.format("law(f, mu)", "c"), arbitrary(T, avoiding=[read("c")]))
    assert not accepted([], "for almost every k in integer: k != 0", arbitrary(var("k", INT), avoiding=[read("0")]))


def test_a_statement_is_specialised_in_the_right_direction():
    def at(statement, value):
        return {"rule": "specialise", "statement": read(statement), "value": value, "then": SMT}

    assert accepted(["f > 0"], "f(s) > 0", at("f > 0", S))
    assert not accepted([], "f(s) > 0", at("f > 0", S))
    assert not accepted(["exists x in S: f(x) > 0"], "f(s) > 0", at("exists x in S: f(x) > 0", S))
    assert not accepted(["f > 0 a.e. under mu"], "f(s) > 0", at("f > 0 a.e. under mu", S))
    whole = "for all integer k: phi(k) = 0"
    assert not accepted([whole], "phi(t) = 0", at(whole, T))


def test_a_chosen_point_must_be_new():
    step = {"rule": "choose", "statement": read("exists x in S: f(x) > 0"), "point": S, "then": KNOWN}
    assert not accepted(["exists x in S: f(x) > 0"], "f(s) > 0", step)


def test_detaching_needs_the_implication_and_its_premise():
    step = {"rule": "modus_ponens", "implication": read("c > 0 => f > 0"), "then": KNOWN}
    assert accepted(["c > 0 => f > 0", "c > 0"], "f > 0", step)
    assert not accepted(["c > 0 => f > 0"], "f > 0", step)
    assert not accepted(["c > 0"], "f > 0", step)


def test_generalising_gives_each_term_a_new_name_and_invents_no_fact():
    def naming(*names, facts=()):
        pairs = [[read(text), name] for text, name in zip(("f(s)", "g(s)"), names, strict=True)]
        return {"rule": "generalise", "facts": [*map(read, facts)], "names": pairs, "then": SMT}

    assert accepted(["f(s) < g(s)"], "f(s) <= g(s)", naming("a", "b", facts=["f(s) < g(s)"]))
    assert not accepted([], "f(s) <= g(s)", naming("a", "b", facts=["f(s) < g(s)"]))
    assert not accepted([], "f(s) <= g(s)", naming("a", "a"))
    assert not accepted([], "f(s) <= c", naming("c", "b"))


def test_a_proof_must_show_that_the_integrals_converge():
    obligation = read_problem("integral(f) = integral(f)", ["mu: measure on S", "f: S -> real"])
    with pytest.raises(Rejected):
        judge(obligation, {"kind": "proof", "assumptions": ["a1", "a2"], "proof": SMT})
    assert decide(obligation).judgement.verdict != "proved"


def test_a_stored_proof_replays_for_its_own_claim_only():
    given = ["X: random variable", "X >= 0", "integrable(X)", "a > 0"]
    obligation = read_problem("P(X >= a) <= E(X)/a", given)
    certificate = decode(encode(decide(obligation).certificate))
    assert judge(obligation, certificate).verdict == "proved"
    for other in (read_problem("P(X >= a) <= E(X)/(2*a)", given), read_problem("P(X >= a) <= E(X)/a", given[::2])):
        with pytest.raises(Rejected):
            judge(other, certificate)
