"""The hunt for a model in which the assumptions hold and the claim fails, simplest first."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import merge

from proofcheck.kernel import Certificate
from proofcheck.kernel.measure.models import Sizes, spaces_of
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Example, Hint
from proofcheck.search.measure.models.choices import Assignment, Bench, Chooser, Hopeless
from proofcheck.search.measure.models.completion import certificate, constraints
from proofcheck.search.measure.models.examples import spelt_out, stated_sizes
from proofcheck.search.measure.models.stock import simplest_tuples
from proofcheck.terms import FALSE, Obligation, Sort, num

__all__ = ["has_model", "quick", "thorough"]

QUICK_UNITS = 10_000
PATIENCE = 200_000
"""How long to go on looking for a model where the claim is false, once one is known where it is undefined."""


def quick(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...] = ()) -> Iterator[Certificate]:
    """The author's examples, then the very simplest models. Confirming a find may cost more than looking did."""
    for hint in hints:
        if isinstance(hint, Example):
            yield from _Hunt(obligation, budget, hint, patient=True).certificates(budget.left // 2)
    yield from _Hunt(obligation, budget).certificates(QUICK_UNITS)


def thorough(obligation: Obligation, budget: Budget, hints: tuple[Hint, ...] = ()) -> Iterator[Certificate]:
    budget.tried["small models"] = None
    yield from _Hunt(obligation, budget, patient=True).certificates(budget.left * 9 // 10)


def has_model(obligation: Obligation, budget: Budget) -> bool:
    """Is a model of the assumptions known? False says only that none was found."""
    hunt = _Hunt(Obligation(FALSE, obligation.assumptions), budget)
    return next(hunt.certificates(budget.left), None) is not None


class _Hunt:
    def __init__(
        self, obligation: Obligation, budget: Budget, example: Example | None = None, *, patient: bool = False
    ) -> None:
        self.obligation, self.budget, self.example = obligation, budget, example or Example(())
        self.patient = patient
        """A long hunt weeds out more beforehand, and settles for a model in which the claim is undefined."""
        self.paid: set[object] = set()

    def certificates(self, units: int) -> Iterator[Certificate]:
        deadline, fallback = self.budget.spent + units, None
        trials = merge(*(self._trials(rank, sizes) for rank, sizes in enumerate(self._sizes())), key=lambda t: t[0])
        while self.budget.spent < deadline:
            found: list[tuple[Bench, Assignment, bool]] = []
            with suppress(Hopeless), self.budget.at_most(deadline - self.budget.spent):
                for _, bench, values in trials:
                    if values is None:
                        continue
                    try:
                        if bench.breaks(self.obligation.claim, values):
                            found.append((bench, values, True))
                    except Undefined:
                        found += [(bench, values, False)] * (self.patient and fallback is None)
                    if found:
                        break
            if not found:
                break
            bench, values, is_false = found[0]
            try:
                if (model := certificate(self.obligation, bench, values, self.paid)) is None:
                    continue
            except Hopeless:
                break
            if is_false:
                yield model
            else:
                fallback, deadline = model, min(deadline, self.budget.spent + PATIENCE)
        if fallback is not None:
            yield fallback

    def _sizes(self) -> list[Sizes]:
        stated = stated_sizes(self.example)
        named = {variable.name: value for variable, value in self.example.values}

        def options(sort: Sort) -> tuple[int, ...]:
            label = sort.parts[0].name
            if sort.name == "point":
                return (stated[sort],) if sort in stated else (2, 3, 1, 4)
            if label in named and named[label].op == "num":
                return (int(named[label].value),)
            if label.isdigit():
                return (int(label),)
            return (1, 2) if any(variable.name == label for variable in self.obligation.variables) else (1,)

        spaces = spaces_of(self.obligation)
        return [tuple(zip(spaces, row, strict=True)) for row in simplest_tuples(*map(options, spaces))[:6]]

    def _trials(self, rank: int, sizes: Sizes) -> Iterator[tuple[int, Bench, Assignment | None]]:
        """Values for the claim's own variables that meet the assumptions about them alone."""
        bench = Bench(sizes, self.budget)
        weight = (1 + 3 * rank) * (50 if rank and any(s.name == "cube" and size > 1 for s, size in sizes) else 1)
        if rank:
            # Nothing is evaluated for these sizes until the cheaper trials have been made.
            yield weight, bench, None
        given = self._given(sizes)
        light, spots, _ = constraints(self.obligation.premises)
        checks = (*light, *spots) if self.patient else light
        for cost, values in Chooser(bench, self.obligation.claim.free, checks, given).assignments():
            yield cost * weight, bench, values

    def _given(self, sizes: Sizes) -> Assignment:
        dimensions = {sort.parts[0].name: size for sort, size in sizes if sort.name == "cube"}
        given = {v: num(dimensions[v.name]) for v in self.obligation.variables if v.name in dimensions}
        offered = {variable: spelt_out(variable.sort, value, sizes) for variable, value in self.example.values}
        return given | {v: value for v, value in offered.items() if value is not None}
