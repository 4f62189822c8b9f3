"""The report: one HTML page that needs no network, or Markdown."""

import re
from functools import partial
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from proofcheck import __version__
from proofcheck.claims.cache import Cache
from proofcheck.claims.deciding import Evidence
from proofcheck.claims.outcomes import FAULTY, Run
from proofcheck.claims.workers import Workers
from proofcheck.report import graph, wording
from proofcheck.report.explaining import givens
from proofcheck.report.finding import Finding, printable
from proofcheck.report.mathml import mathml, with_symbols
from proofcheck.report.notation import as_written
from proofcheck.report.pictures import Picture, picture
from proofcheck.terms import Term

PICTURE_SECONDS = 20.0
WIDEST_PIECE = 90
GRAVITY = ("false", "broken", "open", "holds", "cited")


class Relation(NamedTuple):
    finding: Finding
    claim: Term | None = None
    evidence: Evidence | None = None


class Manuscript(NamedTuple):
    """What a scan found that is worth listing."""

    name: str
    summary: str
    relations: list[Relation]


def as_html(run: Run, workers: Workers, cache: Cache, manuscript: Manuscript | None = None) -> str:
    examples: dict[str | int, Any] = {
        o.id: (o.answer.evidence, o.counterexample) for o in run.shown if o.answer.evidence and o.counterexample
    }
    for number, (finding, _, evidence) in enumerate(manuscript.relations if manuscript else ()):
        if evidence and finding.counterexample:
            examples[number] = (evidence, finding.counterexample)
    drawn = workers.map(partial(picture, cache), examples.values(), seconds=PICTURE_SECONDS)
    pictures = {id: each for id, each in zip(examples, drawn, strict=True) if isinstance(each, Picture)}
    environment = _environment(
        autoescape=True, finalize=lambda x: printable(x) if type(x) is str and not x.isprintable() else x
    )
    environment.filters["symbols"] = with_symbols
    return environment.get_template("report.html").render(
        _content(run, manuscript),
        pictures=pictures,
        graphs=graph.graphs(run),
        box_height=graph.HEIGHT,
        anchors={outcome.id: f"step{number}" for number, outcome in enumerate(run.shown)},
        formula=_formula,
        as_written=as_written,
        givens=lambda outcome: list(givens(outcome, run)),
    )


def as_markdown(run: Run, manuscript: Manuscript | None = None) -> str:
    environment = _environment(finalize=lambda x: x if isinstance(x, Markup) else _plain(str(x)))
    environment.filters["code"] = _code
    return environment.get_template("report.md").render(_content(run, manuscript))


def _environment(**options: Any) -> Environment:
    loader = PackageLoader("proofcheck.report")
    return Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, **options)


def _content(run: Run, manuscript: Manuscript | None) -> dict[str, Any]:
    claims = [outcome for section in run.sections for outcome in section.claims]
    return {
        "run": run,
        "title": run.plan.paper.title or (manuscript.name if manuscript else "The paper's claims"),
        "sections": run.sections,
        "gravest_first": sorted((s for s in run.sections if s.claims), key=lambda s: GRAVITY.index(s.standing)),
        "claims": claims,
        "faults": [outcome for outcome in claims if outcome.verdict in FAULTY],
        "findings": {outcome.id: wording.finding_of(outcome, run) for outcome in run.shown},
        "errors": [wording.error_finding(error) for error in run.errors],
        "manuscript": manuscript,
        "wording": wording,
        "version": __version__,
    }


def _formula(term: Term, text: str = "") -> Markup:
    """A formula with a part too wide for a printed page is given as it was typed, which can wrap."""
    typeset = Markup(mathml(term))
    widest = max(len(Markup(piece).striptags()) for piece in typeset.split("<wbr>"))
    return typeset if widest <= WIDEST_PIECE else Markup("<code>{}</code>").format(printable(text))


def _plain(text: str) -> str:
    """Text in which Markdown finds no markup, and a forge no mention or link."""
    escaped = re.sub(r"[\\`*_\[\]|~$#]", r"\\\g<0>", printable(text).replace("&", "&amp;").replace("<", "&lt;"))
    return re.sub(r"@|://|(?<=www)\.|^[-+>]|(?<=^\d)\.(?= )|::", lambda found: f"&#8203;{found[0]}", escaped)


def _code(text: str) -> Markup:
    text = printable(text).replace("##[", "## [")
    # Some renderers pass HTML through even inside a code span.
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return Markup(f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`")
