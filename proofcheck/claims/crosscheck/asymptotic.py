"""The cross-check of an asymptotic claim: draw the parameters, and follow the claim far out.

No finite sample contradicts a claim with a hidden constant or threshold, so this never reports a failure.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

from mpmath import mp, mpf

from proofcheck.claims.crosscheck.balancing import TOLERANCE, Balance, balanced
from proofcheck.claims.crosscheck.drawing import Choices, parameters, run_draws
from proofcheck.claims.crosscheck.evaluation import DIGITS, Evaluator, OutOfRange, Undefined, Values, real
from proofcheck.claims.crosscheck.result import CrossCheck
from proofcheck.kernel import Rejected
from proofcheck.kernel.asymptotic.meaning import fixed_variables, hidden_logarithm, is_scalar
from proofcheck.search.asymptotic.naming import named
from proofcheck.terms import ASYMPTOTIC, INT, NUMERIC, ONE, OO, SIGNS, Limit, Obligation, Term, conjuncts

_LADDERS = ((24, 48, 96), (3, 6, 12), (0.7, 1.4, 2.8), (0.2, 0.3, 0.4))
"""Powers of ten at which to look. Functions that grow too fast for one row get the next."""
_DRAWS_PER_PATH = 3
_SLOPES = (-0.5, 0.5, 0.0, -1.0, 1.0, -0.25, 2.0)
"""An unknown sequence starts as one of these powers of the distance gone."""
_HIDDEN_POWER = 12
_DRIFT = 1e-4
"""The least change in the logarithm of a ratio, from one place to the next, that counts as movement."""
_NEGLIGIBLE = 1e-9
_STEADY = 0.8
"""Movement that keeps this share of its pace is taken to go on for ever."""

Path = list[Evaluator]
Items = tuple[tuple[Term, Any], ...]


def check(obligation: Obligation, draws: int) -> CrossCheck:
    if any(v.sort not in NUMERIC for v in obligation.variables):
        try:
            obligation = named(obligation).obligation
        except Rejected:
            return CrossCheck(note="sets, and a function taken at two places, are not drawn for an asymptotic claim")
    follower = _Follower(obligation)
    outcomes: list[bool | None] = []
    width = 8 * (len(obligation.variables) - bool(obligation.limit))
    run_draws(-(-draws // _DRAWS_PER_PATH), width, lambda choices: outcomes.append(follower.trial(choices)))
    inside, against = len(outcomes) - outcomes.count(None), outcomes.count(False)
    if against:
        note = f"in {against} of {inside} draws the claim was not borne out as far as it was followed"
    else:
        note = f"the largest ratio was {mp.nstr(max(follower.ratios), 3)}" if follower.ratios else ""
    return CrossCheck(len(outcomes), inside, None, note)


class _Follower:
    def __init__(self, obligation: Obligation) -> None:
        self.obligation, self.limit = obligation, obligation.limit
        self.premises = conjuncts(*obligation.premises)
        self.drawn = [v for v in obligation.variables if not self.limit or v is not self.limit.variable]
        self.unknown = [v for v in self.drawn if v not in fixed_variables(obligation)]
        self.ratios: list[Any] = []
        """Those of a claim that has no limit to follow."""

    def trial(self, choices: Choices) -> bool | None:
        """Did the claim seem to hold? None if the assumptions were not met, or it could not be evaluated."""
        if (values := parameters(choices, self.drawn, filter(is_scalar, self.premises))) is None:
            return None
        slopes = [[choices.choice(_SLOPES) for _ in self.unknown], *([s] * len(self.unknown) for s in _SLOPES[:3])]
        tightness = [(choices.uniform(-0.7, 0.7), choices.choice((0.0, 0.2))) for _ in self.premises]
        side = choices.choice((1, -1))
        for ladder in _LADDERS if self.limit else [(0,)]:
            with mp.workdps(DIGITS + int(3 * ladder[-1]) if ladder[-1] > 10 or not self.limit else 8 * DIGITS):
                try:
                    for slope in slopes if self.unknown and self.limit else slopes[:1]:
                        if path := self._path(values, ladder, slope, tightness, side):
                            return all(self._seems_true(part, path) for part in conjuncts(self.obligation.claim))
                except (Undefined, OutOfRange):
                    continue
        return None

    def _path(
        self,
        values: Values,
        ladder: Sequence[float],
        slopes: list[float],
        tightness: list[tuple[float, float]],
        side: int,
    ) -> Path | None:
        """Points along which the assumptions seem to hold."""
        known = {v: x for v, x in values.items() if v not in self.unknown}
        path = []
        for power in ladder:
            if self.limit:
                known[self.limit.variable] = _place(self.limit, power, side, known)
            start = {v: real(values[v]) * mpf(10 ** (power * s)) for v, s in zip(self.unknown, slopes, strict=True)}
            start = {v: mp.nint(x) if v.sort == INT else x for v, x in start.items()}
            point = _solved(tuple(self._balances(tightness, power)), (*known.items(),), (*start.items(),), mp.prec)
            if point is None:
                return None
            path.append(Evaluator(dict(point)))
        try:
            return path if all(self._seems_true(premise, path, assumed=True) for premise in self.premises) else None
        except Undefined:
            return None

    def _balances(self, tightness: list[tuple[float, float]], power: float) -> list[Balance]:
        """Equations that make the assumptions on the unknowns true. One-sided ones wait for unknowns that are left."""
        balances: list[Balance] = []
        for ops in (("eq", "asymp", "tends"), ("lesssim", "lesssim_log", "littleo")):
            for premise, (offset, slack) in zip(self.premises, tightness, strict=True):
                unknown = [v for v in premise.free if v in self.unknown]
                if premise.op not in ops or not unknown or (premise.op != "eq" and len(balances) >= len(self.unknown)):
                    continue
                left, right = premise.args
                if premise.op == "tends" and (right.sort not in NUMERIC or (right.op == "num" and not right.value)):
                    balances.append(Balance(left, ONE, power if right.sort not in NUMERIC else -power))
                elif premise.op in ("eq", "tends"):
                    balances.append(Balance(left, right, 0.0))
                else:
                    slack = 0.0 if premise.op == "asymp" else slack + 0.1 * (premise.op == "littleo")
                    balances.append(Balance(left, right, offset - slack * power))
        return balances

    def _seems_true(self, formula: Term, path: Path, *, assumed: bool = False) -> bool:
        if formula.op == "implies" and not is_scalar(formula):
            parts = conjuncts(formula.args[1]) if path[-1](formula.args[0]) else ()
            return all(self._seems_true(part, path, assumed=assumed) for part in parts)
        if formula.op not in ASYMPTOTIC:
            return self._holds(formula, path[-1])
        f, g = formula.args
        if formula.op == "tends":
            if g.sort in NUMERIC:
                return _falls([there(f - g) for there in path])
            return path[-1](f if g is OO else -f) > 0 and _falls([1 / (there(f) or mp.eps) for there in path])
        if formula.op == "littleo":
            return _falls([there(f / g) for there in path])
        if formula.op == "lesssim_log":
            g = g * hidden_logarithm(self.obligation) ** _HIDDEN_POWER
        pairs = [(f, g), (g, f)] if formula.op == "asymp" else [(f, g)]
        return all(self._is_bounded(small, large, path, assumed) for small, large in pairs)

    def _holds(self, formula: Term, there: Evaluator) -> bool:
        """Solved unknowns are only as good as the solver's tolerance."""
        if self.unknown and formula.op in SIGNS and 0 in SIGNS[formula.op]:
            left, right = map(there, formula.args)
            if abs(left - right) <= 1000 * TOLERANCE * abs(right):
                return True
        return bool(there(formula))

    def _is_bounded(self, f: Term, g: Term, path: Path, assumed: bool) -> bool:
        if path[-1](g) <= 0:
            return not path[-1](f) and not path[-1](g)
        ratios = [abs(there(f / g)) for there in path]
        if not self.limit:
            self.ratios += [] if assumed else ratios
            return not assumed or ratios[0] < 10
        return not all(ratios) or ratios[1] <= ratios[0] or not _falls([1 / ratio for ratio in ratios])


@lru_cache(maxsize=4096)
def _solved(balances: tuple[Balance, ...], known: Items, start: Items, precision: int) -> Values | None:
    """Claims that share their assumptions draw the same points."""
    return balanced(list(balances), dict(known), dict(start))


def _place(limit: Limit, power: float, side: int, known: Values) -> Any:
    # Not a round number, at which a floor or a sine would be special.
    far = int(10**power) + (int(power) if limit.variable.sort == INT else Fraction(2, 7))
    if limit.target.sort not in NUMERIC:
        return real(far if limit.target is OO else -far)
    return Evaluator(known)(limit.target) + {"+": 1, "-": -1, "": side}[limit.side] / real(far)


def _falls(values: list[Any]) -> bool:
    """Do they seem to tend to 0?"""
    if not all(values):
        return not values[-1]
    first, second = (mp.log(abs(a / b)) for a, b in pairwise(values))
    return bool(second > max(_DRIFT, _STEADY * first) or abs(values[-1]) < _NEGLIGIBLE)
