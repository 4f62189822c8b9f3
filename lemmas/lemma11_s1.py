"""Lemma 11, S1: the minimax risks in L2(mu) and in the Hellinger distance agree up to constants.

An estimator with values in the class is written through the boundary J(S) that it picks: it is h(J(S)) as a
classifier and p(J(S)) as a density. I_proper and R_proper are I and R over such estimators.
"""

from proofcheck import Link, Result

from .setting import labelled, one_boundary, risks, two_boundaries

lemma = Result("Lemma 11", labelled)

pointwise = lemma.given(one_boundary, declare={"x": "Cube", "i": "{0, 1}"})
pointwise.claim("p(b)(x, i)^2 = p(b)(x, i)/nu(i)", id=".s1.square")
pointwise.claim("sqrt(p(b)(x, i)) = p(b)(x, i)*sqrt(nu(i))", id=".s1.sqrt")

pair = lemma.given(two_boundaries)
at_x = pair.given(declare={"x": "Cube"})
at_x.claim("p(b1)(x, 1) - p(b2)(x, 1) = (h(b1)(x) - h(b2)(x))/nu1", id=".s1.diff1")
at_x.claim("p(b1)(x, 0) - p(b2)(x, 0) = (h(b2)(x) - h(b1)(x))/nu0", id=".s1.diff0")

hellinger = pair.chain(
    "rho_H(p(b1), p(b2))^2",
    Link("= integral(z in Lambda, (sqrt(p(b1)(z)) - sqrt(p(b2)(z)))^2, P)", definition=True),
    "= integral(z in Cube * {1}, (sqrt(p(b1)(z)) - sqrt(p(b2)(z)))^2, P)"
    " + integral(z in Cube * {0}, (sqrt(p(b1)(z)) - sqrt(p(b2)(z)))^2, P)",
    "= nu1^2*integral(x in Cube, (p(b1)(x, 1) - p(b2)(x, 1))^2, mu)"
    " + nu0^2*integral(x in Cube, (p(b1)(x, 0) - p(b2)(x, 0))^2, mu)",
    "= 2*norm(h(b1) - h(b2), 2, mu)^2",
    id=".s1.hellinger",
)
eq15 = pair.claim(
    "rho_H(p(b1), p(b2))^2 = 2*norm(h(b1) - h(b2), 2, mu)^2", id=".s1.eq15", label="(15)", using=hellinger
)

minimax = lemma.given(risks).given(
    let={
        "classifier(J)": "function(S in Samples, h(J(S)))",
        "likelihood(J)": "function(S in Samples, p(J(S)))",
        "always_b0": "function(S in Samples, b0)",
        "I_proper": "inf(J in Samples -> K, risk(classifier(J)))",
        "R_proper": "inf(J in Samples -> K, risk_H(likelihood(J)))",
    }
)
OVER_ESTIMATORS = "the inf is printed over the densities of the class; the estimators with values there are meant"

for_all = minimax.repairs
all_pairs = for_all.claim(
    "for all b1, b2 in K: rho_H(p(b1), p(b2))^2 = 2*norm(h(b1) - h(b2), 2, mu)^2", id=".s1.eq15.all", rests_on=eq15
)
all_laws = for_all.claim("for all b in K: examples(b) = draws(p(b))", id=".s1.iid.all", rests_on="remark10.iid")
same_risk = for_all.claim(
    "for all J in Samples -> K: risk_H(likelihood(J)) = 2*risk(classifier(J))",
    id=".s1.same_risk",
    using=[all_pairs, all_laws],
)

proper = minimax.chain(
    "2*I_proper",
    Link("= inf(J in Samples -> K, risk_H(likelihood(J)))", using=same_risk),
    Link("= R_proper", misprint=OVER_ESTIMATORS, using="lemma11.s1.proper.link1"),
    id=".s1.proper",
)
inclusion = minimax.claim(
    "for all J in Samples -> K: likelihood(J) in Samples -> Densities",
    id=".s1.inclusion",
    misprint="printed with the class of densities on the left; the estimators with values in it are meant",
)
likelihoods = for_all.claim(
    "for all J in Samples -> K: risk_H(likelihood(J)) >= R", id=".s1.likelihoods", using=[same_risk, inclusion]
)
classifiers = for_all.claim("for all J in Samples -> K: risk(classifier(J)) >= I", id=".s1.classifiers")
lower = minimax.chain(
    "R",
    Link("<= 2*I_proper", using=[same_risk, likelihoods], via="risk_H(likelihood(always_b0)) >= R"),
    Link("<= 8*I", cited="the proof of [15], Lemma 3.3, with mu for Lebesgue measure", effort=0.1),
    id=".s1.lower",
)
upper = minimax.chain(
    "2*I",
    Link("<= 2*I_proper", using=classifiers, via="risk(classifier(always_b0)) >= I"),
    Link("= R_proper", misprint=OVER_ESTIMATORS, using=proper),
    Link("<= 4*R", cited="the proof of [15], Lemma 3.3, by analogy", effort=0.1),
    id=".s1.upper",
)
conclusion = minimax.deduction("R/8 <= I <= 2*R", premises=[lower, upper], id=".s1.conclusion")
minimax.claim(
    "R/8 <= I <= 2*R",
    whole=True,
    id=".s1",
    label="S1",
    headline=True,
    using=[lower, upper],
    rests_on=[lower, upper, conclusion, "remark10.density.*"],
)
