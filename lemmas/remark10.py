"""Remark 10: p(b) is the density of a labelled example. S stands for the set that the paper calls M."""

from proofcheck import Link, Result

from .setting import labelled, one_boundary, risks

PRODUCT = "needs P to be the product of its marginals, which the paper does not state"

remark = Result("Remark 10", labelled, one_boundary, let={"A_b": "{x in Cube: b(base(x)) <= height(x)}"})
remark.definition("p(b) is h(b)/nu1 where y = 1, and (1 - h(b))/nu0 where y = 0", id="eq14", label="(14)")

remark.chain(
    "integral((x, y) in Lambda, p(b)(x, y), P)",
    Link("= nu0*integral(x in Cube, p(b)(x, 0), mu) + nu1*integral(x in Cube, p(b)(x, 1), mu)", says=PRODUCT),
    "= integral(x in Cube, 1 - h(b)(x), mu) + integral(x in Cube, h(b)(x), mu)",
    "= integral(x in Cube, 1, mu)",
    "= 1",
    id=".density",
    headline=True,
)

remark.claim("for all x in Cube: h(b)(x) = indicator(A_b)(x)", id=".indicator")

remark.given(declare={"S": "set of Lambda"}).chain(
    "P({(x, y) in Lambda: (x, h(b)(x)) in S})",
    "= integral((x, y) in Lambda, indicator(S)(x, h(b)(x)), P)",
    "= integral(x in Cube, indicator(S)(x, indicator(A_b)(x)), mu)",
    Link(
        "= integral(x in Cube - A_b, indicator(S)(x, 0), mu) + integral(x in A_b, indicator(S)(x, 1), mu)",
        misprint="the second integrand is printed with a stray argument (x)",
    ),
    "= integral(x in Cube, indicator(S)(x, 0)*(1 - h(b)(x)), mu) + integral(x in Cube, indicator(S)(x, 1)*h(b)(x), mu)",
    "= nu0*integral(x in Cube, indicator(S)(x, 0)*p(b)(x, 0), mu)"
    " + nu1*integral(x in Cube, indicator(S)(x, 1)*p(b)(x, 1), mu)",
    Link("= integral((x, y) in Lambda, indicator(S)(x, y)*p(b)(x, y), P)", says=PRODUCT),
    id=".law",
)

law = remark.claim(
    "law(function(x in Cube, (x, h(b)(x))), mu) = density(p(b), P)",
    id=".law",
    says="if x has the law mu, then (x, h(b)(x)) has the density p(b)",
    rests_on="remark10.law.link*",
    headline=True,
)

remark.given(risks).claim(
    "examples(b) = draws(p(b))",
    id=".iid",
    says="the labelled sample is independent, with the density p(b)",
    using=law,
    headline=True,
)
