"""The order in which the strategies for integrals, sets and quantifiers are tried."""

from collections.abc import Sequence
from functools import partial

from proofcheck.kernel import Goal, Proof
from proofcheck.kernel.measure import asserted, setting
from proofcheck.kernel.measure.integrals import against_base
from proofcheck.kernel.measure.laws import total_mass
from proofcheck.kernel.measure.quantifiers import opened
from proofcheck.search.budget import Budget
from proofcheck.search.hints import Hint, Split, Via
from proofcheck.search.isolation import boundaries
from proofcheck.search.measure import comparison, entropy, extrema, gathering
from proofcheck.search.measure.descent import complexity, weigh
from proofcheck.search.measure.draft import Draft, Session
from proofcheck.search.measure.finiteness import show_finite
from proofcheck.search.measure.instances import candidates, instantiate
from proofcheck.search.measure.matching import closed_parts, is_closed, sole_difference
from proofcheck.search.measure.scalars import atoms, by_scalars, equate, holds, note_equalities
from proofcheck.search.proving import steps
from proofcheck.terms import (
    FALSE,
    INT,
    REAL,
    SIGNS,
    Term,
    TermError,
    conj,
    conjuncts,
    is_scalar_node,
    make,
    negate,
    subterms,
)
from proofcheck.terms.measures import EXTREMA
from proofcheck.terms.reduction import at, meaningful, normal
from proofcheck.terms.term import is_binder

DEEPEST, MOST_WITNESSES = 60, 8
LOGIC = ("forall", "exists", "almost")


def prove_claim(premises: Sequence[Term], claim: Term, budget: Budget, hints: Sequence[Hint] = ()) -> Proof | None:
    """A proof that the claim is meaningful and true where the premises are."""
    goal = setting(*premises).showing(asserted(claim))
    asides = [hint.claim if isinstance(hint, Via) else hint.on for hint in hints if isinstance(hint, Via | Split)]
    session = Session(budget, show, {each.name for each in goal.given(*asides).variables})
    session.limits = [side for each in conjuncts(normal(claim)) if each.op in SIGNS for side in each.args]
    try:
        draft = Draft(session, goal)
        for term in closed_parts(conj(goal.claim, *map(normal, asides))):
            if term.op == "integral" and term.args[1].op != "counting":
                weigh(draft, total_mass(term.args[1]))
        for term in _constants_under_binders(conj(normal(claim), *map(normal, asides))):
            with draft.conjecturing():
                draft.have(normal(meaningful(term)))
        return draft.finish(_hinted(session, list(hints), draft.goal))
    except (TermError, RecursionError):
        return None


def _constants_under_binders(claim: Term) -> list[Term]:
    """The largest terms that stand under a binder, do not depend on it, and hold an integral."""
    bodies = [each.args[-1] for each in closed_parts(claim) if is_binder(each)]
    nodes = subterms(*bodies, enter=lambda node: not is_closed(node))
    return [n for n in nodes if is_closed(n) and n.sort == REAL and atoms(n, of=("integral",))]


