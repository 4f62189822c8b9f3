"""Relations between integrals, from relations between their integrands."""

from proofcheck.kernel import Proof
from proofcheck.kernel.measure.integrals import combination
from proofcheck.kernel.measure.laws import integrands, total_mass
from proofcheck.search.isolation import folded
from proofcheck.search.measure.descent import as_series, complexity, descend, is_explicit, unit_for
from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.matching import is_closed
from proofcheck.search.measure.scalars import atoms, by_scalars, is_clutter, note_equalities
from proofcheck.search.measure.shapes import guarded, linear_form, tidy, under
from proofcheck.terms import (
    INT,
    ONE,
    SIGNS,
    TRUE,
    ZERO,
    Term,
    is_scalar_node,
    make,
    num,
    product,
    subterms,
)
from proofcheck.terms.reduction import at, normal

INTEGRAL = ("integral",)
MINUS = num(-1)
MOST_DESCENTS = 12


def gap(relation: Term) -> Term:
    """What the relation says is positive, not negative, or zero."""
    left, right = relation.args
    return right - left if relation.op in ("le", "lt") else left - right


def _flat(form: dict[Term, Term], scale: Term = ONE) -> list[Term]:
    return [each for integral, c in form.items() for each in (folded(scale * c), integral)]


def pointwise(draft: Draft, difference: Term, op: str) -> bool:
    """Show the sign of a combination of integrals against one measure from the sign of its integrand."""
    form, rest = linear_form(difference, INTEGRAL)
    if not form:
        return False
    if rest is not ZERO:
        if (found := unit_for(draft, next(iter(form)))) is None:
            return False
        unit, mass = found
        form[unit] = folded(form.get(unit, ZERO) + (rest if mass is ONE else rest / mass))
    if op in ("lt", "gt"):
        x, measure, bodies = integrands(list(form), *form.values())
        whole = normal(make("integral", x, measure, combination(list(form.values()), bodies)))
        return draft.law("linearity", whole, *_flat(form)) and draft.law("positivity", whole)
    lead = next((each for each, c in form.items() if c.op == "num" and c is not ZERO), None)
    if op == "eq" and lead is not None:
        scale = num(-1 / form.pop(lead).value)
        return draft.law("linearity", lead, *_flat(form, scale))
    return all(draft.law("monotonicity", *_flat(form, sign)) for sign in (ONE, MINUS)[: 1 + (op == "eq")])


def _stated_value(draft: Draft, integral: Term) -> Term | None:
    """What an equation among the facts makes of the integral, in integrals against simpler measures."""
    for fact in draft.facts:
        if fact.op == "eq" and integral in atoms(fact):
            form, rest = linear_form(gap(fact), INTEGRAL)
            own = form.pop(integral, ZERO)
            simpler = all(complexity(each.args[1]) < complexity(integral.args[1]) for each in form)
            simpler &= integral is not total_mass(integral.args[1])
            if form and simpler and own.op == "num" and own is not ZERO and not atoms(*form.values(), rest):
                return -(combination(list(form.values()), list(form)) + rest) / own
    return None


def _moved(draft: Draft, integrals: list[Term]) -> tuple[Term, Term] | None:
    """One of the integrals, and what it equals against a measure that is closer to the others'."""
    for integral in integrals:
        if (other := descend(draft, integral)) is not None:
            return integral, other
    return None


