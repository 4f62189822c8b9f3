"""Candidates from z3's models. It sees exp, log and the like as free values, so a model may well be spurious."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from proofcheck.kernel import Goal
from proofcheck.kernel.pointwise import setting
from proofcheck.kernel.smt import query
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import Point, constant
from proofcheck.search.proving.arithmetic import answers, charge
from proofcheck.search.sampling import complete, plan
from proofcheck.terms import INT, Obligation, Term, conjuncts, defined, num, sqrt


def models(obligation: Obligation, work: int, budget: Budget) -> Iterator[Point]:
    """Points at which the solver believes the claim to be false, and to be undefined."""
    start, meaningful = setting(*obligation.premises), defined(obligation.claim)
    variables = obligation.variables
    stages = plan(conjuncts(*obligation.premises), variables)
    for goal in (start.given(meaningful).showing(obligation.claim), start.showing(meaningful)):
        at = model(goal, any(v.sort == INT for v in variables), work, budget)
        if at is not None and (point := complete(stages, Random(0), budget, 0, at)):
            yield point
        if at is not None and all(v in at for v in variables):
            yield Point(at)


def model(goal: Goal, integers: bool, work: int, budget: Budget) -> dict[Term, Term] | None:
    problem = query(goal)
    charge(problem.algebra, budget)
    solvers = ("smt", "nlsat") if integers else ("nlsat", "smt")
    for _, answer in () if problem.is_settled else answers(problem, solvers, work, budget, integers=integers):
        if answer.status == "unsat":
            break
        if answer.status == "sat":
            model = answer.model
            values = {each.name().removeprefix("i"): model.eval(each(), True) for each in model if not each.arity()}
            atoms = {problem.algebra.atoms[g]: values[name] for g, name in problem.names.items() if name in values}
            return {v: exact for v, value in atoms.items() if v.op == "var" and (exact := _constant(value)) is not None}
    return None


def _constant(value: Any) -> Term | None:
    """A solver's number: exact if it is rational or quadratic, else a close fraction."""
    import z3

    if not z3.is_algebraic_value(value):
        short = (z3.is_rational_value(value) or z3.is_int_value(value)) and len(value.as_string()) < 1000
        return num(Fraction(value.as_string())) if short else None
    near = value.approx(20).as_fraction()
    coefficients = [num(Fraction(each.as_string())) for each in value.poly()]
    if len(coefficients) != 3:
        return num(near)
    c, b, a = coefficients
    roots = [folded((-b + sign * sqrt(b**2 - 4 * a * c)) / (2 * a)) for sign in (1, -1)]
    return min(roots, key=lambda root: abs(constant(root) - near))
