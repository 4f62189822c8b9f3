"""Following the author's hints."""

from collections.abc import Sequence
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.pointwise import setting
from proofcheck.search.hints import Hint, Split, Substitute, Use, Via
from proofcheck.search.proving import steps
from proofcheck.search.proving.abstraction import is_whole_power, scalar_subterms
from proofcheck.search.proving.arithmetic import solved
from proofcheck.search.proving.equations import zeros
from proofcheck.search.proving.forms import Forms
from proofcheck.search.proving.library import LIBRARY, Lemma
from proofcheck.search.proving.matching import use
from proofcheck.search.proving.search import Search
from proofcheck.search.proving.variables import changed, in_new_variables
from proofcheck.terms import FUNCTIONS, NUMERIC, Obligation, Term, conj, defined, variables


def advised(goal: Goal, hints: Sequence[Hint], search: Search) -> Proof | None:
    """Follow the hints in order. One that leads nowhere is passed over."""
    if not hints:
        return search.prove(goal)
    rest = partial(advised, hints=hints[1:], search=search)
    match hints[0]:
        case Split(on):
            return steps.cases(goal, on, rest, rest)
        case Via(claim):

            def plainly(abstract: Goal) -> Proof | None:
                return solved(abstract, search.budget, facts=[fact for fact in abstract.facts if fact.depth == 1])

            def chained(given: Goal) -> Proof | None:
                sides = [side for side in (*claim.args, *goal.claim.args) if side.sort in NUMERIC]
                return steps.generalize(given, sides, plainly) or rest(given)

            return steps.have(goal, conj(defined(claim), claim), search.venture, chained) or rest(goal)
        case Substitute(variable, value) if variable not in goal.variables:
            forms = Forms(goal, search.budget)
            for old in value.free:
                for solution in zeros(forms, value - variable, old):
                    moved = changed(goal, {old: (variable, solution, value)}, search)
                    if proof := in_new_variables(goal, moved, {variable: value}, rest, search):
                        return proof
        case Use(name, statement):
            lemma = LIBRARY.get(name) if statement is None else _proved_lemma(name, statement, search)
            if lemma and lemma not in search.lemmas:
                search.lemmas.append(lemma)
                search.outcomes.clear()
            if lemma and statement and (proof := use(goal, lemma, {}, search, rest)):
                return proof
    return rest(goal)


def _proved_lemma(name: str, statement: Obligation, search: Search) -> Lemma | None:
    if statement.layer != "pointwise":
        return None
    goal = setting(*statement.premises).given(defined(statement.claim)).showing(statement.claim)
    proof = search.venture(goal)
    return Lemma(name, goal, _patterns(statement.claim), proof) if proof else None


def _patterns(claim: Term) -> tuple[Term, ...]:
    """The left side if it holds every variable; else the outermost function values that together do."""
    if claim.args and claim.args[0].args and set(claim.args[0].free) == set(claim.free):
        return claim.args[:1]
    found: list[Term] = []
    for node in reversed(scalar_subterms(claim)):
        telling = node.op in FUNCTIONS or (node.op == "pow" and not is_whole_power(node))
        if telling and not set(node.free) <= set(variables(*found)):
            found.append(node)
    return tuple(found) or (claim,)
