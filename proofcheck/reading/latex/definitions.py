"""The commands that define macros. Each reads its definition from the stream, and returns the macros by name."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from proofcheck.reading.latex.stream import Stream
from proofcheck.reading.latex.tokens import SPACE, LatexError, Source, Token, spell, tokenize


class Parameter(NamedTuple):
    """`kind` is "plain", "optional" (with a default), "star", or "delimited" (with the tokens that end it)."""

    kind: str = "plain"
    texts: tuple[str, ...] = ()


class Macro(NamedTuple):
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()
    prefix: tuple[str, ...] = ()
    """Tokens that must follow the name."""
    primitive: bool = False
    """The body is a built-in command as it was before any redefinition."""


Macros = Mapping[str, Macro]
Definer = Callable[[Stream, Token, Macros], Macros]


def _texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    return tuple(token.text for token in tokens)


def _typed(latex: str) -> tuple[str, ...]:
    return _texts(tokenize(Source("", latex)))


def _name(stream: Stream, command: Token) -> str:
    stream.accept("*")
    return spell(stream.argument(command))


def _latex_parameters(stream: Stream, command: Token) -> tuple[Parameter, ...]:
    count = spell(stream.optional(command) or []) or "0"
    if count not in tuple("0123456789"):
        raise LatexError("a macro takes from 0 to 9 arguments", command.place)
    default = stream.optional(command)
    first = () if default is None else (Parameter("optional", _texts(default)),)
    return first + (Parameter(),) * (int(count) - len(first))


def _new_command(stream: Stream, command: Token, known: Macros) -> Macros:
    name, parameters = _name(stream, command), _latex_parameters(stream, command)
    macro = Macro(_texts(stream.argument(command)), parameters)
    return {} if command.text == "\\providecommand" and name in known else {name: macro}


def _new_environment(stream: Stream, command: Token, _: Macros) -> Macros:
    name, parameters = _name(stream, command), _latex_parameters(stream, command)
    opening, closing = _texts(stream.argument(command)), _texts(stream.argument(command))
    return {f"\\begin {name}": Macro(opening, parameters), f"\\end {name}": Macro(closing)}


def _def(stream: Stream, command: Token, _: Macros) -> Macros:
    name = spell(stream.argument(command))
    stream.peek()
    prefix: list[str] = []
    ends: list[list[str]] = []
    for token in stream.until("{", command):
        if token.text[0] == "#":
            ends.append([])
        elif token.text != SPACE:
            (ends[-1] if ends else prefix).append(token.text)
    body = _texts(stream.until("}", command._replace(text="{")))
    parameters = tuple(Parameter("delimited", tuple(end)) if end else Parameter() for end in ends)
    return {name: Macro(body, parameters, tuple(prefix))}


def _let(stream: Stream, command: Token, known: Macros) -> Macros:
    name = spell(stream.argument(command))
    stream.accept("=")
    if not stream.peek():
        return {}
    target = stream.waiting.pop().text
    return {name: known.get(target, Macro((target,), primitive=True))}


def _operator(stream: Stream, command: Token, _: Macros) -> Macros:
    name = _name(stream, command)
    return {name: Macro(("\\operatorname", "{", *_texts(stream.argument(command)), "}"))}


def _paired_delimiter(stream: Stream, command: Token, _: Macros) -> Macros:
    name = _name(stream, command)
    general = command.text.endswith("X")
    own = _latex_parameters(stream, command) if general else (Parameter(),)
    left, right = _texts(stream.argument(command)), _texts(stream.argument(command))
    inner = _texts(stream.argument(command)) if general else ("#1",)
    # The star and the size come first, and take the numbers 1 and 2.
    inner = tuple(f"#{int(text[1]) + 2}" if text[0] == "#" and text[1:].isdigit() else text for text in inner)
    return {name: Macro(("\\left", *left, *inner, "\\right", *right), (Parameter("star"), Parameter("optional"), *own))}


def _document_command(stream: Stream, command: Token, _: Macros) -> Macros:
    name, signature = _name(stream, command), Stream(stream.argument(command))
    body = _texts(stream.argument(command))
    parameters = []
    while signature.peek():
        letter = spell(signature.argument(command))
        if letter not in ("m", "o", "O", "s"):
            return {}
        default = _texts(signature.argument(command)) if letter == "O" else ()
        parameters.append(Parameter({"m": "plain", "s": "star"}.get(letter, "optional"), default))
    return {name: Macro(body, tuple(parameters))}


def _new_if(stream: Stream, command: Token, _: Macros) -> Macros:
    name = spell(stream.argument(command))
    switches = {f"\\{name[3:]}{value}": Macro(("\\global", "\\let", name, f"\\if{value}")) for value in _BOOLEANS}
    return {name: Macro(("\\iffalse",), primitive=True), **switches}


_BOOLEANS = ("true", "false")
DEFINERS: dict[str, Definer] = {
    **dict.fromkeys(("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand"), _new_command),
    **dict.fromkeys(("\\newenvironment", "\\renewenvironment"), _new_environment),
    **dict.fromkeys(("\\def", "\\gdef", "\\edef", "\\xdef"), _def),
    **dict.fromkeys(("\\DeclarePairedDelimiter", "\\DeclarePairedDelimiterX"), _paired_delimiter),
    **{f"\\{verb}DocumentCommand": _document_command for verb in ("New", "Renew", "Provide", "Declare")},
    "\\let": _let,
    "\\DeclareMathOperator": _operator,
    "\\newif": _new_if,
}


def _builtin(latex: str, *kinds: str) -> Macro:
    return Macro(_typed(latex), tuple(Parameter(kind) for kind in kinds))


BUILT_IN: Macros = {
    "\\mathchoice": _builtin("#2", "plain", "plain", "plain", "plain"),
    "\\texorpdfstring": _builtin("#1", "plain", "plain"),
    "\\textcolor": _builtin("{#3}", "optional", "plain", "plain"),
    "\\mathcolor": _builtin("{#3}", "optional", "plain", "plain"),
    "\\color": _builtin("", "optional", "plain"),
    "\\scalebox": _builtin("#3", "plain", "optional", "plain"),
    "\\@ifstar": _builtin("#2", "plain", "plain", "star"),
    "\\bgroup": _builtin("{"),
    "\\egroup": _builtin("}"),
    "\\xspace": _builtin(""),
    "\\protect": _builtin(""),
    "\\relax": _builtin(""),
    "\\abs": _builtin(r"\left|#2\right|", "star", "plain"),
    "\\norm": _builtin(r"\left\|#2\right\|", "star", "plain"),
}
"""Commands of common packages that only rearrange their arguments. A document's own definition replaces one."""
