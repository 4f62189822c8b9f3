"""Single factors: numbers, symbols, brackets, fractions and named quantities."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from proofcheck.reading import build
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.calls import Usage, argument_after, is_call
from proofcheck.reading.latex.expressions import Expression, groups_nothing, is_sum
from proofcheck.reading.latex.names import is_bare_symbol, name_of, split_superscript
from proofcheck.reading.latex.notation import Bindings, Match
from proofcheck.reading.latex.quantities import Range, classify, operator_extent
from proofcheck.reading.latex.setting import COMPLEX_FUNCTION, FUNCTION, NUMBER_KIND, Kind, Quantity, Reading, Setting
from proofcheck.reading.latex.tokens import LatexError, Place
from proofcheck.reading.latex.tree import GROUP, NUMBER, Node, Nodes, canonical, is_symbol, span, split, stem
from proofcheck.reading.notions import applied, operate
from proofcheck.reading.scope import Definition, Scope
from proofcheck.terms import NUMERIC, OO, REAL, ZERO, Term, TermError, exp, make, negate, var

MAX_DEPTH = 50
BRACKETS_DOUBT = "the brackets may stand for more than grouping"
_ORDERS = {
    **dict.fromkeys(("O", "\\mathcal{O}", "\\mathrm{O}", "\\mathscr{O}"), "O"),
    **dict.fromkeys(("\\tilde{O}", "\\tilde{\\mathcal{O}}", "\\mathcal{\\tilde{O}}"), "Otilde"),
    "o": "o",
    "\\Omega": "Omega",
    "\\Theta": "Theta",
    "\\tilde{\\Omega}": "Omegatilde",
    "\\tilde{\\Theta}": "Thetatilde",
}
_ROUNDINGS = {"\\lfloor\\rfloor": "floor", "\\lceil\\rceil": "ceil"}
_NOT_NUMBERS = {"\\mathbf": "a vector", "\\vec": "a vector", "\\mathbb": "a set", "\\mathfrak": "not a number"}
_EULER = exp(1)


class Factors:
    """Reads the parts of one link, and keeps what the reading meets on the way."""

    def __init__(self, setting: Setting, usage: Usage, statement: Callable[[Nodes, "Factors"], Term]) -> None:
        self.setting, self.usage, self.statement = setting, usage, statement
        self.quantities: dict[str, Quantity] = {}
        self.places: dict[str, Place] = {}
        self.doubts: dict[str, None] = {}
        self.depth = 0
        self.in_exponent = False
        self.orders = False
        """Whether `\\Omega(...)` and `\\Theta(...)` are orders of growth here."""
        self._parts: dict[tuple[Node, ...], Term | None] = {}

    def reading(self, term: Term) -> Reading:
        names = [variable.name for variable in term.free]
        quantities = tuple(self.quantities[name] for name in names if name in self.quantities)
        places = {name: self.places[name] for name in names if name in self.places}
        return Reading(term, quantities, tuple(self.doubts), places)

    def doubt(self, text: str) -> None:
        self.doubts[text] = None

    def is_number(self, name: str) -> bool:
        return name in self.setting.scope or self.setting.kinds.get(name) == NUMBER_KIND

    def descend(self, node: Node) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LatexError(f"the formula is nested more than {MAX_DEPTH} deep", node.place)

    def term(self, nodes: Nodes, around: Node | None = None) -> Term:
        expression = Expression(nodes, self)
        if not expression.nodes:
            if around is None and not nodes:
                raise TermError("something is missing here")
            raise LatexError("something is missing here", around.place if around else span(nodes))
        try:
            term = self.covered(expression.nodes)
            return expression.whole() if term is None else term
        except TermError as error:
            raise LatexError(str(error), span(nodes)) from None

    def attempt(self, nodes: Nodes) -> Term | None:
        """The number that the nodes stand for, if they read as one. Each part is tried once, however deep it lies."""
        key = tuple(nodes)
        if key not in self._parts:
            depth = self.depth
            try:
                term: Term | None = self.term(nodes)
            except (LatexError, TermError):
                term, self.depth = None, depth
            self._parts[key] = term if term is not None and term.sort.name in ("real", "int", "function") else None
        return self._parts[key]

    def raised(self, base: Term, exponent: Nodes | None) -> Term:
        if exponent is None:
            return base
        if canonical(exponent[:1]) in ("\\top", "\\intercal", "\\circ", "\\infty", "\\prime", "*", "\\perp") or (
            exponent and exponent[0].head == "\\underline"
        ):
            raise LatexError("this superscript is not a power", span(exponent))
        outer, self.in_exponent = self.in_exponent, True
        try:
            power = self.term(exponent)
        finally:
            self.in_exponent = outer
        if base is _EULER:
            self.check_real(power, span(exponent))
        return operate("exp", power) if base is _EULER else operate("pow", base, power)

    def check_real(self, exponent: Term, place: Place) -> None:
        if var("i") in exponent.free and not self.is_number("i"):
            raise LatexError("`i` may be the imaginary unit", place)

    # The manuscript's own notation

    def covered(self, nodes: Nodes) -> Term | None:
        matches = self.setting.notation.covering(nodes) if self.setting.notation else ()
        return next((term for match in matches if (term := self._meaning(match, nodes[0])) is not None), None)

    def by_notation(self, cursor: Expression) -> Term | None:
        for match in self.setting.notation.starting(cursor.nodes, cursor.at) if self.setting.notation else ():
            if match.exponent and split_superscript(cursor.nodes[0].with_scripts(None, match.exponent))[0]:
                continue
            if (term := self._meaning(match, cursor.nodes[cursor.at])) is not None:
                cursor.at += match.length
                brackets = argument_after(cursor.nodes, cursor.at - 1)
                if term.sort not in NUMERIC and brackets is not None and brackets.head == "()":
                    cursor.at += 1
                    term = self.raised(self._applied(term, brackets), brackets.sup)
                return self.raised(term, match.exponent)
        return None

    def _meaning(self, match: Match, node: Node) -> Term | None:
        self.descend(node)
        term = match.meaning(_Arguments(match.bindings, self))
        self.depth -= 1
        return term

    def _applied(self, function: Term, brackets: Node) -> Term:
        return applied(function, [self.term(part, brackets) for part in split(brackets.args[0], ",")])

    # Built-in notation

    def read(self, cursor: Expression) -> Term:
        """The factor at the cursor, which moves past it."""
        if self.setting.notation and (term := self.by_notation(cursor)) is not None:
            return term
        nodes, start = cursor.nodes, cursor.at
        node = nodes[start]
        if len(node.head) > 1 and (extent := operator_extent(nodes, start)):
            cursor.at = extent.end
            return self.quantity(nodes[start : extent.end], extent.kind, extent.range)
        cursor.at += 1
        if node.head == "\\Delta" and node.is_plain and cursor.head in tuple("txyz") and not self.is_number("Delta"):
            cursor.at += 1
            step = nodes[start + 1]
            marks, exponent = split_superscript(step)
            return self.raised(self.quantity([node, step.with_scripts(step.sub, marks)], "call"), exponent)
        if is_symbol(node) or node.head in words.OPERATORS:
            brackets = argument_after(nodes, start)
            term = self._call(node, brackets) if brackets is not None else None
            cursor.at += term is not None
            return self._symbol(node) if term is None else term
        if node.head in ("\\min", "\\max") and start + 1 < len(nodes) and node.is_plain:
            cursor.at += 1
            return self._extreme(node, nodes[start + 1])
        if node.head == "\\{\\}" and len(nodes) == 1 and node.is_plain:
            raise LatexError("this may be a set or a fractional part", node.place)
        if node.head == GROUP and len(nodes) > 1 and is_sum(node.args[0]):
            neighbours = [each.head for each in nodes[max(0, start - 1) : start + 2] if each is not node]
            if any(head != "+" for head in neighbours):
                raise LatexError("braces do not show in print: this sum needs brackets", node.place)
        return self._enclosed(node)

    def _enclosed(self, node: Node) -> Term:
        head, args = node.head, node.args
        if head in ("\\|\\|", "\\langle\\rangle"):
            kind: Kind = "size" if head == "\\|\\|" else "standard"
            whole = self.quantity([node.with_scripts(node.sub, None)], kind, "nonnegative" if kind == "size" else "")
            return self.raised(whole, node.sup)
        if head == "||":
            return self.raised(self._bars(node), node.sup)
        if head in ("()", "[]") and "+" in (canonical(node.sub or ()), canonical(node.sup or ())):
            positive = operate("max", self.term(args[0], node), ZERO)
            return self.raised(positive, node.sup if node.sub else None)
        if node.sub is not None:
            raise LatexError("a subscript here is not read", node.place)
        if head == NUMBER:
            base = build.number(node.text)
        elif head in ("()", "[]", "\\{\\}", GROUP):
            if head == GROUP and node.sup and len(args[0]) > 1 and args[0][-1].head not in ("()", "[]"):
                raise LatexError("braces do not show in print: this base needs brackets", node.place)
            if head == "\\{\\}" and (len(args[0]) < 3 or groups_nothing(node)):
                raise LatexError("this may be a set or a fractional part", node.place)
            if head == "[]" and groups_nothing(node):
                raise LatexError("this may be an integer part: write \\lfloor or round brackets", node.place)
            if head in ("[]", "\\{\\}") or (len(args[0]) == 1 and args[0][0].head == "\\frac" and not node.sup):
                self.doubt(BRACKETS_DOUBT)
            base = self.term(args[0], node)
        elif head in _ROUNDINGS:
            base = operate(_ROUNDINGS[head], self.term(args[0], node))
        elif head == "\\frac":
            base = operate("div", self.term(args[0], node), self.term(args[1], node))
        elif head == "\\binom":
            base = make("binomial", self.term(args[0], node), self.term(args[1], node))
        elif head == "\\sqrt":
            radicand = self.term(args[0], node)
            base = self._root(radicand, self.term(args[1], node)) if args[1:] else operate("sqrt", radicand)
        elif head == "\\infty":
            base = OO
        elif head == "\\begin cases":
            base = self._cases(node)
        else:
            raise LatexError(_unknown(node), node.place)
        return self.raised(base, node.sup)

    def _root(self, radicand: Term, index: Term) -> Term:
        """Unlike a fractional power, an odd root has a value at negative numbers."""
        root = radicand ** (1 / index)
        if (index.op == "num" and index.value % 2 != 1) or (radicand.op == "num" and radicand.value >= 0):
            return root
        mirrored = -((-radicand) ** (1 / index))
        if index.op != "num":
            mirrored = make("ite", make("eq", index, 2 * make("floor", index / 2) + 1), mirrored, root)
        return make("ite", radicand >= 0, root, mirrored)

    def _cases(self, node: Node) -> Term:
        rows = [split([n for n in row if n.head not in ",.;"], "&") for row in split(node.args[0], "\\\\") if row]
        incomplete = LatexError(
            "cases are read only if the last is `otherwise`, or the opposite of the first", node.place
        )
        if not rows or not all(len(row) == 2 and row[1] for row in rows):
            raise incomplete

        def test(row: list[list[Node]]) -> Term:
            return self.statement([each for each in row[1] if each.text not in ("if", "for", "when")], self)

        is_rest = "otherwise" in canonical(rows[-1][1]) or canonical(rows[-1][1]) == "\\text{else}"
        if not is_rest and (len(rows) != 2 or negate(test(rows[0])) is not test(rows[1])):
            raise incomplete
        term = self.term(rows[-1][0], node)
        for row in reversed(rows[:-1]):
            term = make("ite", test(row), self.term(row[0], node), term)
        return term

    def _bars(self, node: Node) -> Term:
        inner = node.args[0]
        is_size = node.sub is not None or self._may_be_sets(inner)
        if not is_size and (term := self.attempt(inner)) is not None:
            return operate("abs", term)
        return self.quantity([node.with_scripts(node.sub, None)], "size", "nonnegative")

    def _may_be_sets(self, nodes: Nodes) -> bool:
        """Is this a set, or like the A + B of |A + B| >= |A|?"""
        symbols = [node for node in nodes if node.head not in ("+", "-", NUMBER)]
        if not symbols or not all(is_bare_symbol([node]) and self._may_be_set(node) for node in symbols):
            return False
        names = [name_of(node) for node in symbols]
        return len(nodes) == 1 or len(set(names)) < len(names) or not self.usage.measured.isdisjoint(names)

    def _may_be_set(self, symbol: Node) -> bool:
        """A capital between bars is the size of a set, unless it is known as a number."""
        letter = (
            next((c for c in reversed(stem(symbol)) if c.isalpha()), "") if symbol.args else symbol.head.strip("\\")
        )
        return (
            letter[:1].isupper() and not self.is_number(name_of(symbol)) and name_of(symbol) not in self.usage.outside
        )

    def _extreme(self, operator: Node, brackets: Node) -> Term:
        while brackets.head == GROUP and len(brackets.args[0]) == 1 and brackets.is_plain:
            brackets = brackets.args[0][0]
        parts = split(brackets.args[0], ",") if brackets.head in ("()", "\\{\\}", "[]") else []
        if len(parts) < 2 or any(n.head in (":", "\\dots", "\\mid", "|") for n in brackets.args[0]) or brackets.sub:
            if not parts and not is_symbol(brackets):
                raise LatexError(f"`{operator.head}` needs a list in brackets", operator.place)
            return self.quantity([operator, brackets], "standard")
        return self.raised(operate(operator.head[1:], *(self.term(part, brackets) for part in parts)), brackets.sup)

    def _symbol(self, node: Node) -> Term:
        name, scope = name_of(node), self.setting.scope
        if name not in scope:
            kind = self.setting.kinds.get(name) or _NOT_NUMBERS.get(node.head, NUMBER_KIND)
            if kind == FUNCTION:
                self.doubt(f"`{name}` may be a function")
            elif kind != NUMBER_KIND or node.head in words.OPERATORS:
                raise LatexError(f"`{name}` is {kind if kind != NUMBER_KIND else 'an operator'}", node.place)
        script = canonical(node.sup or ())
        if (node.head, script) == ("e", "-"):
            raise LatexError("a script of several characters needs braces", node.place)
        if name != "e" and (script == "1" or (script == "0" and not self.is_number(name))):
            raise LatexError("this superscript may be an index", node.place)
        self.places.setdefault(name, node.place)
        if name in ("e", "pi") and name not in scope:
            term = var(name) if self.is_number(name) else _EULER if name == "e" else build.named(name, scope)
        else:
            term = build.named(name, scope) if name in scope else var(name)
        return self.raised(term, split_superscript(node)[1])

    def _call(self, head: Node, brackets: Node) -> Term | None:
        """None if this is a product."""
        name, scope = name_of(head), self.setting.scope
        order = _ORDERS.get(stem(head)) if name not in scope and self.setting.kinds.get(name) != FUNCTION else None
        if order and ((order[0] in "Oo" and order[1:2] != "m") or self.orders) and brackets.is_plain and not head.sup:
            if canonical(head.sub or ()) in ("\\le", "\\pm", "+", "-"):
                raise LatexError("this variant of an order symbol is not read", head.place)
            if head.sub:
                self.doubt("the constant may depend on the subscript")
            return make(order, self.term(brackets.args[0], brackets))
        if head.head not in words.OPERATORS and not is_call(head, brackets, self.setting, self.usage, self.in_exponent):
            return None
        exponent = split_superscript(head)[1]
        if exponent and canonical(exponent) == "2":
            head = head.with_scripts(head.sub, split_superscript(head)[0])
        else:
            exponent = None
        if self._is_declared(name) and not split_superscript(head)[1] and not brackets.sub:
            term = build.call(name, [self.term(part, brackets) for part in split(brackets.args[0], ",")], scope)
        else:
            term = self._value(head, brackets)
        return self.raised(self.raised(term, exponent), brackets.sup)

    def _is_declared(self, name: str) -> bool:
        """Is it known as something that takes arguments?"""
        scope = self.setting.scope
        if definition := scope.definitions.get(name):
            return bool(definition.parameters) or definition.body().sort not in NUMERIC
        return scope.sorts.get(name, REAL) not in NUMERIC

    def _value(self, head: Node, brackets: Node) -> Term:
        kind, certain = classify(head)
        if kind == "call" and self._is_declared(name_of(head.with_scripts(head.sub, None))):
            kind = "special"  # The derivative or inverse of a known function is not arbitrary.
        if self.setting.kinds.get(name_of(head)) == COMPLEX_FUNCTION:
            raise LatexError(f"`{name_of(head)}` is {COMPLEX_FUNCTION}", head.place)
        term = self.quantity([head, brackets.with_scripts(brackets.sub, None)], kind, certain)
        if kind == "call" and term.op == "var" and term.name in self.quantities:
            before = dict(self.doubts)
            arguments = [self.attempt(part) for part in split(brackets.args[0], ",")]
            self.doubts = before
            if not any(argument is None for argument in arguments):
                known = tuple(argument for argument in arguments if argument is not None)
                self.quantities[term.name] = self.quantities[term.name]._replace(arguments=known)
        return term

    def quantity(self, nodes: Nodes, kind: Kind, certain: Range = "") -> Term:
        latex = canonical(nodes)
        name = latex if len(nodes) == 1 or (len(nodes) == 2 and nodes[1].head in ("()", "[]")) else f"{{{latex}}}"
        if name in self.setting.scope.definitions:
            return build.named(name, self.setting.scope)
        variable = var(name, self.setting.scope.sorts.get(name, REAL))
        if name not in self.quantities:
            facts = (variable >= 0, variable <= 1) if certain == "unit" else (variable >= 0,) if certain else ()
            self.quantities[name], self.places[name] = Quantity(variable, kind, nodes, facts), span(nodes)
        return variable


def _unknown(node: Node) -> str:
    if node.head in ("\\word", "\\text"):
        return f"the words `{node.text}` are not read"
    if node.head.startswith("\\begin "):
        return f"the environment `{node.head[7:]}` is not read"
    known = node.head in words.OPERATIONS or node.head in words.ALL_RELATIONS or len(node.head) <= 2
    known = known or node.head in words.ALIASES.values() or node.head in words.ARITIES
    return f"`{node.head}` is not read here" if known else f"`{node.head}` is not a command that the reader knows"


@dataclass
class _Arguments:
    bindings: Bindings
    factors: Factors

    @property
    def scope(self) -> Scope:
        return self.factors.setting.scope

    def _within(self, bound: Mapping[str, Term] | None, read: Callable[[], Term]) -> Term:
        factors, outer = self.factors, self.factors.setting
        if not bound:
            return read()
        scope, parts = outer.scope, factors._parts
        for name, term in bound.items():
            scope = scope.defining(name, Definition.of(term))
        factors.setting, factors._parts = replace(outer, scope=scope), {}
        try:
            return read()
        finally:
            factors.setting, factors._parts = outer, parts

    def term(self, number: int, bound: Mapping[str, Term] | None = None) -> Term:
        return self._within(bound, lambda: self.factors.term(self.bindings[number]))

    def formula(self, number: int, bound: Mapping[str, Term] | None = None) -> Term:
        return self._within(bound, lambda: self.factors.statement(self.bindings[number], self.factors))

    def name(self, number: int) -> str:
        nodes = self.bindings[number]
        if not is_bare_symbol(nodes):
            raise LatexError("expected one symbol here", span(nodes))
        return name_of(nodes[0])

    def latex(self, number: int) -> str:
        return canonical(self.bindings[number])
