"""What an asymptotic obligation means, as a goal about hyperreal numbers.

Suppose that the obligation fails. Then there are values of the fixed names, and a sequence of points that follows
the limit (if there is one) and meets the assumptions, along which one relation of the claim fails ever more badly:
the ratio is unbounded, say. Modulo an ultrafilter that sequence is one point with hyperreal coordinates, of which
the fixed ones are ordinary reals. At that point `lesssim(f, g)` says that |f| <= C*g for an ordinary C > 0,
`littleo(f, g)` that f/g is infinitesimal, and `tends(f, L)` that f - L is; the assumptions are true and the claim is
false. So it is enough to prove the goal at every hyperreal point. There logic is classical, any two orders of
magnitude can be compared, and every fact about real numbers holds.

The step from a sequence to a point keeps true relations true, and it keeps the one failing relation false. It does
not respect `not` or `or`: one of `f ≲ g` and `g ≲ f` holds at every point, and often neither holds along the
sequence. So an obligation's asymptotic relations must be positive conjuncts.
"""

from collections.abc import Iterable
from functools import lru_cache

from proofcheck.kernel.replay import require
from proofcheck.terms import (
    ASYMPTOTIC,
    NUMERIC,
    OO,
    ZERO,
    Limit,
    Obligation,
    Term,
    conj,
    conjuncts,
    log,
    make,
    ne,
    substitute,
    subterms,
    total,
)


@lru_cache(maxsize=20_000)
def is_scalar(formula: Term) -> bool:
    """Is it free of asymptotic relations?"""
    return not any(node.op in ASYMPTOTIC for node in subterms(formula))


def is_positive(formula: Term, fixed: frozenset[Term]) -> bool:
    """Do asymptotic relations stand only as conjuncts, perhaps under a condition on the fixed names?"""
    if formula.op in ASYMPTOTIC:
        return all(map(is_scalar, formula.args))
    if formula.op == "and":
        return all(is_positive(part, fixed) for part in formula.args)
    if formula.op == "implies" and is_scalar(formula.args[0]) and fixed.issuperset(formula.args[0].free):
        return is_positive(formula.args[1], fixed)
    return is_scalar(formula)


def fixed_variables(obligation: Obligation) -> tuple[Term, ...]:
    """Those that are declared fixed, and those of the limit's target. The limit's variable is never fixed."""
    limit = obligation.limit
    require(not limit or limit.variable not in limit.target.free, "the limit's target depends on its variable")
    return tuple(
        v
        for v in obligation.variables
        if (v.name in obligation.fixed or (limit and v in limit.target.free)) and not (limit and v is limit.variable)
    )


def approaches(term: Term, limit: Limit) -> Term:
    """The term goes where the limit's variable goes."""
    tends = make("tends", term, limit.target)
    if limit.target.sort not in NUMERIC:
        return tends
    sides = {"+": term > limit.target, "-": term < limit.target, "": ne(term, limit.target)}
    return conj(tends, sides[limit.side])


def hidden_logarithm(obligation: Obligation) -> Term:
    """`lesssim_log(f, g)` means `lesssim(f, g*L^k)` for some fixed k, and this is L."""
    if limit := obligation.limit:
        x, target = limit.variable, limit.target
        if target is OO or (target is ZERO and limit.side == "+"):
            return log(x if target is OO else 1 / x)
        return log(1 / make("abs", x - target) if target.sort in NUMERIC else make("abs", x))
    fixed = fixed_variables(obligation)
    varying = [v for v in obligation.variables if v not in fixed and v.sort in NUMERIC]
    return 2 + total(make("ite", ne(v, 0), make("abs", log(make("abs", v))), 0) for v in varying)


def with_logarithms(formula: Term, obligation: Obligation, power: Term) -> Term:
    """The formula with this power of the logarithm written out in each `lesssim_log`."""
    hiding = [node for node in subterms(formula) if node.op == "lesssim_log"]
    if not hiding:
        return formula
    factor = hidden_logarithm(obligation) ** power
    return substitute(formula, {node: make("lesssim", node.args[0], node.args[1] * factor) for node in hiding})


def parameter_facts(facts: Iterable[Term], fixed: frozenset[Term]) -> tuple[Term, ...]:
    return tuple(fact for fact in conjuncts(*facts) if is_scalar(fact) and fixed.issuperset(fact.free))


def dependence(obligation: Obligation) -> str:
    """In words, what the hidden constants and thresholds of a verdict may depend on."""
    fixed = fixed_variables(obligation)
    sources = [v.name for v in fixed]
    if not all(map(is_scalar, obligation.premises)):
        sources.append("the constants of the assumptions")
    varying = [v.name for v in obligation.variables if v not in fixed]
    if not (limit := obligation.limit):
        constant = f"depends only on {listed(sources)}" if sources else "is absolute"
        return f"uniformly in {listed(varying)}; the constant {constant}" if varying else f"the constant {constant}"
    if any(name != limit.variable.name for name in varying):
        sources.append("the sequences")
    has_constant = any(node.op in ("lesssim", "lesssim_log", "asymp") for node in subterms(obligation.claim))
    subject = "the constant and the threshold" if has_constant else "the threshold"
    if sources:
        return f"as {limit_text(limit)}; {subject} may depend on {listed(sources)}"
    return f"as {limit_text(limit)}; {subject} {'are' if has_constant else 'is'} absolute"


def limit_text(limit: Limit) -> str:
    return f"{limit.variable} -> {limit.target}{limit.side if limit.target.sort in NUMERIC else ''}"


def listed(words: list[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
