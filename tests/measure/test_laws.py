"""Each law demands exactly its side conditions, and no small model contradicts it."""

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check, judge
from proofcheck.kernel.measure.laws import LAWS, stated
from proofcheck.reading.declarations import declare
from proofcheck.reading.problem import read_term
from proofcheck.reading.scope import Scope
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure import models
from proofcheck.terms import Assumption, Obligation, TermError, conjuncts, disj, make
from proofcheck.terms.reduction import normal

SCOPE = Scope()
for declaration in (
    "mu, nu: measure on S",
    "f, g, k: S -> real",
    "F: S * S -> real",
    "s, s2: S",
    "A: set of S",
    "m, n: integer",
    "a: integer -> real",
    "X: integer -> (S -> real)",
    "phi: real -> real",
    "u, v, w: cube(d)",
    "b1, b2: cube(d) -> real",
):
    SCOPE = declare(SCOPE, declaration)[0]


def read(text):
    return normal(read_term(text, SCOPE))


def over_mu(body):
    return f"integral(x in S, {body}, mu)"


def ae(condition):
    return f"(for almost every x in S under mu: {condition})"


def converges(*integrals):
    return [("finite", integral) for integral in integrals]


F, G, K, MASS = over_mu("f(x)"), over_mu("g(x)"), over_mu("k(x)"), over_mu("1")
SERIES, SUP = "sum(i in m..n, a(i))", "sup(x in A, f(x))"
TERM, DOUBLE = "ite(m <= i <= n, a(i), 0)", "integral(z in S * S, F(z), product(mu, nu))"
INNER = "integral(y in S, F(x, y), nu)"
JOINT = "law(function(x in S, (f(x), g(x))), mu)"

# The law, its arguments, and its side conditions. ("finite", t) is the bare statement that t converges.
INSTANCES = [
    ("monotonicity", ["c", F, "1", G], [*converges(F, G), ae("c*f(x) + g(x) >= 0")]),
    ("linearity", [K, "c", F], [*converges(F), ae("k(x) = c*f(x)")]),
    ("strictness", [F], [*converges(F), ae("f(x) >= 0")]),
    ("positivity", [F], [*converges(F, MASS), f"{MASS} > 0", ae("f(x) > 0")]),
    ("domination", [F, "c", G], [*converges(G), ae("|f(x)| <= c*|g(x)|")]),
    ("boundedness", [over_mu("f(x)^p"), "S", "c"], [*converges(MASS), "p >= 0", ae("|f(x)| <= c")]),
    ("boundedness", [over_mu("1/f(x)"), "S", "c"], [*converges(MASS), ae("|1/f(x)| <= c")]),
    ("boundedness", [over_mu("log(f(x))"), "S", "c"], [*converges(MASS), ae("|log(f(x))| <= c")]),
    ("boundedness", ["integral(x in A, f(x), mu)", "A", "c"], [*converges("mu(A)"), ae("x in A => |f(x)| <= c")]),
    ("change_of_measure", ["integral(f, density(g, mu))"], [ae("g(x) >= 0")]),
    ("change_of_measure", ["integral(phi, law(f, mu))"], []),
    ("fubini", [DOUBLE, "0"], converges(DOUBLE)),
    (
        "tonelli",
        [DOUBLE, "0"],
        ["F >= 0 a.e. under product(mu, nu)", ae(f"finite({INNER})"), *converges(over_mu(INNER))],
    ),
    (
        "interchange",
        [f"sum(i in 1..n, {over_mu('X(i)(x)')})", "1", "m"],
        [f"for all i in 1..n: 1 <= i and i <= m and finite({over_mu('X(i)(x)')})"],
    ),
    (
        "independence",
        [JOINT, "function(y in real, y^2)", "function(y in real, y)"],
        [f"{JOINT} = product(law(f, mu), law(g, mu))", *converges(over_mu("f(x)^2"), G)],
    ),
    ("continuity", ["b1", "b2"], ["continuous(b1)", "continuous(b2)", "b1 = b2 a.e."]),
    ("cauchy_schwarz", [K, F, G], [*converges(F, G), ae("f(x) >= 0 and g(x) >= 0 and k(x)^2 <= f(x)*g(x)")]),
    (
        "holder",
        [K, F, G, "p"],
        ["p > 0", "p < 1", *converges(F, G), ae("f(x) >= 0 and g(x) >= 0 and |k(x)| <= f(x)^p*g(x)^(1 - p)")],
    ),
    (
        "minkowski",
        [K, F, G, "p"],
        [
            "p >= 1",
            *converges(F, G),
            ae("k(x) >= 0 and f(x) >= 0 and g(x) >= 0 and k(x)^(1/p) <= f(x)^(1/p) + g(x)^(1/p)"),
        ],
    ),
    ("jensen", [K, F, "phi"], ["convex(phi)", *converges(MASS, K, F), f"{MASS} = 1", ae("k(x) >= phi(f(x))")]),
    ("mass", ["product(mu, nu)"], converges(MASS, "integral(1, nu)")),
    ("mass", ["iid(mu, n)"], [*converges(MASS), f"{MASS} = 1", "n >= 1"]),
    ("listed_sum", [SERIES, "m", "n"], ["m != n", f"for all integer i: i != m and i != n => {TERM} = 0"]),
    ("finite_sum", [SERIES, "0", "n"], [f"for all integer i: {TERM} != 0 => 0 <= i <= n"]),
    ("single_term", [SERIES, "m"], [*converges(SERIES), f"for all integer i: {TERM} >= 0"]),
    (
        "telescoping",
        [SERIES, "m", "n", "function(j in integer, j^2)"],
        ["m <= n + 1", f"for all integer i: {TERM} = ite(m <= i <= n, i^2 - (i - 1)^2, 0)"],
    ),
    (
        "antiderivatives",
        ["integral(phi)", "c", "1", "function(t in real, log(t))"],
        ["for all t in [c, 1]: t > 0 and t != 0", "for almost every t in real: phi(t) = ite(c < t < 1, 1/t, 0)"],
    ),
    ("extremum_bounds", [SUP, "s"], [*converges(SUP), "s in A"]),
    ("extremum_is_best", [SUP, "c"], [("or", SUP), "for all x in A: f(x) <= c"]),
    (
        "finite_extremum",
        ["sup(i in m..n, a(i))", "0", "n"],
        ["exists integer i: m <= i <= n", "for all i in m..n: 0 <= i <= n"],
    ),
    ("equals_for_equals", ["function(x in S, f(x))", "s", "s2"], []),
    ("extensionality", ["f", "g"], ["f = g"]),
    ("extensionality", ["mu", "nu"], ["for all B in set of S: finite(mu(B)) and finite(nu(B)) and mu(B) = nu(B)"]),
    ("metric", ["u", "v", "w"], []),
]
NAMES = [f"{name}-{i}" for i, (name, _, _) in enumerate(INSTANCES)]


