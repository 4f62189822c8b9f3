"""Reasons why a counterexample to a link, as it is read, may be none to the manuscript."""

import re
from itertools import pairwise
from typing import Literal

from proofcheck.reading.documents import Link
from proofcheck.reading.latex.factors import BRACKETS_DOUBT
from proofcheck.reading.latex.names import name_of
from proofcheck.reading.latex.setting import NUMBER_KIND, Quantity
from proofcheck.reading.latex.tree import NUMBER, Node, Nodes, canonical, is_symbol, walk
from proofcheck.reading.latex.vocabulary import BINDERS
from proofcheck.scan.checks import Check, sides_of, whole_variable
from proofcheck.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    conjuncts,
    exp,
    num,
    subterms,
    var,
    variables,
)

Likeness = Literal["alike", "overlapping", "none"]
"""Sides are "alike" if they have the same variables, or a condition in the sentence ties the others together."""
NUMERALS_DOUBT = "a relation between two numerals may be a contradiction or a convention"
_COORDINATES = (*"stuvxyz", "theta", "mu", "omega")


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
    if link.reading and link.reading.term.op == "tends" and link.relation and link.relation.head == "=":
        return "alike"  # An explicit limit.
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
    if link.reading.term.op == "eq" and any(map(_depends_on_parity, subterms(*sides))):
        return "overlapping" if left & right else "none"
    if left == right or (left and right and left ^ right <= tied):
        return "alike" if left else "none"
    if not (left and right) and _is_range_estimate(check, sides, conditions):
        return "alike"
    return "overlapping" if left & right else "none"


def _depends_on_parity(term: Term) -> bool:
    """The words "even" and "divides" are not understood."""
    return bool(term.free) and (term.op in ("floor", "ceil") or (term.op == "pow" and term.args[0] is num(-1)))


def _is_range_estimate(check: Check, sides: tuple[Term, Term], conditions: list[tuple[Term, ...]]) -> bool:
    """Is this like "for all 0 < q < 1, q(1-q) < 1/4": a bound on an expression, where its sentence gives the range?"""
    free = variables(*sides)
    is_bound = check.link.relation is not None and check.link.relation.head in ("<", "\\le", ">", "\\ge")
    is_solved = any(side.op in ("var", "abs") for side in sides)
    return is_bound and not is_solved and not check.quantities and all((v,) in conditions for v in free)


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


def between_numerals(check: Check) -> bool:
    sides = sides_of(check.link.reading) if check.link.reading else None
    return sides is not None and all(side.op == "num" for side in sides)


def plain_excuse(check: Check) -> str:
    """Why false arithmetic may be meant, where that takes no calculation."""
    link = check.link
    sides = sides_of(link.reading) if link.reading else None
    if link.doubts or link.continued:
        return link.doubts[0] if link.doubts else "its left side is taken from an earlier display"
    if between_numerals(check) and not (link.in_chain and link.formula.display):
        return NUMERALS_DOUBT
    nodes = list(subterms(*sides or ()))
    if any(node.op in ("sin", "cos", "tan") and node.args[0].op == "num" and node.args[0].value > 9 for node in nodes):
        return "the angle may be in degrees"
    if nodes and all(node.op in ("add", "neg") or node in (ZERO, ONE) for node in nodes):
        return "sums of 0 and 1 are often not those of the real numbers"
    written = [node for item in (*link.left.items, *link.right.items) for node in walk(item)]
    if any(node.head == "\\%" for node in written):
        return "a percentage may be rounded, or of something else"
    if any(map(_may_be_string, written)):
        return "the digits may be a string"
    if link.reading and BRACKETS_DOUBT in link.reading.doubts:
        return BRACKETS_DOUBT
    return "e or pi may be a variable" if sides and _names_a_variable(check, sides) else ""


def _may_be_string(node: Node) -> bool:
    """As in `0110`, `1^3` or `|101|`."""
    if node.head == "||":
        return bool(re.fullmatch("[01]{2,}", canonical(node.args[0])))
    return node.head == NUMBER and bool(re.fullmatch("0[01]+", node.text) or (node.sup and node.text in "01"))


def symbolic_excuse(check: Check) -> str:
    """Why a link with variables may not be about real numbers, or not be asserted."""
    link = check.link
    if link.doubts:
        return link.doubts[0]
    pairs = _neighbours(link)
    is_integral = any(node.head in BINDERS for item in (*link.left.items, *link.right.items) for node in walk(item))
    has_differential = not is_integral and any(one == "d" and other in _COORDINATES for one, other in pairs)
    return "d may be a differential" if has_differential and link.setting.kinds.get("d") != NUMBER_KIND else ""


def swapped_factors(check: Check) -> str:
    """Two capitals that stand side by side in both orders. Only an author who means matrices writes `AB = BA`."""
    link = check.link
    known = {v.name for given in check.givens for v in given.reading.term.free if given.reading.term.op != "eq"}
    pairs = _neighbours(link)
    for pair in pairs:
        unknown = all(name not in known and link.setting.kinds.get(name) != NUMBER_KIND for name in pair)
        if pair[0] != pair[1] and pair[::-1] in pairs and unknown and not any(name[0].islower() for name in pair):
            return " and ".join(f"`{name}`" for name in pair)
    return ""


def _neighbours(link: Link) -> dict[tuple[str, str], None]:
    """The names that the link writes side by side."""
    items = [*link.left.items, *link.right.items]
    rows = [*items, *(part for item in items for node in walk(item) if node.head == "()" for part in node.args)]
    pairs = (pair for row in rows for pair in pairwise(row) if all(map(is_symbol, pair)))
    return dict.fromkeys((name_of(one), name_of(other)) for one, other in pairs)


def _names_a_variable(check: Check, sides: tuple[Term, Term]) -> bool:
    """As in `2e = 12`, or wherever the text has used the letter for something else."""
    link = check.link
    for name, constant in (("e", exp(1)), ("pi", PI)):
        having = [side for side in sides if constant in subterms(side)]
        is_linear = all(node is constant or node.op in ("num", "add", "neg", "mul") for node in subterms(*having))
        is_counting = len(having) == 1 and is_linear and not decimals([*link.left.items, *link.right.items])
        if having and (is_counting or name in link.setting.kinds):
            return True
    return False


def decimals(items: list[Nodes]) -> list[str]:
    return [node.text for item in items for node in walk(item) if node.head == NUMBER and "." in node.text]
