"""The cross-check of a claim about real numbers."""

from proofcheck.claims.crosscheck.drawing import Choices, exact_parameters, run_draws
from proofcheck.claims.crosscheck.evaluation import outcome
from proofcheck.claims.crosscheck.result import CrossCheck
from proofcheck.terms import Obligation, Term, show


def check(obligation: Obligation, draws: int) -> CrossCheck:
    variables = obligation.variables
    made = inside = 0
    failures: list[tuple[dict[Term, Term], str]] = []

    def trial(choices: Choices) -> None:
        nonlocal made, inside
        if failures:
            return
        made += 1
        if (values := exact_parameters(choices, variables, obligation.premises)) is not None:
            seen = outcome(obligation, values)
            inside += seen not in ("outside", "unclear")
            if seen in ("fails", "undefined"):
                failures.append(
                    (values, "the claim is false there" if seen == "fails" else "a term is undefined there")
                )

    run_draws(draws if variables else min(draws, 1), 8 * len(variables), trial)
    if not failures:
        return CrossCheck(made, inside)
    values, note = failures[0]
    return CrossCheck(made, inside, {variable.name: show(values[variable]) for variable in variables}, note)
