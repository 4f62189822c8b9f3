"""Using the shape of a whole goal: making it homogeneous, or parting it into goals in one variable each."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import inf, isclose, isfinite, log2

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.polynomials import Monomial
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import Point, function, summands, value
from proofcheck.search.proving import steps
from proofcheck.search.proving.arithmetic import by_signs, connected, solved
from proofcheck.search.proving.equations import replace
from proofcheck.search.proving.forms import ORDERS, Forms, greater_first, slack
from proofcheck.search.proving.ranges import by_forgetting
from proofcheck.search.proving.roots import centre_of
from proofcheck.search.proving.search import Search
from proofcheck.search.sampling import looks_false, points
from proofcheck.search.scales import simplest
from proofcheck.terms import REAL, Term, TermError, conj, conjuncts, defined, make, num, substitute, total
from proofcheck.terms.calculus import derivative


def _degree(monomial: Monomial) -> int:
    return sum(exponent for _, exponent in monomial[1])


def by_homogenising(goal: Goal, search: Search) -> Proof | None:
    """Given q = 1 for a homogeneous q, multiply each part of the polynomial by the power of q that it lacks."""
    equations = [fact for fact in connected(goal) if fact.op == "eq"]
    if len(equations) != 1:
        return None
    others = tuple(fact for fact in goal.facts if fact.op != "eq")
    forms = Forms(Goal(others, goal.claim), search.budget)
    gap = forms.undecided(forms.value(equations[0].args[0] - equations[0].args[1]))
    polynomials = [p for p, _ in (*forms.core.factors, *gap.factors)]
    if len(gap.factors) != 1 or len(polynomials) != 2 or any(atom.op != "var" for atom in forms.atoms(*polynomials)):
        return None
    claimed, constraint = map(forms.monomials, polynomials)
    degrees = sorted({_degree(monomial) for monomial in constraint})
    top, step = max(map(_degree, claimed)), degrees[-1] - degrees[0]
    if len(degrees) != 2 or degrees[-1] == 1 or any((top - _degree(monomial)) % step for monomial in claimed):
        return None
    upper, lower = (forms.sum(m for m in constraint if _degree(m) == degree) for degree in degrees[::-1])
    one = upper / -lower
    parts = [
        forms.sum([(c * forms.core.scale, powers)]) * one ** ((top - _degree((c, powers))) // step)
        for c, powers in claimed
    ]
    homogeneous = forms.positive(total(parts))
    if not forms.algebra.truth(defined(one)) or looks_false(Goal(others, homogeneous), search.budget):
        return None
    justify, finish = partial(solved, budget=search.budget), partial(by_signs, budget=search.budget)
    conclude = partial(replace, old=one, new=one**0, justify=justify, then=finish)
    return steps.have(goal, homogeneous, partial(steps.only, facts=others, prover=search.venture), conclude)


def _scaling(term: Term, point: Point) -> Fraction | None:
    """The degree, if the term seems positive and homogeneous."""
    run = function(term, *term.free)
    one, two, four = (run(*(factor * point.floats[v] for v in term.free)) for factor in (1, 2, 4))
    if not (one > 0 and two > 0 and isclose(two * two, one * four)):
        return None
    return Fraction(log2(two / one)).limit_denominator(6)


def by_scaling(goal: Goal, search: Search) -> Proof | None:
    """Between homogeneous sides of unlike degrees, let a homogeneous constraint make up the difference."""
    free = set(goal.claim.free)
    constraints = [f for f in goal.facts if f.op in ("eq", "le", "ge") and set(f.free) == free and f.depth > 2]
    if len(constraints) != 1 or len(free) < 2 or search.depth or goal.claim.op not in ("le", "ge"):
        return None
    (constraint,) = constraints
    others = tuple(fact for fact in goal.facts if fact is not constraint)
    point = next(points(goal.facts, search.budget, count=1), None)
    large, small = greater_first(goal.claim)
    sides = (large, small, *constraint.args)
    degrees = [degree for side in sides if point and (degree := _scaling(side, point)) is not None]
    if len(degrees) < 4 or degrees[0] == degrees[1] or degrees[2] == degrees[3]:
        return None
    share = (degrees[0] - degrees[1]) / (degrees[2] - degrees[3])
    top, bottom = constraint.args if share > 0 else constraint.args[::-1]
    up, down = share.denominator, abs(share.numerator)
    needed = conj(*(side > 0 for side in sides), large**up * bottom**down >= small**up * top**down)
    if max(up, down) > 3 or looks_false(Goal(others, needed), search.budget):
        return None
    abstractly = partial(steps.generalize, terms=sides, prover=search.evident)
    rest = steps.only(goal.given(needed), conjuncts(constraint, needed), abstractly)
    proof = rest and steps.only(goal.showing(needed), others, search.venture)
    return proof and steps.having([(needed, proof)], rest)


def _separated(term: Term) -> dict[Term, Term] | None:
    """For a sum of terms in one variable each: the part in each variable."""
    parts: dict[Term, list[Term]] = {}
    for sign, summand in _spread(term):
        if len(summand.free) > 1:
            return None
        for variable in summand.free:
            parts.setdefault(variable, []).append(summand if sign > 0 else -summand)
    return {variable: total(terms) for variable, terms in parts.items()}


def _spread(term: Term) -> Iterator[tuple[int, Term]]:
    """The summands, with a constant factor or divisor taken inside a sum."""
    for sign, part in summands(term):
        inner = [arg for arg in part.args if arg.free]
        if (
            part.op in ("mul", "div")
            and len(inner) == 1
            and inner[0].op == "add"
            and (part.op == "mul" or inner[0] is part.args[0])
        ):
            yield from ((sign * own, substitute(part, {inner[0]: piece})) for own, piece in _spread(inner[0]))
        else:
            yield sign, part


def by_multiplier(goal: Goal, search: Search) -> Proof | None:
    """For a sum of functions of one variable each, under a constraint of that kind: bound each by its tangent.

    The tangents touch where the variables are equal and the constraint is tight.
    """
    parts = _separated(slack(goal.claim))
    if parts is None or len(parts) < 2 or any(variable.sort != REAL for variable in parts):
        return None
    first = next(iter(parts))
    for fact in goal.facts:
        if fact.op not in (*ORDERS, "eq") or set(fact.free) != set(parts):
            continue
        gap = fact.args[0] - fact.args[1]
        if (limits := _separated(gap)) is None:
            continue
        forms = Forms(Goal((), goal.claim), search.budget)
        if (centre := centre_of(forms, fact)) is not None:
            try:
                rate = derivative(parts[first], first) / derivative(limits[first], first)
            except TermError:
                return None
            multiplier = forms.tidy(folded(rate, {first: centre}))
            tilted = {v: parts[v] - multiplier * limits[v] for v in parts}
            bounds = conj(*(part >= forms.tidy(substitute(part, {v: centre})) for v, part in tilted.items()))
            if looks_false(goal.showing(conj(defined(bounds), bounds)), search.budget):
                continue
            abstractly = partial(steps.generalize, terms=_pieces(*goal.claim.args, gap), prover=search.evident)
            if rest := steps.only(goal.given(bounds), conjuncts(fact, bounds), abstractly):
                proof = steps.each(goal.showing(bounds), lambda one: by_forgetting(one, search) or search.venture(one))
                return proof and steps.having([(bounds, proof)], rest)
    return None


def by_separating(goal: Goal, search: Search) -> Proof | None:
    """f(x) + g(y) >= 0 from f(x) >= c >= -g(y), for the simplest c that the samples allow."""
    parts = _separated(slack(goal.claim))
    if parts is None or len(parts) != 2:
        return None
    first = next(iter(parts.values()))
    rest = slack(goal.claim) - first
    samples = list(points(goal.facts, search.budget, also=(goal.claim,), count=48))
    low = max((v for point in samples if isfinite(v := -value(rest, point))), default=inf)
    high = min((v for point in samples if isfinite(v := value(first, point))), default=-inf)
    if not low <= high:
        return None
    level = num(simplest(Fraction(low), Fraction(high)))
    bounds = conj(
        make("gt" if goal.claim.op in ("lt", "gt") else "ge", first, level),
        Forms(goal, search.budget).tidy(rest) >= -level,
    )
    abstractly = partial(steps.generalize, terms=_pieces(*goal.claim.args), prover=search.evident)
    return steps.have(goal, bounds, search.venture, lambda last: search.evident(last) or abstractly(last))


def _pieces(*terms: Term) -> list[Term]:
    """What the terms are linear combinations of, variables aside."""
    found = []
    for term in terms:
        varying = [arg for arg in term.args if arg.free]
        scaled = len(varying) == 1 and (term.op == "mul" or (term.op == "div" and varying[0] is term.args[0]))
        found += _pieces(*varying) if scaled or term.op in ("add", "neg") else [term] if varying else []
    return found
