"""A whole formula as one statement: every clause is read, or none is."""

from collections.abc import Sequence

from proofcheck.reading.latex.calls import Usage
from proofcheck.reading.latex.factors import Factors
from proofcheck.reading.latex.links import read_link
from proofcheck.reading.latex.names import is_bare_symbol, name_of
from proofcheck.reading.latex.outline import Clause, outline
from proofcheck.reading.latex.setting import Setting
from proofcheck.reading.latex.tokens import LatexError, Place
from proofcheck.reading.latex.tree import Nodes, canonical, span, split
from proofcheck.terms import NUMERIC, PROP, Limit, Term, TermError, conj, disj, implies, make, var

_ARROWS = {"\\to": "", "\\downarrow": "+", "\\searrow": "+", "\\uparrow": "-", "\\nearrow": "-"}


def factors_for(nodes: Nodes, setting: Setting, usage: Usage | None = None) -> Factors:
    """A reader for parts of the formula that these nodes make up."""
    if usage is None:
        usage = Usage()
        usage.note(nodes)
    return Factors(setting, usage, read_statement)


def link_place(clause: Clause, index: int) -> Place:
    ends = (node for side in clause.sides[index : index + 2] for item in side.items for node in item)
    return span([clause.relations[index], *ends])


def read_clause(clause: Clause, factors: Factors) -> list[tuple[Term, Place]]:
    if clause.fault:
        raise LatexError(clause.fault[0], clause.fault[1].place)
    if not clause.relations:
        nodes = [node for item in clause.sides[0].items for node in item]
        if (term := factors.term(nodes)).sort != PROP:
            raise LatexError("this is not a statement: it needs a relation such as \\le or =", span(nodes))
        return [(term, span(nodes))]
    return [
        (read_link(clause.sides[i], relation, clause.sides[i + 1], factors), link_place(clause, i))
        for i, relation in enumerate(clause.relations)
    ]


def read_parts(nodes: Nodes, factors: Factors) -> list[tuple[Term, Place]]:
    """The links of a formula, each under the formula's own conditions. One with connectives is read in steps."""
    clauses = [clause for clause in outline(nodes) if clause.joiner != "note"]
    for clause in clauses:
        if clause.words and (clause.joiner in ("unknown", "some", "as") or not clause.sides):
            raise LatexError(f"`{clause.words.text or clause.words.head}` is not read here", clause.words.place)
        if clause.may_qualify and factors.setting.asserted:
            clause.qualifies = True
        elif clause.may_qualify and clause.apart:
            message = "this could be a condition or a second statement: write \\text{for} or \\text{and}"
            raise LatexError(message, link_place(clause, 0))
    if clauses and all(clause.qualifies for clause in clauses) and len(clauses) > 1:
        clauses[-1].qualifies = False
    main = [clause for clause in clauses if not clause.qualifies]
    if not main:
        raise TermError("the formula is empty") if not nodes else LatexError("nothing is stated here", span(nodes))
    if any(clause.qualifies for clause in clauses[clauses.index(main[0]) : clauses.index(main[-1])]):
        return [part for group in _groups(clauses) for part in _conditional(group, factors)]
    return _conditional(clauses, factors)


def _groups(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """In `A for x > 0, B for x < 0`, each condition belongs to the statement before it."""
    groups: list[list[Clause]] = [[]]
    for clause in clauses:
        if not clause.qualifies and groups[-1] and groups[-1][-1].qualifies:
            if clause.joiner != "and" and clause.words:
                raise LatexError("it is unclear what the condition applies to", clause.words.place)
            groups.append([])
        groups[-1].append(clause)
    return groups


def _conditional(clauses: Sequence[Clause], factors: Factors) -> list[tuple[Term, Place]]:
    steps: list[tuple[str, list[tuple[Term, Place]]]] = []
    conditions: list[Term] = []
    for clause in clauses:
        links = read_clause(clause, factors)
        if clause.qualifies:
            conditions += [term for term, _ in links]
        elif steps and clause.joiner == "and":
            steps[-1][1].extend(links)
        else:
            steps.append((clause.joiner, links))
    if not steps:
        raise LatexError("nothing is stated here", links[0][1])
    joiners = {joiner for joiner, _ in steps[1:]}
    wholes = [conj(*(term for term, _ in links)) for _, links in steps]
    if joiners <= {"thus"}:
        parts = [link for _, links in steps for link in links]
    elif joiners == {"or"}:
        parts = [(disj(*wholes), _around([place for _, links in steps for _, place in links]))]
    elif joiners <= {"implies", "iff"}:
        parts = [
            (make(joiner, wholes[i], wholes[i + 1]), _around([place for _, place in (*steps[i][1], *links)]))
            for i, (joiner, links) in enumerate(steps[1:])
        ]
    else:
        raise LatexError("these connectives need brackets", steps[-1][1][0][1])
    return [(implies(conj(*conditions), term), place) for term, place in parts]


def _around(places: Sequence[Place]) -> Place:
    return places[0]._replace(end=places[-1].end)


def read_statement(nodes: Nodes, factors: Factors) -> Term:
    return conj(*(term for term, _ in read_parts(nodes, factors)))


def read_limit(nodes: Nodes, factors: Factors) -> Limit:
    """`n \\to \\infty`, `x \\to 0^+` or `x \\downarrow 0`."""
    arrows = [node.head for node in nodes if node.head in _ARROWS]
    variable, target, *_ = (*split(nodes, *_ARROWS), [])
    if len(arrows) != 1 or not is_bare_symbol(variable) or not target:
        raise LatexError("a limit reads like `n \\to \\infty` or `x \\to 0^+`", span(nodes))
    side, last = _ARROWS[arrows[0]], target[-1]
    if len(target) > 1 and last.head in ("+", "-"):
        side, target = last.head, target[:-1]
    elif (mark := canonical(last.sup or last.sub or ())) in ("+", "-"):
        side, target = mark, [*target[:-1], last.with_scripts(None, None)]
    value = factors.term(target)
    return Limit(var(name_of(variable[0])), value, side if value.sort in NUMERIC else "")
