"""What one claim provides to another that uses it, and on what conditions."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from proofcheck.claims.settings import Setting
from proofcheck.claims.sources import ClaimError
from proofcheck.claims.statements import Reference
from proofcheck.kernel.asymptotic.meaning import hidden_logarithm
from proofcheck.reading.problem import read_names
from proofcheck.terms import (
    ASYMPTOTIC,
    INT,
    NUMERIC,
    REAL,
    TRUE,
    Limit,
    Obligation,
    Term,
    TermError,
    fresh,
    make,
    ne,
    substitute,
    subterms,
    var,
)
from proofcheck.terms.measures import dimensions
from proofcheck.terms.operators import describe, fits
from proofcheck.terms.reduction import meaningful, reduced


class Condition(NamedTuple):
    name: str
    formula: Term
    along: Limit | None = None
    """The used claim's own limit, where the condition must hold along that one."""


@dataclass(frozen=True)
class Borrowed:
    id: str
    formula: Term
    conditions: tuple[Condition, ...]
    conditional: bool
    """May a condition that is not proved stay as the premise of an implication?"""
    opaque: tuple[str, ...] = ()


def is_asymptotic(obligation: Obligation) -> bool:
    nodes = subterms(obligation.claim, *obligation.premises)
    return obligation.limit is not None or any(node.op in ASYMPTOTIC for node in nodes)


def borrow(id: str, lemma: Obligation, opaque: Collection[str], reference: Reference, setting: Setting) -> Borrowed:
    """The lemma, at the reference's values, for a claim made in this setting."""
    values = _values(id, lemma, opaque, reference, setting)
    same_limit = bool(lemma.limit and setting.limit and _moved(lemma.limit, values) == setting.limit)
    try:
        formula = reduced(substitute(lemma.claim, values))
        conditions = [Condition(name, reduced(substitute(premise, values))) for name, premise in lemma.assumptions]
        if lemma.limit and not same_limit:
            conditions = _change_of_limit(id, lemma, lemma.limit, values, reference, setting)
        if not same_limit:
            conditions += _change_of_logarithm(id, lemma, values, reference)
        conditions += _real_exponents(lemma, values)
    except TermError as error:
        raise ClaimError(f"{id} cannot be used at these values: {error}", reference.place) from None
    if is_asymptotic(lemma):
        _require_fixed(id, [v for v in lemma.variables if v.name in lemma.fixed], values, reference, setting)
    # An assumption counts as defined, so a value such as 1/x would otherwise bring in x != 0 for free.
    for value in values.values():
        if meaningful(value) is not TRUE:
            conditions.insert(0, Condition(f"{value} is defined", meaningful(value)))
    return Borrowed(id, formula, tuple(conditions), conditional=not is_asymptotic(lemma), opaque=tuple(opaque))


def _values(
    id: str, lemma: Obligation, opaque: Collection[str], reference: Reference, setting: Setting
) -> dict[Term, Term]:
    given = {name: setting.term(source) for source in reference.values for name in read_names([source.id])}
    scope, values = setting.scope, {}
    for variable in lemma.variables:
        name = variable.name
        if name in given:
            value = given[name]
        elif name in scope.definitions and not scope.definitions[name].parameters:
            value = scope.definitions[name].body()
        elif name in scope.sorts or variable.sort in NUMERIC:
            value = var(name, scope.sorts[name]) if name in scope.sorts else var(name)
        else:
            value = variable
        if not fits(value.sort, variable.sort):
            wanted = f"{id} needs {describe(variable.sort)} for `{name}`"
            raise ClaimError(f"{wanted}, but here `{value}` is {describe(value.sort)}", reference.place)
        if value.op != "var" or value.name != name:
            is_dimension = any(name in dimensions(each) for each in (lemma.claim, *lemma.premises))
            if is_dimension or name in opaque:
                kind = "a dimension" if is_dimension else "an opaque name"
                raise ClaimError(f"`{name}` is {kind} in {id}, and cannot be given another value", reference.place)
        values[variable] = value
    return values


def _real_exponents(lemma: Obligation, values: dict[Term, Term]) -> list[Condition]:
    """An assumption with x^y rules out x = y = 0. With an integer for y it no longer does, since 0^0 is then 1."""

    def turns_whole(node: Term) -> bool:
        if node.op != "pow" or node.args[1].sort != REAL:
            return False
        return reduced(substitute(node.args[1], values)).sort == INT

    return [
        Condition(f"{name} is defined", reduced(substitute(meaningful(premise), values)))
        for name, premise in lemma.assumptions
        if any(map(turns_whole, subterms(premise)))
    ]


def _change_of_logarithm(id: str, lemma: Obligation, values: dict[Term, Term], reference: Reference) -> list[Condition]:
    """`lesssim_log` hides the logarithms of its own claim's variables, which may be large in another claim."""
    if any(node.op == "lesssim_log" for node in subterms(*lemma.premises)):
        complaint = f"{id} hides logarithms in an assumption, so it can be used only along a limit that it shares"
        raise ClaimError(complaint, reference.place)
    if all(node.op != "lesssim_log" for node in subterms(lemma.claim)):
        return []
    small = make("lesssim_log", substitute(hidden_logarithm(lemma), values), 1)
    return [Condition(str(small), small)]


def _moved(limit: Limit, values: dict[Term, Term]) -> Limit | None:
    """The limit in the new variables, if it still runs over the same values."""
    variable = values[limit.variable]
    return (
        Limit(variable, substitute(limit.target, values), limit.side) if variable.sort == limit.variable.sort else None
    )


def _change_of_limit(
    id: str, lemma: Obligation, limit: Limit, values: dict[Term, Term], reference: Reference, setting: Setting
) -> list[Condition]:
    if not setting.limit:
        raise ClaimError(
            f"{id} holds only as {limit.variable} -> {limit.target}; this claim has no limit", reference.place
        )
    # A sequence that is given along the new limit need not extend to the whole of the old one.
    _require_fixed(id, [v for v in lemma.variables if v is not limit.variable], values, reference, setting)
    moving, target = values[limit.variable], substitute(limit.target, values)
    conditions = [Condition(f"{moving} -> {target}", make("tends", moving, target))]
    if target.sort in NUMERIC:
        apart = {"+": moving > target, "-": moving < target, "": ne(moving, target)}[limit.side]
        conditions.append(Condition(str(apart), apart))
    own = fresh(limit.variable.name, [*map(var, setting.fixed), *values.values()], limit.variable.sort)
    for name, premise in lemma.assumptions:
        along = Limit(own, target, limit.side) if limit.variable in premise.free else None
        conditions.append(Condition(name, substitute(premise, {**values, limit.variable: own}), along))
    return conditions


def _require_fixed(
    id: str, constants: list[Term], values: dict[Term, Term], reference: Reference, setting: Setting
) -> None:
    for constant in constants:
        for variable in values[constant].free:
            if variable.name not in setting.fixed:
                complaint = f"{id} holds here only for a fixed `{constant}`, and `{variable}` is not fixed"
                raise ClaimError(complaint, reference.place)
