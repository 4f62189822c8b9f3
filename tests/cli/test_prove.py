import json

import pytest
import z3


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["x^2 + 1 >= 2*x"], 0, "PROVED"),
        (["-x^2 <= 0"], 0, "PROVED"),
        (["x^2 + 1 > 2*x"], 1, "at: x = 1 then: both sides are 2"),
        (["n^2 >= n", "--integer", "n"], 0, "PROVED"),
        (["y <= 2", "--let", "y=2*x", "--assume", "x <= 1"], 0, "given: x <= 1"),
        (["c*log(n) <~ n", "--as", "n -> oo", "--fixed", "c"], 0, "may depend on c"),
        (["e > 2"], 0, "Euler's number"),
        (["x > 0", "--via", "x > 1", "--split", "x > 2", "--no-repair"], 1, "REFUTED"),
        (["x/x = 1", "--no-repair"], 1, "UNDEFINED"),
        (["x > 0", "--assume", "x^2 < 0"], 1, "VACUOUS"),
        ([""], 2, "empty"),
        (["foo(x) > 0"], 2, "unknown function"),
        (["(" * 20_000 + "x" + ")" * 20_000 + " > 0"], 2, "nested more than"),
        (["9^9^9^9 > 0"], 0, "PROVED"),
        (["x > 0", "--let", "y"], 2, "NAME=TERM"),
        (["x > 0", "--timeout", "nan"], 2, "more than 0"),
        (["x > 0", "--asume", "x > 1"], 2, "--asume"),
        (["1 < 2", "--save", "no/such/folder.json"], 2, "No such file"),
        ([], 2, "give a formula"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_one_claim(run_cli, arguments, status, words):
    done = run_cli("prove", *arguments)
    assert (done.status, words in done.words, "Traceback" in done.words) == (status, True, False), done.words


def test_a_refuted_claim_comes_with_a_proved_repair(run_cli):
    found = json.loads(run_cli("prove", "x^2 + 1 > 2*x", "--format", "json").out)
    assert (found["witness"], found["repair"]["claim"]) == ({"x": "1"}, "x**2 + 1 >= 2*x")


def test_a_batch_answers_each_line_in_order(run_cli, tmp_path):
    lines = [
        '{"id": "a", "vars": {"n": "int"}, "assume": ["n > 0"], "claim": "n >= 1"}',
        "not json",
        "",
        '{"id": 7, "claim": "x**2 > 0"}',
        '{"id": "bad", "claim": "x +"}',
        "[" * 100_000,
        '{"id": "rate", "claim": "lesssim(log(n), n)", "as": "n -> oo"}',
    ]
    (tmp_path / "batch").write_bytes(("\ufeff" + "\r\n".join(lines)).encode())
    done = run_cli("prove", "--batch", tmp_path / "batch", "--repair", "--jobs", 2)
    answers = [json.loads(line) for line in done.out.splitlines()]
    expected = [("a", "proved"), (None, "error"), (7, "refuted"), ("bad", "error"), (None, "error"), ("rate", "proved")]
    assert [(answer["id"], answer["verdict"]) for answer in answers] == expected
    assert all("seconds" in answer and ("message" in answer) == (answer["verdict"] == "error") for answer in answers)
    assert (answers[2]["witness"], answers[2]["repair"]["claim"], done.status) == ({"x": "0"}, "x**2 >= 0", 2)


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        ("max(x, -x) = abs(x) and floor(x) <= ceil(x)", "unsat"),
        ("max(x, -x) = x", "sat"),
        ("sqrt(x^2 + 1) >= 1", "unsat"),
        ("sqrt(x) >= 0", "sat"),
        ("1/x - 1/x = 0", "sat"),
        ("x = 0 or x^-2 > 0", "unsat"),
        ("n^2 >= n and n/2 != 1/4", "unsat"),
        ("exp(x) = exp(x) + pi - pi", "unsat"),
    ],
)
def test_smtlib_export_means_what_the_claim_means(run_cli, tmp_path, claim, answer):
    run_cli("prove", claim, "--integer", "n", "--no-repair", "--smtlib", tmp_path / "claim.smt2")
    solver = z3.Solver(ctx=z3.Context())
    solver.from_file(str(tmp_path / "claim.smt2"))
    assert str(solver.check()) == answer
