"""The limit of an explicit expression, as a statement to check rather than a named quantity."""

from proofcheck.reading.documents.model import Given, Link
from proofcheck.reading.latex.setting import Reading
from proofcheck.reading.latex.statements import factors_for, read_limit
from proofcheck.reading.latex.tokens import LatexError
from proofcheck.terms import NUMERIC, OO, is_whole, make

_INDICES = tuple("jkmnN")


def unfold_limit(link: Link) -> None:
    """Make `\\lim_{n \\to \\infty} n/(n+1) = 1` say that n/(n+1) tends to 1, if it has no other variable."""
    reading = link.reading
    if not reading or reading.term.op != "eq" or reading.term.args[0].op != "var" or reading.term.args[1].free:
        return
    operator, *body = link.left.items[0]
    if operator.head != "\\lim" or not operator.sub or operator.sup:
        return
    factors = factors_for(body, link.setting)
    try:
        limit, term = read_limit(operator.sub, factors), factors.term(body)
    except LatexError:
        return
    if term.free != (limit.variable,) or term.sort not in NUMERIC or limit.target.free:
        return
    if limit.target.sort in NUMERIC and not limit.side:
        factors.doubt("the limit may be meant from one side")
    link.reading, link.limit = factors.reading(make("tends", term, reading.term.args[1])), limit
    # The variable is bound, so what the text says of that name is beside the point.
    is_index = limit.variable.name in _INDICES and limit.target is OO
    link.givens = (Given(Reading(is_whole(limit.variable)), operator.place, "formula"),) * is_index
    link.lapsed = ()
