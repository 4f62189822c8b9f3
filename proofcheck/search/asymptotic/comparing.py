"""Proofs by orders of magnitude: choosing which sums and differences the kernel should look into."""

from collections.abc import Iterator
from itertools import islice

from proofcheck.kernel import Proof
from proofcheck.kernel.asymptotic.forms import MINUS_ONE, Form, Forms
from proofcheck.kernel.asymptotic.orders import Orders
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE
from proofcheck.search.asymptotic.parameters import parameter_values
from proofcheck.search.asymptotic.querying import Question
from proofcheck.search.budget import Budget
from proofcheck.search.proving.arithmetic import charge
from proofcheck.terms import ASYMPTOTIC, NUMERIC, ONE, SIGNS, TRUE, ZERO, Term, product, subterms

POWERS, LOGARITHMS, COMBINATIONS = range(3)
"""How far to look: powers alone; also the scales within each relation; also combinations of relations."""
AXIOM_COST = 140
MOST_COMBINATIONS = 8


def translated(at: Situation, budget: Budget, level: int) -> tuple[Orders, Proof]:
    """The kernel's translation of the goal, and the advice that went into it."""
    translation = Orders(at.goal, at.fixed)
    sums, differences = _advice(at, translation, level)
    for parts in sums:
        translation.weigh(parts)
    for a, b in differences:
        translation.cancel(a, b)
    charge(translation.forms.algebra, budget)
    budget.spend(AXIOM_COST * len(translation.axioms))
    advice = {"sums": [list(parts) for parts in sums], "differences": [list(pair) for pair in differences]}
    return translation, {key: value for key, value in advice.items() if value}


def by_orders(at: Situation, budget: Budget, level: int, *, at_least: bool = False) -> Proof | None:
    """One `orders` step. Unless `at_least`, it is not tried where the level adds nothing to powers alone."""
    translation, advice = translated(at, budget, level)
    if level > POWERS and not advice and not at_least:
        return None
    goal = translation.goal
    if goal.claim is TRUE:
        return {"rule": "orders", **advice, "proof": {"rule": "known"}}
    proof = Question(goal, at.fixed, budget).decide(islice(parameter_values(at, 1, budget), 1)).proof
    return proof and {"rule": "orders", **advice, "proof": proof}


def up_to(at: Situation, budget: Budget, level: int) -> Proof | None:
    return next(filter(None, (by_orders(at, budget, each) for each in range(level + 1))), None)


def comparisons(forms: Forms, *formulas: Term) -> list[tuple[Term, Term]]:
    """The pairs of terms whose sizes the formulas compare."""
    pairs = []
    for node in subterms(*formulas):
        if node.op in (*SIGNS, *ASYMPTOTIC) and not forms.is_fixed(node):
            f, g = node.args
            if node.op == "tends":
                pairs.append((f, g if g.sort in NUMERIC and g is not ZERO else ONE))
            elif ZERO not in (f, g):
                pairs.append((f, g))
    return pairs


def log_ratio(forms: Forms, f: Term, g: Term) -> Form:
    return forms.combine((ONE, forms.factored(f)[1]), (MINUS_ONE, forms.factored(g)[1]))


def _advice(at: Situation, translation: Orders, level: int) -> tuple[list[tuple[Term, ...]], list[tuple[Term, Term]]]:
    if level == POWERS:
        return [], []
    forms = translation.forms
    given, wanted = comparisons(forms, *at.goal.facts), comparisons(forms, at.goal.claim)
    known, asked = ([log_ratio(forms, *pair) for pair in pairs] for pairs in (given, wanted))
    chosen = [form for form in (*known, *asked) if _has_scales(form) or any(map(is_compound_log, translation.growths))]
    bases = [atom.args[0] for atom in translation.growths if atom.op == "log"]
    sums = [node for node in dict.fromkeys([*bases, *translation.values]) if node.op == "add"]
    differences = [pair for node in sums if (pair := _opposed(forms, node))]
    differences += [(log.args[0], ONE) for log in bases if log.op == "log" and log.args[0].op == "add"]
    if level == LOGARITHMS:
        differences = [pair for pair in differences if not any(map(_has_logarithm, pair))]
    differences += [(node.args[0], node.args[1]) for node in _plain_claims(forms, at.goal.claim)]
    grouped = []
    if level == COMBINATIONS:
        chosen += [form for form in translation.compared.values() if _has_scales(form)][:MOST_COMBINATIONS]
        chosen += islice((c for form in asked for c in eliminations(forms, form, known)), MOST_COMBINATIONS)
        groups = [forms.of(node) for node in sums if _is_logarithmic(forms.of(node))]
        groups += [forms.factored(atom)[1] for atom in translation.growths if atom.op != "log"]
        relations = [form for form in (*known, *asked) if len(form) > 1]
        grouped = [parts for s in groups for r in relations for parts in (_group(forms, r, s), _group(forms, s, r))]
        differences += [pair for pair in given if _is_plain_pair(forms, pair, groups)]
    distinct = {forms.split(forms.term(form))[1]: form for form in reversed(chosen) if len(form) > 1}
    weighed = [*(_parts(form) for form in reversed(distinct.values())), *filter(None, grouped)]
    return list(dict.fromkeys(weighed)), list(dict.fromkeys(differences))


