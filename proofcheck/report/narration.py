"""A replayed proof, told as a mathematician would tell it."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from proofcheck.kernel import Goal, Proof, Trace
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.replay import RULES
from proofcheck.terms import (
    FALSE,
    ONE,
    PROP,
    SIGNS,
    TRUE,
    Term,
    conj,
    conjuncts,
    defined,
    domain,
    negate,
    substitute,
    subterms,
    var,
)
from proofcheck.terms.printing import SYMBOLS
from proofcheck.terms.reduction import meaningful, normal

Words = tuple[str | Term, ...]
KNOWN = "by the above"
ROUTINE = (
    "smt",
    "known",
    "detach",
    "modus_ponens",
    "each",
    "only",
    "have",
    "suppose",
    "generalize",
    "generalise",
    "specialise",
)


class Line(NamedTuple):
    depth: int
    words: Words


@dataclass
class Node:
    goal: Goal
    step: Proof
    children: list["Node"] = field(default_factory=list)

    @property
    def rule(self) -> str:
        return str(self.step["rule"])

    @property
    def sequel(self) -> "Node | None":
        """The rest of the same argument, as opposed to the proof of a side condition."""
        last = self.children[-1] if self.children else None
        return last if last and "then" in self.step else None

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def trees(trace: Trace) -> list[Node]:
    roots: list[Node] = []
    path: list[Node] = []
    for depth, goal, step in trace.steps:
        del path[depth:]
        (path[-1].children if path else roots).append(node := Node(goal, step))
        path.append(node)
    return roots


def narrate(trace: Trace, claim: Term = TRUE) -> list[Line]:
    """That the terms of `claim` are defined, is said once. That, finiteness and total masses are not argued."""
    powers = [domain(node) for node in subterms(normal(claim)) if node.op == "pow" and domain(node).op == "or"]
    domains = set(conjuncts(defined(claim), normal(meaningful(claim)), *powers))
    roots = [_pruned(root, domains) for root in trees(trace)] if claim is not TRUE else trees(trace)
    roots = [_named_back(root, {}) for root in roots]
    lines = [Line(0, ("The kernel confirms that every term is defined.",))] if domains else []
    lines += [line for root in roots[:-1] for line in _showing(root, 0)]
    lines += [line for root in roots[-1:] for line in _argument(root, 0)]
    return [Line(depth, tuple(each for word in words for each in _spoken(word))) for depth, words in lines]


def _named_back(node: Node, names: dict[Term, Term]) -> Node:
    """The proof with integrals and values of functions in place of the names that `generalise` gave them."""

    def back(value: Any) -> Any:
        return substitute(value, names) if isinstance(value, Term) and names else value

    goal = Goal(tuple(map(back, node.goal.facts)), back(node.goal.claim)) if names else node.goal
    inner = names
    if node.rule == "generalise":
        given = node.step["names"]
        inner = names | {
            var(name) > 0 if term.sort == PROP else var(name, term.sort): back(term) for term, name in given
        }
    step = {key: back(value) for key, value in node.step.items()}
    return Node(goal, step, [_named_back(child, inner) for child in node.children])


def _pruned(node: Node, domains: set[Term]) -> Node:
    parts = conjuncts(node.goal.claim)
    kept = [part for part in parts if part not in domains and part.op != "finite"]
    goal = node.goal if len(kept) == len(parts) else node.goal.showing(conj(*kept))
    if not kept:
        return Node(goal, {"rule": "known"})
    children = [_pruned(child, domains) for child in node.children]
    if node.rule == "have" and _is_mass(shown := children[0].goal.claim) and normal(shown) is not normal(goal.claim):
        children[0] = Node(children[0].goal, {"rule": "known"})
    return Node(goal, node.step, children)


def _is_mass(formula: Term) -> bool:
    """Does it give the measure of a whole space? That is shown in passing, on the way to finiteness."""
    left, right = formula.args if formula.op == "eq" else (TRUE, TRUE)
    return left.op == "integral" and left.args[2] is ONE and right.op == "num"


def _spoken(word: str | Term) -> Words:
    """Implications in words."""
    if isinstance(word, str):
        return (word,)
    if word.op == "implies":
        return ("if ", word.args[0], ", then ", *_spoken(word.args[1]))
    if word.op == "and" and any(part.op == "implies" for part in word.args):
        return tuple(each for part in word.args for each in ("; and ", *_spoken(part)))[1:]
    return (word,)


def description(rule: str) -> str:
    """The first paragraph of a rule's docstring."""
    function: Callable[..., object] | None = RULES.get(rule)
    if function is None:
        from proofcheck.kernel.asymptotic.rules import ORDER_RULES

        function = ORDER_RULES.get(rule)
    return _first_paragraph(function) or rule


