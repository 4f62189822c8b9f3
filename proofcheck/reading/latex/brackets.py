"""Pairing brackets and bars, and attaching scripts to what they follow."""

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import GROUP, LAYOUT, NUMBER, Node

_CLOSING = frozenset(closer for closers in words.CLOSERS.values() for closer in closers)
_BARS = ("|", "\\|")
_STRUCTURE = _CLOSING | {*words.CLOSERS, *_BARS, "^", "_", "'", "′", NUMBER, GROUP}
_BEFORE_OPERAND = words.OPERATIONS | words.ALL_RELATIONS | words.FUNCTIONS | {",", ";", ":", "\\text", *LAYOUT}


def pair_brackets(flat: list[Node], max_depth: int) -> list[Node]:
    if _STRUCTURE.isdisjoint([node.head for node in flat]):
        return flat
    levels: list[list[Node]] = [[]]
    openers: list[Node] = []
    for node in flat:
        if node.head in words.CLOSERS or (node.head in _BARS and node.side == "l"):
            if len(openers) > max_depth:
                raise LatexError("the brackets are nested too deeply", node.place)
            openers.append(node)
            levels.append([])
        elif node.head in _CLOSING or (node.head in _BARS and node.side == "r"):
            if not openers or node.head not in words.CLOSERS.get(openers[-1].head, (openers[-1].head,)):
                raise LatexError(f"this `{node.head}` closes nothing", node.place)
            inner = _pair_bars(levels.pop())
            levels[-1].append(_pair(openers.pop(), inner, node))
        else:
            levels[-1].append(node)
    if openers:
        raise LatexError(f"this `{openers[-1].head}` is never closed", openers[-1].place)
    return _pair_bars(levels[0])


def _pair(opening: Node, inner: list[Node], closing: Node) -> Node:
    node = Node(opening.head + closing.head, opening.source, opening.start, max(opening.end, closing.end), opening.gap)
    node.args = (inner,)
    if node.head == "||" and len(inner) == 1 and inner[0].head == "||" and inner[0].is_plain:
        node.head, node.args = "\\|\\|", inner[0].args
    return node


def _pair_bars(flat: list[Node]) -> list[Node]:
    """Bars that do not pair up beyond doubt are left as they are, and will not read as an absolute value."""
    if not [node for node in flat if node.head in _BARS]:
        return _attach_scripts(flat)
    levels: list[list[Node]] = [[]]
    openers: list[Node] = []
    for node in flat:
        level = levels[-1]
        if node.head not in _BARS:
            level.append(node)
        elif openers and openers[-1].head == node.head and level and level[-1].head not in _BEFORE_OPERAND:
            outer = levels[-2]
            # In |2|x|-1| the second bar opens: read in turn, the last pair would be a factor |-1|.
            if level[0].head in ("+", "-") and outer and outer[-1].head not in _BEFORE_OPERAND and node.head == "|":
                break
            outer.append(_pair(openers.pop(), _attach_scripts(levels.pop()), node))
        elif len(openers) > 8:
            break
        else:
            openers.append(node)
            levels.append([])
    return _attach_scripts(flat if openers else levels[0])


def _attach_scripts(flat: list[Node]) -> list[Node]:
    nodes: list[Node] = []
    for node in flat:
        if node.head not in ("^", "_", "'", "′"):
            if node.head != NUMBER or not _joins_number(nodes, node):
                nodes.append(node)
            continue
        if not nodes:
            nodes.append(Node(GROUP, node.source, node.start, node.start))
            nodes[0].args = ((),)
        base = nodes[-1]
        if base.side == "labelled":
            base.side = "label taken"
            continue
        script = node.args[0] if node.args else [Node("\\prime", node.source, node.start, node.end)]
        if node.head == "_" and base.sub is None:
            nodes[-1] = base.with_scripts(script, base.sup)
        elif node.head != "_" and all(each.head == "\\prime" for each in base.sup or ()):
            nodes[-1] = base.with_scripts(base.sub, [*(base.sup or ()), *script])
        else:
            raise LatexError(f"a second `{node.head}` on the same symbol", node.place)
        nodes[-1].end = max(base.end, node.end)
    return [node for node in nodes if not (node.head == GROUP and not node.args[0] and node.is_plain)]


def _joins_number(nodes: list[Node], node: Node) -> bool:
    """Join the digits of 10\\,000 or 1{,}000 to the number before them. In 0{,}125 and 1{,}5 they are decimals."""
    if not nodes:
        return False
    back = 2 if nodes[-1].head == "," and nodes[-1].side == "braced" else 1 if node.gap == 2 else 0
    if not back or len(nodes) < back or nodes[-back].head != NUMBER or not nodes[-back].is_plain:
        return False
    is_group = len(node.text.partition(".")[0]) == 3 and nodes[-back].text != "0"
    if not is_group and (back == 1 or "." in nodes[-back].text + node.text):
        return False
    whole = nodes[-back].with_scripts(None, None)
    whole.text, whole.end = whole.text + "." * (not is_group) + node.text, node.end
    nodes[-back:] = [whole]
    return True
