"""Questions about constants. Each answer that the normal forms do not give rests on a scalar proof."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from proofcheck.kernel.algebra import Algebra
from proofcheck.kernel.asymptotic.explicit.constants import Constant, Symbolic, as_term, from_ratio
from proofcheck.kernel.asymptotic.explicit.values import Undecided
from proofcheck.kernel.replay import Goal
from proofcheck.terms import SIGNS, Term, conj, eq, fresh, make, ne, negate, variables

_RELATIONS = {frozenset(signs): op for op, signs in SIGNS.items()}


class Signs(ABC):
    """Knows the facts on the parameters, and the wobbles.

    A wobble is a variable that stands for a bounded function, such as sin(x) or the fractional part of x. Its range is
    compact, and constants are continuous in it. So a strict sign that is proved for the whole range keeps the constant
    away from 0, and every estimate is uniform in the wobbles.
    """

    def __init__(self, facts: tuple[Term, ...], in_use: Iterable[Term]) -> None:
        self.facts = facts
        self.algebra = Algebra(facts)
        self.ranges: dict[Term, Term] = {}
        self.pinned: dict[Term, Term] = {}
        """Parameters that the facts determine, with their values."""
        self._in_use = [*facts, *in_use]
        self._answers: dict[tuple[Term, ...], int | None] = {}

    @abstractmethod
    def proved(self, options: tuple[Term, ...]) -> int | None:
        """Which of these formulas, if any, has a proof of its `goal`. Between them they cover all cases."""

    @abstractmethod
    def spend(self, work: int) -> None:
        """Count work, and raise if there has been too much."""

    def goal(self, formula: Term) -> Goal:
        return Goal(self.facts, formula).given(*(self.ranges[v] for v in formula.free if v in self.ranges))

    def pin(self, parameter: Term, value: Term) -> None:
        """From now on, write the value for the parameter. Then (1 + x)^k is a polynomial where k = 2."""
        known = variables(*self.facts)
        if parameter not in known or not set(value.free) <= set(known) or not self.holds(eq(parameter, value)):
            raise Undecided(f"the facts do not determine {parameter}")
        self.pinned[parameter] = value

    def new_wobble(self, low: int) -> Term:
        """It ranges from `low` to 1."""
        self._in_use.append(wobble := fresh("wobble", self._in_use))
        self.ranges[wobble] = conj(wobble >= low, wobble <= 1)
        self.algebra.assume(self.ranges[wobble])
        return wobble

    def new_circle(self) -> tuple[Term, Term]:
        """Two wobbles that range over the unit circle."""
        u, v = self.new_wobble(-1), self.new_wobble(-1)
        self.ranges[u] = self.ranges[v] = conj(self.ranges[u], self.ranges[v], eq(u**2 + v**2, 1))
        return u, v

    def wobbles(self, constant: Constant) -> bool:
        return any(v in self.ranges for v in as_term(constant).free)

    def constant(self, term: Term) -> Constant:
        ratio, guards = self.algebra.normal(term)
        for guarded, signs in guards:
            if not self.holds(make(_RELATIONS[signs], self.algebra.term(guarded), 0)):
                raise Undecided(f"{term} is undefined")
        return from_ratio(self.algebra, ratio)

    def apply(self, op: str, *arguments: Constant) -> Constant:
        return self.constant(make(op, *map(as_term, arguments)))

    def _which(self, *options: Term) -> int:
        if options not in self._answers:
            self._answers[options] = self.proved(options)
        if (index := self._answers[options]) is None:
            raise Undecided(f"it is open whether {options[0]}")
        self.algebra.assume(options[index])
        return index

    def sign(self, constant: Constant) -> int:
        if not isinstance(constant, Symbolic):
            return (constant.numerator > 0) - (constant.numerator < 0)
        if len(possible := self.algebra.signs.of(constant.ratio)) == 1:
            return min(possible)
        term = as_term(constant)
        return (1, -1, 0)[self._which(term > 0, term < 0, eq(term, 0))]

    def is_zero(self, constant: Constant) -> bool:
        if not isinstance(constant, Symbolic):
            return constant == 0
        if 0 not in (possible := self.algebra.signs.of(constant.ratio)) or len(possible) == 1:
            return 0 in possible
        return self._which(ne(as_term(constant), 0), eq(as_term(constant), 0)) == 1

    def holds(self, formula: Term) -> bool:
        known = self.algebra.truth(formula)
        return self._which(formula, negate(formula)) == 0 if known is None else known
