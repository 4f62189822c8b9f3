"""What else a link that fails may ordinarily mean."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from proofcheck.reading.documents import Given
from proofcheck.reading.latex.setting import Reading
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import NUMBER, Nodes
from proofcheck.scan.caution import decimals
from proofcheck.scan.checks import Check, check_of, given_text
from proofcheck.terms import INT, OO, ZERO, Limit, Obligation, Term, is_whole, make, num, substitute, subterms, var

MOST_LAPSED = 3
RELATIVE_ROUNDING = Fraction(1, 100)
"""How far a product or sum of rounded decimals may be from its rounded value."""
SMALL = ("epsilon", "varepsilon", "delta", "eta", "h")
_COUNTERS = tuple("dijkmnN")


def other_readings(check: Check) -> Iterator[tuple[str, Obligation]]:
    """Ordinary readings of a false link, each as an obligation that would save it."""
    link, obligation = check.link, check.obligation
    if not obligation or not link.reading:
        return
    if link.setting.log_base is None and re.search(r"\\log(?!_)", link.latex):
        for base in (2,) if obligation.variables else (2, 10):
            try:
                claim = link.read(replace(link.setting, log_base=num(base))).term
            except LatexError:
                continue
            claim = substitute(claim, {var(variable.name): variable for variable in obligation.variables})
            yield f"log is to base {base}", replace(obligation, claim=claim)
            yield from ((f"log is to base {base}, and {why}", each) for why, each in _rounded(check, claim))
    yield from _rounded(check, obligation.claim)
    yield from _with_lapsed(check)
    yield from _with_habits(check, obligation)
    numerals = [node for node in subterms(obligation.claim) if node.op == "num"]
    if not obligation.variables and numerals and all(re.fullmatch("[01]{1,64}", str(each.value)) for each in numerals):
        binary = {each: num(int(str(each.value), 2)) for each in numerals}
        yield "the numerals are binary", Obligation(substitute(obligation.claim, binary))


def _with_lapsed(check: Check) -> Iterator[tuple[str, Obligation]]:
    for givens in check.link.lapsed[:MOST_LAPSED]:
        if obligation := check_of(check.link, (*check.givens, *givens)).obligation:
            yield f"{', '.join(map(given_text, givens))}, as on line {givens[0].place.line}", obligation


def _with_habits(check: Check, obligation: Obligation) -> Iterator[tuple[str, Obligation]]:
    """Authors leave unsaid that n is an integer, and say only in words that it is large."""
    free = obligation.claim.free
    counters = [v for v in free if v.sort != INT and v.name.partition("_")[0] in _COUNTERS]
    givens = [Given(Reading(is_whole(v)), check.link.place, "text") for v in counters]
    if givens and (whole := check_of(check.link, (*check.givens, *givens)).obligation):
        yield " and ".join(f"{v} is an integer" for v in counters), whole
    for variable in free[:2] if check.link.eventual and not obligation.limit else ():
        is_small = variable.name in SMALL and variable.sort != INT
        limit = Limit(variable, ZERO, "+") if is_small else Limit(variable, OO)
        fixed = tuple(sorted(v.name for v in obligation.variables if v is not variable))
        yield f"{variable} is {'small' if is_small else 'large'}", replace(obligation, limit=limit, fixed=fixed)


def _rounded(check: Check, claim: Term) -> Iterator[tuple[str, Obligation]]:
    if claim.op != "eq" or claim.free:
        return
    items = [*check.link.left.items, *check.link.right.items]
    distance = make("abs", claim.args[0] - claim.args[1])
    for side, nodes in zip(claim.args, items, strict=False):
        if (unit := _last_place(nodes)) is not None and side.free == ():
            other = claim.args[side is claim.args[0]]
            if unit is not num(1) or other.sort.name != "int":
                yield "the number is rounded", Obligation(distance < unit)
    if len(decimals(items)) > 1:
        yield "the decimals are rounded", Obligation(distance <= RELATIVE_ROUNDING * make("abs", claim.args[1]))


def _last_place(nodes: Nodes) -> Term | None:
    """One unit in the last place of `0.25`, `-3` or `1.5 \\times 10^{-3}`."""
    nodes = nodes[1:] if nodes[0].head == "-" else nodes
    if not nodes or nodes[0].head != NUMBER or not nodes[0].is_plain:
        return None
    unit = Fraction(1, 10 ** len(nodes[0].text.partition(".")[2]))
    if len(nodes) == 1:
        return num(unit)
    power = "".join(node.text or node.head for node in nodes[-1].sup or ())
    if len(nodes) == 3 and nodes[1].head in ("\\times", "\\cdot") and nodes[2].text == "10":
        return num(unit) * num(10) ** int(power) if re.fullmatch(r"-?\d{1,6}", power) else None
    return None
