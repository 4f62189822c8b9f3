"""Polynomial arithmetic with each function's value as an unknown, and axioms added in rounds."""

from collections.abc import Callable, Iterator
from itertools import combinations, combinations_with_replacement, permutations

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.enclosure import constant_bounds
from proofcheck.kernel.polynomials import single
from proofcheck.search.budget import Budget
from proofcheck.search.proving.arithmetic import GLANCE, Instance, connected, local, solved
from proofcheck.search.proving.forms import Forms
from proofcheck.search.sampling import relations
from proofcheck.terms import FUNCTIONS, INT, NUMERIC, ONE, Term, exp, is_scalar_node, log, rational_value, subterms

MAX_PAIRS = 15
MONOTONE = ("increasing", "nondecreasing", "decreasing")


def scalar_subterms(*terms: Term) -> list[Term]:
    return list(subterms(*terms, enter=lambda node: is_scalar_node(node) or node.op == "apply"))


def flattened(node: Term) -> tuple[Term, ...]:
    """The arguments, with sums within a sum and products within a product opened."""
    if node.op not in ("add", "mul"):
        return node.args
    return tuple(part for arg in node.args for part in (flattened(arg) if arg.op == node.op else (arg,)))


def is_real_power(term: Term) -> bool:
    if term.op != "pow":
        return False
    exponent = rational_value(term.args[1])
    return exponent is None or abs(exponent.value) > 40 or exponent.value.denominator > 12


def is_whole_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "num" and term.args[1].sort == INT


def is_exponential(term: Term) -> bool:
    return term.op == "exp" or is_real_power(term)


def _is_product(term: Term) -> bool:
    """Is an exponential among the factors?"""
    if term.op in ("mul", "div", "sqrt") or (term.op == "pow" and not is_real_power(term)):
        return any(map(_is_product, term.args))
    return is_exponential(term)


def _is_higher_root(atom: Term) -> bool:
    return atom.op == "pow" and atom.args[1].op == "num" and atom.args[1].value.denominator > 2


