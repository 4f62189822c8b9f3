"""Families read off the solver's countermodels: its parameters, and the index to the power of each order."""

from collections.abc import Iterable, Iterator
from math import lcm

from proofcheck.kernel.asymptotic.orders import Orders
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic.advice import LOGARITHMS
from proofcheck.search.asymptotic.comparing import translated
from proofcheck.search.asymptotic.parameters import Choice
from proofcheck.search.asymptotic.querying import Question
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.terms import INT, ONE, ZERO, Term, log, num, subterms
from proofcheck.terms.operators import fits


def _is_plain(term: Term) -> bool:
    return all(max(map(abs, node.value.as_integer_ratio())) <= 100 for node in subterms(term) if node.op == "num")


class Oracle:
    """Knows for which parameters orders of magnitude leave room for a counterexample."""

    def __init__(self, at: Situation, sequences: list[Term], index: Term, budget: Budget) -> None:
        self.translation: Orders = translated(at, budget, LOGARITHMS)[0]
        self.question = Question(self.translation.goal, at.fixed, budget)
        self.sequences, self.index = sequences, index

    def suggestions(self, choices: Iterable[Choice]) -> Iterator[Choice]:
        """Those of the choices that are not ruled out, each with a first guess at the sequences."""
        for choice in choices:
            if (model := self.question.at(choice)[0]) is not None:
                yield {**choice, **self._family(model)}

    def own_suggestion(self, parameters: list[Term], ruled_out: list[Choice]) -> Iterator[Choice]:
        if (model := self.question.decide(ruled_out).countermodel) is not None:
            choice = {v: model.get(v, ONE) for v in parameters}
            if all(v.sort != INT or value.sort == INT for v, value in choice.items()):
                yield {**choice, **self._family(model)}

    def _family(self, model: Choice) -> Choice:
        def found(table: dict[Term, Term], key: Term, default: Term) -> Term:
            return model.get(table[key], default) if key in table else default

        growths, values = self.translation.growths, self.translation.values
        orders = {v: found(growths, log(v), ZERO).value for v in self.sequences}
        unit = found(growths, log(self.index), ZERO).value
        scale = 1 / unit if unit else lcm(*(order.denominator for order in orders.values()))
        family = {
            v: folded(self.index ** num(order * scale)) if order else found(values, v, ONE)
            for v, order in orders.items()
        }
        return {v: term for v, term in family.items() if fits(term.sort, v.sort) and _is_plain(term)}
