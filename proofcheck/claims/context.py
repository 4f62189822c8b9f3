"""The hypotheses and notation that claims are made under."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

from proofcheck.claims.sources import ClaimError, Source, is_sympy, near_miss, several, source

Names = str | Sequence[str]


class Notation(TypedDict, total=False):
    integer: Names
    real: Names
    declare: Mapping[str, str]
    let: Mapping[str, Any]
    opaque: Mapping[str, str]
    limit: str
    fixed: Names
    conventions: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Layer:
    """What one call adds to a context."""

    assumptions: tuple[Source, ...]
    """Declarations, such as `f: X -> real`, are among them."""
    integer: tuple[Source, ...]
    real: tuple[Source, ...]
    definitions: tuple[Source, ...]
    opaque: tuple[Source, ...]
    limit: Source | None
    fixed: tuple[Source, ...]
    conventions: tuple[Source, ...]


class Context:
    """Assumptions and notation. An argument is a formula, a dict from ids to formulas, or a context to build on."""

    def __init__(self, *assumptions: Any, **notation: Unpack[Notation]) -> None:
        refuse_unknown(notation, Notation.__annotations__)
        layers: list[Layer] = []
        formulas: list[tuple[str, Any]] = []
        for each in (item for group in assumptions for item in several(group)):
            if isinstance(each, Context):
                layers += each.layers
            else:
                formulas += each.items() if isinstance(each, Mapping) else [("", each)]
        for _, formula in formulas:
            layers += implied_by(formula).layers if is_sympy(formula) else ()
        if formulas or notation:
            layers.append(_layer(formulas, notation))
        self.layers: tuple[Layer, ...] = tuple(dict.fromkeys(layers))

    def given(self, *assumptions: Any, **notation: Unpack[Notation]) -> "Context":
        """This context with more in it."""
        return Context(self, *assumptions, **notation)

    @property
    def assumptions(self) -> list[Source]:
        return [each for layer in self.layers for each in layer.assumptions]

    @property
    def definitions(self) -> list[Source]:
        """The abbreviations; the id of each is its head, such as `h(b, x)`."""
        return [each for layer in self.layers for each in layer.definitions]

    @property
    def conventions(self) -> list[Source]:
        return [each for layer in self.layers for each in layer.conventions]


def _layer(formulas: list[tuple[str, Any]], notation: Notation) -> Layer:
    def named(key: str) -> tuple[Source, ...]:
        table = notation.get(key, {})
        if not isinstance(table, Mapping):
            raise ClaimError(f'{key} takes a dict, such as {key}={{"name": "..."}}')
        return tuple(source(value, name) for name, value in table.items())

    def listed(key: str) -> tuple[Source, ...]:
        return tuple(map(source, several(notation.get(key))))

    declarations = [Source(f"{a.id}: {a.text}", f"{a.id}: {a.text}", a.place) for a in named("declare")]
    return Layer(
        assumptions=(*declarations, *(source(formula, name) for name, formula in formulas)),
        integer=listed("integer"),
        real=listed("real"),
        definitions=named("let"),
        opaque=named("opaque"),
        limit=source(notation["limit"]) if notation.get("limit") is not None else None,
        fixed=listed("fixed"),
        conventions=named("conventions"),
    )


def implied_by(formula: Any) -> Context:
    """What the symbols of a sympy expression carry with them, such as `positive=True`."""
    if not is_sympy(formula):
        return Context()
    from proofcheck.reading.from_sympy import symbol_facts

    try:
        facts, integer, real = symbol_facts(formula)
    except ValueError as error:
        raise ClaimError(str(error)) from None
    return Context(facts, integer=integer, real=real)


def refuse_unknown(options: Iterable[str], known: Iterable[str]) -> None:
    for option in options:
        if option not in known:
            raise ClaimError(f"unknown option `{option}`{near_miss(option, known)}")
