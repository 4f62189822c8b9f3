"""Remark 6: the exponent of hypothesis (9), for finite kappa and as kappa -> oo."""

from proofcheck import Result

remark6 = Result("Remark 6", "gamma > 0", "kappa >= 0")
remark6.claim("2/max(1, gamma) <= 2*(gamma+kappa)/(gamma*(kappa+1)) <= 2/min(1, gamma)", id="remark6", headline=True)
remark6.claim(
    "2*(gamma+kappa)/(gamma*(kappa+1)) -> 2/gamma",
    limit="kappa -> oo",
    fixed="gamma",
    id="remark6.limit",
    headline=True,
)
remark6.open_step(
    says="Theorem 5 may be used with the sup norm and the exponent 2/gamma in its hypothesis",
    reason="the exponent has this limit, but Theorem 5 is stated and argued for finite kappa only",
    id="eq12",
    label="(12)",
    rests_on="remark6.limit",
)
