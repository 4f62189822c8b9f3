"""Exact arithmetic on rational functions, kept as products of irreducible polynomials."""

from collections.abc import Iterable, Sequence
from math import comb, prod
from typing import Any, NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

MAX_MONOMIALS = 4000
MAX_DEGREE = 120
MAX_BITS = 100_000

Monomial = tuple[fmpq, tuple[tuple[int, int], ...]]
"""A coefficient, and the id and exponent of each generator."""


class TooLarge(ArithmeticError):
    """The result would be too large to compute."""


class Ratio(NamedTuple):
    """`scale` times a product of powers of a ring's polynomials, given by id. Zero has no factors."""

    scale: fmpq
    factors: tuple[tuple[int, int], ...] = ()


def constant(value: Any) -> Ratio:
    return Ratio(fmpq(value.numerator, value.denominator))


def single(polynomial: int) -> Ratio:
    return Ratio(fmpq(1), ((polynomial, 1),))


_factorisations: dict[tuple[int, str], Any] = {}


def _factored(polynomial: Any) -> Any:
    """The same few short sums come up in ring after ring."""
    if len(polynomial) > 8:
        return polynomial.factor()
    if (key := (polynomial.context().nvars(), str(polynomial))) not in _factorisations:
        if len(_factorisations) > 5000:
            _factorisations.clear()
        _factorisations[key] = polynomial.factor()
    return _factorisations[key]


