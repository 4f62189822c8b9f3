"""Plain syntax for binders, sets, measures and declarations. docs/measures.md lists the forms."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from proofcheck.reading import notions
from proofcheck.reading.notions import as_set, binding, everything, operate
from proofcheck.reading.plain_tokens import IFF, RELATION, SUM, Token
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import (
    INT,
    OO,
    PROP,
    REAL,
    Sort,
    Term,
    TermError,
    conj,
    disj,
    fresh,
    implies,
    make,
    num,
    subterms,
    var,
)
from proofcheck.terms import measures as sorts
from proofcheck.terms.entropy import entropy
from proofcheck.terms.measures import COUNTING, lebesgue, part
from proofcheck.terms.reduction import at, meaningful, member, reduced
from proofcheck.terms.term import is_binder

if TYPE_CHECKING:
    from proofcheck.reading.plain import Parser

SPACES = {"real": REAL, "reals": REAL, "integer": INT, "integers": INT}
BOUND = "@"
"""Marks a bound variable while its formula is being read."""
_serials = count()
COMPARISONS = ("<", "<=", ">", ">=", "!=")


class Range(NamedTuple):
    """What `x in A` sets up: the variable, its set, and the scope of the binder's body."""

    bound: Term
    region: Term
    scope: Scope


@contextmanager
def _within(parser: Parser, scope: Scope) -> Iterator[None]:
    outer, parser.scope = parser.scope, scope
    yield
    parser.scope = outer


def _name(parser: Parser) -> str:
    if parser.next.kind != "name":
        raise parser.error("expected the name of a variable")
    return parser.take().text


def _number_system(parser: Parser) -> Term | None:
    """N, Z or R, where a set must stand and the letter is not a number, as it is in `N..M`."""
    name, following = parser.ahead(2)
    alone = following.kind in ("end", "name") or following.text in (",", ";", ":", ")", "}", "=>", "->")
    if name.text not in ("N", "Z", "R") or name.text in parser.scope or not alone:
        return None
    parser.take()
    return notions.interval(num(0), OO, sort=INT) if name.text == "N" else everything(REAL if name.text == "R" else INT)


def _region(parser: Parser) -> Term:
    if (region := _number_system(parser)) is None:
        region = as_set(parser.expression(RELATION))
    return notions.maps(region, _region(parser)) if parser.accept("->") else region


def _bind(parser: Parser, name: str, sort: Sort) -> tuple[Term, Scope]:
    """A new variable. An abbreviation may mention an outer one of the same name, which must not be captured."""
    bound = var(f"{name}{BOUND}{next(_serials)}", sort)
    return bound, parser.scope.defining(name, Definition.of(bound))


@lru_cache(maxsize=20_000)
def tidied(term: Term) -> Term:
    """The term with each bound variable under the name that was written, unless that would capture another."""
    if not any(BOUND in node.name for node in subterms(term) if node.op == "var"):
        return term
    if not is_binder(term):
        return make(term.op, *map(tidied, term.args)) if term.args else term
    bound, *outer, _ = term.args
    written = fresh(bound.name.partition(BOUND)[0], [term], bound.sort)
    return make(term.op, written, *map(tidied, outer), tidied(at(term, written)))


def _range(parser: Parser) -> Range:
    """`x in A`, or `(x, y) in A`."""
    paired, names = parser.accept("("), [_name(parser)]
    if paired:
        parser.expect(",")
        names.append(_name(parser))
        parser.expect(")")
    parser.expect("in")
    region = _region(parser)
    bound, scope = _bind(parser, "".join(names), part(region, "set"))
    if paired:
        for name, op in zip(names, ("first", "second"), strict=True):
            scope = scope.defining(name, Definition.of(make(op, bound)))
    return Range(bound, region, scope)


def _starts_range(parser: Parser) -> bool:
    words = [token.text if token.kind != "name" or token.text == "in" else "x" for token in parser.ahead(6)]
    return words[:2] == ["x", "in"] or words == ["(", "x", ",", "x", ")", "in"]


def _ranged_body(parser: Parser) -> tuple[Term, Term, Term]:
    if not _starts_range(parser):
        raise parser.error("the range comes first, as in sum(i in 1..n, i^2) or sup(x in [0, 1], x^2)")
    bound, region, scope = _range(parser)
    parser.expect(",")
    with _within(parser, scope):
        return bound, region, parser.expression()


