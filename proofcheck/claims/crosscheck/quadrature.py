"""Integrals, quantifiers and extrema in mpmath, for a formula whose functions, sets and measures are written out.

A range is cut where a condition changes. Each piece is integrated by Gauss's rule, or tried at a few points.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations, pairwise
from typing import Any, cast

from mpmath import mp, mpf

from proofcheck.claims.crosscheck.evaluation import Evaluator, OutOfRange, Undefined, Values
from proofcheck.terms import INT, PROP, SIGNS, TRUE, Sort, Term, fresh, make, ne, subterms
from proofcheck.terms.reduction import at, equal, member

DIGITS = 30
_TOLERANCE = 1e-12
_TIE = 1e-8
"""Sides that agree to this part of their size are equal, as far as quadrature can tell."""
_FAR = 512
_MOST_HALVINGS = 4


class Meter:
    """Counts the nodes evaluated, so that the cost is bounded in the same way on every machine."""

    def __init__(self) -> None:
        self.used = self.limit = 0
        self.roots: dict[object, Any] = {}
        """Of the conditions that depend on one variable alone."""

    def tick(self, nodes: int = 1) -> None:
        self.used += nodes
        if self.used > self.limit:
            raise OutOfRange


class Quadrature(Evaluator):
    """A point of a finite space or of the unit interval is a number. Use it inside `mp.workdps(DIGITS)`."""

    def __init__(self, sizes: dict[Sort, int], meter: Meter, values: Values, outer: "Quadrature | None" = None) -> None:
        super().__init__(values, lambda term, there: cast(Quadrature, there)._beyond_scalars(term))
        self.sizes, self.meter, self.outer = sizes, meter, outer
        self.newest = next(iter(values), None)

    def __call__(self, term: Term) -> Any:
        there = self
        while there.outer is not None and there.newest not in term.free:
            there = there.outer
        if term not in there._known:
            there._known[term] = there._node(term)
        return there._known[term]

    def _node(self, term: Term) -> Any:
        self.meter.tick()
        return super()._node(term)

    def _operation(self, term: Term, *numbers: Any) -> Any:
        if term.op in SIGNS and abs(numbers[0] - numbers[1]) <= _TIE * abs(numbers[0]):
            return 0 in SIGNS[term.op]
        return super()._operation(term, *numbers)

    def _with(self, bound: Term, value: Any) -> "Quadrature":
        others = {variable: each for variable, each in self.values.items() if variable is not bound}
        return Quadrature(self.sizes, self.meter, {bound: value, **others}, self)

    def _beyond_scalars(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op in ("coordinate", "place"):
            return self(args[-1])
        if op == "distance":
            return abs(self(args[0]) - self(args[1]))
        if op == "same" and args[0].sort.name in ("point", "cube"):
            return self(make("eq", *(make("coordinate", arg) for arg in args)))
        if op == "same" and args[0].op == args[1].op == "lambda":
            x = fresh("x", [term], args[0].args[0].sort)
            return self(make("forall", x, equal(at(args[0], x), at(args[1], x))))
        if op == "finite":
            return self(args[0]) is not None
        if op == "integral":
            return self._integral(term)
        if op == "almost":
            return not self(make("integral", args[0], args[1], make("ite", args[2], 0, 1)))
        if op in ("forall", "exists"):
            cases = self._cases(args[0], TRUE, args[1], closure=False)
            return all(cases) if op == "forall" else any(cases)
        if op in ("sup", "inf"):
            x = fresh("x", [term], args[0].sort)
            if not (values := list(self._cases(x, member(x, args[1]), at(term, x), closure=True))):
                raise Undefined
            return max(values) if op == "sup" else min(values)
        raise OutOfRange

    def _cases(self, bound: Term, guard: Term, body: Term, *, closure: bool) -> Iterator[Any]:
        """The body at some points of each piece where the guard holds; with `closure`, next to the ends as well."""
        both = make("pair", make("ite", guard, 1, 0), _as_number(body))
        if bound.sort.name == "pair":
            first, second = _halves(bound, both)
            guard, body = (at(make("set" if t.sort == PROP else "lambda", bound, t), make("pair", first, second))
                           for t in (guard, body))  # fmt: skip
            for point in self._points(first, make("pair", make("ite", guard, 1, 0), _as_number(body)), closure):
                yield from self._with(first, point)._cases(second, guard, body, closure=closure)
        elif bound.sort.name == "function":
            listed = [n.args[1] for n in subterms(guard, body) if n.op == "same" and n.args[0] is bound]
            if not listed or any(each.free for each in listed):
                raise OutOfRange
            for function in listed:
                if self(at(make("set", bound, guard), function)):
                    yield self(at(make("set" if body.sort == PROP else "lambda", bound, body), function))
        else:
            for point in self._points(bound, both, closure):
                if (there := self._with(bound, point))(guard):
                    yield there(body)

    def _points(self, bound: Term, body: Term, closure: bool) -> list[Any]:
        if bound.sort.name == "point":
            return [mpf(i + 1) for i in range(self.sizes[bound.sort])]
        cuts = self._cuts(bound, body)
        if bound.sort == INT:
            near = sorted({int(mp.floor(cut)) + step for cut in cuts[1:-1] for step in (-1, 2)})
            return [mpf(i) for i in range(near[0], near[-1] + 1)]
        parts = (mpf(1) / 2, *((mpf(2) ** -22, 1 - mpf(2) ** -22) if closure else ()))
        return cuts + [a + (b - a) * part for a, b in pairwise(cuts) for part in parts]

    def _cuts(self, bound: Term, body: Term) -> list[Any]:
        """Inner conditions come first, so each is likely to be linear between the cuts that are known by then."""
        if bound.sort.name not in ("real", "int", "cube") or self.sizes.get(bound.sort, 1) > 1:
            raise OutOfRange
        cuts = [mpf(0), mpf(1)] if bound.sort.name == "cube" else [mpf(-_FAR), mpf(0), mpf(_FAR)]
        probes = cache(lambda point: self._with(bound, point))

        def root(switch: Term, low: Any, high: Any) -> Any:
            known = self.meter.roots if len(switch.free) == 1 else {}
            if (switch, low, high) not in known:
                known[switch, low, high] = _root(lambda t: probes(t)(switch), low, high)
            return known[switch, low, high]

        for switch in _switches(bound, body):
            if all(v is bound or v in self.values for v in switch.free):
                roots = [root(switch, *ends) for ends in pairwise(cuts)]
                cuts = sorted({*cuts, *(each for each in roots if each is not None)})
        return cuts

    def _integral(self, term: Term) -> Any:
        bound, measure, body = term.args
        x = fresh("x", [term], bound.sort)
        match measure.op:
            case "atoms":
                masses = zip(measure.args[1::2], measure.args[2::2], strict=True)
                return self(make("add", 0, 0, *(mass * at(term, point) for mass, point in masses if mass.value)))
            case "product":
                first, second = _halves(bound, term)
                inner = make("integral", second, measure.args[1], at(term, make("pair", first, second)))
                return self(make("integral", first, measure.args[0], inner))
            case "density" | "image":
                y = fresh("y", [term], measure.args[0].sort)
                value = at(measure, y)
                inner = at(term, value) if measure.op == "image" else _weighted(value, at(term, y))
                return self(make("integral", y, measure.args[1], inner))
            case "counting":
                points = self._points(bound, body, closure=False)
                if self._with(bound, points[0])(body) or self._with(bound, points[-1])(body):
                    raise OutOfRange
                return mp.fsum(self._with(bound, point)(body) for point in points)
            case "lebesgue":
                return self._over_pieces(x, at(term, x))
        raise OutOfRange

    def _over_pieces(self, bound: Term, body: Term) -> Any:
        def is_open(node: Term) -> bool:
            return not (node.op in SIGNS and all(v is bound or v in self.values for v in node.free))

        cuts, stepwise = self._cuts(bound, body), bound not in list(subterms(body, enter=is_open))
        integrand: Callable[[Any], Any] = lambda t: self._with(bound, t)(body)  # noqa: E731
        if bound.sort.name == "real" and (integrand(cuts[0]) or integrand(cuts[-1])):
            raise OutOfRange
        pieces = [(b - a) * integrand((a + b) / 2) if stepwise else _gauss(integrand, a, b) for a, b in pairwise(cuts)]
        return mp.chop(mp.fsum(pieces), _TOLERANCE * max(map(abs, pieces)))


def _as_number(term: Term) -> Term:
    return make("ite", term, 1, 0) if term.sort == PROP else term


def _weighted(weight: Term, body: Term) -> Term:
    if weight.op == "ite":
        return make("ite", weight.args[0], *(_weighted(arg, body) for arg in weight.args[1:]))
    return make("ite", ne(weight, 0), weight * body, 0)


def _halves(bound: Term, around: Term) -> tuple[Term, Term]:
    first = fresh("s", [around, bound], bound.sort.parts[0])
    return first, fresh("t", [around, bound, first], bound.sort.parts[1])


@lru_cache(maxsize=2000)
def _switches(bound: Term, body: Term) -> list[Term]:
    """The terms at whose zeros the body may change its formula."""
    found = []
    for node in subterms(body):
        if bound in node.free and node.op in (*SIGNS, "min", "max"):
            found += [a - b for a, b in combinations(node.args, 2)]
        elif bound in node.free and node.op in ("abs", "distance"):
            found.append(
                node.args[0]
                if node.op == "abs"
                else make("coordinate", node.args[0]) - make("coordinate", node.args[1])
            )
    return [switch for switch in dict.fromkeys(found) if bound in switch.free]


def _root(gap: Callable[[Any], Any], low: Any, high: Any) -> Any:
    """Where the gap changes sign, by false position."""
    try:
        below, above = gap(low), gap(high)
        for _ in range(12 if below * above < 0 else 0):
            value = gap(point := (low * above - high * below) / (above - below))
            if abs(value) <= _TOLERANCE**1.2:
                return point
            low, below, high, above = (low, below, point, value) if value * below < 0 else (point, value, high, above)
    except Undefined:
        pass
    return None


@cache
def _rule(count: int) -> list[tuple[Any, Any]]:
    return list(zip(*mp.gauss_quadrature(count, "legendre01"), strict=True))


def _gauss(integrand: Callable[[Any], Any], low: Any, high: Any, halvings: int = 0) -> Any:
    rough, fine = ((high - low) * mp.fsum(w * integrand(low + (high - low) * t) for t, w in _rule(n)) for n in (3, 4))
    if abs(rough - fine) <= 1000 * _TOLERANCE * abs(fine) + _TOLERANCE**1.5:
        return fine
    if halvings == _MOST_HALVINGS:
        raise OutOfRange
    return sum(_gauss(integrand, *ends, halvings + 1) for ends in pairwise((low, (low + high) / 2, high)))
