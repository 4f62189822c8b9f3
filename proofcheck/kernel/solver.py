"""The one place that calls z3. Only its `unsat` is trusted."""

from functools import cache
from typing import Any, Literal, NamedTuple

REPLAY_WORK = 30_000_000
MAX_MEGABYTES = 200
_PREPARE = ("simplify", "propagate-values", "solve-eqs", "elim-uncnstr")
SOLVERS = ("nlsat", "smt", "nlsat-1", "nlsat-2", "nlsat-3", "nlsat-4", "nlsat-5")
"""Cylindrical decomposition; the linearising core, which also knows integers; the first in other variable orders."""

_unsatisfiable: dict[tuple[str, str], None] = {}


class Answer(NamedTuple):
    status: Literal["sat", "unsat", "unknown"]
    work: int = 0
    model: Any = None


@cache
def shared_context() -> Any:
    import z3

    return z3.Context()


@cache
def _tactic(solver: str) -> Any:
    import z3

    context = shared_context()
    if solver == "smt":
        # The core's own calls to nlsat do not heed the resource limit.
        linearising = z3.With(z3.Tactic("smt", context), **{"arith.nl.nra": False})
        return z3.Then("simplify", "propagate-values", "solve-eqs", linearising, ctx=context)
    order = int(solver.partition("-")[2] or 0)
    core = z3.With(z3.Tactic("nlsat", context), variable_ordering_strategy=order, max_memory=MAX_MEGABYTES)
    # The conversion to clauses gives up on a nested `and` or `distinct`.
    flatten = z3.With(z3.Tactic("simplify", context), elim_and=True, blast_distinct=True)
    return z3.Then(*_PREPARE, flatten, "tseitin-cnf-core", core, ctx=context)


def forget() -> None:
    """Start afresh, so that what was solved before cannot change how much work a query takes."""
    _unsatisfiable.clear()
    _tactic.cache_clear()
    shared_context.cache_clear()


def solve(text: str, solver: str, work: int) -> Answer:
    """Run z3 on SMT-LIB text for at most `work` of its resource units."""
    if (text, solver) in _unsatisfiable:
        return Answer("unsat")
    import z3

    instance = _tactic(solver).solver()
    instance.set("rlimit", max(1, work))
    instance.from_string(text)
    before = _spent(instance)
    try:
        status = instance.check()
    except z3.Z3Exception:
        status = z3.unknown
    spent = min(work, (_spent(instance) - before) % 2**32)
    if status == z3.unsat:
        _unsatisfiable[text, solver] = None
        return Answer("unsat", spent)
    return Answer("sat", spent, instance.model()) if status == z3.sat else Answer("unknown", spent)


def _spent(instance: Any) -> int:
    statistics = instance.statistics()
    return int(statistics.get_key_value("rlimit count")) if "rlimit count" in statistics.keys() else 0  # noqa: SIM118
