"""Giving values to the variables that only the assumptions mention, with proofs that the assumptions then hold."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from proofcheck.kernel import Certificate, Goal, Proof
from proofcheck.kernel.measure.models import Sizes, Values, remaining
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure.models.choices import STEP, Assignment, Bench, Chooser, Hopeless
from proofcheck.search.measure.models.sharing import has_nested_binder
from proofcheck.search.measure.models.stock import stock
from proofcheck.search.proving import prove
from proofcheck.terms import NUMERIC, REAL, Obligation, Term, conjuncts, num, variables
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.reduction import at, normal

PROOF_UNITS = 300_000
LIGHT_GROUP_UNITS, GROUP_UNITS = 100_000, 200_000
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


@lru_cache(maxsize=2000)
def _is_heavy(part: Term) -> bool:
    """A quantifier over numbers, around an integral whose integrand has a binder of its own."""
    return part.op == "forall" and part.args[0].sort in NUMERIC and has_nested_binder(part)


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
        key = (group, bench.sizes, tuple((v, given[v]) for v in variables(*group) if v in given))
        if not any(part in heavy for part in group):
            found = None
            with bench.budget.at_most(LIGHT_GROUP_UNITS):
                found = Chooser(bench, variables(*group), group, dict(key[2])).first()
        else:
            found, cost = _solved_apart(*key, GROUP_UNITS // (1 if bench.budget.left > GROUP_UNITS // 2 else 2))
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


def tied_first(parts: Sequence[Term], unknowns: Sequence[Term] = ()) -> list[Term]:
    """The variables, but numbers that no cheap constraint ties to others come last, after the dead ends."""
    ties = [part for part in parts if len(part.free) > 1 and not has_nested_binder(part)]
    return sorted(
        unknowns or variables(*parts), key=lambda v: v.sort == REAL and all(v not in part.free for part in ties)
    )


class _Proving(Bench):
    """It allows a heavy constraint only once that is proved."""

    def allows(self, constraint: Term, values: Assignment) -> bool:
        if _is_heavy(constraint):
            return _proofs_of(constraint, self, values) is not None
        return super().allows(constraint, values)


@lru_cache(maxsize=2000)
def _solved_apart(group: tuple[Term, ...], sizes: Sizes, given: Values, units: int) -> tuple[Assignment | None, int]:
    """Many claims share their standing hypotheses, so this is kept between searches, along with what it cost."""
    budget = Budget(units)
    with suppress(Exhausted, Hopeless):
        return Chooser(_Proving(sizes, budget), tied_first(group), group, dict(given)).first(), budget.spent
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
