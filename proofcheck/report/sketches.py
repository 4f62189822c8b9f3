"""What to draw for a counterexample, as numbers. A picture illustrates; no verdict depends on it."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from proofcheck.claims.deciding import Evidence
from proofcheck.kernel import Counterexample
from proofcheck.report.notation import along_family
from proofcheck.search import numeric
from proofcheck.terms import (
    INT,
    NUMERIC,
    OO,
    SIGNS,
    Limit,
    Obligation,
    Term,
    conj,
    log,
    make,
    num,
    show,
    substitute,
    var,
)
from proofcheck.terms.concrete import coordinates
from proofcheck.terms.measure_printing import space_name

POINTS = 120
GRID = 40
SIDES = ("left side", "right side")


@dataclass
class Sketch:
    kind: Literal["curves", "ratio", "square", "bars"]
    caption: str
    axis: str = ""
    xs: list[float] = field(default_factory=list)
    series: dict[str, list[float]] = field(default_factory=dict)
    failing: list[bool] = field(default_factory=list)
    mark: float | None = None
    density: list[list[float]] = field(default_factory=list)
    """Rows from the bottom of the unit square to the top."""


def sketch(evidence: Evidence, found: Counterexample) -> Sketch | None:
    if found.kind == "point":
        return _point(evidence.obligation, found)
    return _family(evidence, found) if found.kind == "family" else _model(evidence, found)


def _point(obligation: Obligation, found: Counterexample) -> Sketch | None:
    relations = [found.culprit, obligation.claim, *obligation.claim.args]
    relation = next((each for each in relations if each is not None and each.op in SIGNS), None)
    if relation is None:
        return None
    point = numeric.Point({variable: found.values[variable.name] for variable in obligation.variables})
    sweeps = [each for v in relation.free if (each := _sweep(obligation, relation, point, v))]
    if sweeps:
        # Best is a parameter along which the claim goes from true to false.
        return max(sweeps, key=lambda each: (min(sum(each.failing), each.failing.count(False), 10), len(each.xs)))
    return _two_sides([numeric.value(side, point) for side in relation.args])


def _two_sides(values: list[float]) -> Sketch | None:
    series = {name: [value] for name, value in zip(SIDES, values, strict=True)}
    return Sketch("bars", "The two sides.", series=series) if all(map(math.isfinite, values)) else None


def _sweep(obligation: Obligation, relation: Term, point: numeric.Point, variable: Term) -> Sketch | None:
    """Both sides as one variable moves from the counterexample, for as far as the assumptions hold."""
    centre, premises = point.floats[variable], conj(*obligation.premises)
    if not abs(centre) < 1e100:
        return None

    def at(x: float) -> numeric.Point:
        return point.moved({variable: num(Fraction(x))})

    def allowed(x: float) -> bool:
        return numeric.margin(premises, at(x)) > 0

    def reach(direction: int) -> float:
        near, far = centre, centre + direction * max(8 if variable.sort == INT else 0, 2 * abs(centre) or 1)
        for _ in range(0 if allowed(far) else 30):
            middle = (near + far) / 2
            near, far = (middle, far) if allowed(middle) else (near, middle)
        return far if allowed(far) else near

    low, high = reach(-1), reach(1)
    spread = [low + (high - low) * i / POINTS for i in range(POINTS + 1)]
    xs = sorted(x for x in {centre, *(map(round, spread) if variable.sort == INT else spread)} if allowed(x))
    sides = [[numeric.value(side, at(x)) for x in xs] for side in relation.args]
    if len(xs) < 4 or high - low < 1e-6 * abs(centre) or not all(any(map(math.isfinite, side)) for side in sides):
        return None
    failing = [not numeric.margin(relation, at(x)) > 0 for x in xs]
    caption = f"Both sides against {variable.name}, the rest as in the counterexample. Shading marks where it fails."
    return Sketch("curves", caption, variable.name, xs, dict(zip(SIDES, sides, strict=True)), failing, centre)


def _family(evidence: Evidence, found: Counterexample) -> Sketch | None:
    relation, certificate = along_family(found), evidence.certificate
    if len(relation.args) != 2 or relation.args[0].sort not in NUMERIC:
        return None
    limit = evidence.obligation.limit or Limit(certificate["index"], OO)
    if "subsequence" in certificate:
        index, term = certificate["subsequence"]
        relation, limit = substitute(relation, {limit.variable: term}), Limit(index, OO)
    left, right = relation.args
    target = substitute(limit.target, {v: found.values[v.name] for v in limit.target.free})
    name, finite = limit.variable.name, target.sort in NUMERIC
    sign = -1 if limit.side == "-" or target is -OO or certificate.get("side") else 1
    sizes = [Fraction(round(10 ** (power / 4))) for power in range(2, 49)]
    sizes = [1 / size for size in sizes] if finite else sizes
    points = [numeric.Point({limit.variable: target + sign * size if finite else num(sign * size)}) for size in sizes]
    quantity, what = (left, "left side") if relation.op == "tends" else (left / right, "ratio")
    logarithm = log(make("abs", quantity)) / log(10)
    values = [float(numeric.ball(logarithm, point)) for point in points]
    # Further out, a steep curve would only flatten its own beginning.
    reach = max(5, next((i for i, value in enumerate(values) if abs(value) > 30), len(values)))
    sizes, values = sizes[:reach], values[:reach]
    if sum(map(math.isfinite, values)) < 4:
        return None
    axis = f"|{name} - {show(target)}|" if finite and show(target) != "0" else name if sign > 0 else f"-{name}"
    caption = f"The {what} in the relation that fails, on logarithmic axes, as {name} tends to {show(target)}."
    return Sketch("ratio", caption, axis, [math.log10(size) for size in sizes], {what: values})


def _functions(values: Mapping[str, Term]) -> Iterator[tuple[str, Term, Callable[..., float]]]:
    """Each function and density of a model, with its bound variable, as a function of the coordinates."""
    for name, value in values.items():
        if value.op in ("lambda", "density") and value.args[-1].sort in NUMERIC:
            parts = coordinates(value.args[0])
            names = [var(f"#{i}") for i in range(len(parts))]
            body = substitute(value.args[-1], dict(zip(parts, names, strict=True)))
            if set(numeric.unknowns(body)) <= set(names):
                yield name, value.args[0], numeric.function(body, *names)
        elif value.op == "set":
            members = [part.args[1] for part in (value.args[1], *value.args[1].args) if part.op == "same"]
            new = [member for member in members if member not in values.values()]
            yield from _functions({f"{name}[{i}]": member for i, member in enumerate(new, 1)})


def _model(evidence: Evidence, found: Counterexample) -> Sketch | None:
    xs = [i / POINTS for i in range(POINTS + 1)]
    cells = [(i + 0.5) / GRID for i in range(GRID)]
    square, line, finite = Sketch("square", "", xs=xs), Sketch("curves", "", "x"), Sketch("bars", "", "point")
    line.xs = [6 * x - 2 for x in xs]
    for name, bound, function in _functions(found.values):
        shape = [part.args[0].sort.name if part.op == "coordinate" else "line" for part in coordinates(bound)]
        if shape == ["cube"]:
            square.series[name] = [function(x) for x in xs]
        elif shape == ["cube", "line"] and not square.density:
            square.density, square.axis = [[function(x, y) for x in cells] for y in cells], name
        elif shape == ["line"] and bound.sort != INT:
            line.series[name] = [function(x) for x in line.xs]
        elif shape == ["point"]:
            size = evidence.certificate["sizes"][space_name(bound.sort)]
            finite.series[name] = [function(float(i + 1)) for i in range(size)]
    square.caption = "The model's functions" + f"; the shading is {square.axis}" * bool(square.density) + "."
    line.caption, finite.caption = "The model's functions and densities.", "The model's functions, at each point."
    drawn = next((each for each in (square, line, finite) if each.series or each.density), None)
    return drawn or _two_sides([_approximately(side) for side in found.sides] or [math.nan] * 2)


def _approximately(printed: str) -> float:
    """The number that a side's printed value ends with."""
    try:
        return float(Fraction(printed.split()[-1].strip("()")))
    except (ValueError, OverflowError):
        return math.nan
