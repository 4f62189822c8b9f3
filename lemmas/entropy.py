"""Sections 1.1 and 1.2: covering and packing entropies, and what is known of them for three classes.

Cov(K, rho, eps) and Pack(K, rho, eps) are the paper's V_{K,rho}(eps) and M_{K,rho}(eps).
"""

from proofcheck import Context, Link, Result

from .setting import cube

entropies = Context(
    let={"Cov(A, rho, r)": "log(covering(A, rho, r))", "Pack(A, rho, r)": "log(packing(A, rho, r))"},
    conventions={"entropy": "an inequality between entropies is claimed where its larger side is finite"},
)
norms = Context(
    let={
        "Functions": "Base -> real",
        "L(q)": "function((g1, g2) in Functions * Functions, norm(g1 - g2, q, du))",
        "L1": "function((g1, g2) in Functions * Functions, norm(g1 - g2, 1, du))",
        "Linf": "function((g1, g2) in Functions * Functions, sup(u in Base, |g1(u) - g2(u)|))",
    }
)
"""This goes after `cube`. The classes consist of continuous functions, so the sup is the essential one."""

section = Result("Section 1.1", entropies, declare={"K": "set of X", "rho": "X * X -> [0, oo)"})
section.definition("the covering entropy is the log of the least size of a net", id="eq4", label="(4)")
section.definition(
    "the packing entropy is the log of the largest size of a set whose distances all exceed eps",
    id="eq5",
    label="(5)",
    misprint="the two points must be distinct, or no set would qualify",
)
metric = section.given(
    {
        "nonempty": "exists x in X: x in K",
        "radius": "eps > 0",
        "metric.zero": "for all x in X: rho(x, x) = 0",
        "metric.positive": "for all x, y in X: implies(rho(x, y) = 0, x = y)",
        "metric.symmetric": "for all x, y in X: rho(x, y) = rho(y, x)",
        "metric.triangle": "for all x, y, z in X: rho(x, z) <= rho(x, y) + rho(y, z)",
    }
)
metric.chain(
    "Pack(K, rho, 2*eps)",
    Link("<= Cov(K, rho, eps)", assume="Cov(K, rho, eps) < oo"),
    Link("<= Pack(K, rho, eps)", assume="Pack(K, rho, eps) < oo"),
    id="eq6",
    label="(6)",
    headline=True,
)

section = Result("Section 1.2")
section.open_step(
    says="the Barron and the convex class are classes of boundaries, as in C1",
    reason="both contain negative constants; they would have to be cut down to continuous functions into [0, 1]",
    id="sec12.classes",
)
section.definition(
    "the Barron class: the constant term and the first Fourier moment are at most C", id="eq8", label="(8)"
)
section.definition(
    "the Hölder class of smoothness alpha",
    id="sec122.holder",
    misprint="the condition is printed for the derivatives of order i, where the top order k is meant",
)

classes = Context(cube, norms, entropies).given("d1 >= 1", integer="d1")

lemma2 = Result(
    "Lemma 2",
    classes,
    declare={"Barron": "set of Functions"},
    opaque={"Barron": "the Barron class (8) with constant C"},
    fixed="d1, Barron",
).given("0 < eps < 1")
lemma2.chain(
    "eps^(-2*d1/(2+d1))",
    Link("≲ Pack(Barron, L1, eps)", limit="eps -> 0+"),
    "<= Pack(Barron, Linf, eps)",
    Link("≲ eps^(-2*d1/(2+d1))*(1 + log(1/eps))", limit="eps -> 0+"),
    id="lemma2",
    cited="[15], Propositions 4.4 and 4.6",
    headline=True,
)
lemma2.open_step(
    "eps^(-2*d1/(2+d1)) ≲ Pack(Barron, L1, eps)",
    says="the first link holds on all of 0 < eps < 1, as printed",
    reason="a packing entropy is 0 beyond the diameter of the class, which is below 1 for a small constant C; "
    "the definition (8) is not encoded, so this is not confirmed",
    id="lemma2.link1.range",
)

Result(
    "Lemma 3",
    classes,
    declare={"Holder": "set of Functions"},
    opaque={"Holder": "the Hölder class of smoothness alpha"},
).given("alpha > 0", limit="eps -> 0+", fixed="d1, alpha, Holder").cited(
    "Cov(Holder, L1, eps) ≈ eps^(-d1/alpha) and Cov(Holder, Linf, eps) ≈ eps^(-d1/alpha)",
    source="[5]; [11], §9 and Theorem V",
    whole=True,
    headline=True,
)

Result(
    "Lemma 4",
    classes,
    declare={"Convex": "set of Functions"},
    opaque={"Convex": "the convex functions bounded by B"},
).given("p >= 1", limit="eps -> 0+", fixed="d1, p, Convex").cited(
    "Cov(Convex, L(p), eps) ≈ eps^(-d1/2)", source="[8], Theorems 3.1 and 3.3", headline=True
)
