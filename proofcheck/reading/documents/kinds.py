"""What the text uses each name for. A formula is read only if its names may be real numbers."""

import re
from collections.abc import Iterator

from proofcheck.reading.documents.model import Formula
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.names import is_bare_symbol, name_of
from proofcheck.reading.latex.outline import Clause, Side
from proofcheck.reading.latex.setting import COMPLEX_FUNCTION, FUNCTION, NUMBER_KIND
from proofcheck.reading.latex.tree import NUMBER, Nodes, canonical, is_symbol, split, stem

SET, COMPLEX, MATRIX, STRUCTURE = "a set", "a complex number", "a matrix", "a structure"
_NOUNS = {
    "matri(?:x|ces)": MATRIX,
    "(?:sub)?sets?|events?|intervals?|collections?|famil(?:y|ies)": SET,
    "complex(?: numbers?)?|quaternions?": COMPLEX,
    "vectors?": "a vector",
    "operators?|endomorphisms?|permutations?": "an operator",
    "(?:sub)?groups?|rings?|algebras?|fields?|monoids?|(?:vector|Hilbert|Banach|normed) spaces?": STRUCTURE,
    "functions?|maps?|measures?": FUNCTION,
    "integers?|reals|(?:real|natural|positive) numbers?|constants?|primes?|scalars?": NUMBER_KIND,
}
_ADJECTIVES = r"(?:(?!of\b|in\b|on\b|with\b|such\b|and\b|that\b|for\b|to\b|as\b|by\b|the\b)[\w-]+,? ){0,4}?"
_ENDS = r"(?![\w-]| (?:numbers?|spaces?|matri|valued|functions?|fields?|norms?))"
_ANY = "|".join(f"({noun})" for noun in _NOUNS)
_AFTER = re.compile(rf"(?:be|is|are|denotes?) (?:the )?{_ADJECTIVES}(?:{_ANY}){_ENDS}")
_BEFORE = re.compile(rf"(?<!\b[Ww]e )(?<!\band )(?<!\bnow )(?<!\bto )(?<![,(] )\b(?:{_ANY})$")
_SHAPED = re.compile(rf"{_ADJECTIVES}matri(?:x|ces)")
_ORDERS = ("<", "\\le", ">", "\\ge")


def described(formulas: list[Formula], index: int) -> tuple[str, str]:
    """The kind that the words around a formula give its names, and those words."""
    start = end = index
    while start and formulas[start].before in (",", "and", ", and"):
        start -= 1
    while end + 1 < len(formulas) and formulas[end].after in (",", "and", ", and"):
        end += 1
    before, after = formulas[start].before[-60:], formulas[end].after[:100]
    is_sized = after in ("be", "be a", "be an", "is an", "is a", "are", "be two") and end + 1 < len(formulas)
    if is_sized and _SHAPED.match(formulas[end + 1].after):
        return MATRIX, ""
    if found := _AFTER.match(after):
        return list(_NOUNS.values())[(found.lastindex or 1) - 1], found.group()
    if found := _BEFORE.search(before):
        return list(_NOUNS.values())[(found.lastindex or 1) - 1], " ".join(before.split()[-3:])
    return "", ""


def subjects(formula: Formula) -> list[str]:
    """The names that a formula such as `A, B`, `n > 1` or `0 < x < 1` is about."""
    if not formula.clauses or not (sides := formula.clauses[0].sides):
        return []
    if sides[0].items and len(parts := split(sides[0].items[-1], ":")) == 2:
        return _names(Side((*sides[0].items[:-1], parts[0])))
    return _names(sides[0]) or (_names(sides[1]) if len(sides) > 1 else [])


def _names(side: Side) -> list[str]:
    return [name_of(item[0]) for item in side.items if is_bare_symbol(item)]


