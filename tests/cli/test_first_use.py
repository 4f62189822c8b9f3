"""What a newcomer types, and what they are told."""

from pathlib import Path

import pytest

import proofcheck

HOEFFDING = Path(__file__).parents[2] / "examples" / "hoeffding"
RANDOM = "X: random variable"
LARGE = ("--as", "n -> oo")


@pytest.mark.parametrize(
    ("mistaken", "told", "meant"),
    [
        (["log(n)/n = o(1)"], "add --as 'n -> oo'", ["log(n)/n = o(1)", *LARGE]),
        (["log(n) = O(n)", "--as", "m -> oo"], "the limit is in m", ["log(n) = O(n)", *LARGE]),
        (["c*n = O(n)", *LARGE], "add --fixed c", ["c*n = O(n)", *LARGE, "--fixed", "c"]),
        (["2ab <= a^2 + b^2"], "write a*b", ["2*a*b <= a^2 + b^2"]),
        (["E^x >= 1 + x"], "Euler's number is written e", ["e^x >= 1 + x"]),
        (["n^2 >= n", "--integer", "N"], "do not mention N", ["n^2 >= n", "--assume", "n in N"]),
        (["E(X^2) >= 0"], RANDOM, ["E(X^2) >= 0", "--assume", RANDOM, "--assume", "E(X^2) < oo"]),
        (["E(X^2) >= 0", "--assume", RANDOM], "shown finite", ["P(X > 0) >= 0", "--assume", RANDOM]),
        ([r"\sum_{i=1}^3 i = 6"], "is only a name", ["sum(i in 1..3, i) = 6"]),
        (["sum(i, i, 1, 3) = 6"], "the range comes first", ["sum(i in 1..3, i) = 6"]),
        (["f(x)^2 >= 0"], "f: real -> real", ["f(x)^2 >= 0", "--assume", "f: real -> real"]),
        (["n^2 >= n", "--assume", "n: int"], "write `integer`", ["n^2 >= n", "--assume", "n: integer"]),
        (["f(0)^2 >= 0", "--assume", "f: R -> R"], "write `real`", ["f(0)^2 >= 0", "--assume", "f: ℝ -> ℝ"]),
        (["a > 0", "--assume", f"{RANDOM}, a > 0"], "stands alone", ["a > 0", "--assume", RANDOM, "--assume", "a > 0"]),
        (["gamma(k+1) > 0"], "gamma function", ["gamma*(k+1) > 0", "--assume", "gamma, k > 0"]),
        (["log(n) << n", *LARGE], "f = o(g)", ["log(n) = o(n)", *LARGE]),
    ],
)
def test_a_likely_mistake_is_named_and_its_correction_is_proved(mistaken, told, meant, run_cli):
    wrong, right = (run_cli("prove", *each, "--no-repair", "--timeout", "0.5") for each in (mistaken, meant))
    assert wrong.status in (1, 2, 3) and told in wrong.words
    assert right.status == 0 and "help:" not in right.words


@pytest.mark.parametrize("risk", ["h^2 + 1/(n*h)", r"h^2 + \frac{1}{nh}"])
def test_solve_says_how_to_balance_a_sum(risk, run_cli):
    run = run_cli("solve", risk, "--for", "h")
    assert run.status == 2 and "to balance a sum" in run.words


def test_a_plain_refutation_has_no_cautions(run_cli):
    words = run_cli("prove", "mu*eps <= m + u + s", "--no-repair").words
    assert "REFUTED" in words and "note:" not in words and "help:" not in words


@pytest.mark.parametrize("timeout", [0.01, 0.05, 0.3])
@pytest.mark.parametrize("assumption", ["exp(y) < 1 + y", "y^2 + z^2 < 2*y*z"])
@pytest.mark.parametrize(
    ("claim", "options"),
    [("x^2 >= 0", {}), ("n <~ n^2", {"limit": "n -> oo"}), ("P(A) <= 1", {"declare": {"A": "event"}})],
)
def test_a_small_budget_does_not_prove_a_vacuous_claim(claim, options, assumption, timeout):
    assert proofcheck.prove(claim, assume=assumption, timeout=timeout, **options).verdict in ("vacuous", "unknown")


def test_a_random_variable_in_the_context_does_not_spoil_a_repair(run_cli):
    run = run_cli("prove", "q*(1-q) <= 1/8", "--assume", RANDOM, "--assume", "E(X) = 0", "--assume", "0 <= q <= 1")
    assert "write 1/4 for 1/8" in run.words


def test_a_proof_about_probabilities_is_told_in_their_notation(run_cli):
    given = ("--assume", RANDOM, "--assume", "s > 0, E(exp(s*X)) < oo")
    words = run_cli("prove", "P(X >= t) <= exp(-s*t)*E(exp(s*X))", *given, "--explain").words
    assert words.count("We show exp(-s*t)*exp(s*X) - indicator(X >= t) >= 0 a.s.:") == 1
    assert not any(internal in words for internal in ("ξ", "X[1]", "ite(", "1*"))


def test_total_masses_are_argued_only_in_a_full_proof(lemmas, run_cli):
    lemmas(one='Result("One", "f: cube(d) -> [0, 1]").claim("integral(x in cube(d), f(x)) <= 2")')
    brief, full = (run_cli("explain", "one", *more).words.partition("What is trusted")[0] for more in ((), ["--full"]))
    assert "A cube has volume 1" in full and "A cube has volume 1" not in brief


def test_a_path_in_place_of_a_selector_is_redirected(lemmas, run_cli):
    lemmas(one='Result("Lemma 1").claim("1 < 2")')
    assert "proofcheck scan" in run_cli("check", "paper.tex").words
    assert "--lemmas" in run_cli("check", "lemmas/one.py").words


def test_both_slips_in_the_proof_of_hoeffdings_inequality_are_found():
    run = proofcheck.check(HOEFFDING / "lemmas", jobs=1, fuzz=0, cache=False)
    unproved = {id: outcome.verdict for id, outcome in run.outcomes.items() if not outcome}
    assert unproved == {"lemma1.variance": "refuted", "theorem2.optimum": "refuted", "theorem2": "unknown"}
    assert run.outcomes["lemma1"].broken_by == ("lemma1.variance",)


def test_a_scan_of_that_proof_suspects_the_wrong_optimum(run_cli):
    assert "SUSPECT eq:optimum" in run_cli("scan", HOEFFDING / "paper.tex", "--jobs", "1", "--no-cache").words
