"""A formula as clauses: chains of relations, with the words and punctuation between them."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.names import is_bare_symbol
from proofcheck.reading.latex.tree import GROUP, LAYOUT, NUMBER, Node, Nodes, canonical, stems

Joiner = Literal["and", "or", "if", "where", "some", "as", "implies", "thus", "iff", "note", "unknown"]
CONDITIONS = ("if", "where", "some", "as", "note")
"""The joiners of a clause that qualifies another."""

_PHRASES: tuple[tuple[Joiner, str], ...] = (
    ("and", r"(and|but|while|as well as)?"),
    ("or", r"or"),
    ("some", r"(and |with |where )?(for )?(some|a suitable|a fixed|there (exists?|is|are))\b.*"),
    ("if", r"(and )?(for( all| every| each| any)?|if|when|whenever|provided( that)?|given|such that|s\.t|"
           r"uniformly (in|for)( all)?|as long as)"),
    ("where", r"(and )?(where|with)"),
    ("as", r"as"),
    ("implies", r"(which |this )?implies( that)?|then"),
    ("thus", r"(and |and so )?(so( that)?|thus|hence|therefore|i\.e|that is|which gives|whence)"),
    ("iff", r"iff|if and only if"),
    ("note", r"(by|since|because|using|from|see|cf)\b.*"),
)  # fmt: skip
_SIGNS: dict[str, Joiner] = {
    "\\implies": "implies", "\\iff": "iff", "\\forall": "if", "\\exists": "some", "\\therefore": "thus",
    "\\because": "note", "\\impliedby": "unknown", "\\pmod": "unknown", "\\mod": "unknown",
    ",": "and", ";": "and", ".": "and", ":": "unknown",
}  # fmt: skip
_JOINS_ROWS = words.OPERATIONS | words.ALL_RELATIONS
_DIRECTIONS = {"<": 1, "\\le": 1, ">": -1, "\\ge": -1}


class Side(NamedTuple):
    """One expression, or several that share their relations, as in `a, b > 0`."""

    items: tuple[Nodes, ...]

    @property
    def latex(self) -> str:
        return ",".join(map(canonical, self.items))


@dataclass
class Clause:
    """`sides[i]` and `sides[i + 1]` are joined by `relations[i]`. A side that is left out has no items."""

    joiner: Joiner = "and"
    sides: list[Side] = field(default_factory=list)
    relations: list[Node] = field(default_factory=list)
    words: Node | None = None
    """What precedes the clause, if that is more than space and commas."""
    qualifies: bool = False
    """Is this a condition on other clauses, or a remark on them?"""
    apart: bool = False
    """Does more than a comma separate it from the clause before?"""
    new_row: bool = False
    may_qualify: bool = False
    """Is it like the range in `x^2 > x, \\quad x > 1`, which is a condition if the formula is a claim?"""
    fault: tuple[str, Node] | None = None
    """Why its links cannot be trusted to be whole."""


def outline(nodes: Nodes) -> list[Clause]:
    clauses: list[Clause] = []
    joiner: Joiner = "and"
    said: Node | None = None
    apart = new_row = False
    for piece in _pieces(_unboxed(nodes)):
        if isinstance(piece, Node):
            kind = "and" if piece.head in LAYOUT else _SIGNS.get(piece.head) or _joiner(piece.text)
            if piece.head == ":" and clauses and all(clause.qualifies for clause in clauses):
                kind = "and"
            apart, new_row = apart or piece.head != ",", new_row or piece.head == "\\\\"
            if kind != "and" or piece.head == "\\text":
                if joiner in ("note", "unknown") and said is not None:
                    clauses.append(Clause(joiner, words=said, qualifies=True))
                joiner, said = (joiner if kind == "and" and joiner not in ("note", "unknown") else kind), piece
            if piece.head == "\\\\" and joiner in ("note", "unknown"):
                clauses.append(Clause(joiner, words=said, qualifies=True))
                joiner, said = "and", None
            continue
        if apart and len(piece) == 1 and piece[0].head in ("()", "[]") and piece[0].is_plain and clauses:
            clauses += _aside(piece[0], clauses)
        else:
            clause = _chain(piece)
            clause.joiner, clause.words, clause.apart, clause.new_row = joiner, said, apart, new_row
            continued = joiner == "and" and not new_row and bool(clauses) and clauses[-1].qualifies
            clause.qualifies = joiner in CONDITIONS or continued
            _add(clauses, clause, new_row)
        joiner, said, apart, new_row = "and", None, False, False
    if said is not None and joiner != "and":
        clauses.append(Clause(joiner, words=said, qualifies=True))
    clauses = _with_lists(clauses)
    _find_ranges(clauses)
    return clauses


def _find_ranges(clauses: list[Clause]) -> None:
    main: Clause | None = None
    for clause in clauses if len(clauses) > 1 else ():
        names = _ranged(clause)
        if main and names and clause.joiner == "and" and not (clause.qualifies or clause.words or clause.new_row):
            clause.may_qualify = not set(names).isdisjoint(_stems(main.sides))
        elif not clause.qualifies:
            main = clause if clause.relations and not names else None


def _ranged(clause: Clause) -> tuple[str, ...]:
    """The symbols of a clause that only gives their range."""
    items = [item for side in clause.sides for item in side.items]
    is_short = all(len(item) <= 3 and not any(node.head in words.FUNCTIONS for node in item) for item in items)
    is_power = any(len(stems(item)) > 1 or (item[0].sup and stems(item[:1])) for item in items[:1])
    subject = [side for side in clause.sides[:2] if _symbols(side) or _is_modulus(side)]
    return _stems(subject) if is_short and clause.relations and not is_power else ()


def _is_modulus(side: Side) -> bool:
    """Is this like the `|x|` of `|x| < 1`?"""
    nodes = side.items[0] if len(side.items) == 1 else ()
    return len(nodes) == 1 and nodes[0].head == "||" and nodes[0].is_plain and is_bare_symbol(nodes[0].args[0])


def _stems(sides: list[Side]) -> tuple[str, ...]:
    return stems([node for side in sides for item in side.items for node in item])


def _unboxed(nodes: Nodes) -> list[Node]:
    """Open the braces around a relation, as in `\\boxed{a < b}`."""
    opened: list[Node] = []
    for node in nodes:
        is_box = node.head == GROUP and node.is_plain and any(n.head in words.RELATIONS for n in node.args[0])
        opened += _unboxed(node.args[0]) if is_box else [node]
    return opened


def _joiner(text: str) -> Joiner:
    text = text.lower().strip(" ,;:.")
    if text.startswith(("(", "[")) or text.endswith((")", "]")):
        inner = _joiner(text.strip("()[] "))
        return inner if inner in ("if", "as", "where", "some", "and") else "note"
    return next((joiner for joiner, phrase in _PHRASES if re.fullmatch(phrase, text)), "unknown")


def _pieces(nodes: Nodes) -> list[list[Node] | Node]:
    """Runs of mathematics, and the nodes that separate them. Layout inside a run is dropped."""
    pieces: list[list[Node] | Node] = []
    run: list[Node] = []
    related = False
    aligned_left = bool(nodes) and nodes[0].head == "&"
    i = 0
    while i < len(nodes):
        node, end = nodes[i], i + 1
        if node.head in LAYOUT:
            while end < len(nodes) and nodes[end].head in LAYOUT:
                end += 1
            if run and end < len(nodes) and _runs_on(run, nodes, i, end, related, aligned_left):
                # Some authors repeat a sign on both sides of a line break.
                is_repeated = run[-1].head == nodes[end].head and run[-1].head in _JOINS_ROWS
                if is_repeated and any(each.head == "\\\\" for each in nodes[i:end]):
                    run.pop()
                i = end
                continue
        elif (node.head not in _SIGNS and node.head != "\\text") or (node.head == ":" and _is_bare(run)):
            run.append(node)
            related = related or node.head in words.ALL_RELATIONS
            i = end
            continue
        pieces += [run, *nodes[i:end]] if run else nodes[i:end]
        run, related, i = [], False, end
    return [*pieces, run] if run else pieces


def _is_bare(run: Nodes) -> bool:
    return bool(run) and not any(node.head in words.ALL_RELATIONS for node in run)


def _runs_on(run: Nodes, nodes: Nodes, start: int, end: int, related: bool, aligned_left: bool) -> bool:
    """Does the expression go on over the layout in nodes[start:end]?"""
    layout, following = [node.head for node in nodes[start:end]], nodes[end].head
    if following in _SIGNS or following == "\\text":
        return False
    if run[-1].head in _JOINS_ROWS or (following in _JOINS_ROWS and following != "-"):
        return True
    stops = (i for i in range(end, len(nodes)) if nodes[i].head in words.ALL_RELATIONS or nodes[i].head in _STOPS)
    stop = next(stops, None)
    has_relation = stop is not None and nodes[stop].head in words.ALL_RELATIONS
    if "\\\\" not in layout:
        return (following == "-" and not (related and has_relation)) or (layout == ["&"] and not related)
    indented = layout[-1] != "\\\\" and not aligned_left
    return not related or indented or (not has_relation and (following == "-" or layout[-1] != "\\\\"))


_STOPS = frozenset(("\\\\", "\\text", *_SIGNS))


def _chain(run: Nodes) -> Clause:
    clause, side = Clause(), list[Node]()
    for node in run:
        if node.head in words.ALL_RELATIONS:
            clause.sides.append(Side((side,) if side else ()))
            clause.relations.append(node)
            side = []
        else:
            side.append(node)
    clause.sides.append(Side((side,) if side else ()))
    for i in range(1, len(clause.relations)):
        if sign := _connective(clause, i):
            clause.fault = (f"`{sign.head}` could join two statements: write \\text{{and}} or \\text{{or}}", sign)
    return clause


def _connective(clause: Clause, index: int) -> Node | None:
    """The sign in `x > 0 \\wedge y > 0`. It is a minimum if the next side takes up its operand."""
    nodes = clause.sides[index].items[0] if clause.sides[index].items else ()
    at = next((i for i, node in enumerate(nodes) if node.head in ("\\wedge", "\\vee")), None)
    if at is None:
        return None
    directions = {_DIRECTIONS.get(relation.head) for relation in clause.relations[index - 1 : index + 1]}
    goes_on = not set(stems(nodes[:at])).isdisjoint(_stems(clause.sides[index + 1 : index + 2]))
    is_logical = nodes[at].place.text in ("\\land", "\\lor") or nodes[at].gap == 2 or {1, -1} <= directions
    return None if goes_on and not is_logical else nodes[at]


def _aside(brackets: Node, earlier: list[Clause]) -> list[Clause]:
    """`(x > 0)` after a formula is a condition, and `(\\text{Markov})` a remark. Anything else may be a factor."""
    inner = brackets.args[0]
    clauses = outline(inner)
    if not any(clause.relations for clause in clauses):
        if not all(node.head in ("\\text", "\\mathrm", "\\word", "*", "\\star", "\\dagger") for node in inner):
            earlier[-1].fault = ("it is unclear whether this belongs to the formula", brackets)
        return []
    for clause in clauses:
        clause.joiner, clause.qualifies = "if" if clause.joiner == "and" else clause.joiner, True
    if clauses[0].relations and clauses[0].relations[0].head == "\\to":
        clauses[0].joiner = "as"
    clauses[0].apart = True
    return clauses


def _add(clauses: list[Clause], clause: Clause, new_row: bool) -> None:
    """A row that starts with a relation or an operation takes up the last chain, past any remarks on it."""
    main = next((each for each in reversed(clauses) if not each.qualifies), None)
    first = clause.sides[0].items
    if main is None or clause.joiner != "and" or not main.sides[-1].items:
        clauses.append(clause)
    elif not first:
        main.sides += clause.sides[1:]
        main.relations += clause.relations
    elif first[0][0].head in words.OPERATIONS and (first[0][0].head != "-" or (new_row and not clause.relations)):
        main.sides[-1:] = [Side(([*main.sides[-1].items[0], *first[0]],)), *clause.sides[1:]]
        main.relations += clause.relations
    else:
        clauses.append(clause)


def _with_lists(clauses: list[Clause]) -> list[Clause]:
    """Join the clauses that a comma only seems to separate: `a, b > 0`, `n = 1, 2` and `0 < a, b < 1`."""
    joined: list[Clause] = []
    for i, clause in enumerate(clauses):
        last = joined[-1] if joined else None
        if last is None or not last.sides or not clause.sides or clause.joiner != "and" or clause.words:
            joined.append(clause)
        elif clause.apart:
            if not clause.relations and last.relations and not _starts_list(clauses, i):
                last.fault = ("it is unclear whether this belongs to the formula", clause.sides[0].items[0][0])
            joined.append(clause)
        elif _splits_number(last.sides[-1], clause.sides[0]):
            last.fault = clause.fault = ("this comma may separate the digits of a number", clause.sides[0].items[0][0])
            joined.append(clause)
        elif (
            not last.relations
            or _shares_bounds(last, clause)
            or not (clause.relations or _starts_list(clauses, i, last))
        ):
            last.sides[-1:] = [Side(last.sides[-1].items + clause.sides[0].items), *clause.sides[1:]]
            last.relations += clause.relations
        else:
            joined.append(clause)
    return joined


def _symbols(side: Side) -> bool:
    return bool(side.items) and all(is_bare_symbol(item) for item in side.items)


def _starts_list(clauses: list[Clause], index: int, last: Clause | None = None) -> bool:
    """Is this the `b` of `a = 1, b, c > 0`?"""
    if last and _symbols(last.sides[-1]) and len(last.relations) == 1 and last.relations[0].head in _DIRECTIONS:
        return False
    for clause in clauses[index : index + 20]:
        if not clause.sides or not (_symbols(clause.sides[0]) or clause.sides[0].latex == "\\dots"):
            return False
        if clause.relations:
            return True
    return False


def _shares_bounds(first: Clause, second: Clause) -> bool:
    if not second.relations or not _symbols(first.sides[-1]) or not _symbols(second.sides[0]):
        return False
    earlier = {canonical([node]) for side in first.sides for item in side.items for node in item}
    if any(canonical(item) in earlier for item in second.sides[0].items):
        return False
    direction = _DIRECTIONS.get(first.relations[-1].head)
    if direction is None or direction != _DIRECTIONS.get(second.relations[0].head):
        return False
    if _symbols(first.sides[-2]) and _symbols(second.sides[1]):
        first.fault = second.fault = ("this could be one chain or two", second.sides[0].items[0][0])
    return not _symbols(first.sides[-2])


def _splits_number(left: Side, right: Side) -> bool:
    if not left.items or not right.items:
        return False
    before, after = left.items[-1][-1], right.items[0][0]
    return before.head == after.head == NUMBER and not after.gap and len(after.text.partition(".")[0]) == 3
