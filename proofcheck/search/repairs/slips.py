"""Slips of the pen: one wrong relation, sign, name or operation."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from proofcheck.search.repairs.candidate import Candidate, Kind, Place, claiming, edited, number_at, places, within
from proofcheck.search.repairs.evidence import Evidence
from proofcheck.terms import NUMERIC, ONE, ZERO, Term, TermError, make, num, show, substitute
from proofcheck.terms.printing import ORDER_SYMBOLS, SYMBOLS

Edit = tuple[float, Kind, str, Term]
"""A distance, a kind, a description, and what goes in the place."""

_NAMES = {
    **SYMBOLS,
    **ORDER_SYMBOLS,
    "littleo": "o(·)",
    "lesssim_log": "≲ up to logarithms",
    "iff": "⇔",
    "implies": "⇒",
}
_REVERSED = {"lesssim": "≳", "implies": "⇐"}
_RELATIONS: dict[str, list[tuple[float, str, bool]]] = {
    # The distance, the new relation, and whether its sides change places.
    "lt": [(1, "le", False), (3.1, "gt", False), (3.3, "ge", False)],
    "gt": [(1, "ge", False), (3.1, "lt", False), (3.3, "le", False)],
    "le": [(3.1, "ge", False)],
    "ge": [(3.1, "le", False)],
    "eq": [(2.9, "le", False), (2.9, "ge", False)],
    "asymp": [(1, "lesssim", False), (1.1, "lesssim", True)],
    "lesssim": [(2.8, "lesssim_log", False), (3.1, "lesssim", True)],
    "littleo": [(1, "lesssim", False)],
    "iff": [(3, "implies", False), (3, "implies", True)],
}
_UP_TO_CONSTANTS = {"lt": ("lesssim", False), "le": ("lesssim", False), "gt": ("lesssim", True),
                    "ge": ("lesssim", True), "eq": ("asymp", False)}  # fmt: skip
_CONFUSED = {"min": "max", "floor": "ceil", "sin": "cos", "sinh": "cosh", "asin": "acos"}
_CONFUSED |= {new: old for old, new in _CONFUSED.items()}


def slips(evidence: Evidence) -> list[Candidate]:
    obligation = evidence.obligation
    found: dict[Term, Candidate] = {}
    for place in places(obligation.claim):
        for distance, kind, words, new in _edits(place, evidence):
            evidence.budget.spend(6 + 4 * len(place.path))
            with suppress(TermError):
                claim = edited(obligation.claim, place.path, new)
                found.setdefault(claim, Candidate(distance, kind, words, claiming(obligation, claim)))
    found.pop(obligation.claim, None)
    return sorted(found.values(), key=lambda candidate: candidate.distance)


def _edits(place: Place, evidence: Evidence) -> Iterator[Edit]:
    term = place.term
    options = list(_RELATIONS.get(term.op, ()))
    if evidence.obligation.limit and term.op in _UP_TO_CONSTANTS:
        options.append((3.0, *_UP_TO_CONSTANTS[term.op]))
    if term.op == "tends" and (limit := evidence.obligation.limit) and limit.variable in term.args[1].free:
        # A limit cannot vary: what was meant is a rate, or the limit of that rate.
        yield 1.2, "relation", "write ≈ for ->", make("asymp", *term.args)
        yield 1.3, "constant", f"write 0 for the limit {show(term.args[1])}", make("tends", term.args[0], 0)
    for distance, op, reverse in options:
        words = f"write {_REVERSED[op] if reverse else _NAMES[op]} for {_NAMES[term.op]}"
        yield distance, "relation", words, make(op, *term.args[:: -1 if reverse else 1])
    # Without points to test them on, the many other edits would each cost a whole search.
    # With points: a slip of this kind would break the claim at many of them.
    penalty = 1.5 * max(0, 1 - 8 * evidence.failing_share) if evidence.pointwise else 1.5
    if evidence.pointwise and penalty > 1.1:
        return
    for distance, kind, new in _rewritings(term, place, evidence):
        yield distance + penalty, kind, _replacing(place, new), new
    names = [v for v in term.free if v.sort in NUMERIC][:6]
    if len(place.path) <= 2 and evidence.pointwise:
        for a, b in combinations(names, 2):
            if a.sort == b.sort:
                where = "" if not place.path else f" in {show(term)}"
                yield 2.4 + penalty, "name", f"swap {a.name} and {b.name}{where}", substitute(term, {a: b, b: a})


def _rewritings(term: Term, place: Place, evidence: Evidence) -> Iterator[tuple[float, Kind, Term]]:
    args = term.args
    if term.op in _CONFUSED:
        yield 2.6, "operation", make(_CONFUSED[term.op], *args)
    if term.sort not in NUMERIC or place.parent is None:
        return
    if term.op == "neg":
        yield 1.8, "sign", args[0]
    elif term is not ZERO and place.parent.op not in ("neg", "mul", "div"):
        yield 2.4 if place.parent.op == "add" else 2.9, "sign", num(-term.value) if term.op == "num" else -term
    if term.op in ("div", "pow") and number_at(term) is None and args[0] is not ONE:
        yield 3, "operation", make(term.op, args[1], args[0])
        if term.op == "div":
            yield 3.2, "operation", args[0] * args[1]
    if place.is_exponent and term.free:
        for new in (2 * term, term / 2, term + 1, term - 1, 1 / term):
            yield 3, "exponent", new
    if not evidence.pointwise:
        return
    if term.op == "var":
        yield from ((2.9, "name", other) for other in evidence.parameters[:8] if other is not term)
    if term.free and place.parent.op in ("le", "lt", "ge", "gt", "eq", "sqrt", "log", "mul") and term.op != "abs":
        yield 3.6, "operation", make("abs", term)
    if term.free and len(place.path) > 1 and place.parent.op in ("add", "mul"):
        yield 4, "operation", ZERO if place.parent.op == "add" else ONE


def _replacing(place: Place, new: Term) -> str:
    if place.term.op == "neg" and new is place.term.args[0]:
        return f"drop the minus sign before {show(new)}{within(place)}"
    if new.op == "neg" and new.args[0] is place.term:
        return f"change the sign of {show(place.term)}{within(place)}"
    if new in (ZERO, ONE):
        return f"leave out {show(place.term)}{within(place)}"
    return f"write {show(new)} for {show(place.term)}{within(place)}"
