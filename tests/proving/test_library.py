from pathlib import Path

import pytest

from proofcheck.kernel import Rejected, Trace, check
from proofcheck.reading.problem import read_formula, read_problem, read_term
from proofcheck.reading.scope import Scope
from proofcheck.search import decide
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Split, Substitute, Use, Via
from proofcheck.search.proving.library import LIBRARY
from proofcheck.terms import make, var


@pytest.mark.parametrize("lemma", LIBRARY.values(), ids=LIBRARY)
def test_the_stored_proof_proves_the_lemma_and_not_its_reverse(lemma):
    check(lemma.statement, lemma.proof, Trace())
    claim = lemma.statement.claim
    with pytest.raises(Rejected):
        check(lemma.statement.showing(make(claim.op, *claim.args[::-1])), lemma.proof, Trace())


def lemmas_used(decision):
    return {step.get("name") for _, _, step in decision.judgement.trace.steps}


def test_a_lemma_is_found_by_matching():
    claim = "(2*u + y)^r*3 <= 3*2^(r-1)*(y^r + (2*u)^r)"
    assert "power_mean" in lemmas_used(decide(read_problem(claim, ["u >= 0", "y >= 0", "r >= 2"])))


def test_an_authors_own_claim_serves_as_a_lemma():
    own = Use("mine", read_problem("log(1 + t) <= t/sqrt(1 + t)", ["t >= 0"]))
    problem = read_problem("z*log(1 + a*b) <= z*a*b/sqrt(1 + a*b)", ["a > 0", "b > 0", "z > 0"])
    assert "mine" in lemmas_used(decide(problem, hints=(own,)))


def formula(text):
    return read_formula(text, Scope())


HINTS = [
    Split(formula("x >= 1")),
    Via(formula("log(x) <= x - 1")),
    Via(formula("x <= 0")),
    Via(formula("log(x) <= x - 2")),
    Substitute(var("t"), read_term("log(x)", Scope())),
    Use("log_tangent"),
    Use("false", read_problem("log(t) <= t - 2", ["t > 0"])),
]


@pytest.mark.parametrize("hint", HINTS, ids=repr)
def test_a_hint_never_changes_what_is_true(hint):
    verdicts = [
        decide(read_problem(claim, ["x > 0"]), Budget.of_seconds(1), (hint,)).judgement.verdict
        for claim in ("log(x) <= x", "log(x) <= x - 1.0001")
    ]
    assert verdicts == ["proved", "refuted"]


def test_an_intermediate_claim_is_proved_on_the_way():
    divergence = "(p*log(p/q) + (1-p)*log((1-p)/(1-q)))"
    affinity = "(sqrt(p*q) + sqrt((1-p)*(1-q)))"
    problem = read_problem(f"(p - q)^2 <= 1 - exp(-{divergence})", ["0 < p < 1", "0 < q < 1"])
    steps = [f"exp(-{divergence}) <= {affinity}^2", f"{affinity}^2 <= 1 - (p - q)^2"]
    decision = decide(problem, hints=tuple(Via(formula(text)) for text in steps))
    assert decision.judgement.verdict == "proved"
    assert formula(steps[1]) in {goal.claim for _, goal, _ in decision.judgement.trace.steps}


def test_the_manual_lists_every_lemma_as_it_stands():
    manual = (Path(__file__).parents[2] / "docs" / "proving.md").read_text(encoding="utf-8")
    listed = manual.partition("| Name | Statement | Given |\n| --- | --- | --- |\n")[2].splitlines()
    assert listed == [
        f"| `{name}` | `{lemma.statement.claim}` | {', '.join(f'`{fact}`' for fact in lemma.statement.facts)} |"
        for name, lemma in LIBRARY.items()
    ]