class Ring:
    """Polynomials over generators that are added on demand. A generator is itself a polynomial, with an id."""

    def __init__(self) -> None:
        self.polynomials: list[Any] = []
        self.generators: list[int] = []
        self.roots: dict[int, tuple[int, Ratio]] = {}
        """For a generator r, (q, p) such that r^q = p, where p is a polynomial in earlier generators."""
        self.work = 0
        """A rough count of the microseconds spent, for the search's budget."""
        self._sums: dict[object, Ratio] = {}
        self._ids: dict[str, int] = {}
        self._monomials: dict[int, list[Monomial]] = {}
        self._resize(8)

    def _resize(self, size: int) -> None:
        # Later generators lead, so that division by r^q - p removes high powers of r.
        self._context = fmpq_mpoly_ctx.get([f"v{i}" for i in reversed(range(size))], "lex")
        self.polynomials = [p.project_to_context(self._context) for p in self.polynomials]

    def _id(self, polynomial: Any) -> int:
        index = self._ids.setdefault(str(polynomial), len(self.polynomials))
        if index == len(self.polynomials):
            self.polynomials.append(polynomial)
        return index

    def new_generator(self) -> int:
        if len(self.generators) == self._context.nvars():
            self._resize(2 * len(self.generators))
        self.generators.append(self._id(self._context.gen(self._context.nvars() - 1 - len(self.generators))))
        return self.generators[-1]

    def monomials(self, polynomial: int) -> list[Monomial]:
        if polynomial not in self._monomials:
            self._monomials[polynomial] = [
                (scale, tuple([(g, int(k)) for g, k in zip(self.generators, reversed(powers), strict=False) if k]))
                for powers, scale in self.polynomials[polynomial].terms()
            ]
        return self._monomials[polynomial]

    def multiply(self, ratios: Iterable[Ratio]) -> Ratio:
        self.work += 20
        scale, exponents = fmpq(1), dict[int, int]()
        for ratio in ratios:
            scale *= ratio.scale
            for polynomial, exponent in ratio.factors:
                exponents[polynomial] = exponents.get(polynomial, 0) + exponent
        for root, (order, radicand) in reversed(self.roots.items()):
            if root in exponents:
                whole, exponents[root] = divmod(exponents[root], order)
                scale *= radicand.scale**whole
                for polynomial, exponent in radicand.factors:
                    exponents[polynomial] = exponents.get(polynomial, 0) + whole * exponent
        if scale.height_bits() > MAX_BITS:
            raise TooLarge
        return Ratio(scale, tuple(sorted([item for item in exponents.items() if item[1]])) if scale else ())

    def power(self, ratio: Ratio, exponent: int) -> Ratio:
        """The ratio must not be zero if the exponent is negative."""
        if abs(exponent) * max([ratio.scale.height_bits(), *(abs(k) for _, k in ratio.factors)]) > MAX_BITS:
            raise TooLarge
        return self.multiply([Ratio(ratio.scale**exponent, tuple([(p, k * exponent) for p, k in ratio.factors]))])

    def _expand(self, ratio: Ratio) -> Any:
        factors = [(self.polynomials[p], k) for p, k in ratio.factors if k]
        if not factors or (len(factors) == 1 and factors[0][1] == 1):
            return factors[0][0] * ratio.scale if factors else self._context.constant(ratio.scale)
        degree = sum([int(p.total_degree()) * k for p, k in factors])
        if degree > MAX_DEGREE:
            raise TooLarge
        if prod([comb(len(p) + k - 1, k) for p, k in factors]) > MAX_MONOMIALS:
            degrees = map(sum, zip(*([int(d) * k for d in p.degrees()] for p, k in factors), strict=True))
            if prod([d + 1 for d in degrees]) > 10 * MAX_MONOMIALS:
                raise TooLarge
        return prod([p**k for p, k in factors], start=self._context.constant(ratio.scale))

    def _over_common_factor(self, ratios: Sequence[Ratio]) -> tuple[Ratio, list[Any]]:
        """A ratio c and polynomials p_i such that each ratio is c*p_i."""
        tables = [dict(ratio.factors) for ratio in ratios]
        common = {p: min([table.get(p, 0) for table in tables]) for table in tables for p in table}
        rests = [
            self._expand(Ratio(ratio.scale, tuple([(p, table.get(p, 0) - k) for p, k in common.items()])))
            for ratio, table in zip(ratios, tables, strict=True)
        ]
        return Ratio(fmpq(1), tuple(common.items())), rests

    def add(self, ratios: Iterable[Ratio]) -> Ratio:
        summands = [ratio for ratio in ratios if ratio.scale]
        if len(summands) < 2:
            return summands[0] if summands else constant(0)
        # An fmpq is slow to hash.
        key = tuple([(str(scale), factors) for scale, factors in summands])
        if (found := self._sums.get(key)) is None:
            found = self._sums[key] = self._sum(summands)
        return found

    def _sum(self, summands: Sequence[Ratio]) -> Ratio:
        common, rests = self._over_common_factor(summands)
        polynomial = sum(rests[1:], rests[0])
        for root in reversed(self.roots):
            polynomial %= self._root_equation(root)
        if len(polynomial) > MAX_MONOMIALS:
            raise TooLarge
        self.work += 60 + len(polynomial) * (8 + self._context.nvars() // 2)
        scale, factors = _factored(polynomial)
        return self.multiply([common, Ratio(fmpq(scale), tuple([(self._id(p), int(k)) for p, k in factors]))])

    def _root_equation(self, root: int) -> Any:
        order, radicand = self.roots[root]
        return self.polynomials[root] ** order - self._expand(radicand)

    def root_equation(self, root: int) -> int:
        """The polynomial r^q - p, which vanishes."""
        return self._id(self._root_equation(root))

    def combination(self, target: Ratio, basis: Sequence[Ratio]) -> list[fmpq] | None:
        """Rational weights with which the basis sums to the target, if there are any."""
        _, vectors = self._over_common_factor([*basis, target])
        rows: list[tuple[Any, list[fmpq]]] = []
        for i, vector in enumerate(vectors):
            # Throughout, vector = vectors[i] - (the basis, weighted).
            weights = [fmpq(0)] * len(basis)
            for row, row_weights in rows:
                if multiple := vector[row.monomial(0)] / row.leading_coefficient():
                    vector -= multiple * row
                    weights = [w + multiple * r for w, r in zip(weights, row_weights, strict=True)]
            if i < len(basis) and not vector.is_zero():
                rows.append((vector, [int(i == j) - w for j, w in enumerate(weights)]))
        return weights if vector.is_zero() else None
