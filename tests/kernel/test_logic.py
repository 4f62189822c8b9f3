"""The structural rules. Each forged proof would establish a false goal if one side condition were not checked."""

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check
from proofcheck.kernel.axioms import AXIOMS, axiom
from proofcheck.kernel.replay import RULES, formula, number, rule
from proofcheck.terms import FALSE, INT, ONE, TRUE, conj, eq, exp, implies, make, ne, var

x, y, z, n = var("x"), var("y"), var("z"), var("n", INT)
KNOWN, SMT, WHOLE = {"rule": "known"}, {"rule": "smt"}, {"rule": "smt", "solver": "smt"}


def have(lemma, proof=SMT, then=KNOWN):
    return {"rule": "have", "formula": lemma, "proof": proof, "then": then}


def cases(on, yes=SMT, no=SMT):
    return {"rule": "cases", "on": on, "yes": yes, "no": no}


def each(*parts):
    return {"rule": "each", "parts": parts}


def suppose(then=KNOWN):
    return {"rule": "suppose", "then": then}


def detach(fact):
    return {"rule": "detach", "fact": fact}


def only(*facts, then=KNOWN):
    return {"rule": "only", "facts": facts, "then": then}


def rewrite(old, new, proof=SMT, then=SMT):
    return {"rule": "rewrite", "old": old, "new": new, "proof": proof, "then": then}


def instance(given, claim, at, proof=SMT, then=SMT):
    return {"rule": "instance", "given": given, "claim": claim, "at": at, "proof": proof, "then": then}


def generalize(*names, then=SMT):
    return {"rule": "generalize", "names": names, "then": then}


