"""Rules for "for all", "exists", "almost every", equality, sup and inf."""

from proofcheck.kernel.measure.laws import Law, finite, law, new_point, of_kind
from proofcheck.kernel.replay import Goal, Proof, Subgoals, Trace, number, require, rule
from proofcheck.terms import (
    INT,
    PROP,
    REAL,
    TRUE,
    ZERO,
    Term,
    conj,
    conjuncts,
    disj,
    eq,
    implies,
    make,
    ne,
    substitute,
    var,
)
from proofcheck.terms.measures import EXTREMA, indicator, part, sets
from proofcheck.terms.reduction import at, equal, member, normal, reduced


def _new_coordinates(point: Term, binder: Term, goal: Goal) -> list[Term]:
    """The point must be a new variable, or pairs of distinct new variables."""
    require(isinstance(point, Term) and point.sort == binder.args[0].sort, "the point is of another sort")

    def leaves(term: Term) -> list[Term]:
        return [leaf for arg in term.args for leaf in leaves(arg)] if term.op == "pair" else [of_kind(term, "var")]

    found = leaves(point)
    names = {each.name for each in found}
    taken = {each.name for each in (*goal.variables, *binder.free)}
    require(len(names) == len(found) and names.isdisjoint(taken), "the point is not new")
    return found


def typical(point: Term, measure: Term, facts: tuple[Term, ...], avoiding: list[Term]) -> list[Term]:
    """What holds of almost every point. On the real line, it differs from each number that does not depend on it."""
    found = [at(fact, point) for fact in facts if fact.op == "almost" and fact.args[1] is measure]
    if measure.op == "density":
        weight = at(measure, point)
        positive = weight.args[0] if weight.op == "ite" and weight.args[2] is ZERO else TRUE
        found += [positive, TRUE if weight is indicator(positive) else weight > 0]
        found += typical(point, measure.args[1], facts, avoiding)
    elif measure.op == "product":
        for op, factor in zip(("first", "second"), measure.args, strict=True):
            found += typical(reduced(make(op, point)), factor, facts, avoiding)
    elif measure.op == "lebesgue" and point.sort == REAL and point.op == "var":
        found += [ne(point, number(other)) for other in avoiding if point not in other.free]
    return [normal(fact) for fact in found]


def opened(goal: Goal, point: Term, avoiding: list[Term]) -> Goal:
    claim = goal.claim
    known = typical(point, claim.args[1], goal.facts, avoiding) if claim.op == "almost" else []
    return goal.given(*known).showing(normal(at(claim, point)))


