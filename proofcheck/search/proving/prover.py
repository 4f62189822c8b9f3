"""The order in which the strategies are tried."""

from collections.abc import Callable, Sequence
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import rewritten
from proofcheck.kernel.solver import SOLVERS
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint
from proofcheck.search.proving import constraints, matching, polynomials, reductions, splitting, steps, variables
from proofcheck.search.proving.abstraction import by_abstraction, mutual_rounds, tangent_rounds
from proofcheck.search.proving.advice import advised
from proofcheck.search.proving.arithmetic import EFFORT, by_signs, connected, solved
from proofcheck.search.proving.boxes import prove_by_boxes
from proofcheck.search.proving.calculus import by_calculus
from proofcheck.search.proving.congruence import by_congruence
from proofcheck.search.proving.equations import by_identity, by_solving, elimination
from proofcheck.search.proving.facts import pruned
from proofcheck.search.proving.forms import ORDERS
from proofcheck.search.proving.integers import by_counting, by_integers
from proofcheck.search.proving.ranges import by_forgetting, interior
from proofcheck.search.proving.roots import by_touching
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.signs import settle_signs
from proofcheck.search.proving.trigonometry import by_trigonometry
from proofcheck.search.proving.univariate import prove_univariate
from proofcheck.search.sampling import looks_false
from proofcheck.terms import TermError

Strategy = Callable[[Goal, Search], Proof | None]


def _plain(strategy: Callable[[Goal, Budget], Proof | None]) -> Strategy:
    return lambda goal, search: strategy(goal, search.budget)


BEFORE_ELIMINATION: list[Strategy] = [
    matching.by_lemma,
    constraints.by_multiplier,
    constraints.by_homogenising,
    constraints.by_scaling,
    by_touching,
]
SIMPLIFICATIONS: list[Strategy] = [
    splitting.by_both_signs,
    by_congruence,
    reductions.by_core,
    by_forgetting,
    reductions.by_factors,
]
STRATEGIES: list[tuple[str, Strategy]] = [
    ("coefficients", polynomials.by_coefficients),
    ("coefficients", polynomials.by_coordinates),
    ("logarithms", reductions.by_logarithms),
    ("a change of variable", variables.by_naming_roots),
    ("squaring", reductions.by_squaring),
    ("tangents", _plain(partial(by_abstraction, rounds=tangent_rounds))),
    ("relaxing integers", variables.by_relaxing),
    ("a change of variable", variables.by_fewer_variables),
    ("logarithms", reductions.by_exponentials),
    ("polynomial arithmetic", partial(polynomials.by_solver, work=EFFORT // 2, solvers=SOLVERS[:3])),
    ("rounding", matching.by_rounding),
    ("library lemmas", partial(matching.by_bounding, named=True)),
    ("calculus", by_calculus),
    ("tangents", _plain(partial(by_abstraction, rounds=mutual_rounds))),
    ("contraposition", splitting.by_contraposition),
    ("separating variables", constraints.by_separating),
    ("cases", splitting.by_either_side),
    ("intervals", _plain(prove_by_boxes)),
    ("library lemmas", matching.by_bounding),
    ("induction", by_integers),
    ("polynomial arithmetic", partial(polynomials.by_solver, work=2 * EFFORT, solvers=SOLVERS)),
    ("tangents", _plain(partial(by_abstraction, rounds=mutual_rounds, work=EFFORT))),
    ("polynomial arithmetic", partial(polynomials.by_solver, work=8 * EFFORT, solvers=SOLVERS[:3])),
]
"""For an inequality whose signs are settled and whose equations are used. Each gives up at once if it is no use."""
OTHER_CLAIMS: list[tuple[str, Strategy]] = [
    ("tangents", _plain(partial(by_abstraction, rounds=mutual_rounds))),
    ("polynomial arithmetic", partial(polynomials.by_solver, work=2 * EFFORT, solvers=SOLVERS)),
]


def evident(goal: Goal, budget: Budget) -> Proof | None:
    """The cheap steps only: for signs and side conditions."""
    if proof := by_signs(goal, budget):
        return proof
    if goal.claim.op == "and":
        return steps.each(goal, partial(evident, budget=budget))
    if goal.claim.op == "implies":
        return steps.suppose(goal, partial(evident, budget=budget))
    if proof := solved(goal, budget, facts=connected(goal)):
        return proof
    if looks_false(goal, budget):
        return None
    lemmas = settle_signs(goal, budget)
    return steps.having(lemmas, by_abstraction(goal.given(*(fact for fact, _ in lemmas)), budget))


def new_search(budget: Budget) -> Search:
    return Search(budget, _attack, partial(evident, budget=budget))


def prove(goal: Goal, budget: Budget, hints: Sequence[Hint] = (), search: Search | None = None) -> Proof | None:
    """A proof of any scalar goal. Raises Exhausted when the budget runs out; the same `search` can then go on."""
    search = search or new_search(budget)
    try:
        return by_identity(goal, search) or advised(goal, hints, search)
    except (TermError, RecursionError):
        return None


def _attack(goal: Goal, search: Search) -> Proof | None:
    budget = search.budget
    if proof := by_signs(goal, budget):
        return proof
    if goal.claim.op == "and":
        return steps.each(goal, search.prove)
    if goal.claim.op == "implies":
        return steps.suppose(goal, search.prove)
    return pruned(goal, budget, partial(_pruned, search=search))


def _pruned(goal: Goal, search: Search) -> Proof | None:
    budget = search.budget
    if proof := solved(goal, budget, facts=connected(goal)):
        return proof
    if looks_false(goal, budget):
        return None
    if lemmas := settle_signs(goal, budget):
        return steps.having(
            lemmas, pruned(goal.given(*(fact for fact, _ in lemmas)), budget, partial(_settled, search=search))
        )
    return _settled(goal, search)


def _settled(goal: Goal, search: Search) -> Proof | None:
    budget = search.budget
    for strategy in BEFORE_ELIMINATION if goal.claim.op in ORDERS else ():
        if proof := strategy(goal, search):
            return proof
    if found := elimination(goal, budget):
        old, new, proof = found
        then = search.prove(rewritten(goal, old, new))
        return steps.rewrite(old, new, proof, then)
    if resolution := splitting.resolution(goal, search):
        return splitting.resolved(goal, *resolution, search)
    if proof := by_abstraction(goal, budget) or prove_univariate(goal, budget):
        return proof
    if proof := by_trigonometry(goal, budget) or by_counting(goal, search) or by_solving(goal, search):
        return proof
    for simplify in (
        SIMPLIFICATIONS
        if goal.claim.op in ORDERS
        else [by_integers, splitting.by_contraposition, splitting.by_connectives]
    ):
        if proof := simplify(goal, search):
            return proof
    if found_interior := interior(goal, search):
        facts, step = found_interior
        then = search.prove(Goal(facts, goal.claim).given(step["inside"]))
        return then and {"rule": "only", "facts": list(facts), "then": {**step, "then": then}}
    if (test := splitting.split_point(goal, search)) is not None:
        return steps.cases(goal, test, search.prove, search.prove)
    for name, strategy in STRATEGIES if goal.claim.op in ORDERS else OTHER_CLAIMS:
        budget.tried[name] = None
        if proof := strategy(goal, search):
            return proof
    return None