def _closed(parser: Parser, term: Term) -> Term:
    parser.expect(")")
    return term


def _lists_whole_numbers(region: Term) -> bool:
    """As `{0, 1}` does, which leaves it open whether the space is that of the integers or the line."""
    if region.op != "set" or region.args[0].sort != INT:
        return False
    point, condition = region.args
    tests = [node for node in subterms(condition) if point in node.args]
    return bool(tests) and all(node.op == "eq" for node in tests)


def _complement(region: Term) -> Term:
    if _lists_whole_numbers(region):
        raise TermError("say what these points are taken from: write `real - {...}` or `integer - {...}`")
    return notions.combined(partial(make, "not"), region)


def _integral(parser: Parser) -> Term:
    if not _starts_range(parser):
        return _measured(1, partial(binding, "integral"), parser)
    bound, region, body = _ranged_body(parser)
    if parser.next.text != "," and _lists_whole_numbers(region):
        raise TermError("these points may be counted or have length 0: write a sum, or intersect them with `real`")
    measure = parser.expression() if parser.accept(",") else notions.usual_measure(parser.scope, bound.sort)
    return _closed(parser, notions.integral(bound, region, body, measure))


def _sum(parser: Parser) -> Term:
    bound, region, body = _ranged_body(parser)
    if bound.sort != INT:
        raise TermError("a sum runs over integers, as in sum(i in 1..n, a(i))")
    if body.sort.name == "function":
        return _closed(parser, notions.lifted(lambda value: notions.integral(bound, region, value, COUNTING), body))
    return _closed(parser, notions.integral(bound, region, body, COUNTING))


def _extremum(op: str, parser: Parser) -> Term:
    bound, region, body = _ranged_body(parser)
    return _closed(parser, notions.lifted(partial(notions.extremum, op, bound, region), body))


def _function(parser: Parser) -> Term:
    bound, _, body = _ranged_body(parser)
    return _closed(parser, make("lambda", bound, body))


def _family(quantifier: str, parser: Parser) -> Term:
    """The union or the intersection of a family of sets."""
    bound, region, body = _ranged_body(parser)
    body, join = as_set(body), conj if quantifier == "exists" else implies

    def condition(x: Term) -> Term:
        return make(quantifier, bound, join(member(bound, region), member(x, body)))

    return _closed(parser, notions.collected(part(body, "set"), condition, bound, region, body))


def _measured(arity: int, build: Callable[..., Term], parser: Parser) -> Term:
    """A form with `arity` arguments, and then a measure unless it goes without saying."""
    args = parser.arguments("]" if parser.ahead(1, back=1)[0].text == "[" else ")")
    if len(args) == arity:
        spaces = [arg.sort.parts[0] for arg in args if arg.sort.name == "function"]
        args.append(notions.usual_measure(parser.scope, spaces[0] if spaces else None))
    if len(args) != arity + 1:
        raise TermError(f"expected {arity} argument{'s' * (arity != 1)}, and perhaps a measure")
    return build(*args)


def _plainly(arity: int, build: Callable[..., Term], parser: Parser) -> Term:
    if len(args := parser.arguments()) != arity:
        raise TermError(f"expected {arity} argument{'s' * (arity != 1)}, not {len(args)}")
    return build(*args)


def _variance(f: Term, measure: Term) -> Term:
    return binding("integral", operate("pow", notions.centred(f, measure), num(2)), measure)


def _covariance(f: Term, g: Term, measure: Term) -> Term:
    return binding("integral", operate("mul", notions.centred(f, measure), notions.centred(g, measure)), measure)


def _cube(parser: Parser) -> Term:
    if not re.fullmatch(r"[1-9][0-9]*|[^\W\d]\w*", parser.next.text):
        raise parser.error("the dimension of a cube is a name or a positive numeral")
    if parser.next.text in parser.scope.definitions:
        raise parser.error("the dimension of a cube cannot be an abbreviation, a parameter or a bound variable")
    return _closed(parser, everything(sorts.cube(parser.take().text)))


