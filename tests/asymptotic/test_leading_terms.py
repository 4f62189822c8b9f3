"""Limits and eventual relations of explicit functions. Each true claim comes with a false neighbour."""

import re

import pytest

from proofcheck.kernel import Rejected, Trace
from proofcheck.kernel.asymptotic.explicit import check_explicit
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.reading.problem import read_problem
from proofcheck.search.asymptotic.explicit import leading_term, prove_explicit
from proofcheck.search.budget import Budget
from proofcheck.terms import FALSE, INT, ONE, ZERO, Limit, conjuncts, make, show, var
from proofcheck.terms.codec import decode, encode


def statement(claim, assume="", to="oo"):
    """The limit's variable is the integer n if the claim has one, and otherwise x. k is an integer too."""
    integers = [name for name in "nk" if re.search(rf"\b{name}\b", claim)]
    limit = f"{'n' if 'n' in integers else 'x'} -> {to}"
    problem = read_problem(claim, [assume] if assume else [], integers, [], limit)
    return Explicit(conjuncts(*problem.premises), problem.limit, problem.claim)


def proof_of(problem):
    return prove_explicit(problem, Budget.of_seconds(2))


def is_proved(problem):
    if (proof := proof_of(problem)) is not None:
        check_explicit(problem, decode(encode(proof)), Trace())
    return proof is not None


LIMITS = [
    ("exp(x)*(exp(1/x - exp(-x)) - exp(1/x))", "-1", "", "oo"),
    ("exp(exp(x - exp(-x))/(1 - 1/x)) - exp(exp(x))", "oo", "", "oo"),
    ("exp(exp(exp(x)/(1 - 1/x))) - exp(exp(exp(x)/(1 - 1/x - log(x)^(-log(x)))))", "-oo", "", "oo"),
    ("exp(exp(exp(x)))/exp(exp(exp(x - exp(-exp(exp(x))))))", "1", "", "oo"),
    ("(exp(x*exp(-x)/(exp(-x) + exp(-2*x^2/(x + 1)))) - exp(x))/x", "-exp(2)", "", "oo"),
    ("exp(x)*(sin(1/x + exp(-x)) - sin(1/x + exp(-x^2)))", "1", "", "oo"),
    ("(erf(x - exp(-exp(x))) - erf(x))*exp(exp(x))*exp(x^2)", "-2/sqrt(pi)", "", "oo"),
    ("x^2*(x*(1 - erf(x))*exp(x^2)*sqrt(pi) - 1)", "-1/2", "", "oo"),
    ("x^2*((1 + 1/x)^x - exp(1) + exp(1)/(2*x))", "11*exp(1)/24", "", "oo"),
    ("(log(x + 1)/log(x))^(x*log(x))", "exp(1)", "", "oo"),
    ("(2*atan(x)/pi)^x", "exp(-2/pi)", "", "oo"),
    ("(tanh(x) - 1)*exp(2*x)", "-2", "", "oo"),
    ("exp(x)*(x/(x + 1) + 1/(x + 1) - 1)", "0", "", "oo"),
    ("(x + 1)^100/x^99 - x", "100", "", "oo"),
    ("(x + sin(x))/(x + cos(x))", "1", "", "oo"),
    ("sin(sqrt(x + 1)) - sin(sqrt(x))", "0", "", "oo"),
    ("sqrt(1 + sin(x))/x + atan(x*sin(x))/log(x)", "0", "", "oo"),
    ("x*(2 + sin(x))", "oo", "", "oo"),
    ("(1 + 1/floor(x))^x", "exp(1)", "", "oo"),
    ("floor(2 - 1/x) + ceil(1/x)", "2", "", "oo"),
    ("(sin(tan(x)) - tan(sin(x)))/(asin(atan(x)) - atan(asin(x)))", "1", "", "0+"),
    ("acos(1 - x)/sqrt(x)", "sqrt(2)", "", "0+"),
    ("(asin(1/2 + x) - pi/6)/x", "2/sqrt(3)", "", "0+"),
    ("(atan(x - sqrt(3)) + pi/3)/x", "1/4", "", "0+"),
    ("asin(x - sqrt(2)/2) + atan(x + 1/sqrt(3))", "-pi/12", "", "0+"),
    ("atan(1/x) + floor(x)", "-pi/2 - 1", "", "0-"),
    ("(1 - x)*tan(pi*x/2)", "2/pi", "", "1-"),
    ("sqrt(x^2 + x) + x + erf(x)", "-3/2", "", "-oo"),
    ("(3^n + (-2)^n)^(1/n)", "3", "", "oo"),
    ("n*sin(2*pi*sqrt(n^2 + 1))", "pi", "", "oo"),
    ("sqrt(n^2 + n) - floor(sqrt(n^2 + n))", "1/2", "", "oo"),
    ("factorial(n + 1)^(1/(n + 1)) - factorial(n)^(1/n)", "exp(-1)", "", "oo"),
    ("n^3*(log(factorial(n)) - (n + 1/2)*log(n) + n - log(2*pi)/2 - 1/(12*n))", "-1/360", "", "oo"),
    ("factorial(n - 2)*n^2/factorial(n)", "1", "", "oo"),
    ("factorial(ceil(log(n + 1)))/n^5", "oo", "", "oo"),
    ("binomial(n, floor(n/2))*sqrt(n)/2^n", "sqrt(2/pi)", "", "oo"),
    ("binomial(n, 3)/n^3 + binomial(n, n + 1)", "1/6", "", "oo"),
    ("binomial(n, k)*(a/n)^k*(1 - a/n)^(n - k)", "exp(-a)*a^k/factorial(k)", "k >= 0 and a > 0", "oo"),
    ("log(binomial(n, floor(a*n)))/n", "-a*log(a) - (1 - a)*log(1 - a)", "0 < a < 1", "oo"),
    ("(1 - a^(n + 1))/(1 - a)", "1/(1 - a)", "abs(a) < 1", "oo"),
    ("(a^x + b^x)^(1/x)", "max(a, b)", "a > 0 and b > 0", "oo"),
    ("((x + 1)^a - x^a)/x^(a - 1)", "a", "", "oo"),
    ("x^(2*k + 1)", "-oo", "k >= 0", "-oo"),
    ("(erf(a + x) - erf(a) - 2*x*exp(-a^2)/sqrt(pi))/x^2", "-2*a*exp(-a^2)/sqrt(pi)", "", "0+"),
    ("(a^x - x^a)/(x - a)", "a^a*(log(a) - 1)", "a > 0", "a-"),
    ("a/(1 - x^a) - b/(1 - x^b)", "(a - b)/2", "a != 0 and b != 0", "1+"),
]


