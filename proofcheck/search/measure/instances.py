"""Drawing from quantified facts the instances that a goal calls for."""

from proofcheck.search.measure.draft import Draft
from proofcheck.search.measure.matching import closed_parts, is_closed, matches, patterns
from proofcheck.search.measure.scalars import atoms, holds, is_clutter
from proofcheck.terms import INT, NUMERIC, ONE, SIGNS, ZERO, Sort, Term, conj, conjuncts, make, subterms, variables
from proofcheck.terms.operators import fits
from proofcheck.terms.reduction import normal
from proofcheck.terms.term import is_binder

ROUNDS, MOST_INSTANCES = 4, 60
STATEMENTS = ("forall", "exists", "almost", "finite", "same", "member")


def terms_at_hand(draft: Draft) -> list[Term]:
    """What the claim and the particular facts speak of."""
    particular = (
        fact
        for fact in draft.facts
        if fact.op in (*SIGNS, "member", "not", "or", "implies") and not atoms(fact, of=("finite", "almost"))
    )
    return list(dict.fromkeys([*closed_parts(draft.claim), *(t for f in particular for t in closed_parts(f, False))]))


def things_at_hand(draft: Draft, sort: Sort, *, widely: bool = False) -> list[Term]:
    """The variables and points of this sort in the claim; or, `widely`, anywhere in the goal."""
    present = variables(draft.claim, *(draft.facts if widely else ()))
    points = [point for point in reversed(draft.session.points) if not set(point.free).isdisjoint(present)]
    return [each for each in dict.fromkeys([*points, *present]) if fits(each.sort, sort) and _is_bound(each, draft)]


def _is_bound(point: Term, draft: Draft) -> bool:
    return point.op == "var" or set(point.free) <= set(variables(draft.claim, *draft.facts))


def _likely_numbers(draft: Draft, statement: Term) -> list[Term]:
    """Values for a number that no matching reveals. Half the claim's gap serves "for all eps > 0"."""
    sort, claim = statement.args[0].sort, draft.claim
    gaps = [(a - b) / 2 for a, b in (claim.args, claim.args[::-1])] if claim.op in SIGNS and sort != INT else []
    return [*things_at_hand(draft, sort, widely=claim.op == "false")[:4], *gaps, *edges(statement)[:2], ZERO, ONE]


def edges(binder: Term) -> list[Term]:
    """The numbers that the binder's variable is compared with."""
    variable, body = binder.args[0], binder.args[-1]
    relations = [n for n in subterms(body, enter=lambda n: not is_binder(n)) if n.op in SIGNS and variable in n.args]
    found = (side for relation in relations for side in relation.args if is_closed(side))
    return [side for side in dict.fromkeys(found) if fits(side.sort, variable.sort)]


def instantiate(draft: Draft, *, broadly: bool = False) -> None:
    """Specialise each "for all" to the terms at hand, name what exists, and detach what plainly applies."""
    terms, start = terms_at_hand(draft), len(draft.steps)
    seen: set[Term] = set()
    for _ in range(ROUNDS):
        new = [fact for fact in draft.facts if fact not in seen]
        seen.update(new)
        draft.budget.spend(4 * len(new) + len(terms))
        for fact in new:
            statement = fact.args[0] if fact.op == "not" else fact
            if statement.op in ("forall", "exists") and (statement.op == "exists") == (statement is fact):
                if draft.choose(statement):
                    terms = terms_at_hand(draft)
                    seen = {each for each in seen if each.op != "forall"}
            elif statement.op in ("forall", "exists"):
                for value in _values(draft, statement, terms, broadly):
                    if len(draft.steps) - start < MOST_INSTANCES:
                        draft.specialise(statement, value)
            elif fact.op == "implies" and _worth_detaching(draft, fact):
                _detach(draft, fact)


def _detach(draft: Draft, implication: Term) -> None:
    if all(holds(draft, part) for part in conjuncts(implication.args[0])):
        draft.add({"rule": "modus_ponens", "implication": implication}, implication.args[1])


def _worth_detaching(draft: Draft, implication: Term) -> bool:
    premise, conclusion = implication.args
    if draft.knows(premise):
        return not draft.knows(conclusion)
    hidden = atoms(conclusion, of=("forall", "exists", "almost", "same", "finite"))
    wanted = is_clutter(implication) and not all(map(is_clutter, conjuncts(conclusion))) and not draft.knows(conclusion)
    return (wanted or any(atom not in draft.facts for atom in hidden)) and draft.knows(
        conj(*atoms(premise, of=STATEMENTS))
    )


def _values(draft: Draft, statement: Term, terms: list[Term], broadly: bool) -> list[Term]:
    sort, found = statement.args[0].sort, matches(statement, terms)
    if sort in NUMERIC:
        return [*found, *_likely_numbers(draft, statement)] if broadly and not found else found
    if sort.name in ("point", "pair", "cube") and (broadly or not patterns(statement)[1] or sort.name == "pair"):
        anyone = [draft.session.new_point(sort)] if draft.claim.op == "false" else []
        return [*found, *(things_at_hand(draft, sort, widely=broadly) or anyone)]
    return [*found, *(each for each in things_at_hand(draft, sort) if broadly or draft.session.varies(each))]


def candidates(draft: Draft, binder: Term, condition: Term) -> list[Term]:
    """Values worth trying for the variable of an "exists", a sup or an inf, whose range is the binder `condition`."""
    sort = binder.args[0].sort
    known = [term for fact in draft.facts if fact.op == "finite" for term in fact.args]
    found = [*matches(binder, terms_at_hand(draft)), *things_at_hand(draft, sort)]
    if is_binder(condition):
        found += matches(condition, [*terms_at_hand(draft), *known])
    elif condition.op == "var":
        found = [
            *(f.args[0] for f in draft.facts if f.op == "member" and f.args[1] is condition and f.args[0] in found),
            *found,
        ]
        found += [fact.args[0] for fact in draft.facts if fact.op == "member" and fact.args[1] is condition]
    if sort in NUMERIC:
        ends = edges(condition) if is_binder(condition) else []
        middle = [(ends[0] + ends[1]) / 2] if len(ends) > 1 and sort != INT else []
        return list(
            dict.fromkeys([*found, *ends, *middle, *(end + 1 for end in ends), *(end - 1 for end in ends), ZERO])
        )
    found += things_at_hand(draft, sort, widely=True)
    if sort.name == "function":
        argument = draft.session.new_point(sort.parts[0])
        constants = [ZERO] if sort.parts[1] in NUMERIC else things_at_hand(draft, sort.parts[1], widely=True)
        found += [normal(make("lambda", argument, each)) for each in constants if argument.op == "var"]
    return list(dict.fromkeys(each for each in found if fits(each.sort, sort))) or [draft.session.new_point(sort)]
