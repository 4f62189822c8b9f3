"""What a worker does for one link: decide it, then ask what could be missing."""

from dataclasses import dataclass, field, replace
from typing import Literal

from proofcheck.claims.cache import Cache
from proofcheck.claims.deciding import FALSE_VERDICTS, Answer, Task, answer
from proofcheck.scan.caution import Likeness
from proofcheck.scan.checks import is_asymptotic
from proofcheck.scan.readings import SMALL
from proofcheck.terms import (
    INT,
    OO,
    ZERO,
    Assumption,
    Limit,
    Obligation,
    Term,
    conj,
    conjuncts,
    make,
    negate,
    show,
    substitute,
    variables,
)

Status = Literal["error", "proved", "suspect", "needs context", "undecided", "not read", "skipped"]
MOST_ATTEMPTS = 16
_STRICT = {"le": "lt", "ge": "gt"}
_LARGE = ("n", "N", "T", "x", "X", "m", "k", "t")


@dataclass(frozen=True)
class Question:
    obligation: Obligation
    marked: bool = False
    """Nothing can be missing from its assumptions."""
    from_comments: Obligation | None = None
    """The same without what the text assumes, if that differs."""
    naturals: tuple[Term, ...] = ()
    """Variables in N, which may be meant to start at 1."""
    bound: tuple[str, ...] = ()
    """Quantities that are not free to take the values of a counterexample."""
    excuse: str = ""
    """Why it may not be asserted as read."""
    doubt: str = ""
    """Why it may be read otherwise."""
    readings: tuple[tuple[str, Obligation], ...] = ()
    likeness: Likeness = "none"
    ranged: bool = False
    in_chain: bool = False
    seconds: float = 1
    cache: Cache = field(default_factory=Cache)


@dataclass(frozen=True)
class Result:
    status: Status
    answer: Answer = field(default_factory=Answer)
    """The kernel's verdict on the link as read, which `reason` may qualify."""
    reason: str = ""
    would_do: str = ""
    """An assumption under which it is proved."""
    without_text: bool = False
    """The assumptions from the text contradict each other, and were left out."""


def inquire(question: Question) -> Result:
    found = _ask(question, question.obligation)
    if found.verdict == "vacuous" and question.from_comments:
        alone = replace(question, obligation=question.from_comments, from_comments=None, ranged=False)
        reason = "the assumptions in the text contradict each other"
        return replace(inquire(replace(alone, excuse=question.excuse or reason, marked=False)), without_text=True)
    if found.verdict == "unknown" and (unfolded := _unfolded(question.obligation)):
        found = again if (again := _ask(question, unfolded)).verdict == "proved" else found
    if found.verdict == "proved":
        return Result("proved", found)
    if found.verdict == "vacuous":
        return Result("error", found, "the assumptions in the comments contradict each other")
    if question.marked:
        return _marked(question, found)
    if not question.obligation.variables and found.verdict != "unknown":
        return _arithmetic(question, found)
    is_order = is_asymptotic(question.obligation.claim) and not question.obligation.limit
    if question.likeness == "none" or (question.likeness == "overlapping" and question.obligation.layer != "pointwise"):
        return Result("undecided" if found.verdict == "unknown" else "needs context", found)
    result = _order(question, found) if is_order else _step(question, found)
    return _saved(question, found) or result if result.status == "suspect" else result


def _saved(question: Question, found: Answer) -> Result | None:
    """A step that holds with another base of the logarithm, or under an earlier condition, is no suspect."""
    for reading, obligation in question.readings:
        if _ask(question, _assuming(obligation, *_positive(obligation))).verdict == "proved":
            return Result("needs context", found, would_do=reading)
    return None


def _ask(question: Question, obligation: Obligation) -> Answer:
    found = answer(Task(obligation, question.seconds, question.cache))
    return replace(found, side_evidence=(), own=None)


def _assuming(obligation: Obligation, *facts: Term) -> Obligation:
    known = conjuncts(*obligation.premises)
    added = [Assumption(f"b{i}", fact) for i, fact in enumerate(facts) if fact not in known]
    return replace(obligation, assumptions=(*obligation.assumptions, *added))


def _marked(question: Question, found: Answer) -> Result:
    if found.verdict == "unknown":
        return Result("undecided", found)
    if question.naturals:
        positive = [variable >= 1 for variable in question.naturals]
        if (found := _ask(question, _assuming(question.obligation, *positive))).verdict not in FALSE_VERDICTS:
            would_do = show(conj(*positive)) if found.verdict == "proved" else ""
            return Result("needs context" if would_do else "undecided", Answer(), "N may start at 1", would_do)
    if question.bound:
        names = ", ".join(question.bound[:3])
        return Result("suspect", found, f"does not follow from these assumptions alone, with {names} left free")
    if found.verdict == "undefined" and question.doubt:
        return Result("suspect", found, question.doubt)
    return Result("error", found, "marked as a claim")


