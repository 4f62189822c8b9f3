"""Polynomial inequalities that are too large for the solver at a glance."""

from functools import partial
from itertools import combinations

from flint import fmpq, fmpq_mat

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.subdivision import subdivides
from proofcheck.search.proving.abstraction import Axioms, scalar_subterms
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.forms import ORDERS, Forms, slack
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.variables import in_new_variables
from proofcheck.terms import FUNCTIONS, Term, fresh, is_scalar_node, num, substitute, total

SUBDIVISION_WORK = 30_000


def by_coefficients(goal: Goal, search: Search) -> Proof | None:
    forms = Forms(goal, search.budget)
    if any(atom.op in ("exp", "log") for atom in forms.atoms(*dict(forms.core.factors))):
        return None
    found, work = subdivides(forms.algebra, goal.claim, min(SUBDIVISION_WORK, search.budget.left // 3))
    search.budget.spend(2 * work)
    return {"rule": "subdivision"} if found else None


def _facets(forms: Forms, unknowns: tuple[Term, ...]) -> list[tuple[Term, list[fmpq]]]:
    """The linear facts, each with the coefficients of its slack: the constant, then one for each unknown."""
    rows = {}
    for fact in forms.goal.facts:
        if fact.op in ORDERS and set(fact.free) <= set(unknowns) and (table := forms.linear(slack(fact))):
            rows[tuple(table.get(key, fmpq(0)) for key in (None, *unknowns))] = fact
    return [(fact, list(row)) for row, fact in rows.items()]


def by_coordinates(goal: Goal, search: Search) -> Proof | None:
    """Take the slacks of linear facts as the variables: those of a simplex, or else of a cone."""
    forms, unknowns = Forms(goal, search.budget), goal.claim.free
    facets, size = _facets(forms, unknowns), len(unknowns)
    if forms.strict or not 2 <= size <= 5 or any(atom.op != "var" for atom in forms.atoms(*dict(forms.core.factors))):
        return None
    one = (None, [fmpq(1)] + [fmpq(0)] * size)
    facets.sort(key=lambda facet: -sum(map(bool, facet[1])))
    choices = [*combinations(facets, size + 1), *((*cone, one) for cone in combinations(facets, size))]
    for choice in choices[:8]:
        matrix = fmpq_mat([row for _, row in choice])
        if not matrix.det() or min((inverse := matrix.inv()).tolist()[0]) < 0:
            continue
        back: dict[Term, Term] = {}
        facts = []
        for fact, row in choice:
            new = fresh("t", [*goal.variables, *back])
            back[new] = total(num(fraction(c)) * v for c, v in zip(row, (num(1), *unknowns), strict=True) if c)
            facts.append(new > 0 if fact is None or fact.op in ("lt", "gt") else new >= 0)
        scale, *tops = (
            total(num(fraction(c)) * t for c, t in zip(row, back, strict=True) if c) for row in inverse.tolist()
        )
        forward = {old: top / scale for old, top in zip(unknowns, tops, strict=True)}
        lemma = Goal((*facts, scale > 0), substitute(forms.term(forms.core), forward) >= 0)
        if proof := in_new_variables(goal, lemma, back, partial(by_coefficients, search=search), search):
            return proof
    return None


def by_solver(goal: Goal, search: Search, work: int, solvers: tuple[str, ...]) -> Proof | None:
    """The solver again, with more work and in other variable orders, where it sees the whole problem."""
    facts = connected(goal)
    nodes = scalar_subterms(goal.claim, *facts)
    if any(node.free and node.op in FUNCTIONS and node.op not in ("sqrt", "abs", "min", "max") for node in nodes):
        return None
    forms = Forms(Goal(facts, goal.claim), search.budget)
    axioms = Axioms(forms)
    if axioms.positives and all(map(is_scalar_node, nodes)):
        return None
    return solved(goal, search.budget, axioms.constants(), facts=facts, work=work, solvers=solvers)
