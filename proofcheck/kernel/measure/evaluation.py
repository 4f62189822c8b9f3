"""Laws that give an integral's value: total masses, finite sums, and antiderivatives."""

from itertools import combinations

from proofcheck.kernel.measure.laws import Law, finite, integrands, law, of_kind, total_mass
from proofcheck.kernel.replay import number, require
from proofcheck.terms import INT, REAL, Term, conj, eq, implies, make, ne, total
from proofcheck.terms.calculus import continuous, derivative, differentiable
from proofcheck.terms.measures import COUNTING, lebesgue
from proofcheck.terms.reduction import at, normal, quantified


@law
def mass(measure: Term) -> Law:
    """A cube has volume 1, the mass of a product is the product of the masses, and a sample is a probability."""
    whole = total_mass(measure)
    if measure.op == "product":
        left, right = map(total_mass, measure.args)
        return Law([finite(left, right)], conj(finite(whole), eq(whole, left * right)))
    if measure.op == "iid":
        one = total_mass(measure.args[0])
        return Law([finite(one), eq(one, 1), measure.args[1] >= 1], conj(finite(whole), eq(whole, 1)))
    require(of_kind(measure, "lebesgue").args[0].sort.name == "cube", "the real line has infinite mass")
    return Law([], conj(finite(whole), eq(whole, 1)))


def _summand(series: Term, *integers: Term, avoiding: tuple[Term, ...] = ()) -> tuple[Term, Term]:
    k, measure, (body,) = integrands([series], *integers, *avoiding)
    require(measure is COUNTING and all(each.sort == INT for each in integers), "expected a sum over integers")
    return k, body


@law
def listed_sum(series: Term, *indices: Term) -> Law:
    """A sum whose other terms vanish is the sum of its terms at these indices."""
    k, body = _summand(series, *indices)
    return Law(
        [
            *(ne(*both) for both in combinations(indices, 2)),
            make("forall", k, implies(conj(*(ne(k, index) for index in indices)), eq(body, 0))),
        ],
        conj(finite(series), eq(series, total(at(series, index) for index in indices))),
    )


@law
def finite_sum(series: Term, low: Term, high: Term) -> Law:
    """A sum converges if its terms vanish outside a bounded range."""
    k, body = _summand(series, low, high)
    return Law([make("forall", k, implies(ne(body, 0), conj(low <= k, k <= high)))], finite(series))


@law
def single_term(series: Term, index: Term) -> Law:
    """A sum of terms that are not negative is at least any one of them."""
    k, body = _summand(series, index)
    return Law([finite(series), make("forall", k, body >= 0)], at(series, index) <= series)


@law
def telescoping(series: Term, low: Term, high: Term, partial_sum: Term) -> Law:
    """A sum of differences of consecutive values is the last value less the one before the first."""
    k, body = _summand(series, low, high, avoiding=(of_kind(partial_sum, "lambda"),))
    step = make("ite", conj(low <= k, k <= high), at(partial_sum, k) - at(partial_sum, k - 1), 0)
    return Law(
        [low <= high + 1, make("forall", k, eq(body, step))],
        conj(finite(series), eq(series, at(partial_sum, high) - at(partial_sum, low - 1))),
    )


@law
def antiderivatives(integral: Term, *args: Term) -> Law:
    """A sum of continuous derivatives, each on its own interval, is integrated by the fundamental theorem."""
    x, measure, (body,) = integrands([integral], *args)
    require(normal(measure) is lebesgue(REAL) and len(args) % 3 == 0, "expected pieces (low, high, antiderivative)")
    smooth, slopes, values = [], [], []
    for low, high, function in zip(map(number, args[::3]), map(number, args[1::3]), args[2::3], strict=True):
        primitive = at(of_kind(function, "lambda"), x)
        slope = derivative(primitive, x)
        regular = conj(continuous(primitive, x), differentiable(primitive, x), continuous(slope, x))
        smooth.append(quantified("forall", x, implies(conj(low <= x, x <= high), regular)))
        slopes.append(make("ite", conj(low < x, x < high), slope, 0))
        values.append(make("ite", low < high, at(function, high) - at(function, low), 0))
    return Law(
        [*smooth, make("almost", x, measure, eq(body, total(slopes)))],
        conj(finite(integral), eq(integral, total(values))),
    )
