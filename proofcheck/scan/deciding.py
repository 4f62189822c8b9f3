"""Deciding many links at once, on the workers and through the cache."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from proofcheck.claims.cache import Cache
from proofcheck.claims.workers import Failure, Workers, backstop
from proofcheck.kernel import Verdict
from proofcheck.scan import caution
from proofcheck.scan.checks import Check, check_of, is_asymptotic, sides_of, whole_variable
from proofcheck.scan.inquiry import MOST_ATTEMPTS, Question, Result, inquire
from proofcheck.scan.readings import other_readings
from proofcheck.search import DEFAULT_SECONDS
from proofcheck.terms import conjuncts

UNMARKED_SHARE = 1 / 8
"""A link that nobody has marked gets this part of the budget: a paper has thousands, and most need context."""


class Scanned(NamedTuple):
    check: Check
    result: Result
    failure: Failure | None = None

    @property
    def verdict(self) -> Verdict:
        """What is known of the manuscript's statement. A counterexample that context may rule out leaves it unknown."""
        return self.result.answer.verdict if self.result.status in ("error", "proved") else "unknown"


def question_of(check: Check, seconds: float, cache: Cache, *, insist: bool = False) -> Question | Result:
    """The result itself where it takes no search. `insist` treats the link as marked."""
    link, obligation = check.link, check.obligation
    if link.skip is not None:
        return Result("skipped", reason=link.skip)
    if obligation is None or link.reading is None:
        return Result("not read", reason=link.error.message if link.error else "")
    marked = (link.marked or insist) and not (link.incomplete or link.rebound)
    if not marked and (loose := _unconstrained(check)):
        return Result("needs context", reason=f"nothing here says what {loose} is")
    if not marked and (swapped := caution.swapped_factors(check)):
        return Result("not read", reason=f"{swapped} are multiplied in both orders, so they may be matrices")
    comments = [given for given in check.givens if given.origin == "comment"]
    is_plain = not obligation.variables
    naturals = {
        part.args[1].name
        for g in check.givens
        if g.natural
        for part in conjuncts(g.reading.term)
        if whole_variable(part)
    }
    excuse = caution.plain_excuse(check) if is_plain else caution.symbolic_excuse(check)
    likeness = caution.likeness(check)
    may_be_suspect = not marked and not excuse and likeness != "none"
    return Question(
        obligation,
        marked,
        check_of(link, comments).obligation if len(comments) < len(check.givens) else None,
        tuple(variable for variable in obligation.variables if variable.name in naturals),
        tuple(each.variable.name for each in caution.bound_quantities(check)),
        "a comment that applies here could not be followed" if link.incomplete else excuse,
        caution.NUMERALS_DOUBT if caution.between_numerals(check) else next(iter(link.reading.doubts), ""),
        tuple(other_readings(check)) if is_plain or may_be_suspect else (),
        likeness,
        caution.has_stated_ranges(check),
        link.in_chain,
        seconds if marked or is_plain else seconds * UNMARKED_SHARE,
        cache,
    )


def _unconstrained(check: Check) -> str:
    """A side that is one variable, which nothing else mentions: the link is then a fact about that variable."""
    sides = sides_of(check.link.reading) if check.link.reading else None
    if not sides or not check.obligation:
        return ""
    mentioned = {variable.name for given in check.givens for variable in given.reading.term.free}
    signed = {each.variable for each in check.quantities if each.facts}
    for side, other in (sides, sides[::-1]):
        is_alone = side.op == "var" and side not in other.free and side.name not in mentioned
        if is_alone and (side not in signed or other.free or is_asymptotic(check.obligation.claim)):
            return side.name
    return ""


def decide_checks(
    checks: Sequence[Check],
    workers: Workers,
    cache: Cache,
    seconds: float = DEFAULT_SECONDS,
    insist: Callable[[Check], bool] = lambda _: False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Scanned]:
    """In the order given. `insist` picks the links that must hold though no comment marks them."""
    asked = [question_of(check, seconds, cache, insist=insist(check)) for check in checks]
    distinct = list(dict.fromkeys(each for each in asked if isinstance(each, Question)))
    for position, question in enumerate(distinct):
        workers.submit(position, inquire, question, seconds=backstop(question.seconds * MOST_ATTEMPTS))
    results: dict[Question, Result | Failure] = {}
    for position, value in workers.results():
        results[distinct[position]] = value
        progress(len(results), len(distinct))
    found = [results[each] if isinstance(each, Question) else each for each in asked]
    return [
        Scanned(check, Result("undecided", reason=each.message), each)
        if isinstance(each, Failure)
        else Scanned(check, each)
        for check, each in zip(checks, found, strict=True)
    ]
