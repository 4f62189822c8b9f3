"""Numbers that a formula names without the reader knowing them: a proof may use them, a counterexample may not.

`value(v)` is an arbitrary function at some arguments, and `quantity(v)` anything else, such as a norm. The variable
only carries the name.
"""

import re
from collections import Counter
from dataclasses import replace

from proofcheck.terms.obligation import Obligation
from proofcheck.terms.operators import Args, expect
from proofcheck.terms.printing import ATOM, FORMS
from proofcheck.terms.substitution import substitute
from proofcheck.terms.term import NUMERIC, OPERATORS, Operator, Sort, subterms

SEALED = ("value", "quantity")


def _sort(args: Args) -> Sort:
    expect("a named quantity", args, NUMERIC, 1)
    return args[0].sort


OPERATORS.update(dict.fromkeys(SEALED, Operator(_sort)))
FORMS.update(dict.fromkeys(SEALED, lambda term, shown: (shown(term.args[0], ATOM), ATOM)))


def _function_of(value: str) -> str:
    return re.split(r"[(\[_^']", value)[0]


def related_values(obligation: Obligation) -> tuple[str, ...]:
    """The variables that are values of one function. They meet where claims that were released apart are joined."""
    names = [variable.name for variable in obligation.variables if re.search(r"[(\[]", variable.name)]
    counts = Counter(map(_function_of, names))
    return tuple(name for name in names if counts[_function_of(name)] > 1)


def released(obligation: Obligation) -> Obligation:
    """With plain variables for the values of functions, if no function occurs twice: they can then be anything."""
    sealed = [node for node in subterms(obligation.claim, *obligation.premises) if node.op in SEALED]
    functions = {_function_of(node.args[0].name) for node in sealed if node.op == "value"}
    # An assumption such as `f >= 0` speaks of every value of f.
    if not sealed or len(functions) < len(sealed) or any(v.name in functions for v in obligation.variables):
        return obligation
    free = {node: node.args[0] for node in sealed}
    assumptions = tuple(each._replace(formula=substitute(each.formula, free)) for each in obligation.assumptions)
    return replace(obligation, claim=substitute(obligation.claim, free), assumptions=assumptions)
