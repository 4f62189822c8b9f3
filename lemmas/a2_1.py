"""A.2.1: the proof of Corollary 7 for Barron regular functions."""

from proofcheck import Context, Link, Result

from .corollary7 import ITEM_I
from .rates import entropy_bounds, eq11, exponents, positive_sequences, radii, samples, sequences

chosen = Context(
    let={
        "V_chosen(eps)": "(1 + log(eps^(-2/gamma)))*eps^(-4*d1/((2+d1)*gamma))",
        "W_chosen(eps)": "eps^(-4*d1/((2+d1)*gamma))",
    }
)
part = Result("A.2.1", exponents, chosen, id="a21", title="Barron regular functions")

entropies = part.given(
    radii,
    declare={"Pack_L1, Cov_sup": "real -> real"},
    opaque={
        "Pack_L1": "the packing entropy of the Barron class in L^1",
        "Cov_sup": "the covering entropy of the Barron class in the sup norm",
    },
)
entropies.chain(
    "Pack_L1((eps/2)^(2/gamma))",
    Link("≳ ((eps/2)^(2/gamma))^(-2*d1/(2+d1))", cited="Lemma 2, for small eps", limit="eps -> 0+"),
    "≳ eps^(-4*d1/((2+d1)*gamma))",
    id=".packing",
)
part.definition(
    "the radius (eps/(4*c*sqrt(C)))^(2/gamma) of the covering",
    misprint="(12) has sqrt(C + M) for sqrt(C); only the hidden constants change",
    id=".covering.radius",
)
entropies.given(limit="eps -> 0+").chain(
    "Cov_sup((eps/(4*c*sqrt(C)))^(2/gamma))",
    Link(
        "≲ ((eps/(4*c*sqrt(C)))^(2/gamma))^(-2*d1/(2+d1))*(1 + log((eps/(4*c*sqrt(C)))^(-2/gamma)))",
        cited="Lemma 2 and (6), for small eps",
    ),
    "≲ (1 + log(eps^(-2/gamma)))*eps^(-4*d1/((2+d1)*gamma))",
    id=".covering",
)

part.open_step(
    says="functions V and M of the chosen orders meet hypothesis (12)",
    reason="(12) is asked for every eps > 0, and the entropy bounds hold only for small eps",
    id=".choice",
    rests_on=["a21.packing.*", "a21.covering.link*", "a21.choice.nonnegative"],
)
nonnegative = part.given("eps > 0").claim(
    "V_chosen(eps) >= 0",
    id=".choice.nonnegative",
    says="Theorem 5 needs V >= 0 at every eps > 0",
    erratum="the logarithm falls below -1 once eps > exp(gamma/2)",
)
part.given(entropy_bounds, "eps > 0", "W(eps) ≈ W_chosen(eps)").claim(
    "W(eps) ≳ 2*log(2)", assume="eps ≲ (2*log(2))^(-(2+d1)*gamma/(4*d1))", id=".threshold"
)

