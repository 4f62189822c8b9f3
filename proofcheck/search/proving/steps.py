"""Building proofs from steps. A part may be None, for a proof that was not found; the whole is None then."""

from collections.abc import Callable, Iterable

from proofcheck.kernel import Goal, Proof
from proofcheck.terms import REAL, Sort, Term, conjuncts, fresh, negate

Prover = Callable[[Goal], Proof | None]
KNOWN: Proof = {"rule": "known"}
BY_SIGNS: Proof = {"rule": "smt"}


def have(goal: Goal, formula: Term, first: Prover, then: Prover) -> Proof | None:
    if (proof := first(goal.showing(formula))) is None or (rest := then(goal.given(formula))) is None:
        return None
    return {"rule": "have", "formula": formula, "proof": proof, "then": rest}


def having(lemmas: Iterable[tuple[Term, Proof]], then: Proof | None) -> Proof | None:
    """`then`, after these proved formulas in order."""
    for formula, proof in reversed(list(lemmas)):
        then = then and {"rule": "have", "formula": formula, "proof": proof, "then": then}
    return then


def cases(goal: Goal, on: Term, yes: Prover, no: Prover) -> Proof | None:
    if (first := yes(goal.given(on))) is None or (second := no(goal.given(negate(on)))) is None:
        return None
    return {"rule": "cases", "on": on, "yes": first, "no": second}


def each(goal: Goal, prover: Prover) -> Proof | None:
    claims, parts = conjuncts(goal.claim), []
    for i, claim in enumerate(claims):
        if (part := prover(goal.given(*claims[:i]).showing(claim))) is None:
            return None
        parts.append(part)
    return {"rule": "each", "parts": parts}


def suppose(goal: Goal, prover: Prover) -> Proof | None:
    premise, conclusion = goal.claim.args
    then = prover(goal.given(premise).showing(conclusion))
    return then and {"rule": "suppose", "then": then}


def rewrite(old: Term, new: Term, proof: Proof | None, then: Proof | None) -> Proof | None:
    return proof and then and {"rule": "rewrite", "old": old, "new": new, "proof": proof, "then": then}


def only(goal: Goal, facts: Iterable[Term], prover: Prover) -> Proof | None:
    kept = tuple(facts)
    then = prover(Goal(kept, goal.claim))
    return then and (then if kept == goal.facts else {"rule": "only", "facts": list(kept), "then": then})


def instance(lemma: Goal, proof: Proof, at: dict[Term, Term], then: Proof | None, name: str = "") -> Proof | None:
    step = {"rule": "instance", "given": list(lemma.facts), "claim": lemma.claim, "proof": proof}
    return then and {
        **step,
        "at": [list(pair) for pair in at.items()],
        "then": then,
        **({"name": name} if name else {}),
    }


def generalize(goal: Goal, terms: Iterable[Term], prover: Prover, sort: Sort = REAL) -> Proof | None:
    """Prove the goal with a new variable for each of the terms."""
    names: dict[Term, Term] = {}
    for term in terms:
        if term.op != "num" and term not in names:
            stem = term.name if term.op == "var" else "u"
            names[term] = fresh(stem, [*goal.variables, *names.values()], sort)
    then = prover(goal.replacing(names))
    return then and {"rule": "generalize", "names": [list(pair) for pair in names.items()], "then": then}
