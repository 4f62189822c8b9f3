"""The inequalities of Cauchy and Schwarz, Hölder, Minkowski and Jensen."""

from proofcheck.kernel.measure.laws import Law, finite, integrands, law, total_mass
from proofcheck.kernel.replay import number
from proofcheck.terms import ONE, Term, conj, eq, make


@law
def cauchy_schwarz(mixed: Term, left: Term, right: Term) -> Law:
    """If k^2 <= f*g, and f and g are not negative, the same holds of their integrals."""
    x, measure, (k, f, g) = integrands([mixed, left, right])
    return Law(
        [finite(left, right), make("almost", x, measure, conj(f >= 0, g >= 0, k**2 <= f * g))],
        conj(finite(mixed), left >= 0, right >= 0, mixed**2 <= left * right),
    )


@law
def holder(mixed: Term, left: Term, right: Term, weight: Term) -> Law:
    """If |k| is at most a weighted geometric mean of f and g, the same holds of their integrals."""
    x, measure, (k, f, g) = integrands([mixed, left, right], number(weight))

    def below_mean(size: Term, one: Term, other: Term) -> Term:
        mean = one**weight if other is ONE else one**weight * other ** (1 - weight)
        return conj(one >= 0, other >= 0, make("abs", size) <= mean)

    return Law(
        [weight > 0, weight < 1, finite(left, right), make("almost", x, measure, below_mean(k, f, g))],
        conj(finite(mixed), below_mean(mixed, left, right)),
    )


@law
def minkowski(whole: Term, left: Term, right: Term, exponent: Term) -> Law:
    """For p >= 1, if the p-th root of k is at most the sum of those of f and g, the same holds of their integrals."""
    x, measure, bodies = integrands([whole, left, right], number(exponent))

    def triangle(*powers: Term) -> Term:
        k, f, g = (each ** (1 / exponent) for each in powers)
        return conj(*(each >= 0 for each in powers), k <= f + g)

    return Law(
        [exponent >= 1, finite(left, right), make("almost", x, measure, triangle(*bodies))],
        conj(finite(whole), triangle(whole, left, right)),
    )


@law
def jensen(outer: Term, mean: Term, function: Term) -> Law:
    """Under a probability, a convex function of the mean is at most the mean of the function."""
    x, measure, (composed, body) = integrands([outer, mean], function)
    mass = total_mass(measure)
    above = make("almost", x, measure, composed >= make("apply", function, body))
    return Law(
        [make("convex", function), finite(mass, outer, mean), eq(mass, 1), above],
        make("apply", function, mean) <= outer,
    )
