"""Changes of variable: scaling one out, naming a subterm, and relaxing integers to reals."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, permutations
from math import lcm

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.logic import instantiated
from proofcheck.search.numeric import Point, cost, function
from proofcheck.search.numeric import value as value_at
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_real_power, scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, connected, solved
from proofcheck.search.proving.equations import zeros
from proofcheck.search.proving.forms import ORDERS, Forms, slack
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover
from proofcheck.search.sampling import looks_false, points
from proofcheck.terms import (
    INT,
    REAL,
    Term,
    conjuncts,
    defined,
    fresh,
    is_scalar_node,
    make,
    num,
    substitute,
    variables,
)

Change = dict[Term, tuple[Term, Term, Term]]
"""For an old variable: the new one, the old in terms of the new, and the new in terms of the old."""


def changed(goal: Goal, change: Change, search: Search) -> Goal:
    """The goal in the new variables, with each inequality reduced to its undecided factors."""
    moved = Goal(connected(goal), goal.claim).replacing({old: parts[1] for old, parts in change.items()})
    algebra = Forms(goal, search.budget).algebra
    facts = [
        make(op, new, 0) for new, _, back in change.values() for op in ("gt", "ge") if algebra.truth(make(op, back, 0))
    ]
    for fact in sorted(moved.facts, key=lambda fact: (len(fact.free), fact.depth)):
        if fact.op in (*ORDERS, "ne", "eq") and any(new in fact.free for new, _, _ in change.values()):
            forms = Forms(Goal(tuple(facts), fact), search.budget)
            if forms.algebra.truth(fact):
                continue
            if fact.op in ORDERS and not forms.algebra.normal(slack(fact)).guards:
                fact = forms.positive(forms.term(forms.core))
        facts.append(fact)
    forms = Forms(Goal(tuple(facts), moved.claim), search.budget)
    return Goal(conjuncts(*facts), forms.positive(forms.term(forms.core)) if goal.claim.op in ORDERS else moved.claim)


def in_new_variables(goal: Goal, lemma: Goal, back: dict[Term, Term], prover: Prover, search: Search) -> Proof | None:
    """Prove the lemma, and the goal as its instance at the values `back`."""
    then = apply_lemma(goal, lemma, back, search)
    proof = then and prover(lemma)
    return proof and steps.instance(lemma, proof, back, then)


def apply_lemma(
    goal: Goal, lemma: Goal, at: dict[Term, Term], search: Search, then: Prover | None = None
) -> Proof | None:
    """Given the lemma's instance as a fact, discharge its premises and go on from its conclusion."""
    fact = instantiated(lemma, at)
    given = goal.given(fact)
    finish = then or (lambda last: solved(last, search.budget, facts=connected(last), work=EFFORT))
    if not lemma.facts:
        return finish(given)
    premises, conclusion = fact.args

    def without(subgoal: Goal, prover: Prover) -> Proof | None:
        return steps.only(subgoal, [other for other in subgoal.facts if other is not fact], prover)

    if looks_false(goal.showing(premises), search.budget):
        return None
    if (proof := without(given.showing(premises), search.evident)) is None:
        return None
    rest = without(given.given(premises, conclusion), finish)
    return steps.having([(premises, proof), (conclusion, {"rule": "detach", "fact": fact})], rest)


def _changes(forms: Forms) -> Iterator[Change]:
    goal, signs = forms.goal, forms.algebra.signs
    free = [v for v in goal.claim.free if v.sort == REAL]
    nodes = scalar_subterms(goal.claim)
    in_exponents = variables(*(n.args[-1] for n in nodes if n.op in ("exp", "sin", "cos") or is_real_power(n)))
    scaling = [v for v in free if v not in in_exponents]
    t = fresh("t", goal.variables)

    def scaled(group: list[Term], unit: Term) -> Change:
        change: Change = {}
        for old in group:
            new = fresh("t", [*goal.variables, *(parts[0] for parts in change.values())])
            change[old] = (new, new * unit, old / unit)
        return change

    units = [v for v in scaling if 0 not in signs.of(forms.value(v))]
    if len(scaling) > 2 and units:
        yield scaled([v for v in scaling if v is not units[-1]], units[-1])
    inner = [n.args[n.op == "pow" and not n.args[0].free] for n in nodes if n.op in ("exp", "log") or is_real_power(n)]
    ratios = [x / y for x, y in permutations(free[:4], 2) if 0 not in signs.of(forms.value(y))]
    powers = [node for node in nodes if is_real_power(node) and node.args[0].op == "var"]
    for value in dict.fromkeys([*inner, *ratios, *powers, *(x - y for x, y in permutations(in_exponents[:3], 2))]):
        for old in [v for v in value.free if v in free][:2] if len(value.free) > 1 else ():
            if value in powers:
                solutions = (
                    [t ** (1 / value.args[1])] if old is value.args[0] and signs.of(forms.value(old)) == {1} else []
                )
            else:
                solutions = zeros(forms, value - t, old, depth=0)
            if len(solutions) == 1 and forms.algebra.truth(defined(substitute(solutions[0], {t: value}))):
                yield {old: (t, solutions[0], value)}


