"""Showing that an integral converges, and that a sup or an inf exists."""

from collections.abc import Iterator

from proofcheck.kernel import Goal
from proofcheck.kernel.measure.integrals import ALWAYS_BOUNDED, against_base, unbounded_parts
from proofcheck.kernel.measure.laws import finite, total_mass
from proofcheck.kernel.measure.quantifiers import opened
from proofcheck.search.isolation import folded
from proofcheck.search.measure import classics
from proofcheck.search.measure.descent import as_series, descend, transported, unit_for, weigh
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.instances import instantiate
from proofcheck.search.measure.matching import is_closed
from proofcheck.search.measure.scalars import atoms, holds, is_clutter
from proofcheck.search.measure.shapes import guarded, integer_range, monomial_term, polynomial, under
from proofcheck.terms import INT, ONE, REAL, SIGNS, TRUE, ZERO, Term, exp, make, num, product, subterms, total
from proofcheck.terms.measures import COUNTING, EXTREMA, lebesgue
from proofcheck.terms.reduction import at, member, normal

MOST_MAJORANTS = 4


def _inside(draft: Draft, binder: Term, body: Term) -> tuple[Draft, Term, Term]:
    """A draft at a typical point of the binder's range, the point, and `body` there. It is for guessing only."""
    bound, domain = binder.args[:2]
    point = draft.session.new_point(bound.sort)
    value = normal(at(make("lambda", bound, body), point))
    if binder.op in EXTREMA:
        goal = draft.goal.given(normal(member(point, domain)))
    else:
        goal = opened(draft.goal.showing(make("almost", bound, domain, TRUE)), point, [])
        goal = goal.given(guarded(normal(at(binder, point)))[0])
    inner = Draft(draft.session, Goal(goal.facts, value >= 0))
    instantiate(inner)
    return inner, point, value


def _stated_limits(draft: Draft, term: Term, side: int, moving: frozenset[Term]) -> list[Term]:
    """What the facts give as an upper (`side` is 1) or lower limit of the term, wherever the point moves."""
    found = []
    for fact in draft.facts:
        if fact.op in SIGNS and term in fact.args:
            other, sense = (fact.args[1], side) if fact.args[0] is term else (fact.args[0], -side)
            if sense not in SIGNS[fact.op] and moving.isdisjoint(other.free):
                found.append(other)
    return found


def _stated_value(draft: Draft, term: Term) -> Term | None:
    """The right side of an equation that has this term, which holds an integral, as its left side."""
    stated = (fact.args[1] for fact in draft.facts if fact.op == "eq" and fact.args[0] is term)
    return (
        next((value for value in stated if set(atoms(value)).isdisjoint(atoms(term))), None)
        if atoms(term, of=("integral",))
        else None
    )


def _by_equation(draft: Draft, integral: Term) -> bool:
    if (moved := transported(draft, integral)) is not None:
        return draft.have(finite(moved))
    if not any(node.op == "integral" and not is_closed(node) for node in atoms(integral.args[2])):
        return False
    inner, point, value = _inside(draft, integral, integral.args[2])
    other = _stated_value(inner, value)
    if other is None or point.op != "var":
        return False
    return draft.guess("linearity", integral, ONE, normal(make("integral", point, integral.args[1], other)))


