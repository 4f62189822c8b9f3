"""What the text uses each name for. A formula is read only if its names may be real numbers."""

import re
from collections.abc import Iterable, Iterator

from proofcheck.reading.documents.model import Formula, Region
from proofcheck.reading.documents.sentences import Sentence
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.names import is_bare_symbol, name_of
from proofcheck.reading.latex.outline import Clause, Side
from proofcheck.reading.latex.setting import COMPLEX_FUNCTION, FUNCTION, INDEXED_LOG, NUMBER_KIND
from proofcheck.reading.latex.tree import NUMBER, Nodes, canonical, is_symbol, split, stem
from proofcheck.terms import TRUE, Term, conj, is_whole, var

SET, COMPLEX, MATRIX, STRUCTURE = "a set", "a complex number", "a matrix", "a structure"
MOST_LISTED = 20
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
_SIGNED = re.compile(r"\b(?:all|any|every|each|for) (?:strictly )?(?:positive|non-?negative)(?: real)?$")
_SIGNED_AFTER = re.compile(r"be (?:strictly )?(?:positive|non-?negative)(?: real)?(?:$|[,.;]| and let\b)")
_SHAPED = re.compile(rf"{_ADJECTIVES}matri(?:x|ces)")
_LINEAR_GROUPS = re.compile(r"(?:[GS]L|S[OU]|\\mathrm\{(?:[GS]L|S[OU]|End|Hom|Aut|Mat)\})[_(]|L\([A-Z\\]")
_ORDERS = ("<", "\\le", ">", "\\ge")


class Kinds:
    """`current` follows the text's last word on each name. Before its first word, that one holds."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.current: dict[str, str] = {}
        self._declared: dict[Formula, list[tuple[str, str, bool]]] = {}
        self._numbers: dict[Formula, str] = {}
        """The words that describe a formula's names as numbers."""
        self._regions: dict[str, Region] = {}
        latest: dict[str, str] = {}
        for sentence in sentences:
            for i, formula in enumerate(sentence.formulas):
                found = list(_declared(formula, latest))
                if _iterates_logarithms(formula):
                    self.current[INDEXED_LOG] = "an iterated logarithm"
                if (names := subjects(formula)) and not formula.display:
                    kind, said = _described(sentence.formulas, i)
                    if kind == SET and any(sign.head in _ORDERS for sign in formula.clauses[0].relations):
                        kind = ""  # In "the interval a < x < b" the noun is for the whole formula.
                    # In "a set A and x > 0" the noun is not for x.
                    if kind == NUMBER_KIND or (kind and all(own == SET for _, own, _ in found)):
                        found += [(name, kind, False) for name in names]
                    if kind == NUMBER_KIND:
                        self._numbers[formula] = said
                # An index i in one place does not make it real in the next.
                self._declared[formula] = [each for each in found if each[:2] != ("i", NUMBER_KIND)]
                for name, kind, _ in self._declared[formula]:
                    latest[name] = kind
                    if name not in ("e", "pi"):
                        self.current.setdefault(name, kind)

    def reach(self, formula: Formula, *, asserted: bool) -> None:
        for name, kind, is_guess in self._declared.get(formula, ()):
            # A > 0 is also said of a matrix, and e < 3 of Euler's number.
            if is_guess and (self._declared_near(name, formula.region) or (asserted and name in ("e", "pi"))):
                continue
            self.current[name], self._regions[name] = kind, formula.region

    def _declared_near(self, name: str, region: Region) -> bool:
        """In this theorem, its proof or this stretch of a section, rather than just somewhere around it."""
        around = [each for each in region.lineage if each is region or each.kind not in ("document", "section")]
        return name in self._regions and any(self._regions[name] in (each, each.statement) for each in around)

    def said_of(self, formula: Formula) -> Iterator[tuple[Term, bool]]:
        """What words such as "a positive integer" say of each name, and whether they call it a natural number."""
        said = self._numbers.get(formula, "")
        for variable in map(var, subjects(formula) if said else ()):
            term = conj(
                is_whole(variable) if re.search("integer|natural|prime", said) else TRUE,
                variable >= 2 if re.search(r"(?<!relatively )\bprime", said) else TRUE,
                variable > 0 if re.search(r"(?<![-\w])positive", said) else TRUE,
                variable >= 0 if re.search("non-?negative|natural", said) else TRUE,
            )
            if term is not TRUE:
                yield term, "natural" in said


