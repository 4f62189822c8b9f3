"""`proofcheck solve`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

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
    Recheck,
    Save,
    Timeout,
    finish,
)
from proofcheck.cli.prove import prove

if TYPE_CHECKING:
    from proofcheck.terms import Obligation, Term


def solve(
    relation: Annotated[str, typer.Argument(metavar="RELATION", help="Such as 'n*e^2 ≈ e^(-2*b)*log(1/e)'.")],
    name: Annotated[str, typer.Option("--for", metavar="NAME", help="The positive sequence to find the rate of.")],
    assume: Assume = None,
    integer: Integer = None,
    fixed: Fixed = None,
    along: Along = None,
    timeout: Timeout = 2.0,
    fuzz: Fuzz = 0,
    explain: Annotated[bool, typer.Option("--explain", help="Show the proof step by step.")] = False,
    format: BriefFormats = BriefFormat.text,
    save: Save = None,
    recheck: Recheck = None,
) -> None:
    """Find the rate of a sequence that a relation defines, and prove it.

    With neither --as nor --fixed, a variable called n tends to infinity. Without --fixed, names are fixed as needed.
    The output says what was taken.
    """
    from proofcheck.claims.workers import Failure, Workers, backstop
    from proofcheck.reading.errors import ReadError
    from proofcheck.reading.problem import read_problem
    from proofcheck.report.formats import dumps
    from proofcheck.terms import show

    if not name.isidentifier():
        raise InputError(f"--for takes the name of one variable, not `{name}`")
    given = [relation, *(assume or ()), f"{name} > 0"]
    try:
        problem = read_problem(relation, given, integer or (), fixed or (), along or "")
    except ReadError as error:
        if error.text == relation and "not a statement" in error.message:
            raise InputError("solve takes a relation: to balance a sum f + g, give 'f ≈ g' or 'f ~~ g'") from None
        raise
    unknown = next((v for v in problem.claim.free if v.name == name), None)
    if unknown is None:
        raise InputError(f"the relation does not mention `{name}`")
    if name in problem.fixed or (problem.limit and problem.limit.variable is unknown):
        raise InputError(f"`{name}` is to be solved for, so it can be neither fixed nor the limit's variable")
    if not along and not fixed and any(v.name == "n" != name for v in problem.variables):
        along = "n -> oo"
        problem = read_problem(relation, given, integer or (), (), along)
    with Workers(1) as workers:
        (found,) = workers.map(_solved, [(problem, unknown, timeout)], seconds=backstop(4 * timeout))
    if found is None or isinstance(found, Failure):
        message = found.message if found else f"no rate for {name} was proved"
        advice = "say what tends where with --as, and give the ranges of the other names with --assume"
        brief = dumps({"verdict": "unknown", "message": message})
        finish(brief if format == BriefFormat.json else f"UNKNOWN {message}\n  help: {advice}", 3)
    added = [show(premise) for premise in found.premises[len(problem.premises) :]]
    prove(
        show(found.claim),
        assume=list(dict.fromkeys([*given, *added])),
        integer=integer,
        fixed=list(found.fixed),
        along=along,
        timeout=timeout,
        fuzz=fuzz,
        repair=False,
        explain=explain,
        format=format,
        save=save,
        recheck=recheck,
    )


def _solved(job: "tuple[Obligation, Term, float]") -> "Obligation | None":
    from proofcheck.search.asymptotic.solving import solve_for
    from proofcheck.search.budget import Budget

    problem, unknown, seconds = job
    for reading in dict.fromkeys(_readings(problem, unknown)):
        if (claim := solve_for(reading, unknown, Budget.of_seconds(seconds))) is not None:
            return replace(reading, claim=claim)
    return None


def _readings(problem: "Obligation", unknown: "Term") -> "Iterator[Obligation]":
    """The problem, with more taken for granted each time: names with no stated range are positive, all are fixed."""
    from proofcheck.terms import Assumption, is_scalar_node, subterms, variables

    moving = (unknown, *(problem.limit[:1] if problem.limit else ()))
    others = [v for v in problem.variables if v not in moving]
    exponents = variables(*(node.args[1] for node in subterms(*problem.premises) if node.op == "pow"))
    ranged = variables(*(premise for premise in problem.premises[1:] if is_scalar_node(premise)))
    positive = tuple(Assumption(f"{v} > 0", v > 0) for v in others if v not in ranged)
    choices = [problem.fixed or tuple(v.name for v in others if v in exponents)]
    choices += [] if problem.fixed or not problem.limit else [tuple(v.name for v in others)]
    for names in choices:
        yield replace(problem, fixed=names, assumptions=(*problem.assumptions, *positive))
