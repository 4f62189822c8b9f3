"""Budgets counted in work, so that a verdict does not depend on the machine's load."""

from collections.abc import Iterator
from contextlib import contextmanager

UNITS_PER_SECOND = 1_000_000
"""A unit is about a microsecond of one ordinary core. Each strategy charges an estimate for what it does."""


class Exhausted(Exception):
    """The work allowed has been spent."""


class Budget:
    def __init__(self, units: int, *, for_proof: bool = False) -> None:
        self.for_proof = for_proof
        """Only a proof is wanted, so a search need not go on once proving has failed."""
        self.spent = 0
        self.limit = units
        self.tried: dict[str, None] = {}
        """Names of the strategies that ran, for an unknown verdict's explanation."""
        self.samples_held = 0

    @classmethod
    def of_seconds(cls, seconds: float) -> "Budget":
        return cls(int(seconds * UNITS_PER_SECOND))

    @property
    def left(self) -> int:
        return max(0, self.limit - self.spent)

    def spend(self, units: int) -> None:
        self.spent += units
        if self.spent > self.limit:
            raise Exhausted

    @contextmanager
    def at_most(self, units: int, name: str = "") -> Iterator[None]:
        """Run a block on part of the budget. If only that part runs out, the block just ends."""
        outer = self.limit
        self.limit = min(outer, self.spent + units)
        if name:
            self.tried[name] = None
        try:
            yield
        except Exhausted:
            if self.spent > outer:
                raise
        finally:
            self.limit = outer
