"""Taking normal forms apart, and writing them back as terms that a person would recognise."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from proofcheck.kernel import Goal
from proofcheck.kernel.algebra import fraction, prepared
from proofcheck.kernel.polynomials import Monomial, Ratio, constant
from proofcheck.kernel.signs import NEGATIVE, POSITIVE, sign_of
from proofcheck.search.budget import Budget
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import ONE, ZERO, Term, exp, make, num, product, substitute, total

ORDERS = ("lt", "le", "gt", "ge")


def greater_first(inequality: Term) -> tuple[Term, ...]:
    return inequality.args[::-1] if inequality.op in ("lt", "le") else inequality.args


def slack(relation: Term) -> Term:
    """The greater side minus the smaller."""
    large, small = greater_first(relation)
    return large if small is ZERO else large - small


class Forms:
    """Normal forms under a goal's facts, paid for from a budget."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal, self.budget = goal, budget
        self.algebra = prepared(*goal)
        self._powers: dict[int, list[tuple[Term | None, Term]]] = {}

    def value(self, term: Term) -> Ratio:
        return self._paid(self.algebra.normal(term).value)

    def _paid(self, value: Ratio) -> Ratio:
        charge(self.algebra, self.budget)
        return value

    def monomials(self, polynomial: int) -> list[Monomial]:
        return self.algebra.ring.monomials(polynomial)

    def generators(self, *polynomials: int) -> list[int]:
        return sorted({g for p in polynomials for _, powers in self.monomials(p) for g, _ in powers})

    def atoms(self, *polynomials: int) -> list[Term]:
        return [self.algebra.atoms[g] for g in self.generators(*polynomials)]

    def undecided(self, value: Ratio) -> Ratio:
        """The value without its factors of known strict sign, but with the same sign."""
        sign, factors = sign_of(value.scale), []
        for polynomial, exponent in value.factors:
            signs = self.algebra.signs.of_polynomial(polynomial)
            if signs == NEGATIVE and exponent % 2:
                sign = -sign
            elif signs not in (POSITIVE, NEGATIVE) and (exponent % 2 or 0 in signs):
                factors.append((polynomial, 2 - exponent % 2))
        return Ratio(constant(sign).scale, tuple(factors))

    @cached_property
    def core(self) -> Ratio:
        """What the claim, an inequality, says is positive."""
        value = self._paid(self.algebra.difference(*self.goal.claim.args).value)
        return self.undecided(value if self.goal.claim.op in ("gt", "ge") else value._replace(scale=-value.scale))

    @property
    def strict(self) -> bool:
        return self.goal.claim.op in ("lt", "gt")

    def positive(self, term: Term) -> Term:
        """That the term is positive, as strictly as the claim has it."""
        return make("gt" if self.strict else "ge", term, 0)

    def linear(self, term: Term) -> dict[Term | None, Any] | None:
        """The coefficient of each variable, and of None the constant, if the term is linear in variables."""
        value = self.value(term)
        if [k for _, k in value.factors] != [1]:
            return None
        atoms, monomials = self.algebra.atoms, self.monomials(value.factors[0][0])
        if any(
            sum(k for _, k in powers) > 1 or any(atoms[g].op != "var" for g, _ in powers) for _, powers in monomials
        ):
            return None
        return {atoms[powers[0][0]] if powers else None: c * sign_of(value.scale) for c, powers in monomials}

    def tidy(self, term: Term) -> Term:
        return self.term(self.value(term))

    def term(self, value: Ratio) -> Term:
        """The value, with exp(y*log(x)) written as x^y and powers of one base gathered."""
        lone = [(p, k) for p, k in value.factors if p in self.algebra.atoms]
        top, bottom = self._gathered(lone)
        scale = value.scale
        for polynomial, exponent in value.factors:
            if polynomial not in self.algebra.atoms:
                signs = self.algebra.signs.of_polynomial(polynomial)
                flip = 1 not in signs or (scale < 0 and -1 in signs and exponent % 2 == 1)
                scale *= (-1) ** (flip * abs(exponent))
                whole = self.sum((-c if flip else c, powers) for c, powers in self.monomials(polynomial))
                (top if exponent > 0 else bottom).append(whole if abs(exponent) == 1 else whole ** abs(exponent))
        numerator = -product(top) if scale == -1 and top else product([num(fraction(scale)), *top])
        return numerator / product(bottom) if bottom else numerator

    def sum(self, monomials: Iterable[Monomial]) -> Term:
        summands = []
        for scale, powers in monomials:
            top, bottom = self._gathered(powers)
            size = product([num(fraction(abs(scale))), *top])
            size = size / product(bottom) if bottom else size
            summands.append(size if scale > 0 else -size)
        self.budget.spend(30 * len(summands))
        return total(sorted(summands, key=lambda summand: summand.op == "neg"))

    def coefficients(self, polynomial: int, generator: int) -> list[Term]:
        """The polynomial's coefficients in one generator, lowest power first."""
        groups: dict[int, list[Monomial]] = {}
        for scale, powers in self.monomials(polynomial):
            rest = tuple(pair for pair in powers if pair[0] != generator)
            groups.setdefault(dict(powers).get(generator, 0), []).append((scale, rest))
        return [self.sum(groups.get(degree, [])) for degree in range(max(groups) + 1)]

    def sides(self, value: Ratio) -> tuple[Term, Term]:
        """For a value with one factor: the sums of its positive and of its negative monomials."""
        monomials = [(scale * value.scale, powers) for scale, powers in self.monomials(value.factors[0][0])]
        return self.sum(m for m in monomials if m[0] > 0), self.sum((-c, powers) for c, powers in monomials if c < 0)

    def _gathered(self, powers: Iterable[tuple[int, int]]) -> tuple[list[Term], list[Term]]:
        exponents: dict[Term | None, list[Term]] = {}
        for generator, count in powers:
            for base, exponent in self._as_powers(generator):
                share = num(count) if exponent is ONE else product([num(count), exponent])
                exponents.setdefault(base, []).append(share)
        top, bottom = [], []
        for base, shares in exponents.items():
            exponent = shares[0] if len(shares) == 1 and shares[0].op == "num" else self.tidy(total(shares))
            if base is None:
                top += [] if exponent is ZERO else [exp(exponent)]
            elif exponent.op == "num" and exponent.value < 0:
                bottom.append(base if exponent.value == -1 else base**-exponent.value)
            elif exponent is not ZERO:
                top.append(base if exponent is ONE else base**exponent)
        return top, bottom

    def _as_powers(self, generator: int) -> list[tuple[Term | None, Term]]:
        """An atom as bases with exponents. The base None is Euler's number."""
        if generator not in self._powers:
            atom = self.algebra.atoms[generator]
            self._powers[generator] = [(atom, ONE)]
            if atom.op == "exp":
                self._powers[generator] = self._exponential(atom.args[0])
            elif generator in self.algebra.ring.roots:
                self._powers[generator] = [(self.tidy(atom.args[0]), atom.args[1])]
            elif atom.op in ("log", "pow", "abs"):
                self._powers[generator] = [(make(atom.op, *map(self.tidy, atom.args)), ONE)]
        return self._powers[generator]

    def _exponential(self, argument: Term) -> list[tuple[Term | None, Term]]:
        value = self.value(argument)
        powers: list[tuple[Term | None, Term]] = []
        below = self.atoms(*(p for p, k in value.factors if k < 0))
        for atom in self.atoms(*(p for p, k in value.factors if k > 0)):
            if atom.op == "log" and atom not in below:
                rest = substitute(argument, {atom: ZERO})
                exponent = self.tidy(substitute(argument, {atom: ONE}) - rest)
                if not self.value(argument - rest - exponent * atom).scale:
                    powers.append((self.tidy(atom.args[0]), exponent))
                    argument = rest
        return [*powers, (None, self.tidy(argument))]
