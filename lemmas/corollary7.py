"""Corollary 7: the minimax rates of the three classes."""

from proofcheck import Link, Result

from .rates import THEOREM_5, convex, exponents, holder, many_samples, risk, samples

LOWER = "(n^(-1)*(1 + log(n))^(-((2+d1)/(2*d1))*gamma))^(gamma/(2*d1/(2+d1) + gamma))"
UPPER = "(n^(-1)*(1 + log(n)))^(gamma/(2*d1/(2+d1) + gamma))"
ITEM_I = f"{LOWER} ≲ I_barron ≲ {UPPER}"
ITEM_II = "I_holder ≈ n^(-gamma*alpha/(gamma*alpha + d1))"
ITEM_III = "I_convex ≈ n^(-gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma))"
NEEDS_THE_RISK = "deciding it needs the minimax risk (3) of the class itself, and its proof rests on Theorem 5"

corollary = Result("Corollary 7", exponents, id="cor7", title="minimax rates for three classes")

barron = corollary.given(many_samples, risk("I_barron", "Barron"))
barron.chain(
    LOWER,
    Link("≲ I_barron", id=".I.lower", rests_on=["a21.eq29.*", "a21.conclusion", "theorem5.lower", "eq12"]),
    Link(f"≲ {UPPER}", id=".I.upper", rests_on=["a21.eq28", "a21.conclusion", "theorem5.upper", "eq12"]),
    id=".I.bounds",
    open=NEEDS_THE_RISK,
)
barron.open_step(
    ITEM_I,
    whole=True,
    reason=NEEDS_THE_RISK,
    id=".I",
    label="I",
    rests_on=["cor7.I.lower", "cor7.I.upper"],
    headline=True,
)
corollary.given(samples).claim(f"{LOWER} <= {UPPER}", id=".I.consistent", says="the two bounds of I do not cross")
corollary.claim("2/3 <= 2*d1/(2+d1) < 2", id=".I.beta")

corollary.under(holder, many_samples, risk("I_holder", "Hölder")).open_step(
    ITEM_II,
    reason=NEEDS_THE_RISK,
    id=".II",
    label="II",
    rests_on=["a22.upper.*", "a22.lower.rate", "a22.conclusion", *THEOREM_5],
    headline=True,
)

item3 = corollary.under(convex, many_samples, risk("I_convex", "convex")).claim(
    ITEM_III,
    id=".III",
    label="III",
    rests_on=["a23.eq31.rate", "a23.eq32.rate", "a23.conclusion", "theorem5.lower", "theorem5.upper"],
    erratum="the risk does not depend on kappa, but the exponent does unless gamma = 1",
    headline=True,
)
two_values = corollary.given(many_samples, "kappa1 >= 0", "kappa2 >= 0", fixed="kappa1, kappa2")
AGREEMENT = (
    "n^(-gamma/(d1*(gamma+kappa1)/(2*(kappa1+1)) + gamma)) ≈ n^(-gamma/(d1*(gamma+kappa2)/(2*(kappa2+1)) + gamma))"
)
two_values.consequence(
    AGREEMENT,
    of=[item3.at(kappa="kappa1"), item3.at(kappa="kappa2")],
    id=".III.consistent",
    says="III at two values of kappa",
    erratum="different values of kappa give different exponents unless gamma = 1",
)
two_values.given("gamma = 1").repairs.claim(AGREEMENT, id=".repair.consistent", mends="cor7.III.consistent")
