"""What there is to say about an outcome or a result, in any format."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from proofcheck.claims.extras import Suggestion
from proofcheck.claims.outcomes import FAULTY, SOUND, Outcome, Run, Section, Status, nearest_faults
from proofcheck.claims.sources import ClaimError
from proofcheck.claims.steps import Step
from proofcheck.reading.declarations import is_declaration
from proofcheck.report.cautions import cautions
from proofcheck.report.finding import Finding, Level, setting_of
from proofcheck.report.notation import abbreviation_values, folded, uses_euler
from proofcheck.report.terminal import counted, listed
from proofcheck.terms import Obligation, show


def finding_of(outcome: Outcome, run: Run, strict: bool = False) -> Finding:
    step, status = outcome.step, outcome.status(strict)
    level: Level = "error" if status != Status.OK else "none"
    if level == "none" and outcome.on_record:
        level = "warning" if outcome.verdict in FAULTY else "note"
    return Finding(
        step.id,
        outcome.verdict,
        "none" if step.error else level,
        *step.place,
        support=outcome.support,
        label=step.remarks.label,
        formula=step.text or step.remarks.says,
        message=_message(outcome),
        counterexample=outcome.counterexample,
        notes=tuple(_notes(outcome, run)),
        data={key: value for key, value in _data(outcome).items() if value},
    )


def error_finding(error: ClaimError) -> Finding:
    message, *excerpt = error.message.split("\n")
    return Finding("", "error", "error", *error.place, message=message, formula=excerpt[0] if excerpt else "")


def _message(outcome: Outcome) -> str:
    remarks = outcome.step.remarks
    if outcome.step.error:
        return "could not be read"
    if outcome.contradicted:
        return "internal error: the cross-check contradicts the proof"
    if outcome.failure:
        return "internal error: " * outcome.failure.internal + outcome.failure.message
    if remarks.erratum:
        return "known erratum" if outcome.on_record else "on record as an erratum, but not refuted"
    if remarks.open:
        return "open step" if outcome.on_record else "on record as open, but now decided"
    return "the assumptions contradict each other" if outcome.verdict == "vacuous" else ""


def _notes(outcome: Outcome, run: Run) -> Iterable[tuple[str, str]]:
    step, found, remarks = outcome.step, outcome.answer, outcome.step.remarks
    if outcome.refuted_through:
        through = run.outcomes[outcome.refuted_through].step
        yield "because", f"it implies {through.text} ({through.id}), which is what fails there"
    elif outcome.counterexample and (values := abbreviation_values(step, outcome.counterexample)):
        yield "where", ", ".join(f"{name} = {value}" for name, value in values.items())
    if outcome.verdict != "vacuous" and (extra := added_assumptions(step, run)):
        yield "given", "; ".join(extra)
    if outcome.verdict == "vacuous" and found.evidence:
        yield "given", "; ".join(folded(premise, step) for premise in found.evidence.obligation.premises)
    if step.obligation and (meaning := dependence(step.obligation)):
        yield "meaning", meaning
    if uses_euler(step):
        yield "note", "e is read as Euler's number"
    if outcome.verdict == "unknown" and found.tried:
        held = f"; it held at {counted(found.samples_held, 'sample')}" if found.samples_held else ""
        yield "tried", ", ".join(found.tried) + held
    if outcome.verdict == "unknown" and outcome.left_out:
        yield "note", f"it cannot use {listed(outcome.left_out)}: refuted or open"
    yield from (("note", note) for note in found.notes)
    if outcome.sampling and outcome.sampling.failure and found.verdict not in FAULTY:
        values = outcome.sampling.failure
        yield "sample", "fails numerically at " + ", ".join(f"{name} = {value}" for name, value in values.items())
    if outcome.assumes:
        yield "assumes", listed(outcome.assumes) + ", as cited"
    yield from ((tag, text) for tag in ("erratum", "open", "cited", "misprint") if (text := getattr(remarks, tag)))
    yield from (("mended", text) for text in _written_repairs(step, run))
    if outcome.suggestion:
        yield "repair", suggested(outcome.suggestion, step)
    if outcome.review and outcome.review.unused:
        yield "unused", "it also holds without " + listed(outcome.review.unused)
    if outcome.review and outcome.review.sharper:
        yield "slack", suggested(outcome.review.sharper, step)
    yield from cautions(outcome)
    if (remarks.erratum or remarks.open) and outcome.verdict == "proved":
        yield "help", "remove the record from the lemma file"


def _written_repairs(step: Step, run: Run) -> Iterable[str]:
    """A chain mends a step only if all its links are proved."""
    menders = [other for other in run.plan.steps.values() if step.id in other.mends]
    for statement in dict.fromkeys(other.statement for other in menders):
        links = [other for other in menders if other.statement is statement]
        if all(run.outcomes.get(link.id) for link in links):
            chain = replace(links[0], id=statement.id, text=" ".join(each.source.text for each in statement.pieces))
            whole = chain if links[1:] else links[0]
            yield f"{statement_text(whole, run)} (proved as {whole.id})"


def added_assumptions(step: Step, run: Run) -> list[str]:
    """What a repair assumes beyond the claims that it mends; what any other step does beyond its result's usual."""
    usual = {each.text for id in step.mends for each in run.plan.steps[id].details.context.assumptions}
    usual = usual if step.mends else run.standing_assumptions.get(step.result.name, set())
    texts = [each.text for each in step.details.context.assumptions] if step.obligation else []
    return list(dict.fromkeys(text for text in texts if text not in usual and not is_declaration(text)))


