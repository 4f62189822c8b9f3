"""The paper's standing hypotheses and notation.

A point of [0,1]^d is a pair x = (x', x_d) with x' in [0,1]^d1. K is the class of boundaries, b0 is b_Omega, f is
the density of mu and M its bound. P is the measure on Lambda = [0,1]^d x {0,1}, which the paper prints as a bold mu.
"""

from proofcheck import Context

cube = Context(
    let={
        "Base": "cube(d1)",
        "Cube": "Base * [0, 1]",
        "du": "lebesgue on Base",
        "dx": "product(du, lebesgue on [0, 1])",
        "base(x)": "first(x)",
        "height(x)": "second(x)",
        "h(b)": "function(x in Cube, indicator(b(base(x)) <= height(x)))",
    }
)

boundaries = cube.given(declare={"K": "set of (Base -> real)", "b0": "Base -> real"}).given(
    {"c1.class": "for all b in K: continuous(b) and (for all u in Base: 0 <= b(u) <= 1)", "eq2": "b0 in K"},
    let={"Omega": "{x in Cube: h(b0)(x) = 1}", "dOmega": "{(u, b0(u)): u in Base}"},
    conventions={"boundary": "the boundary of Omega is read as the graph of b_Omega"},
)

setting = boundaries.given(declare={"f": "Cube -> real"}).given(
    {
        "setup.density": "f >= 0 a.e. under dx",
        "setup.probability": "integral(f, dx) = 1",
        "eq1.constant": "M > 0",
        "eq1": "f <= M a.e. under dx",
        "c2.constants": "C > 0 and gamma > 0",
        "c2": "for all eps > 0: mu(B(eps)) <= C*eps^gamma",
    },
    let={"mu": "density(f, dx)", "B(eps)": "{x in Cube: dist(x, dOmega) <= eps}"},
)

labelled = setting.given(
    {"setup.labels": "nu0 > 0 and nu1 > 0 and nu0 + nu1 = 1"},
    let={
        "Lambda": "Cube * {0, 1}",
        "nu(i)": "ite(i = 1, nu1, nu0)",
        "P": "product(mu, density(function(y in integer, nu(y)), counting on {0, 1}))",
        "p(b)": "function((x, y) in Lambda, ite(y = 1, h(b)(x)/nu1, (1 - h(b)(x))/nu0))",
        "P_K": "{p(b): b in K}",
        "Densities": "{q in Lambda -> [0, oo): integrable(q, P) and integral(q, P) = 1}",
        "rho_H(q1, q2)": "integral((sqrt(q1) - sqrt(q2))^2, P)^(1/2)",
        "rho_KL(q1, q2)": "integral(z in Lambda, ite(q1(z) = 0, 0, q1(z)*log(q1(z)/q2(z))), P)^(1/2)",
    },
    conventions={"product": "the measure on Lambda is the product of its marginals, and 0 < nu_0, nu_1 < 1"},
)

one_boundary = Context(declare={"b": "Base -> real"}).given({"b": "b in K"})
two_boundaries = Context(declare={"b1, b2": "Base -> real"}).given({"b1": "b1 in K", "b2": "b2 in K"})
"""These two go after `setting` or `labelled`."""

regions = Context(
    let={
        "G(b)": "{x in Cube: |b0(base(x)) - height(x)| < |b0(base(x)) - b(base(x))|}",
        "Between(lower, upper)": "{x in Cube: lower(base(x)) <= height(x) < upper(base(x))}",
    }
)

# An estimator of infinite risk cannot lower an infimum, so the infima run over the others.
risks = labelled.given(integer="n").given(
    {"setup.samples": "n >= 1"},
    let={
        "Samples": "sample of Lambda",
        "examples(b)": "iid(law(function(x in Cube, (x, h(b)(x))), mu), n)",
        "draws(q)": "iid(density(q, P), n)",
        "risk(A)": "sup(b in K, integral(S in Samples, norm(A(S) - h(b), 2, mu)^2, examples(b)))",
        "risk_H(A)": "sup(q in P_K, integral(S in Samples, rho_H(A(S), q)^2, draws(q)))",
        "L2": "{g in Cube -> real: norm(g, 2, dx) < oo}",
        "I": "inf(A in {A in Samples -> L2: risk(A) < oo}, risk(A))",
        "R": "inf(A in {A in Samples -> Densities: risk_H(A) < oo}, risk_H(A))",
    },
)
