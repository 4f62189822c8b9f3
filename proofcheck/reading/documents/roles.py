"""A formula's links, and which of them are claims, hypotheses and definitions."""

from typing import NamedTuple

from proofcheck.reading.documents.cues import Cue, Mood, spoken_relation
from proofcheck.reading.documents.model import Formula, Link
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.outline import Clause, Side
from proofcheck.reading.latex.statements import link_place
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import Node, is_symbol

_MOODS: dict[str, Mood] = {"if": "for", "where": "where", "some": "some", "as": "as", "note": "since"}
_NOTHING = Side(())


class Part(NamedTuple):
    """The links of one clause."""

    links: list[Link]
    cue: Cue


def parts_of(formula: Formula, cue: Cue, previous: Side | None) -> list[Part]:
    """`previous` is the last side of the display before, which this formula may continue."""
    if formula.error:
        if not any(words.ALIASES.get(token.text, token.text) in words.ALL_RELATIONS for token in formula.tokens):
            return []
        link = Link(formula, _NOTHING, None, _NOTHING, formula.place, error=formula.error)
        link.role = "claim" if cue.mood in ("asserts", "since") else "hypothesis"
        return [Part([link], cue)]
    parts: list[Part] = []
    clauses, own = formula.clauses, cue
    for i, clause in enumerate(clauses):
        if clause.qualifies:
            mood = _MOODS.get(clause.joiner) or (own.mood if clause.joiner == "and" else "some")
            own = Cue(mood, trails=any(not earlier.qualifies for earlier in clauses[:i]))
        elif clause.may_qualify and cue.mood in ("asserts", "since"):
            own = Cue("for", trails=True)
        else:
            own = cue
        following = next((later.joiner for later in clauses[i + 1 :] if later.joiner != "and"), "")
        is_premise = not clause.qualifies and following in ("implies", "iff") and own.mood in ("asserts", "since")
        links = _links(formula, clause, previous if not i else None)
        for position, link in enumerate(links):
            _set_role(link, "if" if is_premise else own.mood, position)
            link.doubts += _doubts(clauses, clause)
        if links:
            parts.append(Part(links, Cue("if") if is_premise else own))
    return parts


def _links(formula: Formula, clause: Clause, previous: Side | None) -> list[Link]:
    if not clause.relations:
        if previous and len(formula.clauses) == 1 and clause.sides and (sign := spoken_relation(formula)):
            relation = Node(sign, *formula.place)
            return [Link(formula, previous, relation, clause.sides[0], formula.place, continued=True)]
        return []
    links = []
    for i, relation in enumerate(clause.relations):
        link = Link(formula, clause.sides[i], relation, clause.sides[i + 1], link_place(clause, i))
        link.in_chain = len(clause.relations) > 1
        if not i and not link.left.items and previous and formula.display:
            link.left, link.continued = previous, True
        if not i and formula.display and link.left.items and link.left.items[0][0].head == "+":
            link.error = LatexError("this may be the rest of an earlier sum", link.place)
        if clause.fault:
            link.error = LatexError(clause.fault[0], clause.fault[1].place)
        links.append(link)
    return links


def _set_role(link: Link, mood: Mood, position: int) -> None:
    """In `let x = a = b` only the first link defines; in `let 0 < x < 1` both are hypotheses."""
    sign = link.relation.head if link.relation else ""
    first = link.formula.clauses[0].relations[:1]
    names = link.left.items and is_symbol(link.left.items[0][0])
    in_definition = any(region.kind == "definition" for region in link.formula.region.lineage)
    starts_defining = bool(first) and (first[0].head == ":=" or (first[0].head == "=" and mood in ("binds", "defines")))
    if sign in (":=", "=:") or (sign == "=" and not position and names and mood in ("binds", "defines")):
        link.role = "definition"
    elif in_definition or (mood not in ("asserts", "since") and not (position and starts_defining)):
        link.role = "hypothesis"


def _doubts(clauses: list[Clause], clause: Clause) -> tuple[str, ...]:
    joiners = {each.joiner for each in clauses}
    doubts = []
    if "or" in joiners:
        doubts.append("it is one of several alternatives")
    if joiners & {"unknown", "some"}:
        doubts.append("the formula has words or conditions that are not read")
    if any(relation.head == "\\equiv" for relation in clause.relations):
        doubts.append("it is part of a congruence")
    return tuple(doubts)
