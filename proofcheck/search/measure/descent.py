"""Rewriting an integral against a simpler measure, or as its value."""

from itertools import pairwise

from proofcheck.kernel.measure.integrals import against_base, iterated
from proofcheck.kernel.measure.laws import finite, stated, total_mass
from proofcheck.search.isolation import folded
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.scalars import by_scalars, holds
from proofcheck.search.measure.shapes import guarded, integer_range, polynomial, under
from proofcheck.search.measure.slices import pieces
from proofcheck.terms import INT, ONE, REAL, ZERO, Term, conj, conjuncts, eq, fresh, make, num, total
from proofcheck.terms.measures import COUNTING, lebesgue
from proofcheck.terms.reduction import at, normal

MOST_LISTED = 8


def complexity(measure: Term) -> int:
    if measure.op in ("density", "image"):
        return 1 + complexity(measure.args[1])
    if measure.op == "iid":
        return complexity(measure.args[0])
    if measure.op == "product":
        return 1 + sum(map(complexity, measure.args))
    return int(measure in (COUNTING, lebesgue(REAL)))


def is_explicit(measure: Term) -> bool:
    return is_explicit(measure.args[1]) if measure.op == "density" else measure in (COUNTING, lebesgue(REAL))


def _indices(guard: Term, k: Term) -> list[Term] | None:
    """The few integers that the condition allows."""
    for part in conjuncts(guard):
        options = part.args if part.op == "or" else (part,)
        if all(each.op == "eq" and each.args[0] is k and k not in each.args[1].free for each in options):
            return [each.args[1] for each in options]
    ends = integer_range(guard, k)
    if ends and ends[0].op == ends[1].op == "num" and ends[1].value - ends[0].value < MOST_LISTED:
        return [num(i) for i in range(int(ends[0].value), int(ends[1].value) + 1)]
    return None


def _partial_sum(summand: Term, k: Term) -> Term | None:
    """A polynomial whose differences are the summand, if that is one. Newton's formula gives it."""
    parts = polynomial(summand, lambda node: k in node.free)
    if any(set(monomial) - {k} for monomial in parts):
        return None
    values = [folded(summand, {k: num(i)}) for i in range(1, 2 + max(map(len, parts), default=0))]
    terms, choose = [], ONE
    for order in range(len(values)):
        choose = choose * (k - order) / (order + 1)
        terms.append(values[0] * choose)
        values = [folded(after - before) for before, after in pairwise(values)]
    return folded(total(terms))


def _value(name: str, *args: Term) -> Term:
    return conjuncts(stated(name, *args)[1])[-1].args[1]


def _summed(draft: Draft, series: Term) -> Term | None:
    k = draft.session.new_point(INT)
    guard, summand = guarded(at(series, k))
    ends = integer_range(guard, k)
    if (indices := _indices(guard, k)) is not None:
        step: tuple[str, tuple[Term, ...]] = ("listed_sum", (series, *indices))
    elif ends and summand.op == "integral":
        step = ("interchange", (series, *ends))
    elif ends and (closed := _partial_sum(summand, k)) is not None:
        step = ("telescoping", (series, *ends, make("lambda", k, closed)))
    else:
        return None
    return _value(step[0], *step[1]) if draft.law(step[0], *step[1]) else None


def as_series(draft: Draft, integral: Term) -> Term | None:
    """The integral of a finite sum, as a sum of integrals."""
    bound, measure, body = integral.args
    if body.op != "integral" or body.args[1] is not COUNTING:
        return None
    k, (guard, value) = body.args[0], guarded(body.args[2])
    series = normal(make("integral", k, COUNTING, under(guard, make("integral", bound, measure, value))))
    ends = integer_range(guard, k) if bound not in guard.free else None
    return series if ends and draft.law("interchange", series, *ends) else None


