"""A goal about hyperreals as polynomial arithmetic over orders of magnitude.

The hyperreals modulo the bounded ones are an ordered vector space over the ordinary reals. The *growth* of a term is
its class in that space, and its *order* is the growth of log |term|: positive if the term is infinite, zero if it is
comparable with 1, negative if it is infinitesimal. So the order of a product is a sum, and that of a power is a
multiple, provided that the exponent is fixed. The order of exp(u) is the growth of u, which the order of u does not
determine. Zero has no order: each axiom that mentions an order says nothing unless its term is not zero.

The translation has a real variable for the growth of each atom, and another for the value of a node where signs do
not say enough. Every axiom is true of the hyperreal point. No comparison mixes growths with values, and given the
fixed names each comparison is linear. A finite system of linear inequalities with real coefficients that has a
solution in some ordered vector space has a real one. So if the translation has no real counterexample, the goal has
no hyperreal one.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from proofcheck.kernel.asymptotic.forms import LARGE, MINUS_ONE, MULTIPLICATIVE, Form, Forms
from proofcheck.kernel.asymptotic.meaning import is_scalar
from proofcheck.kernel.replay import Goal, Rejected, require
from proofcheck.kernel.signs import ANY, NONNEGATIVE, NONPOSITIVE, POSITIVE, Signs
from proofcheck.terms import (
    FALSE,
    FUNCTIONS,
    INT,
    MIRRORED,
    NUMERIC,
    ONE,
    OO,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    conj,
    conjuncts,
    disj,
    domain,
    eq,
    make,
    negate,
    product,
    subterms,
    total,
    var,
)

MOST_COMPARISONS = 1500
_RELATION = {Signs(signs): op for op, signs in SIGNS.items()}


def both(*formulas: Term) -> Term:
    return FALSE if FALSE in formulas else conj(*formulas)


def when(premise: Term, conclusion: Term) -> Term:
    return disj(negate(premise), conclusion)


def exactly(left: Term, right: Term) -> Term:
    return both(when(left, right), when(right, left))


def once(method: Callable[..., None]) -> Callable[..., None]:
    """For a method that states axioms: it does nothing when called again with the same arguments."""

    @wraps(method)
    def guarded(self: "Orders", *args: Any) -> None:
        if (method, *args) not in self.stated:
            self.stated.add((method, *args))
            method(self, *args)

    return guarded


class Orders:
    def __init__(self, goal: Goal, fixed: frozenset[Term]) -> None:
        self.forms = Forms(goal.facts, fixed)
        self.axioms: list[Term] = []
        self.stated: set[tuple[Any, ...]] = set()
        self.growths: dict[Term, Term] = {}
        """The variable for each atom's growth."""
        self.compared: dict[Term, Form] = {}
        """The forms whose growth is compared with zero somewhere."""
        self.values: dict[Term, Term] = {}
        self._stem = "_" * (1 + max((len(v.name) - len(v.name.lstrip("_")) for v in fixed), default=0))
        self._exponential = any(
            node.op in ("exp", "pow") and not self.forms.is_fixed(node.args[-1])
            for node in subterms(goal.claim, *goal.facts)
        )
        for fact in goal.facts:
            self._assume(fact)
        self.claim = self.formula(goal.claim)

    @property
    def goal(self) -> Goal:
        return Goal(conjuncts(*self.axioms), self.claim)

    def state(self, *axioms: Term) -> None:
        self.axioms += axioms

    def _assume(self, fact: Term) -> None:
        if is_scalar(fact) and self.forms.is_fixed(fact):
            return self.state(fact)
        if fact.op in SIGNS and ZERO in fact.args:
            # The sign is taken as known everywhere, so what it implies for the term's parts is drawn out here.
            term = fact.args[fact.args[0] is ZERO]
            if term.op == "add" or not self.forms.shape_signs(term) <= self.forms.signs(term):
                self.state(make(fact.op, *map(self.value, fact.args)))
        return self.state(self.formula(fact))

    def formula(self, formula: Term) -> Term:
        op, args = formula.op, formula.args
        if op in SIGNS:
            return self._relation(op, *args)
        match op:
            case "true" | "false":
                return formula
            case "not":
                return negate(self.formula(args[0]))
            case "and":
                return both(*map(self.formula, args))
            case "or":
                parts = []
                for arg in args:
                    parts.append(self.formula(arg))
                    if parts[-1] is TRUE:
                        break
                return disj(*parts)
            case "implies" | "iff":
                return (when if op == "implies" else exactly)(*map(self.formula, args))
            case "lesssim":
                f, g = args
                small = disj(self.sign(f, "eq"), both(self.sign(g, "gt"), self.order(f, "le", g)))
                return both(self.sign(g, "ge"), small)
            case "asymp":
                positive = both(*(self.sign(arg, "gt") for arg in args), self.order(args[0], "eq", args[1]))
                return disj(positive, both(*(self.sign(arg, "eq") for arg in args)))
            case "littleo":
                f, g = args
                return both(self.sign(g, "ne"), disj(self.sign(f, "eq"), self.order(f, "lt", g)))
            case "tends" if args[1].sort in NUMERIC:
                f, limit = args
                if limit is not ZERO:
                    self._dominant(f, (f - limit, limit))
                return self.formula(make("littleo", f if limit is ZERO else f - limit, ONE))
            case "tends" if args[1] is OO or args[1] is -OO:
                return both(self.sign(args[0], "gt" if args[1] is OO else "lt"), self.order(args[0], "gt", ONE))
            case "lesssim_log" | "tends":
                raise Rejected(f"`{formula}` has no translation")
        return self.values.setdefault(formula, var(f"{self._stem}v{len(self.values)}")) > 0

    def _relation(self, op: str, left: Term, right: Term) -> Term:
        if ZERO in (left, right):
            return self.sign(left, op) if right is ZERO else self.sign(right, MIRRORED[op])
        if self.forms.is_fixed(left) and self.forms.is_fixed(right):
            return make(op, left, right)
        self._monotone(left, right)
        self._monotone(right, left)
        return make(op, self.value(left), self.value(right))

    def sign(self, term: Term, op: str) -> Term:
        """The term stands in this relation to zero."""
        possible, wanted = self.forms.signs(term), Signs(SIGNS[op])
        if possible <= wanted or not possible & wanted:
            return TRUE if possible <= wanted else FALSE
        return make(op, self.value(term), 0)

    def order(self, left: Term, op: str, right: Term) -> Term:
        forms = self.forms
        return self.growth(forms.combine((ONE, forms.factored(left)[1]), (MINUS_ONE, forms.factored(right)[1])), op)

    def growth(self, form: Form, op: str) -> Term:
        """The form's growth stands in this relation to zero."""
        form = {atom: k for atom, k in form.items() if atom is not ONE}
        if not form:
            return TRUE if 0 in SIGNS[op] else FALSE
        self.compared[self.forms.term(form)] = form
        require(len(self.compared) <= MOST_COMPARISONS, "there are too many orders to compare")
        return make(op, total(product([k, self._growth(atom)]) for atom, k in form.items()), 0)

    def _growth(self, atom: Term) -> Term:
        if atom not in self.growths:
            self.growths[atom] = growth = var(f"{self._stem}g{len(self.growths)}")
            signs = self.forms.signs(atom)
            self.state(growth >= 0 if signs <= NONNEGATIVE else TRUE, growth <= 0 if signs <= NONPOSITIVE else TRUE)
            if atom.op == "log":
                (inner,) = atom.args
                excess = self.forms.combine((ONE, {atom: ONE}), (MINUS_ONE, self.forms.factored(inner)[1]))
                if excess:
                    self.state(when(self.sign(inner, "ne"), self.growth(excess, "eq")))
                else:
                    self._describe(inner)
            else:
                self._unbounded(atom)
        return self.growths[atom]

    def value(self, term: Term) -> Term:
        k, node = self.forms.split(term)
        if node is ONE:
            return k
        if node not in self.values:
            self.values[node] = value = var(f"{self._stem}v{len(self.values)}")
            if (signs := self.forms.signs(node)) != ANY:
                self.state(make(_RELATION[signs], value, 0) if signs else FALSE)
            self._describe(node)
            self._describe_value(node, value)
        return product([k, self.values[node]])

    def _has_growth(self, term: Term) -> bool:
        """Is the term's growth worth a variable? Leaving axioms out is always sound."""
        return self._exponential or all(atom.op == "log" or atom is ONE for atom in self.forms.of(term))

    @once
    def _monotone(self, low: Term, high: Term) -> None:
        below = self.value(low) <= self.value(high)
        if (positive := self.sign(low, "gt")) is not FALSE:
            self.state(when(both(below, positive), self.order(low, "le", high)))
        if (negative := self.sign(high, "lt")) is not FALSE:
            self.state(when(both(below, negative), self.order(high, "le", low)))
        if self._has_growth(low - high):
            self.state(when(below, self.growth(self.forms.of(low - high), "le")))

    @once
    def _unbounded(self, term: Term) -> None:
        """A term has a growth other than zero exactly when it is infinite."""
        infinite = self.order(term, "gt", ONE)
        for op in ("gt", "lt"):
            self.state(exactly(self.growth(self.forms.of(term), op), both(self.sign(term, op), infinite)))

    @once
    def _above_logarithm(self, term: Term) -> None:
        """An infinite term, and the inverse of an infinitesimal one, have a higher order than its logarithm."""
        logarithm = self.forms.term(self.forms.factored(term)[1])
        for op, large in (("gt", term), ("lt", 1 / term)):
            if (extreme := both(self.sign(term, "ne"), self.order(term, op, ONE))) is not FALSE:
                self.state(when(extreme, self.order(logarithm, "lt", large)))

    @once
    def _describe(self, node: Term) -> None:
        """What is known of a node's order."""
        op, args, forms = node.op, node.args, self.forms
        if node.sort == INT:
            self.state(when(self.sign(node, "ne"), self.order(node, "ge", ONE)))
        if op == "add":
            self._dominant(node, tuple(product([k, atom]) for atom, k in forms.of(node).items()))
        elif op == "log":
            self._unbounded(node)
            self._above_logarithm(args[0])
            if forms.signs(node) != POSITIVE or forms.known.get(node) != POSITIVE:
                self.value(node)
        elif op in ("min", "max") and all(forms.signs(arg) == POSITIVE for arg in args):
            self.state(*(self.order(node, "le" if op == "min" else "ge", arg) for arg in args))
            self.state(disj(*(self.order(node, "eq", arg) for arg in args)))
        elif op == "ite" or (op in FUNCTIONS and op not in MULTIPLICATIVE):
            self.value(node)

    def _describe_value(self, node: Term, value: Term) -> None:
        op, args, nonzero = node.op, node.args, self.sign(node, "ne")
        self.state(when(both(nonzero, self.order(node, "lt", ONE)), both(value * LARGE < 1, value * LARGE > -1)))
        self.state(when(both(nonzero, self.order(node, "gt", ONE)), disj(value > LARGE, value < -LARGE)))
        if node.sort == INT:
            self.state(disj(value >= 1, eq(value, 0), value <= -1))
        if op == "add":
            if all(k.op == "num" or atom is ONE for atom, k in self.forms.of(node).items()):
                self.state(eq(value, total(k * self.value(atom) for atom, k in self.forms.of(node).items())))
        elif op in ("min", "max", "abs"):
            choices = (args[0], -args[0]) if op == "abs" else args
            bounds = (self.formula(node <= arg if op == "min" else node >= arg) for arg in choices)
            self.state(*bounds, disj(*(eq(value, self.value(arg)) for arg in choices)))
        elif op == "ite":
            test = self.formula(args[0])
            self.state(when(test, self.formula(eq(node, args[1]))), disj(test, self.formula(eq(node, args[2]))))
        elif op == "log":
            self._describe_logarithm(node, value)
        elif op in MULTIPLICATIVE:
            self._describe_sign(node)
        elif op in FUNCTIONS:
            self.state(when(self.formula(domain(node)), self.formula(FUNCTIONS[op].bounds(node, *args))))

    def _describe_logarithm(self, node: Term, value: Term) -> None:
        (inner,) = node.args
        negligible = disj(self.sign(node, "eq"), self.order(node, "lt", ONE))
        for op, size in (("gt", self.value(inner)), ("lt", -self.value(inner))):
            near_one = when(negligible, both((size - 1) * LARGE < 1, (size - 1) * LARGE > -1))
            signs = both(exactly(size > 1, value > 0), exactly(size < 1, value < 0))
            self.state(when(self.sign(inner, op), both(signs, near_one)))

    def _describe_sign(self, node: Term) -> None:
        op, args = node.op, node.args
        if len(self.forms.shape_signs(node)) == 1:
            return
        if op in ("mul", "div"):
            positive, negative = TRUE, FALSE
            for arg in args:
                above, below = self.sign(arg, "gt"), self.sign(arg, "lt")
                positive, negative = (
                    disj(both(positive, above), both(negative, below)),
                    disj(both(positive, below), both(negative, above)),
                )
            self.state(exactly(self.sign(node, "gt"), positive), exactly(self.sign(node, "lt"), negative))
        elif op in ("pow", "sqrt"):
            vanishes = both(self.sign(args[0], "eq"), self.sign(args[1], "ne") if op == "pow" else TRUE)
            self.state(exactly(self.sign(node, "eq"), vanishes), when(self.sign(args[0], "ge"), self.sign(node, "ge")))
            if op == "pow" and args[1].op == "num" and args[1].value % 2 == 1:
                self.state(when(self.sign(args[0], "lt"), self.sign(node, "lt")))

    @once
    def _dominant(self, whole: Term, parts: tuple[Term, ...]) -> None:
        """A sum is no larger than its largest part. It is as large as a part that nothing as large opposes."""
        reaches = (both(self.sign(part, "ne"), self.order(whole, "le", part)) for part in parts)
        self.state(when(self.sign(whole, "ne"), disj(*reaches)))
        for i, part in enumerate(parts):
            for op in ("gt", "lt"):
                if (leads := self.sign(part, op)) is not FALSE:
                    for other in (*parts[:i], *parts[i + 1 :]):
                        if (opposed := self.sign(other, MIRRORED[op])) is not FALSE:
                            leads = both(leads, when(opposed, self.order(other, "lt", part)))
                    self.state(when(leads, both(self.sign(whole, op), self.order(whole, "ge", part))))
        if self._has_growth(whole):
            self._unbounded(whole)

    def weigh(self, parts: Sequence[Term]) -> None:
        """Add what the orders of these parts say about their sum, and about its growth."""
        whole = self.forms.term(self.forms.of(total(parts)))
        self._dominant(whole, tuple(parts))
        self._unbounded(whole)
        for part in parts:
            if not all(atom.op == "log" or atom is ONE for atom in self.forms.of(part)):
                self._above_logarithm(part)

    def cancel(self, a: Term, b: Term) -> None:
        """If a and b have the same sign and order, a - b has the order of b*log(a/b), as exp(w) - 1 has that of w."""
        forms = self.forms
        gap, w = a - b, forms.term(forms.combine((ONE, forms.logarithm(a)), (MINUS_ONE, forms.logarithm(b))))
        for side, flip in (("gt", lambda op: op), ("lt", MIRRORED.__getitem__)):
            if (alike := both(self.sign(a, side), self.sign(b, side))) is not FALSE:
                signs = (exactly(self.sign(gap, op), self.sign(w, flip(op))) for op in ("gt", "lt"))
                close = both(self.sign(gap, "ne"), self.order(a, "eq", b))
                self.state(when(alike, both(*signs, when(close, self.order(gap, "eq", b * w)))))
        self.state(*(exactly(self.sign(gap, op), self._relation(op, a, b)) for op in ("gt", "lt")))
        self._unbounded(w)
