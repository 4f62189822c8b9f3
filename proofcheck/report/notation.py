"""Terms in the paper's own symbols."""

import re
from contextlib import suppress
from functools import lru_cache, partial

from proofcheck.claims.sources import Source
from proofcheck.claims.steps import Step
from proofcheck.kernel import Counterexample
from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_formula
from proofcheck.reading.scope import Definition
from proofcheck.terms import TRUE, Sort, Term, TermError, make, show, substitute, subterms, var
from proofcheck.terms.reduction import member, normal

_WORD = re.compile(r"[^\W\d][\w']*")


def abbreviations(step: Step) -> dict[str, Term]:
    """Those without parameters that stand for more than a name or a number."""
    definitions: dict[str, Definition] = dict(step.setting.scope.definitions) if step.setting else {}
    bodies = {name: each.body() for name, each in definitions.items() if not each.parameters}
    return {name: body for name, body in bodies.items() if body.args and (name != "e" or uses_euler(step))}


def fold(term: Term, step: Step) -> Term:
    """The term with the step's abbreviations put back, for printing only."""
    symbols = _symbols(step)
    sets = {body: symbol for body, symbol in symbols.items() if body.op == "set"}
    # Membership of a set is written out as its condition, at whichever point is asked about.
    points = [node for node in subterms(term) if node.op == "var"] if sets else []
    conditions = {
        member(point, body): make("member", point, symbol)
        for point in points
        for body, symbol in sets.items()
        if point.sort == body.args[0].sort and body.args[1].args
    }
    done = conditions | symbols
    with suppress(TermError):
        for node in subterms(term, enter=lambda node: node not in done):
            if node not in done:
                done[node] = make(node.op, *(done[arg] for arg in node.args)) if node.args else node
    return done.get(term, term)


@lru_cache(maxsize=256)
def _symbols(step: Step) -> dict[Term, Term]:
    """The abbreviation for each expansion: those without parameters, and the others as the step's text uses them."""
    named = {var(name, body.sort): body for name, body in abbreviations(step).items()}
    named |= _written(step)[1]
    return {form: symbol for symbol, body in named.items() if body.args for form in (body, normal(body))}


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
    written = _written(step)[0]
    return fold(step.obligation.claim, step) if written is None and step.obligation else written


def _written(step: Step) -> tuple[Term | None, dict[Term, Term]]:
    """The formula with a symbol for each use of an abbreviation, and what each symbol stands for."""
    meanings: dict[Term, Term] = {}

    def symbol(name: str, definition: Definition, *args: Term) -> Term:
        body = definition.body(*(substitute(arg, meanings) for arg in args))
        sort = Sort("function", (*(arg.sort for arg in args), body.sort))
        term = make("apply", var(name, sort), *args) if args else var(name, body.sort)
        meanings[term] = body
        return term

    if step.obligation and step.setting:
        scope = step.setting.scope
        for name, definition in scope.definitions.items():
            scope = scope.defining(name, Definition(definition.parameters, partial(symbol, name, definition)))
        with suppress(ReadError, TermError):
            return read_formula(step.text, scope), meanings
    return None, {}
