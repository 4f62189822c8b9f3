"""Lemma 9: the minimax Hellinger risk of a class of densities, from its entropies.

Q is the class, V and W are the paper's functions V and M, and eps_n and teps_n are the terms of the two sequences.
"""

from proofcheck import Context, Result

from .entropy import entropies
from .setting import risks

divergences = Context(
    let={
        "Likelihoods": "Lambda -> real",
        "H": "function((q1, q2) in Likelihoods * Likelihoods, rho_H(q1, q2))",
        "KL": "function((q1, q2) in Likelihoods * Likelihoods, rho_KL(q1, q2))",
    }
)
"""This goes after `labelled`."""

majorants = Context(
    declare={"V, W": "(0, oo) -> [0, oo)"},
    let={
        "falls(F)": "for all r > 0: for all s > r: F(s) <= F(r)",
        "right_continuous(F)": "for all r > 0: for all a > 0: exists s > r: F(r) - F(s) < a",
    },
).given(
    {
        "majorants.monotone": "falls(V) and falls(W)",
        "majorants.continuous": "right_continuous(V) and right_continuous(W)",
        "majorants.large": "exists r > 0: for all eps in (0, r): W(eps) > 2*log(2)",
    }
)

lemma = Result("Lemma 9", risks, entropies, divergences, majorants, declare={"Q": "set of Likelihoods"}).given(
    {
        "lemma9.class": "Q subset Densities and (exists q in Likelihoods: q in Q)",
        "lemma9.item1": "for all eps > 0: Cov(Q, KL, eps) <= V(eps)",
        "lemma9.item2": "eps_n > 0 and eps_n^2 = V(eps_n)/n",
        "lemma9.item3": "for all eps > 0: W(eps) <= Pack(Q, H, eps)",
        "lemma9.item5": "teps_n > 0 and W(teps_n) = 4*n*eps_n^2 + 2*log(2)",
    },
    let={
        "risk_Q(A)": "sup(q in Q, integral(S in Samples, rho_H(A(S), q)^2, draws(q)))",
        "R_Q": "inf(A in {A in Samples -> Densities: risk_Q(A) < oo}, risk_Q(A))",
    },
)
lemma.cited(
    "teps_n^2/8 <= R_Q <= 2*eps_n^2",
    source="[15], Theorem 3.11; [18], Theorems 1 and 2",
    id="eq13",
    label="(13)",
    headline=True,
)
