"""A function that is declared on part of a space, such as `f: [0, 1] -> real`, is arbitrary on the rest of it.

A formula that speaks of the whole space without saying so, such as `f >= 0`, would be judged by those values.
"""

from collections.abc import Mapping

from proofcheck.terms import Term, TermError, subterms


def _is_whole_space(measure: Term) -> bool:
    if measure.op == "product":
        return all(map(_is_whole_space, measure.args))
    return measure.op in ("lebesgue", "counting")


def _taken_everywhere(node: Term) -> list[Term]:
    """The functions of which this node needs every value."""
    if node.op in ("same", "continuous", "convex"):
        return list(node.args)
    measured = node.op in ("integral", "almost") and _is_whole_space(node.args[1])
    if node.op not in ("forall", "exists") and not measured:
        return []
    bound, parts = node.args[0], list(subterms(node.args[-1]))
    guards = ("and",) if node.op == "exists" else ("implies", "ite", "or")
    if any(each.op in guards and bound in each.free for each in parts):
        return []
    return [each.args[0] for each in parts if each.op == "apply" and each.args[1:] == (bound,)]


def refuse_beyond(term: Term, extents: Mapping[str, str]) -> None:
    """Raise TermError if the term takes one of these functions all over its space."""
    if not any(variable.name in extents for variable in term.free):
        return
    for function in (each for node in subterms(term) for each in _taken_everywhere(node)):
        if function.op == "var" and function in term.free and (extent := extents.get(function.name)):
            raise TermError(
                f"{function} is declared only on {extent}, but this speaks of its whole space; "
                f"write `x in {extent}` in the quantifier or the integral, or declare {function} on the whole space"
            )
