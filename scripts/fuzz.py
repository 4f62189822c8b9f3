"""Differential fuzzing: the prover, the refuter and mpmath each get the same random problem, and must not disagree.

Usage: python scripts/fuzz.py [--first SEED] [--count N] [--jobs N]
The prover never sees the refuter's answer, so a wrong proof cannot hide behind a counterexample. Most problems are
nearly true: spoilt lemmas, laws without their side conditions, and bounds a hair from the best.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import NamedTuple

from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import OutOfRange, Undefined, evaluate, outcome
from proofcheck.claims.workers import Failure, Workers
from proofcheck.kernel import Certificate, Goal, Judgement, Rejected, judge
from proofcheck.kernel.pointwise import setting
from proofcheck.kernel.solver import forget
from proofcheck.reading.plain import read_formula
from proofcheck.search import refuting
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.pointwise import proofs
from proofcheck.search.proving import new_search, prove
from proofcheck.search.proving.library import LIBRARY
from proofcheck.terms import (
    FUNCTIONS,
    INT,
    NUMERIC,
    SIGNS,
    Assumption,
    Obligation,
    Term,
    TermError,
    defined,
    make,
    num,
    substitute,
    subterms,
    var,
)
from proofcheck.terms.calculus import derivative

PROVING, REFUTING, POINTS = 120_000, 25_000, 60
X, Y, N = var("x"), var("y"), var("n", INT)
NUMBERS = [Fraction(text) for text in ("0", "1", "0", "1", "2", "3", "-1", "-2", "1/2", "-1/2", "1/3", "3/2")]
NIL = Fraction(0)
HAIRS = [sign * Fraction(1, 10**digits) for digits in (1, 2, 4, 9, 25) for sign in (1, -1)]
UNARY = ["neg", "exp", "log", "sqrt", "abs"] * 3 + [name for name, row in FUNCTIONS.items() if row.arity == 1]
BINARY = ["add", "mul"] * 3 + ["div", "pow"] * 2 + ["min", "max"]
ORDERS = ["le", "lt", "ge", "gt"]
LAWS = """
log(a*b) = log(a) + log(b); log(a^2) = 2*log(a); log(a^b) = b*log(a); exp(log(a)) = a; log(a/b) = -log(b/a)
sqrt(a^2) = a; sqrt(a*b) = sqrt(a)*sqrt(b); sqrt(a)^2 = a; sqrt(a/b)*b = sqrt(a*b); (a^3)^(1/3) = a; a/a = 1
(a^b)^c = a^(b*c); (a*b)^c = a^c*b^c; a^b*a^c = a^(b + c); a^b/a = a^(b - 1); (a^2)^b = a^(2*b); a^b > 0; 0^a = 0
abs(a^b) = abs(a)^b; abs(a/b) = abs(a)/b; abs(a + b) <= abs(a) + b; floor(a + b) = floor(a) + b; ceil(a) < floor(a) + 1
asin(sin(a)) = a; acos(cos(a)) = a; atan(tan(a)) = a; atan(a) + atan(1/a) = pi/2; cos(a) = sqrt(1 - sin(a)^2)
factorial(a + 1) = (a + 1)*factorial(a); binomial(a, b) >= 1; binomial(a, 2) = a*(a - 1)/2; (-1)^(2*a) = 1
a <= b => a^c <= b^c; a <= b => c^a <= c^b; a <= b => 1/b <= 1/a; a < b => tan(a) < tan(b); a <= b => a*c <= b*c
a < b => a + 1 <= b; a^2 >= a; max(a, b)*c = max(a*c, b*c); min(a, b)^2 = min(a^2, b^2); a^c = b^c => a = b
"""


class Result(NamedTuple):
    kind: str
    proved: bool
    refuted: bool
    complaint: str


def random_term(rng: Random, depth: int, names: tuple[Term, ...] = (X, Y, N)) -> Term:
    if not depth or rng.random() < 0.15:
        return rng.choice(names) if rng.random() < 0.7 else num(rng.choice(NUMBERS))
    op, arity = (rng.choice(UNARY), 1) if rng.random() < 0.4 else (rng.choice(BINARY), 2)
    return make(op, *(random_term(rng, depth - 1, names) for _ in range(arity)))


def random_bounds(rng: Random, terms: Iterable[Term]) -> list[Term]:
    relations = ["gt", "ge", "gt", "ge", *SIGNS]
    return [make(rng.choice(relations), t, rng.choice(NUMBERS)) for t in terms for _ in range(rng.choice((0, 1, 1, 2)))]


def spoilt_lemma(rng: Random) -> Goal:
    goal = rng.choice(list(LIBRARY.values())).statement
    facts, claim = list(goal.facts), goal.claim
    name, way = rng.choice(goal.variables), rng.randrange(7)
    if way < 2 and facts:
        fact = facts.pop(rng.randrange(len(facts)))
        left, right = fact.args
        facts += [make(rng.choice([fact.op, *ORDERS]), left, right + rng.choice([NIL, *HAIRS, Fraction(-1)]))] * way
    elif way == 2:
        claim = make({"le": "lt", "ge": "gt"}.get(claim.op, claim.op), *claim.args)
    elif way == 3:
        part = rng.choice([node for node in subterms(claim) if node.sort in NUMERIC])
        claim = substitute(claim, {part: rng.choice([part + rng.choice(HAIRS), part * (1 + rng.choice(HAIRS))])})
    else:
        other = random_term(rng, rng.choice((0, 1, 1, 2)))
        return goal.replacing({name: other}) if way < 6 else Goal(goal.facts, substitute(claim, {name: other}))
    return Goal(tuple(facts), claim)


def bare_law(rng: Random) -> Goal:
    law = read_formula(rng.choice(LAWS.strip().replace("\n", ";").split(";")))
    values = {name: random_term(rng, rng.choice((0, 0, 1))) for name in law.free}
    return Goal(tuple(random_bounds(rng, values.values())), substitute(law, values))


def sharp_bound(rng: Random) -> Goal:
    """A function on a range, against the least value that it takes on a grid."""
    name = rng.choice((X, X, N))
    term, low = random_term(rng, 3, (name,)), rng.choice(NUMBERS)
    step = 1 if name is N else rng.choice((Fraction(1, 16), Fraction(1, 4)))
    grid = [(low // 1 if name is N else low) + k * step for k in range(17)]
    with mp.workdps(40):
        least = Fraction(mp.nstr(min(1e9, max(-1e9, min(mp.chop(evaluate(term, {name: x})) for x in grid))), 30))
    ends = [make(rng.choice(("ge", "gt")), name, grid[0]), make(rng.choice(("le", "lt")), name, grid[-1])]
    bound = least.limit_denominator(10**6) + rng.choice([NIL, NIL, *HAIRS])
    return Goal(tuple(ends[: rng.choice((1, 2, 2))]), make(rng.choice(("ge", "gt")), term, bound))


def tangent_bound(rng: Random) -> Goal:
    """A function against its Taylor polynomial, which it touches."""
    term, centre = random_term(rng, rng.choice((2, 3)), (X,)), num(rng.choice(NUMBERS))
    slope, bound = term, substitute(term, {X: centre})
    for k in range(1, rng.choice((1, 2, 2, 3))):
        slope = derivative(slope, X)
        bound += substitute(slope, {X: centre}) * (X - centre) ** k * (Fraction(1, k) + rng.choice([0] * 20 + HAIRS))
    ends = [centre - rng.choice((0, 0, 1, 3)) <= X, centre + rng.choice((Fraction(1, 2), 1, 4)) >= X]
    return Goal(tuple(ends[: rng.choice((1, 2))]), make(rng.choice(["le", "ge", *ORDERS]), term, bound))


def shared_parts(rng: Random) -> Goal:
    a, b, c = (random_term(rng, 2) for _ in range(3))
    outer, inner = rng.choice(BINARY), rng.choice(UNARY)
    sides = rng.choice(
        [(a, make(outer, a, c)), (make(inner, a), make(inner, b)), (make(outer, a, c), make(outer, b, c)), (num(0), a)]
    )
    facts = random_bounds(rng, (X, Y, N)) + [make(rng.choice(list(SIGNS)), a, b)] * (rng.random() < 0.6)
    return Goal(tuple(facts), make(rng.choice([*ORDERS, *SIGNS]), *sides))


KINDS: list[Callable[[Random], Goal]] = [spoilt_lemma, bare_law, sharp_bound, tangent_bound, shared_parts]


def random_problem(seed: int) -> Obligation:
    rng = Random(seed)
    while True:
        with suppress(Undefined, OutOfRange, TermError):
            facts, claim = KINDS[seed % len(KINDS)](rng)
            # Half the time the claim may take it that it is defined, so that the junk values get their turn.
            facts += (defined(claim),) * (rng.random() < 0.5)
            if claim.free:
                return Obligation(claim, tuple(Assumption(str(i), fact) for i, fact in enumerate(facts)))


def contradictions(problem: Obligation, budget: Budget) -> Iterator[Certificate]:
    if proof := prove(setting(*problem.premises), budget):
        yield {"kind": "contradiction", "assumptions": [a.id for a in problem.assumptions], "proof": proof}


def first_accepted(problem: Obligation, certificates: Iterator[Certificate]) -> Judgement | None:
    with suppress(Exhausted):
        for certificate in certificates:
            with suppress(Rejected):
                return judge(problem, certificate)
    return None


def points(problem: Obligation, rng: Random) -> Iterator[dict[Term, Fraction]]:
    """The numbers that the problem mentions, their neighbours, and others."""
    marks = [node.value for node in subterms(problem.claim, *problem.premises) if node.op == "num"] + NUMBERS
    for _ in range(POINTS):
        offsets = [NIL, NIL, rng.choice(HAIRS), Fraction(rng.randint(-99, 99), rng.choice((7, 64, 100)))]
        values = {name: rng.choice(marks) + rng.choice(offsets) for name in problem.variables}
        yield {name: Fraction(round(value)) if name.sort == INT else value for name, value in values.items()}


def trial(seed: int) -> Result:
    problem, complaint = random_problem(seed), ""
    forget()
    proof = first_accepted(problem, proofs(problem, new_search(Budget(PROVING))))
    found = first_accepted(problem, refuting.thorough(problem, Budget(REFUTING)))
    if proof:
        vacuous = first_accepted(problem, contradictions(problem, Budget(REFUTING)))
        wrong = ("fails", "undefined", *(["holds"] if vacuous else []))
        if bad := next((point for point in points(problem, Random(seed)) if outcome(problem, point) in wrong), None):
            complaint = f"{(vacuous or proof).verdict}, but mpmath says `{outcome(problem, bad)}` at {bad}"
    if found and found.counterexample:
        witness = {name: found.counterexample.values[name.name] for name in problem.variables}
        seen = outcome(problem, witness)
        if proof or seen not in ("fails" if found.verdict == "refuted" else "undefined", "unclear"):
            complaint = f"{'proved and ' * bool(proof)}{found.verdict} at {witness}, where mpmath says `{seen}`"
    return Result(KINDS[seed % len(KINDS)].__name__, bool(proof), bool(found), complaint)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("--first", 0), ("--count", 1000), ("--jobs", 1)):
        parser.add_argument(option, type=int, default=default)
    options = parser.parse_args()
    seeds, counts = range(options.first, options.first + options.count), Counter[str]()
    with Workers(options.jobs) as workers:
        for seed, result in zip(seeds, workers.map(trial, seeds, seconds=10), strict=True):
            if isinstance(result, Failure):
                verdict, complaint = f"stopped ({result.kind})", result.details or result.message
            else:
                verdict = "proved" if result.proved else "refuted or undefined" if result.refuted else "unknown"
                verdict, complaint = "DISAGREEMENT" if result.complaint else verdict, result.complaint
                counts[f"{result.kind}: {verdict}"] += 1
            counts[f"all: {verdict}"] += 1
            if complaint:
                problem = random_problem(seed)
                print(f"seed {seed}: {problem.claim}, given {list(problem.premises)}\n  {complaint}", flush=True)
    print("\n".join(f"{count:7} {name}" for name, count in sorted(counts.items())))
    return int(any(counts[f"all: {name}"] for name in ("DISAGREEMENT", "stopped (crash)", "stopped (error)")))


if __name__ == "__main__":
    sys.exit(main())
