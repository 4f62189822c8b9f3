"""Theorem 5, and its proof from Lemmas 9 and 11.

A step that mentions neither V nor W is made under the standing hypotheses of Section 1, as Lemma 11 is.
"""

from proofcheck import Context, Link, Result, ref

from .entropy import entropies, norms
from .lemma9 import divergences, majorants
from .setting import labelled, one_boundary, risks, two_boundaries

constants = Context({"kappa": "kappa >= 0", "c": "c > 1"})
standing = Context(labelled, norms, entropies, divergences, constants).given(
    let={"Lp": "L(gamma+kappa+1)", "power": "2*(gamma+kappa)/(gamma*(kappa+1))"}
)
eq9 = majorants.given(
    {
        "eq9.covering": "for all eps > 0: Cov(K, Lp, (eps/(4*c*sqrt(C+M)))^power) <= V(eps)",
        "eq9.packing": "for all eps > 0: Pack(K, L1, (eps/2)^power) >= W(eps)",
    }
)
sequences = Context({"sequences": "eps_n > 0 and teps_n > 0"})
eq10 = sequences.given({"eq10": "n*eps_n^2 = V(eps_n) = (W(teps_n) - 2*log(2))/4"})

HYPOTHESES = ["theorem5.items134", "theorem5.items25", "theorem5.finite"]
"""The steps that supply the hypotheses of Lemma 9."""

theorem = Result("Theorem 5", standing)
theorem.definition(
    "V bounds a covering entropy of the class from above, W a packing entropy from below", id="eq9", label="(9)"
)
theorem.definition("the two sequences balance n*eps^2 against V and W", id="eq10", label="(10)")
theorem.given(risks, eq9, eq10).chain(
    "(teps_n/8)^2",
    Link(
        "<= I",
        id=".lower",
        open="the printed proof needs items 1 and 3 of Lemma 9, which (9) does not give",
        rests_on=["theorem5.combine.lower", *HYPOTHESES, "eq13.link1", "lemma11.s1"],
    ),
    Link(
        "<= (2*eps_n)^2",
        id=".upper",
        open="the printed proof needs item 1 of Lemma 9, which rests on (23) and (24)",
        rests_on=["theorem5.combine.upper", *HYPOTHESES, "eq13.link2", "lemma11.s1"],
    ),
    id=".eq11",
    label="(11)",
    headline=True,
)

proof = theorem.given({"radius": "eps > 0"})

# Covering: from S2 to item 1 of Lemma 9.
proof.given(one_boundary, let={"t": "norm(b0 - b, gamma+kappa+1, du)"}).claim(
    "implies(t < (eps/(2*sqrt(C+M)))^power, rho_H(p(b0), p(b)) < eps)",
    via="implies(t < (eps/(2*sqrt(C+M)))^power, 2*sqrt(C+M)*t^(gamma*(kappa+1)/(2*(gamma+kappa))) < eps)",
    id=".s2_radius",
    using="lemma11.s2",
)
# The margin condition holds at b0, away from the mass, and says nothing about the two boundaries that lie in it.
far_from_the_margin = {
    "f": "function(x in Cube, ite(height(x) >= 1/2, 2, 0))",
    "b0": "0",
    "K": "{0, 3/4, 3/4 + 1/2^16}",
    "gamma": "2",
    "kappa": "2",
    "C": "4",
    "M": "2",
}
proof.claim(
    "Cov(P_K, H, eps) <= Cov(K, Lp, (eps/(2*sqrt(C+M)))^power)",
    id=".eq23",
    label="(23)",
    erratum="a net must come close to every boundary, and S2 bounds only the distances from b_Omega",
    rests_on="theorem5.s2_radius",
    example={**far_from_the_margin, "eps": "1/500"},
)
proof.open_step(
    "Cov(P_K, KL, 2*c*eps) <= Cov(P_K, H, eps)",
    assume="eps < 1/2",
    reason="credited to [15], for an absolute constant c; as quoted it seems to lack a factor sqrt(log(1/eps)), "
    "which only a very large class would show",
    id=".kl_vs_hellinger",
)
proof.chain(
    "Cov(P_K, KL, eps)",
    Link(
        "<= Cov(P_K, H, eps/(2*c))",
        open="it is the comparison credited to [15], used also outside its range",
        rests_on="theorem5.kl_vs_hellinger",
    ),
    Link(
        "<= Cov(K, Lp, (eps/(4*c*sqrt(C+M)))^power)",
        erratum="it is (23) at eps/(2*c)",
        rests_on=["theorem5.eq23", "theorem5.eq24.radius"],
        example={**far_from_the_margin, "c": "2", "eps": "1/125"},
    ),
    id=".eq24",
    label="(24)",
)
proof.claim("((eps/(2*c))/(2*sqrt(C+M)))^power = (eps/(4*c*sqrt(C+M)))^power", id=".eq24.radius")