FORMS: dict[str, Callable[[Parser], Term]] = {
    "integral": _integral,
    "sum": _sum,
    "sup": partial(_extremum, "sup"),
    "inf": partial(_extremum, "inf"),
    "function": _function,
    "union": partial(_family, "exists"),
    "intersection": partial(_family, "forall"),
    "cube": _cube,
    "E": partial(_measured, 1, partial(binding, "integral")),
    "Var": partial(_measured, 1, _variance),
    "Cov": partial(_measured, 2, _covariance),
    "norm": partial(_measured, 2, notions.norm),
    "density": partial(_measured, 1, partial(binding, "density")),
    "law": partial(_measured, 1, partial(binding, "image")),
    "independent": partial(_measured, 2, notions.independent),
    "integrable": partial(_measured, 1, lambda f, measure: meaningful(binding("integral", f, measure))),
    "finite": partial(_plainly, 1, meaningful),
    "indicator": partial(_plainly, 1, notions.characteristic),
    "complement": partial(_plainly, 1, _complement),
    **{op: partial(_plainly, 3, partial(entropy, op)) for op in sorts.ENTROPIES},
    "dist": partial(_plainly, 2, notions.distance),
    "distance": partial(_plainly, 2, notions.distance),
    **{op: partial(_plainly, 1, lambda x, op=op: reduced(make(op, x))) for op in ("first", "second")},
    **{op: partial(_plainly, 1, partial(make, op)) for op in ("continuous", "convex")},
    **{op: partial(_plainly, 2, partial(make, op)) for op in ("product", "iid")},
}
"""By name: what reads the rest, once the opening bracket is taken."""


def _quantifier(op: str, parser: Parser) -> Term:
    """What follows `for all` or `exists`: `x, y in A`, `eps > 0`, `integer n`, then a colon or a comma."""
    if _starts_range(parser) and parser.next.text == "(":
        bound, region, scope = _range(parser)
        variables, conditions = [bound], [member(bound, region)]
    else:
        stated = everything(SPACES[parser.take().text]) if parser.next.text in SPACES else None
        names = [_name(parser)]
        while _another_name(parser):
            names.append(parser.take() and _name(parser))
        stated = _region(parser) if parser.accept("in") else stated
        variables, conditions, scope = [], [], parser.scope
        for name in names:
            region = everything(INT if parser.scope.sorts.get(name) == INT else REAL) if stated is None else stated
            with _within(parser, scope):
                bound, scope = _bind(parser, name, part(region, "set"))
            variables.append(bound)
            conditions.append(member(bound, region))
    if parser.next.text in COMPARISONS:
        relation, limit = parser.relation(), parser.expression(RELATION)
        conditions += [make(relation, bound, limit) for bound in variables]
    domain: list[Term] = []
    if op == "almost":
        domain.append(_measure_meant(parser, variables[0].sort))
    if not parser.accept(","):
        parser.expect(":")
    with _within(parser, scope):
        formula = (conj if op == "exists" else implies)(conj(*conditions), _statement(parser.expression()))
    for bound in reversed(variables):
        formula = make(op, bound, *domain, formula)
    return formula


def _statement(term: Term) -> Term:
    if term.sort != PROP:
        raise TermError(f"`{term}` is not a statement")
    return term


def _another_name(parser: Parser) -> bool:
    """Does the list of names go on? In `for all x, y > 0: ...` it does, and in `for all x, x^2 >= 0` it does not."""
    comma, name, after = parser.ahead(3)
    rest = [token.text for token in parser.tokens[parser.position :]] if comma.text == "," else []
    return ":" in rest and name.kind == "name" and after.text in (",", ":", "in", *COMPARISONS)


def _measure_meant(parser: Parser, sort: Sort) -> Term:
    return parser.expression(SUM) if parser.accept("under") else notions.usual_measure(parser.scope, sort)


def _braces(parser: Parser) -> Term:
    """`{x in A: condition}`, `{value: x in A}`, `{a, b}`, or an event such as `{X >= a}`."""
    if _starts_range(parser):
        bound, region, scope = _range(parser)
        parser.expect(":")
        with _within(parser, scope):
            collection = make("set", bound, conj(member(bound, region), _statement(parser.expression())))
    elif (colon := _colon(parser)) is not None:
        start, parser.position = parser.position, colon + 1
        bound, region, scope = _range(parser)
        end, parser.position = parser.position, start
        with _within(parser, scope):
            collection = notions.image_set(bound, region, parser.expression())
        parser.expect(":")
        parser.position = end
    else:
        elements = parser.arguments("}")
        return as_set(elements[0]) if [each.sort for each in elements] == [PROP] else notions.listed(elements)
    parser.expect("}")
    return collection


