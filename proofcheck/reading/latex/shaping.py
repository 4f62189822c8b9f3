"""From expanded tokens to a tree of nodes."""

import re
from collections.abc import Sequence
from itertools import chain
from string import ascii_letters, digits

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.brackets import pair_brackets
from proofcheck.reading.latex.stream import Stream
from proofcheck.reading.latex.tokens import BROKEN, SPACE, LatexError, Token, is_directive, letters, spell
from proofcheck.reading.latex.tree import GROUP, NUMBER, Node, greek

MAX_NESTING = 40
MAX_TOKENS = 50_000
_NAMED = words.FUNCTIONS | words.BINDERS | {"\\min", "\\max"}
_TWO_SIGNS = {(":", "="): ":=", ("=", ":"): "=:", ("<", "="): "\\le", (">", "="): "\\ge", ("\\not", "="): "\\ne"}
_JOINING_WORDS = words.word_set(
    "and or if for where when with as so then thus hence since iff otherwise else implies whenever on in at by to "
    "is of all i.e. a.e. a.s. s.t. mod provided unless but therefore which gives while eventually"
)
_PLAIN = words.GREEK | frozenset(ascii_letters + "()[]+-,")
"""Tokens that are nodes as they stand."""
_SIMPLE = words.GREEK | frozenset(ascii_letters + digits)
_SUPERSCRIPTS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789", strict=True))


def shape(tokens: Sequence[Token], *, typed: bool = False) -> list[Node]:
    """Raises LatexError if brackets or arguments do not fit. If `typed`, even `mu` and `pi` are Greek letters."""
    if len(tokens) > MAX_TOKENS:
        raise LatexError(f"a formula may have at most {MAX_TOKENS} symbols", tokens[0].place)
    return _Shaper(typed).nodes(_without_array(tokens), 0)


def _without_array(tokens: Sequence[Token]) -> Sequence[Token]:
    """An array that is the whole formula, with the columns of an `eqnarray`, is only layout."""
    first = next((i for i, token in enumerate(tokens) if token.text != SPACE), 0)
    opening = [token.text for token in tokens[first : first + 4]]
    if opening[:2] != ["\\begin array", "{"] or opening[2:] not in (["rcl", "}"], ["lcl", "}"], ["rl", "}"]):
        return tokens
    body = [token for token in tokens[first + 4 :] if token.text != "\\ended array"]
    return tokens if any(token.text == "\\begin array" for token in body) else body


