"""The shape of a formula: brackets paired, arguments and scripts attached, spelling made uniform."""

from collections.abc import Iterator, Sequence
from string import ascii_letters

from proofcheck.reading.build import spelled
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.tokens import Place, Source

Nodes = Sequence["Node"]
NUMBER, GROUP = "number", "{}"


class Node:
    """A symbol, a number, a command with its arguments, or a pair of brackets around `args[0]`.

    A pair's `head` is both brackets, such as "()" or "\\lfloor\\rfloor". `text` holds a number's digits or the words
    of a `\\text`. `gap` says what precedes the node: 0 nothing, 1 a space in the source, 2 a space in print.
    `spelling` and `name` keep what `canonical` and `name_of` have worked out.
    """

    __slots__ = ("args", "end", "gap", "head", "name", "side", "source", "spelling", "start", "sub", "sup", "text")

    def __init__(self, head: str, source: Source, start: int, end: int, gap: int = 0) -> None:
        self.head, self.source, self.start, self.end, self.gap = head, source, start, end, gap
        self.args: tuple[Nodes, ...] = ()
        self.sub: Nodes | None = None
        self.sup: Nodes | None = None
        self.text = self.side = self.spelling = self.name = ""

    @property
    def place(self) -> Place:
        return Place(self.source, self.start, self.end)

    @property
    def is_plain(self) -> bool:
        return self.sub is None and self.sup is None

    def with_scripts(self, sub: Nodes | None, sup: Nodes | None) -> "Node":
        node = Node(self.head, self.source, self.start, self.end, self.gap)
        node.args, node.text, node.sub, node.sup = self.args, self.text, sub, sup
        node.side = self.side
        return node

    def __repr__(self) -> str:
        return canonical([self])


BRACKETS = {
    **{opening + closing: (opening, closing) for opening, closers in words.CLOSERS.items() for closing in closers},
    "||": ("|", "|"),
    "\\|\\|": ("\\|", "\\|"),
    GROUP: ("{", "}"),
}
_DECORATIONS = words.FONTS | words.ACCENTS
_LETTERS = words.GREEK | frozenset(ascii_letters)
LAYOUT = ("\\\\", "&", "\\quad")


def span(nodes: Nodes) -> Place:
    first = nodes[0]
    own = [node for node in nodes if node.source is first.source]
    return Place(first.source, min(node.start for node in own), max(node.end for node in own))


def canonical(nodes: Nodes) -> str:
    """LaTeX that is the same however the formula was spelt and spaced."""
    pieces = [""]
    for node in nodes:
        if node.head not in LAYOUT:
            if not node.spelling:
                node.spelling = _canonical(node)
            pieces += (" ", node.spelling) if _would_merge(pieces[-1], node.spelling) else (node.spelling,)
    return "".join(pieces)


def _would_merge(left: str, right: str) -> bool:
    """Would a command's name, a script or a number run on into what follows?"""
    if not right[:1].isalnum():
        return False
    if left[-2:-1] in ("^", "_"):
        return True
    return ("\\" in left and left.rpartition("\\")[2].isalpha()) or (left[-1:].isdigit() and right[0].isdigit())


def _canonical(node: Node) -> str:
    if node.head in BRACKETS:
        opening, closing = BRACKETS[node.head]
        inner = canonical(node.args[0])
        text = opening + " " * _would_merge(opening, inner) + inner + closing
    elif node.head == NUMBER:
        text = node.text
    elif node.text:
        text = f"{node.head}{{{node.text}}}"
    else:
        text = node.head + "".join(f"{{{canonical(arg)}}}" for arg in node.args)
    sup = node.sup
    if sup and all(each.head == "\\prime" for each in sup):
        text, sup = text + "'" * len(sup), None
    for mark, script in (("_", node.sub), ("^", sup)):
        if script is not None:
            inner = canonical(script)
            text += mark + (inner if len(inner) == 1 else f"{{{inner}}}")
    return text


def walk(nodes: Nodes) -> Iterator[Node]:
    """Every node, those in arguments and scripts included."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        for part in (node.sup, node.sub, *reversed(node.args)):
            if part:
                stack.extend(reversed(part))


def split(nodes: Nodes, *separators: str) -> list[list[Node]]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.head in separators:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def is_letter(node: Node) -> bool:
    return node.head in _LETTERS or (len(node.head) == 1 and node.head.isalpha())


def is_symbol(node: Node) -> bool:
    """Is this a letter or a word, perhaps in a font or under an accent?"""
    if node.head in _DECORATIONS:
        return bool(node.text) or (len(node.args) == 1 and bool(node.args[0]) and all(map(is_symbol, node.args[0])))
    return node.head in _LETTERS or (len(node.head) == 1 and node.head.isalpha())


def stem(node: Node) -> str:
    """A symbol without its scripts."""
    return node.head if is_letter(node) else _canonical(node.with_scripts(None, None))


def stems(nodes: Nodes) -> tuple[str, ...]:
    """The symbols that occur anywhere in the nodes, without their scripts."""
    return tuple(dict.fromkeys(stem(node) for node in walk(nodes) if is_symbol(node)))


def greek(character: str) -> str:
    """The command for a Greek letter typed as itself; any other character is returned as it is."""
    return command if (command := f"\\{spelled(character)}") in words.GREEK else character
