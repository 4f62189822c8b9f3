"""Handing a goal to the scalar prover, with a variable for each integral and each value of a function."""

from functools import lru_cache
from itertools import combinations

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.measure.quantifiers import generalised
from proofcheck.search.measure.cases import plainly, thoroughly
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.matching import sole_difference, with_hole
from proofcheck.search.numeric import unknowns
from proofcheck.terms import (
    FALSE,
    NUMERIC,
    PROP,
    SIGNS,
    Term,
    TermError,
    conjuncts,
    fresh,
    make,
    subterms,
)
from proofcheck.terms.measures import EXTREMA
from proofcheck.terms.term import is_binder


def atoms(*terms: Term, of: tuple[str, ...] = ()) -> list[Term]:
    """The outermost compound parts that are not scalar; only those with these operators, if any are given."""
    found = dict.fromkeys(atom for term in terms for atom in unknowns(term) if atom.args)
    return [atom for atom in found if not of or atom.op in of]


def _is_heavy(unknown: Term) -> bool:
    return is_binder(unknown) or unknown.op == "finite"


@lru_cache(maxsize=20_000)
def is_clutter(fact: Term) -> bool:
    """That a real power is defined says little and costs much; a quantified fact serves only through instances."""
    if fact.op == "implies":
        return all(map(is_clutter, conjuncts(fact.args[1]))) or (
            fact.args[1].op != "iff" and bool(atoms(fact, of=("finite", "almost")))
        )
    whole = conjuncts(fact.args[-1])[-1] if fact.op == "or" else fact
    return _is_heavy(fact) or (whole is not fact and whole.op == "eq" and whole.args[0].op == "floor")


def relevant(draft: Draft, claim: Term, *, widely: bool = False) -> list[Term]:
    """The facts that share unknowns with the claim, directly or through others.

    Unless `widely`, a fact about integrals counts only if it shares one of them, not just a parameter.
    """
    reached, chosen = set(unknowns(claim)), set[Term]()
    waiting = [f for f in draft.facts if not is_clutter(f) and not (f.op == "implies" and draft.knows(f.args[1]))]
    while True:
        before = len(chosen)
        for fact in waiting:
            heavy = [each for each in unknowns(fact) if _is_heavy(each)]
            links = [each for each in heavy if each.sort == PROP] or (heavy if heavy and not widely else unknowns(fact))
            if not reached.isdisjoint(links) or (claim is FALSE and all(each.sort != PROP for each in heavy)):
                chosen.add(fact)
                reached.update(unknowns(fact))
        waiting = [fact for fact in waiting if fact not in chosen]
        if len(chosen) == before:
            return [fact for fact in draft.facts if fact in chosen or fact in reached or fact is FALSE]


def _names(goal: Goal) -> dict[Term, str]:
    taken, names = {variable.name for variable in goal.variables}, {}
    for number, atom in enumerate(atoms(goal.claim, *goal.facts), 1):
        name = f"{atom.args[0].name if atom.op == 'apply' and not atom.args[0].args else atom.op}[{number}]"
        while name in taken:
            name += "'"
        taken.add(name)
        names[atom] = name
    return names


def by_scalars(draft: Draft, claim: Term, *, thorough: bool = False, widely: bool = False) -> Proof | None:
    """A proof from the facts as they stand."""
    if draft.knows(claim):
        return {"rule": "known"}
    draft.budget.spend(100 + 5 * len(draft.facts))
    kept = Goal(tuple(relevant(draft, claim, widely=widely)), claim)
    names, memory = _names(kept), draft.session.scalars
    goal = generalised(kept, names)
    for hard, prover in ((False, plainly), (True, thoroughly))[: 1 + thorough]:
        if (goal, hard) not in memory:
            memory[goal, hard] = None
            with draft.budget.at_most(draft.budget.left * 3 // 4 if hard else draft.budget.left // 2):
                memory[goal, hard] = prover(goal, draft.budget)
        if proof := memory[goal, hard]:
            pairs = [[atom, name] for atom, name in names.items()]
            return {"rule": "generalise", "facts": list(kept.facts), "names": pairs, "then": proof}
    return None


def holds(draft: Draft, formula: Term) -> bool:
    """Make the formula a fact, if it plainly follows."""
    return draft.knows(formula) or ((proof := by_scalars(draft, formula)) is not None and draft.have(formula, proof))


def equate(draft: Draft, left: Term, right: Term) -> bool:
    """Note that two terms that differ in one part are equal if those parts are."""
    if left.op != right.op or (difference := sole_difference(left, right)) is None:
        return False
    one, other = difference
    if one.sort in NUMERIC:
        if one.op == other.op == "num":
            return False
    elif make("same", other, one) in draft.facts:
        left, right, one, other = right, left, other, one
    elif make("same", one, other) not in draft.facts:
        return False
    hole = fresh("y", subterms(left, right), one.sort if one.sort == other.sort else NUMERIC[0])
    try:
        context = make("set" if left.sort == PROP else "lambda", hole, with_hole(left, right, (one, other), hole))
    except TermError:
        return False
    return draft.law("equals_for_equals", context, one, other)


def note_equalities(draft: Draft) -> None:
    """Tell the scalar prover what it cannot see: that equal arguments give equal values, and what distances obey."""
    own = atoms(draft.claim)
    plain = (fact for fact in draft.facts if not _is_heavy(fact) and fact.op != "implies")
    near = list(dict.fromkeys([*own, *atoms(*plain)]))
    for left, right in combinations(near, 2):
        if left in own and (left.sort != PROP or left.op == "member"):
            equate(draft, left, right)
    linked = [fact for fact in draft.facts if fact.op in SIGNS and not set(own).isdisjoint(atoms(fact, of=EXTREMA))]
    lengths = atoms(draft.claim, *linked, of=("distance",))
    for length in lengths:
        u, v = length.args
        for w in dict.fromkeys([v, *(end for other in lengths for end in other.args if end is not u)]):
            draft.law("metric", u, v, w)