class _Shaper:
    def __init__(self, typed: bool) -> None:
        self.typed = typed

    def nodes(self, tokens: Sequence[Token], depth: int) -> list[Node]:
        if depth > MAX_NESTING and tokens:
            raise LatexError(f"the formula is nested more than {MAX_NESTING} deep", tokens[0].place)
        if len(tokens) == 1 and (text := tokens[0].text) in _SIMPLE:
            node = Node(NUMBER if text.isdigit() else text, *tokens[0][1:])
            node.text = text * text.isdigit()
            return [node]
        flat: list[Node] = []
        stream, gap = Stream(tokens), 0
        while stream.waiting:
            token = stream.waiting.pop()
            text = words.ALIASES.get(token.text, token.text)
            if text in _PLAIN:
                flat.append(Node(text, token.source, token.start, token.end, gap))
                gap = 0
            elif text == SPACE or is_directive(token):
                gap = gap or 1
            elif text in words.THIN_SPACES:
                gap = 2
            elif text in ("\\mathopen", "\\mathclose") and spell(stream.waiting[-2:]) == "}{":
                del stream.waiting[-2:]
            elif text not in words.IGNORED and (made := self.read(text, token, stream, depth)):
                made[0].gap, gap = gap, 0
                for node in made:
                    _append(flat, node)
        nodes = _infix_fraction(pair_brackets(flat, MAX_NESTING - depth))
        if len(nodes) == 1 and nodes[0].head == GROUP and nodes[0].is_plain and nodes[0].side != "labelled":
            return list(nodes[0].args[0])
        return nodes

    def read(self, text: str, token: Token, stream: Stream, depth: int) -> list[Node]:
        """The nodes that start with this token."""
        node = Node(text, token.source, token.start, token.end)
        if text[0] == "\\":
            return self.command(node, token, stream, depth)
        if text.isalpha():
            return self.word(token)
        if text in _SUPERSCRIPTS:
            stream.push([token._replace(text="^"), token._replace(text=_SUPERSCRIPTS[text])])
            return []
        if text in "0123456789":
            node.head, node.text = NUMBER, text
        elif text == "{":
            return self.group(node, self.taken(node, stream.until("}", token)), depth)
        elif text == "}":
            raise LatexError("this `}` closes nothing", token.place)
        elif text in "^_":
            node.args = (self.nodes(self.taken(node, _whole_argument(stream, token)), depth + 1),)
        elif text == "$":
            return []
        elif token.text == "*" and self.typed and stream.peek() not in ("", "*"):
            node.head = "\\cdot"
        return [node]

    def taken(self, node: Node, tokens: list[Token]) -> list[Token]:
        """Stretch the node over tokens just taken from the stream, and over their closing brace."""
        if tokens and tokens[-1].source is node.source:
            end = max(node.end, tokens[-1].end)
            closing = _CLOSING_BRACE.match(node.source.text, end)
            inside = node.source.text.count("{", node.start, end) > node.source.text.count("}", node.start, end)
            node.end = closing.end() if closing and inside else end
        return tokens

    def group(self, node: Node, tokens: list[Token], depth: int) -> list[Node]:
        visible = [token for token in tokens if token.text != SPACE]
        if len(visible) == 1 and (text := words.ALIASES.get(visible[0].text, visible[0].text)) in _LONE_SIGNS:
            node.head, node.side = text, "braced"
            return [node]
        if visible and visible[0].text in words.OLD_FONTS:
            node.head = words.OLD_FONTS[visible[0].text]
            return self.font(node, visible[1:], depth)
        inner = self.nodes(tokens, depth + 1)
        if len(inner) == 1 and inner[0].is_plain and inner[0].head != NUMBER:
            if node.place.text.startswith("{"):
                inner[0].start, inner[0].end, inner[0].source = node.start, node.end, node.source
            return inner
        node.head, node.args = GROUP, (inner,)
        return [node]

    def word(self, token: Token) -> list[Node]:
        text = token.text
        if len(text) == 1:
            return [Node(text if text.isascii() else greek(text), token.source, token.start, token.end)]
        node = Node(f"\\{text}", token.source, token.start, token.end)
        if node.head in _NAMED or (node.head in words.GREEK and (len(text) > 2 or self.typed)):
            return [node]
        if text in words.WORDS or (self.typed and text in ("eps", "lam")):
            node.head, node.text = "\\mathrm", text
            return [node]
        if self.typed and text in ("and", "or"):
            node.head, node.text = "\\text", text
            return [node]
        if text in words.NOT_PRODUCTS or (
            len(text) > 3 and re.search("[aeiou]", text[1:]) and list(text) != sorted(text)
        ):
            node.head, node.text = "\\word", text
            return [node]
        return [Node(each.text, each.source, each.start, each.end) for each in letters(token)]

    def command(self, node: Node, token: Token, stream: Stream, depth: int) -> list[Node]:
        text = node.head
        if text in words.SIZES:
            return self.delimiter(node, token, stream)
        if text in words.SIDED_BARS:
            node.head, node.side = words.SIDED_BARS[text]
        elif text in words.FONTS:
            stream.accept("*")
            return self.font(node, self.taken(node, stream.argument(token)), depth)
        elif text in words.OLD_FONTS:
            node.head, rest = words.OLD_FONTS[text], stream.waiting[::-1]
            stream.waiting.clear()
            return self.font(node, self.taken(node, rest), depth)
        elif text in words.ARITIES:
            return self.with_arguments(node, token, stream, depth)
        elif text in ("\\text", "\\intertext"):
            return self.text(node, self.taken(node, stream.argument(token)), depth)
        elif text in words.DISCARDED or text == "\\hspace":
            stream.accept("*")
            stream.argument(token)
            node.head = "\\quad"
            return [node] if text == "\\hspace" else []
        elif text in ("\\eqno", "\\leqno"):
            stream.waiting.clear()
            return []
        elif text in ("\\kern", "\\mkern", "\\hskip", "\\mskip"):
            while stream.peek() and not stream.waiting.pop().text.isalpha():
                pass
            return []
        elif text == "\\\\":
            stream.accept("*")
            if _ROW_SKIP.match(token.source.text, token.end):
                stream.optional(token)
        elif text.startswith(("\\begin ", "\\ended ")):
            return self.environment(node, token, stream, depth)
        elif text == BROKEN:
            raise LatexError("a macro here could not be expanded", token.place)
        return [node]

    def delimiter(self, node: Node, token: Token, stream: Stream) -> list[Node]:
        side = words.SIZES[node.head]
        if stream.peek() in words.SIZES:
            return []
        (given, *_) = stream.argument(token) or [token._replace(text=".")]
        text = words.ALIASES.get(given.text, given.text)
        node.head, node.side = words.SIDED_BARS.get(text, (text, side.strip()))
        node.head = {"<": "\\langle", ">": "\\rangle"}.get(node.head, node.head)
        if node.head not in _DELIMITERS:
            raise LatexError(f"`{token.text}` needs a bracket after it", token.place)
        node.end = max(node.end, given.end) if given.source is node.source else node.end
        return [] if text == "." else [node]

    def font(self, node: Node, tokens: list[Token], depth: int) -> list[Node]:
        name = "".join(t.text for t in tokens if t.text not in (SPACE, "{", "}") and t.text not in words.THIN_SPACES)
        if node.head in ("\\mathrm", "\\operatorname"):
            name = name.removeprefix("\\operatorname").removeprefix("\\mathrm").removeprefix("\\rm")
            if f"\\{name}" in _NAMED or name == "e":
                node.head = name if name == "e" else f"\\{name}"
                return [node]
            if name in _JOINING_WORDS or name in ("forall", "forevery", "forsome"):
                node.head, node.text = "\\text", name.replace("for", "for ").strip()
                return [node]
            if name.isascii() and name.replace("-", "").isalnum() and name[0].isalpha():
                node.head, node.text = "\\mathrm", name
                return [node]
        node.args = (self.nodes(tokens, depth + 1),)
        return [node]

    def with_arguments(self, node: Node, token: Token, stream: Stream, depth: int) -> list[Node]:
        index = stream.optional(token) if node.head == "\\sqrt" else None
        given = [self.taken(node, _whole_argument(stream, token)) for _ in range(words.ARITIES[node.head])]
        if node.head in ("\\overset", "\\stackrel", "\\underset"):
            return self.stacked(node, given, depth)
        node.args = tuple(self.nodes(tokens, depth + 1) for tokens in (*given, *([index] if index else [])))
        if node.head in ("\\underbrace", "\\overbrace"):
            node.head, node.side = GROUP, "labelled"
        return [node]

    def stacked(self, node: Node, given: list[list[Token]], depth: int) -> list[Node]:
        """A note over a relation is dropped, unless it changes the meaning. A note under `max` is its subscript."""
        base, note = self.nodes(given[1], depth + 1), spell(given[0])
        if len(base) == 1 and base[0].head in words.ALL_RELATIONS:
            if base[0].head == "=" and re.search("def|Delta|triangle", note):
                base[0].head = ":="
            elif re.fullmatch(r"(\\\w+|\W)*([dDpP?!]|law|a\.s\.|i\.?i\.?d\.?)\W*", note) and "(" not in note:
                base[0].head = "\\negated"
            return base
        if len(base) == 1 and node.head == "\\underset":
            base[0].sub = self.nodes(given[0], depth + 1)
            return base
        node.args = (self.nodes(given[0], depth + 1), base)
        return [node]

    def text(self, node: Node, tokens: list[Token], depth: int) -> list[Node]:
        """Words, with the formulas inside them set free. A lone word that joins nothing is a name."""
        made: list[Node] = []
        parts: list[list[Token]] = [[]]
        for token in tokens:
            if token.text in ("$", "\\(", "\\)"):
                parts.append([])
            else:
                parts[-1].append(token)
        for i, part in enumerate(parts):
            raw = "".join(SPACE if t.text in words.THIN_SPACES else t.text for t in part)
            if i % 2:
                made += self.nodes(part, depth + 1)
            elif len(parts) == 1 and raw.isalpha() and raw.lower() not in _JOINING_WORDS and node.head == "\\text":
                node.head = "\\mathrm"
                return self.font(node, part, depth)
            elif raw.strip():
                piece = Node(raw.strip() if raw.strip() in ",.;" else "\\text", node.source, node.start, node.end)
                piece.text = " ".join(raw.split()) if piece.head == "\\text" else ""
                made.append(piece)
        if node.head == "\\intertext":
            return [Node("\\\\", node.source, node.start, node.end)]
        return made

    def environment(self, node: Node, token: Token, stream: Stream, depth: int) -> list[Node]:
        verb, _, name = node.head.partition(" ")
        if name.rstrip("*") in words.LAYOUTS:
            if verb == "\\begin" and name.startswith(("alignat", "alignedat", "IEEE")):
                stream.argument(token)
            elif verb == "\\begin" and _POSITION.match(token.source.text, token.end):
                stream.optional(token)
            return []
        if verb != "\\begin":
            raise LatexError(f"`\\end{{{name}}}` ends nothing", token.place)
        node.args = (self.nodes(self.taken(node, stream.until(f"\\ended {name}", token)), depth + 1),)
        return [node]


