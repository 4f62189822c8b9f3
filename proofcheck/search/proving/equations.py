"""Solving for a variable, using an equation to remove one, and proving exponent identities."""

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.identity import identity_condition
from proofcheck.kernel.logic import rewritten
from proofcheck.kernel.polynomials import single
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_real_power, is_whole_power, scalar_subterms
from proofcheck.search.proving.arithmetic import connected, solved
from proofcheck.search.proving.forms import Forms
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.steps import Prover
from proofcheck.terms import FUNCTIONS, INT, Term, eq, exp, is_scalar_node, log, substitute, subterms


def can_exponentiate(forms: Forms, polynomial: int) -> bool:
    """Is it a sum of multiples of logarithms, whose exponential has no power of a sum of powers?"""
    for _, powers in forms.monomials(polynomial):
        factors = [forms.algebra.atoms[g] for g, k in powers for _ in range(k)]
        logarithms = [atom for atom in factors if atom.op == "log"]
        if len(logarithms) != bool(factors) or (len(factors) > 1 and any(n.op == "exp" for n in subterms(*factors))):
            return False
    return True


def zeros(forms: Forms, term: Term, variable: Term, depth: int = 4) -> list[Term]:
    """Values of the variable at which the term may vanish. They are guesses."""
    found: list[Term] = []
    for polynomial, exponent in forms.value(term).factors:
        moving = [g for g in forms.generators(polynomial) if variable in forms.algebra.atoms[g].free]
        if exponent < 0 or not moving or 0 not in forms.algebra.signs.of_polynomial(polynomial):
            continue
        atom, parts = forms.algebra.atoms[moving[0]], forms.coefficients(polynomial, moving[0])
        if len(moving) == 1 and len(parts) == 2 and atom is variable:
            found.append(forms.tidy(-parts[0] / parts[1]))
        elif len(moving) == 1 and len(parts) == 2 and atom.op == "log" and depth:
            found += zeros(forms, atom.args[0] - exp(-parts[0] / parts[1]), variable, depth - 1)
        elif len(moving) == 1 and len(parts) == 2 and atom.op == "exp" and depth:
            found += zeros(forms, atom.args[0] - log(-parts[0] / parts[1]), variable, depth - 1)
        elif atom is variable and len(moving) == 1:
            found += [forms.tidy(root) for root, _ in boundaries(eq(forms.term(single(polynomial)), 0), variable)]
        elif depth and can_exponentiate(forms, polynomial):
            large, small = forms.sides(single(polynomial))
            found += zeros(forms, exp(large) - exp(small), variable, depth - 1)
        elif depth and any(forms.algebra.atoms[g].op in ("exp", "pow") for g in moving):
            large, small = forms.sides(single(polynomial))
            found += zeros(forms, log(large) - log(small), variable, depth - 1)
    return [root for root in dict.fromkeys(found) if variable not in root.free]


def replace(goal: Goal, old: Term, new: Term, justify: Prover, then: Prover) -> Proof | None:
    if (proof := justify(goal.showing(eq(old, new)))) is None or (rest := then(rewritten(goal, old, new))) is None:
        return None
    return steps.rewrite(old, new, proof, rest)


def _awkwardness(term: Term) -> tuple[int, int]:
    """How many roots and quotients there are, and how much lies under functions."""
    nodes = [node for node in subterms(term) if node.free and not is_whole_power(node)]
    buried = sum(node.depth for node in nodes if node.op in FUNCTIONS)
    return sum(3 if node.op == "pow" else node.op == "div" for node in nodes), buried


def elimination(goal: Goal, budget: Budget) -> tuple[Term, Term, Proof] | None:
    """A variable that an equation among the facts determines, its value, and the proof of that."""
    equations = [fact for fact in connected(goal) if fact.op == "eq" and fact.free]
    if not equations:
        return None
    forms = Forms(Goal(tuple(fact for fact in goal.facts if fact.op != "eq"), goal.claim), budget)
    hidden = {v for node in scalar_subterms(goal.claim, *goal.facts) if not is_scalar_node(node) for v in node.free}
    for equation in equations:
        # The last variable is the likeliest to be auxiliary. An integer keeps its sort only if its value is one.
        solutions = [
            (variable, value)
            for variable in reversed(equation.free)
            if variable not in hidden
            for value in zeros(forms, equation.args[0] - equation.args[1], variable, depth=0)
            if variable.sort != INT or value.sort == INT
        ]
        solutions.sort(key=lambda pair: (_awkwardness(pair[1]), _awkwardness(substitute(goal.claim, dict([pair])))))
        for variable, value in solutions[:4]:
            if proof := solved(goal.showing(eq(variable, value)), budget, facts=connected(goal.showing(equation))):
                return variable, value, proof
    return None


def by_solving(goal: Goal, search: Search) -> Proof | None:
    """Remove a variable by an equation between products of powers."""
    forms = Forms(Goal(tuple(fact for fact in goal.facts if fact.op != "eq"), goal.claim), search.budget)
    for fact in connected(goal):
        if fact.op == "eq" and any(map(is_real_power, scalar_subterms(fact))):
            for variable in fact.free:
                positive = variable.sort != INT and forms.algebra.truth(variable > 0)
                for value in zeros(forms, fact.args[0] - fact.args[1], variable, depth=2)[:1] if positive else ():
                    return replace(goal, variable, value, search.evident, search.venture)
    return None


def by_identity(goal: Goal, search: Search) -> Proof | None:
    """An equation between quotients of parameters, or between products of powers with such exponents."""
    if goal.claim.op != "eq":
        return None
    nodes = scalar_subterms(goal.claim)
    powers = any(is_real_power(node) and node.args[1].free for node in nodes)
    if not powers and not any(node.op == "div" and node.args[1].op == "add" and node.args[1].free for node in nodes):
        return None
    # sympy is slow to load, so it is asked only about what is already seen to cancel.
    if Forms(goal, search.budget).value(goal.claim.args[0] - goal.claim.args[1]).scale:
        return None
    search.budget.spend(3000)
    condition = identity_condition(goal.claim, powers=powers)
    proof = None if condition is None else search.evident(goal.showing(condition))
    return proof and {"rule": "identity", "powers": int(powers), "condition": proof}
