"""The reader for plain formulas, such as `0 < x^2 <= 2*γ`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from proofcheck.reading import build, landau, plain_measures
from proofcheck.reading.errors import ReadError
from proofcheck.reading.extents import refuse_beyond
from proofcheck.reading.notions import operate
from proofcheck.reading.plain_tokens import (
    AND,
    IFF,
    IMPLIES,
    LOOSEST,
    NOT,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    Token,
    tokenize,
)
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import PROP, Sort, Term, TermError, make, substitute, var
from proofcheck.terms.entropy import with_domains
from proofcheck.terms.operators import describe
from proofcheck.terms.reduction import reduced

MAX_NESTING = 100

RELATION_SIGNS = {
    "<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt", "->": "tends",
    "<~": "lesssim", ">~": "gtrsim", "~~": "asymp", "~": "sim", "⪅": "lesssim_log", "⪆": "gtrsim_log",
}  # fmt: skip
"""Token to key of build.RELATIONS."""
_CONDITION_WORDS = ("for", "forall", "if", "when", "whenever", "where", "with", "given")
BRACKETS = {"(": (")", ""), "[": ("]", ""), "|": ("|", "abs"), "⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil")}
PREFIXES: dict[str, Callable[["Parser"], Term]] = {}
"""Further forms, by their first token, which the parser has already taken. A declared name hides one."""
INFIXES: dict[str, tuple[int, Callable[["Parser", Term], Term]]] = {}
"""Further operators: the binding strength, and what reads the rest once the token is taken."""


class Link(NamedTuple):
    """One relation of a chain, and where it stands in the text."""

    formula: Term
    start: int
    end: int


class Parser:
    def __init__(self, text: str, scope: Scope) -> None:
        self.text, self.scope = text, scope
        self.tokens = tokenize(text)
        self.position = self.nesting = 0
        self.chains: dict[Term, list[Link]] = {}

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    def ahead(self, count: int, back: int = 0) -> list[Token]:
        """The next tokens, starting `back` before the position."""
        return [self.tokens[min(self.position - back + i, len(self.tokens) - 1)] for i in range(count)]

    def relation(self) -> str:
        return RELATION_SIGNS[self.take().text]

    def take(self) -> Token:
        token = self.next
        self.position += token.kind != "end"
        return token

    def accept(self, text: str) -> bool:
        return self.next.text == text and bool(self.take())

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.error(f"expected `{text}`")

    def error(self, message: str, token: Token | None = None) -> ReadError:
        token = token or self.next
        return ReadError(message, self.text, token.start, token.end)

    @contextmanager
    def placing(self, start: int) -> Iterator[None]:
        """Report a fault in term building at the text read since `start`."""
        try:
            yield
        except TermError as error:
            raise ReadError(str(error), self.text, start, self.tokens[self.position - 1].end) from None

    def whole(self) -> Term:
        if self.next.kind == "end":
            raise self.error("the formula is empty")
        term = self.outermost()
        if self.next.text in _CONDITION_WORDS and term.sort == PROP:
            raise self.error("a condition cannot follow a statement; make it an assumption, or write `p => q`")
        if self.next.text == "," and term.sort == PROP:
            raise self.error("unexpected `,`; write `and` for a second statement, and make a condition an assumption")
        if term.op == "var" and self.next.text in ("is", "integer", "real"):
            raise self.error(f"a declaration is written `{term}: integer` or `{term}: real`")
        if self.next.kind in ("name", "number") or self.next.text == "(":
            raise self.error("expected an operator here; write * for a product")
        if self.next.kind != "end":
            raise self.error(f"unexpected `{self.next.text}`")
        if landau.mentions_order(term):
            raise ReadError("an order symbol may stand only on the right of a relation", self.text)
        return term

    def outermost(self) -> Term:
        return self.expression()

    def expression(self, strength: int = LOOSEST) -> Term:
        """Read as far as the operators bind more tightly than `strength`."""
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.error(f"the formula is nested more than {MAX_NESTING} deep")
        start = self.next.start
        with self.placing(start):
            term = self._operand(strength)
            while (longer := self.extended(term, strength, start)) is not None:
                term = longer
        self.nesting -= 1
        return term

    def arguments(self, closing: str = ")") -> list[Term]:
        """The list after an opening bracket, up to and including the closing one."""
        args = [self.expression()]
        while self.accept(","):
            args.append(self.expression())
        self.expect(closing)
        return args

    def _operand(self, strength: int) -> Term:
        token = self.take()
        if token.text in PREFIXES and token.text not in self.scope:
            return PREFIXES[token.text](self)
        if (form := plain_measures.operand(self, token)) is not None:
            return form
        if token.kind == "number":
            return build.number(token.text)
        if token.text == "not":
            return make("not", self.expression(NOT))
        if token.text in ("-", "+"):
            operand = self.expression(max(strength, SUM))
            return build.negative(operand) if token.text == "-" else operand
        if token.text == "√":
            root = operate("sqrt", self.expression(POWER))
            if self._coefficient_ends():
                raise self.error("it is unclear whether this is under the root; use brackets or *")
            return root
        if token.text in BRACKETS:
            closing, function = BRACKETS[token.text]
            inner = self.expression()
            if not function and self.accept(","):
                return plain_measures.bracketed(self, token.text, inner)
            if not self.accept(closing):
                raise (
                    self.error(f"this `{token.text}` is never closed", token)
                    if self.next.kind == "end"
                    else self.error(f"expected `{closing}`")
                )
            return operate(function, inner) if function else inner
        if token.kind == "name" and token.text not in ("and", "or"):
            return (
                build.call(token.text, self.arguments(), self.scope)
                if self.accept("(")
                else build.named(token.text, self.scope)
            )
        raise self.error("the formula ends too soon" if token.kind == "end" else f"unexpected `{token.text}`", token)

    def extended(self, left: Term, strength: int, start: int) -> Term | None:
        word = self.next.text
        if word in INFIXES and word not in self.scope and INFIXES[word][0] > strength:
            self.take()
            return INFIXES[word][1](self, left)
        if (longer := plain_measures.extend(self, left, strength)) is not None:
            return longer
        if self.accept("!"):
            if self.next.text == "!":
                raise self.error(
                    "`!!` could be the double factorial, which is not supported; write (n!)! if you mean that"
                )
            return make("factorial", left)
        if strength < POWER and self.accept("^"):
            power = operate("pow", left, self._exponent())
            if not left.free and self._coefficient_ends():
                raise self.error("it is unclear whether this is in the exponent; use brackets or *")
            return power
        if strength < PRODUCT and (word in ("*", "/") or self._coefficient_ends()):
            return self._product(left)
        if strength < SUM and word in ("+", "-"):
            summands = [left]
            while self.next.text in ("+", "-"):
                sign, summand = self.take().text, self.expression(SUM)
                summands.append(operate("neg", summand) if sign == "-" else summand)
            return operate("add", *summands)
        if strength < RELATION and word in RELATION_SIGNS:
            return self._chain(left, start)
        for connective, own in (("and", AND), ("or", OR)):
            if strength < own and word == connective:
                parts = [left]
                while self.accept(connective):
                    parts.append(self.expression(own))
                return make(connective, *parts)
        if strength < IMPLIES and word in ("=>", "implies"):
            self.take()
            return make("implies", left, self.expression(IMPLIES - 1))
        if strength < IFF and word in ("<=>", "iff"):
            self.take()
            return make("iff", left, self.expression(IFF))
        return None

    def _exponent(self) -> Term:
        if not self.accept("{"):
            return self.expression(PRODUCT)
        exponent = self.expression()
        self.expect("}")
        return exponent

    def _coefficient_ends(self) -> bool:
        """Is this the gap in `2x` or `2(x+1)`?"""
        word = self.next.text
        keyword = (
            word in ("and", "or", "implies", "iff", "for", "in", "under") or word in INFIXES or word in RELATION_SIGNS
        )
        starts_factor = (self.next.kind == "name" and not keyword) or word in ("(", "√")
        return starts_factor and self.tokens[self.position - 1].kind == "number"

    def _product(self, first: Term) -> Term:
        factors = [first]
        while self.next.text in ("*", "/") or self._coefficient_ends():
            if self.accept("/"):
                above = operate("mul", *factors) if len(factors) > 1 else factors[0]
                factors = [operate("div", above, self.expression(PRODUCT))]
                if self._coefficient_ends():
                    raise self.error("it is unclear whether this is under the fraction bar; use brackets or *")
            else:
                self.accept("*")
                factors.append(self.expression(PRODUCT))
        return operate("mul", *factors) if len(factors) > 1 else factors[0]

    def _chain(self, left: Term, start: int) -> Term:
        links = []
        while self.next.text in RELATION_SIGNS:
            if self.text.startswith(("<<", ">>"), self.next.start):
                raise self.error("this has two meanings; write `f = o(g)` or `f = O(g)`")
            relation = self.relation()
            following = self.next.start
            right = self.expression(RELATION)
            links.append(Link(build.relate(relation, left, right), start, self.tokens[self.position - 1].end))
            left, start = right, following
        chain = make("and", *(link.formula for link in links)) if len(links) > 1 else links[0].formula
        self.chains[chain] = links
        return chain


def read_term(text: str, scope: Scope | None = None) -> Term:
    """A term of any sort."""
    return plain_measures.tidied(Parser(text, scope or Scope()).whole())


def read_links(text: str, scope: Scope | None = None, reader: type[Parser] = Parser) -> list[Link]:
    """The links of a chain, in order. Any other formula is one link."""
    parser = reader(text, scope or Scope())
    formula = parser.whole()
    if formula.sort != PROP:
        raise ReadError(f"this is {describe(formula.sort)}, not a statement: it needs a relation such as <= or =", text)
    try:
        refuse_beyond(formula, parser.scope.extents)
    except TermError as error:
        raise ReadError(str(error), text) from None
    links = parser.chains.get(formula, [Link(formula, 0, len(text))])
    return [link._replace(formula=plain_measures.tidied(link.formula)) for link in links]


def read_formula(text: str, scope: Scope | None = None) -> Term:
    """A statement. A chain is the conjunction of its links."""
    links = [link.formula for link in read_links(text, scope)]
    return make("and", *links) if len(links) > 1 else links[0]


def define(scope: Scope, head: str, body: str, read: Callable[[str, Scope], Term] = read_term) -> Scope:
    """The scope with one more abbreviation. The head is a name, or has parameters as in `h(b, x)`."""
    words = [token for token in tokenize(head) if token.text not in ("(", ")", ",", "")]
    if not words or any(token.kind != "name" for token in words):
        raise ReadError("an abbreviation is a name, or a name with parameters such as h(b, x)", head)
    name, *parameters = (token.text for token in words)
    if not parameters:
        return scope.defining(name, Definition.of(read(body, scope)))

    # A parameter takes the sort of its argument, so the body is read once for each way that it is used.
    @cache
    def template(sorts: tuple[Sort, ...]) -> tuple[list[Term], Term]:
        # No formula can spell these names, so the variables inside other abbreviations are left alone.
        slots = [var(f"#{name}#{parameter}", sort) for parameter, sort in zip(parameters, sorts, strict=True)]
        inner = scope
        for parameter, slot in zip(parameters, slots, strict=True):
            inner = inner.defining(parameter, Definition.of(slot))
        return slots, read(body, inner)

    def expand(*args: Term) -> Term:
        slots, term = template(tuple(arg.sort for arg in args))
        term = reduced(substitute(term, dict(zip(slots, args, strict=True))))
        return with_domains(term) if any(arg.op == "lambda" for arg in args) else term

    return scope.defining(name, Definition(tuple(parameters), expand))
