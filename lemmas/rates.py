"""What Corollary 7 and the three parts of its proof share.

eps_n and teps_n are the two sequences of (10), the second being the one with a tilde. V and W are the functions V and
M of Theorem 5, and M is the bound on the density.
"""

from proofcheck import Context

exponents = Context("gamma > 0", "d1 >= 1", integer="d1", fixed="gamma, d1")
holder = exponents.given("alpha > 0", fixed="alpha")
convex = exponents.given("kappa >= 0", fixed="kappa")

radii = Context("eps > 0", "c > 1", "C > 0", "M > 0", fixed="c, C, M")
entropy_bounds = Context(declare={"V, W": "real -> real"})
samples = Context("n >= 1", integer="n")
many_samples = samples.given(limit="n -> oo")

positive_sequences = Context("eps_n > 0", "teps_n > 0")
sequences = Context(many_samples, positive_sequences, entropy_bounds).given(
    {"eq10": "n*eps_n^2 = V(eps_n) = (W(teps_n) - 2*log(2))/4"}
)
"""Each part of the proof adds its choice of V and W, taken at these two sequences."""

THEOREM_5 = ["theorem5.lower", "theorem5.upper", "eq12"]


def risk(name: str, of: str) -> Context:
    return Context(opaque={name: f"the minimax risk (3) of the {of} class"})


def eq11(name: str) -> str:
    return f"(teps_n/8)^2 <= {name} <= (2*eps_n)^2"
