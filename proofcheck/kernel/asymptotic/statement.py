"""A statement about explicit functions of one variable: what leading terms decide, and what orders build on."""

from typing import NamedTuple

from proofcheck.terms import Limit, Term


class Explicit(NamedTuple):
    """For all parameter values that meet the facts, the claim is eventually defined, and it holds along the limit.

    Every variable but the limit's is a fixed parameter, so constants and thresholds may depend on it. The facts are
    scalar formulas in the parameters alone. The claim is a conjunction, each part being `lesssim`, `asymp`, `littleo`,
    `tends`, or a scalar formula that is to hold eventually. The limit has a side, and its variable runs through the
    integers if that is its sort.
    """

    facts: tuple[Term, ...]
    limit: Limit
    claim: Term
