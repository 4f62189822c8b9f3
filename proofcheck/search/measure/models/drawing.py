"""Models drawn at random inside the assumptions, for the cross-check."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from random import Random

from proofcheck.kernel.measure.models import Sizes, remaining, spaces_of
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.measure.models.choices import Assignment, Bench, Chooser, Hopeless
from proofcheck.search.measure.models.completion import constraints, tied_first
from proofcheck.search.measure.models.stock import points, stock, table
from proofcheck.terms import INT, REAL, Obligation, Sort, Term, conj, make, num, var, variables
from proofcheck.terms.concrete import atoms, coordinates

OFFERS = 5
MOST_CHECKS, HEAVY_CHECK, MOST_FAILED_SWEEPS = 500, 130, 20
MOST_REMEMBERED = 50_000


class _Shared(Bench):
    """Claims share their standing hypotheses, and so their draws. The limit is on checks, which memory cannot alter."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__(sizes, Budget(10**15))
        self.checks, self.failed_sweeps, self.heavy = 0, 0, tuple[Term, ...]()

    def allows(self, constraint: Term, values: Assignment) -> bool:
        self.checks += HEAVY_CHECK if constraint in self.heavy else 1
        if self.checks > MOST_CHECKS or self.failed_sweeps > MOST_FAILED_SWEEPS:
            raise Exhausted
        if constraint in self.heavy:
            return remaining(constraint, self.sizes, values)[0] is not None
        allowed = super().allows(constraint, values)
        self.failed_sweeps += not allowed and constraint.op == "almost"
        return allowed


_shared = lru_cache(maxsize=16)(_Shared)


class _Drawer(Chooser):
    seed, heavy_variables = "", tuple[Term, ...]()

    def offered(self, variable: Term) -> Sequence[Term]:
        return _offered(variable, self.bench.sizes, self.seed, variable in self.heavy_variables)


@lru_cache(maxsize=2000)
def _offered(variable: Term, sizes: Sizes, seed: str, flat: bool) -> Sequence[Term]:
    """What a variable is offered depends on its name alone, not on which others there are."""
    rng = Random(f"{seed} {variable.name}")
    drawn = [value for _ in range(OFFERS) if (value := _value(variable.sort, sizes, rng, flat)) is not None]
    if variable.sort == REAL and rng.random() < 0.5:
        # The least value allowed makes an assumed bound nearly sharp.
        drawn = sorted([*drawn, *map(num, (1, 2, 3, 4, 6, 8))], key=lambda value: abs(value.value))
    return [*drawn, *stock(variable.sort, sizes)]


def drawn(obligation: Obligation, seed: str) -> tuple[Sizes, Assignment | None]:
    """Sizes, and values that seem to meet the assumptions, if some are found."""
    sizes = tuple((sort, _size(sort, Random(f"{seed} {sort}"))) for sort in spaces_of(obligation))
    if (bench := _shared(sizes)).model.remembered_count > MOST_REMEMBERED:
        _shared.cache_clear()
    light, spots, heavy = constraints(obligation.premises)
    bench.checks, bench.failed_sweeps, bench.heavy, bench.doubts = 0, 0, heavy, {}
    dimensions = {sort.parts[0].name: num(size) for sort, size in sizes if sort.name == "cube"}
    given = {v: dimensions[v.name] for v in obligation.variables if v.name in dimensions}
    drawer = _Drawer(bench, tied_first(light, obligation.variables), (*light, *spots, *heavy), given)
    drawer.seed, drawer.heavy_variables = seed, variables(*heavy)
    with suppress(Exhausted, Hopeless):
        return sizes, drawer.first()
    return sizes, None


def _size(sort: Sort, rng: Random) -> int:
    label = sort.parts[0].name
    return rng.randint(2, 4) if sort.name == "point" else int(label) if label.isdigit() else 1


def _value(sort: Sort, sizes: Sizes, rng: Random, flat: bool) -> Term | None:
    if sort == REAL:
        return num(Fraction(rng.randint(1, 12), 4) * rng.choice((1, 1, 1, 4, Fraction(1, 4), -1)))
    if sort == INT:
        return num(rng.randint(1, 5))
    if sort.name == "measure" and (finite := points(sort.parts[0], sizes)):
        weights = [rng.randint(1, 9) for _ in finite]
        total = rng.choice((sum(weights), sum(weights), 4))
        return atoms(sort.parts[0], [(Fraction(w, total), at) for w, at in zip(weights, finite, strict=True)])
    if (
        sort.name == "function"
        and sort.parts[1:] == (REAL,)
        and (body := _body(x := var("x", sort.parts[0]), sizes, rng, flat)) is not None
    ):
        return make("lambda", x, body)
    return rng.choice(usual[:24]) if (usual := stock(sort, sizes)) else None


def _body(x: Term, sizes: Sizes, rng: Random, flat: bool) -> Term | None:
    if at := points(x.sort, sizes) or [num(i + 1) for i in range(4) if x.sort == INT]:
        least, unit = rng.choice(((0, 8), (1, 2), (-8, 4)))
        return table(x, at, [num(Fraction(rng.randint(least, 8), unit)) for _ in at])
    axes = coordinates(x)
    if len(axes) > 1:
        low, high = sorted(Fraction(end, 8) for end in rng.sample(range(9), 2))
        inside = conj(num(low) <= axes[-1], axes[-1] <= high)
        return make("ite", inside, rng.randint(1, 6), rng.choice((0, 1, 1)))
    if x.sort.name == "cube":
        level = num(Fraction(2 * rng.randint(0, 15) + 1, 32))
        return level + axes[0] / rng.choice((128, -256)) if rng.random() < 0.2 and not flat else level
    return None
