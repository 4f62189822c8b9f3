"""Facts about integrals by the classical arguments: Markov, Cauchy-Schwarz, Hölder, Minkowski, Jensen, independence."""

from itertools import combinations, permutations

from proofcheck.search.measure.descent import known_value, unit_for
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.scalars import atoms, by_scalars
from proofcheck.search.measure.shapes import guarded, powers, tidy
from proofcheck.terms import (
    ONE,
    REAL,
    ZERO,
    Term,
    TermError,
    conj,
    conjuncts,
    eq,
    make,
    negate,
    num,
    product,
    substitute,
    var,
)
from proofcheck.terms.calculus import derivative
from proofcheck.terms.reduction import at, normal

HALF = num(ONE.value / 2)


def _point(integral: Term) -> Term:
    return var("[point]", integral.args[0].sort)


def _body(integral: Term) -> Term:
    return normal(at(integral, _point(integral)))


def _with_known_values(draft: Draft, term: Term) -> Term:
    values = {each: known_value(draft, each) for each in atoms(term, of=("integral",))}
    return substitute(term, {each: value for each, value in values.items() if value is not None})


def markov(draft: Draft, integrals: list[Term]) -> None:
    """Where u is beyond a threshold, a function of u is likely to be beyond its value at the threshold."""
    for event, other in permutations(integrals, 2):
        x, (guard, value) = _point(event), guarded(_body(event))
        for relation in conjuncts(guard) if value is ONE else ():
            if relation.op in ("le", "lt", "ge", "gt"):
                for varying, threshold in (relation.args, relation.args[::-1]):
                    varying = _with_known_values(draft, varying)
                    inner = dict.fromkeys((varying, *(varying.args if varying.op == "abs" else ())), threshold)
                    least = substitute(_with_known_values(draft, guarded(_body(other))[1]), inner)
                    if x not in threshold.free and x not in least.free and least is not ONE:
                        draft.guess("monotonicity", ONE, other, -least, event)


def _weight(draft: Draft, mixed: Term, left: Term, right: Term) -> Term | None:
    """The weight at which the first integrand is a geometric mean of the others, as far as exponents tell."""
    k, f, g = (powers(guarded(_body(each))[1]) for each in (mixed, left, right))
    rows = [(k.get(base, ZERO), f.get(base, ZERO), g.get(base, ZERO)) for base in {**k, **f, **g}]
    weight = next(((tidy((a - c) / (b - c))) for a, b, c in rows if b is not c), None)
    if weight is None or (weight.op == "num" and not 0 < weight.value < 1):
        return None
    balanced = conj(weight >= 0, weight <= 1, *(eq(a, weight * b + (1 - weight) * c) for a, b, c in rows))
    return weight if by_scalars(draft, balanced) else None


def _undecided_edge(draft: Draft, weight: Term) -> Term | None:
    """Hölder's inequality is for weights strictly between 0 and 1, so an end that is allowed is a case of its own."""
    edges = (eq(weight, end) for end in (1, 0))
    return next((edge for edge in edges if not by_scalars(draft, negate(edge)) and not by_scalars(draft, edge)), None)


def means(draft: Draft, targets: list[Term], sources: list[Term], *, first_only: bool = False) -> bool:
    """Bound each target by a geometric mean of two sources."""
    found = False
    for mixed in targets:
        for left, right in combinations([each for each in sources if each is not mixed], 2):
            if (weight := _weight(draft, mixed, left, right)) is HALF:
                found |= draft.guess("cauchy_schwarz", mixed, left, right)
            elif weight is not None and (edge := _undecided_edge(draft, weight)) is not None:
                draft.session.splits.append(edge)
            elif weight is not None:
                found |= draft.guess("holder", mixed, left, right, weight)
            if found and first_only:
                return True
    return found


def minkowski(draft: Draft, integrals: list[Term], *, only_first: bool = False) -> None:
    raised = [(each, body.args[1]) for each in integrals if (body := guarded(_body(each))[1]).op == "pow"]
    for whole, exponent in raised:
        if only_first and whole is not integrals[0]:
            return
        for left, right in combinations([each for each, own in raised if own is exponent and each is not whole], 2):
            draft.guess("minkowski", whole, left, right, exponent)


def jensen(draft: Draft, integrals: list[Term]) -> None:
    """A function that lies on one side of its tangent at the mean has its integral on that side of its value there."""
    y = var("[value]", REAL)
    for outer, mean in permutations(integrals, 2):
        if _point(mean) not in guarded(_body(mean))[1].free:
            continue
        function = substitute(guarded(_body(outer))[1], {guarded(_body(mean))[1]: y})
        if _point(outer) in function.free or y not in function.free or (unit := unit_for(draft, mean)) is None:
            continue
        if function.op == "apply" and function.args[1:] == (y,):
            draft.guess("jensen", outer, mean, function.args[0])
            continue
        centre = mean if unit[1] is ONE else mean / unit[1]
        try:
            value, slope = (substitute(each, {y: centre}) for each in (function, derivative(function, y)))
        except TermError:
            continue
        for sign in (ONE, num(-1)):
            if draft.guess("monotonicity", sign, outer, -sign * slope, mean, sign * (slope * centre - value), unit[0]):
                break


def independent_factors(draft: Draft, integral: Term) -> bool:
    """Split the expectation of a product of functions of two independent variables."""
    x, body, y = _point(integral), _body(integral), var("[value]", REAL)
    factors = body.args if body.op == "mul" else ()
    if guarded(body)[1] is ONE:
        factors = tuple(make("ite", each, 1, 0) for each in conjuncts(body.args[0])) if body.args else ()
    elif body.op == "exp":
        factors = tuple(make("exp", each) for each in _summands(body.args[0]))
    for fact in [fact for fact in draft.facts if fact.op == "same" and fact.args[0].op == "image"]:
        joint = fact.args[0]
        if joint.args[1] is not integral.args[1] or (pair := normal(at(joint, x))).op != "pair":
            continue
        sides = [
            [found for f in factors if x not in (found := substitute(f, {value: y})).free and y in found.free]
            for value in pair.args
        ]
        if all(sides) and sum(map(len, sides)) == len(factors):
            left, right = (make("lambda", y, product(side)) for side in sides)
            whole = normal(make("integral", x, joint.args[1], at(left, pair.args[0]) * at(right, pair.args[1])))
            if draft.law("independence", joint, left, right):
                return whole is integral or draft.law("linearity", integral, ONE, whole)
    return False


def _summands(term: Term) -> list[Term]:
    if term.op == "mul" and term.args[-1].op == "add":
        return [product([*term.args[:-1], each]) for each in term.args[-1].args]
    return list(term.args) if term.op == "add" else [term]
