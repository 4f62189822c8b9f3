"""Terms as MathML. Only names come from the user, and each is escaped."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from html import escape
from itertools import pairwise

from proofcheck.report.pointfree import PROBABILITY, without_outcome
from proofcheck.terms import ONE, ZERO, Term, show
from proofcheck.terms.measure_printing import space_name
from proofcheck.terms.printing import AND, ATOM, NOT, OR, POWER, PRODUCT, QUANTIFIER, RELATION, SUM, Printed

RELATIONS = {
    **{"lt": "<", "le": "≤", "eq": "=", "ne": "≠", "ge": "≥", "gt": ">", "same": "=", "member": "∈"},
    **{"lesssim": "≲", "lesssim_log": "⪅", "asymp": "≈", "tends": "→"},
}
CONNECTIVES = {"and": ("and", AND), "or": ("or", OR), "implies": ("⇒", QUANTIFIER), "iff": ("⇔", QUANTIFIER)}
FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉", "pair": "()"}
SPELLINGS = {"eps": "epsilon", "varepsilon": "epsilon", "lam": "lamda", "lambda": "lamda", "Lambda": "Lamda"}
TYPED = {"<=": "≤", ">=": "≥", "!=": "≠", "->": "→", "oo": "∞"}
SPACE = '<mspace width="0.3em"/>'
THIN = '<mspace width="0.12em"/>'


def mathml(term: Term) -> str:
    """Several elements, since a browser breaks no line inside one."""
    return "<wbr>".join(f'<math displaystyle="true">{piece}</math>' for piece in _pieces(term, 0))


def _row(term: Term) -> tuple[list[tuple[str, Term, int]], int]:
    """An infix form's parts, each with what precedes it and its strength; and its own strength. No parts otherwise."""
    op, args = term.op, term.args
    if op in RELATIONS or _is_chain(term):
        links = (term,) if op in RELATIONS else args
        return [("", links[0].args[0], SUM), *((_sign(RELATIONS[x.op]), x.args[1], SUM) for x in links)], RELATION
    if op in CONNECTIVES:
        word, own = CONNECTIVES[op]
        return [(_word(word) * (position > 0), arg, own + 1) for position, arg in enumerate(args)], own
    if op == "add":
        signed = ((_sign("−"), x.args[0], PRODUCT) if x.op == "neg" else (_sign("+"), x, PRODUCT) for x in args[1:])
        return [("", args[0], SUM), *signed], SUM
    return [(_quantifier_head(term), args[-1], 0)] if op in ("forall", "exists", "almost") else [], QUANTIFIER


def _pieces(term: Term, strength: int) -> list[str]:
    """The term, cut before each sign or word that stands outside all brackets."""
    parts, own = _row(term)
    if not parts or own < strength:
        return [_at(term, strength)]
    return [lead * (i == 0) + piece for lead, arg, inner in parts for i, piece in enumerate(_pieces(arg, inner))]


def _is_chain(term: Term) -> bool:
    relations = term.op == "and" and all(link.op in RELATIONS for link in term.args)
    return relations and all(first.args[1] is second.args[0] for first, second in pairwise(term.args))


def _tag(name: str, *children: str) -> str:
    return f"<{name}>{''.join(children)}</{name}>"


def _text(name: str, text: str) -> str:
    return _tag(name, escape(text))


def _sign(text: str) -> str:
    return f'<mo form="infix">{escape(text)}</mo>'


def _word(text: str) -> str:
    return SPACE + _text("mtext", text) + SPACE


def _fenced(inner: str, fences: str = "()") -> str:
    return _tag("mrow", _text("mo", fences[0]), inner, _text("mo", fences[1]))


def _list(terms: Iterable[Term]) -> str:
    return _text("mo", ",").join(_at(term, 0) for term in terms)


def _greek(word: str) -> str:
    spelled = SPELLINGS.get(word, word)
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'CAPITAL' if spelled[:1].isupper() else 'SMALL'} LETTER {spelled.upper()}")
    return word


def with_symbols(text: str) -> str:
    """Plain text with γ for gamma and ≤ for <=. A word inside an id stays."""
    text = re.sub(r"<=(?!>)|>=|!=|->|\boo\b", lambda found: TYPED[found[0]], text)
    return re.sub(r"(?<![\w.])[A-Za-z]{2,}(?=[\d_]|\b)(?!\w*\.\w)", lambda found: _greek(found[0]), text)


def _letter(word: str) -> str:
    return _text("mn" if word.isdigit() else "mi", _greek(word))


def _name(name: str) -> str:
    """`gamma` is γ, and `d1` and `rho_H` have subscripts."""
    if found := re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))", name):
        return _tag("msub", _letter(found[1]), _letter(found[2] or found[3]))
    return _letter(name)


def _at(term: Term, strength: int) -> str:
    text, own = _form(term)
    return _tag("mrow", text) if own >= strength else _fenced(text)


def _form(term: Term) -> Printed:
    op, args = term.op, term.args
    if op in FORMS:
        return FORMS[op](term)
    parts, own = _row(term)
    if parts:
        return "".join(lead + _at(arg, inner) for lead, arg, inner in parts), own
    if op in FENCES:
        return _fenced(_list(args), FENCES[op]), ATOM
    head = _text("mi", {"pi": "π", "oo": "∞"}.get(op, op))
    return head + (_fenced(_list(args), "{}" if op in ("min", "max") else "()") if args else ""), ATOM


def _number(term: Term) -> Printed:
    top, _, bottom = show(term).removeprefix("-").partition("/")
    size = _tag("mfrac", _text("mn", top), _text("mn", bottom)) if bottom else _text("mn", top)
    return (_text("mo", "−") + size, SUM) if term.value < 0 else (size, POWER if bottom else ATOM)