@rule
def arbitrary(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Take a new `point`, which for "almost every" lies in no known null set, and `then` show the claim there."""
    _new_coordinates(step["point"], of_kind(goal.claim, "forall", "almost"), goal)
    return [(opened(goal, step["point"], step.get("avoiding", [])), step["then"])]


def _detached(facts: tuple[Term, ...], premise: Term, conclusion: Term) -> list[Term]:
    """The implication, and what follows from it where its premises are among the facts."""
    found = [make("implies", premise, conclusion)]
    while found[-1].op == "implies" and set(conjuncts(found[-1].args[0])) <= set(facts):
        found.append(found[-1].args[1])
    return found


def instance_of(facts: tuple[Term, ...], statement: Term, value: Term) -> list[Term]:
    case = normal(at(of_kind(statement, "forall", "exists"), value))
    return _detached(facts, statement, case) if statement.op == "forall" else _detached(facts, case, statement)


def choice_for(facts: tuple[Term, ...], statement: Term, point: Term) -> list[Term]:
    case = normal(at(of_kind(statement, "forall", "exists"), point))
    return _detached(facts, statement, case) if statement.op == "exists" else _detached(facts, case, statement)


@rule
def specialise(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """What holds for all holds at this `value`; and if something holds at this value, there exists such a value."""
    return [(goal.given(*instance_of(goal.facts, step["statement"], step["value"])), step["then"])]


@rule
def modus_ponens(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """An `implication` and its premise are facts, and so its conclusion is one."""
    premise, conclusion = of_kind(step["implication"], "implies").args
    require({step["implication"], *conjuncts(premise)} <= set(goal.facts), "the premise is not among the facts")
    return [(goal.given(conclusion), step["then"])]


@rule
def choose(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Name a new `point`: an example if an "exists" `statement` is true, a counterexample if a "for all" is false."""
    _new_coordinates(step["point"], step["statement"], goal)
    return [(goal.given(*choice_for(goal.facts, step["statement"], step["point"])), step["then"])]


@law
def equals_for_equals(context: Term, left: Term, right: Term) -> Law:
    """Equal things may replace each other."""
    one, other = (at(of_kind(context, "lambda", "set"), side) for side in (left, right))
    return Law([], implies(equal(left, right), make("iff", one, other) if one.sort == PROP else equal(one, other)))


@law
def extensionality(left: Term, right: Term) -> Law:
    """Functions with the same values are equal; so are sets with the same members, and finite measures that agree."""
    conclusion, kind = make("same", left, right), left.sort.name
    require(kind in ("function", "set", "measure"), "only functions, sets and measures are compared in this way")
    x = new_point(left.sort.parts[0], left, right)
    if kind == "function":
        return Law([make("forall", x, equal(make("apply", left, x), make("apply", right, x)))], conclusion)
    if kind == "set":
        return Law([make("forall", x, make("iff", member(x, left), member(x, right)))], conclusion)
    region = new_point(sets(x.sort), x, left, right)
    one, other = (make("integral", x, side, indicator(member(x, region))) for side in (left, right))
    return Law([make("forall", region, conj(finite(one, other), eq(one, other)))], conclusion)


def _within(extremum: Term, value: Term, limit: Term) -> Term:
    return value <= limit if of_kind(extremum, *EXTREMA).op == "sup" else value >= limit


@law
def extremum_bounds(extremum: Term, element: Term) -> Law:
    """A sup is at least each value, and an inf at most."""
    return Law(
        [finite(extremum), member(element, extremum.args[1])], _within(extremum, at(extremum, element), extremum)
    )


def inhabited(collection: Term) -> Term:
    x = new_point(part(collection, "set"), collection)
    return normal(make("exists", x, member(x, collection)))


@law
def extremum_is_best(extremum: Term, bound: Term) -> Law:
    """A bound on all the values, over a set that is not empty, is a bound on the sup or inf."""
    collection = of_kind(extremum, *EXTREMA).args[1]
    x = new_point(part(collection, "set"), extremum, bound)
    bounded = make("forall", x, implies(member(x, collection), _within(extremum, at(extremum, x), bound)))
    return Law(
        [disj(finite(extremum), inhabited(collection)), bounded],
        conj(finite(extremum), _within(extremum, extremum, bound)),
    )


@law
def finite_extremum(extremum: Term, low: Term, high: Term) -> Law:
    """Finitely many values, and at least one, have a largest and a least."""
    collection = of_kind(extremum, *EXTREMA).args[1]
    k = new_point(part(collection, "set"), extremum, low, high)
    require(k.sort == INT, "expected a range of integers")
    within = make("forall", k, implies(member(k, collection), conj(low <= k, k <= high)))
    return Law([inhabited(collection), within], finite(extremum))


@law
def metric(u: Term, v: Term, w: Term) -> Law:
    """Distance is not negative, is symmetric, is 0 from a point to itself, and obeys the triangle inequality."""
    there, back, loop, onward, direct = (make("distance", *ends) for ends in ((u, v), (v, u), (u, u), (v, w), (u, w)))
    return Law([], conj(there >= 0, eq(there, back), eq(loop, 0), direct <= there + onward))


def generalised(goal: Goal, names: dict[Term, str]) -> Goal:
    """The goal with a variable for each of these terms; a statement becomes the sign of its variable."""
    unknown = {term: var(name) > 0 if term.sort == PROP else var(name, term.sort) for term, name in names.items()}
    return Goal(tuple(substitute(fact, unknown) for fact in goal.facts), substitute(goal.claim, unknown))


@rule
def generalise(goal: Goal, step: Proof, trace: Trace) -> Subgoals:
    """Keep just these `facts`, give new `names` to the integrals and values of functions, and `then` go on."""
    kept, names = Goal(tuple(step["facts"]), goal.claim), {term: str(name) for term, name in step["names"]}
    require(set(kept.facts) <= set(goal.facts), "a fact to keep is not a fact")
    taken = {each.name for each in kept.variables}
    require(len(set(names.values()) - taken) == len(names), "the names are not new")
    return [(generalised(kept, names), step["then"])]