@pytest.mark.parametrize(("function", "limit", "assume", "to"), LIMITS)
def test_a_limit_is_proved_and_no_other(function, limit, assume, to):
    assert is_proved(statement(f"tends({function}, {limit})", assume, to))
    others = {"oo": ["-oo", "0"], "-oo": ["oo", "0"]}.get(limit, [f"{limit} + 1/1000", "oo"])
    assert not any(is_proved(statement(f"tends({function}, {other})", assume, to)) for other in others)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("log(n)^3 <= n^(1/100)", "log(n)^3 >= n^(1/100)"),
        ("(1 + 1/x)^(x + 1/2) > exp(1)", "(1 + 1/x)^(x + 49/100) > exp(1)"),
        ("floor(x) <= x", "floor(x) < x"),
        ("sin(x) <= 1", "sin(x) < 1"),
        ("sin(x) + cos(x) < 3/2", "sin(x) + cos(2*x) < 1"),
        ("floor(n/2) + ceil(n/2) = n", "2*floor(n/2) = n"),
        ("tends(sin(pi*n), 0)", "tends(sin(pi*x), 0)"),
        ("tends((-1)^(n*(n + 1)), 1)", "tends((-1)^(n*(n + 1)/2), 1)"),
        ("asymp(2 + sin(x), 1)", "asymp(1 + sin(x), 1)"),
        ("asymp(2^floor(x), 2^x)", "tends(2^floor(x)/2^x, 1)"),
        ("lesssim(x*sin(x), x)", "littleo(x*sin(x), x)"),
        ("lesssim(-x, x)", "lesssim(x, -x)"),
        ("lesssim(0*x, 0)", "littleo(0*x, 0)"),
        ("littleo(x^sin(x), x^2)", "littleo(x^sin(x), x)"),
        ("lesssim(a*x^2 + b*x + c, x^2)", "asymp(a^2*x^2 + 1, x^2)"),
        ("asymp(x^a + x^b, x^max(a, b))", "tends((x^a + x^b)/x^max(a, b), 1)"),
        ("x < 0 or log(x) > 5", "log(-x) > 5 or x > 0"),
    ],
)
def test_relations(true, false):
    assert is_proved(statement(true))
    assert not is_proved(statement(false))


