"""Rigorous expansions of terms in one variable: at a point, on one side of it, or towards infinity.

They settle what no box can: equality at a point, removable singularities, singular ends and tails.
"""

from functools import reduce

from flint import arb, fmpq

from proofcheck.kernel.enclosure import Enclosures, evaluate_formula, verdict
from proofcheck.kernel.germs.constants import Unknown, term_of
from proofcheck.kernel.germs.functions import Functions
from proofcheck.kernel.germs.ring import Germ
from proofcheck.kernel.taylor import elementary
from proofcheck.terms import FUNCTIONS, INT, NUMERIC, Term, is_scalar_node, make

__all__ = ["Germs", "Unknown"]


class Germs(Functions):
    """Terms for variable = point + side/y, or side*y if the point is None, over all positive y >= start.

    What it says holds provided that the equations in `owed` do. Use it inside one `ctx.workprec`.
    """

    def __init__(self, variable: Term, point: Term | None, side: int, start: arb, length: int) -> None:
        super().__init__(start, length)
        offset = (self.monomial((0, fmpq(1 if point is None else -1))), fmpq(side))
        centre = [] if point is None else self.constant(self.closed(point))
        self.found: dict[Term, Germ | None] = {variable: self.plus(centre, [offset])}

    def truth(self, formula: Term) -> bool | None:
        return evaluate_formula(formula, self.compare)

    def compare(self, relation: Term) -> bool | None:
        try:
            return verdict(relation.op, self.signs(self.minus(*map(self.of, relation.args))))
        except Unknown:
            return None

    def of(self, term: Term) -> Germ:
        if term not in self.found:
            self.found[term] = None
            self.found[term] = self._expand(term)
        if (germ := self.found[term]) is None:
            raise Unknown
        return germ

    def _expand(self, term: Term) -> Germ:
        if not term.free:
            return self.constant(self.closed(term))
        if term.op == "var" or term.sort not in NUMERIC or not is_scalar_node(term):
            raise Unknown
        if term.op == "ite":
            if (test := self.truth(term.args[0])) is None:
                raise Unknown
            return self.of(term.args[1 if test else 2])
        args = [self.of(arg) for arg in term.args]
        exact = [u[0][1] if u else fmpq(0) for u in args if all(m is self.unit and type(c) is not arb for m, c in u)]
        if len(exact) == len(args):
            return self.constant(self.closed(make(term.op, *map(term_of, exact))))
        return self._apply(term, args)

    def _apply(self, term: Term, args: list[Germ]) -> Germ:
        u, v = args[0], args[-1]
        match term.op:
            case "add":
                return self.plus(*args)
            case "neg":
                return self.minus([], u)
            case "mul":
                return reduce(self.times, args)
            case "div":
                return self.times(u, self.reciprocal(v))
            case "pow":
                r, rest = self.centred(v)
                if not u and self.signs(v) == (1,):
                    return u
                return self.power(u, r) if isinstance(r, fmpq) and not rest else self.exp(self.times(v, self.log(u)))
            case "sqrt":
                return self.power(u, fmpq(1, 2))
            case "sin" | "cos":
                return self.wave(u, int(term.op == "cos"))
            case "max":
                return reduce(self.max, args)
            case "min":
                return self.minus([], reduce(self.max, [self.minus([], arg) for arg in args]))
            case "ceil":
                return self.minus([], self.floor(self.minus([], u)))
            case "exp" | "log" | "atan" | "erf" | "abs" | "floor":
                return getattr(self, term.op)(u)  # type: ignore[no-any-return]
            case "factorial" if term.args[0].sort == INT:
                return self.factorial(u)
            case "binomial":
                (n, k), factorial = term.args, FUNCTIONS["factorial"]
                return self.of(factorial(n) / (factorial(k) * factorial(n - k)))
        if (simpler := elementary(term)) is not None:
            return self.of(simpler)
        ranges = Enclosures({arg: self.range(germ) for arg, germ in zip(term.args, args, strict=True)})
        if (enclosure := ranges.of(term)) is None:
            raise Unknown
        return self.constant(enclosure.ball)
