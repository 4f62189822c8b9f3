"""How functions, sets, measures and integrals print."""

from proofcheck.terms.measures import COUNTING, cube
from proofcheck.terms.operators import ONE, ZERO
from proofcheck.terms.printing import ATOM, FORMS, QUANTIFIER, RELATION, SUM, Printed, Shown
from proofcheck.terms.term import Sort, Term


def space_name(sort: Sort) -> str:
    """The space of all things of this sort, as it is declared."""
    if sort.name in ("point", "cube"):
        return f"cube({sort.parts[0].name})" if sort == cube(sort.parts[0].name) else sort.parts[0].name
    names = [f"({name})" if " " in (name := space_name(each)) else name for each in sort.parts]
    if sort.name in ("pair", "function"):
        return (" * " if sort.name == "pair" else " -> ").join(names)
    words = {"int": "integer", "set": "set of", "measure": "measure on", "sample": "sample of"}
    return " ".join([words.get(sort.name, sort.name), *names])


def _ranging(bound: Term) -> str:
    return f"{bound.name} in {space_name(bound.sort)}"


def _integral(term: Term, at: Shown) -> Printed:
    bound, measure, body = term.args
    where = _ranging(bound)
    if body.op == "ite" and body.args[2] is ZERO:
        condition, body, _ = body.args
        plain = condition.op == "member" and condition.args[0] is bound and bound not in condition.args[1].free
        region = at(condition.args[1], SUM) if plain else f"{{{where}: {at(condition, 0)}}}"
        if body is ONE and measure.op == "var":
            return f"{measure.name}({region})", ATOM
        where = f"{bound.name} in {region}"
    if measure is COUNTING:
        return f"sum({where}, {at(body, 0)})", ATOM
    return f"integral({where}, {at(body, 0)}, {at(measure, 0)})", ATOM


def _quantifier(term: Term, at: Shown) -> Printed:
    bound, *measure, body = term.args
    words = {"forall": "for all", "exists": "exists", "almost": "for almost every"}[term.op]
    where = bound.name if bound.sort.name == "real" and not measure else _ranging(bound)
    return f"{words} {where}{''.join(f' under {at(m, SUM)}' for m in measure)}: {at(body, 0)}", QUANTIFIER


def _function(term: Term, at: Shown) -> str:
    return f"function({_ranging(term.args[0])}, {at(term.args[-1], 0)})"


def _derived_measure(term: Term, at: Shown) -> Printed:
    return f"{'law' if term.op == 'image' else term.op}({_function(term, at)}, {at(term.args[1], 0)})", ATOM


def _extremum(term: Term, at: Shown) -> Printed:
    bound, collection, body = term.args
    return f"{term.op}({bound.name} in {at(collection, SUM)}, {at(body, 0)})", ATOM


FORMS.update(dict.fromkeys(("forall", "exists", "almost"), _quantifier))
FORMS.update(dict.fromkeys(("density", "image"), _derived_measure))
FORMS.update(dict.fromkeys(("sup", "inf"), _extremum))
FORMS.update(
    {
        "integral": _integral,
        "lambda": lambda term, at: (_function(term, at), ATOM),
        "set": lambda term, at: (f"{{{_ranging(term.args[0])}: {at(term.args[1], 0)}}}", ATOM),
        "pair": lambda term, at: (f"({at(term.args[0], 0)}, {at(term.args[1], 0)})", ATOM),
        "member": lambda term, at: (f"{at(term.args[0], SUM)} in {at(term.args[1], SUM)}", RELATION),
        "same": lambda term, at: (f"{at(term.args[0], SUM)} = {at(term.args[1], SUM)}", RELATION),
        "lebesgue": lambda term, at: (f"(lebesgue on {space_name(term.args[0].sort)})", ATOM),
        "counting": lambda term, at: ("(counting on integer)", ATOM),
    }
)
