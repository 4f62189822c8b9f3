"""A.2.2: the proof of Corollary 7 for Hölder continuous functions."""

from proofcheck import Context, Link, Result

from .corollary7 import ITEM_II
from .rates import entropy_bounds, eq11, holder, positive_sequences, radii, risk, samples, sequences

chosen = Context(let={"V_chosen(eps)": "(eps^2)^(-d1/(gamma*alpha))"})
part = Result("A.2.2", holder, chosen, id="a22", title="Hölder continuous functions")

entropies = part.given(
    radii,
    declare={"Cov": "real -> real"},
    opaque={"Cov": "the covering entropy of the Hölder class, in L^1 or in the sup norm"},
)
eq30 = entropies.chain(
    "Cov((eps/(4*c*sqrt(C + M)))^(2/gamma))",
    Link("≈ (eps/(4*c*sqrt(C + M)))^(-2*d1/(gamma*alpha))", cited="Lemma 3, for small eps", limit="eps -> 0+"),
    "≈ (eps^2)^(-d1/(gamma*alpha))",
    id=".eq30",
    label="(30)",
)
every_radius = part.open_step(
    says="(30) holds for all eps > 0",
    reason="it needs the entropy of the class itself at large radii, where one ball covers the class",
    id=".eq30.range",
)
part.open_step(
    says="with V and M as the right side of (30), hypothesis (12) holds",
    reason="V and M need different constants, and (12) is asked for every eps > 0",
    id=".choice",
    rests_on=[eq30, every_radius],
)

balanced = Context(holder, chosen, sequences).given(
    {"a22.choice.V": "V(eps_n) ≈ V_chosen(eps_n)", "a22.choice.W": "W(teps_n) ≈ V_chosen(teps_n)"}
)
rates = part.given(balanced)
balance = rates.claim("n*eps_n^2 = V(eps_n) ≈ (eps_n^2)^(-d1/(gamma*alpha))", whole=True, id=".balance")
upper = rates.chain(
    "I_holder",
    Link(
        "≲ eps_n^2",
        assume=risk("I_holder", "Hölder"),
        open="deciding it needs the minimax risk (3) of the class itself",
        rests_on=["theorem5.upper", "eq12", "a22.choice"],
    ),
    Link("≈ n^(-gamma*alpha/(gamma*alpha + d1))", rests_on=balance),
    id=".upper",
)
lower = part.given(samples, positive_sequences, entropy_bounds).chain(
    "(teps_n^2)^(-d1/(gamma*alpha))",
    Link("≈ W(teps_n)", assume=balanced),
    Link("≈ 4*n^(1 - gamma*alpha/(gamma*alpha + d1)) + 2*log(2)", assume=balanced, rests_on=upper.link(2)),
    Link("≲ n^(1 - gamma*alpha/(gamma*alpha + d1))", limit="n -> oo"),
    "= n^(d1/(gamma*alpha + d1))",
    id=".lower",
)
rate = rates.claim("teps_n^2 ≳ n^(-gamma*alpha/(gamma*alpha + d1))", id=".lower.rate", rests_on=lower)
rates.deduction(
    ITEM_II,
    premises=[upper.link(2), rate, eq11("I_holder")],
    id=".conclusion",
    says="the two bounds and (11) give Corollary 7 II",
    headline=True,
)
