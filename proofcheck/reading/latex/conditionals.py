"""TeX's conditionals. Where the outcome is not known, both branches stay, and no formula with one is read."""

from proofcheck.reading.latex.definitions import Macros
from proofcheck.reading.latex.stream import Mismatch, Stream
from proofcheck.reading.latex.tokens import Token, spell

_KNOWN = {"\\iftrue": True, "\\ifmmode": True, "\\iffalse": False}
_NOT_CONDITIONALS = ("\\iff", "\\ifthenelse", "\\iftoggle", "\\ifdef", "\\ifstrempty", "\\ifblank")


class Conditionals:
    def __init__(self) -> None:
        self._decided: list[bool] = []
        """For each open conditional, whether its outcome is known."""

    def take(self, token: Token, stream: Stream, macros: Macros) -> bool:
        """Follow the token if it is part of a conditional with a known outcome, and say whether it was."""
        text = token.text
        if text in _KNOWN or text == "\\ifx":
            holds = _KNOWN[text] if text in _KNOWN else _same_meaning(token, stream, macros)
            if holds or _skip(token, stream) == "\\else":
                self._decided.append(True)
            return True
        if text in ("\\else", "\\fi") and self._decided[-1:] == [True]:
            self._decided.pop()
            if text == "\\else":
                _skip(token, stream)
            return True
        if _is_conditional(text):
            self._decided.append(False)
        elif text == "\\fi":
            del self._decided[-1:]
        return False


def _is_conditional(text: str) -> bool:
    return text.startswith("\\if") and text not in _NOT_CONDITIONALS


def _same_meaning(command: Token, stream: Stream, macros: Macros) -> bool:
    one, other = (spell(stream.argument(command)) for _ in range(2))
    return one == other or (one[:1] == other[:1] == "\\" and macros.get(one) == macros.get(other))


def _skip(opening: Token, stream: Stream) -> str:
    """Drop a branch that TeX would not typeset, and return the command that ends it."""
    depth = 0
    for index in range(len(stream.waiting) - 1, -1, -1):
        text = stream.waiting[index].text
        # A command may be named like a conditional without being one. The document is not lost to that.
        if text == "\\begin" and spell(stream.waiting[max(0, index - 3) : index][::-1]) == "{document}":
            break
        if text in ("\\else", "\\fi") and not depth:
            del stream.waiting[index:]
            return text
        depth += _is_conditional(text) - (text == "\\fi")
    raise Mismatch(f"this `{opening.text}` lacks its `\\fi`", opening.place)
