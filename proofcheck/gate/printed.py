"""What the manuscript prints for a claim, an assumption or a definition, read in the lemma file's own terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from proofcheck.claims.sources import ClaimError
from proofcheck.gate.passages import Passage
from proofcheck.gate.strands import Strand
from proofcheck.gate.templates import fill, notation_of, with_hole
from proofcheck.gate.ties import Table
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.links import read_link
from proofcheck.reading.latex.names import is_bare_symbol, name_of
from proofcheck.reading.latex.notation import Notation
from proofcheck.reading.latex.outline import Side
from proofcheck.reading.latex.setting import NUMBER_KIND, Setting
from proofcheck.reading.latex.statements import factors_for
from proofcheck.reading.latex.tree import split
from proofcheck.reading.latex.typed import sealed_term
from proofcheck.reading.plain_measures import tidied
from proofcheck.reading.scope import Scope
from proofcheck.terms import NUMERIC, PROP, Term, TermError, conj, disj, var


@dataclass
class Reader:
    notations: dict[Table, Notation] = field(default_factory=dict)

    def formula(self, text: str, strands: Sequence[Strand], scope: Scope, known: Iterable[Term]) -> Term:
        """`text`, with what the manuscript has in place of each strand's part. Raises ReadError or TermError.

        `known` are the variables of the lemma file there.
        """
        variables = list(known)
        parts = list(dict.fromkeys(strand.tie.part for strand in strands))

        def part(number: int, inner: Scope) -> Term:
            own = [strand for strand in strands if strand.tie.part == parts[number]]
            terms = [self._term(strand, inner, variables) for strand in own]
            if terms[1:] and terms[0].sort != PROP:
                raise TermError("the manuscript gives it in two places, and both differ from the lemma file")
            # A statement must hold in each form that is printed, and under each form of its hypothesis.
            return (disj if own[0].tie.kind == "assumption" else conj)(*terms) if terms[1:] else terms[0]

        if "" in parts:
            if parts[1:]:
                raise TermError("it is tied both whole and in part, and both differ from the lemma file")
            return tidied(part(0, scope))
        for number, wanted in enumerate(parts):
            text, whole = with_hole(text, wanted, number), text
            if text == whole:
                raise ClaimError(f"`{wanted}` is not a part of `{whole}`", strands[0].tie.place)
        return tidied(fill(text, scope, part))

    def _term(self, strand: Strand, scope: Scope, known: Sequence[Term]) -> Term:
        tie = strand.tie
        if tie.notation not in self.notations:
            self.notations[tie.notation] = notation_of(tie.notation, tie.place)
        # As in a lemma file, the scope alone says whether e is Euler's number.
        kinds = dict.fromkeys(("e", *(each.name for each in known if each.sort in NUMERIC)), NUMBER_KIND)
        setting = Setting(scope, kinds, notation=self.notations[tie.notation])
        terms = [_read(passage, strand, setting) for passage in strand.passages]
        if any(term.sort != PROP for term in terms[1:]):
            raise TermError("it has become several links")
        for name in _parameters(strand) if tie.kind == "definition" else ():
            if name not in scope and name not in kinds and var(name) in terms[0].free:
                raise TermError(f"the lemma file has no parameter `{name}` here; rename it there or in the notation")
        return conj(*terms) if terms[1:] else terms[0]


def _parameters(strand: Strand) -> list[str]:
    """The `u` of `g(u) := u^2`."""
    links = [passage.link for passage in strand.passages[:1] if passage.link]
    heads = (item for link in links for item in (link.right if strand.side == "left" else link.left).items)
    lists = (head[-1].args[0] for head in heads if head[-1].head == "()")
    return [name_of(part[0]) for nodes in lists for part in split(nodes, ",") if is_bare_symbol(part)]


def _read(passage: Passage, strand: Strand, setting: Setting) -> Term:
    link, factors = passage.link, factors_for(passage.formula.nodes, setting, passage.formula.usage)
    if passage.formula.error:
        raise passage.formula.error
    if passage.clause and passage.clause.fault:
        raise ReadError(passage.clause.fault[0])
    if link is None or link.relation is None:
        term = factors.term(passage.expression)
    elif side := strand.side:
        items = (link.left if side == "left" else link.right).items
        if len(items) != 1:
            raise ReadError(f"its {side} side is not one term")
        term = factors.term(items[0])
    else:
        item = strand.tie.item
        left = Side(link.left.items[item - 1 : item]) if item else link.left
        term = read_link(left, link.relation, link.right, factors)
    reading = factors.reading(term)
    if unknown := [each.variable.name for each in reading.quantities if each.variable.name not in setting.kinds]:
        raise ReadError(f"`{unknown[0]}` is not in the notation")
    return sealed_term(reading)
