"""What a cross-check found."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CrossCheck:
    draws: int = 0
    inside: int = 0
    """The draws that met the assumptions, and at which the claim could be evaluated."""
    failure: dict[str, str] | None = None
    """By name, values at which the claim fails, confirmed at higher precision."""
    note: str = ""
