"""Counterexamples that are points: confirming one, and saying what goes wrong there."""

from collections.abc import Mapping

from flint import ctx

from proofcheck.kernel.constants import MOST_BITS, Evaluation, Undecided, Undefined
from proofcheck.kernel.enclosure import enclose
from proofcheck.kernel.judgement import Certificate, Counterexample, Judgement
from proofcheck.kernel.replay import Rejected, Trace, number, require
from proofcheck.terms import INT, SIGNS, Obligation, Term, eq, make, negate, show, subterms
from proofcheck.terms.subscripts import agreements

__all__ = ["Undefined", "describe", "describe_sides", "judge_point", "truth"]

_SHORT = 24
"""The most characters in which a value is still printed exactly."""


def truth(formula: Term, at: Mapping[Term, Term] | None = None, most_bits: int = MOST_BITS) -> bool | None:
    """The truth of a closed formula, or of one at closed values. None if it cannot be told. Raises Undefined."""
    try:
        return Evaluation(at, most_bits).truth(formula)
    except Undecided:
        return None


def judge_point(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    """`at` gives each variable, by name, a closed value that meets the assumptions and breaks the claim."""
    at = {variable: number(certificate["at"][variable.name]) for variable in obligation.variables}
    require(not any(value.free for value in at.values()), "a value is not a constant")
    there = Evaluation(at)
    try:
        for variable in at:
            value = there.value(variable)
            require(variable.sort != INT or value.sort == INT or there.truth(eq(make("floor", value), value)),
                    "an integer has a value that is not one")  # fmt: skip
        require(all(map(there.truth, obligation.premises)), "an assumption fails at the point")
        require(all(map(there.truth, agreements(obligation.variables))), "one quantity is given two values")
    except (Undefined, Undecided):
        raise Rejected("the point is not known to meet the assumptions") from None
    values = {variable.name: value for variable, value in at.items()}
    trace.engines["Arb"] = None
    try:
        require(not there.truth(obligation.claim), "the claim holds at the point")
        culprit = _culprit(obligation.claim, there)
    except Undecided:
        raise Rejected("the claim is too close to call at the point") from None
    except Undefined as error:
        found = Counterexample("point", values, outcome=_why_undefined(error.term, there), culprit=error.term)
        return Judgement("undefined", found, trace)
    outcome, sides = _failure(culprit, there)
    return Judgement("refuted", Counterexample("point", values, "", outcome, culprit, sides), trace)


def _culprit(formula: Term, there: Evaluation) -> Term:
    """The smallest part of a false formula that is to blame."""
    if formula.op == "and":
        return _culprit(next(part for part in formula.args if not there.truth(part)), there)
    if formula.op == "implies":
        return _culprit(formula.args[1], there)
    return negate(formula.args[0]) if formula.op == "not" and formula.args[0].op in SIGNS else formula


def _failure(culprit: Term, there: Evaluation) -> tuple[str, tuple[str, ...]]:
    if culprit.op == "iff":
        left, right = (str(there.truth(side)).lower() for side in culprit.args)
    elif culprit.op in SIGNS:
        a, b = map(there.value, culprit.args)
        if there.compare(a, b) == 0:
            both = min(describe(a), describe(b), key=len)
            return f"both sides are {both}", (both, both)
        left, right = describe_sides(a, b)
    else:
        return "none of the alternatives holds" if culprit.op == "or" else "the statement is false", ()
    return f"the left side is {left}, the right side {right}", (left, right)


def _why_undefined(term: Term, there: Evaluation) -> str:
    if term.op == "div":
        return f"{show(term)} divides by zero"
    known = [f"{show(arg)} is {describe(there.value(arg))}" for arg in term.args if arg.free]
    return f"{show(term)} is undefined" + (", as " + " and ".join(known) if known else "")


def describe(value: Term, digits: int = 6) -> str:
    """A closed, defined term for a reader: "1/2", "sqrt(2) (about 1.41421)" or "about 0.318310"."""
    nodes = list(subterms(value))
    small = len(nodes) < 12 and all(
        abs(n.value.numerator) * n.value.denominator < 10**30 for n in nodes if n.op == "num"
    )
    exact = show(value) if small else ""
    if value.op == "num" and 0 < len(exact) <= (_SHORT if "/" not in exact else 9):
        return exact
    near = _digits(value, digits)
    if near is None:
        return exact or "out of range"
    return f"{exact} (about {near})" if 0 < len(exact) <= (_SHORT if value.op == "num" else 14) else f"about {near}"


def describe_sides(left: Term, right: Term) -> tuple[str, str]:
    """Two unequal values, with enough digits to tell them apart where a line has room for that."""
    digits = next((n for n in (5, 8, 11, 15, 20, 30) if _digits(left, n) != _digits(right, n)), None)
    if digits is None and (gap := _digits(left - right, 3)):
        return describe(left), f"that {'plus' if gap[0] == '-' else 'minus'} about {gap.lstrip('-')}"
    return describe(left, (digits or 5) + 1), describe(right, (digits or 5) + 1)


def _digits(value: Term, count: int) -> str | None:
    for bits in (256, 2048, MOST_BITS):
        near = enclose(value, None, bits)
        if near is None or not (near.low.is_finite() and near.high.is_finite()):
            return None
        with ctx.workprec(bits):
            if abs(near.high - near.low) * 10 ** (count + 2) <= abs(near.low):
                text = str(near.low.str(count, radius=False))
                return text if len(text) < count + 40 else None
    return None
