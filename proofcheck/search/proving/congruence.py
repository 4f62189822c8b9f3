"""Peeling equal heads off both sides of an inequality, and comparing what is under them."""

from collections.abc import Iterator
from itertools import islice, permutations

from proofcheck.kernel import Goal, Proof
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import flattened
from proofcheck.search.proving.search import Search
from proofcheck.search.sampling import looks_false
from proofcheck.terms import FUNCTIONS, Term, conj, make

Pairs = list[tuple[Term, Term]]


def _pairings(left: Term, right: Term) -> Iterator[Pairs]:
    """Ways to set the arguments that differ against each other."""
    if left.op not in ("add", "mul"):
        if len(left.args) == len(right.args):
            yield [pair for pair in zip(left.args, right.args, strict=True) if pair[0] is not pair[1]]
        return
    own, other = list(flattened(left)), list(flattened(right))
    for shared in flattened(left):
        if shared in other and len(own) > 1 and len(other) > 1:
            own.remove(shared)
            other.remove(shared)
    if len(own) == len(other):
        yield from (list(zip(own, order, strict=True)) for order in islice(permutations(other), 6))


def _comparison(goal: Goal, a: Term, b: Term, search: Search) -> Term | None:
    """How the two seem to compare, strictly if the claim is strict and that seems so."""
    relations = ("lt", "gt", "le", "ge") if goal.claim.op in ("lt", "gt") else ("le", "ge")
    options = (make(relation, a, b) for relation in relations)
    return next((option for option in options if not looks_false(goal.showing(option), search.budget)), None)


def by_congruence(goal: Goal, search: Search) -> Proof | None:
    left, right = goal.claim.args
    if left.op != right.op or not (left.op in FUNCTIONS or left.op in ("add", "neg", "mul", "div", "pow")):
        return None
    if goal.claim.depth <= 2:
        return None
    for pairs in _pairings(left, right):
        comparisons: list[Term] = []
        for a, b in pairs:
            if (comparison := _comparison(goal, a, b, search)) is None:
                break
            comparisons.append(comparison)
        else:
            if proof := _from_parts(goal, comparisons, search):
                return proof
    return None


def _from_parts(goal: Goal, comparisons: list[Term], search: Search) -> Proof | None:
    """The claim from these comparisons and the signs of the arguments, each argument taken as a whole."""
    head = goal.claim.args[0].op
    parts = list(dict.fromkeys(arg for side in goal.claim.args for arg in flattened(side) if arg.op != "num"))
    if not {side for comparison in comparisons for side in comparison.args if side.op != "num"} <= set(parts):
        return None
    signs: list[Term] = []
    for part in parts if head not in ("add", "neg", "exp") else ():
        options = (part > 0, part >= 0, part < 0, part <= 0)
        signs += islice((o for o in options if not looks_false(goal.showing(o), search.budget)), 1)
    needed = conj(*signs, *comparisons)

    def abstractly(last: Goal) -> Proof | None:
        return steps.generalize(last, parts, search.venture)

    simple = [fact for fact in goal.facts if fact.depth <= 1]
    rest = steps.only(goal.given(needed), Goal(tuple(simple), goal.claim).given(needed).facts, abstractly)
    proof = rest and search.venture(goal.showing(needed))
    return proof and steps.having([(needed, proof)], rest)
