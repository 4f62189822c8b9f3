"""Each true goal is proved and replayed; its false neighbour is not proved."""

import pytest

from proofcheck.kernel import Goal, Trace, check
from proofcheck.kernel.pointwise import setting
from proofcheck.reading.plain import read_formula
from proofcheck.reading.scope import Scope
from proofcheck.search.budget import Budget
from proofcheck.search.proving import prove
from proofcheck.search.proving.boxes import prove_by_boxes
from proofcheck.search.proving.trigonometry import by_trigonometry
from proofcheck.search.proving.univariate import prove_univariate
from proofcheck.terms import INT, defined

SCOPE = Scope(dict.fromkeys("nk", INT))

# Each line holds a true goal and a false one: {true|false}.
ONE_VARIABLE = """
|- exp(pi*sqrt(163)) {<|>} 262537412640768744
x {>|>=} 0 |- sin(x) < x
0 <= x <= {pi/2|1.5708} |- 2*x/pi <= sin(x)
0 < x < pi/2 |- (sin(x)/x)^2 + tan(x)/x > 2 + {(2/pi)^4|0.165}*x^3*tan(x)
0 < x < pi/2 |- tan(sin(x)) {>|<} sin(tan(x))
x != 0 |- abs(-sin(x)/x - 2*cos(x)/x^2 + 2*sin(x)/x^3) <= {1/3|0.33333}
x > 0 |- atan(x) < 8*x/(3 + sqrt(25 + {256/pi^2|26}*x^2))
0 <= x <= 1 |- asin(x) <= {pi|3.14}*x/(2 + sqrt(1 - x^2))
|- log(cosh(x)) >= abs(x) - {log(2)|0.693}
x > 0 |- (1 + 1/x)^(x + {1/2|0.499}) > exp(1)
x > 0 |- x^(1/x) {<=|<} exp(1/exp(1))
x > 0 |- log(x) <= {100|99.9}*x^(1/100)/exp(1)
x > 1 |- log(log(x)) {<=|<} log(x)/exp(1)
x > 0 |- x*2^(-x) {<=|<} 1/(exp(1)*log(2))
0 < p < 1 |- -p*log(p) - (1 - p)*log(1 - p) <= log(2)*(4*p*(1 - p))^{(1/log(4))|0.722}
x > 0 |- exp(-1/x^2) <= {x^4|x^4/2}
x > 0 |- 1 - erf(x) < exp(-x^2)/(x*{sqrt(pi)|1.773})
x >= {2|1.99} |- 3^x + 4^x <= 5^x
|- exp(x^2 - x - 1) {>=|>} x^2 - x
x >= 0 |- (1 + x)*log(1 + x) - x >= min(x^2, x)/{3|2.5}
|- iff(exp(x) >= 3, x {>=|>} log(3))
x^3 + x = 1 |- x < {0.6824|0.6823}
x > 0 |- sqrt(x^2 + 1) + {1|(-1)}*exp(-x) > sqrt(x^2 + 1)
|- 3 + 4*cos(x) + cos(2*x) {>=|>} 0
0 <= x <= 10^6 |- sin(x) + cos(x) < {1.5|1.414}
x > 0 |- {1|1.1}*sin(x)*cos(x) < tanh(x)
x >= 0; y {>=|<=} 0; y^2 = 4 + x^2 |- x*y/2 >= {x|0} and (2 + x^2 + x*y)/2 <= exp(x)
0 < x; x < y; y < {1|2} |- exp(x) < 1 + x + 0.72*x^2
0 < x; x < {y|2*y} |- sin(x/y) > x/y*5/6
n >= 1 |- factorial(n) >= sqrt(2*pi*n)*(n/exp(1))^n*exp(1/(12*n + {1|0}))
n >= 1 |- binomial(2*n, n) >= 4^n/({2|1.99}*sqrt(n))
n >= 0; n != {3|2} |- n^2 <= 2^n
{n >= 1 |- n^(1/n)|x >= 1 |- x^(1/x)} <= 3^(1/3)
"""
BOXES = """
-1.5 <= x <= 4; -3 <= y <= 3 |- sin(x + y) + (x - y)^2 - 1.5*x + 2.5*y + 1 >= -{1.92|1.91}
x^2 + y^2 <= 1 |- exp(x)*cos(y) + y <= {2.9|2.8}
1 <= n <= 10; 0 <= x <= 1 |- x^n*(1 - x) <= {0.251|0.249}
"""
TRIGONOMETRY = """
|- sin(3*x) = 3*sin(x) {-|+} 4*sin(x)^3
|- cos(x) - cos(y) = {-2|2}*sin((x + y)/2)*sin((x - y)/2)
|- sin(x + {2|1}*pi*n) = sin(x)
-1 <= x <= 1 |- asin(x) + acos(x) = {pi/2|5*pi/2}
|- abs(sin(x + y)) <= abs(sin(x)) + {1|0.9}*abs(sin(y))
"""
INTEGERS = """
1 <= k <= n |- binomial(n, k) <= ({exp(1)|1.5}*n/k)^k
0 < k < n |- log(binomial(n, k)) <= k*log(n/k) + {1|0.5}*(n - k)*log(n/(n - k))
0 <= k <= n |- (k + {1|2})*binomial(n + 1, k + 1) = (n + 1)*binomial(n, k)
0 <= k; 2*k + {1|0} <= n |- binomial(n, k) <= binomial(n, k + 1)
n >= 0; k >= 0 |- factorial(n)*factorial(k) {<=|<} factorial(n + k)
0 <= x <= {1|3}; n >= 0 |- (1 - x)^n*(1 + n*x) <= 1
"""


