"""Advice from the author. It steers the search and never reaches the kernel, so it cannot make a false claim pass."""

from dataclasses import dataclass

from proofcheck.terms import Obligation, Term


@dataclass(frozen=True)
class Split:
    """Treat the cases where the formula holds and where it fails separately."""

    on: Term


@dataclass(frozen=True)
class Via:
    """Prove this intermediate claim first."""

    claim: Term


@dataclass(frozen=True)
class Substitute:
    """Work with `variable`, a new name for `value`."""

    variable: Term
    value: Term


@dataclass(frozen=True)
class Use:
    """Try a lemma: one of the library's by name, or any statement, which is then proved as part of the certificate."""

    name: str
    statement: Obligation | None = None


@dataclass(frozen=True)
class Example:
    """Look for a counterexample with these closed values. The search supplies the other variables."""

    values: tuple[tuple[Term, Term], ...]


Hint = Split | Via | Substitute | Use | Example
