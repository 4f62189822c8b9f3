"""Sines and cosines of an unbounded variable: only its phase matters to them."""

import math
from fractions import Fraction

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.enclosure import box_of
from proofcheck.kernel.intervals import LINE
from proofcheck.kernel.logic import rewritten
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import constant
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import solved
from proofcheck.search.proving.boxes import prove_by_boxes
from proofcheck.search.proving.univariate.direct import by_sweep
from proofcheck.search.proving.univariate.reductions import generalised
from proofcheck.search.sampling import looks_false
from proofcheck.terms import PI, Term, TermError, conj, eq, fresh, make, num, substitute, subterms
from proofcheck.terms.calculus import derivative

MAX_TURNS = 24
NEAR = 8
"""Where the variable also occurs by itself, up to this size it is swept as it stands."""


def _frequencies(goal: Goal, variable: Term) -> dict[Term, Term]:
    """For each trigonometric function of a linear argument, the slope."""
    found = {}
    for node in subterms(goal.claim, *goal.facts):
        if node.op in ("sin", "cos", "tan") and node.free == (variable,):
            try:
                slope = folded(derivative(node.args[0], variable))
            except TermError:
                continue
            if not slope.free and 1e-9 < abs(constant(slope)) < 1e9:
                found[node] = slope
    return found


def has_many_turns(goal: Goal, variable: Term) -> bool:
    """Is the range bounded, but so long that a sweep would meet the same wave again and again?"""
    width = float(box_of(goal.facts).get(variable, LINE).ball.rad())
    return width < math.inf and any(
        width * abs(constant(slope)) > 100 for slope in _frequencies(goal, variable).values()
    )


def by_period(goal: Goal, variable: Term, budget: Budget) -> Proof | None:
    slopes = _frequencies(goal, variable)
    if not slopes or looks_false(goal, budget):
        return None
    first = next(iter(slopes.values()))
    first = first if constant(first) > 0 else folded(-first)
    ratios = {
        node: Fraction(constant(slope) / constant(first)).limit_denominator(100) for node, slope in slopes.items()
    }
    turns = math.lcm(*(ratio.denominator for ratio in ratios.values()))
    if turns * max(map(abs, ratios.values())) > MAX_TURNS:
        return None
    period = folded(2 * turns * PI / first)
    count = make("floor", variable / period)
    phase, name = variable - period * count, fresh("phase", [goal.claim, *goal.facts])

    def shifted(rest: Goal, nodes: list[Term]) -> Proof | None:
        if not nodes:
            inside = conj(phase >= 0, phase <= period)
            return steps.have(
                rest,
                inside,
                lambda bounds: solved(bounds, budget, facts=()),
                lambda bounded: generalised(bounded, phase, name, budget, finish),
            )
        old, new = nodes[0], substitute(nodes[0], {variable: phase})
        k = num(ratios[old] * turns) * count
        needed = [fact for fact in rest.facts if old.op == "tan" and fact.op == "ne"]
        axioms = [("whole_turns", k), ("angle_sum", new.args[0], 2 * PI * k)]
        proof = solved(rest.showing(eq(old, new)), budget, axioms, facts=needed)
        after = rewritten(rest, old, new)
        then = proof and steps.only(
            after, [f for f in after.facts if f is not eq(old, new)], lambda g: shifted(g, nodes[1:])
        )
        return steps.rewrite(old, new, proof, then)

    def finish(lemma: Goal) -> Proof | None:
        return prove_by_boxes(lemma, budget) if variable in lemma.claim.free else by_sweep(lemma, name, budget)

    nodes = sorted(slopes, key=lambda node: node.op != "tan")  # a tangent needs the facts about its cosine
    if variable not in substitute(goal.claim, dict.fromkeys(slopes, name)).free:
        return shifted(goal, nodes)

    if box_of(goal.facts).get(variable, LINE).ball.is_finite():
        return None

    def beyond(edge: Term, otherwise: steps.Prover) -> steps.Prover:
        return lambda rest: steps.cases(rest, edge, lambda far: shifted(far, nodes), otherwise)

    return beyond(variable >= NEAR, beyond(variable <= -NEAR, lambda near: by_sweep(near, variable, budget)))(goal)
