"""The rates that the abstract announces."""

from proofcheck import Result

abstract = Result("Abstract")
abstract.open_step(
    says="with a strong margin, the rates for Barron and Hölder boundaries are close to 1/n",
    reason="it needs the minimax risk (3) of a whole class, and rests on Corollary 7",
    id="abstract.barron_holder",
    rests_on=["cor7.I", "cor7.II"],
    headline=True,
)
abstract.open_step(
    says="with a strong margin, the rate for convex boundaries is near n^(-1/2)",
    reason="it needs the minimax risk (3) of a whole class, and rests on Corollary 7 III",
    id="abstract.convex",
    rests_on=["cor7.III", "sec13.bullet3.half"],
    headline=True,
)
