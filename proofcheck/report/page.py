"""The report: one HTML page that needs no network, or Markdown."""

import re
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from proofcheck import __version__
from proofcheck.claims.outcomes import FAULTY, Outcome, Run
from proofcheck.claims.workers import Workers
from proofcheck.report import graph, wording
from proofcheck.report.explaining import givens
from proofcheck.report.finding import Finding, printable
from proofcheck.report.mathml import mathml
from proofcheck.report.notation import as_written
from proofcheck.report.pictures import Picture, picture

PICTURE_SECONDS = 20.0


def as_html(run: Run, workers: Workers, manuscript: Sequence[Finding] = (), paper: str = "") -> str:
    """`manuscript` holds what a scan of the file `paper` found."""
    examples = {
        o.id: (o.answer.evidence, o.counterexample) for o in run.shown if o.answer.evidence and o.counterexample
    }
    drawn = workers.map(picture, examples.values(), seconds=PICTURE_SECONDS)
    pictures = {id: each for id, each in zip(examples, drawn, strict=True) if isinstance(each, Picture)}
    environment = _environment(autoescape=True, finalize=lambda x: printable(x) if type(x) is str else x)
    return environment.get_template("report.html").render(
        _content(run, manuscript, paper),
        pictures=pictures,
        graphs=graph.graphs(run),
        box=(graph.WIDTH, graph.HEIGHT),
        anchors={outcome.id: f"step{number}" for number, outcome in enumerate(run.shown)},
        formula=_formula,
        givens=lambda outcome: list(givens(outcome, run)),
    )


def as_markdown(run: Run, manuscript: Sequence[Finding] = (), paper: str = "") -> str:
    environment = _environment(finalize=lambda x: x if isinstance(x, Markup) else _plain(str(x)))
    environment.filters["code"] = _code
    return environment.get_template("report.md").render(_content(run, manuscript, paper))


def _environment(**options: Any) -> Environment:
    loader = PackageLoader("proofcheck.report")
    return Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **options)


def _content(run: Run, manuscript: Sequence[Finding], paper: str) -> dict[str, Any]:
    claims = [outcome for section in run.sections for outcome in section.claims]
    return {
        "run": run,
        "title": run.plan.paper.title or paper or "The paper's claims",
        "sections": run.sections,
        "claims": claims,
        "faults": [outcome for outcome in claims if outcome.verdict in FAULTY],
        "findings": {outcome.id: wording.finding_of(outcome, run) for outcome in run.shown},
        "errors": [wording.error_finding(error) for error in run.errors],
        "manuscript": manuscript,
        "paper": paper,
        "wording": wording,
        "version": __version__,
    }


def _formula(outcome: Outcome) -> Markup:
    term = as_written(outcome.step)
    return Markup() if term is None else Markup(mathml(term))


def _plain(text: str) -> str:
    """Text in which Markdown finds no markup, and a forge no mention or link."""
    escaped = re.sub(r"[\\`*_\[\]|~$#]", r"\\\g<0>", printable(text).replace("&", "&amp;").replace("<", "&lt;"))
    return re.sub(r"@|://|(?<=www)\.|^[-+>]|(?<=^\d)\.|::", lambda found: f"&#8203;{found[0]}", escaped)


def _code(text: str) -> Markup:
    text = printable(text).replace("##[", "## [")
    # Some renderers pass HTML through even inside a code span.
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return Markup(f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`")
