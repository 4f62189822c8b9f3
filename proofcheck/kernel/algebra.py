"""Normal forms: a term as a rational function of atoms, such as variables, log p, exp u and roots.

Each atom is a term that stands for itself, with a defining formula that is always true. A normal form equals its
term wherever the facts and its guards hold; a guard says that a divisor is not zero, or that a logarithm's
argument is positive. Logarithms are split over factors, and an exponential whose argument is a rational
combination of earlier ones becomes a product of them. So the laws of powers hold by computation.
"""

from collections.abc import Iterable
from copy import copy
from fractions import Fraction
from functools import lru_cache
from math import ceil, comb, factorial, floor
from typing import NamedTuple, TypeVar

from flint import fmpq, fmpz

from proofcheck.kernel.definitions import EXPANSIONS, definition, special_value
from proofcheck.kernel.polynomials import Ratio, Ring, TooLarge, constant, single
from proofcheck.kernel.signs import NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, Signs, SignTable
from proofcheck.terms import (
    FUNCTIONS,
    INT,
    NUMERIC,
    ONE,
    SIGNS,
    ZERO,
    Term,
    conjuncts,
    exp,
    log,
    make,
    negate,
    num,
    product,
    total,
)

MAX_ROOT = 12
MAX_POWER = 40
"""Beyond these, a power of a positive base is an exponential and not a polynomial."""

Part = TypeVar("Part")
Guard = tuple[Ratio, Signs]


class Normal(NamedTuple):
    value: Ratio
    guards: tuple[Guard, ...]


def fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _tame(exponent: fmpq) -> bool:
    return bool(exponent.q <= MAX_ROOT and abs(exponent) <= MAX_POWER)


