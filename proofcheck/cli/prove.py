"""`proofcheck prove`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofcheck.cli.common import (
    Along,
    Assume,
    BriefFormat,
    BriefFormats,
    Fixed,
    Fuzz,
    InputError,
    Integer,
    Jobs,
    Recheck,
    Save,
    Timeout,
    finish,
)

if TYPE_CHECKING:
    from proofcheck.claims.outcomes import Run


def _repeatable(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def prove(
    formula: Annotated[str | None, typer.Argument(metavar="FORMULA", help="Plain or LaTeX.")] = None,
    assume: Assume = None,
    integer: Integer = None,
    fixed: Fixed = None,
    along: Along = None,
    let: Annotated[list[str] | None, _repeatable("NAME=TERM", "An abbreviation. Repeatable.")] = None,
    split: Annotated[list[str] | None, _repeatable("FORMULA", "Hint: split into cases on this.")] = None,
    via: Annotated[list[str] | None, _repeatable("FORMULA", "Hint: prove this first.")] = None,
    substitute: Annotated[list[str] | None, _repeatable("NAME=TERM", "Hint: work in a new variable.")] = None,
    lemma: Annotated[list[str] | None, _repeatable("NAME", "Hint: use this lemma of the library.")] = None,
    example: Annotated[list[str] | None, _repeatable("NAME=TERM", "Hint: try this value in a counterexample.")] = None,
    timeout: Timeout = 2.0,
    fuzz: Fuzz = 0,
    repair: Annotated[
        bool | None, typer.Option(help="Suggest a proved repair. Default: yes, but not in a batch.")
    ] = None,
    review: Annotated[bool, typer.Option("--review", help="Look for unused assumptions and slack constants.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show the proof or counterexample step by step.")] = False,
    format: BriefFormats = BriefFormat.text,
    save: Save = None,
    smtlib: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the problem as SMT-LIB.")] = None,
    recheck: Recheck = None,
    batch: Annotated[
        typer.FileBinaryRead | None, typer.Option(metavar="FILE", help="Problems as JSON lines; - is standard input.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Prove or refute one claim, or each of a file of them."""
    if batch:
        if formula is not None or any((assume, integer, fixed, along, let, split, via, substitute, lemma, example)):
            raise InputError("with --batch, each record gives its own claim and assumptions")
        if any((review, explain, save, smtlib, recheck, fuzz)):
            raise InputError("--batch takes only --timeout, --jobs and --repair")
        from proofcheck.cli.batch import run_batch

        finish("", run_batch(batch.read(), timeout, bool(repair), jobs))
    if formula is None:
        raise InputError("give a formula, such as 'x^2 + 1 >= 2*x', or --batch FILE")

    from proofcheck.claims.checking import Options, check_plan
    from proofcheck.claims.direct import single
    from proofcheck.claims.sources import ClaimError
    from proofcheck.claims.workers import Workers
    from proofcheck.cli.verify import keep_evidence

    try:
        plan = single(
            formula,
            assume=assume,
            integer=integer or (),
            fixed=fixed or (),
            limit=along or "",
            let=_pairs("--let", let),
            split=split or (),
            via=via or (),
            substitute=_pairs("--substitute", substitute),
            lemma=lemma,
            example=_pairs("--example", example),
        )
    except ClaimError as error:
        raise InputError(error.message) from None
    if smtlib and (obligation := plan.steps["claim"].obligation):
        from proofcheck.report.smtlib import as_smtlib

        smtlib.write_text(as_smtlib(obligation), encoding="utf-8")
    with Workers(1) as workers:
        run = check_plan(plan, None, Options(timeout, fuzz, repair=float(repair is not False), review=review), workers)
    print(_render(run, format, explain), flush=True)
    finish("", keep_evidence(run, save, recheck, jobs) or run.status())


def _pairs(option: str, texts: list[str] | None) -> dict[str, str]:
    parts = [text.partition("=") for text in texts or ()]
    if bad := [name for name, sign, _ in parts if not sign]:
        raise InputError(f"{option} takes NAME=TERM, not `{bad[0]}`")
    return {name.strip(): value for name, _, value in parts}


def _render(run: "Run", format: BriefFormat, explain: bool) -> str:
    from proofcheck.report.formats import as_data, dumps
    from proofcheck.report.terminal import Page, listed
    from proofcheck.report.wording import finding_of

    outcome, page = run.shown[0], Page()
    finding = replace(finding_of(outcome, run), file="", line=0)
    if format == BriefFormat.json:
        return dumps(as_data(finding))
    if explain:
        from proofcheck.report.explaining import explanation_text

        return explanation_text(outcome, run, located=False)
    notes = list(finding.notes)
    if (obligation := outcome.step.obligation) and obligation.assumptions and outcome.verdict != "vacuous":
        notes.insert(0, ("given", "; ".join(each.id for each in obligation.assumptions)))
    if outcome.verdict == "proved":
        notes.append(("by", listed(outcome.answer.engines) or "the kernel's own rules"))
    if outcome.sampling:
        notes.append(("sampled", f"{outcome.sampling.inside} of {outcome.sampling.draws} draws met the assumptions"))
    if outcome.verdict == "unknown" and not outcome.failure:
        hints = "--split, --via, --substitute or --lemma"
        hints = hints if obligation and obligation.layer == "pointwise" else "--split or --via"
        notes.append(("help", f"try a larger --timeout, or a hint: {hints}"))
    if obligation and outcome.step.setting and outcome.verdict != "proved":
        declared = [name for name, sort in outcome.step.setting.scope.sorts.items() if sort.name == "int"]
        used = {variable.name for variable in obligation.variables}
        if idle := [name for name in dict.fromkeys([*declared, *obligation.fixed]) if name not in used]:
            notes.append(("note", f"the formulas do not mention {listed(idle)}"))
    if outcome.failure and outcome.failure.details:
        page.verbatim(outcome.failure.details)
    page.finding(replace(finding, id=finding.formula, formula="", notes=tuple(notes)))
    return str(page)
