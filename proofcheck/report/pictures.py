"""Sketches, drawn by matplotlib as SVG."""

import base64
import io
import math
import warnings
from typing import Any, NamedTuple

from proofcheck.claims.cache import Cache, version_of
from proofcheck.claims.deciding import Evidence
from proofcheck.kernel import Counterexample
from proofcheck.report.sketches import Sketch, sketch
from proofcheck.terms.codec import obligation_data

COLOURS = ("#1f5fa8", "#d2691e", "#2e7d4f", "#8a4fa8", "#555555")
DASHES = ("-", "--", "-.", ":")
"""So that the curves differ in black and white too."""
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "proofcheck",
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


class Picture(NamedTuple):
    svg: str
    caption: str

    @property
    def address(self) -> str:
        """As an image, the SVG can run nothing and fetch nothing."""
        return "data:image/svg+xml;base64," + base64.b64encode(self.svg.encode(errors="replace")).decode()


def picture(cache: Cache, example: tuple[Evidence, Counterexample]) -> Picture | None:
    obligation, certificate = example[0]
    key = ("picture", obligation_data(obligation), certificate, version_of("report"))
    match cache.get(*key):
        case [str(svg), str(caption)]:
            return Picture(svg, caption)
    if (plan := sketch(*example)) is None:
        return None
    drawn = Picture(_svg(plan), plan.caption)
    cache.put(drawn, *key)
    return drawn


def _svg(plan: Sketch) -> str:
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(4.2, 2.7))
        axes = figure.add_axes((0.15, 0.17, 0.8, 0.7))
        axes.locator_params(nbins=4)
        (_bars if plan.kind == "bars" else _curves)(axes, plan)
        if plan.series:
            axes.legend(
                loc="lower left", bbox_to_anchor=(-0.02, 1), ncols=5, handlelength=1.6, borderaxespad=0, columnspacing=1
            )
        drawn = io.StringIO()
        figure.savefig(drawn, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return drawn.getvalue()


def _bars(axes: Any, plan: Sketch) -> None:
    width = 0.8 / len(plan.series)
    for number, (name, values) in enumerate(plan.series.items()):
        places = [i + 0.6 + width * (number + 0.5) for i in range(len(values))]
        axes.bar_label(
            axes.bar(places, values, 0.9 * width, label=name, color=COLOURS[number % len(COLOURS)]), fmt="%.4g"
        )
    axes.set_xticks(range(1, 1 + max(map(len, plan.series.values()))) if plan.axis else [])
    axes.set_xlabel(plan.axis)
    axes.margins(y=0.15)


def _curves(axes: Any, plan: Sketch) -> None:
    for number, (name, values) in enumerate(plan.series.items()):
        finite = [value if abs(value) < 1e300 else math.nan for value in values]
        axes.plot(plan.xs, finite, DASHES[number % len(DASHES)], label=name, color=COLOURS[number % len(COLOURS)])
    if plan.kind == "square":
        axes.set_xlabel("first coordinate")
        if plan.density:
            top = max((value for row in plan.density for value in row if math.isfinite(value)), default=1) or 1
            image = axes.imshow(
                plan.density,
                "Greys",
                vmin=0,
                vmax=3 * top,
                extent=(0, 1, 0, 1),
                origin="lower",
                interpolation="none",
                aspect="auto",
            )
            axes.figure.colorbar(image, label=plan.axis, ticks=[0, top]).ax.set_ylim(0, top)
            axes.set_ylim(-0.03, 1.03)
        return
    axes.set_xlabel(plan.axis)
    if plan.kind == "ratio":
        # The values are logarithms already, since the numbers themselves may not fit a float.
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda power, _: f"{10**power:.3g}" if abs(power) < 300 else f"1e{power:.0f}")
        if plan.xs[-1] < plan.xs[0]:
            axes.invert_xaxis()
    if plan.failing:
        across = axes.get_xaxis_transform()
        axes.fill_between(plan.xs, 0, 1, where=plan.failing, transform=across, color="#c62828", alpha=0.09, linewidth=0)
    if plan.mark is not None:
        axes.axvline(plan.mark, color="#c62828", linewidth=0.9)
