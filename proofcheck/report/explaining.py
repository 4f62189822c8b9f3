"""One outcome at length: its proof, or its counterexample step by step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from proofcheck.claims.deciding import Evidence
from proofcheck.claims.outcomes import Outcome, Run
from proofcheck.claims.steps import Step
from proofcheck.kernel import Counterexample, Trace, judge
from proofcheck.report import wording
from proofcheck.report.finding import setting_of
from proofcheck.report.narration import axioms_of, narrate
from proofcheck.report.notation import abbreviations, along_family, definitions_in_use, fold, folded, value_at
from proofcheck.report.pointfree import pointfree, told
from proofcheck.report.terminal import Page, clipped, listed
from proofcheck.terms import NUMERIC, Term, rational_value, show, subterms
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.printing import SYMBOLS
from proofcheck.terms.term import is_binder

MOST_LINES = 80
LONGEST_TERM = 300
ENGINES = {
    "z3": "z3's `unsat`, on polynomial arithmetic",
    "sympy": "sympy's exact arithmetic on rational functions",
    "Arb": "Arb's enclosures of real numbers",
    "FLINT": "FLINT's exact arithmetic on polynomials",
}


def explanation_text(outcome: Outcome, run: Run, *, located: bool = True, full: bool = False) -> str:
    page, step, evidence = Page(), outcome.step, outcome.answer.evidence
    finding = wording.finding_of(outcome, run)
    page.finding(finding if located else replace(finding, id=step.text, formula="", file=""))
    if step.setting:
        page.heading("Given")
        _given(page, outcome, run)
    if evidence:
        trace = judge(*evidence).trace
        if outcome.counterexample:
            page.heading("Counterexample")
            shown = run.outcomes[outcome.refuted_through].step if outcome.refuted_through else step
            for line in evaluation(evidence, outcome.counterexample, shown):
                page.write(line, indent=2)
        else:
            page.heading("Proof" if outcome.verdict != "vacuous" else "The contradiction")
            _proof(page, trace, step, full)
        page.heading("What is trusted")
        _trusted(page, trace, outcome)
    if step.rests_on:
        page.heading("The printed proof")
        page.write(f"It rests on {listed(step.rests_on)}.", indent=2)
        if outcome.broken_by:
            page.write(f"But {wording.breaks(outcome, run)}.", "yellow", indent=2)
        if outcome.cites:
            page.write(f"It cites {listed(outcome.cites)}.", indent=2)
    return str(page)


def _given(page: Page, outcome: Outcome, run: Run) -> None:
    step, before = outcome.step, len(page.lines)
    for tag, text in givens(outcome, run):
        page.note(tag, text)
    for convention in step.details.context.conventions:
        page.note("reading", convention.text)
    if len(page.lines) == before:
        page.write("Nothing: the claim is made for all real values.", indent=2)


def givens(outcome: Outcome, run: Run) -> Iterator[tuple[str, str]]:
    """What the claim is made under, as the author wrote it."""
    step, context = outcome.step, outcome.step.details.context
    if step.obligation and (whole := [v.name for v in step.obligation.variables if v.sort.name == "int"]):
        yield "integer", ", ".join(whole)
    yield from (("assume", each.text) for each in context.assumptions)
    yield from (("let", f"{each.id} = {each.text}") for each in definitions_in_use(step))
    if step.statement.kind == "deduction":
        yield from (("premise", f"{folded(each.formula, step)}  ({each.id})") for each in step.premises)
    used = [each for each in step.using if each.id in outcome.answer.used]
    yield from (
        ("using", f"{folded(each.formula, step)}  ({each.id}, {run.outcomes[each.id].verdict})") for each in used
    )


def _proof(page: Page, trace: Trace, step: Step, full: bool) -> None:
    def said(word: str | Term) -> str:
        if isinstance(word, str):
            return word
        return clipped(told(pointfree(fold(word, step))), 10**6 if full else LONGEST_TERM)

    lines = narrate(trace) if full or step.obligation is None else narrate(trace, step.obligation.claim)
    # A long proof loses its innermost steps first.
    deepest = max((line.depth for line in lines), default=0)
    while not full and deepest and sum(line.depth <= deepest for line in lines) > MOST_LINES:
        deepest -= 1
    kept = [line for line in lines if line.depth <= deepest]
    for line in kept:
        page.write("".join(map(said, line.words)), lead="- ", lead_style="dim", indent=2 + 2 * min(line.depth, 12))
    if len(kept) < len(lines):
        page.write(f"{len(lines) - len(kept)} inner steps are left out; `explain --full` shows them.", "dim", indent=2)


def _trusted(page: Page, trace: Trace, outcome: Outcome) -> None:
    rules = list(dict.fromkeys(str(step["rule"]) for _, _, step in trace.steps))
    items = ["the reading of the formulas above", "the kernel" + (f" (rules: {', '.join(rules)})" if rules else "")]
    items += [ENGINES.get(name, name) for name in trace.engines]
    items += [f"[{name}] {words.replace('`', '')}" if words else name for name, words in axioms_of(trace).items()]
    items += [f"{id}, as cited" for id in outcome.assumes]
    for item in items:
        page.write(item, lead="- ", lead_style="dim", indent=2)
    if outcome.sampling and outcome.sampling.inside and outcome.verdict == "proved" and not outcome.sampling.failure:
        found = outcome.sampling
        page.write(
            f"Apart from that, {found.inside} of {found.draws} draws met the assumptions, and none failed.", indent=2
        )


def evaluation(evidence: Evidence, found: Counterexample, step: Step) -> Iterator[str]:
    """The counterexample, in sentences that a reader can check by hand."""
    obligation = evidence.obligation
    yield f"Take {setting_of(found)}." if found.values else "The claim has no variables."
    if found.kind == "point":
        yield from (f"The assumption {folded(p, step)} holds: {_at(p, found)}." for p in obligation.premises)
    elif obligation.assumptions:
        yield f"The kernel confirms that this meets each of the assumptions{', eventually' * (found.kind == 'family')}."
    if found.kind == "family" and found.culprit is not None:
        yield f"The claim needs {folded(found.culprit, step)}, which becomes {show(along_family(found))}."
    elif found.culprit is not None:
        value_of = partial(value_at, point=found) if found.kind == "point" else _in_model(evidence, found)
        named = set(abbreviations(step).values())
        for part in subterms(*found.culprit.args, enter=lambda node: node.sort in NUMERIC and not is_binder(node)):
            worth_a_line = part.args and part.sort in NUMERIC and part.op != "neg" and rational_value(part) is None
            if (
                worth_a_line
                and len(folded(part, step)) < LONGEST_TERM
                and (value := value_of(part))
                and value != folded(part, step)
            ):
                spelled = f"{show(part)} = " if part in named and found.kind == "point" else ""
                yield f"{folded(part, step)} = {spelled}{value}"
    yield f"So {found.outcome}."


def _in_model(evidence: Evidence, found: Counterexample) -> Callable[[Term], str]:
    """Prints a term's value in the model; nothing if it has none."""
    from proofcheck.kernel.constants import Undecided
    from proofcheck.kernel.measure.models import spaces_of
    from proofcheck.kernel.measure.models.cells import Undefined
    from proofcheck.kernel.measure.models.evaluation import Model
    from proofcheck.kernel.points import describe

    obligation, certificate = evidence
    sizes = {sort: certificate["sizes"][space_name(sort)] for sort in spaces_of(obligation)}
    model = Model(sizes, {variable: found.values[variable.name] for variable in obligation.variables})

    def value_of(term: Term) -> str:
        with suppress(Undecided, Undefined):
            return describe(model.value(term, {}).term()) if set(term.free) <= set(model.values) else ""
        return ""

    return value_of


def _at(formula: Term, point: Counterexample) -> str:
    """A formula with the value of each side in its place."""
    if formula.op in SYMBOLS:
        left, right = (value_at(side, point) or show(side) for side in formula.args)
        return f"{left} {SYMBOLS[formula.op]} {right}"
    if formula.op in ("and", "or", "implies", "iff"):
        parts = [_at(part, point) if part.op in SYMBOLS else f"({_at(part, point)})" for part in formula.args]
        return f" {formula.op} ".join(parts)
    return f"not ({_at(formula.args[0], point)})" if formula.op == "not" else show(formula)
