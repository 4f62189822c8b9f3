"""What Section 2 says between its numbered results, and Remark 8."""

from proofcheck import Result

section = Result("Section 2", "gamma > 0", "d1 >= 1", integer="d1")
section.cited(
    says="the covering entropy of the convex class in the sup norm is infinite at small radii",
    source="[8]",
    id="sec2.convex_linf",
)

high_dimension = section.given(limit="d1 -> oo", fixed="gamma")
high_dimension.claim(
    "gamma*alpha/(gamma*alpha + d1) -> 0",
    assume="alpha > 0",
    fixed="alpha",
    says="the exponent of Corollary 7 II suffers the curse of dimensionality",
    id="sec2.curse.holder",
)
high_dimension.claim(
    "gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma) -> 0",
    assume="kappa >= 0",
    fixed="kappa",
    says="the exponent of Corollary 7 III suffers the curse of dimensionality",
    id="sec2.curse.convex",
)
section.open_step(
    says="a large gamma overcomes the curse of dimensionality for the Hölder and convex classes",
    reason="it needs the minimax risk (3) of these classes, and rests on Corollary 7",
    id="sec2.curse.overcome",
    rests_on=["cor7.II", "cor7.III"],
    headline=True,
)
section.open_step(
    says="the rates of [7] and [10] are optimal under the margin condition",
    reason="it needs a lower bound in the setting of those works, and rests on the lower bounds of Corollary 7",
    id="sec2.optimality",
    rests_on=["cor7.I.lower", "cor7.II"],
    headline=True,
)

Result("Remark 8").open_step(
    says="the rates are inf-sup over all distributions that satisfy the margin condition",
    reason="in (3), and in the proofs, the distribution is fixed and the supremum runs over the boundaries alone",
    id="remark8.item1",
    headline=True,
)