balanced = Context(exponents, chosen, sequences).given(
    {"a21.choice.V": "V(eps_n) ≈ V_chosen(eps_n)", "a21.choice.W": "W(teps_n) ≈ W_chosen(teps_n)"}
)
rates = part.given(balanced)
eq26 = rates.chain(
    "n*eps_n^2",
    "≈ V(eps_n)",
    "≈ (1 + log((eps_n^2)^(-1/gamma)))*(eps_n^2)^(-2*d1/((2+d1)*gamma))",
    "≈ (teps_n^2)^(-2*d1/((2+d1)*gamma)) - 2*log(2)",
    id=".eq26",
    label="(26)",
)
eq27 = rates.claim(
    "n ≈ (1 + log((eps_n^2)^(-1/gamma)))*(eps_n^2)^(-2*d1/((2+d1)*gamma) - 1)",
    id=".eq27",
    label="(27)",
    rests_on=[eq26.link(1), eq26.link(2)],
)
steps = rates.chain(
    "(eps_n^2)^(-1/gamma)",
    "≲ (teps_n^2)^(-1/gamma)",
    Link("≲ (teps_n^2)^(-2*d1/((2+d1)*gamma))", erratum="it needs 2*d1/(2+d1) >= 1, which fails for d1 = 1"),
    "≈ n*eps_n^2 + 2*log(2)",
    "≲ n",
    id=".logchain",
    rests_on=eq26,
)
ends = rates.claim(
    "(eps_n^2)^(-1/gamma) ≲ n",
    id=".logchain",
    says="the two ends of the chain",
    rests_on=steps,
    erratum="it fails for d1 = 1 and gamma < 1/3",
    example={"d1": "1", "gamma": "1/6"},
)
exponent = part.claim("2*d1/((2+d1)*gamma) + 1 = (2*d1 + (2+d1)*gamma)/((2+d1)*gamma)", id=".n_bound.exponent")
n_bound = rates.claim(
    "n ≲ (1 + log(n))*(eps_n^2)^(-(2*d1 + (2+d1)*gamma)/((2+d1)*gamma))",
    id=".n_bound",
    rests_on=[eq27, ends, exponent],
)
eq28 = rates.claim(
    "eps_n^2 ≲ (n^(-1)*(1 + log(n)))^(gamma/(2*d1/(2+d1) + gamma))", id=".eq28", label="(28)", rests_on=n_bound
)

# The equalities of these two chains hold for every n, so only the other links are given the limit.
every_n = part.given(samples, positive_sequences)
lower = every_n.chain(
    "(teps_n^2)^(-2*d1/((2+d1)*gamma))",
    Link("≈ n*eps_n^2 + 2*log(2)", assume=balanced, rests_on=eq26),
    Link("≲ n*(n^(-1)*(1 + log(n)))^(gamma/(2*d1/(2+d1) + gamma)) + 2*log(2)", assume=balanced, rests_on=eq28),
    "= n^(-gamma/(2*d1/(2+d1) + gamma))"
    "*(n*(1 + log(n))^(gamma/(2*d1/(2+d1) + gamma)) + (2*log(2))*n^(gamma/(2*d1/(2+d1) + gamma)))",
    Link("≲ n^(-gamma/(2*d1/(2+d1) + gamma) + 1)*(1 + log(n))^(gamma/(2*d1/(2+d1) + gamma))", limit="n -> oo"),
    id=".lower",
)
eq29 = every_n.chain(
    "teps_n^2",
    Link(
        "≳ n^((-(2+d1)*gamma/(2*d1))*((2*d1/(2+d1))/(2*d1/(2+d1) + gamma)))"
        "*(1 + log(n))^((-(2+d1)*gamma/(2*d1))*(gamma/(2*d1/(2+d1) + gamma)))",
        assume=balanced,
        rests_on=lower,
    ),
    "= (n^(-1)*(1 + log(n))^(-(2+d1)*gamma/(2*d1)))^(gamma/(2*d1/(2+d1) + gamma))",
    id=".eq29",
    label="(29)",
)
rates.deduction(
    ITEM_I,
    premises=[eq28, eq29, eq11("I_barron")],
    id=".conclusion",
    says="(28), (29) and (11) give Corollary 7 I",
    headline=True,
)

mended = rates.repairs
mended.claim(
    "(teps_n^2)^(-1/gamma) ≲ (teps_n^2)^(-2*d1/((2+d1)*gamma))",
    assume="d1 >= 2",
    id=".repair.logchain.link2",
    mends=steps.link(2),
)
power = mended.claim("(eps_n^2)^(-2*d1/((2+d1)*gamma) - 1) ≲ n", id=".repair.power", rests_on=eq27)
mended.claim(
    "1 + log((eps_n^2)^(-1/gamma)) ≲ 1 + log(n)",
    id=".repair.logchain",
    says="all that the next step takes from the chain, for every d1",
    rests_on=power,
    mends=ends,
)
part.given("0 < eps <= exp(gamma/2)").repairs.claim("V_chosen(eps) >= 0", id=".repair.nonnegative", mends=nonnegative)
