"""The rule that shows a polynomial nonnegative by its coefficients, after ordering the variables in every way.

Where x <= y <= z are nonnegative, they are a, a + b and a + b + c for nonnegative a, b and c. So a polynomial is
nonnegative on the orthant if, for each order, the substituted one is; and one without negative coefficients is.
A polynomial that comes up again needs no second look: a negative value at an integer point would descend, as in
Euclid's algorithm, to one on an axis, and each polynomial is checked there.
"""

from itertools import accumulate, permutations, product
from math import comb
from typing import TYPE_CHECKING

from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, require, rule
from proofcheck.terms import Term

if TYPE_CHECKING:
    from proofcheck.kernel.algebra import Algebra

MAX_VARIABLES = 6
MAX_MONOMIALS = 300_000
"""In a dense polynomial of the same degree, which is what one substitution makes."""
REPLAY_WORK = 1_000_000


def subdivides(algebra: "Algebra", claim: Term, limit: int) -> tuple[bool, int]:
    """Whether the method proves the claim within `limit` monomials of work, and the work that it took."""
    from flint import fmpq_mpoly_ctx

    if claim.op not in ("le", "ge"):
        return False, 0
    value, guards = algebra.difference(*(claim.args if claim.op == "ge" else claim.args[::-1]))
    scale, undecided = value.scale, []
    for factor in (p for p, exponent in value.factors if exponent % 2):
        signs = algebra.signs.of_polynomial(factor)
        scale *= -1 if 1 not in signs else 1
        undecided += [algebra.ring.monomials(factor)] if signs >= {-1, 1} else []
    generators = sorted({g for monomials in undecided for _, powers in monomials for g, _ in powers})
    if guards or not scale or len(generators) > MAX_VARIABLES:
        return False, 0
    degree = sum(max(sum(k for _, k in powers) for _, powers in monomials) for monomials in undecided)
    if comb(degree + len(generators), degree) > MAX_MONOMIALS:
        return False, 0
    # The last variable stands for 1, and makes each factor homogeneous.
    context = fmpq_mpoly_ctx.get(("v", len(generators) + 1), "lex")
    whole = context.constant(scale)
    for monomials in undecided:
        rows = {tuple(dict(powers).get(g, 0) for g in generators): c for c, powers in monomials}
        whole *= context.from_dict({(*row, max(map(sum, rows)) - sum(row)): c for row, c in rows.items()})
    variables = context.gens()
    signs_of = [sorted(algebra.signs.of_polynomial(g) - {0}) or [1] for g in generators]
    pending = [
        whole.compose(*(s * v for s, v in zip((*signs, 1), variables, strict=True))) for signs in product(*signs_of)
    ]
    work, seen = 0, set()
    for polynomial in pending:
        if min(polynomial.coeffs()) >= 0 or str(polynomial) in seen:
            continue
        seen.add(str(polynomial))
        used = [i for i, degree in enumerate(polynomial.degrees()) if degree]
        if any(c < 0 and sum(map(bool, row)) <= 1 for row, c in polynomial.terms()):
            return False, work
        for order in permutations(used):
            sums = dict(zip(order, accumulate(variables[i] for i in used), strict=True))
            pending.append(polynomial.compose(*(sums.get(i, v) for i, v in enumerate(variables))))
            work += len(pending[-1])
            if work > limit:
                return False, work
    return True, work


@rule
def subdivision(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """In each order of the variables, the slack is a polynomial in their gaps with no negative coefficient."""
    from proofcheck.kernel.algebra import Algebra

    require(subdivides(Algebra(goal.facts), goal.claim, REPLAY_WORK)[0], "some coefficient stays negative")
    trace.engines["FLINT"] = None
    return ()