def _by_length(draft: Draft, difference: Term) -> Proof | None:
    """For the integral of a constant over a region, divide by the constant. What is left to show is often linear."""
    form, rest = linear_form(difference, INTEGRAL)
    ((integral, coefficient),) = form.items()
    bound, measure, body = integral.args
    guard, value = guarded(body)
    constant = guard is not TRUE and value.free and bound not in value.free
    if not constant or bound.sort == INT or draft.claim.op not in ("le", "ge", "eq"):
        return None
    length, factor = normal(make("integral", bound, measure, under(guard, ONE))), coefficient * value
    bases = [node.args[0] > 0 for node in subterms(factor, rest, enter=is_scalar_node) if node.op == "pow"]
    needed = tidy(-rest / factor, *bases)
    op = "eq" if draft.claim.op == "eq" else "ge" if by_scalars(draft, factor >= 0) else "le"
    with draft.conjecturing(draft.budget.left // 2):
        if draft.have(make(op, length, needed)) and draft.law("linearity", integral, value, length):
            return by_scalars(draft, draft.claim, thorough=True)
    return None


def _exchanged(form: dict[Term, Term], rest: Term, integral: Term, value: Term) -> Term:
    return combination(list(form.values()), [value if each is integral else each for each in form]) + rest


def _without_density(draft: Draft, integral: Term, coefficient: Term) -> Term | None:
    """A bound on the integral of g*f, on the side that the claim needs, from a constant bound on f."""
    bound, measure, body = integral.args
    guard, value = guarded(body)
    if value.op not in ("mul", "apply") or draft.claim.op not in ("le", "ge"):
        return None
    *factors, weight = value.args if value.op == "mul" else (value,)
    other = normal(make("integral", bound, measure, under(guard, product(factors))))
    side = -1 if by_scalars(draft, coefficient <= 0) else 1
    for fact in [each for each in draft.facts if each.op == "almost" and each.args[1] is measure]:
        relation = at(fact, bound)
        if relation.op == ("le" if side < 0 else "ge") and relation.args[0] is weight:
            limit = relation.args[1]
            usable = limit is not ZERO and bound not in limit.free
            if usable and draft.guess("monotonicity", num(side), integral, -side * limit, other):
                return limit * other
    return None


def _at_once(draft: Draft, difference: Term) -> Proof | None:
    with draft.conjecturing(draft.budget.left // 2):
        if pointwise(draft, difference, draft.claim.op):
            return by_scalars(draft, draft.claim, thorough=True)
    return None


def directly(draft: Draft) -> Proof | None:
    """Bring the claim's integrals to one measure and compare the integrands; failing that, go down a measure."""
    difference, tried, summed = gap(draft.claim), False, False
    for _ in range(MOST_DESCENTS):
        form, rest = linear_form(difference, INTEGRAL)
        if not form:
            note_equalities(draft)
            return by_scalars(draft, draft.claim, thorough=True) if difference is not gap(draft.claim) else None
        integral, *others = sorted(form, key=lambda each: -complexity(each.args[1]))
        bound, measure, body = integral.args
        peers = [each for each in others if each.args[1] is measure]
        if (tried or not peers) and not summed and (value := _stated_value(draft, integral)) is not None:
            difference, tried = _exchanged(form, rest, integral, value), False
            continue
        explicit = not others and is_explicit(measure) and all(map(is_closed, atoms(body)))
        if explicit and (proof := _by_length(draft, difference)):
            return proof
        # Inside another integral, what can be evaluated is quicker to evaluate than to compare.
        weights = measure.op == "density" and bound.sort == INT and draft.session.varies(integral)
        if peers == others and not (tried or weights or (explicit and draft.session.guessing)):
            if proof := _at_once(draft, difference):
                return proof
            tried = True
        if not others and not summed and (series := as_series(draft, integral)) is not None:
            difference, tried, summed = _exchanged(form, rest, integral, series), False, True
        elif (
            not peers
            and measure.op == "product"
            and (value := _without_density(draft, integral, form[integral])) is not None
        ):
            difference, tried = _exchanged(form, rest, integral, value), False
        elif (move := _moved(draft, [integral, *others])) is not None:
            # Moving a density into the integrands does not change how they compare.
            difference, tried = _exchanged(form, rest, *move), (tried or weights) and move[0].args[1].op == "density"
        else:
            break
    return None


def radicand_signs(draft: Draft, claim: Term) -> None:
    """An integral under a root or a power is likely not to be negative."""
    nodes = subterms(claim, enter=is_scalar_node)
    bases = [node.args[0] for node in nodes if node.op == "sqrt" or (node.op == "pow" and node.args[1].sort != INT)]
    # The domain of a real power is a disjunction about its base.
    for base in atoms(claim) if claim.op == "or" else bases:
        if base.op == "integral" and not draft.knows(base >= 0):
            draft.guess("monotonicity", ONE, base)


def from_hypotheses(draft: Draft) -> Proof | None:
    """Where the facts already speak of each integral of the claim, they may need no more than its sign."""
    own = atoms(draft.claim, of=INTEGRAL)
    telling = [
        fact for fact in draft.facts if fact.op in (*SIGNS, "implies") and fact.op != "ne" and not is_clutter(fact)
    ]
    stated = atoms(*(fact for fact in telling if not (fact.op == "ge" and fact.args[1] is ZERO)))
    if not set(own) <= set(stated) or (draft.claim.op in ("le", "ge") and gap(draft.claim) is own[0] - ZERO):
        return None
    with draft.budget.at_most(draft.budget.left // 2):
        if proof := by_scalars(draft, draft.claim, thorough=True):
            return proof
        signed = [each for each in own if not draft.knows(each >= 0) and draft.guess("monotonicity", ONE, each)]
        if signed:
            return by_scalars(draft, draft.claim, thorough=True)
    return None
