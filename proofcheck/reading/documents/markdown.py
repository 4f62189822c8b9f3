"""The walk over a Markdown document with `$` mathematics."""

import re
from bisect import bisect_right

from proofcheck.reading.documents.directives import read_comment
from proofcheck.reading.documents.events import Break, Close, Event, Open, formula_of
from proofcheck.reading.documents.model import Mark, Problem, Region, RegionKind
from proofcheck.reading.latex.macros import Expander
from proofcheck.reading.latex.tokens import LatexError, Place, Source, Token, tokenize

MAX_INLINE = 10_000
MAX_DIVISIONS = 100
_DIVISIONS: dict[RegionKind, str] = {
    "theorem": "theorem thm lemma lem proposition prp corollary cor claim remark example exm exercise exr conjecture",
    "definition": "definition def assumption algorithm",
    "proof": "proof",
}
_STATEMENTS = "Theorem|Lemma|Proposition|Corollary|Claim|Remark|Example|Conjecture|Fact|Definition|Assumption"
_NUMBER = r"(?:[A-Z]\.)?\d+(?:\.\d+)*"
_NEXT = re.compile(
    r"""(?P<code>(?P<fence>`{3,20}|~{3,20})(?P<language>[^\n`]{0,1000})\n(?P<body>.*?)(?:(?P=fence)|\Z))
    |\$`(?P<quoted>[^`\n]+)`\$|(?P<hidden>(?P<ticks>`{1,4})[^\n]{1,1000}?(?P=ticks)|\\\$)
    |<!--\s*(?P<ours>proofcheck\s*:)?(?P<comment>.*?)(?:-->|\Z)
    |(?P<display>\$\$|\\\[|\\begin\{(?P<name>(?:equation|align|gather|multline|eqnarray)\*?)\})
    |(?P<inline>\$|\\\()|(?P<macro>^\\(?:(?:re)?newcommand|def|DeclareMathOperator)\b[^\n]*)
    |(?P<line>\n)|(?P<cell>\|)|(?P<done>[∎□◻■]|\bQ\.?E\.?D\b)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_HEAD = re.compile(
    rf"[ >]*(?:#+ +)?[*_]*(?:(?P<kind>{_STATEMENTS})(?P<number> +{_NUMBER})?"
    r"|(?P<proof>Proof)\b(?P<of>[^\n.:*_]{0,60}(?:\.\d+)*))"
    r"[*_]* *(?:\([^\n()]*\))?[*_]*(?:[.:](?!\d)[*_]*|(?<=[*_])|$)",
    re.MULTILINE,
)
_HEADING = re.compile(
    rf"(?:(?P<hashes>#+) +(?=\S)|(?=(?:{_NUMBER}|Appendix [A-Z]) +[A-Z$][^\n]{{0,90}}(?<![.,:;])\n *\n))"
    rf"(?P<title>(?P<number>{_NUMBER}|Appendix [A-Z])?[^\n]*)"
)
_ITEM = re.compile(r"(?P<indent> *)(?P<mark>\d{1,2}[.)]|[-*+•]) +")
_BLANK = re.compile(r"[ \t>]*(?:\n|\Z)")
_EQUATION_NUMBER = re.compile(r"[^\S\n]*(?:\(([\w.*'-]{1,12})\)|\{#([^\s{}]+)\})(?=[^\S\n]*(?:\n|<!--|\Z))")
_GOES_ON = re.compile(r"[\s$a-z(<]|\\\[|Then|Moreover|Further|In addition|In particular|Here|Suppose|Assume|If|Let")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:)[\s\S]{0,5000}?\n(?:---|\.\.\.)[ \t]*\n")
_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:[^\n]*\n)*")
_DIVISION = re.compile(
    r"(?P<fence>:::+|```+(?= ?\{prf:))[ \t]*(?:\{?[ \t]*(?:\.|#|prf:)?(?P<kind>[A-Za-z]+)[^\n]*)?$|(?P<ticks>```+) *$",
    re.MULTILINE,
)
_QUOTE = re.compile(r"[ \t]*(?:>[ \t]*)*")
_UNESCAPED = {"\\_": "_", "\\*": "*"}
_USUAL_MACROS = "".join(f"\\def\\{letter}{{\\mathbb{{{letter}}}}}" for letter in "NZQRCE")
"""A Markdown book keeps its macros in a template, out of reach."""
_INSIDE = re.compile(r"\\.|[{}$]|\n[ \t]*\n", re.DOTALL)


class MarkdownWalk:
    def __init__(self) -> None:
        self.expander = Expander()
        self.problems: list[Problem] = []
        self.events: list[Event] = []
        self._statement: Region | None = None
        self._has_body = False
        self._divisions: list[tuple[str, Region]] = []
        self._items: list[tuple[int, Region]] = []

    def run(self, source: Source) -> list[Event]:
        text = source.text
        self.expander.expand(tokenize(Source("", _USUAL_MACROS)))
        front = _FRONT_MATTER.match(text)
        if front:
            self.expander.expand(tokenize(source, *front.span()))  # For the macros of `header-includes`.
        at = self._line(text, front.end() if front else 0, after_blank=True)
        while found := _NEXT.search(text, at):
            self.events.append(text[at : found.start()])
            try:
                at = self._take(source, found)
            except LatexError as error:
                self.problems.append(Problem(error.message, error.place))
                at = found.end()
        self.events.append(text[at:])
        self.problems += [Problem(error.message, error.place) for error in self.expander.errors]
        return self.events

    def _take(self, source: Source, found: re.Match[str]) -> int:
        text, at = source.text, found.end()
        if found["line"]:
            self.events.append(" ")
            start = at
            while at < len(text) and (blank := _BLANK.match(text, at)):
                at = blank.end()
            return self._line(text, at, after_blank=at > start)
        if found["display"]:
            closing = {"$$": "$$", "\\[": "\\]"}.get(found["display"]) or f"\\end{{{found['name']}}}"
            end = text.find(closing, at, at + 10 * MAX_INLINE)
            if end < 0 or re.search(r"\S[ \t]*\n[ \t]*\n\s*\S", text[at:end]):
                raise LatexError("this display is never closed", Place(source, *found.span()))
            return self._formula(Place(source, at, end), end + len(closing), display=True)
        if found["inline"] and (stop := _inline_end(text, at, found["inline"])) is not None:
            return self._formula(Place(source, at, stop), stop + len(found["inline"]), display=False)
        if found["quoted"]:
            self._formula(Place(source, *found.span("quoted")), at, display=False)
        elif found["code"] and found["language"].strip() in ("math", "{math}"):
            options = _OPTIONS.match(text, *found.span("body"))
            self._formula(Place(source, options.end() if options else at, found.end("body")), at, display=True)
        elif found["ours"]:
            self.events += read_comment(Place(source, *found.span("comment")), self.expander.expand)
        elif found["macro"]:
            self.expander.expand(tokenize(source, *found.span()))
        elif found["cell"]:
            self.events.append(Break(paragraph=False))
        elif found["done"]:
            self._end_proof()
        return at

    def _formula(self, place: Place, after: int, *, display: bool) -> int:
        formula = formula_of(self.expander.expand(_tokens(place)), place, display)
        if display and (number := _EQUATION_NUMBER.match(place.source.text, after)):
            formula.marks.append(Mark(number[1] or number[2], place.end, bool(number[1])))
            after = number.end()
        if place.text.strip() in ("\\square", "\\blacksquare", "\\Box"):
            self._end_proof()
            return after
        self.events.append(formula)
        if "\\qed" in place.text:
            self._end_proof()
        return after

    def _line(self, text: str, at: int, *, after_blank: bool) -> int:
        """Open and close regions for the line that starts here, and return where its prose starts."""
        if (division := _DIVISION.match(text, at)) and self._division(division):
            return division.end()
        head = _HEAD.match(text, at) if after_blank else None
        heading = _HEADING.match(text, at) if after_blank or text.startswith("#", at) else None
        item = _ITEM.match(text, at)
        if after_blank or item or heading:
            self.events.append(Break())
            indent = len(margin := text[at : at + 40]) - len(margin.lstrip(" "))
            while self._items and indent <= self._items[-1][0] and not text.startswith("<!--", at + indent):
                self.events.append(Close(self._items.pop()[1]))
        if head:
            self._end_statement()
            kind: RegionKind = "definition" if head["kind"] in ("Definition", "Assumption") else "theorem"
            name = (head["kind"] or "Proof") + (head["number"] or "")
            self._statement = Region("proof" if head["proof"] else kind, name, proves=_named(head["of"] or ""))
            self._has_body = not _BLANK.match(text, head.end())
            self.events.append(Open(self._statement))
            return head.end()
        if heading:
            self._end_statement()
            level = len(heading["hashes"] or "") or (heading["number"] or "").count(".") + 1
            proves = _named(heading["title"]) if "Proof" in heading["title"] else ""
            self.events.append(Open(Region("section", heading["number"] or heading["title"], proves=proves), level))
            return heading.end()
        if item:
            self._items.append((len(item["indent"]), Region("item", item["mark"].rstrip(".)"))))
            self.events.append(Open(self._items[-1][1], len(self._items)))
        elif after_blank and self._statement_ends(text, at):
            self._end_statement()
        self._has_body = self._has_body or not text.startswith("<!--", at)
        return item.end() if item else at

    def _division(self, found: re.Match[str]) -> bool:
        """Follow a line that opens or closes a fenced block of Pandoc, Quarto or MyST, and say if it does."""
        if not found["kind"]:
            if not self._divisions or self._divisions[-1][0][0] != found.group()[0]:
                return False
            self._end_statement()
            self.events += [Break(), Close(self._divisions.pop()[1])]
        elif len(self._divisions) < MAX_DIVISIONS:
            kinds = [kind for kind, names in _DIVISIONS.items() if found["kind"].lower() in names.split()]
            self._end_statement()
            self._divisions.append((found["fence"], Region(kinds[0] if kinds else "block", found["kind"])))
            self.events += [Break(), Open(self._divisions[-1][1])]
        return True

    def _statement_ends(self, text: str, at: int) -> bool:
        """Markdown does not mark where a theorem ends. Take it to be at a full stop before a fresh paragraph."""
        region = self._statement
        if not region or region.kind == "proof":
            return False
        ended = re.search(r"(?:\.[*_]*|\.\s*\$\$(?: *\(\S+\))?|-->)\s*\Z", text[max(0, at - 40) : at])
        return self._has_body and bool(ended) and not _GOES_ON.match(text, at)

    def _end_proof(self) -> None:
        if self._statement and self._statement.kind == "proof":
            self._end_statement()

    def _end_statement(self) -> None:
        while self._items:
            self.events.append(Close(self._items.pop()[1]))
        if self._statement:
            self.events.append(Close(self._statement))
        self._statement = None


def _tokens(place: Place) -> list[Token]:
    """Without Markdown's own marks: the `>` that starts each line of a quotation, and its escapes."""
    text, starts = place.source.text, place.source.line_starts

    opening = _QUOTE.match(text, start := starts[place.line - 1], start + 100)
    depth = opening.group().count(">") if opening else 0
    escapes_braces = "\\\\{" in place.text and "\\\\}" in place.text
    tokens: list[Token] = []
    for token in tokenize(*place):
        if token.text == ">" and depth:
            line = starts[bisect_right(starts, token.start) - 1]
            if _QUOTE.fullmatch(text, line, token.start) and text.count(">", line, token.start) < depth:
                continue
        if token.text in ("{", "}") and tokens and tokens[-1].text == "\\\\" and escapes_braces:
            token = tokens.pop()._replace(text="\\" + token.text, end=token.end)
        tokens.append(token._replace(text=_UNESCAPED.get(token.text, token.text)))
    return tokens


def _named(title: str) -> str:
    found = re.search(rf"(?:{_STATEMENTS}) +{_NUMBER}", title)
    return " ".join(found.group().split()) if found else ""


def _inline_end(text: str, start: int, opening: str) -> int | None:
    """None if the dollar sign is only that, as in "$5 and $6"."""
    depth, first = 0, None
    for found in _INSIDE.finditer(text, start, start + MAX_INLINE):
        sign = found.group()
        if sign == ("$" if opening == "$" else "\\)"):
            first = found.start() if first is None else first
            if depth <= 0:
                first = found.start()
                break
        elif sign[0] == "\n":
            break
        depth += (sign == "{") - (sign == "}")
    if first is None or opening != "$":
        return first
    is_spaced = text[start].isspace() or text[first - 1].isspace()
    is_price = text[first + 1 : first + 2].isdigit() or (is_spaced and not re.search(r"[\\=<>^_]", text[start:first]))
    return None if is_price else first