def condition(spec):
    if isinstance(spec, str):
        return read(spec)
    bare = make("finite", read(spec[1]))
    return bare if spec[0] == "finite" else disj(bare, read("exists x in S: x in A"))


def replay(name, args, facts):
    terms = [read(arg) for arg in args]
    conclusion = stated(name, *terms)[1]
    check(Goal(tuple(facts), conclusion), {"rule": name, "args": terms, "then": {"rule": "known"}}, Trace())


def test_every_law_of_the_integral_has_an_instance():
    own = {name for name, function in LAWS.items() if not function.__module__.endswith("entropy")}
    assert own == {name for name, _, _ in INSTANCES}


@pytest.mark.parametrize(("name", "args", "conditions"), INSTANCES, ids=NAMES)
def test_a_law_applies_with_its_side_conditions_and_not_without_any_one(name, args, conditions):
    facts = [condition(each) for each in conditions]
    replay(name, args, facts)
    for missing in facts:
        with pytest.raises(Rejected):
            replay(name, args, [fact for fact in facts if fact is not missing])


def refutable(premises, claim):
    obligation = Obligation(claim, tuple(Assumption(f"a{i}", each) for i, each in enumerate(premises)))
    try:
        found = models.thorough(obligation, Budget(60_000))
        return any(judge(obligation, certificate).verdict == "refuted" for certificate in found)
    except Exhausted:
        return False


@pytest.mark.parametrize(("name", "args", "conditions"), INSTANCES, ids=NAMES)
def test_no_small_model_contradicts_a_law(name, args, conditions):
    premise, conclusion = stated(name, *map(read, args))
    assert not refutable(conjuncts(premise), conclusion)


@pytest.mark.parametrize("name", ["monotonicity", "linearity", "positivity", "cauchy_schwarz", "extremum_bounds"])
def test_the_models_notice_a_law_that_has_lost_its_last_condition(name):
    args = next(args for own, args, _ in INSTANCES if own == name)
    premise, conclusion = stated(name, *map(read, args))
    assert refutable(conjuncts(premise)[:-1], conclusion)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("monotonicity", ["1", F, "-1", "integral(f, nu)"]),
        ("monotonicity", ["1", SUP]),
        ("monotonicity", ["1", F, "1"]),
        ("cauchy_schwarz", [K, F, "integral(g, nu)"]),
        ("boundedness", [F, "S"]),
        ("boundedness", [F, "A", "c"]),
        ("boundedness", [over_mu("ite(x in A, f(x), 1)"), "A", "c"]),
        ("change_of_measure", [F]),
        ("fubini", [F, "0"]),
        ("fubini", [DOUBLE, "2"]),
        ("interchange", [SERIES, "m", "n"]),
        ("interchange", ["sum(i in m..n, integral(x in S, f(x), density(X(i), mu)))", "m", "n"]),
        ("interchange", [f"sum(i in integer, ite(m <= i <= n, {F}, 1))", "m", "n"]),
        ("mass", ["lebesgue on real"]),
        ("mass", ["mu"]),
        ("listed_sum", [SERIES, "1/2"]),
        ("listed_sum", [F, "1"]),
        ("finite_sum", ["integral(phi)", "0", "1"]),
        ("telescoping", [SERIES, "m", "c", "function(j in integer, j)"]),
        ("antiderivatives", ["integral(phi, density(phi, lebesgue on real))", "0", "1", "function(t in real, t)"]),
        ("antiderivatives", ["integral(phi)", "0", "1", "function(t in real, floor(t))"]),
        ("antiderivatives", ["integral(phi)", "0", "1", "function(t in real, phi(t))"]),
        ("extremum_bounds", [F, "s"]),
        ("finite_extremum", ["sup(t in [0, 1], phi(t))", "0", "1"]),
        ("extensionality", ["s", "s2"]),
        ("continuity", ["f", "g"]),
    ],
)
def test_a_law_refuses_terms_of_the_wrong_shape(name, args):
    with pytest.raises((Rejected, TermError)):
        stated(name, *map(read, args))


def test_a_coefficient_is_not_captured_by_the_variable_of_integration():
    scope = declare(SCOPE, "x, x_1: S")[0]
    coefficient = normal(read_term("g(x) + g(x_1)", scope))
    premise, _ = stated("monotonicity", coefficient, read(F))
    assert set(coefficient.free) <= set(conjuncts(premise)[-1].free)