def statement_text(step: Step, run: Run) -> str:
    extra = added_assumptions(step, run)
    return f"{step.text}, if {listed(extra)}" if extra else step.text or step.remarks.says


def dependence(obligation: Obligation) -> str:
    """What an asymptotic claim's constants may depend on."""
    if obligation.layer != "asymptotic":
        return ""
    from proofcheck.kernel import asymptotic

    return asymptotic.dependence(obligation)


def suggested(suggestion: Suggestion, step: Step) -> str:
    repaired = suggestion.evidence.obligation
    if step.obligation and repaired.claim is step.obligation.claim:
        return f"{suggestion.description} (proved)"
    return f"{suggestion.description}: {folded(repaired.claim, step)} (proved)"


def repair_data(suggestion: Suggestion) -> dict[str, Any]:
    repaired = suggestion.evidence.obligation
    assume = [show(premise, corpus=True) for premise in repaired.premises]
    return {"assume": assume, "claim": show(repaired.claim, corpus=True), "description": suggestion.description}


def _data(outcome: Outcome) -> dict[str, Any]:
    step, sampling = outcome.step, outcome.sampling
    return {
        "result": step.result.name,
        **{key: getattr(step.remarks, key) for key in ("says", "headline", "erratum", "open", "cited", "misprint")},
        "on_record": outcome.on_record,
        "engines": outcome.answer.engines,
        "using": outcome.answer.used,
        "rests_on": step.rests_on,
        "broken_by": outcome.broken_by,
        "cites": outcome.cites,
        "mends": step.mends,
        "repair": outcome.suggestion and repair_data(outcome.suggestion),
        "cross_check": sampling and vars(sampling),
        "error": step.error and str(step.error),
        "traceback": outcome.failure and outcome.failure.details,
        "seconds": round(outcome.answer.seconds, 4),
    }


def faults(outcome: Outcome, run: Run) -> dict[str, list[str]]:
    """Where a printed proof gives way, by the words that lead up to each list of ids."""
    groups: dict[str, list[str]] = {"is broken at": [], "is open at": [], "rests on the broken proof of": []}
    for each in nearest_faults(outcome, run.outcomes):
        groups[list(groups)[0 if each.verdict in FAULTY else 2 if each.verdict in SOUND else 1]].append(each.id)
    return {words: ids for words, ids in groups.items() if ids}


def breaks(outcome: Outcome, run: Run) -> str:
    parts = [f"{words} {listed(ids)}" for words, ids in faults(outcome, run).items()]
    return "its printed proof " + "; it ".join(parts) if parts else ""


