"""`proofcheck read`."""

from typing import Annotated, Any

import typer

from proofcheck.cli.common import InputError, finish


def read(
    formula: Annotated[str | None, typer.Argument(metavar="FORMULA", help="Plain or LaTeX.")] = None,
    macros: Annotated[str, typer.Option(metavar="TEX", help="Definitions of the macros that it uses.")] = "",
    batch: Annotated[
        typer.FileBinaryRead | None, typer.Option(metavar="FILE", help="LaTeX as JSON lines; - is standard input.")
    ] = None,
) -> None:
    """Show how a formula is understood."""
    if (formula is None) == (batch is None):
        raise InputError("give either a formula, such as '\\frac12 \\le x', or --batch FILE")
    if batch:
        from proofcheck.cli.batch import records_in
        from proofcheck.report.formats import dumps

        answers = [_answer(record) for record in records_in(batch.read())]
        finish("\n".join(dumps(answer, None) for answer in answers), 2 * any("error" in each for each in answers))
    finish(_described(formula or "", macros))


def _answer(record: dict[str, Any] | str) -> dict[str, Any]:
    from proofcheck.reading.errors import ReadError
    from proofcheck.reading.latex.export import corpus_reading

    if isinstance(record, str):
        return {"id": None, "error": record}
    latex, macros = record.get("latex"), record.get("macros") or ""
    macros = [macros] if isinstance(macros, str) else macros
    if not isinstance(latex, str) or not isinstance(macros, list) or not all(isinstance(m, str) for m in macros):
        return {"id": record.get("id"), "error": 'a record needs a string "latex", and "macros" must be a string'}
    try:
        return {"id": record.get("id"), **corpus_reading(latex, macros)}
    except ReadError as error:
        return {"id": record.get("id"), "error": f"{error.message} (character {error.start + 1})"}


def _described(formula: str, macros: str) -> str:
    from proofcheck.reading import problem
    from proofcheck.reading.errors import ReadError
    from proofcheck.reading.latex.formulas import read_latex
    from proofcheck.reading.latex.setting import Reading
    from proofcheck.reading.scope import Scope
    from proofcheck.report.terminal import Page
    from proofcheck.terms import show

    page, scope = Page(), problem.with_euler(Scope(), ())
    if macros or problem.is_latex(formula, scope):
        reading = read_latex(formula, None, [macros], typed=True)
    else:
        try:
            reading = Reading(problem.read_term(formula, scope))
        except ReadError as error:
            try:
                reading = read_latex(formula)
            except ReadError:
                raise error from None
            reading = reading._replace(
                doubts=(*reading.doubts, "this is read as LaTeX; `prove` needs it between $ signs")
            )
    page.verbatim(show(reading.term))
    named = [each.variable for each in reading.quantities]
    if names := [variable.name for variable in reading.term.free if variable not in named]:
        page.note("real", ", ".join(names))
    for each in reading.quantities:
        page.note("named", f"{each.variable}, not interpreted" + "".join(f"; {fact}" for fact in each.facts))
    for doubt in reading.doubts:
        page.note("note", doubt)
    return str(page)
