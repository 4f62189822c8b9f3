"""Leading terms, written as terms for a reader."""

from proofcheck.kernel.asymptotic.explicit.constants import Constant, as_term
from proofcheck.kernel.asymptotic.explicit.expansion import Expansion
from proofcheck.kernel.asymptotic.explicit.values import Atom, Germ, Monomial, Undecided, Value
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.search.asymptotic.explicit.asking import Asking, OpenSign
from proofcheck.search.asymptotic.explicit.cases import GIVING_UP
from proofcheck.search.budget import Budget
from proofcheck.terms import ONE, OO, ZERO, Limit, Term, eq, exp, log, make, product, total


def leading_term(term: Term, limit: Limit, budget: Budget, facts: tuple[Term, ...] = ()) -> Term | None:
    """A constant times a monomial, such that term/this tends to 1; ZERO if the term is eventually 0. Not trusted.

    None if there is none, if it was not found, or if it depends on which values of the parameters meet the facts.
    """
    signs = Asking(Explicit(facts, limit, eq(term, 0)), budget)
    try:
        expansion = Expansion(signs, limit)
        constant, monomial = expansion.leading(expansion.value(term))
        written = _Writer(expansion, limit).summand(monomial, constant)
    except (*GIVING_UP, OpenSign):
        return None
    return None if any(v in signs.ranges for v in written.free) else written


class _Writer:
    def __init__(self, expansion: Expansion, limit: Limit) -> None:
        self.expansion = expansion
        x, target = limit.variable, limit.target
        self.finite = target not in (OO, -OO)
        if not self.finite:
            self.base = x if target is OO else -x
        elif limit.side == "+":
            self.base = x if target is ZERO else x - target
        else:
            self.base = -x if target is ZERO else target - x

    def value(self, value: Value) -> Term:
        return total(self.summand(monomial, coefficient) for monomial, coefficient in value.terms.items())

    def summand(self, monomial: Monomial, coefficient: Constant) -> Term:
        if coefficient == -1 and monomial:
            return -self.summand(monomial, 1)
        return product([as_term(coefficient), *(self.power(*pair) for pair in monomial)])

    def power(self, atom: Atom, exponent: Constant) -> Term:
        if isinstance(atom, Germ):
            if atom.kind == "exp":
                return exp(self.value(atom.small * exponent))
            small = self.value(atom.small)
            if atom.kind not in ("unit", "log", "sin", "atan"):
                raise Undecided("the germ has no name")
            base = 1 + small if atom.kind == "unit" else make(atom.kind, 1 + small if atom.kind == "log" else small)
        elif atom is self.expansion.variable:
            base, exponent = self.base, -exponent if self.finite else exponent
        elif (depth := self._iterations(atom)) is not None:
            base = ONE / self.base if self.finite else self.base
            for _ in range(depth):
                base = log(base)
        else:
            return exp(self.value((atom.log or Value()) * exponent))
        return base if exponent == 1 else base ** as_term(exponent)

    def _iterations(self, atom: Atom) -> int | None:
        """How many logarithms lead from the variable to this scale."""
        scale, depth = self.expansion.variable, 0
        while scale is not atom:
            if scale.log is None or (slower := scale.log.top) is None:
                return None
            scale, depth = slower, depth + 1
        return depth