# Packing: from S3 to item 3 of Lemma 9.
apart = proof.given(two_boundaries, {"distinct": "b1 != b2"})
S3_RADIUS = "implies(norm(b1 - b2, 1, du) > (eps/2)^power, rho_H(p(b1), p(b2)) > eps)"
apart.deduction(S3_RADIUS, premises=[ref("lemma11.s3")], id=".s3_radius.deduction")
apart.claim(
    S3_RADIUS,
    id=".s3_radius",
    erratum="it needs S3",
    misprint="the Hellinger distance is printed for b_Omega and b, where b_1 and b_2 are meant",
    rests_on=["theorem5.s3_radius.deduction", "lemma11.s3"],
    example={"b1": "1/4", "b2": "1/2", "eps": "3/4"},
)
proof.claim(
    "Pack(K, L1, (eps/2)^power) <= Pack(P_K, H, eps)",
    id=".eq25",
    label="(25)",
    erratum="boundaries that are far apart may give densities that are close",
    rests_on="theorem5.s3_radius",
)
proof.given(eq9).claim(
    "Cov(P_K, KL, eps) <= V(eps) and W(eps) <= Pack(P_K, H, eps)",
    whole=True,
    says="(9) gives items 1 and 3 of Lemma 9",
    id=".items134",
    erratum="item 3 fails where no mass lies between the boundaries",
    rests_on=["theorem5.eq24.link1", "theorem5.eq24.link2", "theorem5.eq25"],
    example={
        "f": "function(x in Cube, ite(height(x) >= 1/2, 2, 0))",
        "K": "{0, 1/8, 1/4, 3/8, 1/2}",
        "V": "2",
        "W": "function(r in real, ite(r < 1/2, 3/2, 0))",
        "gamma": "1",
        "kappa": "0",
        "b0": "0",
        "C": "1",
        "M": "3",
        "c": "2",
        "eps": "1/4",
    },
)

# The packing entropy is finite.
bounded = proof.given(fixed="K, f, b0, C, M, gamma, kappa, c")
bounded.chain(
    "Pack(P_K, H, eps)",
    Link(
        "≲ Cov(P_K, H, eps)", id=".finite.link1", erratum="(6) has half the radius on the right", rests_on="eq6.link1"
    ),
    Link(
        "≲ Cov(K, Lp, eps^power)",
        id=".finite.link2",
        erratum="a constant cannot be taken out of the radius of an entropy",
        rests_on="theorem5.eq23",
        example={"f": "function(x in Cube, ite(3/8 <= height(x) <= 5/8, 4, 0))", "K": "{3/8, 5/8}", "eps": "1/2"},
    ),
    id=".finiteness",
)
bounded.given(eq9).claim(
    "Cov(K, Lp, eps^power) ≲ V(eps)",
    id=".finite.link3",
    via=["integral(f, dx) <= M", "M >= 1", "(eps/(4*c*sqrt(C+M)))^power <= eps^power"],
)
theorem.definition("V(eps) < oo, by (9)", id=".finite.link4")
proof.given(eq9).open_step(
    "Pack(P_K, H, eps) < oo",
    reason="two links of its printed proof are false; bounding the Hellinger distance by the L1 distance would mend it",
    id=".finite",
    rests_on="theorem5.finite.link*",
)

# Lemma 9, and back to the classifiers.
theorem.under(sequences, "n >= 1", integer="n", declare={"V, W": "real -> real"}).claim(
    "iff(n*eps_n^2 = V(eps_n) = (W(teps_n) - 2*log(2))/4, eps_n^2 = V(eps_n)/n and W(teps_n) = 4*n*eps_n^2 + 2*log(2))",
    says="(10) is items 2 and 5 of Lemma 9",
    id=".items25",
)
conclusion = theorem.under(risks, sequences)
conclusion.deduction("(teps_n/8)^2 <= I", premises=["teps_n^2/8 <= R", "R/8 <= I"], id=".combine.lower")
conclusion.deduction("I <= (2*eps_n)^2", premises=["R <= 2*eps_n^2", "I <= 2*R"], id=".combine.upper")
theorem.definition(
    "the proof ends with the conclusion of the theorem", id=".final_reference", misprint="it is called (13), for (11)"
)