def size(draft: Draft, term: Term, moving: frozenset[Term]) -> Term | None:
    """A guess at a bound for |term| that is free of the moving variables."""
    op, args = term.op, term.args
    if moving.isdisjoint(term.free):
        return folded(make("abs", term))
    ends = [_stated_limits(draft, term, side, moving) for side in (1, -1)]
    if limits := _stated_limits(draft, make("abs", term), 1, moving) or (ends[0] if op == "abs" else []):
        return limits[0]
    if all(ends):
        return folded(make("max", ends[0][0], -ends[1][0]))
    if (value := _stated_value(draft, term)) is not None:
        return size(draft, value, moving)
    if op in ALWAYS_BOUNDED:
        return num(2)
    if op in ("integral", *EXTREMA):
        inner, point, value = _inside(draft, term, args[2])
        most = size(inner, value, moving | {*point.free})
        mass = weigh(draft.aside(TRUE), total_mass(args[1])) if op == "integral" else ONE
        return None if most is None or mass is None or not moving.isdisjoint(mass.free) else folded(most * mass)
    steady = op in ("div", "pow") and moving.isdisjoint(args[1].free)
    if not steady and op not in ("add", "mul", "neg", "abs", "sqrt", "exp", "ite", "min", "max"):
        return None
    sizes = [found for arg in args[op == "ite" :] if (found := size(draft, arg, moving)) is not None]
    if len(sizes) < len(args) - (op == "ite"):
        return None
    if op in ("neg", "abs", "ite", "min", "max"):
        return folded(make("max", *sizes)) if len(set(sizes)) > 1 else sizes[0]
    return folded(exp(sizes[0]) if op == "exp" else sizes[0] ** args[1] if op == "pow" else make(op, *sizes))


def _by_bounds(draft: Draft, integral: Term) -> bool:
    bound, measure, body = integral.args
    bounds = []
    for part in unbounded_parts(body, bound)[0]:
        inner, point, value = _inside(draft, integral, part)
        if (most := size(inner, value, frozenset(point.free))) is None:
            return False
        bounds.append(most)
    if (unit := unit_for(draft, integral)) is None:
        return False
    guard = guarded(body)[0]
    # Only under the guard may the parts be bounded, and then the guard's own measure is what counts.
    for support in dict.fromkeys([TRUE if unit[0] is total_mass(measure) else guard, guard]):
        if draft.guess("boundedness", integral, make("set", bound, support), *bounds):
            return True
    return False


def expansion(integral: Term) -> list[Term]:
    """The coefficients and the integrals of the integrand's monomials, in turn."""
    bound, measure, body = integral.args
    guard, value = guarded(body)
    parts = polynomial(value, lambda node: bound in node.free)
    pairs = [(c, normal(make("integral", bound, measure, under(guard, monomial_term(m))))) for m, c in parts.items()]
    return [each for pair in pairs for each in pair]


def _known_integrals(draft: Draft, integral: Term) -> list[Term]:
    """The convergent integrals against the same measure that speak of the same functions."""
    own = {each for each in integral.args[2].free if each.sort.name == "function"}
    known = (fact.args[0] for fact in draft.facts if fact.op == "finite" and fact.args[0].op == "integral")
    related = [each for each in known if each.args[1] is integral.args[1] and not own.isdisjoint(each.args[2].free)]
    return sorted(related, key=lambda each: not own.issuperset(v for v in each.free if v.sort.name == "function"))


def _by_domination(draft: Draft, integral: Term) -> bool:
    known = _known_integrals(draft, integral)[:MOST_MAJORANTS]
    if any(draft.guess("domination", integral, ONE, each) for each in known):
        return True
    unit = unit_for(draft, integral)
    if classics.means(draft, [integral], [*known, *(unit[:1] if unit else ())], first_only=True):
        return True
    classics.minkowski(draft, [integral, *known], only_first=True)
    if draft.knows(finite(integral)):
        return True
    body = integral.args[2]
    varying = [each for other in known for each in subterms(other.args[2], enter=lambda n: n.op != "integral")]
    # A constant that is subtracted, such as a mean, is absorbed by a multiple of the total mass.
    shifts = [node.args[0] for node in (*subterms(body), *varying) if node.op == "neg" and is_closed(node)]
    slack = [total([ONE, *(4 * shift**2 for shift in dict.fromkeys(shifts))]), unit[0]] if unit else []
    groups = [*([each] for each in known), *([known] if len(known) > 1 else [])]
    return any(
        draft.guess("domination", integral, *(x for each in group for x in (num(4), each)), *slack) for group in groups
    )


