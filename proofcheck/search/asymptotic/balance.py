"""Guessing the size at which an unknown makes two terms comparable. A guess counts only once it is proved."""

from collections.abc import Iterator
from itertools import islice
from itertools import product as choices

from proofcheck.kernel.asymptotic.forms import MULTIPLICATIVE, Form, Forms
from proofcheck.kernel.signs import NONNEGATIVE, NONPOSITIVE
from proofcheck.search.asymptotic.advice import log_ratio
from proofcheck.search.isolation import boundaries, folded
from proofcheck.terms import ONE, Term, eq, exp, log, make, product, substitute, subterms, total

MOST_BRANCHES = 12


def branches(term: Term, unknown: Term) -> list[Term]:
    """What the term comes to when, in each sum or extremum that holds the unknown, one part dominates."""
    if unknown not in term.free or term.op in ("var", "exp"):
        return [term]
    if term.op in ("add", "min", "max", "ceil", "floor"):
        parts = sorted(term.args, key=lambda arg: unknown not in arg.free)
        return [branch for arg in parts for branch in branches(arg, unknown)][:MOST_BRANCHES]
    if term.op == "log":
        return [log(branch) for branch in branches(term.args[0], unknown) if branch.free]
    if term.op == "pow":
        return [branch ** term.args[1] for branch in branches(term.args[0], unknown)]
    if term.op in MULTIPLICATIVE:
        options = choices(*(branches(arg, unknown) for arg in term.args))
        return [make(term.op, *args) for args in islice(options, MOST_BRANCHES)]
    return [term]


def balances(forms: Forms, f: Term, g: Term, unknown: Term) -> Iterator[Term]:
    """Values of the unknown at which f and g may have the same order."""
    for left, right in islice(choices(branches(f, unknown), branches(g, unknown)), MOST_BRANCHES):
        yield from _roots(forms, log_ratio(forms, left, right), unknown)


def _nesting(atom: Term) -> int:
    """The slower an atom varies, the more logarithms it starts with."""
    inner = [_nesting(node) for node in subterms(atom.args[0]) if node.op == "log"] if atom.op == "log" else [-1]
    return 1 + max(inner, default=0)


def _roots(forms: Forms, form: Form, unknown: Term) -> Iterator[Term]:
    """Solve for the fastest atom that holds the unknown; then once more, with that first value in the others."""
    holding = [atom for atom in form if unknown in atom.free]
    if not holding:
        return
    main = min(holding, key=_nesting)
    target = forms.combine((-1 / form[main], {atom: k for atom, k in form.items() if atom is not main}))
    rough = {atom: k for atom, k in target.items() if atom not in holding}
    for first in _inverses(forms, main, rough, unknown, {}):
        if len(holding) > 1 and first.free:
            yield from _inverses(forms, main, target, unknown, {unknown: first})
        yield first


def _inverses(forms: Forms, atom: Term, target: Form, unknown: Term, guess: dict[Term, Term]) -> Iterator[Term]:
    """Where the atom equals the target, in which the unknown stands for the guess."""
    if atom.op == "log":
        side, value = real(forms, atom).args[0], exponential(forms, target)
    else:
        side, value = real(forms, atom), real(forms, forms.term(target))
    value = substitute(value, guess)
    for boundary in boundaries(eq(side, value), unknown) if side is not unknown else ():
        yield folded(boundary.value)
    if side is unknown:
        yield folded(value)


def exponential(forms: Forms, form: Form) -> Term:
    """exp of a form, with each multiple of a logarithm as a power."""
    powers = [real(forms, atom).args[0] ** k for atom, k in form.items() if atom.op == "log"]
    rest = [k * real(forms, atom) for atom, k in form.items() if atom.op != "log"]
    return product([*powers, exp(total(rest)) if rest else ONE])


def real(forms: Forms, term: Term) -> Term:
    """A term of the forms in ordinary notation, where a logarithm needs a positive argument."""
    if forms.is_fixed(term) or not term.args:
        return term
    if term.op == "exp":
        return exponential(forms, forms.of(term.args[0]))
    args = [real(forms, arg) for arg in term.args]
    if term.op == "log" and not (signs := forms.signs(term.args[0])) <= NONNEGATIVE:
        args = [-args[0] if signs <= NONPOSITIVE else make("abs", args[0])]
    return make(term.op, *args)
