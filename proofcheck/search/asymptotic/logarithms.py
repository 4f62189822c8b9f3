"""How many logarithms a `lesssim_log` claim may need."""

from collections.abc import Iterator
from itertools import islice

from proofcheck.kernel.asymptotic.forms import Forms
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.search.asymptotic.advice import comparisons, eliminations, is_compound_log, log_ratio
from proofcheck.search.budget import Budget
from proofcheck.search.isolation import folded
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import ZERO, Obligation, Term, make, subterms, total

MOST_ELIMINATIONS = 6


def powers_to_try(obligation: Obligation, start: Situation, budget: Budget) -> Iterator[Term]:
    """Any power above the least will do, so add up those that the claim and the assumptions bring together."""
    hiding = [node for node in subterms(obligation.claim) if node.op == "lesssim_log"]
    if not hiding:
        yield ZERO
        return
    forms = Forms(start.goal.facts, start.fixed)
    known = [log_ratio(forms, *pair) for pair in comparisons(forms, *start.goal.facts)]
    asked = [log_ratio(forms, *node.args) for node in hiding]
    combined = [rest for form in asked for _, rest in islice(eliminations(forms, form, known), MOST_ELIMINATIONS)]
    shares = [k for form in (*asked, *combined) for atom, k in form.items() if is_compound_log(atom)]
    inner = [
        node.args[1]
        for node in subterms(*hiding, *start.goal.facts)
        if node.op == "pow" and start.is_fixed(node.args[1]) and not start.is_fixed(node.args[0])
        if any(part.op == "log" for part in subterms(node.args[0]))
    ]
    charge(forms.algebra, budget)
    least, more = (total(make("abs", k) for k in dict.fromkeys(ks)) for ks in (shares, inner))
    yield folded(1 + least)
    yield folded(8 * (1 + least) * (1 + more))
