"""The manuscript's passages, each with the entry of the lock that it descends from."""

from dataclasses import dataclass
from functools import cached_property

from proofcheck.gate.alignment import align
from proofcheck.gate.lock import Lock, Relation
from proofcheck.gate.passages import Passage


@dataclass(frozen=True)
class History:
    lock: Lock
    passages: list[Passage]
    heirs: dict[str, list[Passage]]
    """By the id in the lock."""
    ancestors: dict[Passage, Relation]

    def is_rewritten(self, passage: Passage) -> bool:
        """Does it say something else than in the accepted revision, as far as can be told without a notation?"""
        old = self.ancestors.get(passage)
        return old is None or (
            old.spelling != passage.spelling and not (old.meaning and old.meaning == passage.meaning)
        )

    def added_beside(self, passage: Passage) -> list[Passage]:
        """The new links in its formula, and the next after the formula if that is a new alternative."""
        start = end = self._positions[passage]
        while start and self.passages[start - 1].formula is passage.formula:
            start -= 1
        while end < len(self.passages) and self.passages[end].formula is passage.formula:
            end += 1
        beside = [*self.passages[start:end], *(each for each in self.passages[end : end + 1] if each.joiner == "or")]
        return [each for each in beside if each not in self.ancestors] if passage in self.ancestors else []

    @cached_property
    def _positions(self) -> dict[Passage, int]:
        return {passage: i for i, passage in enumerate(self.passages)}


def trace(lock: Lock, passages: list[Passage]) -> History:
    ids = list(lock.relations)
    images = align(list(lock.relations.values()), passages)
    heirs = {ids[i]: [passages[j] for j in positions] for i, positions in images.items()}
    ancestors = {passage: lock.relations[id] for id, found in heirs.items() for passage in found}
    return History(lock, passages, heirs, ancestors)
