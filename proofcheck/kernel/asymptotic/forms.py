"""Terms as linear combinations of atoms, with fixed coefficients; and the signs that their shape reveals.

A valid goal holds whatever value an operation has outside its domain, so one choice is made here, for which the laws
below need no guards: x/0 = 0, log x = log |x|, log 0 = 0, sqrt x = sqrt |x|, and |x^y| = |x|^y, where 0^0 = 1 and
0^y = 0 otherwise.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from proofcheck.kernel.algebra import Algebra
from proofcheck.kernel.asymptotic.meaning import is_scalar
from proofcheck.kernel.signs import ANY, NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Signs, times
from proofcheck.terms import (
    INT,
    MIRRORED,
    ONE,
    OO,
    SIGNS,
    ZERO,
    Term,
    exp,
    log,
    make,
    num,
    product,
    rational_value,
    subterms,
    total,
)

Form = dict[Term, Term]
"""The fixed coefficient of each atom. The atom ONE carries the fixed part."""
MINUS_ONE, HALF = num(-1), num(Fraction(1, 2))
LARGE = num(10**6)
"""Any number would do: an infinite quantity exceeds it, and an infinitesimal one is below its inverse."""
MULTIPLICATIVE = ("neg", "mul", "div", "pow", "sqrt", "abs", "exp")
_RATIONAL = ("num", "var", "add", "neg", "mul", "div", *SIGNS)


def _is_rational(term: Term) -> bool:
    return all(node.op in _RATIONAL for node in subterms(term))


def _sum_signs(parts: Iterable[Signs]) -> Signs:
    return reduce(lambda a, b: Signs(s for x in a for y in b for s in (ANY if x * y < 0 else [x or y])), parts, NULL)


class Forms:
    """Each result is exact wherever the facts hold."""

    def __init__(self, facts: tuple[Term, ...], fixed: frozenset[Term]) -> None:
        self.fixed = fixed
        self.known: dict[Term, Signs] = {}
        """Signs that the facts give outright."""
        self._forms: dict[Term, Form] = {}
        self._factored: dict[Term, tuple[Term, Form]] = {}
        self._signs: dict[Term, Signs] = {}
        self._rank: dict[Term, int] = {}
        simple = [f for f in facts if is_scalar(f) if self.is_fixed(f) or _is_rational(f)]
        for fact in facts:
            simple += self._learn(fact)
        self.simple = tuple(simple)
        """The facts that are cheap to draw signs from."""
        self.algebra = Algebra(simple)

    def _learn(self, fact: Term) -> list[Term]:
        """Note the signs that a fact gives, and return the bounds that it puts on a variable."""
        if fact.op in SIGNS and ZERO in fact.args:
            term, op = (fact.args[0], fact.op) if fact.args[1] is ZERO else (fact.args[1], MIRRORED[fact.op])
            self.known[term] = self.known.get(term, ANY) & Signs(SIGNS[op])
        elif fact.op == "tends":
            term, target = fact.args
            if target is OO:
                self.known.update(dict.fromkeys([term, log(term), log(log(term)), log(log(log(term)))], POSITIVE))
            if term.op == "var" and (target is OO or target is -OO):
                return [term > LARGE if target is OO else term < -LARGE]
            if term.op == "var" and rational_value(target) is not None:
                return [term < target + 1 / LARGE, term > target - 1 / LARGE]
        return []

    def is_fixed(self, term: Term) -> bool:
        return self.fixed.issuperset(term.free)

    def tidy(self, coefficient: Term) -> Term:
        value, guards = self.algebra.normal(coefficient)
        return coefficient if guards else self.algebra.term(value)

    def combine(self, *multiples: tuple[Term, Form]) -> Form:
        """The sum of fixed multiples of forms."""
        collected: dict[Term, list[Term]] = {}
        for scale, form in multiples:
            for atom, k in form.items():
                both = scale.op == k.op == "num"
                collected.setdefault(atom, []).append(num(scale.value * k.value) if both else product([scale, k]))
        sums = {
            atom: num(sum(k.value for k in ks)) if all(k.op == "num" for k in ks) else self.tidy(total(ks))
            for atom, ks in collected.items()
        }
        return {atom: k for atom, k in sums.items() if k is not ZERO}

    def term(self, form: Form) -> Term:
        return total(product([form[atom], atom]) for atom in self._sorted(form))

    def _sorted(self, form: Form) -> list[Term]:
        return sorted(form, key=lambda atom: (atom is ONE, self._rank.setdefault(atom, len(self._rank))))

    def of(self, term: Term) -> Form:
        if term not in self._forms:
            self._forms[term] = self._expand(term)
        return self._forms[term]

    def _expand(self, term: Term) -> Form:
        op, args = term.op, term.args
        if self.is_fixed(term):
            return self.combine((term, {ONE: ONE}))
        if op in ("add", "neg"):
            return self.combine(*((MINUS_ONE if op == "neg" else ONE, self.of(arg)) for arg in args))
        if op == "mul" and len(varying := [arg for arg in args if not self.is_fixed(arg)]) == 1:
            return self.combine((product(filter(self.is_fixed, args)), self.of(varying[0])))
        if op == "div" and self.is_fixed(args[1]):
            return self.combine((1 / args[1], self.of(args[0])))
        if op == "log" and self.signs(args[0]) <= NONZERO:
            return self.logarithm(args[0])
        if op in MULTIPLICATIVE and (sign := self.signs(term)) in (POSITIVE, NEGATIVE):
            size, exponent = self.factored(term)
            return self.combine((size if sign == POSITIVE else -size, self._exponential(exponent)))
        return {term: ONE}

    def _exponential(self, exponent: Form) -> Form:
        if len(exponent) == 1:
            ((atom, k),) = exponent.items()
            if k is ONE and atom.op == "log" and (sign := self.signs(atom.args[0])) in (POSITIVE, NEGATIVE):
                base = atom.args[0]
                inner = self.of(base) if base.op == "add" else {base: ONE}
                return self.combine((ONE if sign == POSITIVE else MINUS_ONE, inner))
        return {exp(self.term(exponent)) if exponent else ONE: ONE}

    def split(self, term: Term) -> tuple[Term, Term]:
        """A fixed factor, and the node that it multiplies: an atom, or a sum in a standard shape."""
        form = self.of(term)
        if len(form) < 2:
            return next(((k, atom) for atom, k in form.items()), (ZERO, ONE))
        unit = next((form[atom] for atom in self._sorted(form) if self.signs(form[atom]) <= NONZERO), ONE)
        node = self.term(self.combine((1 / unit if unit.op != "num" else num(1 / unit.value), form)))
        self.known[node] = self.known.get(node, ANY) & times(self.signs(term), self.signs(unit))
        return unit, node

    def factored(self, term: Term) -> tuple[Term, Form]:
        """A fixed k and a form u with no fixed part, such that |term| = k*exp(u) unless the term is zero."""
        if term not in self._factored:
            self._factored[term] = self._factor(term)
        return self._factored[term]

    def _factor(self, term: Term) -> tuple[Term, Form]:
        op, args = term.op, term.args
        if self.is_fixed(term):
            return (term if self.signs(term) <= NONNEGATIVE else make("abs", term)), {}
        if op == "exp" or (op == "pow" and not self.is_fixed(args[1])):
            base = args[0] if not self.is_fixed(args[0]) else self.factored(args[0])[0]
            form = dict(self.of(args[0] if op == "exp" else args[1] * log(base)))
            return (exp(form.pop(ONE)) if ONE in form else ONE), form
        if op in MULTIPLICATIVE:
            powers = {"div": [ONE, MINUS_ONE], "pow": args[1:], "sqrt": [HALF]}.get(op, [ONE] * len(args))
            parts = [(power, *self.factored(arg)) for power, arg in zip(powers, args, strict=False)]
            size = product(k if ONE in (k, power) else k**power for power, k, _ in parts)
            return size, self.combine(*((power, form) for power, _, form in parts))
        k, node = self.split(term)
        size, form = self.factored(node) if node.op in MULTIPLICATIVE or node is ONE else (ONE, {log(node): ONE})
        return product([self.factored(k)[0], size]), form

    def logarithm(self, term: Term) -> Form:
        """log |term|, unless the term is zero."""
        size, form = self.factored(term)
        return form if size is ONE else self.combine((ONE, form), (log(size), {ONE: ONE}))

    def signs(self, term: Term) -> Signs:
        if term not in self._signs:
            self._signs[term] = self.shape_signs(term)
        return self._signs[term] & self.known.get(term, ANY)

    def shape_signs(self, term: Term) -> Signs:
        """The signs that the term can have, given those of its arguments."""
        op, args = term.op, term.args
        if op == "var" or self.is_fixed(term):
            return self._rational_signs(term)
        if op == "log":
            return self._log_signs(args[0])
        if op not in (*MULTIPLICATIVE, "add", "min", "max", "ceil", "floor"):
            return ANY
        parts = [self.signs(arg) for arg in args]
        match op:
            case "add":
                return _sum_signs(parts) & (self._rational_signs(term) if _is_rational(term) else ANY)
            case "neg":
                return times(parts[0], NEGATIVE)
            case "mul" | "div":
                return reduce(times, parts)
            case "abs" | "sqrt":
                return times(POSITIVE, parts[0], 2)
            case "pow":
                return self._power_signs(parts[0], args[1])
            case "min" | "max":
                pick = min if op == "min" else max
                return reduce(lambda a, b: Signs(pick(x, y) for x in a for y in b), parts)
            case "ceil" | "floor":
                return parts[0] | NULL if (-1 if op == "ceil" else 1) in parts[0] else parts[0]
        return POSITIVE

    def _rational_signs(self, term: Term) -> Signs:
        value, guards = self.algebra.normal(term)
        return ANY if guards else self.algebra.signs.of(value)

    def _power_signs(self, base: Signs, exponent: Term) -> Signs:
        literal = rational_value(exponent)
        if literal is not None and literal.sort == INT and literal is not ZERO:
            return times(POSITIVE, base, int(literal.value))
        at_zero = NULL if self.signs(exponent) <= NONZERO else NONNEGATIVE
        return Signs(s for x in base for s in {1: POSITIVE, 0: at_zero, -1: NONZERO}[x])

    def _log_signs(self, argument: Term) -> Signs:
        if (sign := self.signs(argument)) not in (POSITIVE, NEGATIVE):
            return ANY
        excess = self.combine((ONE if sign == POSITIVE else MINUS_ONE, self.of(argument)), (MINUS_ONE, {ONE: ONE}))
        if argument.op == "var":
            return self._rational_signs(self.term(excess))
        expanded = self.logarithm(argument)
        # A logarithm of a logarithm is left alone: asking for its parts' signs could come back here.
        if any(atom.depth > argument.depth for atom in expanded):
            return self._form_signs(excess)
        return self._form_signs(excess) & self._form_signs(expanded)

    def _form_signs(self, form: Form) -> Signs:
        return _sum_signs(times(self.signs(k), self.signs(atom)) for atom, k in form.items())
