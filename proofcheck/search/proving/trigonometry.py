"""Trigonometric formulas as polynomial ones: every angle is built from a few basic ones by the addition formulas."""

import math
from fractions import Fraction
from itertools import combinations_with_replacement

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import fraction
from proofcheck.kernel.polynomials import Ratio
from proofcheck.search.budget import Budget
from proofcheck.search.proving.abstraction import scalar_subterms
from proofcheck.search.proving.arithmetic import EFFORT, Instance, connected, solved
from proofcheck.search.proving.forms import Forms
from proofcheck.terms import INT, ONE, PI, Term, num, total

MAX_MULTIPLE = 12
MAX_INSTANCES = 30
INVERSES = ("asin", "acos", "atan")


def _summands(forms: Forms, angle: Term) -> dict[Term, Fraction]:
    """The angle as a rational combination of terms."""
    value = forms.value(angle)
    sums = [(p, k) for p, k in value.factors if k == 1 and len(forms.monomials(p)) > 1][:1]
    rest = forms.term(Ratio(value.scale**0, tuple(factor for factor in value.factors if factor not in sums)))
    if not sums:
        return {rest: fraction(value.scale)} if value.scale else {}
    return {
        forms.tidy(rest * forms.sum([(scale**0, powers)])): fraction(scale * value.scale)
        for scale, powers in forms.monomials(sums[0][0])
    }


def _instances(angles: list[Term], forms: Forms) -> list[Instance]:
    combinations = [_summands(forms, angle) for angle in angles]
    steps: dict[Term, Fraction] = {}
    for unit, weight in (pair for combination in combinations for pair in combination.items()):
        step = steps.get(unit, weight)
        steps[unit] = Fraction(
            math.gcd(step.numerator, weight.numerator), math.lcm(step.denominator, weight.denominator)
        )
    found: list[Instance] = []
    for combination in combinations:
        parts = [num(weight) * unit for unit, weight in combination.items()]
        found += [("angle_sum", total(parts[:i]), parts[i]) for i in range(1, len(parts))]
        for unit, weight in combination.items():
            basic, multiple = num(steps[unit]) * unit, int(abs(weight) / steps[unit])
            if unit in (PI, ONE) or multiple > MAX_MULTIPLE:
                found.append(("pythagoras", num(weight) * unit))
                continue
            found += [("pythagoras", basic), *(("angle_sum", k * basic, basic) for k in range(1, multiple))]
            count = forms.tidy(basic / (2 * PI))
            found += [("whole_turns", count)] if count.sort == INT else []
    return list(dict.fromkeys(found))


def _by_arctangent_sums(goal: Goal, facts: tuple[Term, ...], budget: Budget) -> Proof | None:
    slopes = [node.args[0] for node in scalar_subterms(goal.claim) if node.op == "atan"]
    pairs = combinations_with_replacement(slopes, 2) if 2 <= len(slopes) <= 3 else ()
    return next((proof for pair in pairs if (proof := solved(goal, budget, [("atan_sum", *pair)], facts=facts))), None)


def by_trigonometry(goal: Goal, budget: Budget) -> Proof | None:
    facts = connected(goal)
    nodes = scalar_subterms(goal.claim, *facts)
    angles = [node.args[0] for node in nodes if node.op in ("sin", "cos", "tan")]
    inverses = [node for node in nodes if node.op in INVERSES]
    if proof := _by_arctangent_sums(goal, facts, budget):
        return proof
    if not angles and not (inverses and goal.claim.op == "eq"):
        return None
    forms = Forms(Goal(facts, goal.claim), budget)
    known: list[Instance] = [("inverse_angle", node) for node in inverses]
    known += [("enclosure", PI, 16)] if PI in nodes else []
    rounds = [known + [("pythagoras", angle) for angle in angles], known + _instances(angles, forms)] if angles else []
    if inverses and goal.claim.op == "eq":
        sides = goal.claim.args
        rounds.append([*known, ("same_angle", *sides), *_instances([*angles, *sides], forms)])
    for instances in rounds:
        if len(instances) <= MAX_INSTANCES and (proof := solved(goal, budget, instances, facts=facts, work=EFFORT)):
            return proof
    return None
