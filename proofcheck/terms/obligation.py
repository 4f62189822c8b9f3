"""What is to be decided: a claim under named assumptions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from proofcheck.terms.domains import is_scalar_node
from proofcheck.terms.measures import ENTROPIES, EXTREMA
from proofcheck.terms.operators import ASYMPTOTIC, conjuncts
from proofcheck.terms.term import Term, subterms, variables

Layer = Literal["pointwise", "asymptotic", "measure"]


class Assumption(NamedTuple):
    id: str
    formula: Term


class Limit(NamedTuple):
    """`variable -> target`, where the target may be OO or -OO. A finite one has a side: "+", "-", or "" for both."""

    variable: Term
    target: Term
    side: str = ""


@dataclass(frozen=True)
class Obligation:
    """True when the claim is defined and true wherever the assumptions are defined and true."""

    claim: Term
    assumptions: tuple[Assumption, ...] = ()
    limit: Limit | None = None
    fixed: tuple[str, ...] = ()
    """The names that hidden constants and thresholds may depend on."""

    @property
    def premises(self) -> tuple[Term, ...]:
        return tuple(assumption.formula for assumption in self.assumptions)

    @property
    def variables(self) -> tuple[Term, ...]:
        limit = (self.limit.variable, self.limit.target) if self.limit else ()
        return variables(*self.premises, self.claim, *limit)

    @property
    def _bounds_measures_uniformly(self) -> bool:
        """Is the claim about integrals or the like, with `≲` or `≈` as its conjuncts and nowhere else?"""
        parts = conjuncts(self.claim)
        inner = [side for part in parts for side in (part.args if part.op in ("lesssim", "asymp") else (part,))]
        measured = any(node.op in ("integral", *EXTREMA, *ENTROPIES) for node in subterms(*inner))
        return measured and not any(node.op in ASYMPTOTIC for node in subterms(*inner, *self.premises))

    @cached_property
    def layer(self) -> Layer:
        nodes = list(subterms(self.claim, *self.premises))
        if self.limit or (any(node.op in ASYMPTOTIC for node in nodes) and not self._bounds_measures_uniformly):
            return "asymptotic"
        return "pointwise" if all(map(is_scalar_node, nodes)) else "measure"