def _separates(goal: Goal, change: Change, samples: list[Point], search: Search) -> bool:
    """After the change, does some other variable seem to enter the slack only through a factor?"""
    moved = substitute(slack(goal.claim), {old: parts[1] for old, parts in change.items()})
    run = function(moved, *moved.free)
    search.budget.spend(40 * cost(moved))
    rows = [{**point.floats, **{new: value_at(back, point) for new, _, back in change.values()}} for point in samples]
    for variable in variables(*(back for _, _, back in change.values())):
        gaps = []
        for one, other in combinations(rows, 2) if variable in moved.free else ():
            # Only the new variables and this one take the other point's values.
            fresh_values = {new: other[new] for new, _, _ in change.values()}
            corners = [
                one,
                one | fresh_values | {variable: other[variable]},
                one | fresh_values,
                one | {variable: other[variable]},
            ]
            a, b, c, d = (run(*(corner[v] for v in moved.free)) for corner in corners)
            gaps.append(abs(a * b - c * d) > 1e-6 * (abs(a * b) + abs(c * d)) + 1e-18)
        if variable not in change and not any(gaps):
            return True
    return False


def by_fewer_variables(goal: Goal, search: Search) -> Proof | None:
    if len(goal.claim.free) < 2 or not all(map(is_scalar_node, scalar_subterms(goal.claim))):
        return None
    forms = Forms(goal, search.budget)
    monomials = [powers for p, _ in forms.core.factors for _, powers in forms.monomials(p)]
    degrees = {sum(k for g, k in powers if forms.algebra.atoms[g].free) for powers in monomials}
    if len(degrees) == 1 and all(0 in forms.algebra.signs.of(forms.value(v)) for v in goal.claim.free):
        # The claim seems homogeneous, and scaling needs a variable that is not zero.
        unit = goal.claim.free[-1]
        negative = partial(steps.cases, on=unit < 0, yes=search.prove, no=search.prove)
        return steps.cases(goal, unit > 0, search.prove, negative) if len(forms.core.factors) == 1 else None
    samples = list(points(goal.facts, search.budget, also=(goal.claim,), count=12))[-4:]
    for _, change in zip(range(24), _changes(forms), strict=False):
        if not _separates(goal, change, samples, search):
            continue
        lemma = changed(goal, change, search)
        back = {new: value for new, _, value in change.values()}
        if len(lemma.claim.free) < len(goal.claim.free):
            return in_new_variables(goal, lemma, back, search.venture, search)
    return None


def by_naming_roots(goal: Goal, search: Search) -> Proof | None:
    """Where a variable has a root, let the root be the variable."""
    forms, orders = Forms(goal, search.budget), dict[Term, int]()
    for atom in forms.atoms(*dict(forms.core.factors)):
        if atom.op == "pow" and atom.args[0].op == "var" and atom.args[0].sort == REAL and atom.args[1].op == "num":
            orders[atom.args[0]] = lcm(orders.get(atom.args[0], 1), atom.args[1].value.denominator)
    change: Change = {}
    for old, order in orders.items():
        new = fresh("t", [*goal.variables, *(parts[0] for parts in change.values())])
        change[old] = (new, new**order, old ** num(Fraction(1, order)))
    if not change or max(orders.values()) > 6:
        return None
    lemma = changed(goal, change, search)
    return in_new_variables(goal, lemma, {new: back for new, _, back in change.values()}, search.venture, search)


def by_relaxing(goal: Goal, search: Search) -> Proof | None:
    """Let the integers be reals, keeping that n > 0 means n >= 1."""
    integers = [v for v in Goal(connected(goal), goal.claim).variables if v.sort == INT]
    if not integers or any(node.op in ("factorial", "binomial", "apply") for node in scalar_subterms(goal.claim)):
        return None
    lemmas = []
    for fact in goal.facts:
        if fact.op in ("lt", "gt") and all(arg.sort == INT for arg in fact.args):
            lemmas.append((slack(fact) >= 1, {"rule": "smt", "facts": [fact], "axioms": [["discrete", *fact.args]]}))
    wider = goal.given(*(fact for fact, _ in lemmas))
    kept = [fact for fact in connected(wider) if all(map(is_scalar_node, scalar_subterms(fact)))]
    relax = partial(steps.generalize, terms=integers, prover=search.prove)
    return steps.having(lemmas, steps.only(wider, kept, relax))