def _colon(parser: Parser) -> int | None:
    depth = 0
    for index in range(parser.position, len(parser.tokens)):
        word = parser.tokens[index].text
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth < 0 or (word, depth) == (":", 0):
            return index if word == ":" else None
    return None


def operand(parser: Parser, token: Token) -> Term | None:
    """The form that starts with this token, which the parser has taken; None if there is none."""
    word, following = token.text, parser.next.text
    if word in parser.scope:
        return None
    if word in FORMS and (parser.accept("(") or (word in ("E", "Var") and parser.accept("["))):
        return FORMS[word](parser)
    if word == "{":
        return _braces(parser)
    if word == "forall" or (word == "for" and following in ("all", "every", "each") and parser.take()):
        return _quantifier("forall", parser)
    if word == "for" and parser.accept("almost"):
        if not parser.accept("all"):
            parser.expect("every")
        return _quantifier("almost", parser)
    if word == "exists" or (word == "there" and parser.accept("exists")):
        return _quantifier("exists", parser)
    if word in SPACES:
        return everything(SPACES[word])
    if (word, following) in _KINDS:
        parser.take()
        return _KINDS[word, following](as_set(parser.expression(SUM)))
    return None


_KINDS: dict[tuple[str, str], Callable[[Term], Term]] = {
    ("set", "of"): notions.subsets,
    ("measure", "on"): notions.measures_on,
    ("probability", "on"): partial(notions.measures_on, probability=True),
    ("sample", "of"): lambda whole: everything(Sort("sample", (part(whole, "set"),))),
    ("lebesgue", "on"): lambda region: notions.restricted(
        lebesgue(REAL if part(region, "set") == INT else part(region, "set")), region
    ),
    ("counting", "on"): partial(notions.restricted, COUNTING),
}


def bracketed(parser: Parser, opening: str, first: Term) -> Term:
    """What follows `(a,` or `[a,`: a pair, or an interval."""
    second = parser.expression()
    while opening == "(" and parser.accept(","):
        first, second = notions.tupled([first, second]), parser.expression()
    closing = parser.take()
    if closing.text not in (")", "]"):
        raise parser.error("expected `)` or `]`", closing)
    if opening + closing.text == "()" and "infinite" not in (first.sort.name, second.sort.name):
        return notions.tupled([first, second])
    return notions.interval(first, second, opening + closing.text)


def extend(parser: Parser, left: Term, strength: int) -> Term | None:
    """The longer term that starts with `left`, if one of this file's operators comes next."""
    word, kind = parser.next.text, left.sort.name
    if word in parser.scope:
        return None
    if kind in ("function", "measure") and parser.accept("("):
        return notions.applied(left, parser.arguments())
    if strength < SUM and parser.accept(".."):
        return notions.interval(left, parser.expression(RELATION), sort=INT)
    if strength <= SUM and kind == "set" and parser.accept("*"):
        return notions.cartesian(left, as_set(parser.expression(SUM + 1)))
    if strength < SUM and word in _SET_OPERATIONS and (word != "-" or kind == "set") and parser.take():
        return notions.combined(_SET_OPERATIONS[word], left, parser.expression(SUM))
    if strength < SUM and kind == "measure" and parser.accept("on"):
        return notions.restricted(left, parser.expression(SUM))
    if strength < RELATION and kind in ("set", "pair") and parser.accept("->"):
        return notions.maps(as_set(left), _region(parser))
    if strength < RELATION and parser.accept("subset"):
        return notions.subset(left, parser.expression(RELATION))
    if strength < RELATION and parser.accept("in"):
        region = _region(parser)
        if part(region, "set").name == "function":
            return member(left, region)
        return notions.lifted(lambda element: member(element, region), left)
    if strength < IFF and parser.accept("a.e."):
        x, condition = as_set(_statement(left)).args
        return make("almost", x, _measure_meant(parser, x.sort), condition)
    return None


def _without(kept: Term, dropped: Term) -> Term:
    return conj(kept, make("not", dropped))


_SET_OPERATIONS: dict[str, Callable[..., Term]] = {
    "union": disj,
    "intersect": conj,
    "-": _without,
    "\\": _without,
}
