"""The prover, the refuter, the kernel's evaluation and mpmath must never contradict each other."""

from fractions import Fraction
from random import Random

from proofcheck.claims.crosscheck import cross_check
from proofcheck.claims.crosscheck.evaluation import outcome
from proofcheck.kernel import Goal, Trace, check
from proofcheck.kernel.pointwise import setting
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.search.proving import evident
from proofcheck.search.sampling import counterexample
from proofcheck.terms import FUNCTIONS, INT, Assumption, Obligation, defined, make, num, var

NAMES = (var("x"), var("y"), var("n", INT))
NUMBERS = (0, 1, 2, 3, -1, -2, Fraction(1, 2), Fraction(-1, 3))
UNARY = ("neg", "exp", "log", "sqrt", "abs", "abs", *(name for name, row in FUNCTIONS.items() if row.arity == 1))
BINARY = ("add", "add", "add", "mul", "mul", "div", "pow", "min", "max")


def random_term(rng, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice(NAMES) if rng.random() < 0.65 else num(rng.choice(NUMBERS))
    if rng.random() < 0.35:
        return make(rng.choice(UNARY), random_term(rng, depth - 1))
    return make(rng.choice(BINARY), random_term(rng, depth - 1), random_term(rng, depth - 1))


def random_problem(seed):
    """The sides share parts, so that a fair number of the claims are true."""
    rng = Random(seed)
    a, b, c = (random_term(rng, 2) for _ in range(3))
    outer, inner = rng.choice(BINARY), rng.choice(UNARY)
    sides = rng.choice([(a, b), (a, make(outer, a, c)), (make(inner, a), make(inner, make(outer, a, c))),
                        (make(outer, a, c), make(outer, b, c)), (num(0), a)])  # fmt: skip
    relations = ("le", "lt", "ge", "gt")
    facts = [make(rng.choice(relations), name, num(rng.choice(NUMBERS))) for name in NAMES if rng.random() < 0.8]
    facts += [make(rng.choice((*relations, "eq")), a, b)] * (rng.random() < 0.4)
    claim = make(rng.choice((*relations, "le", "ge", "eq", "ne")), *sides)
    return Obligation(claim, tuple(Assumption(str(i), fact) for i, fact in enumerate(facts)))


def disagreement(seed):
    """The verdict, and what contradicts it."""
    problem = random_problem(seed)
    judgement = decide(problem, Budget(40_000)).judgement
    if judgement.counterexample:
        values = {v: judgement.counterexample.values[v.name] for v in problem.variables}
        seen = outcome(problem, values)
        expected = "fails" if judgement.verdict == "refuted" else "undefined"
        return judgement.verdict, None if seen in (expected, "unclear") else (problem, values, seen)
    checked = cross_check(problem, 12)
    wrong = checked.failure is not None if judgement.verdict == "proved" else checked.inside > 0
    return judgement.verdict, (problem, checked) if wrong and judgement.verdict != "unknown" else None


def test_verdicts_agree_with_mpmath():
    results = [disagreement(seed) for seed in range(100)]
    assert [complaint for _, complaint in results if complaint] == []
    verdicts = [verdict for verdict, _ in results]
    assert verdicts.count("proved") >= 8
    assert verdicts.count("refuted") >= 30


def test_no_proof_has_a_sampled_counterexample():
    """The proof comes first here, so that the refuter cannot hide a wrong one."""
    proved = 0
    for seed in range(1000, 1250):
        problem, budget, proof = random_problem(seed), Budget(10**6), None
        goal = Goal(setting(*problem.premises).given(defined(problem.claim)).facts, problem.claim)
        with budget.at_most(20_000):
            proof = evident(goal, budget)
        if proof:
            proved += 1
            check(goal, proof, Trace())
            assert counterexample(goal, budget, 60) is None, goal
    assert proved >= 20