def _first_paragraph(function: Callable[..., object] | None) -> str:
    return " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split()) if function else ""


def _claim(goal: Goal) -> Words:
    return ("a contradiction",) if goal.claim is FALSE else (goal.claim,)


def _reason(node: Node) -> str:
    """Why the goal holds, if a few words say it."""
    rules = {each.rule for each in node.walk()}
    if node.rule in ("only", "pointwise", "generalise"):
        return _reason(node.children[0])
    if node.rule == "orders":
        return "by comparing orders of magnitude"
    if rules <= {"known", "detach"}:
        return KNOWN
    if node.rule == "identity":
        return "by comparing exponents" if node.step["powers"] else "by exact algebra"
    if node.rule == "intervals":
        return "by interval arithmetic, with series where the sides meet"
    if node.rule == "explicit" and node.sequel and node.sequel.rule == "known":
        return "by leading terms"
    # Steps that only settle signs, or open a conjunction, are not worth a line each.
    routine = all(each.rule != "have" or _is_sign(each.step["formula"]) for each in node.walk())
    if not (routine and rules.issubset(ROUTINE)):
        return ""
    names = dict.fromkeys(name for each in node.walk() for name, *_ in each.step.get("axioms", ()))
    return f"by arithmetic, with {', '.join(f'[{name}]' for name in names)}" if names else "by arithmetic"


def _is_sign(formula: Term) -> bool:
    return all(part.op in SIGNS and part.args[1].op == "num" and part.args[1].value == 0 for part in conjuncts(formula))


def _showing(node: Node, depth: int, lead: str = "") -> list[Line]:
    """A goal on the side: its statement, then its proof."""
    if node.goal.claim is TRUE or (not lead and _reason(node) == KNOWN):
        return []
    if node.rule == "each" and not lead:
        return _each(node, depth)
    if reason := _reason(node):
        return [Line(depth, (lead or "We have ", *_claim(node.goal), f", {reason}."))]
    heading, argument = Line(depth, (lead or "We show ", *_claim(node.goal), ":")), _argument(node, depth + 1)
    # An argument that only shows the same thing again, and then cites it, is told once.
    if argument and _said(argument[0].words) == _said(heading.words):
        inner = takewhile(lambda line: line.depth > depth + 1, argument[1:])
        return [heading, *(line._replace(depth=line.depth - 1) for line in inner)]
    return [heading, *argument]


def _said(words: Words) -> Words:
    return tuple(normal(word) if isinstance(word, Term) else word for word in words)


def _argument(start: Node, depth: int) -> list[Line]:
    lines: list[Line] = []
    node: Node | None = start
    while node:
        if lines and node.goal.claim in lines[-1].words[-2:] and _reason(node) == KNOWN:
            break
        if reason := _reason(node):
            return [*lines, Line(depth, ("So we have " if lines else "We have ", *_claim(node.goal), f", {reason}."))]
        lines += TELLERS.get(node.rule, _any_rule)(node, depth)
        node = node.children[0] if node.rule == "pointwise" else node.sequel
    return lines


def _gained(node: Node) -> Term:
    """The new facts, less an implication whose conclusion is among them, and statements of finiteness."""
    new = [fact for fact in node.sequel.goal.facts if fact not in node.goal.facts] if node.sequel else []
    spent = [fact for fact in new if fact.op == "implies" and set(conjuncts(fact.args[1])) <= set(new)]
    return conj(*(fact for fact in new if fact not in spent and "finite" not in (fact.op, *(a.op for a in fact.args))))


def _remaining(node: Node, depth: int) -> list[Line]:
    if node.sequel is None or node.sequel.goal.claim is node.goal.claim or _reason(node.sequel):
        return []
    return [Line(depth, ("It remains to show ", *_claim(node.sequel.goal), "."))]


def _cases(node: Node, depth: int) -> list[Line]:
    lines = []
    for test, child in zip((node.step["on"], negate(node.step["on"])), node.children, strict=True):
        lines += [Line(depth, ("Case ", test, ":")), *_argument(child, depth + 1)]
    return lines


def _each(node: Node, depth: int) -> list[Line]:
    parts = [child for child in node.children if child.goal.claim is not TRUE and _reason(child) != KNOWN]
    if len(parts) == 1 and parts[0].goal.claim is node.goal.claim and not _reason(parts[0]):
        return _argument(parts[0], depth)
    return [line for child in parts for line in _showing(child, depth)]


def _have(node: Node, depth: int) -> list[Line]:
    """A sign that plain arithmetic gives goes without saying."""
    return [] if _is_sign(node.step["formula"]) and _is_evident(node.children[0]) else _showing(node.children[0], depth)


