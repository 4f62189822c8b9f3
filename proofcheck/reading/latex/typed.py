"""LaTeX typed where a plain formula may stand: on the command line, or in a file of claims."""

from proofcheck.reading.latex.formulas import read_latex, read_latex_links
from proofcheck.reading.latex.setting import NUMBER_KIND, Reading, Setting
from proofcheck.reading.plain import Link
from proofcheck.reading.scope import Scope
from proofcheck.terms import Term, make, substitute

_RESERVED = ("P(", "E(", "P[", "E[")
"""As in a plain formula, these are a probability and an expectation."""


def _setting(scope: Scope) -> Setting:
    # As in a plain formula, the scope alone says whether e is Euler's number.
    return Setting(scope, {"e": NUMBER_KIND})


def sealed_term(reading: Reading) -> Term:
    """The term with its uninterpreted quantities closed to counterexamples, and their signs made evident."""
    sealed = {}
    for quantity in reading.quantities:
        is_arbitrary = quantity.kind == "call" and not quantity.variable.name.startswith(_RESERVED)
        value = make("value" if is_arbitrary else "quantity", quantity.variable)
        if quantity.facts:
            value = make("abs", value)
        sealed[quantity.variable] = make("min", value, 1) if len(quantity.facts) > 1 else value
    return substitute(reading.term, sealed) if sealed else reading.term


def read_links(text: str, scope: Scope) -> list[Link]:
    links = read_latex_links(text, _setting(scope), typed=True)
    return [Link(sealed_term(reading), place.start, place.end) for reading, place in links]


def read_term(text: str, scope: Scope) -> Term:
    return sealed_term(read_latex(text, _setting(scope), typed=True))
