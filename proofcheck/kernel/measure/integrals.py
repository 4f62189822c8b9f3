"""Laws of the integral: linearity, order, integrability, and changes of measure."""

from proofcheck.kernel.measure.laws import Law, finite, integrands, law, new_point, of_kind, total_mass, weighted
from proofcheck.kernel.replay import number, require
from proofcheck.terms import INT, ONE, TRUE, ZERO, Term, conj, eq, implies, make, product, total
from proofcheck.terms.measures import COUNTING, indicator, lebesgue, part
from proofcheck.terms.reduction import at, member, normal

KEEP_BOUNDED = ("add", "neg", "mul", "abs", "min", "max", "sqrt", "exp", "sinh", "cosh", "floor", "ceil")
ALWAYS_BOUNDED = ("sin", "cos", "tanh", "atan", "erf")


def combination(coefficients: list[Term], terms: list[Term]) -> Term:
    return total(product(pair) for pair in zip(coefficients, terms, strict=True))


@law
def monotonicity(*args: Term) -> Law:
    """A combination of integrals is not negative if its integrand is not, almost everywhere."""
    coefficients, integrals = weighted(args)
    x, measure, bodies = integrands(integrals, *coefficients)
    return Law(
        [finite(*integrals), make("almost", x, measure, combination(coefficients, bodies) >= 0)],
        combination(coefficients, integrals) >= 0,
    )


@law
def linearity(integral: Term, *args: Term) -> Law:
    """What is almost everywhere a combination of integrable functions has that combination of their integrals."""
    coefficients, integrals = weighted(args)
    x, measure, (body, *bodies) = integrands([integral, *integrals], *coefficients)
    return Law(
        [finite(*integrals), make("almost", x, measure, eq(body, combination(coefficients, bodies)))],
        conj(finite(integral), eq(integral, combination(coefficients, integrals))),
    )


@law
def strictness(integral: Term) -> Law:
    """If a function that is not negative has integral 0, it is 0 almost everywhere."""
    x, measure, (body,) = integrands([integral])
    vanishes = make("almost", x, measure, eq(body, 0))
    return Law([finite(integral), make("almost", x, measure, body >= 0)], implies(integral <= 0, vanishes))


@law
def positivity(integral: Term) -> Law:
    """A positive function has a positive integral, against a measure of positive mass."""
    x, measure, (body,) = integrands([integral])
    mass = total_mass(measure)
    return Law([finite(integral, mass), mass > 0, make("almost", x, measure, body > 0)], integral > 0)


@law
def domination(integral: Term, *args: Term) -> Law:
    """A function is integrable if it is no larger than a combination of integrable ones."""
    coefficients, integrals = weighted(args)
    x, measure, bodies = integrands([integral, *integrals], *coefficients)
    size, *sizes = (make("abs", body) for body in bodies)
    return Law(
        [finite(*integrals), make("almost", x, measure, size <= combination(coefficients, sizes))], finite(integral)
    )


def unbounded_parts(term: Term, x: Term) -> tuple[list[Term], list[Term]]:
    """The term is bounded in x if these parts of it are, and these exponents are not negative."""
    if x not in term.free or term.op in ALWAYS_BOUNDED:
        return [], []
    steady = term.op in ("div", "pow") and x not in term.args[1].free
    if not steady and term.op not in (*KEEP_BOUNDED, "ite"):
        return [term], []
    below = [unbounded_parts(arg, x) for arg in (term.args[1:] if term.op == "ite" else term.args)]
    exponents = [each for _, found in below for each in found] + [*term.args[1:]] * (term.op == "pow")
    return list(dict.fromkeys(each for found, _ in below for each in found)), list(dict.fromkeys(exponents))


@law
def boundedness(integral: Term, support: Term, *bounds: Term) -> Law:
    """A bounded function is integrable on a set of finite measure."""
    x, measure, (body,) = integrands([integral], support, *bounds)
    inside = member(x, support)
    require(inside is TRUE or normal(make("ite", inside, *body.args[1:2], 0)) is normal(body), "not the support")
    parts, exponents = unbounded_parts(body, x)
    require(len(parts) == len(bounds), "one bound is needed for each part")
    small = conj(*(make("abs", each) <= number(bound) for each, bound in zip(parts, bounds, strict=True)))
    return Law(
        [
            finite(total_mass(measure) if inside is TRUE else make("integral", x, measure, indicator(inside))),
            *(each >= 0 for each in exponents if each.op != "num" or each.value < 0),
            make("almost", x, measure, implies(inside, small)) if parts else TRUE,
        ],
        finite(integral),
    )


