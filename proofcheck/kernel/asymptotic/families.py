"""Refutation by a family: values for the fixed names, and a formula in one index for each other variable.

Along a limit the index is the limit's variable; for a uniform claim it is a new one that tends to infinity. Every
statement about the family is explicit, so leading terms settle it.
"""

import re

from proofcheck.kernel.asymptotic.meaning import (
    approaches,
    fixed_variables,
    is_positive,
    is_scalar,
    limit_text,
    with_logarithms,
)
from proofcheck.kernel.asymptotic.statement import Explicit
from proofcheck.kernel.judgement import Certificate, Counterexample, Judgement
from proofcheck.kernel.replay import Rejected, Trace, number, require
from proofcheck.terms import (
    ASYMPTOTIC,
    INT,
    NUMERIC,
    OO,
    Limit,
    Obligation,
    Term,
    conj,
    defined,
    fresh,
    is_scalar_node,
    make,
    ne,
    negate,
    num,
    substitute,
    subterms,
    variables,
)
from proofcheck.terms.operators import fits

ASSUMED_POWER = num(3)
"""An assumption that hides logarithms is checked with this many."""


def unknowns(obligation: Obligation) -> tuple[Term, ...]:
    """What a family must give values to: numeric variables, and the one value that is taken of a varying function."""
    fixed, limit = fixed_variables(obligation), obligation.limit
    nodes = list(subterms(*obligation.premises, obligation.claim, *([limit.target] if limit else [])))
    calls = [node for node in nodes if node.op == "apply"]
    functions = [call.args[0] for call in calls]
    require(len(set(functions)) == len(calls), "a function is taken at two places")
    require(all(f.op == "var" and f not in fixed for f in functions), "a fixed function cannot be given a sequence")
    for node in nodes:
        plain = is_scalar_node(node) or node.op in (*ASYMPTOTIC, "apply") or node in (OO, *functions)
        require(plain and (node.op != "apply" or node.sort in NUMERIC), "a quantity is not a plain number")
    numbers = [v for v in obligation.variables if v.sort in NUMERIC and not (limit and v is limit.variable)]
    if limit:
        stems = [v.name.partition("_")[0] for v in numbers if _is_indexed(v.name, limit.variable.name)]
        require(len(set(stems)) == len(stems), "a sequence is taken at two places")
    return (*numbers, *calls)


def _is_indexed(name: str, index: str) -> bool:
    """Is it named like `a_n`, `a_2n` or `a_{n+1}`? `a_{n,1}` and `a_{n,2}` are two sequences."""
    subscript = name.partition("_")[2]
    return index in re.findall("[A-Za-z]+", subscript) and not re.search(r",|_|[A-Za-z]\d|'$|\}\^", subscript)


def sides(limit: Limit) -> tuple[Limit, ...]:
    two_sided = limit.target.sort in NUMERIC and not limit.side
    return tuple(limit._replace(side=side) for side in "+-") if two_sided else (limit,)


def requirements(obligation: Obligation, values: dict[Term, Term]) -> Term:
    """What the values must satisfy, eventually and on each side of the limit."""
    wanted = [make("eq", value, value) for value in values.values()]
    for premise in obligation.premises:
        # Definedness is taken before the values go in: 0^x is undefined at x = 0, although 0^0 is 1.
        wanted.append(substitute(conj(defined(premise), with_logarithms(premise, obligation, ASSUMED_POWER)), values))
    return conj(*wanted)


def links(claim: Term) -> list[tuple[Term, Term]]:
    """Each relation that the claim asserts, `asymp` as its two halves, with the condition under which it does."""
    if claim.op == "and":
        return [link for part in claim.args for link in links(part)]
    if claim.op == "implies" and not is_scalar(claim):
        return [(conj(claim.args[0], condition), relation) for condition, relation in links(claim.args[1])]
    if claim.op == "asymp":
        return [(conj(), make("lesssim", *pair)) for pair in (claim.args, claim.args[::-1])]
    return [(conj(), claim)]


