"""Macro expansion. It only rearranges tokens: nothing is run, and files are opened by the caller alone."""

from collections.abc import Callable, Iterable, Sequence

from proofcheck.reading.latex.conditionals import Conditionals
from proofcheck.reading.latex.definitions import BUILT_IN, DEFINERS, Macro, Parameter
from proofcheck.reading.latex.stream import Mismatch, Stream
from proofcheck.reading.latex.tokens import BROKEN, LatexError, Source, Token, spell, tokenize
from proofcheck.reading.latex.vocabulary import LAYOUTS, commands

MAX_EXPANSION = 100_000
"""The tokens that one call in the source may produce."""
MAX_GROWTH = 30
"""Beyond that allowance, all expansions together may be this many times as long as the source."""
INCLUDES = ("\\input", "\\include", "\\subfile", "\\usepackage", "\\RequirePackage", "\\import")
_STRUCTURAL = frozenset(
    commands(
        "begin end label tag item par input include ref eqref cite [ ] ( ) \\ left right frac sqrt part chapter "
        "section subsection subsubsection paragraph newtheorem"
    )
)
"""A document redefines these only for their looks."""

Loader = Callable[[Token, str], Sequence[Token]]
"""From an including command and the name that it gives, to the tokens of that file."""


class Expander:
    """Definitions persist from one call of `expand` to the next. Faults are collected in `errors`."""

    def __init__(self, load: Loader | None = None, comment: Callable[[Token], None] | None = None) -> None:
        self.macros = dict(BUILT_IN)
        self.errors: list[LatexError] = []
        self._load, self._comment = load, comment
        self._groups: list[tuple[str, dict[str, Macro | None]]] = []
        self._runaway: set[str] = set()
        self._allowance = 10 * MAX_EXPANSION
        self._call: Token | None = None
        self._produced = 0
        self._conditionals = Conditionals()

    def expand(self, tokens: Sequence[Token]) -> list[Token]:
        stream, output, macros = Stream(tokens), list[Token](), self.macros
        waiting = stream.waiting
        self._allowance += MAX_GROWTH * len(tokens)
        while waiting:
            token = waiting.pop()
            text = token.text
            if text[0] != "\\":
                if text == "{":
                    self._groups.append(("{", {}))
                elif text == "}":
                    self._close("{")
                elif text[0] == "%" and self._comment:
                    self._comment(token)
                output.append(token)
                continue
            try:
                if text in macros:
                    self._call_macro(macros[text], token, stream, output)
                else:
                    self._command(token, stream, output)
            except LatexError as error:
                self.errors.append(error)
                output.append(token._replace(text=BROKEN))
        return output

    def _command(self, token: Token, stream: Stream, output: list[Token]) -> None:
        text = token.text
        if text in ("\\begin", "\\end"):
            self._environment(token, stream, output)
        elif text.startswith("\\ended "):
            self._close(text.partition(" ")[2])
            output.append(token)
        elif text in DEFINERS:
            self._define(token, stream, everywhere=text in ("\\gdef", "\\xdef"))
        elif text == "\\global" and stream.peek() in DEFINERS:
            self._define(stream.waiting.pop(), stream, everywhere=True)
        elif text in INCLUDES and self._load:
            for name in reversed(_file_names(token, stream)):
                included = self._load(token, name)
                self._allowance += MAX_GROWTH * len(included)
                stream.push(included)
        elif text == "\\endinput":
            while stream.waiting and stream.waiting[-1].source is token.source:
                stream.waiting.pop()
        elif text == "\\csname":
            stream.push([_named_command(token, stream)])
        elif text == "\\expandafter":
            self._expand_after(stream, output)
        elif not self._conditionals.take(token, stream, self.macros):
            output.append(token)

    def _expand_after(self, stream: Stream, output: list[Token]) -> None:
        """The usual uses: before `\\csname`, a macro, or the end of a conditional."""
        waiting = stream.waiting
        if not stream.peek():
            return
        held, following = waiting.pop(), stream.peek()
        if following in self.macros and not self.macros[following].primitive:
            self._call_macro(self.macros[following], waiting.pop(), stream, output)
        elif following in ("\\csname", "\\else", "\\fi"):
            self._command(waiting.pop(), stream, output)
        waiting.append(held)

    def _define(self, command: Token, stream: Stream, *, everywhere: bool) -> None:
        for name, macro in DEFINERS[command.text](stream, command, self.macros).items():
            if name in _STRUCTURAL or name.partition(" ")[2].rstrip("*") in LAYOUTS | {"proof", "document"}:
                continue
            if self._groups and not everywhere:
                self._groups[-1][1].setdefault(name, self.macros.get(name))
            self.macros[name] = macro
            self._runaway.discard(name)

    def _close(self, group: str) -> None:
        if self._groups and self._groups[-1][0] == group:
            for name, macro in self._groups.pop()[1].items():
                if macro is None:
                    self.macros.pop(name, None)
                else:
                    self.macros[name] = macro

    def _environment(self, token: Token, stream: Stream, output: list[Token]) -> None:
        """Emit `\\begin name` or `\\end name` as one token, around the expansion if the document defines it."""
        closing = stream.argument(token)
        name = spell(closing)
        end = max([token.end, *(part.end + 1 for part in closing if part.source is token.source)])
        marker = token._replace(text=f"{token.text} {name}", end=end)
        macro = self.macros.get(marker.text)
        if token.text == "\\begin":
            self._groups.append((name, {}))
            output.append(marker)
        else:
            stream.push([marker._replace(text=f"\\ended {name}")])
        if macro:
            self._call_macro(macro, marker, stream, output)

    def _call_macro(self, macro: Macro, call: Token, stream: Stream, output: list[Token]) -> None:
        if macro.primitive:
            self._command(call._replace(text=macro.body[0]), stream, output)
            return
        if call.text in self._runaway:
            output.append(call._replace(text=BROKEN))
            return
        for text in macro.prefix:
            if not stream.accept(text):
                raise Mismatch(f"`{call.text}` must be followed by `{text}`", call.place)
        arguments = [_argument(parameter, call, stream) for parameter in macro.parameters]
        source, start, end = call.source, call.start, call.end
        if arguments and stream.waiting and (after := stream.waiting[-1]).source is source:
            end = max(end, after.start)
        elif arguments:
            end = max([end, *(t.end + 1 for argument in arguments for t in argument if t.source is source)])
        body: list[Token] = []
        for text in macro.body:
            if text[0] != "#" or len(text) == 1:
                body.append(Token(text, source, start, end))
            elif text[1] == "#":
                body.append(Token(text[1:], source, start, end))
            elif int(text[1]) <= len(arguments):
                body += arguments[int(text[1]) - 1]
        self._charge(call, len(body) + 1, stream)
        stream.push(body)

    def _charge(self, call: Token, size: int, stream: Stream) -> None:
        root = self._call
        if root is None or root.source is not call.source or not root.start <= call.start < root.end:
            root = self._call = call
            self._produced = 0
        self._produced += size
        self._allowance -= size
        if self._produced > MAX_EXPANSION or self._allowance < 0:
            self._runaway.update((call.text, root.text))
            waiting = stream.waiting
            while waiting and waiting[-1].source is root.source and waiting[-1].start == root.start:
                waiting.pop()
            self._call = None
            raise LatexError(f"the macro `{root.text}` expands without end: is it recursive?", root.place)


