"""How close to zero a nonzero number built from rationals and roots can be.

Such a number is U/L for algebraic integers U and L whose conjugates are at most 2^u and 2^l in size. The norm of
a nonzero U is at least 1, so in a field of degree at most D the number is at least 2^-((D - 1)u + l) in size.
"""

import math

from proofcheck.terms import Term, subterms

_MOST = 1 << 20


def separation(term: Term) -> int | None:
    """A number of bits b such that the closed, defined term is 0 if it is below 2^-b in size. None if none is known."""
    sizes: dict[Term, tuple[int, int]] = {}
    degree = 1
    for node in subterms(term):
        parts = [sizes[arg] for arg in node.args]
        tops, bottoms = [top for top, _ in parts], [bottom for _, bottom in parts]
        if node.op == "num":
            size = node.value.numerator.bit_length(), (node.value.denominator - 1).bit_length()
        elif node.op in ("neg", "mul"):
            size = sum(tops), sum(bottoms)
        elif node.op == "div":
            size = tops[0] + bottoms[1], bottoms[0] + tops[1]
        elif node.op == "add":
            size = max(u - v for u, v in parts) + sum(bottoms) + (len(parts) - 1).bit_length(), sum(bottoms)
        elif node.op == "sqrt" or (node.op == "pow" and node.args[1].op == "num"):
            power, order = (1, 2) if node.op == "sqrt" else node.args[1].value.as_integer_ratio()
            if max(abs(power), order) > _MOST:
                return None
            # The k-th root of U/L is the k-th root of U*L^(k-1), over L.
            root = math.ceil((tops[0] + (order - 1) * bottoms[0]) / order), bottoms[0]
            size = (power * root[0], power * root[1]) if power >= 0 else (-power * root[1], -power * root[0])
            degree *= order
        else:
            return None
        if max(*size, degree) > _MOST:
            return None
        sizes[node] = size
    return (degree - 1) * sizes[term][0] + sizes[term][1]
