"""Recognising what is a number but is not interpreted: how far it extends, and what is certain of it."""

from typing import Literal, NamedTuple

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.calls import argument_after
from proofcheck.reading.latex.setting import Kind
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import NUMBER, Node, Nodes, canonical, is_symbol, span, split, stem, stems

Range = Literal["", "nonnegative", "unit"]

_SPECIAL = frozenset(
    (*words.commands("Gamma zeta pi Phi gcd"), *(f"\\mathrm{{{name}}}" for name in ("Li", "li", "lcm")))
)
_PROBABILITIES = frozenset(("\\Pr", "\\mathbb{P}", "\\mathrm{Pr}", "\\mathrm{Prob}", "\\mathbf{P}", "\\mathrm{P}"))
_EXPECTATIONS = frozenset(("\\mathbb{E}", "\\mathbf{E}", "\\mathrm{E}"))
_NONNEGATIVE = frozenset(("\\#", "\\dim", *(f"\\mathrm{{{name}}}" for name in ("Var", "dist", "diam", "vol", "rank"))))
_INTEGRALS = frozenset(words.commands("int iint iiint oint fint"))
_ENDS_PRODUCT = ("+", "-", "\\pm", "\\mp", "\\vee", "\\wedge")


class Extent(NamedTuple):
    """The quantity is nodes[start:end]."""

    end: int
    kind: Kind = "standard"
    range: Range = ""


def classify(head: Node) -> tuple[Kind, Range]:
    """What applying this symbol to arguments gives."""
    name = stem(head)
    if name in _PROBABILITIES:
        return "standard", "unit"
    if name in _NONNEGATIVE:
        return "standard", "nonnegative"
    if name in _SPECIAL and head.sub is None:
        return "special", ""
    is_word = head.head in words.OPERATORS or (head.head == "\\mathrm" and len(head.text) > 1)
    return "standard" if is_word or name in _EXPECTATIONS else "call", ""


def operator_extent(nodes: Nodes, start: int) -> Extent | None:
    """For a sum, an integral, an expectation, an indicator or the like that begins here."""
    node = nodes[start]
    head = node.head
    if head in words.BINDERS or (head in ("\\min", "\\max") and node.sub):
        return Extent(_binder_end(nodes, start))
    following = nodes[start + 1] if start + 1 < len(nodes) else None
    if _is_indicator(node):
        applied = following is not None and following.head in ("()", "[]", "\\{\\}")
        return Extent(start + 1 + applied, "standard", "unit")
    if head == "\\frac" and _is_derivative(node):
        return Extent(_product_end(nodes, start) if len(node.args[0]) == 1 else start + 1)
    is_operator = head in words.OPERATORS or (node.args and is_symbol(node) and stem(node) in _EXPECTATIONS)
    is_operator = is_operator or (head == "\\mathrm" and len(node.text) > 1)
    if following is not None and following.head == "\\{\\}" and is_symbol(node) and stem(node) in _PROBABILITIES:
        return Extent(start + 2, "standard", "unit")
    if not is_operator or following is None or following.head in words.OPERATIONS or argument_after(nodes, start):
        return None
    end = start + 2 if head == "\\#" else _product_end(nodes, start)
    return Extent(end, "standard", classify(node)[1] if end == start + 2 else "")


def _is_indicator(node: Node) -> bool:
    if node.head in ("\\mathbf", "\\mathbb"):
        return canonical(node.args[0]) == "1"
    return node.head == NUMBER and node.text == "1" and node.sub is not None


def _is_differential(node: Node) -> bool:
    return node.head in ("d", "\\partial") or (node.head == "\\mathrm" and node.text == "d")


def _is_derivative(fraction: Node) -> bool:
    top, bottom = fraction.args
    if not top or len(bottom) < 2 or not _is_differential(top[0]) or not _is_differential(bottom[0]):
        return False
    return (
        top[0].sub is None and bottom[0].is_plain and is_symbol(bottom[1]) and (len(bottom) == 2 or top[0].head != "d")
    )


def _product_end(nodes: Nodes, start: int) -> int:
    for i in range(start + 2, len(nodes)):
        if nodes[i].head in _ENDS_PRODUCT and nodes[i - 1].head not in words.OPERATIONS:
            return i
    return len(nodes)


def _binder_end(nodes: Nodes, start: int) -> int:
    """To the end of the product, and on over the summands that use the bound variable or hold the differential."""
    if start + 1 == len(nodes):
        raise LatexError(f"nothing follows `{nodes[start].head}`", nodes[start].place)
    end = _product_end(nodes, start)
    binders = [node for node in nodes[start:end] if node.head in words.BINDERS or node.head in ("\\min", "\\max")]
    bound = {name for node in binders if node.head not in _INTEGRALS for name in _bound(node)}
    open_integral = any(node.head in _INTEGRALS for node in binders) and not _has_differential(nodes[start:end])
    reach = end
    while reach < len(nodes):
        summand = nodes[reach : _product_end(nodes, reach)]
        if any(node.head in words.BINDERS or (node.sub and node.head in ("\\min", "\\max")) for node in summand):
            break
        reach += len(summand)
        if open_integral and _has_differential(summand):
            return reach
        if not bound.isdisjoint(stems(summand)):
            end = reach
    if any(node.head in words.ALL_RELATIONS or node.head == "\\text" for node in nodes[start:end]):
        raise LatexError("this is not a number", span(nodes[start:end]))
    return end


def _has_differential(nodes: Nodes) -> bool:
    return any(_is_differential(node) and node.sub is None for node in nodes[:-1])


def _bound(binder: Node) -> tuple[str, ...]:
    index = binder.sub or ()
    if len(index) == 1 and index[0].head == "\\substack":
        index = split(index[0].args[0], "\\\\")[0]
    parts = split(index, *words.ALL_RELATIONS)
    return stems(parts[0] if len(parts) < 3 else [node for part in parts[1:-1] for node in part])
