"""Giving values to the variables that only the assumptions mention, with proofs that the assumptions then hold."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from proofcheck.kernel import Certificate, Goal, Proof
from proofcheck.kernel.measure.models import Sizes, Values, remaining
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure.models.choices import STEP, Assignment, Bench, Chooser, Hopeless
from proofcheck.search.measure.models.stock import stock
from proofcheck.search.proving import prove
from proofcheck.terms import NUMERIC, REAL, Obligation, Term, conjuncts, num, subterms, variables
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.reduction import at, normal
from proofcheck.terms.term import is_binder

PROOF_UNITS = 300_000
GROUP_UNITS = 900_000
TRIES = 40
SPOTS = tuple(map(Fraction, ("63/64", "1/4", "1/4096", "1/2", "1/16")))


class Constraints(NamedTuple):
    """The assumptions, taken apart. `light` ones are checked as soon as they can be, and `heavy` ones last."""

    light: tuple[Term, ...]
    spots: tuple[Term, ...]
    """Some instances of the heavy ones, which weed out most of what those would."""
    heavy: tuple[Term, ...]


@lru_cache(maxsize=200)
def constraints(premises: tuple[Term, ...]) -> Constraints:
    parts = conjuncts(*premises)
    heavy = tuple(part for part in parts if _is_heavy(part))
    implied = [each for part in parts for other in parts for each in _for_member(part, other)]
    spots = [at(part, num(spot)) for part in heavy if part.args[0].sort == REAL for spot in SPOTS]
    return Constraints(conjuncts(*(part for part in parts if part not in heavy), *implied), tuple(spots), heavy)


def _is_heavy(part: Term) -> bool:
    """A quantifier over numbers, around an integral whose integrand has a binder of its own."""
    if part.op != "forall" or part.args[0].sort not in NUMERIC:
        return False
    integrands = [node.args[2] for node in subterms(part) if node.op == "integral" and part.args[0] in node.free]
    return any(map(is_binder, subterms(*integrands)))


def _for_member(general: Term, membership: Term) -> list[Term]:
    """What `for all x in K: ...` says of b, given `b in K`. It can be checked before K has a value."""
    if general.op != "forall" or membership.op != "member" or membership.args[0].sort != general.args[0].sort:
        return []
    instance = at(general, membership.args[0])
    return [instance.args[1]] if instance.op == "implies" and normal(instance.args[0]) is normal(membership) else []


def certificate(obligation: Obligation, bench: Bench, given: Assignment, paid: set[object]) -> Certificate | None:
    """A model of the assumptions with the given values, for the kernel to judge."""
    if (values := _completed(obligation.premises, bench, given, paid)) is None:
        return None
    for variable in obligation.variables:
        if variable not in values:
            if not (usual := stock(variable.sort, bench.sizes)):
                return None
            values[variable] = usual[0]
    proofs = []
    for premise in obligation.premises:
        if (more := _proofs_of(premise, bench, values, charged=False)) is None:
            return None
        proofs += more
    return {
        "kind": "model",
        "sizes": {space_name(sort): size for sort, size in bench.sizes},
        "values": [[variable, values[variable]] for variable in obligation.variables],
        "proofs": proofs,
    }


def _completed(premises: tuple[Term, ...], bench: Bench, given: Assignment, paid: set[object]) -> Assignment | None:
    """Values for all the variables of the premises. Work that is in `paid` has been charged already."""
    light, spots, whole = constraints(premises)
    values, heavy = dict(given), (*spots, *whole)
    for group in _groups([*light, *heavy], given):
        key = (group, bench.sizes, tuple((v, given[v]) for v in variables(*group) if v in given), heavy)
        if not any(part in heavy for part in group):
            found = _solved(bench, group, dict(key[2]), heavy)
        else:
            found, cost = _solved_apart(*key)
            bench.budget.spend(0 if key in paid else cost)
            paid.add(key)
        if found is None:
            return None
        values.update(found)
    return values


def _groups(parts: Sequence[Term], given: Assignment) -> list[tuple[Term, ...]]:
    """The constraints, in groups that have no open variable in common."""
    groups: list[list[Term]] = []
    for part in parts:
        open_ = [v for v in part.free if v not in given]
        touched = [group for group in groups if any(v in open_ for v in variables(*group))]
        groups = [group for group in groups if group not in touched]
        groups.append([*(each for group in touched for each in group), part])
    return [tuple(group) for group in groups]


def _solved(bench: Bench, group: tuple[Term, ...], given: Assignment, heavy: tuple[Term, ...]) -> Assignment | None:
    chooser = Chooser(bench, variables(*group), [part for part in group if part not in heavy], given)
    late = [part for part in heavy if part in group]
    for _, values in islice(chooser.assignments(), TRIES):
        if all(_passes(bench, part, values) for part in late):
            return values
    return None


def _passes(bench: Bench, part: Term, values: Assignment) -> bool:
    return _proofs_of(part, bench, values) is not None if part.op == "forall" else bench.allows(part, values)


@lru_cache(maxsize=2000)
def _solved_apart(
    group: tuple[Term, ...], sizes: Sizes, given: Values, heavy: tuple[Term, ...]
) -> tuple[Assignment | None, int]:
    """Many claims share their standing hypotheses, so this is kept between searches, along with what it cost."""
    budget = Budget(GROUP_UNITS)
    with suppress(Exhausted, Hopeless):
        return _solved(Bench(sizes, budget), group, dict(given), heavy), budget.spent
    return None, budget.spent


def _proofs_of(premise: Term, bench: Bench, values: Assignment, *, charged: bool = True) -> list[Proof] | None:
    """A proof of each goal that the kernel will be left with when it evaluates the premise."""
    goals, steps = remaining(premise, bench.sizes, values)
    bench.budget.spend(STEP * steps * (charged or goals is None))
    if goals is None:
        return None
    proofs = []
    for goal in goals:
        proof, cost = _proved(goal)
        bench.budget.spend(cost * (charged or proof is None))
        if proof is None:
            return None
        proofs.append(proof)
    return proofs


@lru_cache(maxsize=2000)
def _proved(goal: Goal) -> tuple[Proof | None, int]:
    budget = Budget(PROOF_UNITS)
    with suppress(Exhausted):
        return prove(goal, budget), budget.spent
    return None, budget.spent
