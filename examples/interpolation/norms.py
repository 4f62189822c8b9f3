"""Interpolation between Lp norms, with symbolic exponents. One step has a planted slip.

Run it with `proofcheck check --lemmas examples/interpolation`.
"""

from proofcheck import Context, Result

setting = Context("mu: measure on S", "f: S -> real", "1 <= p < r < q", "norm(f, p) < oo", "norm(f, q) < oo").given(
    let={"w": "(q - r)/(q - p)", "theta": "w*p/r"}
)

interpolation = Result("Interpolation", setting)
interpolation.claim("1/r = theta/p + (1 - theta)/q", id=".exponents")
moments = interpolation.claim("integral(|f|^r) <= integral(|f|^p)^w * integral(|f|^q)^(1 - w)", id=".moments")
interpolation.claim("norm(f, r) <= norm(f, p)^theta * norm(f, q)^(1 - theta)", using=moments, headline=True)

nesting = Result("Nesting", setting)
nesting.claim("norm(f, p) <= norm(f, q)", assume="mu(S) = 1", headline=True)

# The slip: the norms increase with the exponent only on a probability space.
nesting.claim("norm(f, p) <= norm(f, q)", id=".any_measure")
