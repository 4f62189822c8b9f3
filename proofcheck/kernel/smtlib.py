"""A set of formulas as SMT-LIB text over polynomials, with no power, division or float.

If the text is unsatisfiable, so are the formulas: atoms become variables, bound only by their definitions, and a
relation whose guards fail becomes a free proposition.
"""

from collections.abc import Sequence

from flint import fmpq

from proofcheck.kernel.algebra import prepared
from proofcheck.kernel.definitions import definition
from proofcheck.kernel.polynomials import Ratio
from proofcheck.kernel.signs import ANY, NEGATIVE, POSITIVE, Signs, sign_of, times
from proofcheck.terms import INT, SIGNS, Term, conjuncts, negate

_RELATIONS = {
    Signs(SIGNS[name]): sign
    for name, sign in (("lt", "<"), ("le", "<="), ("eq", "="), ("ne", "distinct"), ("ge", ">="), ("gt", ">"))
}
_CONNECTIVES = {"true": "true", "false": "false", "not": "not", "and": "and", "or": "or", "implies": "=>", "iff": "="}


def _apply(head: str, args: Sequence[str]) -> str:
    return args[0] if len(args) == 1 and head in ("+", "*", "and", "or") else f"({head} {' '.join(args)})"


def _number(value: fmpq) -> str:
    digits = f"{abs(value.p)}.0" if value.q == 1 else f"(/ {abs(value.p)}.0 {value.q}.0)"
    return f"(- {digits})" if value < 0 else digits


class Query:
    """The facts, the axioms and the negation of the claim."""

    def __init__(self, facts: Sequence[Term], axioms: Sequence[Term], claim: Term) -> None:
        self.algebra = algebra = prepared(tuple(facts), claim)
        self.formulas = conjuncts(*facts, *axioms, negate(claim))
        self.is_settled = bool(algebra.signs.contradictory or algebra.truth(claim))
        """Whether signs alone show that the formulas are unsatisfiable."""
        if not self.is_settled:
            algebra.assume(negate(claim), *axioms)
            self.is_settled = algebra.signs.contradictory
        self.names: dict[int, str] = {}
        """The solver's name for each generator that occurs in the text."""
        self.degree = 0
        self._propositions: dict[Term, str] = {}
        self._polynomials: dict[int, str] = {}
        self._assertions: list[str] = []

    def text(self, *, integers: bool = False) -> str:
        """Without `integers`, integer atoms are relaxed to reals."""
        atoms, ring = self.algebra.atoms, self.algebra.ring
        if not self._assertions:
            self._assertions = [self._formula(formula, True) for formula in self.formulas]
            defined = 0
            while defined < len(self.names):
                generator = list(self.names)[defined]
                self._assertions.append(self._formula(definition(atoms[generator]), True))
                # Towers of higher roots of numbers stall the solver; their enclosures serve better.
                if generator in ring.roots and (atoms[generator].free or ring.roots[generator][0] == 2):
                    self._assertions.append(f"(= {self._polynomial(ring.root_equation(generator))} 0.0)")
                defined += 1
        lines = [
            f"(declare-const i{name} Int) (define-fun {name} () Real (to_real i{name}))"
            if integers and atoms[generator].sort == INT
            else f"(declare-const {name} Real)"
            for generator, name in self.names.items()
        ]
        lines += [f"(declare-const {name} Bool)" for name in self._propositions.values()]
        return "\n".join([*lines, *(f"(assert {text})" for text in dict.fromkeys(self._assertions) if text != "true")])

    def _proposition(self, formula: Term) -> str:
        return self._propositions.setdefault(formula, f"p{len(self._propositions)}")

    def _formula(self, formula: Term, asserted: bool = False) -> str:
        """`asserted`: the formula is known to be true, and is here to tell the solver so."""
        op, args = formula.op, formula.args
        if op in SIGNS:
            return self._relation(formula, asserted and formula in self.algebra.absorbed)
        if op not in _CONNECTIVES:
            return self._proposition(formula)
        if op == "implies" and (premise := self.algebra.truth(args[0])) is not None:
            return self._formula(args[1], asserted) if premise else "true"
        parts = [self._formula(arg, asserted and op == "and") for arg in args]
        if op in ("and", "or"):
            neutral, decisive = ("true", "false") if op == "and" else ("false", "true")
            parts = [part for part in dict.fromkeys(parts) if part != neutral]
            return decisive if decisive in parts else _apply(op, parts) if parts else neutral
        return _apply(_CONNECTIVES[op], parts) if parts else op

    def _relation(self, relation: Term, absorbed: bool) -> str:
        value, guards = self.algebra.difference(*relation.args)
        if absorbed:
            # The sign table would call the relation trivial, so write out the signs that it gave.
            table = self.algebra.signs.of_polynomial
            return _apply("and", [self._compare(self._polynomial(p), table(p)) for p, _ in value.factors])
        text = self._has_sign(value, Signs(SIGNS[relation.op]))
        if not guards:
            return text
        left, right = relation.args
        below, above = self._proposition(left < right), self._proposition(right < left)
        cases = {-1: below, 0: f"(not (or {below} {above}))", 1: f"(and {above} (not {below}))"}
        free = _apply("or", [cases[sign] for sign in SIGNS[relation.op]])
        return f"(ite {_apply('and', [self._has_sign(*guard) for guard in guards])} {text} {free})"

    def _has_sign(self, ratio: Ratio, signs: Signs) -> str:
        possible = self.algebra.signs.of(ratio)
        if possible <= signs or not possible & signs:
            return "true" if possible <= signs else "false"
        settled, factors = Signs([sign_of(ratio.scale)]), []
        for polynomial, exponent in ratio.factors:
            if (own := self.algebra.signs.of_polynomial(polynomial)) in (POSITIVE, NEGATIVE):
                settled = times(settled, own, exponent)
            else:
                factors += [self._polynomial(polynomial)] * (2 - exponent % 2)
        return self._compare(_apply("*", factors), times(signs, settled))

    @staticmethod
    def _compare(text: str, signs: Signs) -> str:
        return "true" if signs == ANY else f"({_RELATIONS[signs]} {text} 0.0)" if signs else "false"

    def _polynomial(self, polynomial: int) -> str:
        if polynomial not in self._polynomials:
            summands = []
            for scale, powers in self.algebra.ring.monomials(polynomial):
                factors = [self._variable(generator) for generator, exponent in powers for _ in range(exponent)]
                self.degree = max(self.degree, len(factors))
                summands.append(_apply("*", factors if factors and scale == 1 else [_number(scale), *factors]))
            self._polynomials[polynomial] = _apply("+", summands)
        return self._polynomials[polynomial]

    def _variable(self, generator: int) -> str:
        return self.names.setdefault(generator, f"x{len(self.names)}")
