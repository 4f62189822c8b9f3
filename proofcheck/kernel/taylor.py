"""Taylor forms: enclosures over a bounded box that stay tight where the terms of a difference nearly cancel."""

from functools import cache, lru_cache, reduce
from operator import add, mul

from flint import arb, arb_series, ctx

from proofcheck.kernel import intervals as iv
from proofcheck.kernel.enclosure import Enclosures, evaluate_formula, exact_value, truth, verdict
from proofcheck.kernel.intervals import LINE, NIL, Interval
from proofcheck.terms import FUNCTIONS, ONE, PI, TRUE, Term, conj, exp, negate, sqrt, var
from proofcheck.terms.functions import asin, atan, cos, sin

_ARGUMENT = var("argument")
_ELEMENTARY = {
    "tan": lambda u: sin(u) / cos(u),
    "sinh": lambda u: (exp(u) - exp(-u)) / 2,
    "cosh": lambda u: (exp(u) + exp(-u)) / 2,
    "tanh": lambda u: 1 - 2 / (exp(2 * u) + 1),
    "asin": lambda u: 2 * atan(u / (1 + sqrt(1 - u**2))),
    "acos": lambda u: PI / 2 - asin(u),
}


class _NotSmooth(Exception):
    pass


def elementary(term: Term) -> Term | None:
    """The same function, with the same domain, in terms of more basic ones."""
    return _ELEMENTARY[term.op](term.args[0]) if term.op in _ELEMENTARY else None


@cache
def _smooth(name: str) -> Term:
    return conj(FUNCTIONS[name].domain(_ARGUMENT), FUNCTIONS[name].smooth(_ARGUMENT))


class TaylorForms:
    """Sharpens `plain` with forms of this order, in each variable in turn."""

    def __init__(self, plain: Enclosures, order: int) -> None:
        self.plain, self.order = plain, order
        self.found: dict[Term, Interval] = {}

    def truth(self, formula: Term) -> bool | None:
        return evaluate_formula(formula, self.compare)

    def compare(self, relation: Term) -> bool | None:
        plain = self.plain.compare(relation)
        return verdict(relation.op, self.of(relation.args[0] - relation.args[1]).signs) if plain is None else plain

    def of(self, term: Term) -> Interval:
        if term not in self.found:
            cap, ctx.cap = ctx.cap, self.order + 1
            try:
                self.found[term] = self._form(term)
            except _NotSmooth:
                self.found[term] = LINE
            finally:
                ctx.cap = cap
        return self.found[term]

    def _form(self, term: Term) -> Interval:
        """Move the variables to the middle one at a time, and add up what each move can change."""
        place = {v: (self.plain.of(v) or LINE).ball for v in term.free}
        if not all(ball.is_finite() for ball in place.values()):
            return LINE
        change, middle = Interval(NIL, NIL), None
        for v, ball in list(place.items()):
            step = Interval(-ball.rad(), ball.rad())
            remainder = self._expansion(term, place, v)[self.order]
            place[v] = ball.mid()
            middle = self._expansion(term, place, v)
            for k in range(1, self.order + 1):
                size = iv.above(ball.rad() ** k)
                span = step if k == 1 else Interval(-size if k % 2 else NIL, size)
                change = iv.add(change, iv.multiply(iv.around(middle[k] if k < self.order else remainder), span))
        return LINE if middle is None else iv.add(iv.around(middle[0]), change)

    def _expansion(self, term: Term, place: dict[Term, arb], moving: Term) -> arb_series:
        known = {v: arb_series([ball, int(v is moving)]) for v, ball in place.items()}

        def series(node: Term) -> arb_series:
            if node not in known:
                known[node] = compute(node)
            return known[node]

        def compute(node: Term) -> arb_series:
            if not node.free or node.op in ("floor", "ceil"):
                if (value := self.plain.of(node)) is None or (node.free and not value.low == value.high):
                    raise _NotSmooth
                return arb_series([value.ball])
            match node.op:
                case "add" | "mul":
                    return reduce(add if node.op == "add" else mul, map(series, node.args))
                case "neg":
                    return -series(node.args[0])
                case "div":
                    top, bottom = map(series, node.args)
                    if not (bottom[0] > NIL or bottom[0] < NIL):
                        raise _NotSmooth
                    return top * bottom.inv()
                case "pow":
                    return series(_spelled_out(*node.args))
                case "abs" | "min" | "max" | "ite":
                    return series(self._branch(node))
            row = FUNCTIONS.get(node.op)
            if row is not None and row.derivative is not None and hasattr(arb_series, row.enclosure):
                inner, condition = series(node.args[0]), _smooth(node.op)
                if condition is TRUE or truth(condition, {_ARGUMENT: iv.around(inner[0])}, ctx.prec):
                    return getattr(inner, row.enclosure)()
            elif (simpler := elementary(node)) is not None:
                return series(simpler)
            raise _NotSmooth

        return series(term)

    def _branch(self, node: Term) -> Term:
        """The one case of a piecewise function that applies all over the box."""
        first, *others = node.args
        if node.op == "ite":
            options = [(first, others[0]), (negate(first), others[1])]
        elif node.op == "abs":
            options = [(first >= 0, first), (first <= 0, -first)]
        else:
            beats = Term.__ge__ if node.op == "max" else Term.__le__
            options = [(conj(*(beats(a, b) for b in node.args if b is not a)), a) for a in node.args]
        for condition, value in options:
            if self.truth(condition):
                return value
        raise _NotSmooth


@lru_cache(maxsize=2000)
def _spelled_out(base: Term, exponent: Term) -> Term:
    """The power by products or by a logarithm, which is the same wherever it is defined."""
    n = exact_value(exponent)
    if n is None or n.denominator > 1 or abs(n) > 1000:
        return exp(exponent * FUNCTIONS["log"](base))
    if n <= 1:
        return base if n == 1 else ONE / base ** int(-n) if n else 0 * base + 1
    half = base ** int(n // 2)
    return half * half * base if n % 2 else half * half
