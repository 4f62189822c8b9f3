"""The names of variables. `\\gamma_{1}` is gamma_1, as in a plain formula; what has no plain name keeps its LaTeX."""

import re

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.tree import NUMBER, Node, Nodes, canonical, is_letter, is_symbol, split

_MARKS = frozenset(("*", "+", "-", *words.commands("prime star circ dagger ddagger sharp flat # pm bullet natural")))


def split_superscript(node: Node) -> tuple[Nodes | None, Nodes | None]:
    """A symbol's superscript as (the part that belongs to its name, the exponent)."""
    sup = node.sup
    if not sup:
        return None, None
    marks = next((i for i, each in enumerate(sup) if each.head not in _MARKS), len(sup))
    if marks == len(sup) or (len(sup) == 1 and _is_label(sup[0]) and node.head != "e"):
        return sup, None
    marks = next((i for i, each in enumerate(sup) if each.head not in ("\\prime", "*", "\\star")), 0)
    return sup[:marks] or None, sup[marks:]


def _is_label(node: Node) -> bool:
    """Is this a word, or an index in brackets such as (k) or (t+1)?"""
    if not node.is_plain:
        return False
    if node.head in ("\\mathrm", "\\text", "\\word", "\\max", "\\min"):
        return True
    if node.head not in ("()", "[]"):
        return False
    first, *rest = split(node.args[0], "+", "-")
    if any(each.head == "," for each in node.args[0]):
        return True
    is_index = len(first) == 1 and (is_symbol(first[0]) or (first[0].head == NUMBER and not rest))
    return is_index and all(len(part) == 1 and part[0].head == NUMBER for part in rest)


def name_of(node: Node) -> str:
    """The name of a symbol with its subscript and marks, without any exponent."""
    if not node.name:
        node.name = node.head if len(node.head) == 1 and node.is_plain else _name(node)
    return node.name


def _name(node: Node) -> str:
    marks = split_superscript(node)[0]
    plain = _plain_name(node.with_scripts(node.sub, None) if node.sup else node)
    if plain and all(mark.head == "\\prime" for mark in marks or ()):
        return plain + "'" * len(marks or ())
    return canonical([node if marks is node.sup else node.with_scripts(node.sub, marks)])


def _plain_name(node: Node) -> str:
    if node.sup is not None:
        return ""
    if is_letter(node):
        stem = node.head.lstrip("\\")
    elif node.head == "\\mathrm" and len(node.text) > 1 and node.text.isalnum():
        stem = node.text
    else:
        return ""
    if not node.sub:
        return stem
    if len(node.sub) == 1 and node.sub[0].head in ("\\min", "\\max", "\\mathrm", "\\word") and node.sub[0].is_plain:
        index = node.sub[0].text or node.sub[0].head[1:] * (not node.sub[0].args)
    elif len(node.sub) == 1 and is_letter(node.sub[0]):
        index = _plain_name(node.sub[0])
    else:
        index = canonical(node.sub)
    return f"{stem}_{index}" if re.fullmatch(r"\w+", index, re.ASCII) else ""


def is_bare_symbol(nodes: Nodes) -> bool:
    """Is this one symbol, with no exponent?"""
    return len(nodes) == 1 and is_symbol(nodes[0]) and split_superscript(nodes[0])[1] is None


def is_whole_number(nodes: Nodes) -> bool:
    return len(nodes) == 1 and nodes[0].head == NUMBER and nodes[0].is_plain and nodes[0].text.isdigit()