def against_base(binder: Term) -> tuple[Term, Term]:
    """An integral, or an "almost every", against the measure from which its own is made; and what that presumes."""
    measure = of_kind(of_kind(binder, "integral", "almost").args[1], "density", "image")
    base = measure.args[1]
    x = new_point(part(base, "measure"), binder)
    value = at(measure, x)
    if measure.op == "image":
        return normal(make(binder.op, x, base, at(binder, value))), TRUE
    if binder.op == "almost":
        return normal(make("almost", x, base, implies(value > 0, at(binder, x)))), TRUE
    if value.op == "ite" and value.args[1:] == (ONE, ZERO):
        return normal(make("integral", x, base, make("ite", value.args[0], at(binder, x), 0))), TRUE
    return normal(make("integral", x, base, product([at(binder, x), value]))), make("almost", x, base, value >= 0)


@law
def change_of_measure(binder: Term) -> Law:
    """A density moves into the integrand, and so does the map that makes an image measure."""
    other, presumed = against_base(binder)
    if binder.op == "almost":
        return Law([presumed], make("iff", binder, other))
    return Law([presumed], conj(make("iff", finite(binder), finite(other)), eq(binder, other)))


def iterated(integral: Term, outer: Term) -> tuple[Term, Term]:
    """The repeated integral, with the first (`outer` is 0) or second coordinate outside; and its inner finiteness."""
    factors = of_kind(of_kind(integral, "integral").args[1], "product").args
    require(outer in (ZERO, ONE), "the outer coordinate is 0 or 1")
    first = new_point(part(factors[0], "measure"), integral)
    points, i = (first, new_point(part(factors[1], "measure"), integral, first)), int(outer.value)
    inner = make("integral", points[1 - i], factors[1 - i], at(integral, make("pair", *points)))
    return normal(make("integral", points[i], factors[i], inner)), make("almost", points[i], factors[i], finite(inner))


@law
def fubini(integral: Term, outer: Term) -> Law:
    """An integrable function on a product is integrated one variable at a time."""
    repeated, inner_finite = iterated(integral, outer)
    return Law([finite(integral)], conj(inner_finite, finite(repeated), eq(integral, repeated)))


@law
def tonelli(integral: Term, outer: Term) -> Law:
    """A function on a product that is not negative is integrable if its repeated integral is finite."""
    x, measure, (body,) = integrands([integral])
    repeated, inner_finite = iterated(integral, outer)
    return Law([make("almost", x, measure, body >= 0), inner_finite, finite(repeated)], finite(integral))


@law
def interchange(series: Term, low: Term, high: Term) -> Law:
    """A finite sum of integrals is the integral of the sum."""
    k, measure, (summand,) = integrands([series], low, high)
    require(measure is COUNTING and low.sort == high.sort == INT, "expected a sum between two integers")
    condition, term, otherwise = of_kind(summand, "ite").args
    require(otherwise is ZERO and k not in of_kind(term, "integral").args[1].free, "expected a sum of integrals")
    x, common, (body,) = integrands([term], k, series)
    whole = make("integral", x, common, make("integral", k, COUNTING, make("ite", condition, body, 0)))
    return Law(
        [make("forall", k, implies(condition, conj(low <= k, k <= high, finite(term))))],
        conj(finite(series, whole), eq(series, whole)),
    )


@law
def independence(joint: Term, left: Term, right: Term) -> Law:
    """If a pair has the product of its marginals as its law, functions of its parts have a product expectation."""
    measure = of_kind(joint, "image").args[1]
    x = new_point(part(measure, "measure"), joint, left, right)
    values = of_kind(at(joint, x), "pair").args
    marginals = make("product", *(make("image", x, measure, value) for value in values))
    factors = [at(of_kind(function, "lambda"), value) for function, value in zip((left, right), values, strict=True)]
    one, other, both = (make("integral", x, measure, body) for body in (*factors, factors[0] * factors[1]))
    return Law([make("same", joint, marginals), finite(one, other)], conj(finite(both), eq(both, one * other)))


@law
def continuity(left: Term, right: Term) -> Law:
    """Continuous functions that agree almost everywhere, for Lebesgue measure, agree everywhere."""
    x = new_point(part(left, "function"), left, right)
    agree = eq(make("apply", left, x), make("apply", right, x))
    premises = [make("continuous", left), make("continuous", right), make("almost", x, lebesgue(x.sort), agree)]
    return Law(premises, make("forall", x, agree))