def pair(line):
    def side(i):
        parts = line.replace("}", "{").split("{")
        choices = [
            part.replace("|-", "⊢").split("|")[i] if j % 2 else part.replace("|-", "⊢") for j, part in enumerate(parts)
        ]
        return "".join(choices)

    return side(0), side(1)


def goal(text):
    facts, claim = text.split("⊢")
    claim = read_formula(claim, SCOPE)
    premises = [read_formula(fact, SCOPE) for fact in facts.split(";") if fact.strip()]
    return setting(*premises).given(defined(claim)).showing(claim)


STRATEGIES = {prove_univariate: ONE_VARIABLE, prove_by_boxes: BOXES, by_trigonometry: TRIGONOMETRY, prove: INTEGERS}
CASES = [(strategy, line) for strategy, text in STRATEGIES.items() for line in text.strip().splitlines()]


def attempt(strategy, problem: Goal, units):
    budget = Budget(10**9)
    with budget.at_most(units):
        return strategy(problem, budget)
    return None


@pytest.mark.parametrize(("strategy", "line"), CASES, ids=[line for _, line in CASES])
def test_true_and_false_neighbours(strategy, line):
    true, false = map(goal, pair(line))
    proof = attempt(strategy, true, 2_000_000)
    assert proof is not None
    check(true, proof, Trace())
    assert attempt(strategy, false, 300_000) is None


@pytest.mark.parametrize(
    "text",
    [
        "x > 0 ⊢ x^(10^9) + 1 > log(x)",
        "x > 0 ⊢ x + 9^9^9^9 > sin(x)",
        "x > 9^9^9^9 ⊢ log(x) < x",
        "0 < x < 2^(-2^50) ⊢ sin(x) < x",
        "x > 0 ⊢ ((((((x + 3)^60)^60)^60)^60)^60)^60 > exp(-x)*x",
        "x > 0 ⊢ exp(exp(exp(exp(exp(exp(x)))))) > x",
        "n > 0 ⊢ factorial(factorial(factorial(n))) >= n",
        "x > 0 ⊢ sin(exp(exp(x))) + cos(1/x) < 1.99",
    ],
)
def test_enormous_values_end_in_a_sound_proof_or_none(text):
    problem = goal(text)
    if proof := attempt(prove_univariate, problem, 300_000):
        check(problem, proof, Trace())
    assert proof is None or "1.99" not in text
