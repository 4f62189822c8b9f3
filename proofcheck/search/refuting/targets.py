"""The ways in which a claim can go wrong, each as conditions to meet and one relation to break."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from proofcheck.search.numeric import unknowns
from proofcheck.terms import FALSE, SIGNS, TRUE, Obligation, Term, conjuncts, domain, negate, subterms

_MOST = 24


class Target(NamedTuple):
    facts: tuple[Term, ...]
    relation: Term
    order: tuple[Term, ...]
    """Every variable of the obligation."""


def whole(obligation: Obligation) -> Target:
    """The claim in one piece."""
    return Target(conjuncts(*obligation.premises), obligation.claim, obligation.variables)


def failures(obligation: Obligation) -> list[Target]:
    """Where the claim would be false."""
    return _targets(obligation, _ways(obligation.claim, ()))


def singularities(obligation: Obligation) -> list[Target]:
    """Where a term of the claim would be undefined."""
    conditions = dict.fromkeys(domain(node) for node in subterms(obligation.claim))
    return _targets(obligation, (way for each in conditions if each is not TRUE for way in _ways(each, ())))


def _targets(obligation: Obligation, ways: Iterator[tuple[tuple[Term, ...], Term]]) -> list[Target]:
    return [
        Target(conjuncts(*obligation.premises, *facts), relation, obligation.variables)
        for facts, relation in islice(ways, _MOST)
        if unknowns(relation) or relation is FALSE or facts
    ]


def _ways(formula: Term, facts: tuple[Term, ...]) -> Iterator[tuple[tuple[Term, ...], Term]]:
    args = formula.args
    match formula.op:
        case "and":
            for part in args:
                yield from _ways(part, facts)
        case "or":
            yield from _ways(args[0], (*facts, *map(negate, args[1:])))
        case "implies":
            yield from _ways(args[1], (*facts, args[0]))
        case "iff":
            yield from _ways(args[1], (*facts, args[0]))
            yield from _ways(args[0], (*facts, args[1]))
        case "not" if args[0].op in SIGNS:
            yield facts, negate(args[0])
        case "not":
            yield (*facts, args[0]), FALSE
        case _:
            yield facts, formula
