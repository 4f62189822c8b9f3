"""Sums and products. Where mathematicians would disagree on the grouping, the reader refuses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from proofcheck.reading import build
from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.calls import argument_after
from proofcheck.reading.latex.names import is_whole_number
from proofcheck.reading.latex.quantities import operator_extent
from proofcheck.reading.latex.setting import INDEXED_LOG
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import GROUP, LAYOUT, NUMBER, Node, Nodes, canonical, is_symbol, span, split
from proofcheck.reading.notions import lifted, operate
from proofcheck.terms import Term, log, make, num

if TYPE_CHECKING:
    from proofcheck.reading.latex.factors import Factors

_TIMES = ("\\cdot", "\\times")
_EXTREMES = {"\\vee": "max", "\\wedge": "min"}
_ENDS_RUN = frozenset(("+", "-", "/", *_TIMES, *_EXTREMES))
_STARTS_FUNCTION = words.FUNCTIONS | {"\\min", "\\max"}
_LOGARITHMS = ("\\log", "\\ln", "\\lg")


def _product(factors: list[Term]) -> Term:
    return operate("mul", *factors) if len(factors) > 1 else factors[0]


def _is_numeral(node: Node) -> bool:
    return node.head == NUMBER and node.text != "1"


class Expression:
    """A cursor over the nodes of one level of brackets."""

    def __init__(self, nodes: Nodes, factors: Factors) -> None:
        self.nodes = [node for node in nodes if node.head not in LAYOUT]
        for i, node in enumerate(self.nodes):
            # Between names, or beside the function 1, a star may be a convolution.
            if node.head == "*" and node.is_plain and any(map(_is_numeral, self.nodes[max(0, i - 1) : i + 2])):
                self.nodes[i] = Node("\\cdot", *node.place, node.gap)
        self.factors = factors
        self.at = 0

    @property
    def head(self) -> str:
        return self.nodes[self.at].head if self.at < len(self.nodes) else ""

    def error(self, message: str, start: int | None = None) -> LatexError:
        last = min(self.at, len(self.nodes) - 1)
        return LatexError(message, span(self.nodes[last if start is None else min(start, last) : last + 1]))

    def operator(self) -> str:
        if not self.nodes[self.at].is_plain:
            raise self.error("an operation with a script is not read")
        self.at += 1
        return self.nodes[self.at - 1].head

    def whole(self) -> Term:
        summands = [self.signed()]
        if self.head in _EXTREMES:
            sign = self.head
            if self.factors.in_exponent and self.nodes[0].head == "-":
                raise self.error(f"brackets are needed to show whether the minus sign is inside `{sign}`", 0)
            while self.head == sign:
                self.operator()
                summands.append(self.signed())
            if not self.head:
                return operate(_EXTREMES[sign], *summands)
        else:
            while self.head in ("+", "-"):
                sign, summand = self.operator(), self.signed()
                summands.append(operate("neg", summand) if sign == "-" else summand)
        if self.head:
            raise self.error("brackets are needed to show how far `\\vee` or `\\wedge` reaches")
        return operate("add", *summands) if len(summands) > 1 else summands[0]

    def signed(self) -> Term:
        sign = self.operator() if self.head in ("+", "-") else "+"
        term = self.product()
        return build.negative(term) if sign == "-" else term

    def product(self) -> Term:
        factors = self.run()
        while self.head in ("/", *_TIMES):
            sign = self.operator()
            if sign == "/":
                factors = [operate("div", _product(factors), self.denominator(factors[-1]))]
                if self.head and self.head not in _ENDS_RUN:
                    factors += self.run()
            elif self.head == "-":
                self.operator()
                factors.append(build.negative(_product(self.run())))
            else:
                factors += self.run()
        return _product(factors)

    def run(self) -> list[Term]:
        """Factors side by side."""
        factors = [self.factor()]
        while self.head and self.head not in _ENDS_RUN:
            self.check_neighbours()
            factors.append(self.factor())
        return factors

    def check_neighbours(self) -> None:
        before, node = self.nodes[self.at - 1], self.nodes[self.at]
        if before.head == NUMBER and before.sup is None:
            if node.head == NUMBER and node.is_plain:
                raise self.error("these could be one number or a product", self.at - 1)
            after = self.nodes[self.at : self.at + 3]
            is_tight = [each.head for each in after] == ["e", "-", NUMBER] and not any(each.gap for each in after)
            if is_tight and node.is_plain and not self.factors.is_number("e"):
                raise self.error("this could be a power of ten or a multiple of e", self.at - 1)
            operand = self.at > 1 and self.nodes[self.at - 2].head in words.FUNCTIONS
            if node.head == "\\frac" and not operand and all(map(is_whole_number, ([before], *node.args))):
                raise self.error("this could be a mixed number or a product", self.at - 1)
        if node.head == NUMBER and node.is_plain and not node.gap and before.place.text[-1:] not in ")]}|":
            raise self.error("a script of several characters needs braces, and a product \\cdot", self.at - 1)
        is_unit = (before.head == "i" and before.is_plain and node.head != "()") or (before.head, node.head) == (
            "\\pi",
            "i",
        )
        if is_unit and (before.head == "i" or node.is_plain) and not self.factors.is_number("i"):
            raise self.error("`i` may be the imaginary unit", self.at - 1)
        is_latin = len(before.head) == 1 and before.head != "e" and is_symbol(before)
        if before.sup and is_latin and canonical(before.sup) == "T" and not self.factors.is_number("T"):
            raise self.error("this may be a transpose", self.at - 1)

    def denominator(self, numerator: Term) -> Term:
        """In `1/2d` the whole product is below the bar."""
        start = self.at
        factors = [self.factor()]
        first = self.nodes[start]
        while self.head and self.head not in _ENDS_RUN and self.head not in words.BINDERS:
            node = self.nodes[self.at]
            is_fraction = first.head == NUMBER and first.is_plain and numerator.op == "num" and self.at == start + 1
            apart = node.gap == 2 or node.head in ("\\frac", GROUP) or bool(operator_extent(self.nodes, self.at))
            apart = apart or first.head in ("()", GROUP) or (node.gap > 0 and self.nodes[self.at - 1].head[0] != "\\")
            is_set_off = node.head in ("()", "[]", "\\frac")
            if (is_set_off if first.head in words.FUNCTIONS else apart) or (
                is_fraction and node.head in ("()", "[]", "||")
            ):
                raise self.error("it is unclear whether this is under the fraction bar", start - 1)
            self.check_neighbours()
            self.factors.doubt("the last factors may not be under the fraction bar")
            factors.append(self.factor())
        return _product(factors)

    def factor(self) -> Term:
        if not self.head:
            raise self.error("the formula ends too soon")
        if self.head in words.FUNCTIONS:
            term = self.factors.by_notation(self) if self.factors.setting.notation else None
            return self.function() if term is None else term
        term = self.factors.read(self)
        if self.head == "\\%" and term.op == "num" and self.at == len(self.nodes) - 1 == 1:
            self.operator()
            return term / 100
        if self.head == "!":
            sup = self.nodes[self.at].sup
            self.at += 1
            if self.head == "!":
                raise self.error("a double factorial is not read")
            return self.factors.raised(make("factorial", term), sup)
        return term

    def function(self) -> Term:
        """`\\log_2^3 x`, `\\sin^{-1}(x)` and the like."""
        start, node = self.at, self.nodes[self.at]
        name, exponent = node.head[1:], node.sup
        if node.head in _LOGARITHMS and "+" in (canonical(node.sub or ()), canonical(node.sup or ())):
            return self.positive_logarithm(node)
        if node.sub and (kind := self.factors.setting.kinds.get(INDEXED_LOG)):
            raise self.error(f"the text uses `\\log` with a subscript for {kind}")
        if exponent and canonical(exponent) == "-1" and name in ("sin", "cos", "tan"):
            name, exponent = f"a{name}", None
        elif exponent and (exponent[0].head in ("()", "+", "*", "\\prime") or canonical(exponent) == "-"):
            raise self.error(f"this variant of `{node.head}` is not read")
        elif exponent and canonical(exponent) == "-1" and node.head not in _LOGARITHMS:
            raise self.error(f"the inverse of `{node.head}` is not read")
        if node.sub and (node.head not in ("\\log", "\\ln") or canonical(node.sub) in ("+", "-")):
            raise self.error(f"this variant of `{node.head}` is not read")
        self.factors.descend(node)
        argument, outer = self.operand(node)
        self.factors.depth -= 1
        if name == "exp":
            self.factors.check_real(argument, node.place)
        base = self.factors.term(node.sub) if node.sub else self.factors.setting.log_base if name == "log" else None
        base = num(2) if name == "lg" else base
        if name == "lg":
            self.factors.doubt("lg may be to base 10")
        if exponent and outer:
            raise self.error("this function has two exponents", start)
        value = lifted(build.CALLS[name] if base is None else lambda x: log(x) / log(base), argument)
        return self.factors.raised(value, exponent or outer)

    def positive_logarithm(self, node: Node) -> Term:
        """`\\log_+ x` and `\\log^+ x`."""
        self.factors.descend(node)
        argument, outer = self.operand(node)
        self.factors.depth -= 1
        if outer or (node.sub and node.sup) or node.head == "\\lg":
            raise LatexError(f"this variant of `{node.head}` is not read", node.place)
        value, base = lifted(log, operate("max", argument, num(1))), self.factors.setting.log_base
        return value if base is None or node.head == "\\ln" else operate("div", value, log(base))

    def operand(self, function: Node) -> tuple[Term, Nodes | None]:
        """A function's argument, and any exponent that follows its brackets."""
        start, is_log = self.at, function.head in _LOGARITHMS
        brackets = argument_after(self.nodes, self.at)
        self.at += 1
        if brackets is None and self.head in ("\\{\\}", GROUP):
            brackets = self.nodes[self.at]
        if brackets is not None and brackets.sub is None:
            self.at += 1
            inner, exponent = brackets.args[0], brackets.sup
            is_numeral = exponent and all(node.head in (NUMBER, "/", "-") for node in exponent)
            if exponent and function.head != "\\exp":
                if brackets.head == GROUP or (len(inner) > 1 or inner[0].head == "\\frac") > bool(is_numeral):
                    raise self.error("it is unclear whether the exponent is inside the function", start)
                self.factors.doubt("the exponent may be inside the function")
            if self.head == "!":
                self.at += 1
                return make("factorial", self.factors.raised(self.factors.term(inner), exponent)), None
            return self.factors.term(inner), exponent
        negated = self.head == "-" and not is_log and self.operator()
        first = self.nodes[min(self.at, len(self.nodes) - 1)]
        factors = [self.factor()]
        while first.head not in words.FUNCTIONS and self.continues_operand(first, is_log, start):
            self.factors.doubt("the function may apply to the first factor alone")
            factors.append(self.factor())
        argument = _product(factors)
        if self.head == "/" and self.at + 1 < len(self.nodes) and first.head not in words.FUNCTIONS:
            below = self.nodes[self.at + 1]
            if is_log and argument is num(1):
                self.operator()
                return 1 / self.denominator(argument), None
            small = below.head in ("\\delta", "\\epsilon", "\\varepsilon")
            if below.head not in words.FUNCTIONS and (
                small if is_log else below.head == NUMBER or first.head == "\\pi"
            ):
                raise self.error("it is unclear whether the quotient is inside the function", start)
            if below.head not in words.FUNCTIONS:
                self.factors.doubt("the quotient may be inside the function")
        return build.negative(argument) if negated else argument, None

    def continues_operand(self, first: Node, is_log: bool, start: int) -> bool:
        """`\\log 2n` and `\\sin \\pi x` go on; `\\log n \\log m` and `\\log n \\sqrt m` do not."""
        if not self.head or self.head in _ENDS_RUN or self.head in _STARTS_FUNCTION:
            return False
        node, before = self.nodes[self.at], self.nodes[self.at - 1]
        if node.gap == 2 or operator_extent(self.nodes, self.at):
            return False
        is_simple = is_symbol(node) and argument_after(self.nodes, self.at) is None
        if is_simple and first.head != "\\frac" and (not is_log or not node.gap or before.head == "\\pi"):
            self.check_neighbours()
            return True
        if is_simple and before.head == NUMBER and node.head == "\\pi":
            return True
        may_go_on = is_simple and not is_log if first.head == "\\frac" else is_simple or before.head in (NUMBER, "\\pi")
        if may_go_on and node.head != "\\frac":
            raise self.error("it is unclear how far the function's argument reaches", start)
        return False


def groups_nothing(brackets: Node) -> bool:
    """Around one symbol or a simple quotient, as in `[x]` and `[n/p]`, brackets must have another meaning."""
    inner = brackets.args[0]
    if len(inner) == 1 and inner[0].head == "\\frac":
        return brackets.sup is None and not any(map(is_sum, inner[0].args))
    if len(inner) == 1:
        return is_symbol(inner[0]) or inner[0].head in (NUMBER, "\\sqrt")
    return brackets.sup is None and not is_sum(inner) and any(node.head == "/" for node in inner)


def is_sum(nodes: Nodes) -> bool:
    return len(split(nodes[1:], "+", "-")) > 1
