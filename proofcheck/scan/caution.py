"""Reasons why a counterexample to a link, as it is read, may be none to the manuscript."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from proofcheck.reading.latex.factors import BRACKETS_DOUBT
from proofcheck.reading.latex.setting import Quantity
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import NUMBER, Nodes, walk
from proofcheck.scan.checks import Check, sides_of, whole_variable
from proofcheck.terms import ONE, PI, ZERO, Obligation, Term, conjuncts, exp, make, num, subterms, var, variables

Likeness = Literal["alike", "overlapping", "none"]
"""Sides are "alike" if they have the same variables, or a condition in the sentence ties the others together."""
RELATIVE_ROUNDING = Fraction(1, 100)
"""How far a product or sum of rounded decimals may be from its rounded value."""


def bound_quantities(check: Check) -> list[Quantity]:
    """Those to which a counterexample may not give just any value.

    The author's comments about a quantity are taken to be all that matters of it.
    """
    stated = {v for given in check.givens if given.origin == "comment" for v in given.reading.term.free}
    sides = sides_of(check.link.reading) if check.link.reading else None
    names = (
        {re.sub(r"[_'^].*", "", v.name).lstrip("\\") for v in check.obligation.variables} if check.obligation else ()
    )

    inside = {each.variable: set(each.stems) for each in check.quantities}

    def is_free(each: Quantity) -> bool:
        own = inside[each.variable]
        if each.kind == "special" or (each.kind == "standard" and not own):
            return False
        if each.variable in stated:
            return True
        kin = [other for other in check.quantities if other is not each and inside[other.variable] & own]
        if each.kind == "size":
            return bool(own) and not kin and not any(stem.lstrip("\\") in names for stem in own)
        on_both_sides = sides is not None and all(each.variable in side.free for side in sides)
        unrelated = bool(each.arguments) or not any(other.head == each.head for other in kin)
        return each.kind == "call" and on_both_sides and unrelated

    return [each for each in check.quantities if not is_free(each)]


def likeness(check: Check) -> Likeness:
    """How much the link looks like a step of a calculation, by what its two sides have in common."""
    link, obligation = check.link, check.obligation
    if not link.reading or not obligation or not (sides := sides_of(link.reading)) or link.reading.term.op == "ne":
        return "none"
    equations = [given for given in check.givens if given.reading.term.op == "eq"]
    values = {given.reading.term.args[0]: given.reading.term.args[1] for given in equations}
    defined = [given.reading.term.args[0] for given in equations if given.origin in ("definition", "comment")]
    left, right = ({*_unfolded(side, values)} for side in sides)
    if link.reading.term.op == "eq" and any(side.op == "var" and side not in defined for side in sides):
        return "none"
    if var("i") in left and not check.givens:
        return "none"  # It may be the imaginary unit.
    own = (given.reading.term for given in check.givens if given.origin == "formula")
    conditions = [part.free for part in conjuncts(*own) if part.op != "ne"]
    tied = {variable for free in conditions if len(free) > 1 or left & right for variable in free}
    if left == right or (left and right and left ^ right <= tied):
        return "alike" if left else "none"
    return "overlapping" if left & right else "none"


def _unfolded(term: Term, values: dict[Term, Term]) -> tuple[Term, ...]:
    found = term.free
    for _ in values:
        found = variables(*(values.get(variable, variable) for variable in found))
    return found


def has_stated_ranges(check: Check) -> bool:
    """Does the text bound each of the link's variables, or define it by ones that it bounds?"""
    parts = conjuncts(*(given.reading.term for given in check.givens))
    bounded = {variable for part in parts if part.op in ("lt", "le", "gt", "ge") for variable in part.free}
    sizes = {each.variable for each in check.quantities if each.kind == "size"}
    values = {part.args[0]: part.args[1] for part in parts if part.op == "eq" and not whole_variable(part)}
    free = _unfolded(check.link.reading.term, values) if check.link.reading else ()
    return bool(bounded) and (bounded | sizes).issuperset(free)


def plain_excuse(check: Check) -> str:
    """Why false arithmetic may be meant, where that takes no calculation."""
    link = check.link
    sides = sides_of(link.reading) if link.reading else None
    if link.doubts or link.continued:
        return link.doubts[0] if link.doubts else "its left side is taken from an earlier display"
    if sides and all(side.op == "num" for side in sides):
        return "a relation between two numerals is usually a contradiction or a convention"
    nodes = list(subterms(*sides or ()))
    if any(node.op in ("sin", "cos", "tan") and node.args[0].op == "num" and node.args[0].value > 9 for node in nodes):
        return "the angle may be in degrees"
    if nodes and all(node.op in ("add", "neg") or node in (ZERO, ONE) for node in nodes):
        return "sums of 0 and 1 are often not those of the real numbers"
    if link.reading and BRACKETS_DOUBT in link.reading.doubts:
        return BRACKETS_DOUBT
    return "e or pi may be a variable" if sides and _names_a_variable(check, sides) else ""


def _names_a_variable(check: Check, sides: tuple[Term, Term]) -> bool:
    """As in `2e = 12`, or wherever the text has used the letter for something else."""
    link = check.link
    for name, constant in (("e", exp(1)), ("pi", PI)):
        having = [side for side in sides if constant in subterms(side)]
        is_linear = all(node is constant or node.op in ("num", "add", "neg", "mul") for node in subterms(*having))
        is_counting = len(having) == 1 and is_linear and not _decimals([*link.left.items, *link.right.items])
        if having and (is_counting or name in link.setting.kinds):
            return True
    return False


def other_readings(check: Check) -> Iterator[tuple[str, Obligation]]:
    """Ordinary readings of false arithmetic, each as an obligation that would save it."""
    link, obligation = check.link, check.obligation
    if not obligation or not link.reading:
        return
    if link.setting.log_base is None and "\\log" in link.latex:
        for base in (2, 10):
            try:
                claim = link.read(replace(link.setting, log_base=num(base))).term
            except LatexError:
                continue
            yield f"log is to base {base}", replace(obligation, claim=claim)
            yield from ((f"log is to base {base}, and {why}", each) for why, each in _rounded(check, claim))
    yield from _rounded(check, obligation.claim)


def _rounded(check: Check, claim: Term) -> Iterator[tuple[str, Obligation]]:
    if claim.op != "eq":
        return
    items = [*check.link.left.items, *check.link.right.items]
    distance = make("abs", claim.args[0] - claim.args[1])
    for side, nodes in zip(claim.args, items, strict=False):
        if (unit := _last_place(nodes)) is not None and side.free == ():
            other = claim.args[side is claim.args[0]]
            if unit is not num(1) or other.sort.name != "int":
                yield "the number is rounded", Obligation(distance < unit)
    if len(_decimals(items)) > 1:
        yield "the decimals are rounded", Obligation(distance <= RELATIVE_ROUNDING * make("abs", claim.args[1]))


def _decimals(items: list[Nodes]) -> list[str]:
    return [node.text for item in items for node in walk(item) if node.head == NUMBER and "." in node.text]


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
