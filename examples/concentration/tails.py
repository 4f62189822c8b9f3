"""From Markov's inequality to Chebyshev's, and on to Chernoff's bound. One step has a planted slip.

Run it with `proofcheck check --lemmas examples/concentration`.
"""

from proofcheck import Context, Result

setting = Context("X: random variable", "a > 0")

markov = Result("Markov", setting, "X >= 0", "E(X) < oo")
markov.chain("P(X >= a)", "= E(indicator(X >= a))", "<= E(X/a)", "= E(X)/a", headline=True)

chebyshev = Result("Chebyshev", setting, "E(X^2) < oo")
chebyshev.chain("P(|X - E(X)| >= a)", "= P((X - E(X))^2 >= a^2)", "<= Var(X)/a^2", headline=True)

chernoff = Result("Chernoff", setting, "t > 0", "E(exp(t*X)) < oo")
bound = chernoff.chain("P(X >= a)", "= P(exp(t*X) >= exp(t*a))", "<= exp(-t*a)*E(exp(t*X))", headline=True)

subgaussian = Result("Sub-Gaussian", setting, "s > 0", "for all t > 0: E(exp(t*X)) <= exp(s^2*t^2/2)", id="subgaussian")
subgaussian.chain("P(X >= a)", "<= exp(-a^2/s^2)*E(exp(a/s^2*X))", "<= exp(-a^2/(2*s^2))", headline=True)

# The slip: a bound for one tail is claimed for both.
chernoff.claim("P(|X| >= a) <= exp(-t*a)*E(exp(t*X))", id=".two_sided")