def _by_factors(draft: Draft, integral: Term) -> bool:
    """A bounded factor, such as an indicator, does no harm."""
    bound, measure, body = integral.args
    guard, value = guarded(body)
    if guard is not TRUE and measure not in (COUNTING, lebesgue(REAL)):
        return draft.guess("domination", integral, ONE, normal(make("integral", bound, measure, value)))
    factors = value.args if value.op == "mul" and guard is TRUE else ()
    for i, factor in enumerate(factors):
        inner, point, there = _inside(draft, integral, factor)
        rest = normal(make("integral", bound, measure, product([*factors[:i], *factors[i + 1 :]])))
        if (most := size(inner, there, frozenset(point.free))) is not None:
            return draft.guess("domination", integral, most, rest)
    return False


def _by_parts(draft: Draft, integral: Term) -> bool:
    parts = expansion(integral)
    if integral not in parts and draft.guess("linearity", integral, *parts):
        return True
    bound, measure, body = integral.args
    if body.op not in ("abs", "min", "max", "ite", "add", "neg"):
        return False
    branches = [
        normal(make("integral", bound, measure, arg)) for arg in body.args[body.op == "ite" :] if arg is not ZERO
    ]
    return draft.guess("domination", integral, *(each for branch in branches for each in (ONE, branch)))


def _by_descent(draft: Draft, integral: Term) -> bool:
    measure = integral.args[1]
    if measure.op in ("density", "image"):
        return draft.have(finite(against_base(integral)[0])) and descend(draft, integral) is not None
    if measure.op == "product":
        return any(draft.guess("tonelli", integral, outer) for outer in (ZERO, ONE))
    return descend(draft, integral) is not None


def _integrable(draft: Draft, integral: Term) -> bool:
    bound, measure, body = integral.args
    if integral is total_mass(measure):
        return weigh(draft, integral) is not None
    if measure is COUNTING and (ends := integer_range(guarded(body)[0], bound)):
        return draft.law("finite_sum", integral, *ends)
    if measure in (COUNTING, lebesgue(REAL)) and descend(draft, integral) is not None:
        return True
    if as_series(draft, integral) is not None:
        return True
    ways = (_by_equation, _by_bounds, classics.independent_factors, _by_parts, _by_factors, _by_domination, _by_descent)
    return any(way(draft, integral) for way in ways)


def _bounded(draft: Draft, extremum: Term) -> bool:
    collection, side = extremum.args[1], 1 if extremum.op == "sup" else -1
    indexed = collection.op == "set" and collection.args[0].sort == INT
    if indexed and (ends := integer_range(collection.args[1], collection.args[0])):
        return draft.law("finite_extremum", extremum, *ends)
    inner, point, value = _inside(draft, extremum, extremum.args[2])
    moving = frozenset(point.free)
    others = [fact.args[0] for fact in draft.facts if fact.op == "finite" and fact.args[0].op in EXTREMA]

    def guesses() -> Iterator[Term]:
        yield from _stated_limits(inner, value, side, moving)
        yield from [ZERO] * (side < 0)
        if (most := size(inner, value, moving)) is not None:
            yield folded(side * most)
        yield from (each for each in draft.session.limits if extremum not in atoms(each))
        yield from (*others, *(-each for each in others), ZERO)

    return any(draft.guess("extremum_is_best", extremum, guess) for guess in guesses())


def show_finite(draft: Draft) -> bool:
    """Make the claim, `finite(...)`, a fact."""
    claim = draft.claim
    if any(not is_clutter(fact) and claim in atoms(fact) for fact in draft.facts) and holds(draft, claim):
        return True
    if claim.args[0].op not in ("integral", *EXTREMA):
        return False
    found = (_integrable if claim.args[0].op == "integral" else _bounded)(draft, claim.args[0])
    return found and holds(draft, claim)