_CLOSING_BRACE = re.compile(r"\s*\}")
_ROW_SKIP = re.compile(r"\s*\[\s*-?[\d.]*\s*(?:pt|em|ex|mm|cm|in|\\[a-z]+)\s*\]")
_POSITION = re.compile(r"\s*\[[tbc]\]")
_DELIMITERS = frozenset((*words.CLOSERS, *chain(*words.CLOSERS.values()), "|", "\\|", "/", ".", "\\mid", "\\setminus"))
_LONE_SIGNS = frozenset(("(", ")", "[", "]", "|", "\\|", ",", "\\{", "\\}"))


def _whole_argument(stream: Stream, command: Token) -> list[Token]:
    """An argument, with the arguments of a command that stands there unbraced, as in `\\hat\\mathbf{x}`."""
    tokens = stream.argument(command)
    if len(tokens) == 1:
        name = words.ALIASES.get(tokens[0].text, tokens[0].text)
        for _ in range(words.ARITIES.get(name, name == "\\text")):
            inner = stream.argument(command)
            last = inner[-1] if inner else command
            tokens += [command._replace(text="{"), *inner, last._replace(text="}")]
    return tokens


def _append(flat: list[Node], node: Node) -> None:
    """Add a node, joining it to the last where they make one number or one sign."""
    last = flat[-1] if flat else None
    if last is None:
        flat.append(node)
    elif node.head == NUMBER and last.head == NUMBER and not node.gap and last.end <= node.end:
        last.text, last.end = last.text + node.text, node.end
    elif node.head == NUMBER and last.head == "." and not node.gap:
        before = flat[-2] if len(flat) > 1 else None
        if before and before.head == NUMBER and not last.gap and "." not in before.text:
            flat.pop()
            before.text, before.end = f"{before.text}.{node.text}", node.end
        else:
            last.head, last.text, last.end = NUMBER, f".{node.text}", node.end
    elif (last.head, node.head) in _TWO_SIGNS:
        last.head, last.end = _TWO_SIGNS[last.head, node.head], node.end
    elif last.head == "\\not" and node.head in words.ALL_RELATIONS:
        last.head, last.end = "\\notin" if node.head == "\\in" else "\\negated", node.end
    elif node.head == "." and len(flat) > 1 and last.head == flat[-2].head == ".":
        flat.pop()
        flat[-1].head, flat[-1].end = "\\dots", node.end
    else:
        flat.append(node)


def _infix_fraction(nodes: list[Node]) -> list[Node]:
    for i, node in enumerate(nodes):
        if node.head in ("\\over", "\\choose") and 0 < i < len(nodes) - 1:
            whole = Node("\\frac" if node.head == "\\over" else "\\binom", node.source, nodes[0].start, nodes[-1].end)
            whole.args = (nodes[:i], nodes[i + 1 :])
            return [whole]
    return nodes