@pytest.mark.parametrize(
    ("claim", "enough", "too_little"),
    [
        ("tends((a*x + 1)/(a*x + 2), 1)", "a != 0", ""),
        ("littleo(log(x)^b, x^a)", "a > 0", "a >= 0"),
        ("tends(exp((x + 1)^a)/exp(x^a), 1)", "a < 1", "a <= 1"),
        ("tends((a*exp(-a*x) + b*exp(-b*x))*exp(b*x), b)", "0 < b < a", "0 < b <= a"),
        ("(1 + 1/x)^a >= 1 + a/x", "a >= 1", "a > 1/2"),
        ("(1 - x^(-a))^x <= exp(-x^(1 - a))", "a > 0", "a >= -1"),
        ("tends(exp(x)*((x + 1)^a - x^b - b*x^(a - 1) - 1), 0)", "a = 2 and b = a", "a = 2 and b >= a"),
        ("tends(a^n, 0)", "-1 < a < 1", "-1 <= a < 1"),
        ("tends(log(a)/x, 0)", "a > 0", "a >= 0"),
        ("tends(a^(1/x), 1)", "a > 0", "a != 0"),
    ],
)
def test_the_edge_of_a_parameter_counts(claim, enough, too_little):
    assert is_proved(statement(claim, enough))
    problem = statement(claim, too_little)
    assert not is_proved(problem)
    with pytest.raises(Rejected):
        check_explicit(problem, proof_of(statement(claim, enough)), Trace())


@pytest.mark.parametrize(
    "undefined",
    ["log(-x)", "sqrt(-x)", "1/(x - x)", "(-1)^x", "(x - x)^(x - x)", "0^(-x)", "asin(x)", "tan(x)", "factorial(x)",
     "factorial(-n)", "factorial(n/2)", "binomial(n, -1)", "1/sin(x)", "log(1 + cos(x))", "(-2)^(n/2)", "atan(1/0)",
     "sqrt(sin(x))", "abs(sin(x))^(-1)", "factorial(a)"],
)  # fmt: skip
def test_an_undefined_term_proves_nothing(undefined):
    variable = "n" if re.search(r"\bn\b", undefined) else "x"
    assert not is_proved(statement(f"tends(0*({undefined})/{variable}, 0)"))


BARE = {"signs": [], "modulus": 1}
KNOWN = {"rule": "known"}
a, x = var("a"), var("x")


@pytest.mark.parametrize(
    ("problem", "forged"),
    [
        (statement("tends(x, 0)"), BARE),
        (statement("tends(x, 0)"), {"signs": [], "modulus": 0}),
        (statement("tends(x, 0)"), {"signs": [], "modulus": -1}),
        (statement("tends(1/x, 0)"), {"signs": [], "modulus": 2}),
        (statement("tends((-1)^n, 1)"), {"signs": [], "modulus": 2}),
        (statement("tends(x, 0)"), {"absurd": KNOWN}),
        (statement("tends(x^a, oo)"), {"signs": [[a > 0, KNOWN], [make("ne", a, 0), KNOWN]], "modulus": 1}),
        (statement("tends(x^a, oo)"), {"on": a > 0, "yes": BARE, "no": BARE}),
        (statement("tends(1/x, 0)"), {"on": x > 0, "yes": BARE, "no": BARE}),
        (statement("tends(x, 0)", "x < 0 and x > 0"), BARE),
        (statement("tends(x, x)"), BARE),
        (statement("tends(x^a, oo)", "a >= 0"), {**BARE, "pinned": [[a, ONE]]}),
        (statement("tends(1/x, 1)"), {**BARE, "pinned": [[x, ONE]]}),
        (statement("tends(a, oo)", "a > 0"), {**BARE, "pinned": [[a, a + x - x]]}),
        (statement("tends(abs(x)/x, 1)", to="0"), BARE),
        (statement("tends(1/n, oo)")._replace(limit=Limit(var("n", INT), ZERO, "+")), BARE),
        (statement("sin(x) > 1/2", "wobble > 1/2"), BARE),
        (statement("sin(x) = wobble"), BARE),
        (statement("tends(1/x, 0)")._replace(claim=make("not", make("tends", x, 0))), BARE),
        (statement("tends(1/x, 0)")._replace(claim=FALSE), BARE),
    ],
)
def test_forged_proofs_are_rejected(problem, forged):
    with pytest.raises(Rejected):
        check_explicit(problem, forged, Trace())


def test_a_proof_may_need_no_signs():
    check_explicit(statement("tends(1/x, 0)"), BARE, Trace())
    check_explicit(statement("tends(x^a, oo)", "a > 0"), BARE, Trace())


@pytest.mark.parametrize(
    ("function", "to", "expected"),
    [
        ("(3*x + 1)*log(x^2 + 1)", "oo", "6*x*log(x)"),
        ("sin(x) - x", "0+", "-1/6*x^3"),
        ("log(x)/(1 - x)^3", "1-", "-(1 - x)^(-2)"),
        ("cosh(x)", "oo", "1/2*exp(x)"),
        ("sqrt(x^2) - x", "oo", "0"),
        ("x*(2 + sin(x))", "oo", None),
    ],
)
def test_leading_terms_read_well(function, to, expected):
    problem = statement(f"{function} = 0", to=to)
    lead = leading_term(problem.claim.args[0], problem.limit, Budget.of_seconds(2))
    assert (None if lead is None else show(lead)) == expected
