"""Lemma 11, S2: the Hellinger distance from b0 is at most a power of an Lp distance.

G(b) reaches to both sides of the graph of b0, so its slices are up to twice as long as the printed proof takes them
to be. The repairs at the end carry that factor through, and still arrive at S2.
"""

from proofcheck import Link, Result, ref

from .setting import labelled, one_boundary, regions, setting

notation = regions.given(
    let={
        "delta(u)": "|b0(u) - b(u)|",
        "t": "norm(b0 - b, gamma + kappa + 1, du)",
        "E": "gamma*(kappa + 1)/(gamma + kappa)",
        "s": "t^((kappa + 1)/(gamma + kappa))",
        "G1": "{x in G(b): delta(base(x)) < s}",
        "G2": "{x in G(b): delta(base(x))^(gamma + kappa) >= t^(kappa + 1)}",
    }
)
lemma = Result("Lemma 11", setting, one_boundary, notation, {"kappa": "kappa >= 0"})
with_labels = lemma.given(labelled)
small, large = lemma.given("gamma <= 1"), lemma.given("gamma >= 1")
exponents = lemma.under("gamma > 0", "kappa >= 0", let={"E": "gamma*(kappa + 1)/(gamma + kappa)"})
TWO_SIDES = "the slices of G(b) are up to 2*delta long, not delta"

lemma.definition("G(b) is a band on both sides of b0; Between(b1, b2) is b1 <= x_d < b2", id=".s2.eq16", label="(16)")
inclusion1 = lemma.claim(
    "for almost every x in Between(b, b0) under mu: x in G(b)",
    id=".s2.inclusion1",
    says="the inclusion holds up to a null set, which is all that (17) needs",
)
lemma.claim("Between(b, b0) subset G(b)", id=".s2.inclusion1.pointwise", erratum="it fails on the graph of b")
inclusion2 = lemma.claim("Between(b0, b) subset G(b)", id=".s2.inclusion2")

eq17 = with_labels.chain(
    "rho_H(p(b0), p(b))^2/2",
    Link("= norm(h(b0) - h(b), 2, mu)^2", using=ref("lemma11.s1.eq15").at(b1="b0", b2="b")),
    "= integral(x in Cube - Omega, h(b)(x)^2, mu) + integral(x in Omega, (1 - h(b)(x))^2, mu)",
    "= integral(x in Cube - Omega, h(b)(x), mu) + integral(x in Omega, 1 - h(b)(x), mu)",
    "= integral(x in {x in Cube - Omega: h(b)(x) = 1}, 1, mu) + integral(x in {x in Omega: h(b)(x) = 0}, 1, mu)",
    "= integral(x in Between(b, b0), 1, mu) + integral(x in Between(b0, b), 1, mu)",
    "= mu(Between(b, b0)) + mu(Between(b0, b))",
    Link("<= 2*mu(G(b))", rests_on=[inclusion1, inclusion2]),
    id=".s2.eq17",
    label="(17)",
)

exponent_le_one = exponents.claim("E <= 1", assume="gamma <= 1", id=".s2.exponent_le_one")
delta_le_one = lemma.claim("for all x in Cube: delta(base(x)) <= 1", id=".s2.delta_le_one")
norms = lemma.repairs.claim("norm(b0 - b, 1, du) <= t <= 1", id=".s2.norms", rests_on=delta_le_one)
eq18_links = small.chain(
    "mu(G(b))",
    "= integral(x in G(b), f(x), dx)",
    Link("<= M*norm(b0 - b, 1, du)", erratum=TWO_SIDES),
    Link("<= M*t", using=norms.link(1)),
    Link("<= M*t^E", using=[norms.link(2), exponent_le_one]),
    id=".s2.eq18",
    label="(18)",
)
eq18 = small.claim("mu(G(b)) <= M*t^E", id=".s2.eq18", label="(18)", erratum=TWO_SIDES, rests_on=eq18_links)

eq19 = large.claim("mu(G(b)) = mu(G1) + mu(G2)", id=".s2.eq19", label="(19)")

in_g1 = large.given(declare={"x": "G1"}).given(let={"z": "(base(x), b0(base(x)))"})
on_boundary = in_g1.claim("z in dOmega", id=".s2.z_on_boundary", says="by the convention on the boundary of Omega")
distance = in_g1.chain(
    "dist(x, dOmega)",
    Link("= inf(w in dOmega, dist(x, w))", definition=True),
    Link("<= dist(x, z)", rests_on=on_boundary),
    "= |b0(base(x)) - height(x)|",
    "<= delta(base(x))",
    "<= 1",
    id=".s2.dist",
)
in_tube = large.claim("G1 subset B(s)", id=".s2.g1_in_tube", rests_on=distance)

