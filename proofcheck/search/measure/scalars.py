"""Handing a goal to the scalar prover, with a variable for each integral and each value of a function."""

from itertools import combinations

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.measure.quantifiers import generalised
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.matching import sole_difference, with_hole
from proofcheck.search.numeric import unknowns
from proofcheck.search.proving import evident, prove
from proofcheck.terms import FALSE, NUMERIC, PROP, Term, TermError, fresh, make, subterms
from proofcheck.terms.term import is_binder

LONGEST_NAME = 30


def atoms(*terms: Term, of: tuple[str, ...] = ()) -> list[Term]:
    """The outermost compound parts that are not scalar; only those with these operators, if any are given."""
    found = dict.fromkeys(atom for term in terms for atom in unknowns(term) if atom.args)
    return [atom for atom in found if not of or atom.op in of]


def _is_heavy(unknown: Term) -> bool:
    return is_binder(unknown) or unknown.op == "finite"


def relevant(draft: Draft, claim: Term, *, widely: bool = False) -> list[Term]:
    """The facts that share unknowns with the claim, directly or through others.

    Unless `widely`, a fact about integrals counts only if it shares one of them, not just a parameter.
    """
    reached, chosen = set(unknowns(claim)), dict[Term, None]()
    waiting = [fact for fact in draft.facts if not _is_heavy(fact) or fact in reached]
    while True:
        before = len(chosen)
        for fact in waiting:
            heavy = [each for each in unknowns(fact) if _is_heavy(each)]
            if fact.op == "implies" and any(each.sort == PROP for each in heavy):
                links = [each for each in heavy if each.sort == PROP]
                if fact.args[0] in draft.facts and draft.knows(fact.args[1]):
                    continue
            else:
                links = heavy if heavy and not widely else list(unknowns(fact))
            if not links or not reached.isdisjoint(links) or (claim is FALSE and not (heavy and links[0].sort == PROP)):
                chosen[fact] = None
                reached.update(unknowns(fact))
        waiting = [fact for fact in waiting if fact not in chosen]
        if len(chosen) == before:
            return [fact for fact in draft.facts if fact in chosen or (fact in reached and fact.sort == PROP)]


def _names(goal: Goal) -> dict[Term, str]:
    taken, names = {variable.name for variable in goal.variables}, {}
    for number, atom in enumerate(atoms(goal.claim, *goal.facts), 1):
        name = f"[{atom.op} {number}]" if atom.depth > 3 or len(str(atom)) > LONGEST_NAME else f"[{atom}]"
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
    for hard, prover in ((False, evident), (True, prove))[: 1 + thorough]:
        if (goal, hard) not in memory:
            memory[goal, hard] = None
            with draft.budget.at_most(draft.budget.left // (2 if hard else 4)):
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
    lengths = [atom for atom in near if atom.op == "distance"]
    for length in lengths:
        u, v = length.args
        for w in dict.fromkeys([v, *(end for other in lengths for end in other.args if end is not u)]):
            draft.law("metric", u, v, w)
