"""What became of each link of the accepted revision: it stayed, moved, was rewritten, or is gone."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Protocol

MOST_PAIRS = 250_000
"""A stretch in which more pairs than this would have to be compared is taken as deleted and written afresh."""


class Marked(Protocol):
    @property
    def spelling(self) -> str: ...
    @property
    def meaning(self) -> str: ...
    @property
    def role(self) -> str: ...


def align(old: Sequence[Marked], new: Sequence[Marked]) -> dict[int, list[int]]:
    """The new positions of each old link that survives. One that was split into several steps has several."""
    work = _Alignment(old, new)
    work.match_runs(lambda each: each.spelling, moved=False)
    while work.match_runs(lambda each: each.spelling, moved=True):
        pass
    # A lone hypothesis means something else in another place, so its own place is searched first.
    work.match_anywhere(("claim",))
    work.match_in_place()
    work.match_anywhere(("claim", "hypothesis", "definition", "expression"))
    work.match_by_side()
    return work.images


def _sides(link: Marked) -> list[str]:
    return link.spelling.split()[::2]


class _Alignment:
    def __init__(self, old: Sequence[Marked], new: Sequence[Marked]) -> None:
        self.old, self.new = old, new
        self.images: dict[int, list[int]] = {}
        self.taken: set[int] = set()

    def pair(self, one: int, *others: int) -> None:
        self.images[one] = list(others)
        self.taken.update(others)

    def rest(self) -> tuple[list[int], list[int]]:
        lost = [i for i in range(len(self.old)) if i not in self.images]
        return lost, [j for j in range(len(self.new)) if j not in self.taken]

    def match_runs(self, key: Callable[[Marked], str], *, moved: bool) -> bool:
        """Pair the runs that are spelt alike. One that moved must have two links, side by side in both."""
        lost, fresh = self.rest()
        ours, theirs = [key(self.old[i]) for i in lost], [key(self.new[j]) for j in fresh]
        before = len(self.images)
        for a, b, size in [(0, 0, len(ours))] if ours == theirs else _blocks(ours, theirs):
            pairs = list(zip(lost[a : a + size], fresh[b : b + size], strict=True))
            for _, group in groupby(enumerate(pairs), lambda each: (each[1][0] - each[0], each[1][1] - each[0])):
                if len(run := [pair for _, pair in group]) > 1 or not moved:
                    for i, j in run:
                        self.pair(i, j)
        return len(self.images) > before

    def match_anywhere(self, roles: tuple[str, ...]) -> None:
        for field in ("spelling", "meaning"):
            lost, fresh = self.rest()
            waiting: dict[str, list[int]] = {}
            for j in reversed(fresh):
                waiting.setdefault(getattr(self.new[j], field), []).append(j)
            for i in lost:
                key = getattr(self.old[i], field)
                if key and self.old[i].role in roles and waiting.get(key):
                    self.pair(i, waiting[key].pop())

    def match_in_place(self) -> None:
        """Pair each run of lost links with the fresh ones beside the link before it, or else the link after it."""
        for is_lost, group in groupby(range(len(self.old)), lambda i: i not in self.images):
            run = list(group)
            if not is_lost:
                continue
            start = self.images[run[0] - 1][-1] + 1 if run[0] else 0
            end = self.images[run[-1] + 1][0] - 1 if run[-1] + 1 < len(self.old) else len(self.new) - 1
            following, preceding = self._fresh_from(start, 1), self._fresh_from(end, -1)[::-1]
            self._match_gap(run, list(dict.fromkeys(following + preceding)))

    def _fresh_from(self, start: int, step: int) -> list[int]:
        found: list[int] = []
        while 0 <= (j := start + step * len(found)) < len(self.new) and j not in self.taken:
            found.append(j)
        return found

    def _match_gap(self, lost: list[int], fresh: list[int]) -> None:
        if len(lost) * len(fresh) > MOST_PAIRS and len(lost) != len(fresh):
            return
        for i in lost if len(lost) < len(fresh) else ():
            if steps := self._split(i, fresh):
                self.pair(i, *steps)
        lost, fresh = [i for i in lost if i not in self.images], [j for j in fresh if j not in self.taken]
        if len(lost) != len(fresh):
            scored = sorted((-self._likeness(i, j), i, j) for i in lost for j in fresh)
            for score, i, j in scored:
                if score <= -2 and i not in self.images and j not in self.taken:
                    self.pair(i, j)
            lost, fresh = [i for i in lost if i not in self.images], [j for j in fresh if j not in self.taken]
        for is_link in (True, False):
            ours = [i for i in lost if (self.old[i].role != "expression") == is_link]
            theirs = [j for j in fresh if (self.new[j].role != "expression") == is_link]
            if len(ours) == len(theirs):
                for i, j in zip(ours, theirs, strict=True):
                    self.pair(i, j)

    def _likeness(self, i: int, j: int) -> int:
        ours, theirs = self.old[i], self.new[j]
        shared = len(set(_sides(ours)) & set(_sides(theirs)))
        return 2 * shared + (ours.spelling.split()[1:2] == theirs.spelling.split()[1:2])

    def _split(self, i: int, fresh: list[int]) -> list[int]:
        """The links of a chain that leads from one side of the old link to the other."""
        ends, free = _sides(self.old[i]), set(fresh) - self.taken
        for first in sorted(free) if len(ends) == 2 else ():
            for start, goal in (ends, ends[::-1]):
                reached, j = start, first
                while j in free and len(sides := _sides(self.new[j])) == 2 and reached in sides:
                    reached, j = sides[sides[0] == reached], j + 1
                    if reached == goal and j > first + 1:
                        return list(range(first, j))
        return []

    def match_by_side(self) -> None:
        """A claim that was moved and rewritten is known by a side that only it and one fresh claim have."""
        owners: dict[str, tuple[list[int], list[int]]] = {}
        for which, (links, positions) in enumerate(zip((self.old, self.new), self.rest(), strict=True)):
            for position in (each for each in positions if links[each].role == "claim"):
                for side in _sides(links[position]):
                    owners.setdefault(side, ([], []))[which].append(position)
        for ours, theirs in owners.values():
            if len(ours) == len(theirs) == 1 and ours[0] not in self.images and theirs[0] not in self.taken:
                self.pair(ours[0], theirs[0])


def _blocks(ours: list[str], theirs: list[str]) -> list[tuple[int, int, int]]:
    """The common beginning and end are taken first, since most revisions are local."""
    most = min(len(ours), len(theirs))
    head = next((i for i in range(most) if ours[i] != theirs[i]), most)
    tail = next((i for i in range(most - head) if ours[-1 - i] != theirs[-1 - i]), most - head)
    middle = SequenceMatcher(None, ours[head : len(ours) - tail], theirs[head : len(theirs) - tail], autojunk=False)
    inner = [(head + a, head + b, size) for a, b, size in middle.get_matching_blocks()]
    return [(0, 0, head), *inner, (len(ours) - tail, len(theirs) - tail, tail)]
