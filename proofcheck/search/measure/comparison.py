"""Relations between integrals, from relations between their integrands."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, permutations

from proofcheck.kernel import Proof
from proofcheck.kernel.measure.integrals import combination
from proofcheck.kernel.measure.laws import finite, integrands, total_mass
from proofcheck.search.isolation import folded
from proofcheck.search.measure import classics
from proofcheck.search.measure.descent import as_series, complexity, descend, is_explicit, unit_for
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.finiteness import expansion
from proofcheck.search.measure.instances import instantiate, things_at_hand
from proofcheck.search.measure.matching import closed_parts, is_closed
from proofcheck.search.measure.scalars import atoms, by_scalars, is_clutter, note_equalities, relevant
from proofcheck.search.measure.shapes import guarded, integer_range, linear_form, replaced, tidy, under
from proofcheck.terms import (
    FALSE,
    INT,
    ONE,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    TermError,
    conj,
    conjuncts,
    is_scalar_node,
    make,
    num,
    substitute,
    subterms,
    total,
)
from proofcheck.terms.measures import COUNTING
from proofcheck.terms.reduction import normal

INTEGRAL = ("integral",)
MINUS = num(-1)
FEW, MOST_INTEGRALS, MOST_DESCENTS = 4, 7, 12


def gap(relation: Term) -> Term:
    """What the relation says is positive, not negative, or zero."""
    left, right = relation.args
    return right - left if relation.op in ("le", "lt") else left - right


def _flat(form: dict[Term, Term], scale: Term = ONE) -> list[Term]:
    return [each for integral, c in form.items() for each in (folded(scale * c), integral)]


def _pointwise(draft: Draft, difference: Term, op: str) -> bool:
    """Show the sign of a combination of integrals against one measure from the sign of its integrand."""
    form, rest = linear_form(difference, INTEGRAL)
    if not form:
        return False
    if rest is not ZERO:
        if (found := unit_for(draft, next(iter(form)))) is None:
            return False
        unit, mass = found
        form[unit] = folded(form.get(unit, ZERO) + (rest if mass is ONE else rest / mass))
    if op in ("lt", "gt"):
        x, measure, bodies = integrands(list(form), *form.values())
        whole = normal(make("integral", x, measure, combination(list(form.values()), bodies)))
        return draft.law("linearity", whole, *_flat(form)) and draft.law("positivity", whole)
    lead = next((each for each, c in form.items() if c.op == "num" and c is not ZERO), None)
    if op == "eq" and lead is not None:
        scale = num(-1 / form.pop(lead).value)
        return draft.law("linearity", lead, *_flat(form, scale))
    return all(draft.law("monotonicity", *_flat(form, sign)) for sign in (ONE, MINUS)[: 1 + (op == "eq")])


def _stated_value(draft: Draft, integral: Term) -> Term | None:
    """What an equation among the facts makes of the integral, in integrals against simpler measures."""
    for fact in draft.facts:
        if fact.op == "eq" and integral in atoms(fact):
            form, rest = linear_form(gap(fact), INTEGRAL)
            own = form.pop(integral, ZERO)
            simpler = all(complexity(each.args[1]) < complexity(integral.args[1]) for each in form)
            simpler &= integral is not total_mass(integral.args[1])
            if form and simpler and own.op == "num" and own is not ZERO and not atoms(*form.values(), rest):
                return -(combination(list(form.values()), list(form)) + rest) / own
    return None


def _moved(draft: Draft, integrals: list[Term]) -> tuple[Term, Term] | None:
    """One of the integrals, and what it equals against a measure that is closer to the others'."""
    for integral in sorted(integrals, key=lambda each: -complexity(each.args[1])):
        if (other := descend(draft, integral)) is not None:
            return integral, other
    return None


