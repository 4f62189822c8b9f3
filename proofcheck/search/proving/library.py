"""The library of standard inequalities. They are lemmas, not axioms: each use carries the lemma's whole proof.

The proofs are stored in library.json, which scripts/build_library.py writes.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from proofcheck.kernel import Goal, Proof
from proofcheck.terms import INT, PI, Term, conjuncts, eq, exp, log, make, sqrt, var
from proofcheck.terms.codec import decode
from proofcheck.terms.functions import absolute, atan, binomial, cosh, factorial, sin


class Lemma(NamedTuple):
    name: str
    statement: Goal
    patterns: tuple[Term, ...]
    """Subterms of the statement to look for in a goal. Together they hold all its variables."""
    own_proof: Proof | None = None
    via: tuple[Term, ...] = ()
    """Intermediate claims that lead the search to its proof."""

    @property
    def proof(self) -> Proof | None:
        return self.own_proof or stored_proof(self)


@cache
def _stored() -> dict[str, object]:
    return dict(json.loads(files(__package__).joinpath("library.json").read_text(encoding="utf-8")))


@cache
def _decoded(name: str) -> Proof | None:
    return decode(_stored()[name]) if name in _stored() else None


def stored_proof(lemma: Lemma) -> Proof | None:
    return _decoded(lemma.name)


def _bound(name: str, facts: list[Term], claim: Term) -> Lemma:
    """A lemma that bounds its left side."""
    return Lemma(name, Goal(conjuncts(*facts), claim), (claim.args[0],))


def _whole(name: str, facts: list[Term], claim: Term, *patterns: Term) -> Lemma:
    return Lemma(name, Goal(conjuncts(*facts), claim), patterns)


def _norm(x: Term, y: Term, p: Term) -> Term:
    return (absolute(x) ** p + absolute(y) ** p) ** (1 / p)


def _library() -> list[Lemma]:
    a, b, c, d, p, q, t, u, v, w, x, y, z = map(var, "abcdpqtuvwxyz")
    n, k = var("n", INT), var("k", INT)
    pair, triple = [u >= 0, v >= 0, eq(u + v, 1)], [u >= 0, v >= 0, w >= 0, eq(u + v + w, 1)]
    conjugate = [p > 1, q > 0, eq(1 / p + 1 / q, 1)]
    natural = [x >= 0, y >= 0]
    divergence = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))
    mixture, norm, dual = u * x + v * y, (a**p + b**p) ** (1 / p), (c**q + d**q) ** (1 / q)
    products = absolute(a) * absolute(c) + absolute(b) * absolute(d)
    middle = ((absolute(a) + absolute(c)) ** p + (absolute(b) + absolute(d)) ** p) ** (1 / p)
    return [
        _bound("exp_tangent", [], exp(x) >= 1 + x),
        _bound("exp_reciprocal", [x < 1], exp(x) <= 1 / (1 - x)),
        _bound("exp_quadratic", [x <= 1], exp(x) <= 1 + x + x**2),
        _bound("exp_taylor", [x >= 0], exp(x) >= 1 + x + x**2 / 2),
        _bound("log_tangent", [x > 0], log(x) <= x - 1),
        _bound("log_reciprocal", [x > 0], log(x) >= 1 - 1 / x),
        _bound("log_root", [x > 0], log(x) >= 2 - 2 / sqrt(x)),
        _bound("log_pade", [x >= 1], log(x) >= 2 * (x - 1) / (x + 1)),
        _bound("root_tangent", [x >= 0], sqrt(x) <= (1 + x) / 2),
        _bound("root_subadditive", natural, sqrt(x + y) <= sqrt(x) + sqrt(y)),
        _bound("am_gm", natural, sqrt(x * y) <= (x + y) / 2),
        _bound("sine", [], absolute(sin(x)) <= absolute(x)),
        _bound("arctangent", [], absolute(atan(x)) <= absolute(x)),
        _bound("cosh_gaussian", [], cosh(x) <= exp(x**2 / 2)),
        _bound("bernoulli", [x >= 0, p >= 1], x**p >= 1 + p * (x - 1)),
        _bound("bernoulli_concave", [x > 0, p >= 0, p <= 1], x**p <= 1 + p * (x - 1)),
        _bound("power_exponential", [x >= 0, p > 0], x**p <= exp(p * (x - 1))),
        _bound("power_superadditive", [*natural, p >= 1], (x + y) ** p >= x**p + y**p),
        _bound("power_subadditive", [*natural, p > 0, p <= 1], (x + y) ** p <= x**p + y**p),
        _bound("power_mean", [*natural, p >= 1], (x + y) ** p <= 2 ** (p - 1) * (x**p + y**p)),
        _bound("power_doubling", [*natural, p > 0], (x + y) ** p <= 2**p * (x**p + y**p))._replace(
            via=((x + y) ** p <= (2 * make("max", x, y)) ** p, (2 * make("max", x, y)) ** p <= 2**p * (x**p + y**p))
        ),
        _bound("stirling_lower", [n >= 1], factorial(n) >= (n / exp(1)) ** n),
        _bound("stirling_upper", [n >= 1], factorial(n) <= exp(1) * sqrt(n) * (n / exp(1)) ** n),
        _bound("factorial_geometric", [n >= 1], factorial(n) >= 2 ** (n - 1)),
        _bound("factorial_power", [n >= 1], factorial(n) <= n**n),
        _bound("robbins_lower", [n >= 1], factorial(n) >= sqrt(2 * PI * n) * (n / exp(1)) ** n),
        _bound("robbins_upper", [n >= 1], factorial(n) <= sqrt(2 * PI * n) * (n / exp(1)) ** n * exp(1 / (12 * n))),
        _bound("binomial_total", [n >= 0, k >= 0], binomial(n, k) <= 2**n),
        _bound("binomial_upper", [k >= 1, k <= n], binomial(n, k) <= n**k / factorial(k)),
        _bound("binomial_lower", [k >= 1, k <= n], binomial(n, k) >= (n / k) ** k),
        _whole(
            "binomial_probability",
            [k >= 0, k <= n, p > 0, p < 1],
            binomial(n, k) <= 1 / (p**k * (1 - p) ** (n - k)),
            binomial(n, k),
            p**k,
        ),
        _bound("hoeffding", [p >= 0, p <= 1], log(1 - p + p * exp(t)) <= p * t + t**2 / 8),
        _whole(
            "pinsker", [p > 0, p < 1, q > 0, q < 1], divergence >= 2 * (p - q) ** 2, log(p / q), log((1 - p) / (1 - q))
        ),
        _whole("weighted_am_gm", [*pair, x > 0, y > 0], x**u * y**v <= mixture, x**u, y**v),
        _whole(
            "weighted_am_gm3", [*triple, x > 0, y > 0, z > 0], x**u * y**v * z**w <= mixture + w * z, x**u, y**v, z**w
        ),
        _whole(
            "weighted_am_gm4",
            [u >= 0, v >= 0, w >= 0, t >= 0, eq(u + v + w + t, 1), x > 0, y > 0, z > 0, a > 0],
            x**u * y**v * z**w * a**t <= mixture + w * z + t * a,
            *(x**u, y**v, z**w, a**t),
        ),
        _whole(
            "power_mean3",
            [*natural, z >= 0, p >= 1],
            (x + y + z) ** p <= 3 ** (p - 1) * (x**p + y**p + z**p),
            (x + y + z) ** p,
        ),
        _whole(
            "norm_order",
            [*natural, p > 0, p <= q],
            (x**q + y**q) ** (1 / q) <= (x**p + y**p) ** (1 / p),
            (x**q + y**q) ** (1 / q),
            (x**p + y**p) ** (1 / p),
        ),
        _whole("young", [*natural, *conjugate], x * y <= x**p / p + y**q / q, x**p, y**q),
        _whole("jensen_power", [*pair, *natural, p >= 1], mixture**p <= u * x**p + v * y**p, x**p, y**p, mixture**p),
        _whole("jensen_exp", pair, exp(mixture) <= u * exp(x) + v * exp(y), exp(x), exp(y), exp(mixture)),
        _whole(
            "jensen_log", [*pair, x > 0, y > 0], u * log(x) + v * log(y) <= log(mixture), log(x), log(y), log(mixture)
        ),
        _whole("holder", [a >= 0, b >= 0, c >= 0, d >= 0, *conjugate], a * c + b * d <= norm * dual, norm, dual),
        _whole(
            "holder_signed", conjugate, a * c + b * d <= _norm(a, b, p) * _norm(c, d, q), _norm(a, b, p), _norm(c, d, q)
        )._replace(via=(a * c + b * d <= products, products <= _norm(a, b, p) * _norm(c, d, q))),
        _whole(
            "cauchy_schwarz",
            [],
            a * c + b * d <= sqrt(a**2 + b**2) * sqrt(c**2 + d**2),
            sqrt(a**2 + b**2),
            sqrt(c**2 + d**2),
        ),
        _whole(
            "minkowski",
            [a >= 0, b >= 0, c >= 0, d >= 0, p >= 1],
            ((a + c) ** p + (b + d) ** p) ** (1 / p) <= norm + (c**p + d**p) ** (1 / p),
            norm,
            (c**p + d**p) ** (1 / p),
            ((a + c) ** p + (b + d) ** p) ** (1 / p),
        ),
        _whole(
            "minkowski_signed",
            [p >= 1],
            _norm(a + c, b + d, p) <= _norm(a, b, p) + _norm(c, d, p),
            _norm(a, b, p),
            _norm(c, d, p),
            _norm(a + c, b + d, p),
        )._replace(via=(_norm(a + c, b + d, p) <= middle, middle <= _norm(a, b, p) + _norm(c, d, p))),
    ]


LIBRARY = {lemma.name: lemma for lemma in _library()}
