"""Whether two formulas are one formula, rewritten: they differ only in parts that the kernel proves equal.

Logical equivalence would say too little, since any two formulas that never hold are equivalent.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from proofcheck.claims.cache import Cache
from proofcheck.claims.deciding import Task, answer
from proofcheck.gate.fingerprints import SYMMETRIC, as_product, opened, shape_of
from proofcheck.terms import (
    NUMERIC,
    SIGNS,
    Assumption,
    Obligation,
    Term,
    conjuncts,
    eq,
    make,
    num,
    product,
    subterms,
    total,
    var,
)
from proofcheck.terms.domains import defined, is_scalar_node
from proofcheck.terms.operators import ASYMPTOTIC
from proofcheck.terms.reduction import normal

SECONDS = 0.1
MOST_QUESTIONS = 12


def equivalent(new: Term, old: Term, premises: Sequence[Term], cache: Cache) -> bool:
    """Under the premises, and wherever the old one is defined."""
    return _Comparison([each for each in conjuncts(*premises) if _is_scalar(each)], cache).same(
        normal(new), normal(old)
    )


def _is_scalar(term: Term) -> bool:
    return all(is_scalar_node(node) and node.op not in ASYMPTOTIC for node in subterms(term))


def _abstracted(term: Term) -> Term:
    """With a variable for each integral, value of a function, and the like."""
    if term.sort in NUMERIC and (not is_scalar_node(term) or (term.op == "ite" and not _is_scalar(term))):
        return var(f"q{shape_of(term)}", term.sort)
    return make(term.op, *map(_abstracted, term.args)) if term.args else term


def _without_common(ours: Sequence[Term], theirs: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    left, right = [], list(theirs)
    for term in ours:
        twin = next((i for i, other in enumerate(right) if shape_of(other) == shape_of(term)), None)
        if twin is None:
            left.append(term)
        else:
            del right[twin]
    return left, right


@dataclass
class _Comparison:
    premises: list[Term]
    cache: Cache
    questions: int = 0

    def same(self, new: Term, old: Term) -> bool:
        if shape_of(new) == shape_of(old):
            return True
        if new.sort in NUMERIC and old.sort in NUMERIC:
            # The prover sees into arithmetic, but not into an integral.
            return (not _is_scalar(new) and self.alike(new, old)) or self.equal(new, old)
        (op, ours), (other, theirs) = opened(new), opened(old)
        if self.alike(new, old):
            return True
        return op == other and op in SIGNS and self.equal(ours[0] - ours[1], theirs[0] - theirs[1])

    def alike(self, new: Term, old: Term) -> bool:
        """Are they built in the same way from the same parts?"""
        if {new.op, old.op} & {"neg", "mul", "div"}:
            ours, theirs = as_product(new), as_product(old)
            above, below = _without_common(ours.above, theirs.above), _without_common(ours.below, theirs.below)
            if ours.coefficient == theirs.coefficient and self.pairwise(*above) and self.pairwise(*below):
                return True
            rest = [
                num(each.coefficient) * product(above[i]) / product(below[i]) for i, each in enumerate((ours, theirs))
            ]
            return self.equal(*rest)
        (op, left), (other, right) = opened(new), opened(old)
        if op != other or not left:
            return False
        if op not in SYMMETRIC:
            return self.pairwise(left, right)
        one, two = _without_common(left, right)
        return self.pairwise(one, two) or (op == "add" and self.equal(total(one), total(two)))

    def pairwise(self, ours: Sequence[Term], theirs: Sequence[Term]) -> bool:
        return len(ours) == len(theirs) and all(map(self.same, ours, theirs))

    def equal(self, new: Term, old: Term) -> bool:
        self.questions += 1
        new, old = _abstracted(new), _abstracted(old)
        # An integral on one side only might not exist.
        opaque = [{v for v in side.free if len(v.name) > 32} for side in (new, old)]
        if self.questions > MOST_QUESTIONS or opaque[0] != opaque[1]:
            return False
        assumptions = tuple(Assumption(f"a{i}", each) for i, each in enumerate((*self.premises, defined(old))))
        return answer(Task(Obligation(eq(new, old), assumptions), SECONDS, self.cache)).verdict == "proved"
