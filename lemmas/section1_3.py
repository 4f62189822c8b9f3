"""Section 1.3: what the rates of Corollary 7 become under a strong margin."""

from proofcheck import Context, Result

section = Result("Section 1.3", "d1 >= 1", integer="d1")
section.cited(
    says="earlier upper bounds under a margin condition: 1/n, n^(-(q+1)/(q+2)) and (1 + log n)/n",
    source="[4], [10], [7]",
    id="sec13.prior",
)
section.claim(
    "gamma/(2*d1/(2+d1) + gamma) > gamma/(2 + gamma)",
    assume="gamma > 0",
    says="the exponent for Barron boundaries has a lower bound that is free of the dimension",
    id="sec13.barron.nocurse",
)

# These limits are of the formulas alone, at a fixed sample size.
strong_margin = section.given("gamma > 0", limit="gamma -> oo", fixed="d1")
barron = strong_margin.given("n >= 1", integer="n", fixed="n")
barron.claim(
    "(n^(-1)*(1 + log(n)))^(gamma/(2*d1/(2+d1) + gamma)) -> n^(-1)*(1 + log(n))",
    id="sec13.bullet1.upper_limit",
)
barron.claim(
    "(n^(-1)*(1 + log(n))^(-((2+d1)/(2*d1))*gamma))^(gamma/(2*d1/(2+d1) + gamma)) -> n^(-1)",
    id="sec13.bullet1.lower_limit",
    erratum="the power of 1 + log n tends to -oo, so for n >= 2 the limit is 0",
)
section.open_step(
    says="as gamma -> oo, n^(-1) ≲ I(B_C) ≲ n^(-1)*(1 + log n), so the rate of [7] is optimal",
    reason="it needs the minimax risk (3) of the Barron class, and the constants of Corollary 7 depend on gamma",
    id="sec13.bullet1.rate",
    rests_on=["cor7.I", "sec13.bullet1.upper_limit", "sec13.bullet1.lower_limit"],
    headline=True,
)

holder = barron.given("alpha > 0", fixed="alpha")
holder.claim("n^(-gamma*alpha/(gamma*alpha + d1)) -> n^(-1)", id="sec13.bullet2.limit")
section.open_step(
    says="as gamma -> oo, I(H_alpha) ≈ n^(-1), so the rate of [10] is optimal",
    reason="it needs the minimax risk (3) of the Hölder class, and the constants of Corollary 7 depend on gamma",
    id="sec13.bullet2.rate",
    rests_on=["cor7.II", "sec13.bullet2.limit"],
    headline=True,
)
section.cited(
    says="without noise, the upper bound (n/log^3 n)^(-gamma*alpha/(gamma*alpha + d1))",
    source="[10, Theorem 3.4]",
    id="sec13.bullet2.prior",
)
holder.claim(
    "(n/log(n)^3)^(-gamma*alpha/(gamma*alpha + d1)) -> n^(-1)*log(n)^3",
    assume="n >= 2",
    says="the quoted bound has a value only for n >= 2",
    id="sec13.bullet2.prior_limit",
)

strong_margin.claim(
    "gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma) -> 2*(kappa+1)/(d1 + 2*(kappa+1))",
    assume="kappa > 0",
    fixed="kappa",
    id="sec13.bullet3.limit",
)

many_samples = Context(integer="n", limit="n -> oo", fixed="d1")
convex = section.given(many_samples, "kappa > 0", fixed="kappa")
rate = convex.claim(
    "I_convex ≈ n^(-2*(kappa+1)/(d1 + 2*(kappa+1)))",
    opaque={"I_convex": "the minimax risk (3) of the convex class, as gamma -> oo"},
    id="sec13.bullet3.rate",
    rests_on=["cor7.III", "sec13.bullet3.limit"],
    erratum="the risk does not depend on kappa, but the exponent does",
    headline=True,
)
section.given(many_samples, "kappa1 > 0", "kappa2 > 0", fixed="kappa1, kappa2").consequence(
    "n^(-2*(kappa1+1)/(d1 + 2*(kappa1+1))) ≈ n^(-2*(kappa2+1)/(d1 + 2*(kappa2+1)))",
    of=[rate.at(kappa="kappa1"), rate.at(kappa="kappa2")],
    id="sec13.bullet3.consistent",
    erratum="different values of kappa give different exponents",
)

low_dimension = convex.given("d1 <= 2*(kappa+1)")
half = low_dimension.claim(
    "n^(-2*(kappa+1)/(d1 + 2*(kappa+1))) ≈ n^(-1/2)",
    id="sec13.bullet3.half",
    erratum="the exponent exceeds 1/2 unless d1 = 2*(kappa+1)",
    headline=True,
)

low_dimension.repairs.claim("n^(-2*(kappa+1)/(d1 + 2*(kappa+1))) ≲ n^(-1/2)", id="sec13.repair.half", mends=half)
barron.repairs.claim(
    "(n^(-1)*(1 + log(n))^(-((2+d1)/(2*d1))*gamma))^(gamma/(2*d1/(2+d1) + gamma)) -> 0",
    assume="n >= 2",
    id="sec13.repair.lower_limit",
    mends="sec13.bullet1.lower_limit",
)
