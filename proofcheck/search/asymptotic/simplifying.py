"""Making a goal smaller before orders are compared."""

from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.asymptotic.meaning import is_scalar
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.kernel.logic import rewritten
from proofcheck.search.asymptotic import steps
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries
from proofcheck.search.numeric import unknowns
from proofcheck.search.proving.arithmetic import solved
from proofcheck.search.proving.steps import rewrite
from proofcheck.terms import ASYMPTOTIC, Limit, Term, eq, subterms
from proofcheck.terms.operators import fits


def sequences_in(at: Situation, formula: Term, limit: Limit | None) -> list[Term]:
    """The variables and the values of functions that vary, but for the limit's variable."""
    parts = [formula] if is_scalar(formula) else [a for n in subterms(formula) if n.op in ASYMPTOTIC for a in n.args]
    found = dict.fromkeys(v for part in parts for v in unknowns(part))
    return [v for v in found if not at.is_fixed(v) and not (limit and v is limit.variable)]


def only(at: Situation, facts: list[Term], then: steps.Prover) -> Proof | None:
    rest = then(Situation(Goal(tuple(facts), at.goal.claim), at.fixed))
    return rest and (rest if len(facts) == len(at.goal.facts) else {"rule": "only", "facts": facts, "then": rest})


def _is_linear(fact: Term, unknown: Term) -> bool:
    holding = [node for node in subterms(fact) if node is not unknown and unknown in subterms(node)]
    return all(n.op in ("eq", "add", "neg") or (n.op in ("mul", "div") and _has_numbers(n)) for n in holding)


def _has_numbers(node: Term) -> bool:
    return sum(bool(arg.free) for arg in node.args) == 1 and (node.op == "mul" or not node.args[1].free)


def without_definitions(at: Situation, limit: Limit | None, budget: Budget, then: steps.Prover) -> Proof | None:
    """Put in each sequence that an equation gives in terms of others."""
    for fact in at.goal.facts:
        for old in sequences_in(at, fact, limit) if fact.op == "eq" else ():
            solutions = boundaries(fact, old) if _is_linear(fact, old) else ()
            if len(solutions) != 1 or old in subterms(new := solutions[0].value) or not fits(new.sort, old.sort):
                continue
            if proof := solved(Goal((fact,), eq(old, new)), budget):
                goal = rewritten(at.goal, old, new)
                used = rewritten(Goal((), fact), old, new).claim
                kept = [each for each in goal.facts if each not in (used, eq(old, new))]
                again = partial(without_definitions, limit=limit, budget=budget, then=then)
                rest = only(Situation(goal, at.fixed), kept, again)
                shown = {"rule": "pointwise", "proof": {**proof, "facts": [fact]}}
                return rewrite(old, new, shown, rest)
    return then(at)


def relevant(at: Situation, limit: Limit | None) -> list[Term]:
    """The facts, less those about a sequence that the claim lacks and that one fact alone ties to the rest."""
    facts, wanted = list(at.goal.facts), set(at.goal.claim.free)
    while True:
        ties = [fact for fact in facts if not is_scalar(fact) or len(set(fact.free) - at.fixed) > 1]
        loose = [
            v
            for v in dict.fromkeys(v for fact in facts for v in fact.free)
            if v not in wanted and v not in at.fixed and not (limit and v is limit.variable)
            if sum(v in tie.free and tie.op in (*ASYMPTOTIC, "eq", "lt", "le", "gt", "ge") for tie in ties) <= 1
        ]
        if not loose:
            return facts
        facts = [fact for fact in facts if loose[0] not in fact.free]
