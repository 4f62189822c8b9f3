"""The Hellinger distance against total variation. One step has a planted slip.

Run it with `proofcheck check --lemmas examples/hellinger`.
"""

from proofcheck import Context, Link, Result

densities = Context("mu: measure on S", "p, q: S -> [0, oo)", "integral(p) = 1", "integral(q) = 1").given(
    let={
        "TV": "norm(p - q, 1)/2",
        "H": "norm(sqrt(p) - sqrt(q), 2)",
        "affinity": "integral(sqrt(p)*sqrt(q))",
    }
)

identities = Result("Identities", densities)
identities.claim("H^2 = 2 - 2*affinity", id=".hellinger")
identities.claim("TV = 1 - integral(min(p, q))", id=".scheffe")

lower = Result("Lower bound", densities, id="lower")
lower.claim("H^2/2 <= TV", headline=True)

upper = Result("Upper bound", densities, id="upper")
size = upper.claim("norm(sqrt(p) + sqrt(q), 2)^2 <= 4", id=".size")
upper.chain(
    "2*TV",
    "= integral(|sqrt(p) - sqrt(q)|*(sqrt(p) + sqrt(q)))",
    "<= H*norm(sqrt(p) + sqrt(q), 2)",
    Link("<= 2*H", using=size),
    headline=True,
)

# The slip: this constant belongs to the other convention, in which H^2 has a factor 1/2.
lower.claim("H^2 <= TV", id=".other_convention")
