"""The rules for goals about hyperreals, in which some variables are fixed: they stand for ordinary reals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from proofcheck.kernel.asymptotic.meaning import approaches, is_positive, is_scalar, parameter_facts
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.kernel.replay import RULES, Goal, Proof, Rejected, Trace, check, formula, number, require
from proofcheck.terms import (
    FUNCTIONS,
    INT,
    NUMERIC,
    REAL,
    TRUE,
    Limit,
    Term,
    calculus,
    conj,
    conjuncts,
    defined,
    disj,
    domain,
    eq,
    implies,
    make,
    ne,
    substitute,
    subterms,
)
from proofcheck.terms.operators import fits

LOGIC = ("known", "have", "cases", "each", "suppose", "only", "rewrite")
"""The scalar rules that hold of any classical logic with equality. Induction, for one, fails for `lesssim(n, 1)`."""


@dataclass(frozen=True)
class Situation:
    goal: Goal
    fixed: frozenset[Term]

    def given(self, *facts: Term) -> "Situation":
        return Situation(self.goal.given(*facts), self.fixed)

    def showing(self, claim: Term) -> "Situation":
        return Situation(self.goal.showing(claim), self.fixed)

    def is_fixed(self, term: Term) -> bool:
        return self.fixed.issuperset(term.free) and is_scalar(term)

    def naming(self, name: object) -> "Situation":
        """The same, with a new variable among the fixed ones."""
        variable = number(name)
        require(variable.op == "var", "a new constant must be a variable")
        require(all(v.name != variable.name for v in self.goal.variables), "the name is in use")
        return Situation(self.goal, self.fixed | {variable})

    @property
    def scalar(self) -> Goal:
        return Goal(tuple(filter(is_scalar, self.goal.facts)), self.goal.claim)


Remaining = Iterable[tuple[Situation, Proof]]
Rule = Callable[[Situation, Proof, Trace], Remaining]
ORDER_RULES: dict[str, Rule] = {}


def order_rule(function: Rule) -> Rule:
    ORDER_RULES[function.__name__] = function
    return function


def replay(start: Situation, proof: Proof, trace: Trace) -> None:
    """Return if the proof establishes the goal, and raise Rejected if not."""
    pending = [(0, start, proof)]
    while pending:
        depth, at, step = pending.pop()
        require(isinstance(step, dict) and step.get("rule") in (*LOGIC, *ORDER_RULES), "unknown rule")
        trace.steps.append((depth, at.goal, step))
        inner = len(trace.steps)
        if step["rule"] in LOGIC:
            remaining = [(Situation(goal, at.fixed), rest) for goal, rest in RULES[step["rule"]](at.goal, step, trace)]
        else:
            remaining = list(ORDER_RULES[step["rule"]](at, step, trace))
        trace.steps[inner:] = [(depth + 1 + below, goal, made) for below, goal, made in trace.steps[inner:]]
        pending += [(depth + 1, situation, rest) for situation, rest in reversed(remaining)]


@order_rule
def pointwise(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """The claim holds at every point where the plain facts do, by `proof`."""
    require(is_scalar(at.goal.claim), "the claim is asymptotic")
    check(at.scalar, step["proof"], trace)
    return ()


@order_rule
def orders(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """Compare orders of magnitude: a product's is a sum, a fixed power's a multiple, and a sum's its largest part's."""
    from proofcheck.kernel.asymptotic.orders import Orders

    translation = Orders(at.goal, at.fixed)
    for parts in step.get("sums", ()):
        translation.weigh([number(part) for part in parts])
    for a, b in step.get("differences", ()):
        translation.cancel(number(a), number(b))
    trace.axioms["orders of magnitude"] = None
    check(translation.goal, step["proof"], trace)
    return ()


def explicit_statement(at: Situation, limit: Limit, claim: Term) -> Explicit:
    variable, target, side = limit
    require(number(variable).op == "var" and variable not in at.fixed, "the limit needs a variable that is not fixed")
    require(at.is_fixed(target) and (side in ("+", "-") or target.sort not in NUMERIC), "the limit is not one-sided")
    require(at.fixed.issuperset(v for v in claim.free if v is not variable), "the statement has an unknown sequence")
    require(is_positive(claim, at.fixed), "an asymptotic relation is not a conjunct")
    return Explicit(parameter_facts(at.goal.facts, at.fixed), limit, claim)


def at_term(at: Situation, statement: Explicit, term: Term) -> Term:
    """What an explicit statement says of a term in place of its variable."""
    variable = statement.limit.variable
    require(fits(term.sort, variable.sort) and is_scalar(term), "the term does not fit the variable")
    premise = conj(*(part for part in conjuncts(approaches(term, statement.limit)) if part not in at.goal.facts))
    return implies(premise, substitute(conj(defined(statement.claim), statement.claim), {variable: term}))


@order_rule
def explicit(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """By leading terms (`proof`), `claim` holds along `limit`. `then` use that `at` a term, if it follows the limit."""
    from proofcheck.kernel.asymptotic.explicit import check_explicit

    statement = explicit_statement(at, Limit(*step["limit"]), formula(step["claim"]))
    check_explicit(statement, step["proof"], trace)
    return [(at.given(at_term(at, statement, number(step["at"]))), step["then"])]


def within(relation: Term, constant: Term) -> Term:
    """`lesssim(f, g)` with its constant written out."""
    f, g = relation.args
    return conj(constant > 0, f <= constant * g, -f <= constant * g)


@order_rule
def with_constant(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """The claim holds with this fixed `constant`."""
    constant = number(step["constant"])
    require(at.goal.claim.op == "lesssim" and at.is_fixed(constant), "a bound with a fixed constant is needed")
    return [(at.showing(within(at.goal.claim, constant)), step["then"])]


@order_rule
def name_constant(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """Give a new `name` to the hidden constant of the known `bound`."""
    bound = formula(step["bound"])
    require(bound.op == "lesssim" and bound in at.goal.facts, "the bound is not a fact")
    return [(at.naming(step["name"]).given(within(bound, step["name"])), step["then"])]


@order_rule
def limit_point(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """Along a subsequence a bounded `term` tends to a number, or equals it if both are integers. Give that a `name`."""
    term, name = number(step["term"]), number(step["name"])
    require(name not in term.free, "the name is in use")
    require(fits(term.sort, name.sort), "the limit need not be an integer")
    require(make("lesssim", term, 1) in at.goal.facts, "the term is not known to be bounded")
    return [(at.naming(name).given(make("eq" if name.sort == INT else "tends", term, name)), step["then"])]


def continuity(node: Term) -> Term:
    """A condition on the arguments under which the operation is continuous at, and all around, their values."""
    op, args = node.op, node.args
    if op in ("add", "neg", "mul", "abs", "min", "max"):
        return TRUE
    if op == "div":
        return ne(args[1], 0)
    if op == "pow":
        return TRUE if args[1].op == "num" and args[1].sort == INT and args[1].value > 0 else args[0] > 0
    if op in FUNCTIONS and FUNCTIONS[op].derivative:
        return conj(domain(node), FUNCTIONS[op].smooth(*args))
    raise Rejected(f"`{node}` is not continuous")


def limit_by_continuity(at: Situation, term: Term) -> tuple[Term, Term]:
    """The term at the known finite limits of its parts, and the condition under which it is continuous there."""
    limits = {
        fact.args[0]: fact.args[1]
        for fact in at.goal.facts
        if fact.op == "tends" and fact.args[1].sort in NUMERIC and at.is_fixed(fact.args[1])
        if not at.is_fixed(fact.args[0])
    }

    def is_open(node: Term) -> bool:
        return node not in limits and not at.is_fixed(node)

    conditions = [continuity(node) for node in subterms(term, enter=is_open) if is_open(node)]
    return substitute(term, limits), substitute(conj(*conditions), limits)


@order_rule
def continuous(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """The parts of the `term` have limits, at which it is continuous by `proof`. So it tends to its value there."""
    term = number(step["term"])
    value, condition = limit_by_continuity(at, term)
    return [(at.showing(condition), step["proof"]), (at.given(make("tends", term, value)), step["then"])]


def slope_parts(at: Situation, function: Term, point: Term, start: Term, end: Term) -> tuple[Term, Term, Term]:
    """That the point lies between the ends; that the function is smooth there; and the mean value theorem."""
    require(point.op == "var" and point.sort == REAL and point not in at.fixed, "the point must be real, and may vary")
    require(point not in (*at.goal.variables, *start.free, *end.free), "the name is in use")
    require(all(map(is_scalar, (function, start, end))), "a term is not a plain function")
    between = disj(conj(start <= point, point <= end), conj(end <= point, point <= start))
    smooth = conj(calculus.continuous(function, point), calculus.differentiable(function, point))
    change = calculus.derivative(function, point) * (end - start)
    return between, smooth, eq(substitute(function, {point: end}), substitute(function, {point: start}) + change)


@order_rule
def slope(at: Situation, step: Proof, trace: Trace) -> Remaining:
    """The `function` is smooth from `start` to `end`, by `proof`. So it changes by its slope at a `point` between."""
    between, smooth, change = slope_parts(at, *(number(step[key]) for key in ("function", "point", "start", "end")))
    return [(at.given(between).showing(smooth), step["proof"]), (at.given(between, change), step["then"])]
