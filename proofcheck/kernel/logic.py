"""The structural rules."""

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, formula, number, require, rule
from proofcheck.terms import Term, conj, conjuncts, eq, implies, negate, substitute, subterms
from proofcheck.terms.operators import fits
from proofcheck.terms.term import is_binder


@rule
def known(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Each part of the claim is one of the facts."""
    require(set(conjuncts(goal.claim)) <= set(conjuncts(*goal.facts)), "the claim is not among the facts")
    return ()


@rule
def have(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Show `formula` by `proof`, `then` use it."""
    lemma = formula(step["formula"])
    return [(goal.showing(lemma), step["proof"]), (goal.given(lemma), step["then"])]


@rule
def cases(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Either the formula `on` holds (`yes`), or it does not (`no`)."""
    test = formula(step["on"])
    return [(goal.given(test), step["yes"]), (goal.given(negate(test)), step["no"])]


@rule
def each(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Prove the conjuncts of the claim in order, one of `parts` each. A later one may use the earlier ones."""
    claims = conjuncts(goal.claim)
    require(len(claims) == len(step["parts"]), "one proof is needed for each conjunct")
    return [(goal.given(*claims[:i]).showing(claims[i]), proof) for i, proof in enumerate(step["parts"])]


@rule
def suppose(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """For an implication, assume its premise and `then` show its conclusion."""
    require(goal.claim.op == "implies", "the claim is not an implication")
    premise, conclusion = goal.claim.args
    return [(goal.given(premise).showing(conclusion), step["then"])]


@rule
def detach(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """The claim is the conclusion of `fact`, an implication whose premises are facts."""
    fact = formula(step["fact"])
    require(fact in goal.facts and fact.op == "implies" and fact.args[1] is goal.claim, "no fact gives the claim")
    require(set(conjuncts(fact.args[0])) <= set(goal.facts), "a premise is not a fact")
    return ()


@rule
def only(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Keep just these `facts`, `then` go on."""
    kept = tuple(map(formula, step["facts"]))
    require(set(kept) <= set(goal.facts), "a fact to keep is not a fact")
    return [(Goal(kept, goal.claim), step["then"])]


def rewritten(goal: Goal, old: Term, new: Term) -> Goal:
    """The goal with `new` for `old` throughout. The equation stays, unless it only defines a variable."""
    replaced = goal.replacing({old: new})
    return replaced if old.op == "var" else replaced.given(eq(old, new))


@rule
def rewrite(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Show `old = new` by `proof`, replace the one by the other, `then` go on."""
    old, new = number(step["old"]), number(step["new"])
    if is_binder(old):
        # An integral that diverges has some value too, so being finite does not pass along an equation.
        nodes = subterms(goal.claim, *goal.facts)
        require(not any(n.op == "finite" and n.args[0] is old for n in nodes), "finiteness cannot be rewritten")
    return [(goal.showing(eq(old, new)), step["proof"]), (rewritten(goal, old, new), step["then"])]


def instantiated(lemma: Goal, at: dict[Term, Term]) -> Term:
    return substitute(implies(conj(*lemma.facts), lemma.claim), at)


@rule
def instance(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Show by `proof` that `given` implies `claim` for all values; `then` use that `at` [variable, value] pairs."""
    lemma = Goal(conjuncts(*map(formula, step["given"])), formula(step["claim"]))
    at = dict(step["at"])
    require(all(v.op == "var" and fits(t.sort, v.sort) for v, t in at.items()), "a value does not fit its variable")
    return [(lemma, step["proof"]), (goal.given(instantiated(lemma, at)), step["then"])]


@rule
def generalize(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Write a new variable for a term throughout, for each of the [term, variable] `names`; `then` go on."""
    names = dict(step["names"])
    require(all(v.op == "var" for v in names.values()), "a name is not a variable")
    taken = [v.name for v in (*goal.variables, *names.values())]
    require(all(taken.count(v.name) == 1 for v in names.values()), "a variable is not new")
    require(all(fits(term.sort, v.sort) for term, v in names.items()), "a term does not fit its variable")
    return [(goal.replacing(names), step["then"])]
