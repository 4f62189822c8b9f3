"""Building proofs about hyperreals from steps. A part is None where no proof was found, and so is the whole."""

from collections.abc import Callable

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.meaning import is_positive, is_scalar
from proofcheck.kernel.asymptotic.rules import Situation, at_term, explicit_statement
from proofcheck.search.asymptotic.explicit import prove_explicit
from proofcheck.search.budget import Budget
from proofcheck.search.proving import evident, prove
from proofcheck.terms import Limit, Term, conjuncts, negate

Prover = Callable[[Situation], Proof | None]


def known(at: Situation) -> Proof | None:
    return {"rule": "known"} if set(conjuncts(at.goal.claim)) <= set(at.goal.facts) else None


def first(*provers: Prover) -> Prover:
    return lambda at: next(filter(None, (prover(at) for prover in provers)), None)


def have(at: Situation, formula: Term, prover: Prover, then: Prover) -> Proof | None:
    if (proof := prover(at.showing(formula))) is None or (rest := then(at.given(formula))) is None:
        return None
    return {"rule": "have", "formula": formula, "proof": proof, "then": rest}


def perhaps(at: Situation, formula: Term, prover: Prover, then: Prover) -> Proof | None:
    """Like `have`, but go on without the formula if it is not proved."""
    proof = prover(at.showing(formula))
    return have(at, formula, lambda _: proof, then) if proof else then(at)


def cases(at: Situation, on: Term, yes: Prover, no: Prover) -> Proof | None:
    if (one := yes(at.given(on))) is None or (other := no(at.given(negate(on)))) is None:
        return None
    return {"rule": "cases", "on": on, "yes": one, "no": other}


def each(at: Situation, prover: Prover) -> Proof | None:
    claims, parts = conjuncts(at.goal.claim), []
    if len(claims) == 1:
        return prover(at)
    for i, claim in enumerate(claims):
        if (part := prover(at.given(*claims[:i]).showing(claim))) is None:
            return None
        parts.append(part)
    return {"rule": "each", "parts": parts}


def pointwise(at: Situation, budget: Budget, *, thorough: bool = False) -> Proof | None:
    proof = (prove if thorough else evident)(at.scalar, budget) if is_scalar(at.goal.claim) else None
    return proof and {"rule": "pointwise", "proof": proof}


def is_explicit(at: Situation, formula: Term, variable: Term) -> bool:
    return at.fixed.issuperset(v for v in formula.free if v is not variable) and is_positive(formula, at.fixed)


def explicit(at: Situation, limit: Limit, lemma: Term, term: Term, budget: Budget, then: Prover) -> Proof | None:
    """Prove a statement along a limit by leading terms, and use it at a term."""
    statement = explicit_statement(at, limit, lemma)
    if (proof := prove_explicit(statement, budget)) is None or not (
        rest := then(at.given(at_term(at, statement, term)))
    ):
        return None
    return {"rule": "explicit", "limit": list(limit), "claim": lemma, "proof": proof, "at": term, "then": rest}
