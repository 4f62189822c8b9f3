"""Contexts, read into terms."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from proofcheck.claims.context import Context, Layer
from proofcheck.claims.sources import ClaimError, Source
from proofcheck.reading import problem
from proofcheck.reading.declarations import declare, is_declaration
from proofcheck.reading.errors import ReadError
from proofcheck.reading.plain import define
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import INT, REAL, TRUE, Assumption, Limit, Obligation, Term, TermError, exp
from proofcheck.terms.measures import dimensions
from proofcheck.terms.quantities import released

Revisions = Mapping[Source, Callable[[Scope, Context], Term | None]]
"""For an assumption or an abbreviation, what to read instead. None leaves it as written."""
Memo = dict[Any, Any]
"""What has been read under one set of revisions. Contexts share most of their layers."""
_MAY_HAVE_E = re.compile(r"(?<![A-Za-z])e(?![A-Za-z])|[\\${]")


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

    def formula(self, source: Source) -> Term:
        return _read(problem.read_formula, source, self.scope, self.context)

    def term(self, source: Source) -> Term:
        return _read(problem.read_term, source, self.scope, self.context)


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
    for name in sorted(dimensions(term) & scope.definitions.keys()):
        raise ClaimError(f"`{name}` is the dimension of a cube, and cannot be an abbreviation", source.place)
    return term


def _read(read: Callable[[str, Scope], Term], source: Source, scope: Scope, context: Context) -> Term:
    with placing(source, context):
        return expanded(read(source.text, scope), scope, source)


def _assumption(source: Source, scope: Scope, context: Context, revisions: Revisions, memo: Memo) -> Term:
    with placing(source, context):
        if source in revisions and (revised := revisions[source](scope, context)) is not None:
            return revised
    if not re.fullmatch(r"[ -\[\]-~]*", source.text):
        return _read(problem.read_assumption, source, scope, context)
    # A plain reading depends on the names in it, and on the measures that may go without saying.
    measures = [name for name, sort in scope.sorts.items() if sort.name == "measure"]
    measures += [name for name, d in scope.definitions.items() if not d.parameters and d.body().sort.name == "measure"]
    names = (*re.findall(r"[A-Za-z_]\w*'*", source.text), *measures)
    key = (source, *((name, scope.sorts.get(name), scope.definitions.get(name)) for name in names))
    if key not in memo or any(variable.name in scope.definitions for variable in memo[key].free):
        memo[key] = _read(problem.read_assumption, source, scope, context)
    return memo[key]  # type: ignore[no-any-return]


def read_context(context: Context, revisions: Revisions, memo: Memo) -> Setting:
    def names(field: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for source in (each for layer in context.layers for each in getattr(layer, field)):
            with placing(source, context):
                found |= dict.fromkeys(problem.read_names([source.id]), source.text)
        return found

    start = Scope(dict.fromkeys(names("real"), REAL) | dict.fromkeys(names("integer"), INT))
    scope, declared = _notation(start, context, revisions, memo)
    fixed, opaque = names("fixed"), names("opaque")
    along = next((layer.limit for layer in reversed(context.layers) if layer.limit), None)
    variables = [*fixed, *opaque, *([limit.variable.name] if (limit := _limit(along, scope, context)) else [])]
    euler = "e" not in scope
    for source in (each for each in context.assumptions if each not in declared and _MAY_HAVE_E.search(each.text)):
        with placing(source, context):
            euler = euler and "e" in problem.with_euler(scope, [source.text], variables)
    if euler := euler and "e" not in variables:
        scope, declared = _notation(start.defining("e", Definition.of(exp(1))), context, revisions, memo)
        limit = _limit(along, scope, context)

    assumptions = {source.id: implied for source, implied in declared.items() if implied is not TRUE}
    for source in (each for each in context.assumptions if each not in declared):
        formula = _assumption(source, scope, context, revisions, memo)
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


def _notation(scope: Scope, context: Context, revisions: Revisions, memo: Memo) -> tuple[Scope, dict[Source, Term]]:
    """The scope, and what each declaration assumes."""
    key: tuple[Any, ...] = (tuple(scope.sorts.items()), *scope.definitions)
    declared: dict[Source, Term] = {}
    for layer in context.layers:
        if (key := (*key, layer)) not in memo:
            memo[key] = _with_layer(scope, layer, context, revisions)
        scope, more = memo[key]
        declared |= more
    return scope, declared


def _with_layer(scope: Scope, layer: Layer, context: Context, revisions: Revisions) -> tuple[Scope, dict[Source, Term]]:
    def body(source: Source, text: str, inner: Scope) -> Term:
        revised = revisions[source](inner, context) if source in revisions else None
        return problem.read_term(text, inner) if revised is None else revised

    declared = {}
    for source in (each for each in layer.assumptions if is_declaration(each.text)):
        with placing(source, context):
            scope, declared[source] = declare(scope, source.text)
    for source in layer.definitions:
        with placing(source, context):
            scope = define(scope, source.id, source.text, read=partial(body, source))
    return scope, declared
