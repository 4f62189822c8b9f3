"""Whether `f(...)` is a call or a product."""

from proofcheck.reading.latex import vocabulary as words
from proofcheck.reading.latex.names import is_bare_symbol, name_of, split_superscript
from proofcheck.reading.latex.setting import COMPLEX_FUNCTION, FUNCTION, NUMBER_KIND, Setting
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.reading.latex.tree import GROUP, NUMBER, Node, Nodes, canonical, is_letter, is_symbol, span, stem
from proofcheck.terms import NUMERIC

ARGUMENT_BRACKETS = ("()", "[]")
_SEPARATORS = frozenset((",", ";", ":", "|", "\\|", "\\text", "\\dots")) | words.ALL_RELATIONS | words.SET_OPERATIONS
_USUAL_FUNCTIONS = frozenset((*"fgFGH", *words.commands("phi varphi psi Phi Psi Gamma zeta chi")))
_USUAL_NUMBERS = frozenset(
    (
        *"abcdehijkmnrstxyzABCDKLM",
        *words.commands("alpha beta gamma delta epsilon varepsilon eta theta kappa lambda sigma tau pi"),
    )
)


def argument_after(nodes: Nodes, index: int) -> Node | None:
    """The brackets that directly follow nodes[index], if any."""
    if index + 1 == len(nodes):
        return None
    node = nodes[index + 1]
    if node.head == GROUP and len(node.args[0]) == 1 and node.args[0][0].head in ARGUMENT_BRACKETS:
        return None if node.args[0][0].sup else node.args[0][0].with_scripts(node.sub, node.sup)
    return node if node.head in ARGUMENT_BRACKETS else None


def is_evident_call(brackets: Node) -> bool:
    """Nobody writes a product as `a(x, y)` or `a(x)`."""
    inner = brackets.args[0]
    if not inner or any(node.head in _SEPARATORS for node in inner):
        return True
    is_atom = len(inner) == 1 and (inner[0].head in (NUMBER, "\\cdot") or is_symbol(inner[0]))
    return is_atom and not (inner[0].sup and split_superscript(inner[0])[1]) and not _is_scaled(brackets)


def _is_scaled(brackets: Node) -> bool:
    """Is this like `n(0.9)^n`, where the brackets only set off the base of a power?"""
    return brackets.sup is not None and brackets.args[0][0].head == NUMBER and "." in brackets.args[0][0].text


class Usage:
    """The names that some formulas evidently apply to arguments, and those that they use as numbers."""

    def __init__(self) -> None:
        self.called: set[str] = set()
        self.bare: set[str] = set()
        self.outside: set[str] = set()
        """The bare names that stand outside all bars and arguments."""
        self.measured: set[str] = set()
        """Those that stand alone between bars."""

    def note(self, nodes: Nodes, *, outside: bool = True) -> None:
        for i, node in enumerate(nodes):
            if is_symbol(node):
                brackets = argument_after(nodes, i)
                if i and nodes[i - 1].head == "d" and nodes[i - 1].is_plain:
                    continue  # Perhaps a differential.
                if brackets is None:
                    self.bare.add(name := name_of(node))
                    if outside:
                        self.outside.add(name)
                elif is_evident_call(brackets):
                    self.called.add(name_of(node))
            elif node.head not in ("\\|\\|", "\\langle\\rangle"):
                if node.head == "||" and is_bare_symbol(node.args[0]):
                    self.measured.add(name_of(node.args[0][0]))
                is_argument = node.head in ARGUMENT_BRACKETS and i and is_symbol(nodes[i - 1])
                for part in node.args:
                    self.note(part, outside=outside and node.head != "||" and not is_argument)
            if node.sup:
                self.note(node.sup, outside=outside)


def is_call(symbol: Node, brackets: Node, setting: Setting, here: Usage, in_exponent: bool) -> bool:
    """The evidence of the formula itself comes before that of the rest of the text. Raises if there is none."""
    name, inner = name_of(symbol), brackets.args[0]
    definition = setting.scope.definitions.get(name)
    if definition and definition.parameters:
        return True
    sort = setting.scope.sorts.get(name)
    if (
        (sort and sort not in NUMERIC)
        or is_evident_call(brackets)
        or setting.kinds.get(name) in (FUNCTION, COMPLEX_FUNCTION)
    ):
        return True
    if sort or definition:
        return False
    if not is_letter(symbol) and symbol.head not in words.ACCENTS:
        return name not in here.bare or name in here.called
    if (name in here.called) != (name in here.bare):
        return name in here.called
    is_sum = any(node.head in ("+", "-", "\\vee", "\\wedge") for node in inner[1:])
    letter = stem(symbol.args[0][0] if symbol.args else symbol)
    exponent = split_superscript(symbol)[1]
    if letter in ("N", "T") and symbol.sub and name not in here.bare and canonical(inner) in ("t-1", "t+1"):
        return True  # A count up to some time.
    if letter in ("F", "G", "H") and exponent and is_sum and name not in setting.called:
        return False
    if letter == "\\sigma" and name not in here.bare and stem(inner[-1]) in ("b", "\\mathbf{b}"):
        return True  # An activation function, applied to w x + b.
    if letter in _USUAL_FUNCTIONS and name not in here.bare and setting.kinds.get(name) != NUMBER_KIND:
        return True
    if setting.kinds.get(name) == NUMBER_KIND and (is_sum or name not in setting.called):
        return False
    if exponent and name not in setting.called:
        return False
    if (letter, brackets.head) == ("E", "[]") or (name in setting.called and name not in setting.bare):
        return True
    if not is_sum and inner[0].head not in words.FUNCTIONS:
        return name in setting.called or not (brackets.sup and letter in _USUAL_NUMBERS)
    if name not in setting.called and (letter in _USUAL_NUMBERS or name in setting.bare or inner[0].text == "1"):
        return False
    if (
        brackets.sup
        or (inner[0].text == "1" and letter in _USUAL_NUMBERS)
        or (in_exponent and name not in setting.called)
    ):
        return False
    raise LatexError(
        f"`{name}(...)` could be a call or a product: declare the function, or write \\cdot", span([symbol, brackets])
    )
