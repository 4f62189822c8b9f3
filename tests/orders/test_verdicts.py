"""Whole decisions. Each true claim stands beside a false neighbour."""

import pytest

from proofcheck.kernel import judge
from proofcheck.kernel.asymptotic import dependence
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Split, Via
from proofcheck.terms.codec import decode, encode


def problem(text, limit="n -> oo", fixed="", integer="n"):
    given, _, claim = text.rpartition("=>")
    assume = [part for part in given.split(";") if part.strip()]
    return read_problem(claim, assume, integer.split(), fixed.split(), limit)


def verdict(*args, **options):
    obligation = problem(*args, **options)
    decision = decide(obligation)
    if decision.certificate:
        assert judge(obligation, decode(encode(decision.certificate))) == decision.judgement
    return decision.judgement.verdict


ALONG_A_LIMIT = [
    # What is assumed, the fixed names, a true claim and a false one.
    ("tends(n*p, t)", "t", "tends((1 - p)^n, exp(-t))", "tends((1 - p)^n, exp(t))"),
    ("tends(n*g, t); tends(y/g, 1)", "t", "tends(n*y, t)", "tends(n^2*(y - g), 0)"),
    ("f ≲ g; g ≲ h", "", "f ≲ h", "h ≲ abs(f)"),
    ("s > 0; h > 0; h^(2*s) ≈ 1/(n*h)", "s", "h ≈ n^(-1/(2*s+1))", "h ≈ n^(-1/3)"),
    ("b > 0; e > 0; n*e^2 ≈ e^(-2*b)*log(1/e)", "b", "e ≈ (log(n)/n)^(1/(2*b+2))", "e ≈ n^(-1/(2*b+2))"),
    ("a > 0; e > 0; n*e^2 ≈ exp(e^(-a))", "a", "e ≈ log(n)^(-1/a)", "littleo(e, log(n)^(-1/a))"),
    ("f > 0; g > 0; f ≈ g", "r", "f^r ≈ g^r", "exp(f) ≈ exp(g)"),
    ("f > 1; g > 1; f ≈ g", "", "1 + log(f) ≈ 1 + log(g)", "log(f) ≈ log(g)"),
    ("f > 0; f ≈ 1", "r", "f^r ≈ 1", "f^n ≈ 1"),
    ("f ≈ n; g ≈ n", "", "f + g ≈ n", "abs(f - g) ≈ n"),
    ("f ≲ n", "", "f ≲ n^2", "1/n^9 ≲ abs(f)"),
    ("f >= 0; g >= 0; r > 0; f ≲ g", "r", "f^r ≲ g^r", "g ≲ f"),
    ("littleo(f, n)", "", "f <= n/100", "f <= sqrt(n)"),
    ("tends(f, 2); tends(g, 3)", "", "tends(f*g, 6)", "tends(f^g, 9)"),
    ("tends(f, 0)", "", "exp(f) - 1 - f ≲ f^2", "exp(f) - 1 - f ≲ abs(f)^3"),
    ("t >= 1; n*exp(-t^2/2)/t ≈ 1", "", "tends(t^2/log(n), 2)", "t ≈ log(n)"),
    ("0 < p < 1; tends(n*p, oo)", "", "tends((1-p)^n, 0)", "tends(p, 0)"),
    ("a > 0; e > 0; lesssim_log(e, 1/n)", "a", "lesssim_log(e^a, n^(-a))", "e ≲ 1/n"),
    ("", "k", "lesssim_log(log(n)^k, 1)", "lesssim_log(exp(sqrt(log(n))), 1)"),
    ("", "", "(-1)^n ≲ 1", "tends((-1)^n, 1)"),
    ("a >= 0", "a", "implies(a > 0, littleo(1, n^a))", "implies(a < 1, littleo(1, n^a))"),
    ("b > 0; littleo(r - b*n, n)", "b p", "tends(r^p/n^p, b^p)", "r <= b*n"),
]
UNIFORM = [
    ("x > 0; y > 0", "", "x*y/(x + y) ≈ min(x, y)", "sqrt(x*y) ≈ x + y"),
    ("a >= 0; b >= 0; s > 0", "s", "(a + b)^s ≈ a^s + b^s", "(a + b)^s ≲ a^s"),
    ("0 < b < a; p > 0", "p", "a^p - b^p ≈ a^(p-1)*(a - b)", "a^p - b^p ≈ (a - b)^p"),
    ("x > 0; t > 0; s >= 0", "s", "x^s*exp(-t*x^2) ≲ t^(-s/2)", "x^s*exp(-t*x^2) ≲ t^(-s)"),
    ("x > 0", "", "x - log(1 + x) ≈ min(x, x^2)", "x - log(1 + x) ≈ x"),
    ("n > 0; x > 0", "", "x ≲ n*x", "n*x ≲ x"),
    ("n >= 2", "", "log(factorial(n)) ≈ n*log(n)", "factorial(n) ≈ n^n"),
    ("a >= 2; x >= 1; x ≲ a*log(x)", "", "x ≲ a*log(a)", "x ≲ a"),
    ("x >= 0", "", "x ≲ x + 1", "x + 1 ≲ x"),
    ("", "", "x^2 + x*y + y^2 ≈ x^2 + y^2", "x ≲ x"),
]


