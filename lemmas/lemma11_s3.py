"""Lemma 11, S3: the Hellinger distance is at least a power of the L1 distance.

(1) and C2 bound mass only from above, so no such bound follows from them. The repairs assume one from below.
"""

from proofcheck import Link, Result

from .setting import labelled, regions, two_boundaries

lemma = Result("Lemma 11", labelled, two_boundaries, regions, {"kappa": "kappa >= 0"}).given(
    let={
        "l": "norm(b1 - b2, 1, du)",
        "E": "gamma*(kappa + 1)/(gamma + kappa)",
        "tau": "l^(kappa*(gamma - 1)/(gamma + kappa))",
        "D": "Between(b1, b2) union Between(b2, b1)",
    }
)
distinct = lemma.given({"distinct": "b1 != b2"})
apart = distinct.repairs.claim("l > 0", id=".s3.apart", says="distinct continuous boundaries are apart in L1")

chain = distinct.chain(
    "rho_H(p(b1), p(b2))^2/2",
    Link("= norm(h(b1) - h(b2), 2, mu)^2", using="lemma11.s1.eq15"),
    Link(
        "= integral(x in {x in Cube: h(b1)(x) != h(b2)(x)}, 1, mu)",
        misprint="h is printed with the first d1 coordinates of x as its argument",
    ),
    "= integral(x in D, 1, mu)",
    "= integral(x in Cube, indicator(D)(x)*f(x), dx)",
    Link(">= integral(x in {x in Cube: f(x) >= tau}, indicator(D)(x)*f(x), dx)", using=apart),
    Link(
        ">= tau*integral(x in D, 1, dx)",
        erratum="it drops the restriction to where f >= tau",
        example={"b1": "1/2", "b2": "1/4", "b0": "1", "gamma": "1/2", "kappa": "1"},
    ),
    Link("= 2*tau*integral(u in Base, |b1(u) - b2(u)|, du)", erratum="the volume of D is l, not 2*l"),
    Link("= 2*l^E", using=apart),
    id=".s3",
)
S3 = "rho_H(p(b1), p(b2)) >= 2*l^(gamma*(kappa + 1)/(2*(gamma + kappa)))"
root = lemma.deduction(S3, premises=["rho_H(p(b1), p(b2))^2/2 >= 2*l^E"], id=".s3.sqrt")
statement = lemma.claim(
    S3,
    id=".s3",
    label="S3",
    headline=True,
    erratum="mu may put little or no mass between the two graphs",
    rests_on=[chain, root],
)

mended = lemma.repairs
mass = mended.claim("rho_H(p(b1), p(b2))^2 = 2*mu(D)", using="lemma11.s1.eq15", id=".s3.repair.mass")
volume = mended.claim("dx(D) = l", id=".s3.repair.volume", mends=chain.link(7))
mended.claim(
    "rho_H(p(b1), p(b2))^2 >= 2*m*l",
    assume={"floor": "f >= m a.e. under dx"},
    using=[mass, volume],
    via="mu(D) >= m*dx(D)",
    id=".s3.repair.bounded_below",
    mends=statement,
)

# For gamma > 1, C2 forces the density to vanish at the boundary. This is the matching lower bound.
graded = mended.given(
    {"floor": "for almost every x in Cube under dx: f(x) >= m*|height(x) - b0(base(x))|^(gamma - 1)"},
    "m > 0",
    "gamma > 1",
    let={"gap(u)": "|b1(u) - b2(u)|", "Far": "{x in D: |height(x) - b0(base(x))| >= gap(base(x))/4}"},
)
steps = graded.chain(
    "mu(D)",
    Link(
        ">= m*integral(x in Far, (gap(base(x))/4)^(gamma - 1), dx)",
        via="for almost every x in Far under dx: f(x) >= m*(gap(base(x))/4)^(gamma - 1)",
    ),
    ">= m/2*integral(u in Base, gap(u)*(gap(u)/4)^(gamma - 1), du)",
    "= m*2^(1 - 2*gamma)*integral(u in Base, gap(u)^gamma, du)",
    ">= m*2^(1 - 2*gamma)*l^gamma",
    id=".s3.repair.steps",
)
graded.claim(
    "rho_H(p(b1), p(b2))^2 >= m*4^(1 - gamma)*l^gamma", using=[mass, steps], id=".s3.repair.graded", mends=statement
)
