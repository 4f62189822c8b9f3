"""A.2.3: the proof of Corollary 7 for convex functions."""

from proofcheck import Context, Link, Result

from .corollary7 import ITEM_III
from .rates import convex, eq11, positive_sequences, sequences

chosen = Context(let={"V_chosen(eps)": "eps^(-d1*(gamma+kappa)/(gamma*(kappa+1)))"})
part = Result("A.2.3", convex, chosen, id="a23", title="convex functions")

entropies = part.given(
    "eps > 0",
    limit="eps -> 0+",
    declare={"Cov, Pack": "real -> real"},
    opaque={
        "Cov": "the covering entropy of the convex class in L^p",
        "Pack": "the packing entropy of the convex class in L^p",
    },
)
entropies.chain(
    "eps^(-d1*(gamma+kappa)/(gamma*(kappa+1)))",
    Link("≈ Cov(eps^(2*(gamma+kappa)/(gamma*(kappa+1))))", cited="Lemma 4"),
    Link(
        "<= Pack(eps^(2*(gamma+kappa)/(gamma*(kappa+1))))",
        open="it is (6) for the convex class, whose entropies are not encoded",
        rests_on="eq6.link2",
    ),
    id=".entropy",
)
part.given("eps > 0").claim(
    "(eps^(2*(gamma+kappa)/(gamma*(kappa+1))))^(-d1/2) = eps^(-d1*(gamma+kappa)/(gamma*(kappa+1)))",
    id=".entropy.exponent",
    says="the bound of Lemma 4 at this radius",
)
part.open_step(
    says="functions V and M of the chosen order meet hypothesis (9)",
    reason="(9) is asked for every eps > 0, and the entropy bounds hold only for small eps",
    id=".choice",
    rests_on="a23.entropy.*",
)

balanced = Context(convex, chosen, sequences).given(
    {"a23.choice.V": "V(eps_n) ≈ V_chosen(eps_n)", "a23.choice.W": "W(teps_n) ≈ V_chosen(teps_n)"}
)
rates = part.given(balanced)
eq31 = part.given(positive_sequences, integer="n").chain(
    "(eps_n^2)^((d1*(gamma+kappa) + 2*gamma*(kappa+1))/(2*gamma*(kappa+1)))",
    "= eps_n^(2 + d1*(gamma+kappa)/(gamma*(kappa+1)))",
    Link("≈ n^(-1)", assume=balanced),
    id=".eq31",
    label="(31)",
)
upper = rates.claim(
    "eps_n^2 ≈ n^(-gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma))", id=".eq31.rate", label="(31)", rests_on=eq31
)
lower = rates.chain(
    "teps_n^(-d1*(gamma+kappa)/(gamma*(kappa+1)))",
    "≈ W(teps_n)",
    "= 4*n*eps_n^2 + 2*log(2)",
    Link("≈ 4*n^(1 - gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma)) + 2*log(2)", rests_on=upper),
    id=".lower",
)
exponent = part.claim(
    "1 - gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma) = 1/(1 + 2*gamma*(kappa+1)/(d1*(gamma+kappa)))",
    id=".eq32.exponent",
)
eq32 = rates.claim(
    "teps_n^(-d1*(gamma+kappa)/(gamma*(kappa+1))) ≲ n^(1/(1 + 2*gamma*(kappa+1)/(d1*(gamma+kappa))))",
    id=".eq32.link1",
    label="(32)",
    rests_on=[lower, exponent],
)
rate = rates.claim(
    "teps_n^2 ≳ n^(-1/(d1*(gamma+kappa)/(2*gamma*(kappa+1)) + 1))", id=".eq32.rate", label="(32)", rests_on=eq32
)
part.claim(
    "1/(d1*(gamma+kappa)/(2*gamma*(kappa+1)) + 1) = gamma/(d1*(gamma+kappa)/(2*(kappa+1)) + gamma)",
    id=".exponents_agree",
    says="(31) and (32) have the same exponent",
)
rates.deduction(
    ITEM_III,
    premises=[upper, rate, eq11("I_convex")],
    id=".conclusion",
    says="(31), (32) and (11) give Corollary 7 III",
    headline=True,
)
