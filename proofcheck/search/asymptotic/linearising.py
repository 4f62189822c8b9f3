"""A sequence that is a main term plus a smaller error: the claim at the main term, plus a slope times the error."""

from collections.abc import Iterator
from functools import partial

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.meaning import parameter_facts
from proofcheck.kernel.asymptotic.rules import Situation, slope_parts
from proofcheck.search.asymptotic import steps
from proofcheck.search.asymptotic.advice import LOGARITHMS, POWERS
from proofcheck.search.asymptotic.comparing import by_orders, up_to
from proofcheck.search.asymptotic.explicit import leading_term
from proofcheck.search.asymptotic.simplifying import only, sequences_in
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import boundaries, folded
from proofcheck.terms import NUMERIC, ONE, OO, SIGNS, ZERO, Limit, Term, TermError, conj, eq, fresh, make, substitute


def _main_terms(at: Situation, unknown: Term, limit: Limit) -> Iterator[Term]:
    for fact in at.goal.facts:
        if fact.op in ("littleo", "lesssim", "tends") and fact.args[1].sort in NUMERIC:
            centre = eq(fact.args[0], fact.args[1] if fact.op == "tends" else ZERO)
            for boundary in boundaries(centre, unknown)[:1]:
                if limit.variable in (main := folded(boundary.value)).free and steps.is_explicit(
                    at, main, limit.variable
                ):
                    yield main


def by_linearising(at: Situation, limit: Limit | None, budget: Budget) -> Proof | None:
    claim = at.goal.claim
    if limit is None or (limit.target.sort in NUMERIC and not limit.side) or len(claim.args) != 2:
        return None
    unknowns = sequences_in(at, claim, limit)
    if len(unknowns) != 1 or (main := next(_main_terms(at, unknowns[0], limit), None)) is None:
        return None
    (f, g), unknown = claim.args, unknowns[0]
    side = f - g if claim.op in (*SIGNS, "tends") and g.sort in NUMERIC else f if unknown in f.free else g
    point = fresh("xi", [*at.goal.variables, *at.fixed])
    function = substitute(side, {unknown: point})
    try:
        between, smooth, change = slope_parts(at, function, point, main, unknown)
    except TermError:
        return None
    value, error = change.args[1].args
    lead = leading_term(value, limit, budget, parameter_facts(at.goal.facts, at.fixed))
    if lead is None:
        return None
    size = eq(value, ZERO) if lead is ZERO else make("asymp", value / lead, ONE)
    compare = partial(up_to, budget=budget, level=LOGARITHMS)
    place = conj(make("asymp", point, main), make("tends", point, OO))
    negligible = make("littleo", error, ONE if lead is ZERO else lead)

    def finish(here: Situation) -> Proof | None:
        kept = [fact for fact in here.goal.facts if here.is_fixed(fact) or fact in (size, negligible, change)]
        kept += [fact for fact in here.goal.facts if fact.op in ("tends", "gt") and fact.args[0].op == "var"]
        levels = (partial(by_orders, budget=budget, level=n, more=[(value, error)]) for n in (POWERS, LOGARITHMS))
        return only(here, list(dict.fromkeys(kept)), steps.first(*levels))

    def unaided(here: Situation) -> Proof | None:
        return only(here, [fact for fact in here.goal.facts if fact is not change], compare)

    sized = partial(steps.explicit, limit=limit, lemma=size, term=limit.variable, budget=budget, then=finish)
    bounded = partial(steps.have, formula=negligible, prover=unaided, then=sized)
    if (proof := steps.perhaps(at.given(between).showing(smooth), place, compare, compare)) is None:
        return None
    then = steps.perhaps(at.given(between, change), place, unaided, bounded)
    ends = {"function": function, "point": point, "start": main, "end": unknown}
    return then and {"rule": "slope", **ends, "proof": proof, "then": then}
