import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "rate"),
    [
        (["n*e^2 ≈ e^(-2*b)*log(1/e)", "--for", "e"], "e ≈ (log(n)/n)^(1/(2*(b + 1)))"),
        (["n*e^2 ≲ e^(-p)", "--for", "e"], "e ≲ n^(-1/(p + 2))"),
        (["k*log(k) ≈ log(n)", "--for", "k", "--assume", "k >= 2"], "k ≈ log(n)/log(log(n))"),
        (["W ≈ e^(-d)*log(1/e)", "--for", "e", "--as", "W -> oo"], "e ≈ (log(W)/W)^(1/d)"),
        (["m^3 ≈ T/K", "--for", "m"], "m ≈ (T/K)^(1/3)"),
    ],
)
def test_the_rate_is_found_and_proved(run_cli, arguments, rate):
    result = run_cli("solve", *arguments, "--format", "json")
    found = json.loads(result.out)
    assert (result.status, found["verdict"], found["formula"]) == (0, "proved", rate)


def test_what_was_taken_for_granted_is_said(run_cli):
    words = run_cli("solve", "n*e^2 ≈ e^(-p)", "--for", "e").words
    assert "e > 0; p > 0" in words
    assert "as n -> oo; the constant and the threshold may depend on p" in words


def test_a_guess_that_is_not_proved_is_not_given(run_cli):
    result = run_cli("solve", "n ≈ e^2*(1 + sin(e))", "--for", "e", "--assume", "e != n", "--timeout", "0.01")
    assert result.status == 3
    assert "no rate for e was proved" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["n ≈ m", "--for", "h"], "does not mention `h`"),
        (["n ≈ h", "--for", "h", "--fixed", "h"], "neither fixed"),
        (["n ≈ h", "--for", "h+1"], "the name of one variable"),
    ],
)
def test_bad_usage(run_cli, arguments, message):
    result = run_cli("solve", *arguments)
    assert result.status == 2
    assert message in result.words
