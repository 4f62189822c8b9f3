"""From a manuscript's links to obligations, with stable ids and fingerprints. Nothing is decided here."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from proofcheck.reading.documents import Document, Given, Link
from proofcheck.reading.latex.setting import Quantity, Reading
from proofcheck.terms import (
    ASYMPTOTIC,
    INT,
    NUMERIC,
    TRUE,
    Assumption,
    Limit,
    Obligation,
    Term,
    conj,
    conjuncts,
    eq,
    implies,
    show,
    substitute,
    subterms,
    var,
    variables,
)
from proofcheck.terms.codec import encode, obligation_data


@dataclass(frozen=True)
class Check:
    """A link that the text asserts. It has no obligation if it is skipped or not read."""

    link: Link
    obligation: Obligation | None = None
    givens: tuple[Given, ...] = ()
    quantities: tuple[Quantity, ...] = ()
    """What the obligation treats as variables, though the text means more by it."""

    @property
    def id(self) -> str:
        return self.link.id

    @cached_property
    def fingerprint(self) -> str:
        """The same for links with the same reading and assumptions, wherever they stand and however they are spelt."""
        data = encode(obligation_data(self.obligation)) if self.obligation else self.link.latex
        return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def checks_of(document: Document) -> list[Check]:
    """One for each claim. What only names a range, such as `x \\in \\mathbb{R}`, is none."""
    claims = (link for link in document.links if link.role == "claim")
    return [check_of(link) for link in claims if not (link.reading and link.reading.term is TRUE)]


def check_of(link: Link, givens: Sequence[Given] | None = None) -> Check:
    """The link under these assumptions, by default its own."""
    if link.reading is None or link.skip is not None:
        return Check(link)
    claim = link.reading.term
    givens = link.givens if givens is None else givens
    if not (link.limit or is_asymptotic(claim)):
        givens = [given for given in givens if not is_asymptotic(given.reading.term)]
    readings = [link.reading, *(given.reading for given in givens)]
    quantities = tuple({each.variable: each for reading in readings for each in reading.quantities}.values())
    facts = [*(given.reading.term for given in givens), *(fact for each in quantities for fact in each.facts)]
    parts = conjuncts(*facts, *(_congruences(quantities) if link.marked else ()))
    integers = {part: part.args[1] for part in parts if whole_variable(part)}
    sorts = {variable: var(variable.name, INT) for variable in integers.values()}
    stated = [part for part in parts if part not in integers]
    assumptions = tuple(Assumption(f"a{i}", substitute(part, sorts)) for i, part in enumerate(stated, 1))
    present = variables(claim, *stated)
    limit = _limit(link, present, sorts)
    is_order = limit or is_asymptotic(claim)
    fixed = {
        v.name for v in present if is_order and v.name in link.fixed and not (link.limit and v is link.limit.variable)
    }
    obligation = Obligation(substitute(claim, sorts), assumptions, limit, tuple(sorted(fixed)))
    return Check(link, obligation, tuple(givens), quantities)


def _limit(link: Link, present: Sequence[Term], sorts: dict[Term, Term]) -> Limit | None:
    """A limit in a variable that the link does not have matters only for sequences, which all else may be."""
    limit = link.limit
    if limit is None or not present:
        return None
    is_order = link.reading is not None and is_asymptotic(link.reading.term)
    if limit.variable not in present and not is_order and not any(is_asymptotic(g.reading.term) for g in link.givens):
        return None
    variable = limit.variable if limit.target.sort in NUMERIC else sorts.get(limit.variable, limit.variable)
    if variable is not sorts.get(limit.variable, limit.variable):
        return None
    return Limit(variable, substitute(limit.target, sorts), limit.side)


def is_asymptotic(term: Term) -> bool:
    return any(node.op in ASYMPTOTIC for node in subterms(term, enter=lambda node: node.sort not in NUMERIC))


def whole_variable(formula: Term) -> bool:
    """Does this say that a variable is an integer?"""
    if formula.op != "eq" or formula.args[1].op != "var":
        return False
    return formula.args[0].op == "floor" and formula.args[0].args[0] is formula.args[1]


def given_text(given: Given) -> str:
    parts = conjuncts(given.reading.term)
    if not any(map(whole_variable, parts)):
        return show(given.reading.term)
    return ", ".join(f"{part.args[1]} an integer" if whole_variable(part) else show(part) for part in parts)


def _congruences(quantities: Sequence[Quantity]) -> Iterable[Term]:
    """A function has one value at each point."""
    for one, other in combinations([each for each in quantities if each.arguments][:8], 2):
        if one.head == other.head and len(one.arguments) == len(other.arguments):
            yield implies(conj(*map(eq, one.arguments, other.arguments)), eq(one.variable, other.variable))


def sides_of(reading: Reading) -> tuple[Term, Term] | None:
    term = reading.term
    return (term.args[0], term.args[1]) if len(term.args) == 2 and term.args[0].sort in NUMERIC else None
