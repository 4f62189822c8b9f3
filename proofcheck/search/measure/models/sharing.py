"""Costly integrals, kept from one search to the next: the claims of a paper share their standing hypotheses.

Each search pays as if it had done the work itself, so that its course does not depend on what ran before.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.measure.models import Sizes, Values
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Model
from proofcheck.kernel.measure.models.ranges import Value
from proofcheck.terms import Term, subterms
from proofcheck.terms.term import is_binder


@lru_cache(maxsize=2000)
def has_nested_binder(part: Term) -> bool:
    """Is there an integral whose integrand has a binder of its own?"""
    return any(map(is_binder, subterms(*(node.args[2] for node in subterms(part) if node.op == "integral"))))


class SharingModel(Model):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__(dict(sizes), {})
        self.sizes, self.hasty = sizes, True
        self._beyond: set[object] = set()

    def remembered(self, key: object, inputs: Iterable[Term], compute: Callable[[], Value]) -> Value:
        if isinstance(key, Term) and key.op in ("integral", "almost"):
            compute = partial(self._costly, key, compute)
        return super().remembered(key, inputs, compute)

    def _costly(self, term: Term, compute: Callable[[], Value]) -> Value:
        """What is beyond exact evaluation is not attempted twice."""
        values = tuple([(v, self.values[v]) for v in term.free])
        if (term, values) in self._beyond:
            raise Undecided
        try:
            return self._shared(term, values) if term.op == "almost" or has_nested_binder(term) else compute()
        except Undecided:
            if self.cells.work <= self.cells.allowance:
                self._beyond.add((term, values))
            raise

    def _shared(self, term: Term, values: Values) -> Value:
        allowance = self.cells.allowance - self.cells.work
        trial = _trial(term, self.sizes, values)
        trial.pursue(allowance)
        self.cells.spend(min(trial.steps, allowance + 1))
        if isinstance(trial.found, type):
            raise trial.found
        return trial.found


class _Trial:
    """A term in a model of its own. `found` is its value, or the kind of error."""

    def __init__(self, term: Term, sizes: Sizes, values: Values) -> None:
        self.term, self.sizes, self.values = term, sizes, values
        self.found: Value = Undecided
        self.steps, self.finished = 0, False

    def pursue(self, allowance: int) -> None:
        """Evaluate it, unless that is done or known to take more steps than these."""
        if self.finished or self.steps > allowance:
            return
        model = Model(dict(self.sizes), dict(self.values), allowance)
        model.hasty = True
        try:
            self.found = model.value(self.term, {})
        except (Undecided, Undefined) as error:
            self.found = type(error)
        self.steps, self.finished = model.cells.work, model.cells.work <= allowance


_trial = lru_cache(maxsize=10_000)(_Trial)