# C2 speaks of positive radii, and s is 0 when b = b0.
tubes = lemma.under(setting).repairs
null = tubes.claim("mu(B(0)) = 0", via="0 <= mu(B(0)) <= mu(B((mu(B(0))/(2*C))^(1/gamma)))", id=".s2.tube.null")
eq20 = large.chain(
    "mu(G1)",
    Link("<= mu(B(s))", using=in_tube),
    Link("<= C*t^E", using=null, split="s > 0"),
    id=".s2.eq20",
    label="(20)",
)

# The chain divides by t. The case t = 0 is `s2.degenerate` below.
apart = large.given("t > 0")
markov = apart.chain(
    "mu(G2)",
    "<= integral(x in G(b), delta(base(x))^(gamma + kappa), mu)/t^(kappa + 1)",
    "<= integral(x in G(b), M*delta(base(x))^(gamma + kappa), dx)/t^(kappa + 1)",
    Link("= M*integral(u in Base, delta(u)^(gamma + kappa + 1), du)/t^(kappa + 1)", erratum=TWO_SIDES),
    "= M*t^gamma",
    id=".s2.markov",
)
exponent_le_gamma = exponents.claim("gamma >= E", assume="gamma >= 1", id=".s2.exponent_le_gamma")
power = large.claim("M*t^gamma <= M*t^E", id=".s2.eq21.power", using=[norms.link(2), exponent_le_gamma])
eq21 = large.claim("mu(G2) <= M*t^E", id=".s2.eq21", label="(21)", erratum=TWO_SIDES, rests_on=[markov, power])
eq22_sum = large.deduction("mu(G(b)) <= (C + M)*t^E", premises=[eq19, eq20, eq21], id=".s2.eq22.sum")

mended = lemma.repairs
band = mended.chain(
    "mu(G(b))", "<= M*dx(G(b))", "<= 2*M*norm(b0 - b, 1, du)", id=".s2.repair.band", mends="lemma11.s2.eq18.link2"
)
degenerate = mended.claim("mu(G(b)) = 0", assume="t = 0", using=[band, norms.link(1)], id=".s2.degenerate")
mended18 = small.repairs.claim(
    "mu(G(b)) <= 2*M*t^E", id=".s2.repair.eq18", mends=eq18, using=[band, eq18_links.link(3), eq18_links.link(4)]
)
mended_markov = apart.repairs.claim(
    "integral(x in G(b), M*delta(base(x))^(gamma + kappa), dx)"
    " <= 2*M*integral(u in Base, delta(u)^(gamma + kappa + 1), du)",
    id=".s2.repair.markov",
    mends=markov.link(3),
)
apart21 = apart.repairs.claim(
    "mu(G2) <= 2*M*t^E",
    id=".s2.repair.eq21.apart",
    using=[markov.link(1), markov.link(2), mended_markov, markov.link(4), power],
)
mended21 = large.repairs.claim(
    "mu(G2) <= 2*M*t^E",
    id=".s2.repair.eq21",
    mends=eq21,
    using=[apart21, degenerate],
    via="mu(G2) <= mu(G(b))",
    split="t > 0",
)
mended22 = large.repairs.claim(
    "mu(G(b)) <= (C + 2*M)*t^E", id=".s2.repair.eq22", mends="lemma11.s2.eq22", using=[eq19, eq20, mended21]
)

eq22 = large.open_step(
    "mu(G(b)) <= (C + M)*t^E",
    reason="it is derived from (21), which is false; with C + 2*M it is proved",
    id=".s2.eq22",
    label="(22)",
    rests_on=[eq22_sum, eq19, eq20, eq21],
    effort=0.1,
)

final = with_labels.chain(
    "rho_H(p(b0), p(b))^2",
    Link("<= 4*mu(G(b))", using=eq17),
    Link(
        "<= 4*(C + M)*t^E",
        erratum=f"it fails for some gamma < 1: {TWO_SIDES}",
        rests_on=[eq18, eq22],
        example={
            "f": "function(x in Cube, ite(3/8 <= height(x) <= 5/8, 4, 0))",
            **{"b0": "1/2", "b": "5/8", "gamma": "1/2", "kappa": "0", "C": "3"},
        },
    ),
    id=".s2.final",
)
S2 = "rho_H(p(b0), p(b)) <= 2*sqrt(C + M)*t^(gamma*(kappa + 1)/(2*(gamma + kappa)))"
root = with_labels.deduction(S2, premises=["rho_H(p(b0), p(b))^2 <= 4*(C + M)*t^E"], id=".s2.final.sqrt")

mended_final = with_labels.repairs.chain(
    "rho_H(p(b0), p(b))^2",
    Link("<= 2*mu(G(b))", using=eq17.link(1), says="the two sets of (17) are disjoint"),
    Link("<= 2*(C + 2*M)*t^E", using=[mended18, mended22, degenerate], split=["gamma <= 1", "t > 0"]),
    "<= 4*(C + M)*t^E",
    id=".s2.repair.final",
    mends=final,
)
with_labels.claim(S2, id=".s2", label="S2", headline=True, using=mended_final, rests_on=[final, root])
