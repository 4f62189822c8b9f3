"""Terms inside JSON data. Each distinct term is written once, in a table."""

from fractions import Fraction
from typing import Any

from proofcheck.terms.obligation import Assumption, Limit, Obligation
from proofcheck.terms.operators import expect
from proofcheck.terms.term import PROP, Sort, Term, TermError, make, num, subterms, var


def encode(data: Any) -> dict[str, Any]:
    """JSON-ready form of nested dicts, lists, strings, integers and terms."""
    rows: list[list[Any]] = []
    index: dict[Term, int] = {}

    def row(term: Term) -> list[Any]:
        if term.op == "num":
            # Hexadecimal, as Python refuses to print very long integers in decimal.
            return ["num", f"{term.value.numerator:x}/{term.value.denominator:x}"]
        if term.op == "var":
            return ["var", term.name, _sort_row(term.sort)]
        return [term.op, *(index[arg] for arg in term.args)]

    def visit(item: Any) -> Any:
        if isinstance(item, Term):
            for term in subterms(item, enter=lambda node: node not in index):
                if term not in index:
                    index[term] = len(rows)
                    rows.append(row(term))
            return {"$": index[item]}
        if isinstance(item, dict):
            return {key: visit(value) for key, value in item.items()}
        return [visit(each) for each in item] if isinstance(item, list | tuple) else item

    return {"data": visit(data), "terms": rows}


def decode(encoded: Any) -> Any:
    """The inverse of `encode`, with tuples as lists. Raises TermError on anything malformed."""
    terms: dict[int, Term] = {}

    def visit(item: Any) -> Any:
        if isinstance(item, dict):
            return terms[item["$"]] if "$" in item else {key: visit(value) for key, value in item.items()}
        return [visit(each) for each in item] if isinstance(item, list) else item

    try:
        for op, *rest in encoded["terms"]:
            if op == "num":
                terms[len(terms)] = num(Fraction(*(int(part, 16) for part in str(rest[0]).split("/"))))
            elif op == "var":
                terms[len(terms)] = var(str(rest[0]), _sort(rest[1]))
            else:
                terms[len(terms)] = make(op, *(terms[i] for i in rest))
        return visit(encoded["data"])
    except (LookupError, TypeError, ValueError, ZeroDivisionError, RecursionError) as error:
        raise TermError(f"malformed term data: {error}") from error


def _sort_row(sort: Sort) -> list[Any]:
    return [sort.name, *map(_sort_row, sort.parts)]


def _sort(row: list[Any]) -> Sort:
    return Sort(str(row[0]), tuple(map(_sort, row[1:])))


def obligation_data(obligation: Obligation) -> dict[str, Any]:
    """The obligation as data that `encode` accepts."""
    return {key: getattr(obligation, key) for key in ("claim", "assumptions", "limit", "fixed")}


def obligation_from(data: Any) -> Obligation:
    try:
        assumptions = tuple(Assumption(str(name), formula) for name, formula in data["assumptions"])
        for formula in (data["claim"], *(assumption.formula for assumption in assumptions)):
            expect("an obligation", (formula,), (PROP,), 1)
        limit = Limit(*data["limit"]) if data["limit"] else None
        return Obligation(data["claim"], assumptions, limit, tuple(map(str, data["fixed"])))
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise TermError(f"malformed obligation: {error}") from error
