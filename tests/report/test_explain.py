from proofcheck.kernel import Goal, Trace, check
from proofcheck.reading.plain import read_formula
from proofcheck.report.narration import narrate


def test_a_counterexample_is_evaluated_term_by_term(paper, run_cli):
    words = run_cli("explain", "slip").words
    for expected in (
        "Take t = 1, M = 2.",
        "M >= 1 holds: 2 >= 1",
        "B = M*t = 2",
        "the left side is 2, the right side 1",
    ):
        assert expected in words


def test_a_proof_says_what_it_trusts_and_what_it_did_not_need(paper, run_cli):
    words = run_cli("explain", "sound.link1").words
    for expected in ("We have t^2 <= t, by arithmetic.", "What is trusted", "it also holds without M >= 1"):
        assert expected in words
    assert "proof is broken at slip." in run_cli("explain", "theorem2").words


def test_a_family_is_put_into_the_claim(run_cli):
    words = run_cli("prove", "n^a <~ n", "--as", "n -> oo", "--fixed", "a", "--assume", "a = 2", "--explain").words
    assert "which becomes n^2 ≲ n" in words


def test_cases_and_intermediate_claims_are_told_in_order():
    smt = {"rule": "smt"}
    through = {"rule": "have", "formula": read_formula("x^2 >= x"), "proof": smt, "then": smt}
    trace = Trace()
    proof = {"rule": "cases", "on": read_formula("x >= 1"), "yes": through, "no": smt}
    check(Goal((), read_formula("x^2 + 1 > x")), proof, trace)
    assert [(line.depth, "".join(map(str, line.words))) for line in narrate(trace)] == [
        (0, "Case x >= 1:"),
        (1, "We have x^2 >= x, by arithmetic."),
        (1, "So we have x^2 + 1 > x, by arithmetic."),
        (0, "Case x < 1:"),
        (1, "We have x^2 + 1 > x, by arithmetic."),
    ]


def test_a_model_is_evaluated_integral_by_integral(run_cli):
    claim = "integral(x in [0, 1], f(x)) + 1 >= 3"
    words = run_cli("prove", claim, "--assume", "f: real -> [1, 1]", "--explain", "--no-repair").words
    assert ") = 1 integral(" in words
    assert "+ 1 = 2 So the left side is 2, the right side 3." in words
