"""The bias-variance decomposition of a squared error. One step has a planted slip.

T estimates theta, and a new observation is theta + N, with centred noise N that is independent of T.
Run it with `proofcheck check --lemmas examples/bias_variance`.
"""

from proofcheck import Context, Result

estimator = Context("T: random variable", "E(T^2) < oo", let={"bias": "E(T) - theta"})

estimation = Result("Estimation", estimator)
estimation.chain(
    "E((T - theta)^2)",
    "= E((T - E(T))^2) + 2*bias*E(T - E(T)) + bias^2",
    "= Var(T) + bias^2",
    headline=True,
)

prediction = Result("Prediction", estimator, "N: random variable", "E(N) = 0", "E(N^2) = sigma^2", "independent(T, N)")
prediction.claim("E((theta + N - T)^2) = sigma^2 + Var(T) + bias^2", headline=True)

# The slip: shrinking by c multiplies the variance by c^2.
estimation.claim("E((c*T - theta)^2) = c*Var(T) + (c*E(T) - theta)^2", assume="0 < c < 1", id=".shrinkage")