class Axioms:
    """The instances that may bear on some formulas, by kind."""

    def __init__(self, forms: Forms) -> None:
        self.forms, self.algebra = forms, forms.algebra
        formulas = [forms.goal.claim, *forms.goal.facts]
        self.relations = [relation for formula in formulas for relation in relations(formula)]
        self.nodes = scalar_subterms(*formulas)
        self.gaps = [forms.undecided(forms.value(r.args[0] - r.args[1])) for r in self.relations]
        self.atoms = list(self.algebra.atoms.values())
        self.positives = self._distinct(
            [
                node.args[0] if node.op == "log" else node
                for node in self.nodes
                if node.op == "log" or is_exponential(node)
            ]
        )
        """Each positive quantity whose logarithm is also in play."""

    def _distinct(self, terms: list[Term]) -> list[Term]:
        return list({self.algebra.normal(term).value: term for term in reversed(terms)}.values())[::-1]

    def constants(self, bits: int = 24) -> list[Instance]:
        closed = [atom for atom in self.atoms if not atom.free and (atom.op in FUNCTIONS or _is_higher_root(atom))]
        bounds = {atom: constant_bounds(atom, bits) for atom in closed}
        return [
            ("enclosure", atom, bits)
            for atom, ends in bounds.items()
            if ends and all(max(end.numerator.bit_length(), end.denominator.bit_length()) < 8 * bits for end in ends)
        ]

    def integers(self) -> list[Instance]:
        found: list[Instance] = [
            ("discrete", *r.args) for r in self.relations if r.free and all(arg.sort == INT for arg in r.args)
        ]
        whole = [atom for atom in self.atoms if atom.sort == INT]
        if any(atom.op != "var" for atom in whole):
            found += [("discrete", a, b) for a, b in list(combinations(whole, 2))[:MAX_PAIRS]]
            found += [("discrete", a, a * 0) for a in whole if a.op != "var"]
        return found

    def integer_powers(self) -> list[Instance]:
        powers = [atom.args for atom in self.atoms if atom.op == "pow" and atom.args[1].sort == INT]
        found: list[Instance] = [("power_size", *args) for args in powers]
        for (base, n), (other, m) in permutations(powers, 2):
            gap = self.algebra.normal(m - n).value
            if base is other and not gap.factors and gap.scale in (1, 2, 3):
                found += [("power_step", base, n + k) for k in range(int(gap.scale))]
        return found

    def power_laws(self) -> list[Instance]:
        """The laws under which the powers in play are sums, products or powers of one another."""
        powers = [atom.args for atom in self.atoms if atom.op == "pow" and atom.args[1].sort == INT]
        present = {(self.algebra.normal(base).value, self.algebra.normal(n).value) for base, n in powers}

        def occurs(base: Term, n: Term) -> bool:
            exponent = self.algebra.normal(n).value
            return not exponent.factors or (self.algebra.normal(base).value, exponent) in present

        found: list[Instance] = []
        for (a, n), (b, m) in combinations_with_replacement(powers[:5], 2):
            if a is b and occurs(a, n + m):
                found.append(("power_laws", a, ONE, n, m))
            elif n is m and (occurs(a * b, n) or not self.algebra.normal(a * b).value.factors):
                found.append(("power_laws", a, b, n, ONE))
        nested = [(*base.args, m) for base, m in powers if base.op == "pow" and base.args[1].sort == INT]
        return found + [("power_laws", a, ONE, n, m) for a, n, m in nested]

    def logarithms(self) -> list[Instance]:
        """Each comparison of products of powers, between the logarithms too."""
        found = []
        for relation, gap in zip(self.relations, self.gaps, strict=True):
            sides = relation.args
            if any(map(_is_product, sides)) and not any(side.op == "num" and side.value <= 0 for side in sides):
                found.append(("log_order", *sides))
                continue
            for polynomial, _ in gap.factors:
                if len(self.forms.monomials(polynomial)) == 2 and any(
                    map(is_exponential, self.forms.atoms(polynomial))
                ):
                    found.append(("log_order", *self.forms.sides(single(polynomial))))
        return found

    def exponentials(self) -> list[Instance]:
        """Each comparison of sums of logarithms, between the exponentials too."""
        return [
            ("monotone", exp(left), exp(right))
            for left, right in (relation.args for relation in self.relations)
            if any(node.op == "log" for node in scalar_subterms(left, right))
        ]

    def orders(self) -> list[Instance]:
        """Any two values of one function compare as their arguments do."""
        bases = [node.args[0] for node in self.nodes if is_real_power(node)]
        pairs = [(a, b) for a, b in combinations(self._distinct(self.positives + bases), 2) if a.free or b.free]
        found: list[Instance] = [("log_order", a, b) for a, b in pairs[:MAX_PAIRS]]
        found += [("log_order", a, a**0) for a in self.positives + bases if a.op not in ("var", "num")]
        for a, b in combinations(self.atoms, 2):
            if a.op != b.op or len(a.args) != len(b.args) or a.op in ("var", "exp", "log", "abs", "min", "max", "pow"):
                continue
            if a.op in FUNCTIONS and len(a.args) == 1 and FUNCTIONS[a.op].shape in MONOTONE:
                found.append(("monotone", a, b))
            elif (a.op in FUNCTIONS or a.op == "apply") and all(
                x is y or x.sort in NUMERIC for x, y in zip(a.args, b.args, strict=True)
            ):
                found.append(("congruence", a, b))
        return found[: 4 * MAX_PAIRS]

    def tangents(self) -> list[Instance]:
        return [("tangent", side) for e in self.positives if e.free for side in (log(e), -log(e))]

    def mutual_tangents(self) -> list[Instance]:
        pairs = list(combinations(self.positives, 2))[:6]
        return [("tangent", log(x) - log(y)) for a, b in pairs for x, y in ((a, b), (b, a))]


Rounds = Callable[[Axioms], Iterator[list[Instance]]]


def order_rounds(axioms: Axioms) -> Iterator[list[Instance]]:
    if laws := axioms.power_laws():
        yield laws
    yield axioms.logarithms()
    yield axioms.logarithms() + axioms.orders()
    if any(node.op == "log" for node in scalar_subterms(*axioms.forms.goal.facts)):
        yield axioms.exponentials()


def tangent_rounds(axioms: Axioms) -> Iterator[list[Instance]]:
    if axioms.positives:
        yield axioms.tangents()


def mutual_rounds(axioms: Axioms) -> Iterator[list[Instance]]:
    if axioms.positives:
        yield axioms.logarithms() + axioms.orders() + axioms.tangents()
        yield axioms.mutual_tangents()


def by_abstraction(goal: Goal, budget: Budget, *, rounds: Rounds = order_rounds, work: int = GLANCE) -> Proof | None:
    near, linked = local(goal), connected(goal)
    for facts in dict.fromkeys([near, linked] if len(near) + 2 < len(linked) else [linked]):
        axioms = Axioms(Forms(Goal(facts, goal.claim), budget))
        base = axioms.constants() + axioms.integers() + axioms.integer_powers()
        for instances in dict.fromkeys(tuple(base + more) for more in rounds(axioms)):
            if proof := solved(goal, budget, instances, facts=facts, work=work):
                return proof
    return None