def transported(draft: Draft, integral: Term) -> Term | None:
    """The integral against the left side of an equation between measures, if its own is the right side."""
    for fact in draft.facts:
        if fact.op == "same" and fact.args[1] is integral.args[1] and fact.args[0].op != "image":
            moved = normal(make("integral", integral.args[0], fact.args[0], integral.args[2]))
            hole = fresh("m", [integral], fact.args[0].sort)
            general = make("integral", integral.args[0], hole, integral.args[2])
            draft.law("equals_for_equals", make("lambda", hole, general), *fact.args)
            draft.law("equals_for_equals", make("set", hole, finite(general)), *fact.args)
            for implication in [each for each in draft.facts if each.op == "implies" and each.args[0] is fact]:
                draft.add({"rule": "modus_ponens", "implication": implication}, implication.args[1])
            if draft.knows(finite(integral)):
                holds(draft, finite(moved))
            return moved
    return None


def descend(draft: Draft, integral: Term) -> Term | None:
    """What the integral equals after one step. The equation becomes a fact."""
    measure = integral.args[1]
    if (moved := transported(draft, integral)) is not None:
        return moved
    if measure.op in ("density", "image"):
        other = against_base(integral)[0]
        if not draft.law("change_of_measure", integral):
            return None
        if draft.knows(finite(integral)):
            holds(draft, finite(other))
        return other
    if measure.op == "product":
        outer = ONE if is_explicit(measure.args[0]) and not is_explicit(measure.args[1]) else ZERO
        return iterated(integral, outer)[0] if draft.law("fubini", integral, outer) else None
    if measure is COUNTING:
        return _summed(draft, integral)
    if measure is lebesgue(REAL):
        t = draft.session.new_point(REAL)
        found = pieces(at(integral, t), t)
        if found is not None and draft.law("antiderivatives", integral, *found):
            return _value("antiderivatives", integral, *found)
    return None


def known_value(draft: Draft, term: Term) -> Term | None:
    """What a fact says that the term is equal to."""
    sides = (fact.args for fact in draft.facts if fact.op == "eq" and term in fact.args)
    return min((right if left is term else left for left, right in sides), key=lambda t: t.depth, default=None)


def weigh(draft: Draft, unit: Term) -> Term | None:
    """The value of the integral of 1, or of an indicator, if it is finite. Only the result joins the facts."""
    if draft.knows(finite(unit)):
        return unit if (value := known_value(draft, unit)) is None else value
    measure, aside = unit.args[1], draft.aside(finite(unit))
    if (
        measure.op in ("product", "iid", "lebesgue")
        and unit is total_mass(measure)
        and transported(aside, unit) is None
    ):
        factors = [weigh(draft, total_mass(factor)) for factor in measure.args if factor.sort.name == "measure"]
        aside = draft.aside(finite(unit))
        if None in factors or not aside.law("mass", measure):
            return None
        value = factors[0] * factors[1] if measure.op == "product" else ONE  # type: ignore[operator]
    else:
        value = unit
        while value is not None and value.op == "integral" and not aside.knows(finite(value)):
            if value is not unit and value is total_mass(value.args[1]):
                value = weigh(aside, value)
            else:
                value = (
                    descend(aside, value)
                    if value.args[1].op != "product"
                    else value
                    if aside.have(finite(value))
                    else None
                )
        if value is None:
            return None
    for guess in (ONE, folded(value)):
        result = conj(finite(unit), eq(unit, guess))
        if proof := by_scalars(aside, result):
            draft.have(result, aside.finish(proof))
            return guess
    return None


def unit_for(draft: Draft, integral: Term) -> tuple[Term, Term] | None:
    """The integral of 1 over the space, or else over this integral's own region; and its value."""
    bound, measure, body = integral.args
    guard = guarded(body)[0]
    for unit in (total_mass(measure), normal(make("integral", bound, measure, under(guard, ONE)))):
        if (unit.args[2] is not ONE or measure not in (COUNTING, lebesgue(REAL))) and (
            value := weigh(draft, unit)
        ) is not None:
            return unit, value
    return None
