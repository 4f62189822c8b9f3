"""`defined` holds exactly where mpmath finds a value."""

from fractions import Fraction
from itertools import product

import pytest

from proofcheck.claims.crosscheck.evaluation import Undefined, evaluate
from proofcheck.reading.plain import read_term
from proofcheck.reading.scope import Scope
from proofcheck.terms import FALSE, INT, REAL, TRUE, Sort, defined, num, rational_value

SCOPE = Scope({"n": INT, "f": Sort("function", (REAL, REAL))})
GRID = [Fraction(k, 2) for k in range(-4, 5)]
TERMS = """
x/y; x/0; x/(1/2); x^y; x^n; x^0; x^2; x^-1; x^(1/2); x^(-1/2); x^(1/3); x^(4/2); x^(0/2); x^(-2/1); x^(1/0); 0^y; 0^n
(-2)^y; 0^(1/2); 0^(-1/2); (-1)^(1/2); log(x); log(0); log(1); sqrt(x); sqrt(0); sqrt(-1); asin(x); acos(x); asin(1)
tan(pi*x); factorial(x); factorial(n); factorial(-1); binomial(x, n); 0*log(x); log(log(x)); max(1, 1/x)
x > 0 and log(x) > 0; log(x) > 0 and x > 0; x = 0 or 1/x > 0; x > 0 => log(x) > 0; iff(x > 0, log(x) > 0)
not 1/x > 0; x > 0 and y > 0 and log(x*y) > 0; x = 0 or y = 0 or 1/(x*y) > 0; x > 0 or log(x + 1) > 0
ite(x > 0, log(x), 1/y); ite(1/x > 0, 1, 2); ite(x > 0, log(-x), 1); ite(x > 0, 1, log(x))
"""


def has_value(term, at):
    try:
        evaluate(term, at)
    except Undefined:
        return False
    return True


@pytest.mark.parametrize("text", TERMS.strip().replace("\n", "; ").split("; "))
def test_defined_is_where_there_is_a_value(text):
    term = read_term(text, SCOPE)
    for values in product(*([v for v in GRID if name.sort != INT or v.denominator == 1] for name in term.free)):
        at = dict(zip(term.free, values, strict=True))
        assert (has_value(defined(term), at) and evaluate(defined(term), at)) == has_value(term, at), at


def test_arguments_of_functions_and_of_asymptotic_relations_count():
    for text in ("f(1/0)", "lesssim(1/0, x)"):
        assert defined(read_term(text, SCOPE)) is FALSE
    assert defined(read_term("f(1/2)", SCOPE)) is TRUE


def test_rational_values():
    assert rational_value(read_term("-(1/2)/3")) is num(Fraction(-1, 6))
    assert [rational_value(read_term(text)) for text in ("1/0", "1/x", "-x", "1 + 1")] == [None] * 4
