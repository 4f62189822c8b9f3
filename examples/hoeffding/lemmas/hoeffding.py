"""The steps of paper.tex, slips included."""

from proofcheck import Link, Result

lemma = Result("Lemma 1", "a < 0 < b", "s > 0", let={"p": "-a/(b-a)", "u": "s*(b-a)"})
centred = lemma.given("X: random variable", "a <= X <= b", "E(X) = 0")

lemma.claim("exp(s*x) <= (b-x)/(b-a)*exp(s*a) + (x-a)/(b-a)*exp(s*b)", assume="a <= x <= b", id=".chord")
mean = centred.chain(
    "E(exp(s*X))",
    Link("<= b/(b-a)*exp(s*a) - a/(b-a)*exp(s*b)", via="exp(s*X) <= (b-X)/(b-a)*exp(s*a) + (X-a)/(b-a)*exp(s*b)"),
    "= exp(-p*u)*(1 - p + p*exp(u))",
    id=".mean",
)
variance = lemma.claim("q*(1-q) <= 1/8", assume="0 <= q <= 1", id=".variance")
taylor = lemma.claim("-p*u + log(1 - p + p*exp(u)) <= u^2/8", rests_on=variance, id=".taylor")
bound = centred.claim("E(exp(s*X)) <= exp(s^2*(b-a)^2/8)", using=[mean, taylor], headline=True)

theorem = Result("Theorem 2", "a < b", "t > 0", "n >= 1", integer="n")
chernoff = theorem.given("s > 0")
chernoff.claim("P(S >= t) <= exp(-s*t)*E(exp(s*S))", assume=["S: random variable", "n*a <= S <= n*b"], id=".markov")
chernoff.claim("exp(-s*t)*exp(s^2*(b-a)^2/8)^n = exp(-s*t + n*s^2*(b-a)^2/8)", id=".product")
theorem.claim("-s*t + n*s^2*(b-a)^2/8 = -2*t^2/(n*(b-a)^2)", let={"s": "2*t/(n*(b-a)^2)"}, id=".optimum")
theorem.open_step(
    says="the tail bound for a sum of n independent variables",
    reason="independence is encoded for two variables only",
    rests_on=[bound, "theorem2.markov", "theorem2.product", "theorem2.optimum"],
    headline=True,
)
