"""Assignments that meet constraints, simplest first.

The variables get their values in turn. A value's rank counts only the values that the constraints allow, given the
earlier ones, and an assignment costs the product of its ranks. So a far value of one variable is reached as early
as near values of several.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from itertools import chain, count, islice

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models import Sizes
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import truth
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries, folded
from proofcheck.search.measure.models.sharing import SharingModel
from proofcheck.search.measure.models.stock import listed, stock
from proofcheck.terms import FALSE, INT, NUMERIC, PROP, REAL, Sort, Term, make, num, variables
from proofcheck.terms.operators import fits

Assignment = dict[Term, Term]
STEP = 4
"""Budget units for one step of exact evaluation."""
MOST_STEPS = 100_000
MOST_DOUBTS, REVISIONS = 40, 10


class Hopeless(Exception):
    """A formula seems to be beyond exact evaluation in every model, as an infimum over all estimators is."""


class Bench:
    """Evaluation for one choice of sizes, charged to a budget. It remembers what it has worked out."""

    def __init__(self, sizes: Sizes, budget: Budget) -> None:
        self.sizes, self.budget = sizes, budget
        self.model = SharingModel(sizes)
        self.doubts: dict[Term, int | None] = {}
        """How often each formula was beyond evaluation; None once it has been evaluated."""

    def _evaluated(self, term: Term, values: Assignment) -> object:
        cells, start = self.model.cells, self.model.cells.work
        self.model.values, cells.allowance = values, start + min(MOST_STEPS, self.budget.left // STEP + 1)
        try:
            found = self.model.value(term, {}) if term.sort in NUMERIC else truth(self.model, term)
            self.doubts[term] = None
            return found
        except Undecided:
            if term.sort == PROP and (doubts := self.doubts.get(term, 0)) is not None:
                self.doubts[term] = doubts + 1
                if doubts > MOST_DOUBTS:
                    raise Hopeless from None
            return None
        finally:
            self.budget.spend(STEP * (cells.work - start + 5))

    def breaks(self, claim: Term, values: Assignment) -> bool:
        """Is the claim certainly false? Raises Undefined."""
        return self._evaluated(claim, values) is FALSE

    def allows(self, constraint: Term, values: Assignment) -> bool:
        """Is the constraint true, or at least reduced to something that may be proved?"""
        try:
            return self._evaluated(constraint, values) not in (None, FALSE)
        except Undefined:
            return False

    def number(self, term: Term, values: Assignment) -> Term | None:
        try:
            found = self._evaluated(term, values)
        except Undefined:
            return None
        return None if found is None else found.term()  # type: ignore[attr-defined]


def in_order(unknowns: Iterable[Term]) -> list[Term]:
    """Integers and measures shape the rest; a class is built from its members; numbers adapt to everything."""

    def turn(variable: Term) -> int:
        sort = variable.sort
        if sort.name == "set" and sort.parts[0].name in ("function", "set", "measure"):
            return 4
        return {"int": 0, "measure": 1, "real": 5, "set": 3}.get(sort.name, 2)

    return sorted(unknowns, key=turn)


class Chooser:
    def __init__(self, bench: Bench, unknowns: Sequence[Term], constraints: Sequence[Term], given: Assignment) -> None:
        self.bench, self.given, self.variables = bench, given, in_order(v for v in unknowns if v not in given)
        turns = {variable: turn for turn, variable in enumerate(self.variables)}
        self.checks: list[list[Term]] = [[] for _ in range(len(self.variables) + 1)]
        for constraint in sorted(constraints, key=lambda c: len(c.free)):
            if all(v in turns or v in given for v in constraint.free):
                self.checks[max([turns.get(v, -1) for v in constraint.free], default=-1)].append(constraint)

    def _is_possible(self) -> bool:
        return all(self.bench.allows(constraint, self.given) for constraint in self.checks[-1])

    def assignments(self) -> Iterator[tuple[int, Assignment]]:
        """Each complete assignment with its cost, cheapest first."""
        if not self._is_possible():
            return
        if not self.variables:
            yield 1, self.given
            return
        serial = count()
        heap = [(1, 0, next(serial), 1, self._extensions(self.given, 0))]
        while heap:
            cost, depth, _, rank, options = heappop(heap)
            if (values := next(options, None)) is None:
                continue
            heappush(heap, (cost // rank * (rank + 1), depth, next(serial), rank + 1, options))
            if (turn := 1 - depth) == len(self.variables):
                yield cost, values
            else:
                heappush(heap, (cost, depth - 1, next(serial), 1, self._extensions(values, turn)))

    def first(self) -> Assignment | None:
        """Some assignment, found depth first."""
        return found if self._is_possible() and isinstance(found := self._first(self.given, 0), dict) else None

    def _first(self, values: Assignment, turn: int) -> Assignment | set[Term]:
        """A dead end gives the variables that are to blame, and only those are revised."""
        if turn == len(self.variables):
            return values
        blamed = set(variables(*self.checks[turn]))
        for extended in islice(self._extensions(values, turn), REVISIONS):
            found = self._first(extended, turn + 1)
            if isinstance(found, dict) or self.variables[turn] not in found:
                return found
            blamed |= found
        return blamed

    def _extensions(self, values: Assignment, turn: int) -> Iterator[Assignment]:
        variable, tried = self.variables[turn], set()
        for value in self._options(variable, values, self.checks[turn]):
            if value not in tried and fits(value.sort, variable.sort):
                tried.add(value)
                extended = {**values, variable: value}
                if all(self.bench.allows(constraint, extended) for constraint in self.checks[turn]):
                    yield extended

    def offered(self, variable: Term) -> Sequence[Term]:
        return stock(variable.sort, self.bench.sizes)

    def _options(self, variable: Term, values: Assignment, checks: list[Term]) -> Iterable[Term]:
        sort, equations = variable.sort, [check for check in checks if check.op == "eq"]
        usual = self.offered(variable)
        if sort in NUMERIC:
            edges = [edge.value for check in equations or checks for edge in boundaries(check, variable)]
            edges = [edge for edge in edges if variable not in edge.free]
            if equations and edges:
                return self._numbers(edges, values, sort)
            nearby = (term for edge in edges for term in (edge, edge + 1, edge - 1, edge * 2, edge / 2))
            tight = self._numbers(nearby, values, sort)
            return chain(usual[:1], islice(tight, 1), usual[1:8], tight, usual[8:])
        if sort.name == "set" and sort.parts[0].name in ("function", "set", "measure"):
            return chain(_classes(sort.parts[0], values, stock(sort.parts[0], self.bench.sizes)), usual)
        # Two things that are equal make most claims trivially true.
        taken = [value for value in usual[:3] if value in values.values()]
        varied = [value for value in usual if value not in taken]
        varied[2:2] = taken
        if equations and sort.name == "function" and sort.parts[-1] == REAL:
            return (fitted for value in varied for fitted in self._fitted(variable, value, values, equations[0]))
        return varied

    def _numbers(self, terms: Iterable[Term], values: Assignment, sort: Sort) -> Iterator[Term]:
        for term in terms:
            if (value := self.bench.number(make("floor", term) if sort == INT else term, values)) is not None:
                yield value

    def _fitted(self, variable: Term, function: Term, values: Assignment, equation: Term) -> Iterator[Term]:
        """The function, scaled or shifted to meet an equation that is linear in it, such as a given mass or mean."""

        def gap(candidate: Term) -> Fraction | None:
            found = self.bench.number(equation.args[0] - equation.args[1], {**values, variable: candidate})
            return found.value if found is not None and found.op == "num" else None

        if not (start := gap(function)):
            yield function
            return
        for op in ("mul", "add"):
            neutral = int(op == "mul")
            moved = gap(_adjusted(function, op, Fraction(neutral + 1)))
            if moved is not None and moved != start and (amount := neutral + start / (start - moved)):
                yield _adjusted(function, op, amount)
                return


def _adjusted(function: Term, op: str, amount: Fraction) -> Term:
    def visit(body: Term) -> Term:
        if body.op == "ite":
            return make("ite", body.args[0], *map(visit, body.args[1:]))
        changed = num(amount) * body if op == "mul" else body + amount
        return changed if changed.free else folded(changed)

    return make("lambda", function.args[0], visit(function.args[1]))


def _classes(sort: Sort, values: Mapping[Term, Term], usual: Sequence[Term]) -> Iterator[Term]:
    """The things of this sort that have been chosen so far, alone or with one more."""
    if members := [value for variable, value in values.items() if variable.sort == sort]:
        yield listed(sort, members)
        yield from (listed(sort, [*members, extra]) for extra in usual[:8])