def _named_command(opening: Token, stream: Stream) -> Token:
    return opening._replace(text="\\" + spell(stream.until("\\endcsname", opening)))


def _argument(parameter: Parameter, call: Token, stream: Stream) -> list[Token]:
    if parameter.kind == "plain":
        return stream.argument(call)
    if parameter.kind == "star":
        return [call._replace(text="\\BooleanTrue" if stream.accept("*") else "\\BooleanFalse")]
    if parameter.kind == "optional":
        given = stream.optional(call)
        return [call._replace(text=text) for text in parameter.texts] if given is None else given
    taken = stream.until(parameter.texts[0], call)
    if not all(stream.accept(text) for text in parameter.texts[1:]):
        raise Mismatch(f"this use of `{call.text}` does not match its definition", call.place)
    return taken


def _file_names(command: Token, stream: Stream) -> list[str]:
    stream.optional(command)
    if stream.peek() != "{":
        parts = []
        while stream.waiting and stream.waiting[-1].text[0] not in " \\}%":
            parts.append(stream.waiting.pop())
        return [spell(parts)]
    name = spell(stream.argument(command)).replace('"', "")
    if command.text == "\\import":
        return [f"{name}/{spell(stream.argument(command))}"]
    return [part.strip() for part in name.split(",")] if command.text.endswith("ackage") else [name]


def expand_text(text: str, macros: Iterable[str] = ()) -> list[Token]:
    """The tokens of a formula on its own, given the definitions of its macros."""
    expander = Expander()
    for definitions in macros:
        expander.expand(tokenize(Source("macros", definitions)))
    tokens = expander.expand(tokenize(Source("formula", text)))
    if expander.errors:
        raise expander.errors[0]
    return tokens