def contrary(relation: Term, way: str, evidence: Term | None) -> tuple[Term, str]:
    """A statement that, holding along any subsequence, makes the relation fail; and the same in words."""
    if is_scalar(relation):
        return negate(relation), "the relation fails"
    f, g = relation.args
    size = make("abs", f)
    match relation.op, way:
        case "lesssim", "negative":
            return g < 0, "the bound is negative"
        case "lesssim", "zero":
            return conj(make("eq", g, 0), ne(f, 0)), "the bound is 0 and what it bounds is not"
        case "lesssim", "unbounded" if evidence is None:
            return make("littleo", g, f), "the ratio is unbounded"
        case "lesssim", "unbounded":
            rate = number(evidence)
            return conj(make("asymp", size / g, rate), make("tends", rate, OO)), f"the ratio grows like {rate}"
        case "littleo", "zero":
            return make("eq", g, 0), "the bound is 0"
        case "littleo", "large":
            return conj(ne(g, 0), make("lesssim", g, size)), "the ratio stays away from 0"
        case "tends", "limit" if evidence is not None:
            differs = ne(evidence, g) if evidence.sort in NUMERIC and g.sort in NUMERIC else conj()
            require(not evidence.free and not g.free and evidence is not g, "the other limit is not a constant")
            require(all(end.sort in NUMERIC or end in (OO, -OO) for end in (evidence, g)), "unknown limit")
            return conj(make("tends", f, evidence), differs), f"the limit is {evidence}"
        case "tends", "apart" if g.sort in NUMERIC:
            return make("lesssim", 1, make("abs", f - g)), "it stays away from the limit"
    raise Rejected("that does not contradict the relation")


def failure(obligation: Obligation, certificate: Certificate, limit: Limit) -> tuple[Explicit, Term, str]:
    """The statement that the claim fails; the relation that does; and how, in words."""
    values = dict(certificate["values"])
    condition, relation = links(obligation.claim)[certificate["link"]]
    # Hidden logarithms are refuted for every power at once: it stays as a parameter.
    power = fresh("k", [*obligation.variables, limit.variable, *certificate.get("subsequence", ())])
    spelled = with_logarithms(relation, obligation, power)
    way, meaningless = certificate["way"], substitute(conj(condition, negate(defined(relation))), values)
    if way == "undefined":
        statement, words = meaningless, "a term is undefined"
    else:
        statement, words = contrary(substitute(spelled, values), way, certificate.get("evidence"))
        statement = conj(substitute(conj(condition, defined(relation)), values), statement)
    if "subsequence" in certificate:
        index, term = map(number, certificate["subsequence"])
        require(index.op == "var" and term.free == (index,), "a subsequence is a formula in one index")
        require(fits(term.sort, limit.variable.sort), "the subsequence is not whole")
        require(index.name != power.name, "the name is in use")
        statement = conj(approaches(term, limit), substitute(statement, {limit.variable: term}))
        words = words if certificate.get("evidence") is None or way != "unbounded" else "the ratio is unbounded"
        limit, words = Limit(index, OO), f"{words} along {limit.variable} = {term}"
    require(set(statement.free) <= {limit.variable, power}, "the evidence has a variable of its own")
    return Explicit((power >= 0,) if power in statement.free else (), limit, statement), relation, words


def family_limit(obligation: Obligation, certificate: Certificate) -> Limit:
    if limit := obligation.limit:
        return limit._replace(target=substitute(limit.target, dict(certificate["values"])))
    index = number(certificate["index"])
    require(index.op == "var" and index not in obligation.variables, "the index must be a new variable")
    return Limit(index, OO)


def judge_family(obligation: Obligation, certificate: Certificate, trace: Trace) -> Judgement:
    from proofcheck.kernel.asymptotic.explicit import check_explicit

    values, fixed = dict(certificate["values"]), frozenset(fixed_variables(obligation))
    limit = family_limit(obligation, certificate)
    require(list(values) == list(unknowns(obligation)), "each unknown needs one value")
    require(all(is_positive(part, fixed) for part in (obligation.claim, *obligation.premises)), "not a conjunct")
    require(limit.variable.sort != INT or limit.target.sort not in NUMERIC, "no integers approach a number")
    for unknown, value in values.items():
        require(fits(value.sort, unknown.sort), f"{unknown} needs an integer")
        # Along a limit, a(1) may well be meant as one term of a sequence, which does not move.
        one_term = obligation.limit and unknown.op == "apply" and fixed.issuperset(variables(*unknown.args[1:]))
        allowed = () if unknown in fixed or one_term else (limit.variable,)
        require(set(number(value).free) <= set(allowed) and is_scalar(value), f"{unknown} varies with too much")
    needed = requirements(obligation, values)
    for side, proof in zip(sides(limit), certificate["assumptions"], strict=True):
        check_explicit(Explicit((), side, needed), proof, trace)
    side = sides(limit)[certificate.get("side", 0)]
    statement, relation, words = failure(obligation, certificate, side)
    check_explicit(statement, certificate["proof"], trace)
    moves = obligation.limit or any(value.free for value in values.values())
    example = Counterexample(
        kind="family",
        values={str(unknown): value for unknown, value in values.items()},
        setting=", ".join(f"{unknown} = {value}" for unknown, value in sorted(values.items(), key=_constants_first)),
        outcome=f"{words} as {limit_text(statement.limit)}" if moves else words,
        culprit=relation,
    )
    return Judgement("undefined" if certificate["way"] == "undefined" else "refuted", example, trace)


def _constants_first(item: tuple[Term, Term]) -> bool:
    return bool(item[1].free)