def _product(term: Term) -> Printed:
    text = _at(term.args[0], SUM if term.args[0].op in ("neg", "num") else PRODUCT)
    for before, factor in pairwise(term.args):
        # Side by side, 2 and 3 would read as 23, and 2 and 1/2 as a mixed number.
        unclear = show(factor)[:1].isdigit() and factor.op != "add" and before.op != "add"
        text += (_sign("⋅") if unclear else THIN) + _at(factor, POWER)
    return text, SUM if show(term.args[0]).startswith("-") else PRODUCT


def _under(bound: Term, region: str = "") -> str:
    return _tag("mrow", _name(bound.name), _sign("∈"), region or _text("mtext", space_name(bound.sort)))


def _region(bound: Term, condition: Term) -> str:
    plain = condition.op == "member" and condition.args[0] is bound and bound not in condition.args[1].free
    return _at(condition.args[1], SUM) if plain else _fenced(_name(bound.name) + _sign(":") + _at(condition, 0), "{}")


def _integral(term: Term) -> Printed:
    bound, measure, body = term.args
    if measure.op == "var" and measure.name == PROBABILITY and (bare := without_outcome(bound, body)) is not None:
        if bare.op == "ite" and bare.args[1:] == (ONE, ZERO):
            return _name(PROBABILITY) + _fenced(_at(bare.args[0], 0)), ATOM
        return _text("mi", "𝔼") + _fenced(_at(bare, 0), "[]"), ATOM
    region = ""
    if body.op == "ite" and body.args[2] is ZERO:
        region, body = _region(bound, body.args[0]), body.args[1]
        if body is ONE and measure.op == "var" and not measure.name.startswith("d"):
            return _name(measure.name) + _fenced(region), ATOM
    if measure.op == "counting":
        return _tag("munder", _text("mo", "∑"), _under(bound, region)) + _at(body, PRODUCT), PRODUCT
    sign = _tag("msub", _text("mo", "∫"), region) if region else _text("mo", "∫")
    # A measure that is called `du` has its d already.
    name = measure.name if measure.op == "var" else ""
    weight = _name(name[1:]) if len(name) == 2 and name[0] == "d" else _at(measure, ATOM)
    plain = measure.op == "lebesgue" or name == f"d{bound.name}"
    over = _name(bound.name) if plain else weight + _fenced(_name(bound.name))
    return sign + _at(body, PRODUCT) + SPACE + _text("mtext", "d") + over, PRODUCT


def _extremum(term: Term) -> Printed:
    bound, collection, body = term.args
    return _tag("munder", _text("mi", term.op), _under(bound, _at(collection, SUM))) + THIN + _at(
        body, PRODUCT
    ), PRODUCT


def _quantifier_head(term: Term) -> str:
    bound, *measure, _ = term.args
    if measure:
        words = _text("mtext", "for") + SPACE + _at(measure[0], ATOM) + _text("mtext", "-a.e.") + SPACE
        return words + _name(bound.name) + _sign(":")
    whole = _word("∈ ℤ") * (bound.sort.name == "int")
    return _text("mo", "∃" if term.op == "exists" else "∀") + _name(bound.name) + whole + _sign(":")


def _choice(term: Term) -> Printed:
    test, yes, no = term.args
    if (yes, no) == (ONE, ZERO):
        return _text("mn", "𝟙") + _fenced(_at(test, 0), "[]"), ATOM
    return _fenced(_at(yes, SUM) + _word("if") + _at(test, OR) + _word("else") + _at(no, SUM)), ATOM


def _mapping(term: Term) -> str:
    return _name(term.args[0].name) + _sign("↦") + _at(term.args[-1], 0)


FORMS: dict[str, Callable[[Term], Printed]] = {
    "num": _number,
    "var": lambda t: (_name(t.name), ATOM),
    "neg": lambda t: (_text("mo", "−") + _at(t.args[0], PRODUCT), SUM),
    "mul": _product,
    "div": lambda t: (_tag("mfrac", _at(t.args[0], 0), _at(t.args[1], 0)), POWER),
    "pow": lambda t: (_tag("msup", _at(t.args[0], ATOM), _at(t.args[1], 0)), POWER),
    "sqrt": lambda t: (_tag("msqrt", _at(t.args[0], 0)), POWER),
    "factorial": lambda t: (_at(t.args[0], ATOM) + _text("mo", "!"), POWER),
    "not": lambda t: (_text("mo", "¬") + _at(t.args[0], ATOM), NOT),
    "littleo": lambda t: (_at(t.args[0], SUM) + _sign("=") + _name("o") + _fenced(_at(t.args[1], 0)), RELATION),
    "finite": lambda t: (_at(t.args[0], SUM) + _word("is finite"), RELATION),
    "apply": lambda t: (_at(t.args[0], ATOM) + _fenced(_list(t.args[1].args if _paired(t) else t.args[1:])), ATOM),
    "ite": _choice,
    "set": lambda t: (_region(*t.args), ATOM),
    "lambda": lambda t: (_fenced(_mapping(t)), ATOM),
    "integral": _integral,
    "lebesgue": lambda t: (_text("mi", "Leb"), ATOM),
    **dict.fromkeys(
        ("density", "image"),
        lambda t: (_text("mi", t.op) + _fenced(_mapping(t) + _sign(";") + _at(t.args[1], 0)), ATOM),
    ),
    **dict.fromkeys(("sup", "inf"), _extremum),
}


def _paired(call: Term) -> bool:
    return len(call.args) == 2 and call.args[1].op == "pair"