def _hinted(session: Session, hints: list[Hint], goal: Goal) -> Proof | None:
    if not hints:
        return show(session, goal)
    hint, rest = hints[0], partial(_hinted, session, hints[1:])
    draft = Draft(session, goal)
    if isinstance(hint, Split):
        # That the claim is meaningful seldom depends on the case.
        with session.budget.at_most(session.budget.left // 4):
            draft.have(conj(*conjuncts(goal.claim)[:-1]))
        return draft.finish(steps.cases(draft.goal, normal(hint.on), rest, rest))
    if isinstance(hint, Via):
        with session.budget.at_most(session.budget.left // 2):
            draft.have(asserted(hint.claim))
    return draft.finish(rest(draft.goal))


def show(session: Session, goal: Goal) -> Proof | None:
    draft, claim = Draft(session, goal), goal.claim
    if draft.knows(claim):
        return steps.KNOWN
    if (claim.op == "finite" and claim in session.pending) or len(session.pending) > DEEPEST:
        return None
    if (goal, not session.guessing) in session.failures:
        return None
    session.budget.spend(30 + len(goal.facts))
    session.pending.append(claim)
    try:
        if not (proof := draft.finish(_by_form(draft))):
            session.failures.add((goal, not session.guessing))
        return proof
    finally:
        session.pending.pop()


def _by_form(draft: Draft) -> Proof | None:
    claim, again = draft.claim, partial(show, draft.session)
    entropy.note_counts(draft)
    beyond_scalars = bool(atoms(claim, of=(*LOGIC, "finite", "same", "integral", *EXTREMA)))
    if claim.op == "and" and beyond_scalars:
        if len(draft.session.pending) == 1:
            instantiate(draft)
        return _in_turn(draft)
    if claim.op == "implies" and beyond_scalars:
        return steps.suppose(draft.goal, again)
    if claim.op == "iff" and beyond_scalars:
        both = all(draft.have(make("implies", *sides)) for sides in (claim.args, claim.args[::-1]))
        return by_scalars(draft, claim) if both else None
    instantiate(draft)
    if draft.knows(claim):
        return steps.KNOWN
    if claim.op in ("lesssim", "asymp"):
        return entropy.by_constant(draft)
    if claim.op in ("forall", "almost"):
        return _universal(draft)
    if claim.op == "finite":
        return steps.KNOWN if show_finite(draft) else None
    if claim.op == "exists":
        return _existential(draft)
    if claim.op == "same":
        return _equality(draft)
    return _arithmetic(draft)


def _in_turn(draft: Draft) -> Proof | None:
    """Each part of a conjunction. The signs that one needs are kept for the next."""
    for part in conjuncts(draft.claim):
        if part.op == "or" and not draft.knows(part):
            comparison.radicand_signs(draft, part)
        if not draft.have(part):
            return None
    return steps.KNOWN


def _corners(claim: Term, point: Term) -> list[Term]:
    """Where, along a real coordinate of the point, the claim's conditions change."""
    nodes = subterms(claim, enter=is_scalar_node)
    relations = [node for node in nodes if (node.op in SIGNS and node is not claim) or node.op == "ne"]
    reals = [each for each in point.free if each.sort == REAL]
    return list(dict.fromkeys(edge.value for t in reals for relation in relations for edge in boundaries(relation, t)))


def _universal(draft: Draft) -> Proof | None:
    claim = draft.claim
    if claim.op == "almost" and claim.args[1].op == "image":
        moved = draft.have(against_base(claim)[0]) and draft.law("change_of_measure", claim)
        return by_scalars(draft, claim) if moved else None
    # What does not depend on the point is shown once, where the rest of the claim can use it.
    for part in conjuncts(claim.args[-1]):
        if is_closed(part):
            draft.have(part)
    point = draft.session.new_point(claim.args[0].sort)
    avoiding = _corners(at(claim, point), point) if claim.op == "almost" and complexity(claim.args[1]) else []
    if proof := show(draft.session, opened(draft.goal, point, avoiding)):
        return {"rule": "arbitrary", "point": point, "then": proof, **({"avoiding": avoiding} if avoiding else {})}
    if claim.op == "almost" and not draft.session.guessing:
        return _through_null_integrals(draft)
    return None


def _through_null_integrals(draft: Draft) -> Proof | None:
    """Use that a function that is not negative vanishes almost everywhere if its integral does."""
    before = len(draft.facts)
    for integral in atoms(*(fact for fact in draft.facts if fact.op in SIGNS), of=("integral",)):
        if integral.args[1] is draft.claim.args[1] and holds(draft, integral <= 0):
            draft.guess("strictness", integral)
    return show(draft.session, draft.goal) if len(draft.facts) > before else None


def _existential(draft: Draft) -> Proof | None:
    claim = draft.claim
    for value in candidates(draft, claim, claim)[:MOST_WITNESSES]:
        with draft.conjecturing():
            if draft.have(normal(at(claim, value))):
                draft.specialise(claim, value)
                return steps.KNOWN
    return None


def _equality(draft: Draft) -> Proof | None:
    left, right = draft.claim.args
    difference = sole_difference(left, right) if left.op == right.op == "iid" else None
    if difference and draft.have(make("same", *difference)) and equate(draft, left, right):
        return by_scalars(draft, draft.claim)
    return steps.KNOWN if draft.law("extensionality", left, right) else by_scalars(draft, draft.claim)


def _embedded_quantifiers(draft: Draft) -> Proof | None:
    """For a claim with a quantifier inside a connective or a condition, take the two cases."""
    claim, again = draft.claim, partial(show, draft.session)
    undecided = [q for q in atoms(claim, of=LOGIC) if q not in draft.facts and make("not", q) not in draft.facts]
    if any(each.args[0].sort == INT for each in atoms(claim, of=EXTREMA)):
        # A term of a sum is compared with a maximum only within the range of the index.
        guards = [node.args[0] for node in subterms(claim, enter=is_scalar_node) if node.op == "ite"]
        undecided += [guard for guard in guards if not draft.knows(guard) and negate(guard) not in draft.facts]
    if not undecided:
        return None
    if claim.op == "or" and undecided[0] in claim.args and draft.have(undecided[0]):
        return by_scalars(draft, claim)
    return steps.cases(draft.goal, undecided[0], again, again) if undecided[0].op != "almost" else None


def _by_both_sides(draft: Draft) -> Proof | None:
    """Bound |u| or a maximum of integrals from above, or a minimum from below, one part at a time."""
    claim = draft.claim
    if claim.op == "eq":
        return None
    op, (small, large) = ("le" if claim.op[1] == "e" else "lt"), claim.args[:: 1 if claim.op[0] == "l" else -1]
    lows = (small.args[0], -small.args[0]) if small.op == "abs" else small.args if small.op == "max" else (small,)
    highs = large.args if large.op == "min" else (large,)
    split = [side for side, parts in ((small, lows), (large, highs)) if len(parts) > 1]
    if not any(
        draft.session.varies(each) or not draft.session.guessing for each in atoms(*split, of=("integral", *EXTREMA))
    ):
        return None
    with draft.budget.at_most(draft.budget.left // 2):
        if all(draft.have(make(op, low, high)) for low in lows for high in highs):
            return by_scalars(draft, claim)
    return None


def _arithmetic(draft: Draft) -> Proof | None:
    claim, top = draft.claim, not draft.session.guessing
    note_equalities(draft)
    before = len(draft.facts)
    comparison.radicand_signs(draft, claim)
    if top and len(draft.facts) > before:
        instantiate(draft)
    if proof := by_scalars(draft, claim) or _embedded_quantifiers(draft):
        return proof
    if claim.op == "member":
        return None
    relation = claim.op in SIGNS and claim.op != "ne"
    if top and atoms(claim, of=("integral",)) and (proof := comparison.from_hypotheses(draft)):
        return proof
    if relation and (proof := _by_both_sides(draft)):
        return proof
    ways = [extrema.by_extrema] if atoms(claim, of=EXTREMA) else []
    if any(top or draft.session.varies(each) for each in atoms(claim, of=("integral",))):
        # A sup of integrals is compared with an integral value by value; a sup of values bounds an integrand.
        nested = any(atoms(each.args[2], of=("integral",)) for each in atoms(claim, of=EXTREMA))
        ways.insert(len(ways) if nested else 0, comparison.directly)
    for way in ways if relation else ():
        if proof := way(draft):
            return proof
    if claim.op == "ne" and atoms(claim, of=("integral", *EXTREMA)):
        with draft.conjecturing():
            draft.have(make("gt", *claim.args))
    extrema.note_bounds(draft)
    if not top:
        gathering.in_passing(draft)
    if proof := by_scalars(draft, claim, thorough=True, widely=top):
        return proof
    return _at_length(draft) if top else None


def _at_length(draft: Draft) -> Proof | None:
    def close() -> Proof | None:
        note_equalities(draft)
        return by_scalars(draft, draft.claim, thorough=True, widely=True)

    if draft.claim is FALSE:
        instantiate(draft, broadly=True)
    with draft.budget.at_most(draft.budget.left * 4 // 5):
        for _ in gathering.facts(draft):
            if proof := close():
                return proof
            if splits := [on for on in draft.session.splits if on not in draft.facts and negate(on) not in draft.facts]:
                again = partial(show, draft.session)
                return steps.cases(draft.goal, splits[0], again, again)
    before = len(draft.facts)
    instantiate(draft, broadly=True)
    return close() if len(draft.facts) > before or draft.claim is FALSE else None