def headlines(section: Section, run: Run) -> list[tuple[Outcome, str, str]]:
    """Each statement of a result, with a name that tells it from the others and how it stands."""
    labels = [outcome.step.remarks.label for outcome in section.headlines]
    names = [
        label if label and labels.count(label) == 1 else o.id
        for label, o in zip(labels, section.headlines, strict=True)
    ]
    return [(outcome, name, _headline(outcome, run)) for outcome, name in zip(section.headlines, names, strict=True)]


def _headline(outcome: Outcome, run: Run) -> str:
    """How a result's statement stands, as the rest of a sentence."""
    if outcome.verdict in FAULTY:
        found = outcome.counterexample
        verb = {"refuted": "is false", "undefined": "is undefined"}.get(outcome.verdict, "is vacuous")
        return f"{verb}: " + "; ".join(filter(None, (setting_of(found), found.outcome))) if found else verb
    broken = breaks(outcome, run)
    if outcome.verdict == "unknown":
        return f"is not established: {broken}" if broken else "is not decided"
    if outcome.verdict != "proved":
        return f"is cited from {outcome.step.remarks.cited}" if outcome.verdict == "cited" else "is a definition"
    sources = list(dict.fromkeys(run.outcomes[id].step.remarks.cited for id in outcome.assumes))
    holds = "follows from its premises" if outcome.step.statement.kind == "deduction" else "holds"
    holds += f", from what it cites ({'; '.join(sources)})" if sources else ""
    return f"{holds}, but {broken}" if broken else holds


def standing(section: Section) -> str:
    """How a result stands, as the rest of a sentence."""
    main = section.headlines or section.claims
    sound = all(outcome.verdict in SOUND for outcome in main)
    holds = "holds" if any(main) else "is cited" if any(o.verdict == "cited" for o in main) else "only defines"
    if any(outcome.step.statement.kind == "deduction" for outcome in section.headlines):
        holds = "follows from its premises"
    undecided = sum(outcome.verdict == "unknown" for outcome in section.claims)
    gaps = (
        f"{counted(undecided, 'step')} {'is' if undecided == 1 else 'are'} open"
        if undecided
        else "it rests on an open step"
    )
    return {
        "false": "does not hold as printed",
        "broken": f"{holds}, but its printed proof is broken" if sound else "is not established: its proof is broken",
        "open": f"{holds}, but {gaps}" if sound else f"is not fully checked: {gaps}",
        "cited": f"{holds}, from what it cites" if any(main) else holds,
        "holds": holds,
    }[section.standing]


def tally(outcomes: list[Outcome]) -> str:
    counts: Counter[str] = Counter(outcome.verdict for outcome in outcomes)
    order = ("proved", *FAULTY, "unknown", "cited", "definition")
    parts = [counted(counts[v], v) if v == "definition" else f"{counts[v]} {v}" for v in order if v in counts]
    return ", ".join(parts)


def overall(run: Run) -> str:
    """The summary's first line."""
    sections = [section for section in run.sections if section.claims]
    false, broken = ([each.name for each in sections if each.standing == kind] for kind in ("false", "broken"))
    if len(sections) == 1 and not (run.errors and sections[0].standing in ("holds", "cited")):
        return f"{sections[0].name} {standing(sections[0])}.{' The proof does not hold as printed.' * bool(broken)}"
    if false:
        more = f" The proof{'s' * (len(broken) > 1)} of {len(broken)} more {'are' if broken[1:] else 'is'} broken."
        return f"{listed(false, 4)} {'do' if false[1:] else 'does'} not hold as printed.{more * bool(broken)}"
    if broken:
        proofs, verb = ("proofs", "do") if broken[1:] else ("proof", "does")
        return f"The {proofs} of {listed(broken, 4)} {verb} not hold as printed."
    if run.errors or not sections or any(section.standing == "open" for section in sections):
        return "Nothing is refuted, but not everything is checked."
    cited = any(section.standing == "cited" for section in sections)
    return f"All {len(sections)} results hold{', from what they cite' * cited}."