class Algebra:
    """Normal forms under some facts. They depend on the order in which terms are met, but not on anything else."""

    def __init__(self, facts: Iterable[Term] = ()) -> None:
        self.ring = Ring()
        self.signs = SignTable(self.ring)
        self.atoms: dict[int, Term] = {}
        """By the id of the generator."""
        self.absorbed: dict[Term, None] = {}
        """Relations, known to be true, that the sign table holds in full."""
        self._normal: dict[Term, Normal] = {}
        self._gaps: dict[tuple[Term, Term], Term] = {}
        self._generator: dict[Term, int] = {}
        self._logarithm: dict[int, Ratio] = {}
        self._exponentials: list[tuple[Ratio, Ratio]] = []
        """Pairs (u, e) with e = exp(u), wherever e and the denominators of u are not zero."""
        self._guards: dict[Guard, None] = {}
        self.assume(*sorted(conjuncts(*facts), key=lambda fact: fact.depth))

    def copy(self) -> "Algebra":
        twin = _twin(self)
        twin.ring, twin.signs = _twin(self.ring), _twin(self.signs)
        twin.signs.ring, twin.ring.work = twin.ring, 0
        return twin

    def assume(self, *facts: Term) -> None:
        """Take in the signs that these true formulas give."""
        for fact in conjuncts(*facts):
            if fact.op in SIGNS:
                value, guards = self.difference(*fact.args)
                if not guards and self.signs.learn(value, Signs(SIGNS[fact.op])):
                    self.absorbed[fact] = None
            elif fact.op == "implies" and self.truth(fact.args[0]):
                self.assume(fact.args[1])
            elif fact.op == "not" and fact.args[0].op in SIGNS:
                self.assume(negate(fact.args[0]))

    def truth(self, formula: Term) -> bool | None:
        """True or False where signs alone tell."""
        op, args = formula.op, formula.args
        if op in SIGNS:
            value, guards = self.difference(*args)
            possible = self.signs.of(value)
            return None if guards else True if possible <= {*SIGNS[op]} else None if possible & {*SIGNS[op]} else False
        if op in ("and", "or", "true", "false"):
            decisive, result = op in ("or", "false"), op in ("and", "true")
            for arg in args:
                if (known := self.truth(arg)) is decisive:
                    return decisive
                result = None if known is None else result  # type: ignore[assignment]
            return result
        if op == "implies":
            return self.truth(make("or", negate(args[0]), args[1]))
        return None if op != "not" or (known := self.truth(args[0])) is None else not known

    def difference(self, left: Term, right: Term) -> Normal:
        if (gap := self._gaps.get((left, right))) is None:
            gap = self._gaps[left, right] = left if right is ZERO else left - right
        return self.normal(gap)

    def normal(self, term: Term) -> Normal:
        """The normal form, with the guards that signs do not settle."""
        if term not in self._normal:
            outer, self._guards = self._guards, {}
            try:
                self._normal[term] = Normal(self._compute(term), tuple(self._guards))
            except TooLarge:
                self._normal[term] = Normal(self._atom(term), ())
            finally:
                self._guards = outer
        value, guards = found = self._normal[term]
        return Normal(value, tuple([g for g in guards if not self.signs.of(g[0]) <= g[1]])) if guards else found

    def term(self, ratio: Ratio) -> Term:
        """A term with this value, wherever the denominators are not zero."""
        top, bottom = (
            [self._raised(self.polynomial_term(p), k * side) for p, k in ratio.factors if k * side > 0]
            for side in (1, -1)
        )
        numerator = product([num(fraction(ratio.scale)), *top])
        return numerator / product(bottom) if bottom else numerator

    def polynomial_term(self, polynomial: int) -> Term:
        return total(
            product([num(fraction(scale)), *(self._raised(self.atoms[g], k) for g, k in powers)])
            for scale, powers in self.ring.monomials(polynomial)
        )

    @staticmethod
    def _raised(base: Term, exponent: int) -> Term:
        return base if exponent == 1 else base**exponent

    def _value(self, term: Term) -> Ratio:
        value, guards = self.normal(term)
        self._guards.update(dict.fromkeys(guards))
        return value

    def _need(self, ratio: Ratio, signs: Signs) -> Ratio:
        self._guards[ratio, signs] = None
        return ratio

    def _need_denominators(self, ratio: Ratio) -> Ratio:
        self._need(Ratio(fmpq(1), tuple([(p, 1) for p, k in ratio.factors if k < 0])), NONZERO)
        return ratio

    def _atom(self, term: Term) -> Ratio:
        if term not in self._generator:
            self._generator[term] = generator = self.ring.new_generator()
            self.atoms[generator] = term
            self._normal[term] = Normal(single(generator), ())
            self.assume(definition(term))
        return single(self._generator[term])

    def _compute(self, term: Term) -> Ratio:
        op, args, ring = term.op, term.args, self.ring
        if op in EXPANSIONS:
            return self._value(EXPANSIONS[op](*args))
        match op:
            case "num":
                return constant(term.value)
            case "add":
                return self._sum([self._value(arg) for arg in args])
            case "neg":
                return ring.multiply([constant(-1), self._value(args[0])])
            case "mul":
                return ring.multiply([self._value(arg) for arg in args])
            case "div":
                return ring.multiply([self._value(args[0]), self._whole_power(self._value(args[1]), -1)])
            case "pow":
                return self._power(self._value(args[0]), self._value(args[1]))
            case "exp":
                return self._exp(self._value(args[0]))
            case "log":
                return self._log(self._need(self._value(args[0]), POSITIVE))
            case "abs":
                return self._abs(self._value(args[0]))
            case "ite" if (known := self.truth(args[0])) is not None:
                return self._value(args[1 if known else 2])
            case "min" | "max":
                for arg in args:
                    if all(self.truth(arg >= other if op == "max" else arg <= other) for other in args):
                        return self._value(arg)
            case "floor" | "ceil" if args[0].sort == INT:
                return self._value(args[0])
        return self._function(op, [self._value(arg) for arg in args]) if op in FUNCTIONS else self._opaque(term)

    def _sum(self, summands: list[Ratio]) -> Ratio:
        """Expanding hides that the summands have one sign, so the sign table is told."""
        result, table = self.ring.add(summands), self.signs
        signs = [table.of(summand) for summand in summands]
        sides = Signs().union(*signs) - NULL
        if len(sides) == 1 and all(0 not in table.of_polynomial(p) for s in summands for p, k in s.factors if k < 0):
            wanted = sides if sides in signs else sides | NULL
            if not table.of(result) <= wanted:
                table.learn(result, wanted)
        return result

    def _opaque(self, term: Term) -> Ratio:
        if term.op == "apply" and all(arg.sort in NUMERIC for arg in term.args[1:]):
            args = [(arg, self.term(self._value(arg))) for arg in term.args[1:]]
            term = make("apply", term.args[0], *(new if new.sort in (INT, old.sort) else old for old, new in args))
        return self._atom(term)

    def _function(self, name: str, args: list[Ratio]) -> Ratio:
        numbers = [fraction(arg.scale) for arg in args if not arg.factors]
        if len(numbers) == len(args) and name in ("floor", "ceil"):
            return constant((floor if name == "floor" else ceil)(numbers[0]))
        if len(numbers) == len(args) and name in ("factorial", "binomial") and all(n in range(2000) for n in numbers):
            return constant(factorial(int(numbers[0])) if name == "factorial" else comb(*map(int, numbers)))
        term = make(name, *map(self.term, args))
        simpler = special_value(term, negative=bool(args) and args[0].scale < 0)
        return self._atom(term) if simpler is None else self._value(simpler)

    def _whole_power(self, base: Ratio, exponent: int) -> Ratio:
        if exponent < 0 and not self._need(base, NONZERO).scale:
            return base
        return self.ring.power(base, exponent)

    def _power(self, base: Ratio, exponent: Ratio) -> Ratio:
        positive, number = self.signs.of(base) == POSITIVE, exponent.scale
        if not exponent.factors:
            exact = not base.factors and abs(number) * base.scale.height_bits() <= 20_000
            if number.q == 1 and (_tame(number) or exact or not positive):
                return self._whole_power(base, int(number.p))
            if _tame(number):
                return self._rational_power(self._need(base, NONNEGATIVE if number > 0 else POSITIVE), number)
        if positive:
            return self._exp(self.ring.multiply([exponent, self._log(base)]))
        if not base.scale and self.signs.of(exponent) == POSITIVE:
            return base
        return self._atom(self.term(base) ** self.term(exponent))

    def _abs(self, ratio: Ratio) -> Ratio:
        parts = [Ratio(abs(ratio.scale))]
        for polynomial, exponent in ratio.factors:
            signs, factor = self.signs.of_polynomial(polynomial), single(polynomial)
            if exponent % 2 and signs <= NONPOSITIVE:
                factor = factor._replace(scale=fmpq(-1))
            elif exponent % 2 and not signs <= NONNEGATIVE:
                factor = self._atom(make("abs", self.polynomial_term(polynomial)))
            parts.append(self.ring.power(factor, exponent))
        return self.ring.multiply(parts)

    def _pieces(self, ratio: Ratio) -> list[tuple[Ratio, int]]:
        """Primes and polynomials, with exponents, whose product is the nonzero ratio up to sign."""
        pieces = [(single(polynomial), exponent) for polynomial, exponent in ratio.factors]
        for whole, side in ((abs(ratio.scale.p), 1), (ratio.scale.q, -1)):
            primes = fmpz(whole).factor_smooth(bits=8) if whole.bit_length() < 256 else [(whole, 1)]
            pieces += [(Ratio(fmpq(prime)), int(count) * side) for prime, count in primes]
        return pieces

    def _rational_power(self, base: Ratio, exponent: fmpq) -> Ratio:
        """|base|^exponent."""
        if not base.scale:
            return base
        parts = []
        for piece, count in self._pieces(base):
            share = exponent * count
            if share.q > 1:
                piece = self._root(self._abs(piece), int(share.q))
            parts.append(self._abs(self.ring.power(piece, int(share.p))))
        return self.ring.multiply(parts)

    def _root(self, radicand: Ratio, order: int) -> Ratio:
        root = self._atom(self.term(radicand) ** num(Fraction(1, order)))
        self.ring.roots.setdefault(root.factors[0][0], (order, radicand))
        return root

    def _log(self, ratio: Ratio) -> Ratio:
        """log |ratio|, where the ratio is not zero."""
        pieces = self._pieces(ratio) if ratio.scale else []
        return self.ring.add([self.ring.multiply([constant(k), self._log_piece(piece)]) for piece, k in pieces])

    def _log_piece(self, piece: Ratio) -> Ratio:
        polynomial = piece.factors[0][0] if piece.factors else -1
        if polynomial in self._logarithm:
            return self._need_denominators(self._logarithm[polynomial])
        if polynomial in self.ring.roots:
            order, radicand = self.ring.roots[polynomial]
            return self.ring.multiply([Ratio(fmpq(1, order)), self._log(radicand)])
        size = self._abs(piece)
        pair = (self._atom(log(self.term(size))), size)
        if pair not in self._exponentials:
            self._exponentials.append(pair)
        return pair[0]

    def _exp(self, argument: Ratio) -> Ratio:
        if not argument.scale:
            return self._value(ONE)
        weights = self.ring.combination(argument, [u for u, _ in self._exponentials])
        if weights is not None and all(map(_tame, weights)):
            used = [(pair, weight) for pair, weight in zip(self._exponentials, weights, strict=True) if weight]
            for (u, e), _ in used:
                self._need_denominators(u)
                self._need(e, NONZERO)
            return self.ring.multiply([self._rational_power(e, weight) for (_, e), weight in used])
        atom = self._atom(exp(self.term(argument)))
        self._logarithm[atom.factors[0][0]] = argument
        if weights is None:
            self._exponentials.append((argument, atom))
        return atom


