"""The walk over a TeX document."""

import re
from contextlib import suppress

from proofcheck.reading.documents.directives import Directive, read_comment
from proofcheck.reading.documents.events import Break, Close, Event, Label, Open, formula_of
from proofcheck.reading.documents.model import Problem, Region, RegionKind
from proofcheck.reading.documents.project import Project
from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.macros import Expander
from proofcheck.reading.latex.stream import Mismatch, Stream
from proofcheck.reading.latex.tokens import PARAGRAPH, LatexError, Place, Source, Token, is_directive, spell, tokenize
from proofcheck.reading.latex.vocabulary import commands, word_set

MAX_NESTING = 100
SECTIONS = commands("part chapter section subsection subsubsection paragraph")
_REFERENCES = commands("ref eqref cref Cref autoref pageref cite citep citet")
_UNPRINTED = commands("index glossary lean uses proves vspace hspace")
_DISPLAYS = word_set("equation align gather multline eqnarray flalign alignat displaymath dmath IEEEeqnarray")
_PICTURES = word_set("tikzpicture tikzcd picture thebibliography pgfpicture filecontents")
_THEOREMS = "theorem thm lemma lem proposition prop corollary cor claim fact remark rem example conjecture exercise"
_DEFINITIONS = re.compile("def|assum|notation|hypoth|condition|convention|algorithm", re.IGNORECASE)


