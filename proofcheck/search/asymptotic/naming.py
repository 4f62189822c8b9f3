"""An obligation about plain sequences alone: function values get names, and what an equation defines is put in."""

from dataclasses import replace
from typing import NamedTuple

from proofcheck.kernel.asymptotic.families import unknowns
from proofcheck.kernel.asymptotic.meaning import fixed_variables
from proofcheck.search.isolation import boundaries
from proofcheck.terms import INT, Assumption, Obligation, Term, conj, conjuncts, fresh, substitute, subterms


class Named(NamedTuple):
    obligation: Obligation
    names: dict[Term, Term]
    """A variable for each unknown of the original: itself, or a stand-in for a function's value."""
    sequences: list[Term]
    """The varying ones that are left to choose."""
    defined: dict[Term, Term]
    """The others, each in terms of those and of the ones before it."""


def named(obligation: Obligation) -> Named:
    """Raises Rejected if some quantity cannot be given a sequence of its own."""
    names: dict[Term, Term] = {}
    for unknown in unknowns(obligation):
        taken = [*obligation.variables, *names.values()]
        names[unknown] = unknown if unknown.op == "var" else fresh("value", taken, unknown.sort)
    sequences = [name for name in names.values() if name not in fixed_variables(obligation)]
    plain, defined = _substituted(obligation, names), dict[Term, Term]()
    while found := _definition(plain, sequences):
        equation, sequence, value = found
        sequences.remove(sequence)
        defined = {sequence: value, **defined}
        plain = _substituted(plain, {sequence: value}, equation)
    return Named(plain, names, sequences, defined)


def _substituted(obligation: Obligation, values: dict[Term, Term], used: Term | None = None) -> Obligation:
    kept = [(a.id, conj(*(part for part in conjuncts(a.formula) if part is not used))) for a in obligation.assumptions]
    assumptions = tuple(Assumption(name, substitute(formula, values)) for name, formula in kept)
    return replace(obligation, claim=substitute(obligation.claim, values), assumptions=assumptions)


def _definition(obligation: Obligation, sequences: list[Term]) -> tuple[Term, Term, Term] | None:
    """An assumed equation, a real sequence that it fixes, and that one's value. The less deep it stands the better."""
    found = [
        (fact, sequence, solutions[0].value)
        for fact in conjuncts(*obligation.premises)
        for sequence in reversed(sequences)
        if fact.op == "eq" and sequence.sort != INT and len(solutions := boundaries(fact, sequence)) == 1
        if sequence not in solutions[0].value.free
    ]
    return min(found, key=lambda each: sum(each[1] in node.free for node in subterms(each[0])), default=None)
