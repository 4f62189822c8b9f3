"""The fingerprint of a formula that is not read as a whole. Each piece of plain arithmetic in it counts by meaning."""

from collections.abc import Sequence
from itertools import pairwise

from proofcheck.gate.fingerprints import digest, meaning_of
from proofcheck.gate.passages import Passage
from proofcheck.reading.latex.factors import Factors
from proofcheck.reading.latex.notation import symbol_of
from proofcheck.reading.latex.setting import Setting
from proofcheck.reading.latex.statements import factors_for
from proofcheck.reading.latex.tree import LAYOUT, Nodes, is_symbol, split


def pin_of(passages: Sequence[Passage]) -> str:
    parts = []
    for passage in passages:
        link, formula = passage.link, passage.formula
        factors = factors_for(formula.nodes, link.setting if link else Setting(), formula.usage)
        if link and link.relation:
            parts += [_loosely(each, factors) for each in (*link.left.items, [link.relation], *link.right.items)]
        else:
            parts.append(passage.latex if link else _loosely(passage.expression, factors))
    return digest(*parts)


def _loosely(nodes: Nodes, factors: Factors) -> str:
    if len(items := split(nodes, ",")) > 1:
        return digest("list", *(_loosely(item, factors) for item in items))
    has_differential = any(symbol_of(one)[0] == "d" and one.is_plain and is_symbol(two) for one, two in pairwise(nodes))
    term = factors.attempt(nodes) if nodes and not has_differential else None
    if term is not None and not factors.reading(term).quantities:
        return meaning_of(term)
    return _node_by_node(nodes, factors)


def _node_by_node(nodes: Nodes, factors: Factors) -> str:
    """A subscript is no arithmetic: x_{ij} is not x_{ji}."""
    parts: list[object] = []
    for node in (each for each in nodes if each.head not in LAYOUT):
        parts += [symbol_of(node), [_loosely(arg, factors) for arg in node.args]]
        parts += [node.sub and _node_by_node(node.sub, factors), node.sup and _loosely(node.sup, factors)]
    return digest(*parts)