def _twin(original: Part) -> Part:
    twin = copy(original)
    vars(twin).update({name: value.copy() for name, value in vars(original).items() if type(value) in (dict, list)})
    return twin


_counted: set[object] = set()


@lru_cache(maxsize=1000)
def _prototype(facts: tuple[Term, ...], claim: Term | None) -> Algebra:
    if claim is None:
        return Algebra(facts)
    algebra = _prototype(facts, None).copy()
    algebra.truth(claim)
    return algebra


def prepared(facts: tuple[Term, ...], claim: Term | None = None) -> Algebra:
    """The same as a new algebra that has been asked the claim's truth, but without repeating that work.

    The work is counted the first time after `forget_prepared`, whether or not it had to be done.
    """
    algebra = _prototype(facts, claim).copy()
    if len(_counted) > 10_000:
        _counted.clear()
    for key in ((facts, None), (facts, claim)):
        if key not in _counted:
            _counted.add(key)
            algebra.ring.work += _prototype(*key).ring.work
    return algebra


forget_prepared = _counted.clear


def is_zero(term: Term, facts: Iterable[Term] = ()) -> bool:
    """Is the term zero by computation alone, under these facts? False only means that this does not show it."""
    algebra = Algebra(facts)
    value, guards = algebra.normal(term)
    return not guards and algebra.signs.of(value) == NULL
