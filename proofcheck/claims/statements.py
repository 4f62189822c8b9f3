"""Claims as declared: text and references, with nothing read yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Unpack

from proofcheck.claims.context import Context, Names, Notation, implied_by, refuse_unknown
from proofcheck.claims.sources import ClaimError, Place, Source, locate, several, source


@dataclass(frozen=True)
class Reference:
    """A claim, or one link of it, perhaps at other values of its variables."""

    target: "Statement | str"
    place: Place
    number: int = 0
    values: tuple[Source, ...] = ()

    def at(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> "Reference":
        """The claim with these values for its variables."""
        given = {**(values or {}), **more}
        return replace(self, values=(*self.values, *(source(value, name) for name, value in given.items())))

    def link(self, number: int) -> "Reference":
        """One link of the chain, counted from 1."""
        if number < 1:
            raise ClaimError("links are counted from 1")
        return replace(self, number=number)


def ref(id: str) -> Reference:
    """The claim with this id, wherever it is declared."""
    return Reference(id, locate(id))


References = Any
"""A claim, an id, a `ref`, or a list of these."""


class Options(Notation, total=False):
    """What can be said of a claim, or of one link."""

    id: str
    label: str
    says: str
    headline: bool
    assume: Any
    using: References
    rests_on: References
    mends: References
    erratum: str
    open: str
    cited: str
    definition: bool
    misprint: str
    split: Names
    via: Names
    substitute: Mapping[str, str]
    lemma: References
    example: Mapping[str, Any]
    effort: float


@dataclass(frozen=True)
class Advice:
    """Hints, as text."""

    split: tuple[Source, ...] = ()
    via: tuple[Source, ...] = ()
    substitute: tuple[Source, ...] = ()
    lemma: tuple[Reference, ...] = ()
    example: tuple[Source, ...] = ()


@dataclass(frozen=True)
class Remarks:
    """How a claim stands in the paper."""

    label: str = ""
    says: str = ""
    headline: bool = False
    erratum: str = ""
    open: str = ""
    cited: str = ""
    definition: bool = False
    misprint: str = ""


@dataclass(frozen=True)
class Details:
    """Options, checked and turned into text and references."""

    context: Context
    remarks: Remarks
    advice: Advice
    using: tuple[Reference, ...]
    rests_on: tuple[Reference, ...] | None
    """None when the printed proof is the one that `using` gives."""
    mends: tuple[Reference, ...]
    effort: float | None


def references(value: References) -> tuple[Reference, ...]:
    def one(item: object) -> Reference:
        if isinstance(item, str):
            return ref(item)
        if isinstance(item, Statement):
            return Reference(item, locate())
        if isinstance(item, Reference):
            return item
        raise ClaimError(f"expected a claim or its id, not {item!r}")

    return tuple(map(one, several(value)))


def details(context: Context, options: Mapping[str, Any]) -> Details:
    refuse_unknown(options, Options.__annotations__)
    said = {key: options[key] for key in Remarks.__annotations__ if key in options}
    for key, value in said.items():
        if Remarks.__annotations__[key] is str and not (isinstance(value, str) and value.strip()):
            raise ClaimError(f"{key} takes some words" + (": its reason" if key in ("erratum", "open") else ""))
    if said.get("open") and (said.get("erratum") or said.get("cited")):
        raise ClaimError("an open step cannot also be an erratum or a cited claim")
    advice = Advice(
        split=tuple(map(source, several(options.get("split")))),
        via=tuple(map(source, several(options.get("via")))),
        substitute=tuple(source(value, name) for name, value in options.get("substitute", {}).items()),
        lemma=references(options.get("lemma")),
        example=tuple(source(value, name) for name, value in options.get("example", {}).items()),
    )
    notation = {key: options[key] for key in Notation.__annotations__ if key in options}
    return Details(
        context=context.given(options.get("assume"), **notation),
        remarks=Remarks(**said),
        advice=advice,
        using=references(options.get("using")),
        rests_on=references(options["rests_on"]) if "rests_on" in options else None,
        mends=references(options.get("mends")),
        effort=options.get("effort"),
    )


class Link:
    """One relation of a chain with its right side, such as `"<= 2*x"`, and options for this link alone."""

    def __init__(self, text: str, **options: Unpack[Options]) -> None:
        refuse_unknown(options, Options.__annotations__)
        self.source = source(text)
        self.options = options


@dataclass(frozen=True)
class Piece:
    """A part of a chain's text, with what holds for the link that ends in it."""

    source: Source
    details: Details
    id: str = ""


@dataclass(frozen=True, eq=False)
class Statement:
    """What one call on a Result declares. Pass it to `using`, `rests_on` or `premises`."""

    id: str
    place: Place
    details: Details
    pieces: tuple[Piece, ...]
    """Joined, they are the formula. A statement in words has none."""
    kind: Literal["claim", "chain", "deduction", "consequence"] = "claim"
    whole: bool = False
    """A chain of relations is one claim, not one for each link."""
    premises: tuple[Reference, ...] = ()
    repair: bool = False

    def at(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> Reference:
        """This claim with these values for its variables."""
        return Reference(self, locate()).at(values, **more)

    def link(self, number: int) -> Reference:
        """One link of this chain, counted from 1."""
        return Reference(self, locate()).link(number)


def formula_piece(formula: Any, context: Context, options: Mapping[str, Any]) -> Piece:
    return Piece(source(formula), details(context.given(implied_by(formula)), options))


def split_premises(premises: Sequence[Any]) -> tuple[list[Any], tuple[Reference, ...]]:
    """The premises that are formulas, and those that are claims."""
    claims = [each for each in premises if isinstance(each, Statement | Reference)]
    return [each for each in premises if not isinstance(each, Statement | Reference)], references(claims)