def _parts(form: Form) -> tuple[Term, ...]:
    return tuple(product([k, atom]) for atom, k in form.items())


def is_compound_log(atom: Term) -> bool:
    """Is it the logarithm of something that is itself logarithmic?"""
    return atom.op == "log" and _has_logarithm(atom.args[0])


def _has_logarithm(term: Term) -> bool:
    """Inside exp a logarithm only spells a power, and does not count."""
    return any(node.op == "log" and node.free for node in subterms(term, enter=lambda inner: inner.op != "exp"))


def _has_scales(form: Form) -> bool:
    return any(atom.op != "log" or is_compound_log(atom) for atom in form)


def _is_logarithmic(form: Form) -> bool:
    return sum(atom is not ONE for atom in form) > 1 and all(atom.op == "log" or atom is ONE for atom in form)


def _opposed(forms: Forms, node: Term) -> tuple[Term, Term] | None:
    """A sum of two parts that may cancel, as a difference."""
    parts = _parts(forms.of(node))
    if len(parts) != 2 or _is_logarithmic(forms.of(node)):
        return None
    if any(all(forms.signs(part) <= side for part in parts) for side in (NONNEGATIVE, NONPOSITIVE)):
        return None
    return parts[0], -parts[1]


def _plain_claims(forms: Forms, claim: Term) -> list[Term]:
    return [n for n in subterms(claim) if n.op in SIGNS and ZERO not in n.args and not forms.is_fixed(n)]


def _is_plain_pair(forms: Forms, pair: tuple[Term, Term], groups: list[Form]) -> bool:
    """Does the comparison bear on the sign of one of these sums of logarithms?"""
    ratio = log_ratio(forms, *pair)
    signed = all(forms.signs(side) in (POSITIVE, NEGATIVE) for side in pair)
    return signed and len(ratio) > 1 and any(ratio.keys() <= group.keys() for group in groups)


def _without(forms: Forms, form: Form, other: Form, atom: Term) -> tuple[Term, Form]:
    """The multiple of `other` that has the same share of the atom as `form`, and what is left of `form`."""
    multiple = forms.tidy(form[atom] / other[atom])
    return multiple, forms.combine((ONE, form), (-multiple, other))


def _pivots(forms: Forms, form: Form, other: Form) -> list[Term]:
    return [atom for atom in form if atom in other and atom is not ONE and forms.signs(other[atom]) <= NONZERO]


def eliminations(forms: Forms, form: Form, known: list[Form]) -> Iterator[Form]:
    """What is left of a form when known ones are used to remove its atoms, the fewest steps first."""
    frontier, seen = [(form, [other for other in known if len(other) > 1])], {forms.term(form)}
    for current, unused in frontier:
        for i, other in enumerate(unused):
            for atom in _pivots(forms, current, other):
                rest = _without(forms, current, other, atom)[1]
                if not is_compound_log(atom) and (key := forms.term(rest)) not in seen:
                    seen.add(key)
                    frontier.append((rest, unused[:i] + unused[i + 1 :]))
                    yield rest


def _group(forms: Forms, form: Form, group: Form) -> tuple[Term, ...]:
    """The form's parts, with a multiple of the group kept together as one. Nothing if the group is not within it."""
    atoms = [atom for atom in group if atom is not ONE]
    if len(atoms) < 2 or any(atom not in form for atom in atoms) or not (pivots := _pivots(forms, form, group)):
        return ()
    multiple, rest = min((_without(forms, form, group, atom) for atom in pivots), key=lambda found: len(found[1]))
    return (multiple * forms.term(group), *_parts(rest)) if rest else ()
