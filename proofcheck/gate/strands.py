"""Finding each tie's place in the manuscript: by the lock where it has the tie, and otherwise by the tie's anchor."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Literal

from proofcheck.claims.plan import Plan
from proofcheck.claims.sources import ClaimError
from proofcheck.gate.fingerprints import digest
from proofcheck.gate.history import History
from proofcheck.gate.lock import Knot
from proofcheck.gate.passages import OTHER, Passage
from proofcheck.gate.pins import pin_of
from proofcheck.gate.ties import Tie
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.macros import expand_text
from proofcheck.reading.latex.shaping import shape
from proofcheck.reading.latex.tree import canonical

State = Literal["equal", "revised", "pinned", "unreadable", "dangling"]


@dataclass(eq=False)
class Strand:
    """What a tie holds of one step, assumption or definition. A tie to a chain has a strand for each link."""

    key: str
    tie: Tie
    target: str
    passages: list[Passage] = field(default_factory=list)
    state: State = "pinned"
    """Until it is read. "revised" says that the manuscript differs from the lemma file."""
    reason: str = ""
    basis: str = ""
    side: str = ""
    """The side of its link that it takes, as now written, if not both."""

    @property
    def knot(self) -> Knot:
        side = self.side and self.passages[0].mirrored(self.side)
        return Knot(self.state, [passage.id for passage in self.passages], side, self.basis)


def steps_named(plan: Plan, pattern: str, tie: Tie) -> list[str]:
    """By id, by the id of their chain, or by a pattern with `*`."""
    if pattern in plan.steps:
        return [pattern]
    if found := [id for id, step in plan.steps.items() if step.statement.id == pattern or fnmatchcase(id, pattern)]:
        return found
    near = get_close_matches(pattern, plan.steps, 1)
    raise ClaimError(f"no claim has the id `{pattern}`" + (f"; did you mean `{near[0]}`?" if near else ""), tie.place)


def locate(files: Sequence[Sequence[Tie]], plan: Plan, history: History) -> list[Strand]:
    finder, seen = _Finder(history.passages), Counter[str]()
    strands = []
    for ties in files:
        trail: tuple[str, ...] = ()
        start: int | None = None
        end = 0
        for tie in ties:
            trail = (tie.at, tie.after, tie.find) if tie.at or tie.after else (*trail, tie.find) if tie.find else trail
            start = finder.anchored(tie, end) if tie.at or tie.after or tie.find else start
            named = steps_named(plan, tie.target, tie) if tie.kind in ("claim", "pin") else []
            position = start
            for number, target in enumerate(named if tie.kind == "claim" else [tie.target]):
                key = f"{tie.kind} {target} {digest(*trail, tie.links, tie.side, length=6)}"
                seen[key] += 1
                strand = Strand(key if seen[key] == 1 else f"{key}-{seen[key]}", tie, target)
                _place(strand, position, history)
                strand.basis = pin_of(strand.passages) if tie.kind == "pin" else ""
                strand.side = _side(strand, history)
                strands.append(strand)
                position = None
                if strand.passages:
                    position = end = finder.positions[strand.passages[-1]] + 1
                    start = start if number else finder.positions[strand.passages[0]]
    return strands


def _side(strand: Strand, history: History) -> str:
    """A definition takes its value. Once in the lock, a side is followed when the link is turned round."""
    if not strand.passages:
        return ""
    knot, passage = history.lock.ties.get(strand.key), strand.passages[0]
    if knot and knot.side in OTHER and (old := history.ancestors.get(passage)):
        return passage.mirrored(OTHER[knot.side] if passage.is_swapped(old.spelling) else knot.side)
    if strand.tie.side or strand.tie.kind != "definition":
        return strand.tie.side
    return "left" if passage.link and passage.link.relation and passage.link.relation.head == "=:" else "right"


def _place(strand: Strand, position: int | None, history: History) -> None:
    count, knot = strand.tie.links or 1, history.lock.ties.get(strand.key)
    anchored = [] if position is None else history.passages[position : position + count]
    heirs = [passage for id in (knot.at if knot else ()) for passage in history.heirs.get(id, ())]
    is_whole_assumption = strand.tie.kind == "assumption" and not (strand.tie.side or strand.tie.item)
    if is_whole_assumption and any(map(history.is_rewritten, heirs)):
        strand.passages = _restated(heirs, history)
    elif knot and knot.at and all(id in history.heirs for id in knot.at):
        strand.passages = heirs
    # Where the formula is gone, the anchor must not settle on another that was there all along.
    elif len(anchored) == count and not (knot and any(passage in history.ancestors for passage in anchored)):
        strand.passages = anchored
    else:
        where = {"at": strand.tie.at, "after": strand.tie.after, "beginning": strand.tie.find}
        wanted = ", ".join(f"{word} `{text}`" for word, text in where.items() if text) or "in its place"
        strand.state = "dangling"
        strand.reason = (
            "its formula is gone from the manuscript" if knot and knot.at else f"there is no formula {wanted}"
        )


def _restated(heirs: list[Passage], history: History) -> list[Passage]:
    """A rewritten hypothesis may have more links or fewer, as `0 < t <= 1` and `t in (0, 1]` have."""
    added = [new for each in heirs for new in history.added_beside(each) if new.clause is each.clause]
    return [passage for passage in history.passages if passage in heirs or passage in added]


class _Finder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.positions: Mapping[Passage, int] = {passage: i for i, passage in enumerate(passages)}
        self.landmarks: dict[str, list[int]] = {}
        for i, passage in enumerate(passages):
            for name in dict.fromkeys(_landmarks(passage)):
                self.landmarks.setdefault(name, []).append(i)

    def anchored(self, tie: Tie, cursor: int) -> int | None:
        """The first passage that fits: inside the place `at`, past the place `after`, or past the last tie."""
        candidates: Sequence[int] = range(cursor, len(self.passages))
        if tie.at or tie.after:
            inside = self.landmarks.get(tie.at or tie.after, [])
            candidates = range(inside[-1] + 1, len(self.passages)) if tie.after and inside else inside
        beginning = _squeezed(tie)
        return next((i for i in candidates if self.passages[i].latex.replace(" ", "").startswith(beginning)), None)


def _landmarks(passage: Passage) -> Iterator[str]:
    yield from (f"({mark.name})" if mark.is_number else mark.name for mark in passage.formula.marks)
    for region in passage.formula.region.lineage:
        if region.kind != "item":
            yield from (region.name, region.label)


def _squeezed(tie: Tie) -> str:
    try:
        return canonical(shape(expand_text(tie.find))).replace(" ", "")
    except ReadError as error:
        raise ClaimError(f"`find` is not whole LaTeX: {error.message}", tie.place) from None
