"""The assumptions in force at a point of the text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from proofcheck.reading.documents.model import Given, Link, Region
from proofcheck.reading.scope import Definition
from proofcheck.terms import Limit, Term

MOST_FROM_TEXT = 12
"""For one link. The nearest are kept."""
MOST_REMEMBERED = 200
MOST_LAPSED = 30


@dataclass
class Fact:
    """An assumption from the text. A later one about the same names, of another `group`, may replace it."""

    given: Given
    group: object
    binds: bool = False
    """It introduces its names ("let", "for all"), rather than opening a case ("if", "suppose")."""
    adds: bool = False
    """The text says that it comes on top of the others."""
    paragraph: object = None
    """If set, it ends with this paragraph."""
    names: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.names = names_in(self.given.reading.term)


def names_in(term: Term) -> frozenset[str]:
    return frozenset(variable.name for variable in term.free)


@dataclass
class Frame:
    """What one region, or one `case` comment, has brought in."""

    region: Region | None
    comments: dict[str, tuple[Given, ...]] = field(default_factory=dict)
    """By each name in them, or by the empty name."""
    facts: list[Fact] = field(default_factory=list)
    definitions: dict[str, Given | None] = field(default_factory=dict)
    """None hides an outer definition."""
    functions: dict[str, Definition | None] = field(default_factory=dict)
    kinds: dict[str, str] = field(default_factory=dict)
    limit: Limit | None = None
    fixed: tuple[str, ...] = ()
    log_base: Term | None = None
    incomplete: bool = False
    """One of its comments could not be followed."""
    for_proof: list[Fact] = field(default_factory=list)
    """A theorem's conditions on single sentences."""

    def assume(self, given: Given) -> None:
        for name in [variable.name for variable in given.reading.term.free] or [""]:
            self.comments[name] = (*self.comments.get(name, ()), given)

    def proof(self, region: Region) -> "Frame":
        """The frame of this theorem's proof. Conditions on the same names in two sentences are cases, and stay out."""
        groups = {(fact.names, id(fact.group)) for fact in self.for_proof}
        uses = Counter(names for names, _ in groups)
        conditions = [
            replace(fact, given=fact.given._replace(origin="statement"))
            for fact in self.for_proof
            if uses[fact.names] == 1
        ]
        return replace(
            self,
            region=region,
            comments=dict(self.comments),
            facts=[*self.facts, *conditions],
            definitions=dict(self.definitions),
            functions=dict(self.functions),
            kinds=dict(self.kinds),
            for_proof=[],
        )


class Lapsed:
    """The conditions of earlier sentences. Authors often rely on one after its sentence or paragraph has ended."""

    def __init__(self) -> None:
        self._by_owner: dict[Region, list[list[Fact]]] = {}

    def note(self, region: Region, facts: Sequence[Fact]) -> None:
        groups = self._by_owner.setdefault(owner_of(region), [])
        groups += [list(group) for _, group in groupby(facts, lambda fact: id(fact.group))]
        del groups[:-MOST_LAPSED]

    def bearing_on(self, link: Link, facts: Sequence[Fact]) -> tuple[tuple[Given, ...], ...]:
        """Newest first, by sentence, and only for names on which the link has no case of its own."""
        readings = [link.reading, *(given.reading for given in link.givens)]
        names = {variable.name for reading in readings if reading for variable in reading.term.free}
        cases = {fact.names for fact in facts if not fact.adds and fact.given.origin != "statement"}
        known = {given.reading.term for given in link.givens}
        found = (
            tuple(
                fact.given
                for fact in group
                if fact.names <= names and fact.names not in cases and fact.given.reading.term not in known
                if fact.given.reading.term.op != "eq"
            )
            for group in reversed(self._by_owner.get(owner_of(link.formula.region), ()))
        )
        return tuple(filter(None, found))


def owner_of(region: Region) -> Region:
    """The theorem, if this is in one or in its proof; or else the section."""
    owner = next((each for each in region.lineage if each.kind not in ("block", "item")), region)
    return owner.statement or owner


def in_force(facts: Sequence[Fact]) -> list[Fact]:
    """Newest first, without those that a newer one replaces. A theorem's hypotheses are never replaced."""
    kept: list[Fact] = []
    newer: dict[frozenset[str], list[Fact]] = {}
    for fact in reversed(facts[-MOST_REMEMBERED:]):
        rivals = newer.setdefault(fact.names, [])
        replaced = any(
            rival.group is not fact.group and not rival.adds and (rival.binds or not fact.binds) for rival in rivals
        )
        if not replaced or fact.given.origin == "statement":
            kept.append(fact)
            rivals.append(fact)
    return kept


def bearing_on(
    names: Iterable[str], frames: Sequence[Frame], facts: Sequence[Fact], extra: Sequence[Given] = ()
) -> tuple[Given, ...]:
    """The assumptions that are tied to these names, directly or through one another."""
    reached, unseen = set[str](), list(names)
    found = [*extra, *(given for frame in frames for given in frame.comments.get("", ()))]
    unseen += [variable.name for given in extra for variable in given.reading.term.free]
    from_text = [(fact.given, fact.names) for fact in facts]
    room = MOST_FROM_TEXT
    while fresh := [name for name in dict.fromkeys(unseen) if name not in reached]:
        reached.update(fresh)
        stated = [given for frame in frames for name in fresh for given in frame.comments.get(name, ())]
        heard = [*_definitions(fresh, frames), *(given for given, own in from_text if not reached.isdisjoint(own))]
        from_text = [each for each in from_text if reached.isdisjoint(each[1])]
        added = [*stated, *heard[:room]]
        room = max(0, room - len(heard))
        found += added
        unseen = [variable.name for given in added for variable in given.reading.term.free]
    return tuple({given.reading.term: given for given in reversed(found)}.values())[::-1]


def _definitions(names: Iterable[str], frames: Sequence[Frame]) -> Iterator[Given]:
    for name in names:
        nearest = next((frame.definitions[name] for frame in reversed(frames) if name in frame.definitions), None)
        if nearest:
            yield nearest