def _is_evident(node: Node) -> bool:
    return _reason(node) in (KNOWN, "by arithmetic")


def _suppose(node: Node, depth: int) -> list[Line]:
    return [Line(depth, ("Suppose ", node.goal.claim.args[0], "."))]


def _rewrite(node: Node, depth: int) -> list[Line]:
    return [*_showing(node.children[0], depth, "Substitute "), *_remaining(node, depth)]


def _instance(node: Node, depth: int) -> list[Line]:
    lemma = node.children[0]
    premises: Words = ("if ", conj(*lemma.goal.facts), ", then ") if lemma.goal.facts else ()
    values = [word for v, value in node.step["at"] if v is not value for word in (", ", v, " := ", value)][1:]
    return [
        Line(
            depth,
            (
                f"Lemma ({node.step['name']}): " if "name" in node.step else "Lemma: ",
                *premises,
                *_claim(lemma.goal),
                ".",
            ),
        ),
        *_argument(lemma, depth + 1),
        Line(depth, ("Apply it", *((" with ", *values) if values else ()), ".")),
    ]


def _mean_value(node: Node, depth: int) -> list[Line]:
    step = node.step
    # The case of an interval that is one point goes without saying.
    gained = [fact for fact in conjuncts(_gained(node)) if fact.op != "implies" or fact.args[0].op != "eq"]
    between = (" for ", step["variable"], " between ", step["low"], " and ", step["high"], ".")
    return [
        Line(depth, ("Consider ", step["function"], *between)),
        *_showing(node.children[2], depth, f"Its derivative is {SYMBOLS[step['relation']]} 0 there, as "),
        Line(depth, ("By the mean value theorem, ", conj(*gained) if gained else _gained(node), ".")),
    ]


def _generalize(node: Node, depth: int) -> list[Line]:
    names = [word for term, variable in node.step["names"] for word in (", ", variable, " for ", term)][1:]
    return [Line(depth, ("Write ", *names, "."))]


def _specialise(node: Node, depth: int) -> list[Line]:
    """Only comparisons are worth a line."""
    facts = conjuncts(_gained(node))
    told = conj(*(fact for fact in facts if (fact.args[1] if fact.op == "implies" else fact).op in SIGNS))
    return [] if told is TRUE else [Line(depth, ("In particular, ", told, "."))]


def _arbitrary(node: Node, depth: int) -> list[Line]:
    which = "almost any " if node.goal.claim.op == "almost" else "any "
    return [Line(depth, ("Take ", which, node.step["point"], ".")), *_remaining(node, depth)]


def _explicit(node: Node, depth: int) -> list[Line]:
    variable, target, side = node.step["limit"]
    use: Words = () if node.step["at"] is variable else (" Use this at ", node.step["at"], ".")
    return [Line(depth, ("By leading terms, ", node.step["claim"], " as ", variable, " -> ", target, f"{side}.", *use))]


def _any_rule(node: Node, depth: int) -> list[Line]:
    """The rule's own description, with the step's terms where it names them."""
    text = re.sub(r" \(`\w+`\)| by `proof`", "", description(node.rule)).replace(". `then`", ". Then")
    words: list[str | Term] = []
    for position, piece in enumerate(text.split("`")):
        value = node.step.get(piece) if position % 2 else None
        words += [f"{piece} ", value] if isinstance(value, Term) else [piece]
    lines = [Line(depth, tuple(words))]
    conditions = [child for child in node.children if child is not node.sequel]
    lines += [line for child in conditions if not _is_evident(child) for line in _showing(child, depth + 1)]
    if any(_reason(child) == "by arithmetic" for child in conditions):
        lines.append(Line(depth + 1, ("Its conditions hold by arithmetic.",)))
    if (gained := _gained(node)) is not TRUE:
        lines.append(Line(depth + 1, ("This gives ", gained, ".")))
    return lines + _remaining(node, depth)


TELLERS: dict[str, Callable[[Node, int], list[Line]]] = {
    "arbitrary": _arbitrary,
    "cases": _cases,
    "each": _each,
    "explicit": _explicit,
    "have": _have,
    "generalise": lambda node, depth: [],
    "generalize": _generalize,
    "instance": _instance,
    "mean_value": _mean_value,
    "only": lambda node, depth: [],
    "pointwise": lambda node, depth: [],
    "rewrite": _rewrite,
    "specialise": _specialise,
    "suppose": _suppose,
}


def axioms_of(trace: Trace) -> dict[str, str]:
    """Each axiom that the replay used, in words."""
    return {name: _first_paragraph(AXIOMS.get(name) or RULES.get(name)) for name in trace.axioms}
