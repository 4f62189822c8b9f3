"""The laws of covering and packing numbers: forged uses are rejected, and each law holds on random finite spaces."""

from random import Random

import pytest

from proofcheck.kernel import Goal, Rejected, Trace, check
from proofcheck.kernel.measure.laws import stated
from proofcheck.kernel.measure.models.cells import Undefined
from proofcheck.kernel.measure.models.evaluation import Model
from proofcheck.reading.problem import read_problem
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.search.measure.models.stock import listed, points, table
from proofcheck.terms import TRUE, make, num, var
from proofcheck.terms.measures import pairs, space

SPACE = ["K: set of X", "rho: X * X -> real"]
METRIC = [
    *SPACE,
    "r > 0",
    "for all x in X: rho(x, x) = 0",
    "for all x, y in X: rho(x, y) = rho(y, x)",
    "for all x, y, z in X: rho(x, z) <= rho(x, y) + rho(y, z)",
]
COVERING, PACKING = read_problem("covering(K, rho, r) <= packing(K, rho, r)", SPACE).claim.args
r, s = var("r"), var("s")
USES = {
    "larger_radius": [(COVERING, s), (PACKING, s)],
    "packing_within_covering": [(COVERING, s)],
    "covering_within_packing": [(PACKING,)],
}


def verdict(claim, assumptions):
    return decide(read_problem(claim, assumptions), Budget.of_seconds(1)).judgement.verdict


@pytest.mark.parametrize(
    ("assumptions", "true", "false"),
    [
        (
            [*SPACE, "r > 0"],
            "covering(K, rho, 2*r) <= covering(K, rho, r)",
            "covering(K, rho, 2*r) >= covering(K, rho, r)",
        ),
        (METRIC, "packing(K, rho, 2*r) <= covering(K, rho, r)", "packing(K, rho, 2*r) < covering(K, rho, r)"),
    ],
)
def test_comparisons(assumptions, true, false):
    finite = [*assumptions, "covering(K, rho, r) < oo"]
    assert verdict(true, finite) == "proved"
    assert verdict(false, finite) == "refuted"


@pytest.mark.parametrize(("name", "args"), [(name, args) for name, uses in USES.items() for args in uses], ids=str)
def test_a_law_needs_its_premises(name, args):
    premise, conclusion = stated(name, *args)
    step = {"rule": name, "args": list(args), "then": {"rule": "known"}}
    check(Goal((), conclusion).given(premise), step, Trace())
    with pytest.raises(Rejected):
        check(Goal((), conclusion), step, Trace())


@pytest.mark.parametrize(
    ("name", "args"),
    [
        ("packing_within_covering", (PACKING, s)),
        ("covering_within_packing", (COVERING,)),
        ("larger_radius", (r, s)),
        ("absolute_constant", (make("lesssim", r, s), var("c"))),
        ("absolute_constant", (make("lesssim", r, s), num(-1))),
        ("absolute_constant", (make("littleo", r, s), num(1))),
    ],
    ids=str,
)
def test_a_law_refuses_other_terms(name, args):
    with pytest.raises(Rejected):
        stated(name, *args)


@pytest.mark.parametrize("name", USES)
def test_each_law_holds_on_random_finite_spaces(name):
    rng, sort, met = Random(0), space("X"), 0
    sizes, z = ((sort, 3),), var("z", pairs(sort, sort))
    collection, rho = COVERING.args[1], COVERING.args[3].args[0].args[0]
    for _ in range(150):
        gaps = [[rng.randint(0, 3) * (i != j or rng.random() < 0.1) for j in range(3)] for i in range(3)]
        flat = [
            num(gaps[min(i, j)][max(i, j)] if rng.random() < 0.9 else gaps[i][j]) for i in range(3) for j in range(3)
        ]
        values = {
            collection: listed(sort, rng.sample(points(sort, sizes), rng.randint(0, 3))),
            rho: make("lambda", z, table(z, points(z.sort, sizes), flat)),
            r: num(rng.randint(0, 2)),
            s: num(rng.randint(0, 3)),
        }
        args = rng.choice(USES[name])
        model, (premise, conclusion) = Model(dict(sizes), values), stated(name, *args)
        try:
            model.value(args[0], {})
        except Undefined:
            continue
        if model.value(premise, {}) is TRUE:
            met += 1
            assert model.value(conclusion, {}) is TRUE
    assert met >= 30
