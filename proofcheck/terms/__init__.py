"""Terms, formulas and obligations. This package imports nothing else of proofcheck."""

from proofcheck.terms import concrete, entropy, measure_printing, quantities  # noqa: F401  (registers the operators and their forms)
from proofcheck.terms.domains import defined, domain, is_scalar_node, rational_value
from proofcheck.terms.functions import FUNCTIONS, PI, exp, log, sqrt
from proofcheck.terms.obligation import Assumption, Limit, Obligation
from proofcheck.terms.operators import (
    ASYMPTOTIC,
    FALSE,
    MIRRORED,
    NEGATED,
    ONE,
    OO,
    SIGNS,
    TRUE,
    ZERO,
    conj,
    conjuncts,
    disj,
    eq,
    implies,
    is_whole,
    ne,
    negate,
    product,
    total,
)
from proofcheck.terms.printing import show
from proofcheck.terms.substitution import fresh, substitute
from proofcheck.terms.term import INT, NUMERIC, PROP, REAL, Sort, Term, TermError, make, num, subterms, var, variables

__all__ = [
    "ASYMPTOTIC", "FALSE", "FUNCTIONS", "INT", "MIRRORED", "NEGATED", "NUMERIC", "ONE", "OO", "PI", "PROP", "REAL",
    "SIGNS", "TRUE", "ZERO", "Assumption", "Limit", "Obligation", "Sort", "Term", "TermError", "conj", "conjuncts",
    "defined", "disj", "domain", "eq", "exp", "fresh", "implies", "is_scalar_node", "is_whole", "log", "make", "ne",
    "negate", "num", "product", "rational_value", "show", "sqrt", "substitute", "subterms", "total", "var", "variables",
]  # fmt: skip