def _by_length(draft: Draft, difference: Term) -> Proof | None:
    """For the integral of a constant over a region, divide by the constant. What is left to show is often linear."""
    form, rest = linear_form(difference, INTEGRAL)
    ((integral, coefficient),) = form.items()
    bound, measure, body = integral.args
    guard, value = guarded(body)
    if guard is TRUE or not value.free or bound in value.free or draft.claim.op not in ("le", "ge", "eq"):
        return None
    length, factor = normal(make("integral", bound, measure, under(guard, ONE))), coefficient * value
    bases = [node.args[0] > 0 for node in subterms(factor, rest, enter=is_scalar_node) if node.op == "pow"]
    needed = tidy(-rest / factor, *bases)
    op = "eq" if draft.claim.op == "eq" else "ge" if by_scalars(draft, factor >= 0) else "le"
    with draft.conjecturing(draft.budget.left // 2):
        if draft.have(make(op, length, needed)) and draft.law("linearity", integral, value, length):
            return by_scalars(draft, draft.claim, thorough=True)
    return None


def _exchanged(form: dict[Term, Term], rest: Term, integral: Term, value: Term) -> Term:
    return combination(list(form.values()), [value if each is integral else each for each in form]) + rest


def directly(draft: Draft) -> Proof | None:
    """Bring the claim's integrals to one measure and compare the integrands; failing that, go down a measure."""
    difference, tried, summed = gap(draft.claim), False, False
    for _ in range(MOST_DESCENTS):
        form, rest = linear_form(difference, INTEGRAL)
        integrals = list(form)
        if not integrals:
            note_equalities(draft)
            return by_scalars(draft, draft.claim, thorough=True) if difference is not gap(draft.claim) else None
        hardest = max(integrals, key=lambda each: complexity(each.args[1]))
        alone = all(each is hardest or each.args[1] is not hardest.args[1] for each in integrals)
        if (alone or tried) and not summed and (value := _stated_value(draft, hardest)) is not None:
            difference, tried = _exchanged(form, rest, hardest, value), False
            continue
        # Weights on a few integers are quicker to add up than to compare.
        tried |= all(
            each.args[1].op == "density" and each.args[0].sort == INT and draft.session.varies(each)
            for each in integrals
        )
        explicit = (
            len(integrals) == 1
            and is_explicit(integrals[0].args[1])
            and all(map(is_closed, atoms(integrals[0].args[2])))
        )
        if explicit and (proof := _by_length(draft, difference)):
            return proof
        if len({each.args[1] for each in integrals}) == 1 and not tried and not (explicit and draft.session.guessing):
            with draft.conjecturing(draft.budget.left // 2):
                if _pointwise(draft, difference, draft.claim.op) and (
                    proof := by_scalars(draft, draft.claim, thorough=True)
                ):
                    return proof
            tried = True
        if len(integrals) == 1 and not summed and (series := as_series(draft, hardest)) is not None:
            difference, tried, summed = _exchanged(form, rest, hardest, series), False, True
            continue
        if (move := _moved(draft, integrals)) is None:
            return None
        # Moving a density into the integrands does not change how they compare.
        difference, tried = _exchanged(form, rest, *move), tried and move[0].args[1].op == "density"
    return None


def radicand_signs(draft: Draft, claim: Term) -> None:
    """An integral under a root or a power is likely not to be negative."""
    nodes = subterms(claim, enter=is_scalar_node)
    bases = [node.args[0] for node in nodes if node.op == "sqrt" or (node.op == "pow" and node.args[1].sort != INT)]
    # The domain of a real power is a disjunction about its base.
    for base in atoms(claim) if claim.op == "or" else bases:
        if base.op == "integral" and not draft.knows(base >= 0):
            draft.guess("monotonicity", ONE, base)


def from_hypotheses(draft: Draft) -> Proof | None:
    """Where the facts already speak of each integral of the claim, they may need no more than its sign."""
    own = atoms(draft.claim, of=INTEGRAL)
    telling = [
        fact for fact in draft.facts if fact.op in (*SIGNS, "implies") and fact.op != "ne" and not is_clutter(fact)
    ]
    stated = atoms(*(fact for fact in telling if not (fact.op == "ge" and fact.args[1] is ZERO)))
    if not set(own) <= set(stated):
        return None
    with draft.budget.at_most(draft.budget.left // 2):
        if proof := by_scalars(draft, draft.claim, thorough=True):
            return proof
        if any([draft.guess("monotonicity", ONE, each) for each in own if not draft.knows(each >= 0)]):
            return by_scalars(draft, draft.claim, thorough=True)
    return None


def _orders(draft: Draft, integrals: list[Term]) -> None:
    own = atoms(draft.claim) or integrals
    for integral in integrals:
        if not draft.knows(integral >= 0) and not draft.guess("monotonicity", ONE, integral):
            draft.guess("monotonicity", MINUS, integral)
    for upper, lower in permutations(integrals, 2):
        if upper in own or lower in own or len(integrals) <= FEW:
            draft.guess("monotonicity", ONE, upper, MINUS, lower)
            if guarded(upper.args[2])[1].op == "abs" and not draft.knows(lower >= 0):
                draft.guess("monotonicity", ONE, upper, ONE, lower)


def _expansions(draft: Draft, integrals: list[Term]) -> None:
    """Multiply each integrand out. The monomials join the integrals that later methods look at."""
    for integral in list(integrals):
        parts = expansion(integral)
        if integral not in parts and draft.guess("linearity", integral, *parts):
            integrals += [each for each in parts[1::2] if each not in integrals]
    for integral in integrals:
        unit_for(draft, integral)
        classics.independent_factors(draft, integral)


def _with_hypotheses(draft: Draft, integrals: list[Term]) -> None:
    """Take hypotheses from the claim, and see whether what is left holds point by point."""
    if draft.claim.op not in SIGNS or draft.claim.op == "ne":
        return
    usable = []
    for fact in draft.facts:
        form, rest = linear_form(gap(fact), INTEGRAL) if fact.op in SIGNS and fact.op != "ne" else ({}, ZERO)
        if form and set(form) <= set(integrals) and (rest is not ZERO or fact.op == "eq") and len(form) == 1:
            if any(each is not total_mass(each.args[1]) for each in form):
                usable.append([gap(fact), -gap(fact)] if fact.op == "eq" else [gap(fact)])
    choices = [[option] for options in usable for option in options]
    choices += [[a, b] for one, other in combinations(usable, 2) for a in one for b in other]
    choices += [[options[0] for options in usable]] * (len(usable) > 2)
    for chosen in choices[:12]:
        # The multiple of the hypotheses that cancels the constant is tried first.
        own, taken = (linear_form(each, INTEGRAL)[1] for each in (gap(draft.claim), total(chosen)))
        ratio = ONE if taken is ZERO else tidy(own / taken)
        for scale in dict.fromkeys([ratio if ratio.op == "num" and ratio.value > 0 else ONE, ONE]):
            with draft.conjecturing():
                if _pointwise(
                    draft, gap(draft.claim) - scale * total(chosen), "eq" if draft.claim.op == "eq" else "ge"
                ):
                    return


def _bounds(draft: Draft, integrals: list[Term]) -> None:
    """Integrate the pointwise hypotheses, and evaluate what can be evaluated."""
    for integral in integrals:
        value: Term | None = integral
        while value is not None and value.op == "integral" and complexity(value.args[1]):
            value = descend(draft, value)
        bound, measure, _ = integral.args
        stated = [f for f in draft.facts if f.op == "almost" and f.args[1] is measure]
        stated += [f for f in draft.facts if f.op == "forall" and f.args[0].sort == bound.sort]
        for fact in stated:
            relation = fact.args[-1]
            if relation.op in ("le", "lt", "ge", "gt", "eq") and not set(relation.free).isdisjoint(integral.free):
                whole = normal(make("integral", fact.args[0], measure, gap(relation)))
                if draft.guess("linearity", whole, *expansion(whole)):
                    draft.guess(
                        "linearity" if relation.op == "eq" else "monotonicity", *[ONE] * (relation.op != "eq"), whole
                    )


def _series(draft: Draft, integrals: list[Term]) -> None:
    """Compare a sum with one of its terms, and with the differences of what the claim sets against it."""
    for series in integrals:
        k, measure, body = series.args
        guard, _ = guarded(body)
        if measure is not COUNTING:
            continue
        for index in things_at_hand(draft, INT, widely=True)[:4]:
            draft.guess("single_term", series, index)
        ends = integer_range(guard, k)
        if ends is None or draft.claim.op not in SIGNS or len(ends[1].free) != 1:
            continue
        (form, rest), last = linear_form(gap(draft.claim), INTEGRAL), ends[1].free[0]
        if list(form) == [series] and last not in form[series].free:
            i = draft.session.new_point(INT)
            offset = tidy(last - ends[1])
            closed = [folded(-rest / form[series], {last: total([each, offset])}) for each in (i, i - 1)]
            steps = normal(make("integral", i, COUNTING, under(substitute(guard, {k: i}), closed[0] - closed[1])))
            if draft.guess("telescoping", steps, *ends, make("lambda", i, closed[0])):
                _orders(draft, [series, steps])


def _unions(draft: Draft, integrals: list[Term]) -> None:
    """The measure of a finite union is at most the sum of the measures, which may be easier to bound."""
    for integral in atoms(draft.claim, of=INTEGRAL) if draft.claim.op in SIGNS else ():
        bound, measure, body = integral.args
        guard, value = guarded(body)
        if (
            integral in integrals
            and not atoms(draft.claim, of=INTEGRAL)[1:]
            and value is ONE
            and guard.op == "exists"
            and guard.args[0].sort == INT
        ):
            index, parts = guard.args[0], conjuncts(guard.args[1])
            limits, event = (conj(*(p for p in parts if (bound in p.free) == side)) for side in (False, True))
            series = normal(
                make("integral", index, COUNTING, under(limits, make("integral", bound, measure, under(event, ONE))))
            )
            with draft.budget.at_most(draft.budget.left // 2):
                if draft.have(finite(series)) and draft.have(replaced(draft.claim, integral, series)):
                    draft.have(integral <= series)


def _means(draft: Draft, integrals: list[Term]) -> None:
    classics.means(draft, integrals[:MOST_INTEGRALS], integrals[:MOST_INTEGRALS])


def _vanishing(draft: Draft, integrals: list[Term]) -> None:
    """An integral is positive if its integrand is, or if it cannot be 0 almost everywhere."""
    for integral in integrals:
        if draft.knows(integral > 0) or draft.guess("positivity", integral) or integral not in atoms(draft.claim):
            continue
        otherwise = Draft(draft.session, draft.goal.given(integral <= 0).showing(FALSE))
        if otherwise.guess("strictness", integral):
            instantiate(otherwise)
            smooth = [f.args[0] for f in otherwise.facts if f.op == "continuous" and f.args[0] in integral.free]
            if any([otherwise.guess("continuity", *both) for both in combinations(smooth, 2)]):
                instantiate(otherwise)
            if absurd := otherwise.finish(_absurdly(otherwise)):
                draft.have(integral > 0, {"rule": "cases", "on": integral > 0, "yes": {"rule": "known"}, "no": absurd})


def _absurdly(draft: Draft) -> Proof | None:
    """Any claim follows from facts that contradict each other."""
    proof = by_scalars(draft, FALSE)
    return proof and {"rule": "have", "formula": FALSE, "proof": proof, "then": {"rule": "smt", "facts": [FALSE]}}


def _groups(draft: Draft) -> list[list[Term]]:
    """By measure, the integrals of the claim and of the facts that bear on it, and then the integral of 1."""
    own = [each for each in reversed(closed_parts(draft.claim)) if each.op == "integral"]
    stated = atoms(*(fact for fact in draft.facts if fact.op in SIGNS), of=INTEGRAL)
    nearby = atoms(*relevant(draft, draft.claim, widely=True), of=INTEGRAL)
    groups: dict[Term, list[Term]] = {}
    for integral in dict.fromkeys(
        [*own, *nearby, *(each for each in stated if any(each.args[1] is o.args[1] for o in own))]
    ):
        if integral in own or integral is not total_mass(integral.args[1]):
            groups.setdefault(integral.args[1], []).append(integral)
    for group in groups.values():
        del group[MOST_INTEGRALS:]
        group += [unit[0] for unit in [unit_for(draft, group[0])] if unit and unit[0] not in group]
    return list(groups.values())


METHODS: tuple[Callable[[Draft, list[Term]], None], ...] = (
    _expansions, classics.markov, _means, _orders, _series, _unions, _with_hypotheses, classics.jensen, classics.minkowski,
    _bounds, _vanishing,
)  # fmt: skip


def gathering(draft: Draft) -> Iterator[None]:
    """Add facts about the integrals, a method at a time. Yields whenever there are new ones."""
    groups = _groups(draft)
    for method in METHODS:
        before = len(draft.facts) + len(draft.session.splits)
        for group in groups:
            with suppress(TermError):
                method(draft, group)
        if len(draft.facts) + len(draft.session.splits) > before:
            yield


def in_passing(draft: Draft) -> None:
    """What is cheap enough to try under a conjecture: signs, values, and single terms of sums."""
    for integral in filter(draft.session.varies, atoms(draft.claim, of=INTEGRAL)):
        if not draft.knows(integral >= 0):
            draft.guess("monotonicity", ONE, integral)
        if integral.args[1] is COUNTING:
            for index in things_at_hand(draft, INT, widely=True)[:3]:
                draft.guess("single_term", integral, index)