class TexWalk:
    def __init__(self, project: Project) -> None:
        self.expander = Expander(project.include, self._comment)
        self.problems: list[Problem] = []
        self.events: list[Event] = []
        self._comments: dict[Token, list[Directive]] = {}
        self._theorems = dict.fromkeys(_THEOREMS.split(), "")
        self._footnotes: list[Token] = []
        self._open: list[tuple[Token, Region]] = []

    def run(self, source: Source) -> list[Event]:
        tokens = self.expander.expand(tokenize(source))
        errors = (e for e in self.expander.errors if not isinstance(e, Mismatch) and not e.place.file.endswith(".sty"))
        self.problems += [Problem(error.message, error.place) for error in errors]
        stream, braces, prose = Stream(tokens), list[Token](), list[str]()
        in_preamble = any(token.text == "\\begin document" for token in tokens)
        del tokens  # Prose is freed as it is read.
        waiting = stream.waiting
        while waiting or self._footnotes:
            if self._footnotes and (not waiting or waiting[-1].text.partition(" ")[0] in (PARAGRAPH, "\\ended")):
                stream.push(self._footnotes)
                self._footnotes = []
            token = waiting.pop()
            text = token.text
            if text[0] not in "\\${}%&":
                prose.append(text)
            elif text == "{":
                braces.append(token)
            elif text == "}":
                del braces[-1:]
            elif not in_preamble or is_directive(token) or text in ("\\newtheorem", "\\declaretheorem"):
                if prose:
                    self.events.append("".join(prose))
                    prose.clear()
                try:
                    self._command(token, stream)
                except LatexError as error:
                    self.problems.append(Problem(error.message, error.place))
            elif text == "\\begin document":
                in_preamble, prose, braces = False, [], []
        self.events.append("".join(prose))
        self.problems += [Problem("this `{` is never closed", token.place) for token in braces]
        self.problems += [Problem(f"`{region.name}` is never ended", token.place) for token, region in self._open]
        return self.events

    def _comment(self, token: Token) -> None:
        """Read a comment while the macros are as they are at its place."""
        if token.place.text != token.text:
            self.problems.append(Problem("a proofcheck comment cannot stand in a macro's definition", token.place))
            return
        try:
            words = token.place._replace(start=token.start + token.text.index(":") + 1)
            self._comments[token] = read_comment(words, self.expander.expand)
        except LatexError as error:
            self.problems.append(Problem(error.message, error.place))

    def _command(self, token: Token, stream: Stream) -> None:
        text, events = token.text, self.events
        if text == "$":
            double = bool(stream.waiting) and stream.waiting[-1].text == "$"
            self._formula(stream.waiting.pop() if double else token, "$", stream, display=double)
        elif text in ("\\(", "\\["):
            self._formula(token, "\\)" if text == "\\(" else "\\]", stream, display=text == "\\[")
        elif text == "\\ensuremath" and (inner := stream.argument(token)):
            events.append(formula_of(inner, token.place, display=False))
        elif text.startswith("\\begin "):
            self._begin(token, stream)
        elif text.startswith("\\ended "):
            self._end(token, stream)
        elif text in (PARAGRAPH, "&", "\\\\"):
            events.append(Break(text == PARAGRAPH, firm=text == PARAGRAPH))
        elif is_directive(token):
            events += self._comments.get(token, ())
        elif text in _REFERENCES:
            with suppress(LatexError):
                stream.optional(token)
                stream.argument(token)
            events.append(" REF ")
        elif text == "\\footnote" and stream.peek() == "{":
            # It waits for the end of the paragraph, so that it is no part of the sentence that it interrupts.
            self._footnotes += [token._replace(text=PARAGRAPH), *stream.argument(token)]
        elif text in _UNPRINTED:
            with suppress(LatexError):
                stream.accept("*")
                stream.argument(token)
        elif text == "\\label":
            events.append(Label(spell(stream.argument(token))))
        elif text == "\\item":
            events.append(Open(Region("item")))
        elif text in SECTIONS:
            stream.accept("*")
            stream.optional(token)
            title = stream.argument(token)
            region = Region("section", _words(title), proves=_proved(title) if "roof" in spell(title) else "")
            events.append(Open(region, SECTIONS.index(text) + 1))
        elif text in ("\\newtheorem", "\\declaretheorem"):
            stream.accept("*")
            stream.optional(token)
            name = spell(stream.argument(token))
            stream.optional(token)
            self._theorems[name] = spell(stream.argument(token)) if text == "\\newtheorem" else ""
        else:
            events.append(" ")

    def _begin(self, token: Token, stream: Stream) -> None:
        name = token.text.partition(" ")[2]
        plain = name.rstrip("*")
        if plain in _DISPLAYS or plain == "math":
            if plain in ("alignat", "IEEEeqnarray"):
                stream.argument(token)
            self._formula(token, f"\\ended {name}", stream, display=plain != "math")
        elif plain in _PICTURES:
            while stream.waiting and stream.waiting.pop().text != f"\\ended {name}":
                pass
        else:
            kind: RegionKind = "theorem" if plain in self._theorems else "block"
            if _DEFINITIONS.match(plain) or _DEFINITIONS.match(self._theorems.get(plain, "")):
                kind = "definition"
            region = Region("proof" if re.search("proof|^pf", plain, re.IGNORECASE) else kind, name)
            if len(self._open) == MAX_NESTING:
                raise ReadError(f"{token.place}: environments are nested more than {MAX_NESTING} deep")
            self._open.append((token, region))
            if region.kind != "block":
                region.proves = _proved(stream.optional(token) or []) if region.kind == "proof" else ""
                stream.optional(token)
            self.events.append(Open(region))

    def _end(self, token: Token, stream: Stream) -> None:
        name = token.text.partition(" ")[2]
        if name == "document":
            while stream.waiting and stream.waiting[-1].source is token.source:
                stream.waiting.pop()
        if any(region.name == name for _, region in self._open):
            while (opened := self._open.pop())[1].name != name:
                self.problems.append(Problem(f"`{opened[1].name}` is never ended", opened[0].place))
            self.events.append(Close(opened[1]))

    def _formula(self, opening: Token, closing: str, stream: Stream, *, display: bool) -> None:
        """A formula never runs past the end of its paragraph, so one stray `$` spoils no other."""
        waiting, depth, first, end = stream.waiting, 0, None, None
        for index in range(len(waiting) - 1, -1, -1):
            text = waiting[index].text
            if text == closing:
                first = index if first is None else first
                if depth <= 0:
                    end = index
                    break
            elif text == "{":
                depth += 1
            elif text == "}":
                depth -= 1
            elif text == opening.text != "$" or text in SECTIONS or (text == PARAGRAPH and closing[-1] in "$)"):
                break
        if (end := first if end is None else end) is None:
            raise LatexError("this formula is never closed", opening.place)
        tokens, last = waiting[:end:-1], waiting[end]
        del waiting[end:]
        if display and closing == "$" and not stream.accept("$"):
            self.problems.append(Problem("this display ends with a single `$`", last.place))
        stop = last.start if last.source is opening.source else opening.end
        place = Place(opening.source, min(opening.end, stop), stop) if stop > opening.end else opening.place
        # Comments inside a display are for that display alone.
        inside = [each for token in tokens if token.text[0] == "%" for each in self._comments.get(token, ())]
        formula, block = formula_of(tokens, place, display), Region("block")
        self.events += [Open(block), *inside, formula, Close(block)] if inside else [formula]


def _words(tokens: list[Token]) -> str:
    return " ".join("".join(token.text for token in tokens if token.text[0] not in "\\{}$").split())


def _proved(title: list[Token]) -> str:
    """The label that a title such as `Proof of \\Cref{main}` mentions."""
    found = re.search(r"ref\{([^{}]*)\}", spell(title))
    return found[1] if found else ""