def _arithmetic(question: Question, found: Answer) -> Result:
    if found.verdict == "undefined" or question.excuse:
        return Result("needs context", found, question.excuse or "it may rest on a convention")
    for reading, obligation in question.readings[:MOST_ATTEMPTS]:
        if (verdict := _ask(question, obligation).verdict) not in FALSE_VERDICTS:
            return Result("needs context", found, would_do=reading if verdict == "proved" else "")
    return (
        Result("suspect", found, question.doubt)
        if question.doubt
        else Result("error", found, "the arithmetic is false")
    )


def _defined(obligation: Obligation) -> dict[Term, Term]:
    return {each.args[0]: each.args[1] for each in obligation.premises if each.op == "eq" and each.args[0].op == "var"}


def _unfolded(obligation: Obligation) -> Obligation | None:
    """The same with each defined name of the claim replaced by its value, which the search often finds easier."""
    claim, values = obligation.claim, _defined(obligation)
    if obligation.layer != "pointwise":
        return None
    for _ in range(min(len(values), 3)):
        claim = substitute(claim, {v: value for v, value in values.items() if v.sort == value.sort or v.sort != INT})
    return None if claim is obligation.claim else replace(obligation, claim=claim)


def _positive(obligation: Obligation) -> list[Term]:
    """That each variable of the claim is positive, and each that defines one of them."""
    known, values = conjuncts(*obligation.premises), _defined(obligation)
    wanted = variables(obligation.claim, *(values[v] for v in obligation.claim.free if v in values))
    return [v > 0 for v in wanted if (v > 0) not in known and make("lt", 0, v) not in known]


def _step(question: Question, found: Answer) -> Result:
    """A step is suspect if it still fails for positive values, and either never holds or fails on its stated range."""
    obligation, positive = question.obligation, _positive(question.obligation)
    quiet = Result("undecided" if found.verdict == "unknown" else "needs context", found, question.excuse)
    if positive:
        narrowed = _ask(question, stronger := _assuming(obligation, *positive))
        if narrowed.verdict == "proved":
            return Result("needs context", found, would_do=", ".join(map(show, positive)))
        if narrowed.verdict != "vacuous":
            obligation, found = stronger, narrowed
    claim = obligation.claim
    if found.verdict != "refuted" or question.excuse:
        return quiet
    if obligation.limit:
        is_settled = all(v is obligation.limit.variable for v in obligation.variables)
        return Result("suspect", found, "it fails along the limit") if is_settled else quiet
    # Equality at one point, as at x = y, does not make a reversed inequality right.
    opposite = _ask(question, replace(obligation, claim=negate(make(_STRICT.get(claim.op, claim.op), *claim.args))))
    if opposite.verdict == "proved" or (opposite.samples_held and claim.op != "eq" and question.likeness == "alike"):
        return Result("suspect", found, "it looks like a rewriting step, and fails for positive values")
    if question.likeness != "alike":
        return quiet
    if claim.op == "eq" and question.in_chain and not question.bound:
        return Result("suspect", found, "it looks like a rewriting step, and is no identity")
    if question.ranged and not question.bound:
        return Result("suspect", found, "it fails within the ranges that the text gives")
    parameters = [v for v in claim.free if v.name.isidentifier() and v not in _defined(obligation)]
    for least in (1, 4) if 0 < len(parameters) <= 3 else ():
        bounds = [v <= 1 if v.name in SMALL else v >= least for v in parameters]
        if _ask(question, _assuming(obligation, *bounds)).verdict == "proved":
            others = [each for each in positive if each.args[0] not in parameters or each.args[0].name in SMALL]
            return replace(quiet, would_do=", ".join(map(show, [*bounds, *others])))
    return quiet


def _order(question: Question, found: Answer) -> Result:
    """The text rarely says what tends where. Try the usual variables, with all others fixed."""
    obligation = _assuming(question.obligation, *_positive(question.obligation))
    present = obligation.claim.free
    usual = [v for name in (*_LARGE, *SMALL) for v in present if v.name == name]
    quiet = Result("undecided" if found.verdict == "unknown" else "needs context", found, question.excuse)
    if not usual and len(present) != 1:
        return quiet
    variable = (usual or present)[0]
    limits = [Limit(variable, OO), Limit(variable, ZERO, "+")][:: -1 if variable.name in SMALL else 1]
    fixed = tuple(sorted(v.name for v in obligation.variables if v is not variable and not _depends(v, variable)))
    answers = []
    for limit in limits[: 1 + (len(obligation.variables) == 1)]:
        if variable.sort == INT and limit.target is ZERO:
            continue
        answers.append(_ask(question, replace(obligation, limit=limit, fixed=fixed)))
        if answers[-1].verdict == "proved":
            rest = f", with {', '.join(fixed)} fixed and positive" if fixed else ""
            return Result("needs context", found, would_do=f"{variable} -> {limit.target}{limit.side}{rest}")
    is_alone = len(obligation.variables) == 1 and bool(answers)
    if is_alone and answers[0].verdict == "refuted" and not question.excuse:
        return Result("suspect", answers[0], f"it fails as {variable} -> {limits[0].target}{limits[0].side}")
    return quiet


def _depends(sequence: Term, index: Term) -> bool:
    """Is this named like x_n or f(n)?"""
    return any(index.name in part for part in sequence.name.replace("(", "_").split("_")[1:])
