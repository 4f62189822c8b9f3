"""From events to sentences: each formula with its region, the words around it, and its shape."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from proofcheck.reading.documents.directives import Directive
from proofcheck.reading.documents.events import Break, Close, Event, Label, Open
from proofcheck.reading.documents.model import Formula, Problem, Region
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.outline import outline
from proofcheck.reading.latex.shaping import shape
from proofcheck.reading.latex.tokens import SPACE, LatexError, Token, spell

_SENTENCE_END = re.compile(
    r"(?=[.?!])(?<!\b[a-z]\.[a-z])(?<!\bcf)(?<!resp)(?<!\bEq)(?<!\beq)(?<!Case \d)([.?!])(?:\s+(?![a-z\s])|\s*\Z)"
)
_OTHER_ARITHMETIC = re.compile(
    r"\b(?:mod|modulo|modular|congruen\w+|characteristic|finite fields?|residues?|binary|in base|tropical|boolean|"
    r"semirings?|ordinals?|contradict\w*|absurd\w*|impossible|floating|GF|remainder|integer division|"
    r"wrong|incorrect|mistake\w*|fallac\w+|paradox\w*|flaw\w*|(?:find|spot|where is) the error|true or false)\b|"
    r"\\math\w\w\W*(?:F|Z\W*[_/])",
    re.IGNORECASE,
)
_EVENTUAL = re.compile(r"\b(?:large|big|small|tiny|eventually|asymptotic\w*|infinity)\b")
_ONLY_SPACE = re.compile(r"\$[\s~]*\$|\\\)[\s~]*\\\(")
_UNSEEN = frozenset((SPACE, "&", "\\quad", "\\qquad", "\\\\", "{", "}")) | words.THIN_SPACES | words.IGNORED


@dataclass(eq=False)
class Paragraph:
    text: list[str] = field(default_factory=list)
    """Its prose, and its formulas that use a special font."""

    @cached_property
    def other_arithmetic(self) -> str:
        """A sign that its numbers may not be the usual ones, or that it derives an absurdity."""
        found = _OTHER_ARITHMETIC.search(" ".join(self.text))
        return found.group() if found else ""

    @cached_property
    def is_eventual(self) -> bool:
        """Does it speak of large or small values?"""
        return bool(_EVENTUAL.search(" ".join(self.text)))


@dataclass
class Sentence:
    """`directives[i]` are the comments that stand just before `formulas[i]`."""

    paragraph: Paragraph
    formulas: list[Formula] = field(default_factory=list)
    directives: list[list[Directive | Open | Close]] = field(default_factory=list)
    asks: bool = False
    sequel: str = ""
    """How the next sentence starts."""

    @property
    def text(self) -> str:
        return " $ ".join([self.formulas[0].before, *(formula.after for formula in self.formulas)])


Step = Sentence | Directive | Open | Close


class Assembly:
    """Every Open in `steps` has its Close. A paragraph runs on through its displays, blank lines or not."""

    def __init__(self, events: list[Event]) -> None:
        self.root = Region("document")
        self.steps: list[Step] = []
        self.formulas: list[Formula] = []
        self.labels: dict[str, Formula | Region] = {}
        self.problems: list[Problem] = []
        self._open: list[Open] = []
        self._sentence = Sentence(Paragraph())
        self._last_sentence: Sentence | None = None
        self._prose: list[str] = []
        self._waiting: list[Directive | Open | Close] = []
        self._blank = self._after_display = False
        self._last_theorem: dict[Region | None, Region] = {}
        for event in events:
            self._take(event)
        while self._open:
            self._close()
        self._end_sentence()
        for formula in self.formulas:
            shape_formula(formula)
            if formula.error and re.search("`[{}]`", formula.error.message):
                self.problems.append(Problem(formula.error.message, formula.error.place))

    @property
    def _region(self) -> Region:
        return self._open[-1].region if self._open else self.root

    def _take(self, event: Event) -> None:
        if isinstance(event, str):
            self._words(event)
        elif isinstance(event, Formula):
            self._formula(event)
        elif isinstance(event, Directive):
            self._waiting.append(event)
        elif isinstance(event, Break):
            self._blank = self._blank or event.paragraph
            if event.firm and not self._sentence.formulas:
                self._end_sentence(paragraph=True)
            if not event.paragraph:
                self._end_sentence()
        elif isinstance(event, Label):
            owner = self._region
            owner.label = owner.label or event.name * (owner is not self.root)
            self.labels[event.name] = owner
        elif isinstance(event, Open):
            self._start(event)
        elif any(each.region is event.region for each in self._open):
            while self._close() is not event.region:
                pass

    def _start(self, event: Open) -> None:
        region = event.region
        if region.kind in ("section", "item"):
            while self._region.kind == region.kind and self._open[-1].level >= event.level:
                self._close()
        region.parent = self._region
        named = self.labels.get(region.proves)
        if isinstance(named, Region):
            region.statement = named
        elif region.kind == "proof" and not region.proves:
            region.statement = self._last_theorem.pop(region.parent, None)
        if region.kind == "theorem":
            self._last_theorem[region.parent] = region
        if region.kind in ("theorem", "definition", "section") and any(map(str.isdigit, region.name)):
            self.labels.setdefault(f"Section {region.name}" if region.name.isdigit() else region.name, region)
        self._boundary(event)
        self._open.append(event)

    def _close(self) -> Region:
        region = self._open[-1].region
        self._boundary(Close(region))
        return self._open.pop().region

    def _boundary(self, event: Open | Close) -> None:
        if event.region.kind != "block":
            self._end_sentence(paragraph=True)
        self._waiting.append(event)

    def _new_block(self, text: str = "") -> None:
        """Prose or an inline formula follows. A blank line before it ends the paragraph, unless a display does."""
        if self._blank and not self._after_display:
            self._end_sentence(paragraph=True)
        elif self._after_display and text.lstrip()[:1].isupper():
            self._end_sentence()
        self._blank = self._after_display = False

    def _words(self, text: str) -> None:
        if text and not text.isspace():
            self._new_block(text)
            self._sentence.paragraph.text.append(text)
        *ended, rest = _SENTENCE_END.split(text) if "." in text or "?" in text else (text,)
        for part, mark in zip(ended[::2], ended[1::2], strict=True):
            self._prose.append(part)
            self._sentence.asks = mark == "?"
            self._end_sentence()
        self._prose.append(rest)

    def _spoken(self) -> str:
        text = " ".join("".join(self._prose).replace("~", " ").replace("*", "").split())
        self._prose.clear()
        return text

    def _end_sentence(self, *, paragraph: bool = False) -> None:
        sentence, text = self._sentence, self._spoken()
        if self._last_sentence and (text or sentence.formulas):
            self._last_sentence.sequel = (sentence.formulas[0].before if sentence.formulas else text)[:80]
            self._last_sentence = None
        if sentence.formulas:
            sentence.formulas[-1].after = text
            self.steps.append(sentence)
            self._last_sentence = sentence
        self.steps += self._waiting
        self._waiting = []
        self._sentence = Sentence(Paragraph() if paragraph else sentence.paragraph)

    def _formula(self, formula: Formula) -> None:
        last = self.formulas[-1] if self.formulas else None
        adjacent = self._after_display and not self._waiting and last is not None
        if last and adjacent and formula.display and last.region is self._region and _continues(last, formula):
            source = last.place.source
            last.tokens += [Token("\\\\", source, last.place.end, last.place.end), *formula.tokens]
            last.place = last.place._replace(end=formula.place.end)
            last.marks += formula.marks
            formula = last
        elif last and self._is_rest(last, formula):
            last.tokens += [Token(SPACE, *formula.place), *formula.tokens]
            last.place = last.place._replace(end=formula.place.end)
            formula = last
        else:
            if not formula.display:
                self._new_block()
            if any(token.text in ("\\mathbb", "\\mathbf", "GF") for token in formula.tokens):
                self._sentence.paragraph.text.append(spell(formula.tokens))
            formula.region, formula.before = self._region, self._spoken()
            if self._sentence.formulas:
                self._sentence.formulas[-1].after = formula.before
            self._sentence.formulas.append(formula)
            self._sentence.directives.append(self._waiting)
            self._waiting = []
            self.formulas.append(formula)
        self._blank, self._after_display = False, formula.display
        self.labels.update(dict.fromkeys(formula.labels, formula))
        if _edge(formula.tokens[-40:], -1) == ".":
            self._end_sentence()

    def _is_rest(self, last: Formula, formula: Formula) -> bool:
        """Is this the rest of an inline formula, split as in `$a \\le b$ $+ c$` to let the line break?"""
        if last.display or formula.display or self._waiting or self._sentence.formulas[-1:] != [last]:
            return False
        between = last.place.source.text[last.place.end : formula.place.start]
        if self._blank or last.place.source is not formula.place.source or not _ONLY_SPACE.fullmatch(between):
            return False
        return between == "$$" or _edge(formula.tokens[:40], 0) == "-" or _continues(last, formula)


def shape_formula(formula: Formula) -> None:
    try:
        formula.nodes = shape(formula.tokens)
    except LatexError as error:
        formula.error = error
    else:
        formula.clauses = outline(formula.nodes)
        formula.usage.note(formula.nodes)


def _edge(tokens: list[Token], end: int) -> str:
    """The first (0) or last (-1) sign that shows."""
    seen, depth = [], 0
    for token in tokens:
        if token.text in ("\\label", "\\tag"):
            depth = -1
        elif depth:
            depth = 0 if token.text == "}" else depth
        elif token.text not in _UNSEEN and not token.text.startswith(("\\begin ", "\\ended ")):
            seen.append(words.ALIASES.get(token.text, token.text))
    return "" if not seen or (end and seen[-2:-1] == ["\\right"]) else seen[end]


def _continues(first: Formula, second: Formula) -> bool:
    if first.place.source is not second.place.source:
        return False
    opening, joins = _edge(second.tokens[:40], 0), words.OPERATIONS | words.ALL_RELATIONS | {"\\implies", "\\iff"}
    if opening == "-":
        return not any(words.ALIASES.get(token.text, token.text) in words.ALL_RELATIONS for token in second.tokens)
    return opening in joins or _edge(first.tokens[-40:], -1) in joins - {"*"}
