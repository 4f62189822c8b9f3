"""What the names in a formula stand for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from proofcheck.terms import Sort, Term


class Definition(NamedTuple):
    """An abbreviation. `body` takes one term for each parameter."""

    parameters: tuple[str, ...]
    body: Callable[..., Term]

    @classmethod
    def of(cls, term: Term) -> "Definition":
        return cls((), lambda: term)


@dataclass(frozen=True)
class Scope:
    """A name that is neither declared nor defined is a real variable."""

    sorts: Mapping[str, Sort] = field(default_factory=dict)
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    extents: Mapping[str, str] = field(default_factory=dict)
    """For each function that is declared on part of a space, that part as it was written."""

    def declaring(self, sorts: Mapping[str, Sort]) -> "Scope":
        """The scope with these variables, which hide any abbreviations of the same names."""
        visible = {name: definition for name, definition in self.definitions.items() if name not in sorts}
        return replace(self, sorts={**self.sorts, **sorts}, definitions=visible)

    def defining(self, name: str, definition: Definition) -> "Scope":
        return replace(self, definitions={**self.definitions, name: definition})

    def __contains__(self, name: str) -> bool:
        return name in self.sorts or name in self.definitions
