"""Counterexamples that are models: confirming that one meets every assumption and breaks the claim.

    {"kind": "model", "sizes": {space: size}, "values": [[variable, closed term], ...], "proofs": [...]}

Evaluation is exact. What it leaves of the assumptions, such as `2*eps <= 3*eps^(2/3)` on an interval, is a list of
scalar goals, and `proofs` has one proof for each.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from proofcheck.kernel.constants import Undecided
from proofcheck.kernel.judgement import Certificate, Judgement
from proofcheck.kernel.measure.models import counting, integration, regularity  # noqa: F401  (register meanings)
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Model, truth
from proofcheck.kernel.measure.models.wording import counterexample
from proofcheck.kernel.replay import Goal, Rejected, Trace, check, require
from proofcheck.terms import FALSE, TRUE, Obligation, Sort, Term, conjuncts, fresh, num, substitute, subterms
from proofcheck.terms.concrete import SPACES, positions
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.operators import fits
from proofcheck.terms.reduction import meaningful

MAX_SIZE = {"point": 64, "cube": 4}
Sizes = tuple[tuple[Sort, int], ...]
Values = tuple[tuple[Term, Term], ...]


def judge_model(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    require(obligation.limit is None, "one model says nothing about a limit")
    offered = dict(certificate["values"])
    values = {variable: offered[variable] for variable in obligation.variables}
    sizes = tuple((sort, certificate["sizes"][space_name(sort)]) for sort in spaces_of(obligation))
    _check_sizes(sizes, values)
    model = Model(dict(sizes), values)
    try:
        for variable, value in values.items():
            _check_value(model, variable, value)
    except (Undefined, Undecided) as error:
        raise Rejected(f"a value cannot be evaluated: {error}") from None
    goals: list[Goal] = []
    for name, premise in obligation.assumptions:
        if (more := remaining(premise, sizes, values)[0]) is None:
            raise Rejected(f"the model is not known to meet the assumption {name}")
        goals += more
    require(len(goals) == len(certificate["proofs"]), "one proof is needed for each goal that remains")
    for goal, proof in zip(goals, certificate["proofs"], strict=True):
        check(goal, proof, trace)
    trace.engines["Arb"] = None
    try:
        require(truth(model, obligation.claim) is FALSE, "the claim is not known to fail in the model")
    except Undecided as error:
        raise Rejected(f"the claim cannot be evaluated in the model: {error}") from None
    except Undefined as error:
        return Judgement("undefined", counterexample(obligation, model, error.culprit), trace)
    return Judgement("refuted", counterexample(obligation, model), trace)


def spaces_of(obligation: Obligation) -> list[Sort]:
    """The named spaces and the cubes, which a model must give a size."""
    found: dict[Sort, None] = {}
    pending = list(dict.fromkeys(node.sort for node in subterms(*obligation.premises, obligation.claim)))
    for sort in pending:
        if sort.name in SPACES:
            found[sort] = None
        else:
            pending += sort.parts
    return list(found)


def _check_sizes(sizes: Sizes, values: Mapping[Term, Term]) -> None:
    for sort, size in sizes:
        require(type(size) is int and 1 <= size <= MAX_SIZE[sort.name], "a space is empty or too large")
        if sort.name == "cube":
            label = sort.parts[0].name
            stated = [num(int(label))] if label.isdigit() else [t for v, t in values.items() if v.name == label]
            require(all(each is num(size) for each in stated), "a cube has another dimension than its name says")


def _check_value(model: Model, variable: Term, value: Term) -> None:
    require(isinstance(value, Term) and not value.free, f"the value of {variable} is not a closed term")
    require(fits(value.sort, variable.sort), f"the value of {variable} is of another kind")
    # An image of an infinite measure need not be sigma-finite, as a measure variable is.
    require(all(node.op != "image" for node in subterms(value)), "a value may not use the law of a function")
    require(model.value(meaningful(value), {}) is TRUE, f"the value of {variable} is not defined everywhere")
    for node in subterms(value):
        for position in positions(node.args[1]) if node.op == "place" else ():
            finite = node.sort.name == "point"
            inside = position in range(1, model.spaces.sizes[node.sort] + 1) if finite else 0 <= position <= 1
            require(inside, "a point lies outside its space")


def remaining(premise: Term, sizes: Sizes, values: Mapping[Term, Term]) -> tuple[tuple[Goal, ...] | None, int]:
    """The scalar goals that together show the premise to hold, if it may, and the work that it took to tell."""
    return _remaining(premise, sizes, tuple((v, values[v]) for v in premise.free))


@lru_cache(maxsize=1000)
def _remaining(premise: Term, sizes: Sizes, values: Values) -> tuple[tuple[Goal, ...] | None, int]:
    model = Model(dict(sizes), dict(values))
    try:
        found = truth(model, premise)
    except (Undefined, Undecided):
        found = FALSE
    return None if found is FALSE else tuple(_goals(Goal((), found))), model.cells.work


def _goals(goal: Goal) -> Iterator[Goal]:
    for part in conjuncts(goal.claim):
        if part.op == "forall":
            bound, body = part.args
            yield from _goals(
                goal.showing(substitute(body, {bound: fresh(bound.name, [part, *goal.facts], bound.sort)}))
            )
        elif part.op == "implies":
            yield from _goals(goal.given(part.args[0]).showing(part.args[1]))
        else:
            yield goal.showing(part)
