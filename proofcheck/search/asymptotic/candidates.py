"""The formulas that are worth trying for an unknown sequence."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from proofcheck.kernel.asymptotic.forms import Forms
from proofcheck.search.asymptotic.advice import comparisons
from proofcheck.search.asymptotic.balance import balances
from proofcheck.search.isolation import boundaries, folded
from proofcheck.terms import INT, ONE, ZERO, Obligation, Term, conjuncts, eq, exp, fresh, log, make, num, sqrt, subterms

Ranked = list[tuple[int, Term]]
"""Formulas, each with how far-fetched it is."""
MOST_PAIRS = 24


def index_for(obligation: Obligation) -> Term:
    taken = {v.name for v in obligation.variables}
    return fresh(next((name for name in "tmj" if name not in taken), "t"), obligation.variables, INT)


def plain(t: Term) -> Ranked:
    """Sequences that owe nothing to the problem, in an index t that tends to infinity."""
    ranks = [
        [ONE, t],
        [1 / t, num(2), num(Fraction(1, 2))],
        [ZERO, t**2, 1 / t**2, sqrt(t), log(t), 1 / log(t), -ONE, -t, 2 * t],
        [1 + 1 / t, 1 - 1 / t, exp(t), exp(-t), 1 / sqrt(t), t**3, 1 / t**3, num(3), -1 / t, num(Fraction(1, 4))],
        [log(log(t)), 1 / log(log(t)), sqrt(log(t)), t / log(t), num(10), num(-2), num(Fraction(3, 2))],
    ]
    return [(rank, folded(term)) for rank, terms in enumerate(ranks) for term in terms]


def _pairs(obligation: Obligation, forms: Forms) -> Iterator[tuple[int, Term, Term]]:
    """Pairs of terms whose balance is a turning point of the problem."""
    yield from ((0, f, g) for f, g in comparisons(forms, *obligation.premises))
    for node in subterms(obligation.claim, *obligation.premises):
        if forms.is_fixed(node):
            continue
        if node.op in ("add", "min", "max"):
            parts = [arg.args[0] if arg.op == "neg" else arg for arg in node.args[:4]]
            yield from ((1, a, b) for a, b in combinations(parts, 2))
        elif node.op in ("exp", "log") or (node.op == "pow" and not forms.is_fixed(node.args[1])):
            yield 1, node.args[-1], ONE
            if node.op != "log":
                yield 2, node.args[0] if node.op == "exp" else node.args[1] * log(node.args[0]), ONE
    yield from ((2, f, g) for f, g in comparisons(forms, obligation.claim))


def derived(obligation: Obligation, forms: Forms, unknown: Term, t: Term) -> Ranked:
    """Formulas in the other variables that put the unknown at, or near, a turning point."""
    found: dict[Term, int] = {}
    pairs = [pair for pair in _pairs(obligation, forms) if unknown in (*pair[1].free, *pair[2].free)]
    for rank, f, g in pairs[:MOST_PAIRS]:
        exact = [folded(each.value) for each in boundaries(eq(f, g), unknown)]
        for term in (*exact[:2], *balances(forms, f, g, unknown)):
            if unknown not in term.free:
                found.setdefault(term, rank)
    near = [
        (rank + step, folded(moved))
        for term, rank in found.items()
        if term.free or term not in (ZERO, ONE)
        for step, variants in enumerate(_neighbours(term, t), start=1)
        for moved in variants
    ]
    return [*((rank, term) for term, rank in found.items()), *near]


def _neighbours(term: Term, t: Term) -> list[list[Term]]:
    return [
        [2 * term, term / 2, term / t, term * t],
        [term + 1, term - 1, term * log(t), term / log(t), 4 * term, term / 4],
        [term + 1 / t, term - 1 / t, term * (1 + 1 / log(t)), term * (1 - 1 / log(t)), -term],
    ]


def is_determined(obligation: Obligation, unknown: Term) -> bool:
    """Does an assumption tie the unknown's size to other variables?"""
    return any(fact.op in ("asymp", "eq") and unknown in fact.free for fact in conjuncts(*obligation.premises))


def whole(options: Ranked) -> Ranked:
    """The options for an integer."""
    found = []
    for rank, term in options:
        if term.sort == INT:
            found.append((rank, term))
        elif term.free:
            found += [(rank, make("ceil", term)), (rank + 1, make("floor", term))]
    return found
