"""Relations that are true of known sequences. Any contradiction among them would expose a false axiom."""

from fractions import Fraction
from random import Random

import pytest

from proofcheck.kernel import Goal
from proofcheck.kernel.asymptotic.orders import Orders
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.reading.problem import read_term
from proofcheck.reading.scope import Scope
from proofcheck.search.asymptotic.comparing import by_orders
from proofcheck.search.asymptotic.explicit import prove_explicit
from proofcheck.search.budget import Budget
from proofcheck.terms import FALSE, INT, OO, SIGNS, Limit, conjuncts, eq, make, negate, num, substitute, var

N, F, G, A = var("n", INT), var("f"), var("g"), var("a")
SEQUENCES = """0 1 -1 2 1/2 n -n 1/n -1/n n+1 1+1/n 1-1/n -1-1/n log(n) 1/log(n) n^2 2*n n*log(n)
exp(n) exp(-n) sqrt(n) -log(n) 2+1/n^2"""
NUMBERS = [num(Fraction(k, 2)) for k in (0, 2, -2, 4, 1, -1, 6)]
UNARY = ("neg", "abs", "log", "log", "exp", "sqrt", "ceil", "floor", "atan")
BINARY = ("add", "add", "mul", "div", "min", "max")


def random_term(random, depth):
    if depth == 0 or random.random() < 0.15:
        return random.choice([F, F, G, G, N, A, random.choice(NUMBERS)])
    left, right, kind = random_term(random, depth - 1), random_term(random, depth - 1), random.random()
    if kind < 0.3:
        return make(random.choice(UNARY), left)
    if kind < 0.45:
        return left ** random.choice([A, G, *NUMBERS])
    return left - right if kind < 0.6 else make(random.choice(BINARY), left, right)


def holds(formula, values):
    budget = Budget(10**6)
    with budget.at_most(20_000):
        return prove_explicit(Explicit((), Limit(N, OO), substitute(formula, values)), budget) is not None
    return False


def true_facts(left, right, values):
    """All that leading terms confirm about two terms. A relation is false at every hyperreal point, or true at all."""
    size = [make("abs", left), make("abs", right)]
    options = [make(op, term, 0) for term in (left, right) for op in ("gt", "lt", "eq")]
    options += [make(op, left, right) for op in ("lt", "gt", "eq", "asymp")]
    options += [make("littleo", left, right), make("littleo", right, left), make("asymp", *size)]
    options += [make("tends", left, end) for end in (OO, -OO, *NUMBERS[:4])]
    facts = [option for option in options if holds(option, values)]
    if make("littleo", right, left) in facts:
        facts.append(negate(make("lesssim", *size)))
    if make("asymp", *size) in facts:
        facts.append(negate(make("littleo", left, right)))
    return facts


def consistent_situation(seed):
    random, scope = Random(seed), Scope().declaring({"n": INT})
    values = {v: read_term(random.choice(SEQUENCES.split()), scope) for v in (F, G)} | {A: random.choice(NUMBERS)}
    facts = [make("tends", N, OO), *true_facts(F, G, values)]
    facts += [eq(A, values[A])] if random.random() < 0.5 else []
    for _ in range(3):
        facts += true_facts(
            random_term(random, random.randint(1, 3)), random_term(random, random.randint(0, 2)), values
        )
    # Without some signs, the axioms' own guards are what is tested.
    kept = [fact for fact in facts if fact.op not in SIGNS or random.random() < 0.7]
    hidden = [make("or", fact, FALSE) for fact in facts if fact not in kept]
    return Situation(Goal(conjuncts(*kept, *hidden), FALSE), frozenset([A])), values


def contradictions(seeds):
    for seed in seeds:
        at, values = consistent_situation(seed)
        if by_orders(at, Budget(10**7), 1 + seed % 3, at_least=True):
            yield values, at.goal.facts


@pytest.mark.parametrize("start", range(0, 30, 10))
def test_true_relations_never_contradict_each_other(start):
    assert list(contradictions(range(start, start + 10))) == []


def test_a_false_axiom_would_be_found(monkeypatch):
    def never_cancels(self, whole, parts):
        self.state(*(self.order(whole, "ge", part) for part in parts))

    monkeypatch.setattr(Orders, "_dominant", never_cancels)
    assert next(contradictions(range(40)), None) is not None