def _described(formulas: list[Formula], index: int) -> tuple[str, str]:
    """The kind that the words around a formula give its names, and those words."""
    start = end = index
    while start > max(0, index - MOST_LISTED) and formulas[start].before in (",", "and", ", and"):
        start -= 1
    while end + 1 < min(len(formulas), index + MOST_LISTED) and formulas[end].after in (",", "and", ", and"):
        end += 1
    before, after = formulas[start].before[-60:], formulas[end].after[:100]
    is_sized = after in ("be", "be a", "be an", "is an", "is a", "are", "be two") and end + 1 < len(formulas)
    if is_sized and any(_SHAPED.match(each.after) for each in _size(formulas[end + 1 : end + 3])):
        return MATRIX, ""
    if found := _AFTER.match(after):
        return list(_NOUNS.values())[(found.lastindex or 1) - 1], found.group()
    if found := _BEFORE.search(before):
        return list(_NOUNS.values())[(found.lastindex or 1) - 1], " ".join(before.split()[-3:])
    if found := _SIGNED.search(before) or _SIGNED_AFTER.match(after):
        return NUMBER_KIND, found.group()
    return "", ""


def _size(formulas: list[Formula]) -> list[Formula]:
    """The formulas that give a matrix its size: one, or the two of "$m$-by-$n$"."""
    return formulas if formulas[0].after.strip("- ") == "by" else formulas[:1]


def _iterates_logarithms(formula: Formula) -> bool:
    """Is this like `\\log_2 x = \\log\\log x`, or a `\\log_k` that the words call iterated?"""
    if not formula.nodes or formula.nodes[0].head != "\\log" or not formula.nodes[0].sub:
        return False
    is_defined = re.fullmatch(r"\\log_\S+ ?\(?\w\)?:?=\\log\(?\\log(_\{[^{}]*\})? ?\(?\w\)*[.,]?", formula.latex)
    return bool(is_defined or re.search(r"iterat\w+ (?:of the )?(?:natural )?log", formula.before + formula.after))


def _has_imaginary_part(nodes: Nodes) -> bool:
    """Is this like `\\sigma + it` or `a - bi`? With a step or a count, as in `a + ih`, the i is an index."""
    last = split(nodes, "+", "-", "\\pm")[-1]
    others = [node for node in last if node.head != "i" or not node.is_plain]
    if len(last) == len(nodes) or len(last) != 2 or len(others) != 1:
        return False
    return is_symbol(others[0]) and others[0].head not in (*"dhjkmnN", "\\Delta", "\\delta")


def subjects(formula: Formula) -> list[str]:
    """The names that a formula such as `A, B`, `n > 1` or `0 < x < 1` is about."""
    if not formula.clauses or not (sides := formula.clauses[0].sides):
        return []
    if sides[0].items and len(parts := split(sides[0].items[-1], ":")) == 2:
        return _names(Side((*sides[0].items[:-1], parts[0])))
    return _names(sides[0]) or (_names(sides[1]) if len(sides) > 1 else [])


def _names(side: Side) -> list[str]:
    return [name_of(item[0]) for item in side.items if is_bare_symbol(item)]


def _declared(formula: Formula, kinds: dict[str, str]) -> Iterator[tuple[str, str, bool]]:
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
    elif relation in ("=", ":=") and _has_imaginary_part(target):
        yield from ((name, COMPLEX, False) for name in _names(left))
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
    if _LINEAR_GROUPS.match(canonical(collection)):
        return "an operator"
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
