"""Using an equation to remove a variable, and proving exponent identities."""

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.algebra import Algebra
from proofcheck.kernel.identity import identity_condition
from proofcheck.kernel.logic import rewritten
from proofcheck.kernel.polynomials import Ratio
from proofcheck.search.budget import Budget
from proofcheck.search.proving.abstraction import is_real_power, scalar_subterms
from proofcheck.search.proving.arithmetic import algebra_for, charge, connected, solved
from proofcheck.search.proving.forms import coefficients, tidy
from proofcheck.search.proving.steps import Prover
from proofcheck.terms import INT, Term, eq, is_scalar_node, subterms


def linear_solutions(algebra: Algebra, value: Ratio) -> list[tuple[Term, Term]]:
    """For each variable that the value's one vanishing factor is linear in: the variable, and its value at zero."""
    factors = [p for p, k in value.factors if k > 0 and 0 in algebra.signs.of_polynomial(p)]
    if len(factors) != 1:
        return []
    found = []
    for generator, variable in list(algebra.atoms.items()):
        if variable.op == "var" and len(parts := coefficients(algebra, factors[0], generator)) == 2:
            solution = tidy(algebra, -parts[0] / parts[1])
            if variable not in solution.free and variable not in parts[1].free:
                found.append((variable, solution))
    return found


def replace(goal: Goal, old: Term, new: Term, justify: Prover, then: Prover) -> Proof | None:
    if (proof := justify(goal.showing(eq(old, new)))) is None or (rest := then(rewritten(goal, old, new))) is None:
        return None
    return {"rule": "rewrite", "old": old, "new": new, "proof": proof, "then": rest}


def elimination(goal: Goal, budget: Budget) -> tuple[Term, Term, Proof] | None:
    """A variable that an equation among the facts determines, its value, and the proof of that."""
    equations = [fact for fact in connected(goal) if fact.op == "eq" and fact.free]
    if not equations:
        return None
    algebra = algebra_for([fact for fact in goal.facts if fact.op != "eq"], budget)
    nodes = scalar_subterms(goal.claim, *goal.facts)
    hidden = {v for node in nodes if not is_scalar_node(node) for v in node.free}
    for equation in equations:
        solutions = linear_solutions(algebra, algebra.difference(*equation.args).value)
        charge(algebra, budget)
        # An integer keeps its sort only if its value is one; the last variable is the likeliest to be auxiliary.
        usable = [(v, t) for v, t in reversed(solutions) if v not in hidden and (v.sort != INT or t.sort == INT)]
        for variable, value in sorted(usable, key=lambda pair: any(n.op == "div" for n in subterms(pair[1]))):
            if proof := solved(goal.showing(eq(variable, value)), budget, facts=connected(goal.showing(equation))):
                return variable, value, proof
    return None


def by_identity(goal: Goal, budget: Budget, then: Prover) -> Proof | None:
    """An equation between quotients of parameters, or between products of powers with such exponents."""
    if goal.claim.op != "eq":
        return None
    nodes = scalar_subterms(goal.claim)
    powers = any(is_real_power(node) and node.args[1].free for node in nodes)
    if not powers and not any(node.op == "div" and node.args[1].op == "add" and node.args[1].free for node in nodes):
        return None
    # sympy is slow to load, so it is asked only about what is already seen to cancel.
    if algebra_for(goal.facts, budget).difference(*goal.claim.args).value.scale:
        return None
    budget.spend(3000)
    condition = identity_condition(goal.claim, powers=powers)
    proof = None if condition is None else then(goal.showing(condition))
    return proof and {"rule": "identity", "powers": int(powers), "condition": proof}
