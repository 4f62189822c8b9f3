"""Contexts, read into terms."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from proofcheck.claims.context import Context
from proofcheck.claims.sources import ClaimError, Source
from proofcheck.reading import problem
from proofcheck.reading.declarations import declare, is_declaration
from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import define
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import INT, REAL, TRUE, Assumption, Limit, Obligation, Term, TermError, exp
from proofcheck.terms.quantities import released

Revisions = Mapping[Source | str, str | Term]
"""Formulas to read instead: by the Source of an assumption or abbreviation, or by the id of a link."""


@dataclass(frozen=True)
class Setting:
    context: Context
    scope: Scope
    assumptions: tuple[Assumption, ...]
    limit: Limit | None
    fixed: tuple[str, ...]
    opaque: dict[str, str]
    euler: bool
    """Is `e` Euler's number here?"""

    def obligation(self, claim: Term) -> Obligation:
        return released(Obligation(claim, self.assumptions, self.limit, self.fixed))

    def formula(self, source: Source, revised: str | Term | None = None) -> Term:
        return _read(problem.read_formula, source, revised, self.scope, self.context)

    def term(self, source: Source) -> Term:
        return _read(problem.read_term, source, None, self.scope, self.context)


@contextmanager
def placing(source: Source, context: Context) -> Iterator[None]:
    """Report a fault in reading at the line that has it, which may be that of an abbreviation."""
    try:
        yield
    except (ReadError, TermError) as error:
        text = getattr(error, "text", source.text)
        culprit = next((each for each in (source, *context.definitions) if each.text == text), source)
        raise ClaimError(str(error), culprit.place) from None


def expanded(term: Term, scope: Scope, source: Source) -> Term:
    """The term, if no abbreviation survives in it as a free variable, which would change its meaning."""
    for variable in term.free:
        if variable.name in scope.definitions:
            raise ClaimError(f"`{variable.name}` is used by an abbreviation that comes before its own", source.place)
    return term


def _read(
    read: Callable[[str, Scope], Term], source: Source, revised: str | Term | None, scope: Scope, context: Context
) -> Term:
    if isinstance(revised, Term):
        return revised
    with placing(source, context):
        return expanded(read(source.text if revised is None else revised, scope), scope, source)


def read_context(context: Context, revisions: Revisions) -> Setting:
    def names(field: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for source in (each for layer in context.layers for each in getattr(layer, field)):
            with placing(source, context):
                found |= dict.fromkeys(problem.read_names([source.id]), source.text)
        return found

    start = Scope(dict.fromkeys(names("real"), REAL) | dict.fromkeys(names("integer"), INT))
    scope, declared = _notation(start, context, revisions)
    fixed, opaque = names("fixed"), names("opaque")
    along = next((layer.limit for layer in reversed(context.layers) if layer.limit), None)
    variables = [*fixed, *opaque, *([limit.variable.name] if (limit := _limit(along, scope, context)) else [])]
    euler = "e" not in scope
    for source in (each for each in context.assumptions if each not in declared and "e" in each.text):
        with placing(source, context):
            euler = euler and "e" in problem.with_euler(scope, [source.text], variables)
    if euler := euler and "e" not in variables:
        scope, declared = _notation(start.defining("e", Definition.of(exp(1))), context, revisions)
        limit = _limit(along, scope, context)

    assumptions = {source.id: implied for source, implied in declared.items() if implied is not TRUE}
    for source in (each for each in context.assumptions if each not in declared):
        formula = _read(problem.read_formula, source, revisions.get(source), scope, context)
        if assumptions.setdefault(source.id, formula) is not formula:
            raise ClaimError(f"two different assumptions have the id `{source.id}`", source.place)
    constants = tuple(sorted(name for name in fixed if not (limit and name == limit.variable.name)))
    named = tuple(Assumption(*each) for each in assumptions.items())
    return Setting(context, scope, named, limit, constants, opaque, euler)


def _limit(source: Source | None, scope: Scope, context: Context) -> Limit | None:
    if not (source and source.text):
        return None
    with placing(source, context):
        return problem.read_limit(source.text, scope)


def _notation(scope: Scope, context: Context, revisions: Revisions) -> tuple[Scope, dict[Source, Term]]:
    """The scope, and what each declaration assumes."""
    declared = {}
    for layer in context.layers:
        for source in (each for each in layer.assumptions if is_declaration(each.text)):
            with placing(source, context):
                scope, declared[source] = declare(scope, str(revisions.get(source, source.text)))
        for source in layer.definitions:
            body = revisions.get(source, source.text)
            with placing(source, context):
                if isinstance(body, Term):
                    scope = scope.defining(problem.read_names([source.id])[0], Definition.of(body))
                else:
                    scope = define(scope, source.id, body, read=problem.read_term)
    return scope, declared