@pytest.mark.parametrize(("given", "fixed", "true", "false"), ALONG_A_LIMIT)
def test_along_a_limit(given, fixed, true, false):
    assert verdict(f"{given} => {true}", fixed=fixed) == "proved"
    assert verdict(f"{given} => {false}", fixed=fixed) == "refuted"


@pytest.mark.parametrize(("given", "fixed", "true", "false"), UNIFORM)
def test_uniformly(given, fixed, true, false):
    assert verdict(f"{given} => {true}", limit=None, fixed=fixed) == "proved"
    assert verdict(f"{given} => {false}", limit=None, fixed=fixed) == "refuted"


def test_the_constant_depends_only_on_what_is_fixed():
    claim = "x > 0; 0 < eps <= 1 => log(1 + x) ≲ x^eps"
    assert verdict(claim, limit=None, fixed="eps") == "proved"
    assert verdict(claim, limit=None) == "refuted"


def test_an_integer_limit_variable_takes_only_whole_values():
    assert verdict("tends(n - floor(n), 0)") == "proved"
    assert verdict("tends(n - floor(n), 0)", integer="") == "refuted"


def test_a_limit_without_a_side_has_both():
    assert verdict("tends(abs(x)/x, 1)", limit="x -> 0+") == "proved"
    assert verdict("tends(abs(x)/x, 1)", limit="x -> 0") == "refuted"
    assert verdict("tends(sin(x)/x, 1)", limit="x -> 0") == "proved"


@pytest.mark.parametrize("claim", ["f ≲ g or g ≲ f", "implies(not f ≲ g, g ≲ f)", "not (not f ≲ g and not g ≲ f)"])
def test_orders_are_not_total_along_a_sequence(claim):
    assert verdict(f"f > 0; g > 0 => {claim}") == "unknown"


@pytest.mark.parametrize(
    "given", ["e > 0; littleo(e, 1/n); 1 ≲ e", "n <= 100", "littleo(n, log(n))", "a > 1; a < 0", "tends(sin(1/n), 1)"]
)
def test_contradictory_assumptions_are_never_a_pass(given):
    assert verdict(f"{given} => n ≲ n", fixed="a") == "vacuous"


@pytest.mark.parametrize("claim", ["log(1 - n) ≲ n", "a >= 0 => 1/(a*n) ≲ 1", "f >= 0 => f/f ≲ 1"])
def test_a_claim_must_be_defined_eventually(claim):
    assert verdict(claim, fixed="a") == "undefined"


def test_it_need_not_be_defined_at_first():
    assert verdict("1/log(n - 5) ≲ 1") == "proved"


def test_a_family_reads_as_a_sentence():
    found = decide(problem("d >= 1; h > 0; h^2 ≈ 1/(n*h^d) => h ≲ n^(-1/3)", fixed="d", integer="n d"))
    example = found.judgement.counterexample
    assert (example.setting, example.outcome) == ("d = 2, h = n^(-1/4)", "the ratio grows like n^(1/12) as n -> oo")


def test_hints_cannot_make_a_false_claim_pass():
    false = problem("f > 0 => f ≲ 1")
    hints = (Split(false.claim), Via(false.claim))
    assert decide(false, Budget.of_seconds(1), hints).judgement.verdict == "refuted"


def test_what_the_constant_may_depend_on():
    assert dependence(problem("x ≲ abs(x)", limit=None)) == "uniformly in x; the constant is absolute"
    assert dependence(problem("x^s ≲ y", limit=None, fixed="s")).endswith("x and y; the constant depends only on s")
    assert dependence(problem("tends(n^(-s), 0)", fixed="s")) == "as n -> oo; the threshold may depend on s"
    assert "the constants of the assumptions" in dependence(problem("f ≲ n => f ≲ n^2"))
