"""Collecting facts about the integrals of a claim, until the scalar prover can close it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations, permutations

from proofcheck.kernel import Proof
from proofcheck.kernel.measure.laws import finite, total_mass
from proofcheck.search.isolation import folded
from proofcheck.search.measure import classics
from proofcheck.search.measure.comparison import INTEGRAL, MINUS, gap, pointwise
from proofcheck.search.measure.descent import complexity, descend, unit_for
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.finiteness import expansion
from proofcheck.search.measure.instances import instantiate, things_at_hand
from proofcheck.search.measure.matching import closed_parts
from proofcheck.search.measure.scalars import atoms, by_scalars, relevant
from proofcheck.search.measure.shapes import guarded, integer_range, linear_form, replaced, tidy, under
from proofcheck.terms import (
    FALSE,
    INT,
    ONE,
    SIGNS,
    ZERO,
    Term,
    TermError,
    conj,
    conjuncts,
    make,
    substitute,
    subterms,
    total,
)
from proofcheck.terms.measures import COUNTING
from proofcheck.terms.reduction import normal

FEW, MOST_INTEGRALS, MOST_CHOICES = 4, 7, 12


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
        telling = [each for each in form if each in integrals and each is not total_mass(each.args[1])]
        if len(form) == len(telling) == 1 and (rest is not ZERO or fact.op == "eq"):
            usable.append([gap(fact), -gap(fact)] if fact.op == "eq" else [gap(fact)])
    choices = [[option] for options in usable for option in options]
    choices += [[a, b] for one, other in combinations(usable, 2) for a in one for b in other]
    choices += [[options[0] for options in usable]] * (len(usable) > 2)
    for chosen in choices[:MOST_CHOICES]:
        # The multiple of the hypotheses that cancels the constant is tried first.
        own, taken = (linear_form(each, INTEGRAL)[1] for each in (gap(draft.claim), total(chosen)))
        ratio = ONE if taken is ZERO else tidy(own / taken)
        for scale in dict.fromkeys([ratio if ratio.op == "num" and ratio.value > 0 else ONE, ONE]):
            with draft.conjecturing():
                if pointwise(draft, gap(draft.claim) - scale * total(chosen), "eq" if draft.claim.op == "eq" else "ge"):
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


def _norms(draft: Draft, integrals: list[Term]) -> None:
    """Roots of integrals call for the triangle inequality before anything else."""
    rooted = [node.args[0] for node in subterms(draft.claim) if node.op == "sqrt"]
    classics.minkowski(draft, [each for each in integrals if each in rooted])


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
            for both in combinations(smooth, 2):
                if otherwise.guess("continuity", *both):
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
    _expansions, _norms, classics.markov, _means, _orders, _series, _unions, _with_hypotheses, classics.jensen,
    classics.minkowski, _bounds, _vanishing,
)  # fmt: skip


def facts(draft: Draft) -> Iterator[None]:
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