def declared(formula: Formula, kinds: dict[str, str]) -> Iterator[tuple[str, str, bool]]:
    """Each name with the kind that the formula shows it to have, and whether that is only a guess from its use."""
    for clause in formula.clauses:
        for i, relation in enumerate(clause.relations):
            yield from _from_link(clause, i, relation.head, kinds)
    nodes = formula.nodes
    for i, node in enumerate(nodes):
        if node.head in words.SET_OPERATIONS:
            yield from ((name_of(n), SET, False) for n in nodes[max(0, i - 1) : i + 2] if is_bare_symbol([n]))
        elif node.sup and is_symbol(node) and canonical(node.sup) in ("\\top", "\\intercal", "\\mathrm{T}"):
            yield name_of(node.with_scripts(node.sub, None)), MATRIX, False
        elif node.head in ("\\Re", "\\Im", "\\det") or node.text in ("Re", "Im", "tr", "Tr", "rank"):
            operand = (
                nodes[i + 1].args[0] if nodes[i + 1 : i + 2] and nodes[i + 1].head == "()" else nodes[i + 1 : i + 2]
            )
            if is_bare_symbol(operand) and not (nodes[i + 2 : i + 3] and nodes[i + 2].head == "()"):
                is_complex = (node.text or node.head[1:]) in ("Re", "Im")
                yield name_of(operand[0]), COMPLEX if is_complex else MATRIX, False


def _from_link(clause: Clause, i: int, relation: str, kinds: dict[str, str]) -> Iterator[tuple[str, str, bool]]:
    left, right = clause.sides[i], clause.sides[i + 1]
    if not left.items or not right.items:
        return
    target = right.items[0]
    if relation in words.INCLUSIONS:
        yield from ((name, SET, False) for name in (*_names(left), *_names(right)) if kinds.get(name) != STRUCTURE)
    elif relation == "\\in":
        if kind := _element_of(target, kinds):
            yield from ((name, kind, False) for name in _names(left))
        yield from ((name, SET, False) for name in _names(right) if kinds.get(name) != STRUCTURE)
    elif relation == "\\to" and len(parts := split(left.items[-1], ":")) == 2:
        is_real = _element_of(target, kinds) in ("", NUMBER_KIND)
        for name in _names(Side((*left.items[:-1], parts[0]))):
            yield name, FUNCTION if is_real else COMPLEX_FUNCTION, False
    elif relation in ("=", ":=") and len(target) == 1 and target[0].head in ("\\{\\}", "\\emptyset"):
        yield from ((name, SET, False) for name in _names(left))
    elif relation in ("=", ":=") and any(node.head.endswith(("matrix", "matrix*")) for node in target):
        yield from ((name, MATRIX, False) for name in _names(left))
    elif relation in _ORDERS or relation == ":=":
        for side, other in ((left, target), (right, left.items[0]))[: 1 + (relation != ":=")]:
            is_zero = relation == ":=" and canonical(other) == "0"
            if other[0].head in (NUMBER, "\\frac") and not is_zero and (other[0].sub is None):
                yield from ((name, NUMBER_KIND, True) for name in _names(side))


def _element_of(collection: Nodes, kinds: dict[str, str]) -> str:
    first = collection[0]
    name = stem(first) if is_symbol(first) else ""
    if name in ("\\mathbb{C}", "\\mathbf{C}", "\\mathbb{H}"):
        return COMPLEX
    is_numbers = name in [f"\\math{font}{{{letter}}}" for font in ("bb", "bf") for letter in "RZNQ"]
    if is_numbers or (first.head in ("()", "[]", "(]", "[)") and len(split(first.args[0], ",")) == 2):
        if first.sup and canonical(first.sup) not in ("+", "*", ">0"):
            return MATRIX if "\\times" in canonical(first.sup) else "a vector"
        is_residue = name == "\\mathbb{Z}" and first.sub and is_bare_symbol(first.sub)
        is_other = is_residue or any(node.head in ("/", "\\times", "[]") for node in collection[1:])
        return "not a real number" if is_other else NUMBER_KIND
    if name and (kinds.get(name_of(first)) == STRUCTURE or first.head == "\\mathbb" or len(first.text) > 1):
        return "not a real number"
    is_space = name in ("L", "C", "H", "W", "M", "\\ell") and not first.is_plain and (first.sup or collection[1:])
    return (MATRIX if name == "M" else FUNCTION) if is_space else ""
