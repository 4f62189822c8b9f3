"""The hunt for a family along which an asymptotic claim fails."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations

from proofcheck.kernel import Certificate, Goal
from proofcheck.kernel.asymptotic.forms import Forms
from proofcheck.kernel.asymptotic.meaning import fixed_variables
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic import candidates, far_out
from proofcheck.search.asymptotic.confirming import confirmed, without_constant
from proofcheck.search.asymptotic.explicit import leading_term
from proofcheck.search.asymptotic.naming import named
from proofcheck.search.asymptotic.parameters import Choice, parameter_values
from proofcheck.search.asymptotic.suggestions import Oracle
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.isolation import folded
from proofcheck.search.numeric import cost
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import (
    INT,
    NUMERIC,
    OO,
    Limit,
    Obligation,
    Term,
    conjuncts,
    defined,
    make,
    substitute,
)

MOST_ORDERINGS = 6
CONFIRMING = 250_000
MOST_DOUBTS = 12
"""How many families that only might fail are examined exactly, for each choice of parameters in each round."""


class Hunt:
    """Chooses the parameters, then the sequences one by one, the plainest families first."""

    def __init__(self, obligation: Obligation, goal: Situation, budget: Budget, example: Choice) -> None:
        self.original, self.goal, self.budget, self.example = obligation, goal, budget, example
        self.obligation, self.names, self.sequences, self.defined = named(obligation)
        self.limit = obligation.limit or Limit(candidates.index_for(obligation), OO)
        self.parameters = [v for v in fixed_variables(obligation) if v.sort in NUMERIC]
        self.sequences.sort(key=lambda v: candidates.is_determined(self.obligation, v))
        self.undefined: Certificate | None = None
        """A family along which the claim is undefined, kept in case none is found along which it is false."""
        self._options: dict[Term, candidates.Ranked] = {}
        self._examined: set[tuple[Term, ...]] = set()
        self._doubts = 0
        self._oracle: Oracle | None = None

    @property
    def index(self) -> Term:
        """A term in the limit's variable that tends to infinity."""
        x, target, side = self.limit
        if target.sort in NUMERIC:
            return folded(
                1 / (x - target) if side == "+" else 1 / (target - x) if side else 1 / make("abs", x - target)
            )
        return x if target is OO else -x

    def options(self, unknown: Term) -> candidates.Ranked:
        if unknown not in self._options:
            positive = tuple(v > 0 for v in self.sequences if (v > 0) not in self.goal.goal.facts)
            forms = Forms((*self.goal.goal.facts, *positive), self.goal.fixed)
            ranked = [*candidates.derived(self.obligation, forms, unknown, self.index), *candidates.plain(self.index)]
            charge(forms.algebra, self.budget)
            self.budget.spend(60 * len(ranked))
            ranked = candidates.whole(ranked) if unknown.sort == INT else ranked
            ranks: dict[Term, int] = {}
            for rank, term in sorted(ranked, key=lambda option: (option[0], bool(option[1].free), option[1].depth)):
                ranks.setdefault(term, rank)
            self._options[unknown] = [(rank, term) for term, rank in ranks.items()]
        return self._options[unknown]

    def search(self, width: int) -> Iterator[Certificate]:
        """One round. A wider one has more parameters and more far-fetched sequences."""
        given = [make("eq", v, term) for v, term in self.example.items() if v in self.parameters]
        present = [make("eq", v, v) for v in self.parameters if v not in self.goal.goal.variables]
        for unknown in self.sequences:
            self.options(unknown)
        starts = parameter_values(self.goal, 4 if width == 0 else 24 << width, self.budget, [*given, *present])
        share = self.budget.left // (3 + width)
        if width > 0:
            starts = self._promising(starts)
        elif not self.sequences:
            starts = parameter_values(self.goal, 24, self.budget, [*given, *present])
        for start in starts:
            with self.budget.at_most(share if self.parameters else self.budget.left):
                yield from self._with_parameters({**start, **self._named(self.example)}, width + 2)
            share = max(share * 2 // 3, 10_000)

    def _promising(self, starts: Iterator[Choice]) -> Iterator[Choice]:
        if self._oracle is None:
            plain = [substitute(formula, self.names) for formula in (self.goal.goal.claim, *self.goal.goal.facts)]
            at = Situation(Goal(tuple(plain[1:]), plain[0]), self.goal.fixed)
            self._oracle = Oracle(at, self.sequences, self.index, self.budget)
        simplest = list(islice(starts, 8))
        yield from self._oracle.suggestions(simplest)
        yield from self._oracle.own_suggestion(self.parameters, simplest[:1]) if self.parameters else ()
        yield from self._oracle.suggestions(starts)

    def _named(self, example: Choice) -> Choice:
        return {self.names[unknown]: term for unknown, term in example.items() if unknown in self.names}

    def _with_parameters(self, start: Choice, reach: int) -> Iterator[Certificate]:
        chosen = {v: start[v] for v in self.parameters}
        places = self._places(chosen)
        orderings = [self.sequences, self.sequences[::-1], *islice(permutations(self.sequences), MOST_ORDERINGS)]
        self._doubts = 0
        for allowance in range(reach + 1) if places else ():
            for ordering in list(dict.fromkeys(map(tuple, orderings)))[: 2 + allowance]:
                for family, clear in self._extend(chosen, places, ordering, allowance, start):
                    self._doubts += not clear
                    if (clear or self._doubts <= MOST_DOUBTS) and (certificate := self._examine(family, clear=clear)):
                        yield certificate

    def _places(self, chosen: Choice) -> list[far_out.Values]:
        x, target, side = self.limit
        places = []
        with suppress(far_out.Unclear, far_out.Meaningless, OverflowError):
            constants = {v: far_out.value(term, {}) for v, term in chosen.items()}
            for size in far_out.PLACES:
                if target.sort not in NUMERIC:
                    places.append({**constants, x: (1 if target is OO else -1, size)})
                elif far_out.value(target, constants)[0]:
                    # Floats cannot come closer than this to a number other than 0.
                    step = {x: (-1 if side == "-" else 1, -(size**0.45))}
                    places.append({**constants, x: far_out.value(target + x, {**constants, **step})})
                else:
                    places.append({**constants, x: (-1 if side == "-" else 1, -size)})
        return places

    def _extend(
        self, chosen: Choice, places: list[far_out.Values], rest: tuple[Term, ...], allowance: int, start: Choice
    ) -> Iterator[tuple[Choice, bool]]:
        """The families that use up the allowance, meet the assumptions at a glance, and may break the claim."""
        if not rest:
            if allowance == 0 or not self.sequences:
                yield from self._judge(chosen, places)
            return
        unknown, later = rest[0], set(rest[1:])
        checks = [f for f in conjuncts(*self.obligation.premises) if unknown in f.free and later.isdisjoint(f.free)]
        work, seen = 10 + 6 * sum(map(cost, checks)), set()
        for rank, term in [*([(0, start[unknown])] if unknown in start else []), *self.options(unknown)]:
            if rank > allowance:
                break
            if not later.isdisjoint(term.free) or (not later and rank < allowance):
                continue
            self.budget.spend(work + 6 * cost(term))
            try:
                moved = [{**at, unknown: far_out.value(term, at)} for at in places]
                if (key := (moved[0][unknown], moved[1][unknown])) in seen:
                    continue
                seen.add(key)
                if any(far_out.seems(fact, moved) is False for fact in checks):
                    continue
            except (far_out.Unclear, far_out.Meaningless, OverflowError, ValueError):
                continue
            yield from self._extend({**chosen, unknown: term}, moved, rest[1:], allowance - rank, start)

    def _judge(self, family: Choice, places: list[far_out.Values]) -> Iterator[tuple[Choice, bool]]:
        self.budget.spend(6 * cost(self.obligation.claim))
        try:
            look = far_out.seems(self.obligation.claim, places)
        except far_out.Meaningless:
            self.undefined = self.undefined or self._confirm(family, undefined=True)
            look = None if self.obligation.claim.op == "and" else True
        # With no sequence to choose there are few families, and a glance can miss a slow or an oscillating failure.
        if look is not True or (not self.sequences and len(self._examined) < 4):
            yield family, look is False

    def _examine(self, family: Choice, *, clear: bool) -> Certificate | None:
        values = self._closed(family)
        if (key := tuple(values.values())) in self._examined:
            return None
        if (certificate := self._confirm_in_full(family) if clear else self._confirm(family)) is None:
            self._examined.add(key)
            if not self.sequences:
                self.undefined = self.undefined or self._confirm(family, undefined=True)
            return None
        plain = {name: values[unknown] for unknown, name in self.names.items() if name not in self.defined}
        tidy = {name: self._tidied(value) for name, value in plain.items()}
        with suppress(Exhausted):
            certificate = (tidy != plain and self._confirm(tidy)) or certificate
        return certificate

    def _closed(self, family: Choice) -> Choice:
        """Each value in the index alone, under the obligation's own unknown."""
        values: Choice = {}
        for name, term in {**family, **self.defined}.items():
            values[name] = folded(term, values)
            if name.sort == INT and values[name].sort != INT:
                values[name] = make("ceil", values[name])
        return {unknown: values[name] for unknown, name in self.names.items()}

    def _confirm(self, family: Choice, *, undefined: bool = False) -> Certificate | None:
        if undefined and not conjuncts(defined(self.obligation.claim)):
            return None
        self.budget.spend(500)
        return confirmed(self.original, self._closed(family), self.limit.variable, self.budget, undefined=undefined)

    def _confirm_in_full(self, family: Choice) -> Certificate | None:
        """A family that plainly fails is not cut short by its parameters' share of the budget."""
        own, certificate = Budget(CONFIRMING), None
        with suppress(Exhausted):
            certificate = confirmed(self.original, self._closed(family), self.limit.variable, own)
        self.budget.spend(0 if certificate else 500 + own.spent)
        return certificate

    def _tidied(self, value: Term) -> Term:
        if value.op in ("ceil", "floor"):
            return make(value.op, self._tidied(value.args[0]))
        one_sided = self.limit.side or self.limit.target.sort not in NUMERIC
        if value.depth < 3 or not value.free or not one_sided or self.limit.target.free:
            return value
        lead = leading_term(value, self.limit, self.budget)
        return value if lead is None or lead.sort != INT == value.sort else without_constant(lead)