VALID = [
    ("x > 0; y > 0 |- y > 0 and x > 0", KNOWN),
    ("|- true", KNOWN),
    ("x > 1 |- x > 0", have(x > 0)),
    ("|- x > 0 or x <= 0", cases(x > 0)),
    ("x > 1 |- x > 0 and x > 1", each(SMT, KNOWN)),
    ("x > 1 |- x > 0 and x != 0", each(SMT, {"rule": "smt", "facts": [x > 0]})),
    ("|- x > 0 => x > 0", suppose()),
    ("x > 0; y > 0; x > 0 and y > 0 => z > 0 |- z > 0", detach(implies(conj(x > 0, y > 0), z > 0))),
    ("x > 0; y > 0 |- x > 0", only(x > 0)),
    ("x = y; f(y) > 0 |- f(x) > 0", rewrite(x, y, KNOWN, KNOWN)),
    ("exp(x) = y |- exp(x) = y", rewrite(exp(x), y, KNOWN, KNOWN)),
    ("|- exp(y)^2 >= 0", instance([], x**2 >= 0, [(x, exp(y))], then=KNOWN)),
    ("n > 0 |- n >= 1", instance([var("m", INT) > 0], var("m", INT) >= 1, [(var("m", INT), n)], WHOLE)),
    ("exp(x) > 2 |- exp(x) > 2", generalize((exp(x), y), then=KNOWN)),
    ("n^2 > 0 |- n^2 >= 1", generalize((n**2, var("m", INT)), then=WHOLE)),
]
FORGED = {
    "an unknown rule": ("|- x > 0", {"rule": "sorry"}),
    "a proof that is no dict": ("|- x > 0", have(x > 0, proof=[])),
    "known: not a fact": ("x >= 0 |- x > 0", KNOWN),
    "known: one part only": ("x > 0 |- x > 0 and y > 0", KNOWN),
    "known: an alternative is no fact": ("x > 0 or y > 0 |- x > 0", KNOWN),
    "known: another sort": (Goal((var("x", INT) > 0,), x > 0), KNOWN),
    "have: the lemma may not use itself": ("|- x > 0", have(x > 0, KNOWN)),
    "have: the rest is checked": ("|- x > 0", have(TRUE, KNOWN)),
    "have: a number": ("|- x > 0", have(x)),
    "cases: yes": ("|- x <= 0", cases(x > 0)),
    "cases: no": ("|- x > 0", cases(x > 0)),
    "cases: the boundary": ("|- x != 0", cases(x > 0)),
    "each: too few": ("x > 0 |- x > 0 and y > 0", each(KNOWN)),
    "each: a part may not use itself": ("x > 0 |- x > 0 and y > 0", each(KNOWN, KNOWN)),
    "each: nor a later one": ("|- x > 0 and 2*x > 0", each(SMT, SMT)),
    "suppose: not an implication": ("|- x > 0 or x > 0", suppose()),
    "suppose: the converse": ("|- x > 0 => x > 1", suppose(SMT)),
    "detach: not a fact": ("x > 0 |- y > 0", detach(implies(x > 0, y > 0))),
    "detach: not an implication": ("x > 0; x > 0 or y > 0 |- y > 0", detach(make("or", x > 0, y > 0))),
    "detach: another conclusion": ("x > 0; x > 0 => y > 0 |- z > 0", detach(implies(x > 0, y > 0))),
    "detach: a premise is missing": (
        "x > 0; x > 0 and y > 0 => z > 0 |- z > 0", detach(implies(conj(x > 0, y > 0), z > 0))),
    "only: not a fact": ("y > 0 |- x > 0", only(x > 0)),
    "only: the rest is checked": ("y > 0 |- x > 0", only(y > 0)),
    "rewrite: the equation is false": ("x >= 1 |- x <= 1", rewrite(x, ONE)),
    "rewrite: the rest is checked": ("x = 1 |- x > 1", rewrite(x, ONE)),
    "rewrite: formulas": ("|- x > 0", rewrite(x > 0, TRUE)),
    "rewrite: under a binder": (
        Goal((eq(x, 1), make("forall", x, ONE > 0)), make("forall", x, x > 0)), rewrite(x, ONE, then=KNOWN)),
    "rewrite: capture": (
        Goal((eq(x, y), make("forall", y, y >= y)), make("forall", y, x >= y)), rewrite(x, y, then=KNOWN)),
    "instance: the lemma may not use the facts": ("x > 0 |- y > 0", instance([], x > 0, [(x, y)])),
    "instance: its premises stay": ("|- y > 0", instance([x > 1], x > 0, [(x, y)])),
    "instance: a real for an integer": ("y > 0 |- y >= 1", instance([n > 0], n >= 1, [(n, y)], WHOLE)),
    "instance: not a variable": ("|- y > 0", instance([], exp(x) > 0, [(exp(x), y)])),
    "instance: a numeral": ("|- n > 0", instance([], ONE > 0, [(ONE, n)])),
    "instance: all at once": ("|- y > y", instance([x > y], x > y, [(x, y), (y, x)])),
    "generalize: not new": ("|- exp(x) = y", generalize((exp(x), y))),
    "generalize: not new to the facts": ("y > 5 |- exp(x) > 5", generalize((exp(x), y))),
    "generalize: one name for two terms": ("|- exp(x) = exp(y)", generalize((exp(x), z), (exp(y), z))),
    "generalize: not a variable": ("|- x > 0", generalize((x, exp(z)))),
    "generalize: an integer for a real": ("x > 0 |- x >= 1", generalize((x, n), then=WHOLE)),
    "generalize: under a binder": (
        Goal((make("forall", x, z > 2),), make("forall", x, exp(x) > 2)), generalize((exp(x), z), then=KNOWN)),
    "generalize: the rest is checked": ("|- x != 0", generalize((x, y), then=have(ne(y, 0)))),
}  # fmt: skip


@pytest.mark.parametrize(("goal", "proof"), VALID)
def test_valid_steps(accepts, goal, proof):
    assert accepts(goal, proof)


@pytest.mark.parametrize("name", FORGED)
def test_forged_steps(accepts, name):
    assert not accepts(*FORGED[name])


@pytest.mark.parametrize(("expecting", "value"), [(formula, x), (formula, True), (number, x > 0), (number, 0.5)])
def test_fields_are_typed(expecting, value):
    with pytest.raises(Rejected):
        expecting(value)


def test_a_long_proof_needs_no_recursion_and_is_traced_in_order():
    proof, trace = KNOWN, Trace()
    for _ in range(3000):
        proof = only(x > 0, then=proof)
    check(Goal((x > 0,), x > 0), have(x > 0, proof), trace)
    assert [depth for depth, _, _ in trace.steps] == [*range(3002), 1]


def test_no_rule_or_axiom_can_replace_another():
    import proofcheck.kernel.measure  # noqa: F401

    assert RULES["detach"].__module__ == "proofcheck.kernel.logic"
    with pytest.raises(ValueError, match="two rules"):
        rule(detach)

    def tangent():
        return FALSE

    with pytest.raises(ValueError, match="two axioms"):
        axiom(tangent)
    assert AXIOMS["tangent"] is not tangent
