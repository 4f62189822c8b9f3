"""Choosing which sums and differences the kernel should look into when it compares orders."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

from proofcheck.kernel.asymptotic.forms import MINUS_ONE, Form, Forms
from proofcheck.kernel.asymptotic.orders import Orders
from proofcheck.kernel.asymptotic.rules import Situation
from proofcheck.kernel.signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE
from proofcheck.terms import ASYMPTOTIC, NUMERIC, ONE, SIGNS, ZERO, Term, product, subterms

POWERS, LOGARITHMS, COMBINATIONS, EQUIVALENTS = range(4)
"""How far to look: at powers alone; the scales within each relation; combinations of relations; ratios near 1."""
MOST_COMBINATIONS = 8

Parts = tuple[Term, ...]
Pair = tuple[Term, Term]


def comparisons(forms: Forms, *formulas: Term) -> list[Pair]:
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


def choose(at: Situation, translation: Orders, level: int) -> tuple[list[Parts], list[Pair]]:
    """The sums to weigh and the differences to look into."""
    if level == POWERS:
        return [], []
    forms = translation.forms
    given, wanted = comparisons(forms, *at.goal.facts), comparisons(forms, at.goal.claim)
    known, asked = ([log_ratio(forms, *pair) for pair in pairs] for pairs in (given, wanted))
    chosen = [form for form in (*known, *asked) if _has_scales(form) or any(map(is_compound_log, translation.growths))]
    bases = [atom.args[0] for atom in translation.growths if atom.op == "log"]
    sums = [node for node in dict.fromkeys([*bases, *translation.values]) if node.op == "add"]
    differences = [pair for node in sums if not _is_logarithmic(forms.of(node)) and (pair := _opposed(forms, node))]
    logarithms = [atom for node in bases for atom in forms.of(node) if atom.op == "log" and atom.args[0].op == "add"]
    differences += [(log.args[0], form[ONE]) for log in logarithms if ONE in (form := forms.of(log.args[0]))]
    if level == LOGARITHMS:
        differences = [pair for pair in differences if not any(map(_has_logarithm, pair))]
    differences += _plain_pairs(forms, at.goal.claim)
    grouped = []
    if level >= COMBINATIONS:
        chosen += [form for form in translation.compared.values() if _has_scales(form)][:MOST_COMBINATIONS]
        chosen += islice((rest for form in asked for _, rest in eliminations(forms, form, known)), MOST_COMBINATIONS)
        groups = [forms.of(node) for node in sums if _is_logarithmic(forms.of(node))]
        groups += [forms.factored(atom)[1] for atom in translation.growths if atom.op != "log"]
        relations = [form for form in (*known, *asked) if len(form) > 1]
        grouped = [parts for s in groups for r in relations for parts in (_group(forms, r, s), _group(forms, s, r))]
        differences += [pair for pair in given if _is_plain_pair(forms, pair, groups)]
    if level == EQUIVALENTS:
        more = _near_pairs(at, forms, sums, known)
        grouped += _through_equivalents(forms, sums, [*differences, *more], known)
        more += _quotients(forms, [*map(partial(_log_quotient, forms), differences), *chosen])
        differences += more
    distinct = {forms.split(forms.term(form))[1]: form for form in reversed(chosen) if len(form) > 1}
    weighed = [*(_parts(form) for form in reversed(distinct.values())), *filter(None, grouped)]
    return list(dict.fromkeys(weighed)), list(dict.fromkeys(differences))


def _near_pairs(at: Situation, forms: Forms, sums: list[Term], known: list[Form]) -> list[Pair]:
    """Pairs whose ratio may tend to 1: the sides of an equation, a sum and a part, two parts of a bounded sum."""
    pairs = [(fact.args[0], fact.args[1]) for fact in at.goal.facts if fact.op == "eq" and not forms.is_fixed(fact)]
    pairs += [pair for node in sums if (pair := _opposed(forms, node))]
    for form in filter(_has_scales, known):
        parts = _parts({atom: k for atom, k in form.items() if not is_compound_log(atom)})
        pairs += [(a, -b) for a, b in combinations(parts[:3], 2)]
    for node in sums:
        pairs += [(node, part) for part in _parts(forms.of(node))[:3] if _opposed(forms, node) is None]
    return list(dict.fromkeys(pairs))[: 2 * MOST_COMBINATIONS]


def _log_quotient(forms: Forms, pair: Pair) -> Form:
    return forms.combine((ONE, forms.logarithm(pair[0])), (MINUS_ONE, forms.logarithm(pair[1])))


def _quotients(forms: Forms, candidates: list[Form]) -> list[Pair]:
    """Where a form is the logarithm of a quotient of two logarithms, those two."""
    pairs = []
    for form in candidates:
        atoms = [atom for atom in form if atom is not ONE]
        if len(atoms) == 2 and all(map(is_compound_log, atoms)):
            a, b = (atom.args[0] if forms.signs(atom.args[0]) != NEGATIVE else -atom.args[0] for atom in atoms)
            pairs.append((a, b))
    return pairs[:2]


def _through_equivalents(forms: Forms, sums: list[Term], pairs: list[Pair], known: list[Form]) -> list[Parts]:
    """Each sum or log-ratio, written through the others, where that leaves less of it."""
    ratios = [_log_quotient(forms, pair) for pair in pairs]
    gaps = [forms.of(a - b) for a, b in pairs]
    found = (*ratios, *gaps, *map(forms.of, sums), *known)
    pieces = list({forms.split(forms.term(form))[1]: form for form in found if len(form) > 1}.values())
    options = []
    for form in pieces:
        others = [other for other in pieces if other is not form]
        for multiples, rest in islice(eliminations(forms, form, others, shrinking=True), 3):
            options.append((len(rest.keys() - {ONE}), (*multiples, *_parts(rest))))
    ranked = [parts for _, parts in sorted(options, key=lambda option: option[0]) if parts[1:] or parts[0].args[0].free]
    return ranked[: 3 * MOST_COMBINATIONS]


def _parts(form: Form) -> Parts:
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


def _opposed(forms: Forms, node: Term) -> Pair | None:
    """A sum of two parts that may cancel, as a difference."""
    parts = _parts(forms.of(node))
    if len(parts) != 2:
        return None
    if any(all(forms.signs(part) <= side for part in parts) for side in (NONNEGATIVE, NONPOSITIVE)):
        return None
    return parts[0], -parts[1]


def _plain_pairs(forms: Forms, claim: Term) -> list[Pair]:
    relations = (node for node in subterms(claim) if node.op in SIGNS and not forms.is_fixed(node))
    return [(node.args[0], node.args[1]) for node in relations if ZERO not in node.args]


def _is_plain_pair(forms: Forms, pair: Pair, groups: list[Form]) -> bool:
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


def eliminations(
    forms: Forms, form: Form, known: list[Form], *, shrinking: bool = False
) -> Iterator[tuple[Parts, Form]]:
    """Multiples of known forms that remove some of a form's atoms, and what is left; the fewest steps first."""
    frontier: list[tuple[Parts, Form, list[Form]]] = [((), form, [other for other in known if len(other) > 1])]
    seen = {forms.term(form)}
    for multiples, current, unused in frontier:
        for i, other in enumerate(unused):
            removed = sum(1 if atom in current else -1 for atom in other if atom is not ONE)
            if shrinking and removed < bool(multiples):
                continue
            for atom in _pivots(forms, current, other):
                multiple, rest = _without(forms, current, other, atom)
                if (shrinking or not is_compound_log(atom)) and (key := forms.term(rest)) not in seen:
                    seen.add(key)
                    frontier.append(((*multiples, multiple * forms.term(other)), rest, unused[:i] + unused[i + 1 :]))
                    yield frontier[-1][:2]


def _group(forms: Forms, form: Form, group: Form) -> Parts:
    """The form's parts, with a multiple of the group kept together as one. Nothing if the group is not within it."""
    atoms = [atom for atom in group if atom is not ONE]
    if len(atoms) < 2 or any(atom not in form for atom in atoms) or not (pivots := _pivots(forms, form, group)):
        return ()
    multiple, rest = min((_without(forms, form, group, atom) for atom in pivots), key=lambda found: len(found[1]))
    return (multiple * forms.term(group), *_parts(rest)) if rest else ()
