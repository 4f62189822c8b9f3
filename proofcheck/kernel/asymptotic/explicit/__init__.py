"""Claims about explicit functions of the limit variable, decided by leading terms.

The kernel does the expansion itself. A proof only splits the parameters into cases, and supplies a scalar proof for
each sign that the expansion asks for. It is one of:

    {"on": formula in the parameters, "yes": proof, "no": proof}
    {"absurd": scalar proof that the facts are contradictory}
    {"signs": [[formula, scalar proof], ...], "modulus": how many residue classes of an integer variable to take,
     "pinned": [[parameter, the value that the facts give it], ...]}
"""

from collections.abc import Iterable

from proofcheck.kernel.asymptotic.explicit.expansion import Expansion
from proofcheck.kernel.asymptotic.explicit.signs import Signs
from proofcheck.kernel.asymptotic.explicit.values import Undecided
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.kernel.replay import Goal, Proof, Rejected, Trace, check, formula, require
from proofcheck.terms import FALSE, INT, Term, conjuncts, negate, variables

MOST_WORK = 2_000_000
LARGEST_MODULUS = 24


class _Replayed(Signs):
    def __init__(self, statement: Explicit, proofs: list[tuple[Term, Proof]], trace: Trace) -> None:
        super().__init__(statement.facts, names_in(statement))
        self._proofs, self._trace = proofs, trace
        self._checked: set[Goal] = set()
        self._work = 0

    def proved(self, options: tuple[Term, ...]) -> int | None:
        for lemma, proof in self._proofs:
            if lemma in options:
                if (goal := self.goal(lemma)) not in self._checked:
                    check(goal, proof, self._trace)
                    self._checked.add(goal)
                return options.index(lemma)
        return None

    def spend(self, work: int) -> None:
        self._work += work
        require(self._work <= MOST_WORK, "the expansion is too long")


def names_in(statement: Explicit) -> tuple[Term, ...]:
    return statement.claim, statement.limit.variable, statement.limit.target


def is_shown(statement: Explicit, signs: Signs, modulus: int, pinned: Iterable[tuple[Term, Term]]) -> bool:
    """Raises Undecided where a sign is missing, a term is undefined or the expansion gives up."""
    for parameter, value in pinned:
        signs.pin(parameter, value)
    expansions = (Expansion(signs, statement.limit, modulus, residue) for residue in range(modulus))
    return all(expansion.shows(part) for expansion in expansions for part in conjuncts(statement.claim))


def check_explicit(statement: Explicit, proof: Proof, trace: Trace) -> None:
    """Return if the proof establishes the statement, and raise Rejected if not."""
    moving = statement.limit.variable
    require(all(v.name != moving.name for v in variables(*statement.facts)), "a fact mentions the limit variable")
    if "on" in proof:
        test = formula(proof["on"])
        for fact, branch in ((test, proof["yes"]), (negate(test), proof["no"])):
            check_explicit(statement._replace(facts=conjuncts(*statement.facts, fact)), branch, trace)
    elif "absurd" in proof:
        check(Goal(statement.facts, FALSE), proof["absurd"], trace)
    else:
        modulus = proof["modulus"]
        require(modulus in range(1, 1 + (LARGEST_MODULUS if moving.sort == INT else 1)), "the modulus does not fit")
        try:
            signs = _Replayed(statement, proof["signs"], trace)
            shown = is_shown(statement, signs, int(modulus), proof.get("pinned", ()))
        except Undecided as reason:
            raise Rejected(f"leading terms do not decide the claim: {reason}") from reason
        require(shown, "the leading terms do not bear out the claim")
        trace.axioms["leading terms"] = None
