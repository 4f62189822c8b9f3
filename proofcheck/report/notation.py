"""Terms in the paper's own symbols."""

import re
from contextlib import suppress
from functools import partial

from proofcheck.claims.sources import Source
from proofcheck.claims.steps import Step
from proofcheck.kernel import Counterexample
from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_formula
from proofcheck.reading.scope import Definition
from proofcheck.terms import TRUE, Sort, Term, TermError, make, show, substitute, subterms, var

_WORD = re.compile(r"[^\W\d][\w']*")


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


def along_family(family: Counterexample) -> Term:
    """The relation that fails, with the family's formulas in it."""
    relation = TRUE if family.culprit is None else family.culprit
    unknowns = [node for node in subterms(relation) if node.op in ("var", "apply") and show(node) in family.values]
    return substitute(relation, {node: family.values[show(node)] for node in unknowns})


def definitions_in_use(step: Step) -> list[Source]:
    """The abbreviations that the step's text needs, directly or through others."""
    context = step.details.context
    words = set(_WORD.findall(" ".join([step.text, *(each.text for each in context.assumptions)])))
    needed = []
    for definition in reversed(context.definitions):
        if words.intersection(_WORD.findall(definition.id)[:1]):
            needed.append(definition)
            words.update(_WORD.findall(definition.text))
    return needed[::-1]


def as_written(step: Step) -> Term | None:
    """The step's formula with no abbreviation expanded, for printing only."""
    if step.obligation is None or step.setting is None:
        return None

    def symbol(name: str, definition: Definition, *args: Term) -> Term:
        sort = definition.body(*args).sort
        if not args:
            return var(name, sort)
        return make("apply", var(name, Sort("function", (*(arg.sort for arg in args), sort))), *args)

    scope = step.setting.scope
    for name, definition in scope.definitions.items():
        scope = scope.defining(name, Definition(definition.parameters, partial(symbol, name, definition)))
    with suppress(ReadError, TermError):
        return read_formula(step.text, scope)
    return fold(step.obligation.claim, step)
