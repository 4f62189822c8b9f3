import ast
import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ([r"2xy \le x^2+y^2"], "proved"),
        ([r"x^2_1 = x^2_2"], "refuted"),
        ([r"\frac1\gamma > 0", "--assume", "γ > 0"], "proved"),
        ([r"\frac1\gamma > 0", "--assume", r"\gamma \ne 0"], "refuted"),
        ([r"2n \ne 1", "--integer", "n"], "proved"),
        ([r"\log n \ll n", "--as", r"n \to \infty"], "proved"),
        ([r"\|x\| + 1 > 0"], "proved"),
        ([r"f(x) \le 2 f(x)"], "refuted"),
        ([r"f(x) \le f(y)", "--assume", "x = y"], "unknown"),
        ([r"\Gamma(2/2) = 1"], "unknown"),
        ([r"\|x+y\| \le \|x\| + \|y\|"], "unknown"),
    ],
)
def test_prove_takes_latex(run_cli, arguments, verdict):
    assert json.loads(run_cli("prove", *arguments, "--format", "json", "--no-repair").out)["verdict"] == verdict


def test_read_shows_what_it_leaves_uninterpreted(run_cli):
    result = run_cli("read", r"\half \|v\| \le x", "--macros", r"\def\half{\frac12}")
    assert result.out.splitlines()[0] == r"1/2*\|v\| <= x"
    assert r"\|v\|, not interpreted; \|v\| >= 0" in result.words


def test_read_says_where_it_stops(run_cli):
    result = run_cli("read", r"1 + \unknown{x} = 1")
    assert (result.status, result.out) == (2, "")
    assert "column 5" in result.words


def test_a_batch_goes_on_after_a_bad_record(run_cli, tmp_path):
    records = [
        {"id": "a", "latex": r"\lambda^2_1 \le \N{y'}^2 + \lambda", "macros": r"\newcommand{\N}[1]{\|#1\|_2}"},
        {"id": "b", "latex": "x <"},
        {"id": "c"},
        {"id": "d", "latex": r"r \le O(r) \text{ for } r = 1, \dots, d"},
    ]
    (path := tmp_path / "in.jsonl").write_text("\r\n".join(map(json.dumps, records)), encoding="utf-8-sig")
    first, second, third, fourth = map(json.loads, run_cli("read", "--batch", path).out.splitlines())
    assert first["names"] == {"lambda_1": r"\lambda_1", "norm_yp_2": r"\N{y'}", "lam": r"\lambda"}
    assert {node.id for node in ast.walk(ast.parse(first["reading"])) if isinstance(node, ast.Name)} == {
        *first["names"]
    }
    assert (set(second), set(third)) == ({"id", "error"}, {"id", "error"})
    assert (fourth["reading"], fourth["integers"]) == ("implies(1 <= r <= d, lesssim(max(r, 0), r))", ["r"])
