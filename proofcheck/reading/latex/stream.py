"""A queue of tokens, read as TeX reads arguments."""

from collections.abc import Sequence

from proofcheck.reading.errors import ReadError
from proofcheck.reading.latex.tokens import PARAGRAPH, SPACE, LatexError, Token, is_directive, letters

MAX_ARGUMENT = 50_000
MAX_UNCLOSED = 100
"""Each costs a search of the text that follows it."""


class Mismatch(LatexError):
    """A command is not followed by what it takes. Outside a formula, that is usually TeX beyond this reader."""


class Stream:
    def __init__(self, tokens: Sequence[Token] = ()) -> None:
        self.waiting = list(reversed(tokens))
        self._unclosed = 0

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting.extend(reversed(tokens))

    def peek(self) -> str:
        """The next token's text, after dropping spaces; empty at the end."""
        waiting = self.waiting
        while waiting and waiting[-1].text == SPACE:
            waiting.pop()
        return waiting[-1].text if waiting else ""

    def accept(self, text: str) -> bool:
        """Take the next token if it is this one. Otherwise even the spaces stay."""
        index = len(self.waiting) - 1
        while index >= 0 and self.waiting[index].text == SPACE:
            index -= 1
        if index < 0 or self.waiting[index].text != text:
            return False
        del self.waiting[index:]
        return True

    def argument(self, command: Token) -> list[Token]:
        """One token, or what a pair of braces holds."""
        if self.peek() in ("", "}", PARAGRAPH):
            raise Mismatch(f"`{command.text}` lacks an argument", command.place)
        token = self.waiting.pop()
        if token.text == "{":
            return self.until("}", token)
        if len(token.text) > 1 and token.text.isalpha():
            token, *rest = letters(token)
            self.push(rest)
        return self.argument(command) if is_directive(token) else [token]

    def optional(self, command: Token) -> list[Token] | None:
        return self.until("]", command) if self.accept("[") else None

    def until(self, closing: str, opening: Token) -> list[Token]:
        """The tokens before `closing`, outside any braces. If it never comes, nothing is taken."""
        waiting, depth = self.waiting, 0
        for index in range(len(waiting) - 1, max(-1, len(waiting) - MAX_ARGUMENT), -1):
            text = waiting[index].text
            if text == closing and not depth:
                taken = waiting[:index:-1]
                del waiting[index:]
                return taken
            depth += (text == "{") - (text == "}")
            if depth < 0:
                break
        else:
            self._unclosed += closing in ("}", "]")
            if self._unclosed > MAX_UNCLOSED:
                raise ReadError(f"{opening.place}: more than {MAX_UNCLOSED} arguments up to here are never closed")
        if opening.text == "{":
            raise LatexError("this `{` is never closed", opening.place)
        raise Mismatch(f"`{opening.text}` lacks its `{closing}`", opening.place)
