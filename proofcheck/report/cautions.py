"""Notes for a verdict that may answer another question than the author meant to ask."""

from collections.abc import Iterator

from proofcheck.claims.outcomes import Outcome
from proofcheck.report.terminal import listed
from proofcheck.terms import ONE, Obligation, Term, conjuncts, is_scalar_node, show, subterms, variables
from proofcheck.terms.measures import COUNTING
from proofcheck.terms.quantities import SEALED
from proofcheck.terms.reduction import normal

_CONSTANTS = {"inf": "oo", "infty": "oo", "Infinity": "oo", "Pi": "pi", "PI": "pi"}
_SHORT_WORDS = ("mu", "nu", "xi")


def cautions(outcome: Outcome) -> Iterator[tuple[str, str]]:
    """Each a tag and a text. A fault that is on record has been looked at already."""
    obligation = outcome.step.obligation
    if obligation is None or outcome.on_record or outcome.failure:
        return
    if outcome.verdict in ("refuted", "undefined", "unknown"):
        yield from (("note", text) for text in _names(obligation))
        yield from (("help", text) for text in _limits(obligation, outcome))
    if outcome.verdict == "unknown" and outcome.answer.tried:
        yield from (("help", text) for text in _gaps(obligation))


def _names(obligation: Obligation) -> Iterator[str]:
    """Variables that look like something else."""
    names = [variable.name for variable in obligation.variables]
    bases = [node.args[0].name for node in subterms(obligation.claim) if _is_exponential(node)]
    ranged = {variable.name for variable in variables(*obligation.premises)}
    for name in names:
        if name in _CONSTANTS:
            yield f"{name} is read as a variable; the constant is written {_CONSTANTS[name]}"
        elif name == "E" and name in bases and name not in ranged:
            yield "E is read as a variable; Euler's number is written e"
        elif name == "e" and name in bases:
            yield "e is read as a variable, as it is declared or bounded; write exp(...) for the exponential"
        elif name not in ranged and _looks_like_product(name, names):
            yield f"{name} is read as one variable; for a product, write {'*'.join(name)}"


def _is_exponential(node: Term) -> bool:
    return node.op == "pow" and node.args[0].op == "var" and bool(node.args[1].free)


def _looks_like_product(name: str, names: list[str]) -> bool:
    if len(name) < 2 or not name.isalpha() or name in _SHORT_WORDS:
        return False
    return (any if len(name) == 2 else all)(letter in names for letter in name)


def _limits(obligation: Obligation, outcome: Outcome) -> Iterator[str]:
    """A limit or a fixed name that may have been forgotten."""
    if obligation.layer != "asymptotic":
        return
    limit, used = obligation.limit, variables(obligation.claim, *obligation.premises)
    if limit is None and not obligation.fixed:
        example = "n" if any(v.name == "n" for v in used) or not used else used[0].name
        yield f"with no limit, all values count; to give one, add --as '{example} -> oo' (limit= in a lemma file)"
        return
    if limit and limit.variable not in used and not any(not is_scalar_node(each) for each in obligation.premises):
        yield f"the limit is in {limit.variable}, which the formulas do not mention"
        return
    if outcome.counterexample and outcome.counterexample.kind == "family" and limit:
        moved = [name for name, value in outcome.counterexample.values.items() if value.free]
        loose = [v.name for v in _parameters(obligation) if v.name not in (*obligation.fixed, limit.variable.name)]
        if set(loose).intersection(moved):
            yield (
                f"{listed(loose)} may vary with {limit.variable}; "
                f"for constants, add --fixed {','.join(loose)} (fixed= in a lemma file)"
            )


def _parameters(obligation: Obligation) -> list[Term]:
    """The names in exponents, and those whose order no assumption speaks of."""
    formulas = (obligation.claim, *obligation.premises)
    exponents = variables(*(node.args[1] for node in subterms(*formulas) if node.op == "pow"))
    ordered = variables(*(part for part in conjuncts(*obligation.premises) if not is_scalar_node(part)))
    return [v for v in variables(*formulas) if v in exponents or v not in ordered]


def _gaps(obligation: Obligation) -> Iterator[str]:
    """What the search may lack, other than time."""
    if sealed := [show(node) for node in subterms(obligation.claim) if node.op in SEALED]:
        forms = "E(X), P(X > t), sum(i in 1..n, ...) or integral(x in A, ...)"
        yield f"in LaTeX, {listed(sealed, 3)} {'are only names' if sealed[1:] else 'is only a name'}; write {forms}"
        return
    assumed = set(subterms(*map(normal, obligation.premises)))
    if any(_may_diverge(node) and normal(node) not in assumed for node in subterms(obligation.claim)):
        yield "each integral must be shown finite; if nothing bounds one, assume it, as in E(X^2) < oo"


def _may_diverge(node: Term) -> bool:
    if node.op != "integral" or node.args[1] is COUNTING:
        return False
    body = node.args[2]
    return not (body.op == "ite" and body.args[1] is ONE)
