"""Terms in the paper's own symbols."""

import re
from contextlib import suppress

from proofcheck.claims.steps import Step
from proofcheck.kernel import Counterexample
from proofcheck.reading.scope import Definition
from proofcheck.terms import Term, TermError, show, substitute, var


def abbreviations(step: Step) -> dict[str, Term]:
    """Those without parameters that stand for more than a name or a number."""
    definitions: dict[str, Definition] = dict(step.setting.scope.definitions) if step.setting else {}
    bodies = {name: each.body() for name, each in definitions.items() if not each.parameters}
    return {name: body for name, body in bodies.items() if body.args and (name != "e" or uses_euler(step))}


def fold(term: Term, step: Step) -> Term:
    """The term with the step's abbreviations put back."""
    with suppress(TermError):
        return substitute(term, {body: var(name, body.sort) for name, body in abbreviations(step).items()})
    return term


def folded(term: Term, step: Step) -> str:
    return show(fold(term, step))


def uses_euler(step: Step) -> bool:
    return bool(step.setting and step.setting.euler and re.search(r"(?<![^\W\d])e(?![\w.])", step.text))


def abbreviation_values(step: Step, counterexample: Counterexample) -> dict[str, str]:
    """What the abbreviations in the claim come to at a point."""
    if counterexample.kind != "point" or step.obligation is None:
        return {}
    written = {variable.name for variable in fold(step.obligation.claim, step).free}
    bodies = {name: body for name, body in abbreviations(step).items() if name in written and body.free}
    values = {name: value_at(body, counterexample) for name, body in bodies.items()}
    return {name: value for name, value in values.items() if value}


def value_at(term: Term, point: Counterexample) -> str:
    """Printed; empty if it has none that can be told."""
    from proofcheck.kernel.constants import Evaluation, Undecided, Undefined
    from proofcheck.kernel.points import describe

    with suppress(Undecided, Undefined, KeyError):
        return describe(Evaluation({v: point.values[v.name] for v in term.free}).value(term))
    return ""
