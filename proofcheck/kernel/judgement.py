"""The verdicts, and what comes with them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from proofcheck.kernel.replay import Trace
from proofcheck.terms import Term

Verdict = Literal["proved", "refuted", "undefined", "vacuous", "unknown"]
Certificate = dict[str, Any]
"""`{"kind": name, ...}`, as plain as a proof."""


@dataclass(frozen=True)
class Counterexample:
    """A point, a model or a family at which a claim fails, in a form that any report can print."""

    kind: Literal["point", "model", "family"]
    values: dict[str, Term]
    """By name: a constant, a function's formula, or a sequence's formula in the limit variable."""
    setting: str = ""
    """In words, where `values` alone would not read well: "mu uniform on the square, b1 = 1/4"."""
    outcome: str = ""
    """What goes wrong: "the left side is 1/2, the right side 1", "the ratio grows like y^(-1/3) as y -> 0"."""
    culprit: Term | None = None
    """The relation that fails, or the term that is undefined."""
    sides: tuple[str, ...] = ()
    """The values of the two sides, printed."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    counterexample: Counterexample | None = None
    trace: Trace = field(default_factory=Trace, compare=False, repr=False)
