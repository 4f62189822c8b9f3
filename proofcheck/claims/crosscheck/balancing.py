"""Numerical values for quantities that assumptions give only implicitly, as `n*e^2 ≈ log(1/e)` gives e."""

import math
from collections.abc import Sequence
from operator import mul
from typing import Any, NamedTuple

from mpmath import mp

from proofcheck.claims.crosscheck.evaluation import Evaluator, OutOfRange, Undefined, Values, real
from proofcheck.terms import INT, Term

_DIGITS = 30
_STEPS = 12
_HALVINGS = 6
_DEPENDENT = 1e-5
_NUDGE = 1e-6
TOLERANCE = 1e-9


class Balance(NamedTuple):
    """log |left/right| is to be `gap`."""

    left: Term
    right: Term
    gap: float


def balanced(balances: Sequence[Balance], known: Values, start: Values) -> dict[Term, Any] | None:
    """All values, with those of `start` moved until every balance is met. They keep their signs.

    This is Newton's method in the logarithms, where power laws are linear.
    """
    moving = [v for v in start if start[v] and any(v in (b.left - b.right).free for b in balances)]
    quotients = [b.left / b.right for b in balances]

    def values(logs: list[float]) -> dict[Term, Any]:
        return {**known, **start, **{v: real(start[v]) * mp.exp(u) for v, u in zip(moving, logs, strict=True)}}

    def errors(logs: list[float]) -> list[float]:
        there = Evaluator(values(logs))
        try:
            ratios = list(map(there, quotients))
        except (Undefined, OutOfRange):
            return [math.inf] * len(balances)
        return [float(mp.log(r)) - b.gap if r > 0 else math.inf for r, b in zip(ratios, balances, strict=True)]

    with mp.workdps(_DIGITS):
        logs = [0.0] * len(moving)
        error = errors(logs)
        for _ in range(_STEPS):
            if (size := math.hypot(*error)) < TOLERANCE:
                return {v: mp.nint(x) if v.sort == INT and v in moving else x for v, x in values(logs).items()}
            if not math.isfinite(size):
                break
            nudged = [errors([u + _NUDGE * (i == j) for j, u in enumerate(logs)]) for i in range(len(logs))]
            step = _shortest_step([[(near[k] - e) / _NUDGE for near in nudged] for k, e in enumerate(error)], error)
            if not all(map(math.isfinite, step)):
                break
            for halving in range(_HALVINGS):
                nearer = [u + s / 2**halving for u, s in zip(logs, step, strict=True)]
                if math.hypot(*(error := errors(nearer))) < size:
                    logs = nearer
                    break
            else:
                break
    return None


def _shortest_step(slopes: list[list[float]], errors: list[float]) -> list[float]:
    """By Gram and Schmidt. An equation that depends on earlier ones is passed over."""
    step = [0.0] * len(slopes[0])
    directions: list[list[float]] = []
    for row, error in zip(slopes, errors, strict=True):
        new = row
        for direction in directions:
            shadow = _dot(new, direction)
            new = [a - shadow * d for a, d in zip(new, direction, strict=True)]
        if (length := math.hypot(*new)) > _DEPENDENT * math.hypot(*row):
            directions.append([a / length for a in new])
            excess = (error + _dot(row, step)) / length
            step = [s - excess * d for s, d in zip(step, directions[-1], strict=True)]
    return step


def _dot(one: list[float], other: list[float]) -> float:
    return float(sum(map(mul, one, other)))
