"""`proofcheck verify`, and the `--save` and `--recheck` options of other commands."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from proofcheck.cli.common import Jobs, Recheck, finish, progress_bar

if TYPE_CHECKING:
    from proofcheck.claims.outcomes import Run
    from proofcheck.claims.saved import Saved

REPLAY_SECONDS = 60.0


def verify(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Written by --save.")],
    recheck: Recheck = None,
    jobs: Jobs = None,
) -> None:
    """Replay saved certificates, with no search. The status is 0 if each establishes the verdict saved with it."""
    from proofcheck.claims.saved import read_saved, replay
    from proofcheck.claims.workers import Failure, Workers
    from proofcheck.report.finding import Finding
    from proofcheck.report.terminal import Page, counted
    from proofcheck.terms import show

    entries = [entry for file in files for entry in read_saved(file)]
    page, rejected = Page(), 0
    with Workers(jobs) as workers:
        for entry, replayed in zip(entries, workers.map(replay, entries, seconds=REPLAY_SECONDS), strict=True):
            problem = entry.evidence.obligation
            complaint = replayed.message if isinstance(replayed, Failure) else replayed.complaint
            rejected += bool(complaint)
            limit = problem.limit and f"{problem.limit.variable} -> {problem.limit.target}{problem.limit.side}"
            whole = [variable.name for variable in problem.variables if variable.sort.name == "int"]
            facts = {
                "given": map(show, problem.premises),
                "integer": whole,
                "as": [limit or ""],
                "fixed": problem.fixed,
            }
            notes = tuple((tag, text) for tag, parts in facts.items() if (text := "; ".join(parts)))
            verdict, found = ("rejected", None) if complaint else (entry.verdict, replayed.counterexample)
            shown = show(problem.claim)
            page.finding(
                Finding(entry.id, verdict, formula=shown, message=complaint, counterexample=found, notes=notes)
            )
    page.gap()
    page.write(
        f"{counted(len(entries), 'certificate')}: {len(entries) - rejected} accepted, {rejected} rejected.", "bold"
    )
    print(page, flush=True)
    finish("", (_second_opinion(entries, jobs) if recheck else 0) or int(rejected > 0))


def keep_evidence(run: "Run", save: Path | None, recheck: str | None, jobs: int | None) -> int:
    """Save the run's certificates and have them re-checked, as asked. 4 if cvc5 contradicts one, otherwise 0."""
    if not (save or recheck):
        return 0
    from proofcheck.claims.saved import saved_from, write_saved

    entries = saved_from(run)
    if save and entries:
        write_saved(save, entries)
    elif save:
        print("There is no certificate to save.", file=sys.stderr)
    return _second_opinion(entries, jobs) if recheck else 0


def _second_opinion(entries: list["Saved"], jobs: int | None) -> int:
    from proofcheck.claims.saved import replay
    from proofcheck.claims.second_opinion import CVC5_SECONDS, ask_cvc5
    from proofcheck.claims.workers import Failure, Workers
    from proofcheck.report.finding import inert, printable
    from proofcheck.report.terminal import counted

    owners: dict[str, str] = {}
    answers: dict[str, str] = {}
    with Workers(jobs) as workers, progress_bar("cvc5") as progress:
        for entry, replayed in zip(entries, workers.map(replay, entries, seconds=REPLAY_SECONDS), strict=True):
            owners |= {} if isinstance(replayed, Failure) else dict.fromkeys(replayed.queries, entry.id)
        for query, answer in zip(owners, workers.map(ask_cvc5, owners, seconds=CVC5_SECONDS + 2), strict=True):
            answers[query] = "unknown" if isinstance(answer, Failure) else answer
            progress(len(answers), len(owners))
    counts = Counter(answers.values())
    lines = [f"internal error: cvc5 contradicts z3 on {owners[query]}" for query in owners if answers[query] == "sat"]
    lines.append(
        f"cvc5 confirms {counts['unsat']} of {counted(len(owners), 'step')} that z3 settled, "
        f"leaves {counts['unknown']} open and contradicts {counts['sat']}."
    )
    print(*(inert(printable(line)) for line in lines), sep="\n", file=sys.stderr)
    return 4 if counts["sat"] else 0
