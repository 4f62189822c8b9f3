"""The words of a plain formula."""

import re
import unicodedata
from typing import NamedTuple

from proofcheck.reading.build import spelled
from proofcheck.reading.errors import ReadError

MAX_LENGTH = 100_000

# Binding strengths, loosest first.
LOOSEST, IFF, IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, POWER = range(0, 100, 10)

SYNONYMS = {
    "**": "^", "==": "=", "≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!=",
    "·": "*", "⋅": "*", "×": "*", "∗": "*", "−": "-", "–": "-", "÷": "/", "∕": "/", "⁄": "/", "∣": "|",
    "≲": "<~", "≳": ">~", "≈": "~~", "≍": "~~", "∼": "~", "→": "->", "⇒": "=>", "⟹": "=>", "==>": "=>",
    "⇔": "<=>", "⟺": "<=>", "∧": "and", "∨": "or", "¬": "not", "∞": "oo", "∈": "in", "⊆": "subset", "⊂": "subset",
    "∀": "forall", "∃": "exists", "∪": "union", "∩": "intersect", "∖": "\\", "a.s.": "a.e.",
    "ℝ": "real", "ℤ": "integer",
}  # fmt: skip
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_LOWERED = "₀-₉ₐ-ₜᵢⱼ"
_FRACTIONS = "¼-¾⅐-⅞"
_WORD = re.compile(
    rf"""(?P<space>[\s\u200b\ufeff]+)
    |(?P<phrase>a\.[es]\.|\.\.|[ℝℤ])
    |(?P<number>(?:[0-9]+\.[0-9]+|[0-9]+|\.[0-9]+)(?:[eE][-+]?[0-9]+(?![0-9.]*[^\W\d]))?)
    |(?P<raised>[{_RAISED}]+)
    |(?P<fraction>[{_FRACTIONS}])
    |(?P<name>[^\W\d{_RAISED}{_FRACTIONS}{_LOWERED}][^\W{_RAISED}{_FRACTIONS}]*['′]*)
    |(?P<sign><=>|==>|\*\*|<=|>=|==|!=|=>|->|<~|>~|~~|.)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    """"number", "name", "sign" or "end"."""
    text: str
    start: int
    end: int


def plain_name(word: str) -> str:
    """The one spelling of a name: ε₁ is epsilon_1."""
    return "".join(map(spelled, re.sub(f"(?<![_{_LOWERED}])(?=[{_LOWERED}])", "_", word))).replace("′", "'")


_AMBIGUOUS = {
    rf"[0-9] *[{_FRACTIONS}]": "this could be a sum or a product; write + or *",
    rf"[{_RAISED}] *(?:\^|\*\*)": "it is unclear which power comes first; use brackets",
}


def _refuse_ambiguity(text: str) -> None:
    for pattern, message in _AMBIGUOUS.items():
        if found := re.search(pattern, text):
            raise ReadError(message, text, *found.span())
    if re.search("!(?!=)", text) and (found := re.search(r"(?<=[\w)])!=", text)):
        raise ReadError("this could be a factorial or `not equal`; write `n! = m` or `n != m`", text, *found.span())


def tokenize(text: str) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise ReadError(f"a formula may have at most {MAX_LENGTH:,} characters", text, MAX_LENGTH)
    _refuse_ambiguity(text)
    tokens: list[Token] = []
    for match in _WORD.finditer(text):
        kind, word, span = match.lastgroup or "", match.group(), match.span()
        if kind in ("raised", "fraction"):
            ordinary = f"{'^' * (kind == 'raised')}({unicodedata.normalize('NFKC', word)})"
            tokens += [Token(token.kind, token.text, *span) for token in tokenize(ordinary)[:-1]]
        elif kind == "name":
            if re.search("[α-ω][α-ωA-Za-z]|[A-Za-z][α-ω]", word):
                raise ReadError(f"`{word}` could be one name or a product; write * between factors", text, *span)
            tokens.append(Token(kind, plain_name(word), *span))
        elif kind != "space":
            word = SYNONYMS.get(word, word)
            tokens.append(Token("name" if word.isalpha() else kind, word, *span))
    return [*tokens, Token("end", "", len(text), len(text) + 1)]
