"""Fingerprints, rewritten formulas, and following links from one revision to the next."""

import random
from typing import NamedTuple

import pytest

from proofcheck.claims.cache import Cache
from proofcheck.gate.alignment import align
from proofcheck.gate.equivalence import equivalent
from proofcheck.gate.fingerprints import meaning_of
from proofcheck.reading.problem import read_problem


def read(text):
    return read_problem(text, ["f: real -> real"]).claim


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("a + b <= c", "c >= b + a", "c <= a + b"),
        ("-2*d/(2+d) < x", "-(d*2/(d+2)) < x", "2*d/(2+d) < x"),
        ("a/b/c = 1", "1 = a/(c*b)", "a/(b/c) = 1"),
        ("a*c/b > 0", "c/b*a > 0", "a/(b/c) > 0"),
        ("sqrt(x) = a - (b + c)", "x^0.5 = a - c - b", "sqrt(x) = a - b + c"),
        ("x/1 > 0", "x > 0", "x*y/y > 0"),
        ("a^b > 0", "(a)^(b) > 0", "b^a > 0"),
        ("sup(x in real, f(x)*y) > 0", "sup(z in real, y*f(z)) > 0", "sup(y in real, f(x)*y) > 0"),
    ],
)
def test_a_fingerprint_ignores_order_and_grouping_only(one, same, other):
    assert meaning_of(read(one)) == meaning_of(read(same)) != meaning_of(read(other))


@pytest.mark.parametrize(
    ("old", "same", "other"),
    [
        ("a*(b + 1) < 2", "a*b < 2 - a", "a*b < 2 + a"),
        ("x + 1 < x", "1 < 0", "x + 2 < x"),
        ("f(a*(b + 1)) ≲ c", "f(a*b + a) ≲ c", "f(a*b + b) ≲ c"),
        ("2*(a + b)*sup(x in real, f(x)) < 1", "(2*a + 2*b)*sup(x in real, f(x)) < 1", "2*a*sup(x in real, f(x)) < 1"),
        ("a^2/a < 1", "a < 1", "a*b/b < 1"),
        ("a < 1", "2*a/2 < 1", "a + 0*sup(x in real, f(x)) < 1"),
    ],
)
def test_a_formula_is_rewritten_only_by_equal_parts(old, same, other):
    assert equivalent(read(same), read(old), [], Cache())
    assert not equivalent(read(other), read(old), [], Cache())


class Link(NamedTuple):
    spelling: str
    meaning: str = ""
    role: str = "claim"


@pytest.mark.parametrize("seed", range(30))
def test_a_rewritten_link_is_followed_through_a_move_among_repeated_ones(seed):
    rng = random.Random(seed)
    old = [Link("k ge 0", role="hypothesis") if i % 3 else Link(f"a{i} le b{i}") for i in range(60)]
    cut, edited = rng.randrange(6, 54, 3), rng.randrange(0, 60, 3)
    order = [*range(cut, 60), *range(cut)]
    new = [Link("other le side") if i == edited else old[i] for i in order]
    images = align(old, new)
    assert all(images[i] == [order.index(i)] for i in range(0, 60, 3) if i != edited)
    assert images.get(edited, [order.index(edited)]) == [order.index(edited)]
    in_place = align(old, [Link("other le side") if i == edited + 1 else each for i, each in enumerate(old)])
    assert in_place == {i: [i] for i in range(60)}
