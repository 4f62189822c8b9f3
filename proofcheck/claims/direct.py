"""Checking from Python, with no command line."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from proofcheck.claims import statements
from proofcheck.claims.cache import Cache
from proofcheck.claims.checking import Options, check_plan
from proofcheck.claims.context import Context
from proofcheck.claims.loading import load_paper
from proofcheck.claims.outcomes import Outcome, Run
from proofcheck.claims.paper import Paper
from proofcheck.claims.plan import Plan, read_paper
from proofcheck.claims.result import DECLARED, Result
from proofcheck.claims.selecting import select
from proofcheck.claims.sources import several
from proofcheck.claims.workers import Workers
from proofcheck.search import DEFAULT_SECONDS

_workers: dict[int, Workers] = {}
"""By process id. The worker stays between calls, with its imports done."""
_turn = threading.Lock()


def prove(
    formula: Any,
    *,
    context: Context | None = None,
    timeout: float = DEFAULT_SECONDS,
    fuzz: int = 0,
    repair: bool = False,
    **options: Unpack[statements.Options],
) -> Outcome:
    """Decide one formula, a chain as a whole. The outcome is true only if it is proved. Raises ClaimError."""
    plan = single(formula, context, **options)
    with _turn:
        workers = _workers.setdefault(os.getpid(), Workers(1))
        try:
            run = check_plan(plan, None, Options(timeout, fuzz, repair=float(repair)), workers)
        except BaseException:
            workers.close()
            raise
    return run.shown[0]


def single(formula: Any, context: Context | None = None, **options: Unpack[statements.Options]) -> Plan:
    """The plan for one formula on its own. Raises ClaimError if it cannot be read."""
    token = DECLARED.set(None)
    result = Result("claim", context)
    DECLARED.reset(token)
    result.claim(formula, whole=True, **options)
    plan = read_paper(Paper(results=[result]))
    for step in plan.steps.values():
        if step.error:
            raise step.error
    return plan


def check(
    source: str | Path | Result = "lemmas",
    *more: Result,
    only: str | Sequence[str] = (),
    timeout: float = DEFAULT_SECONDS,
    fuzz: int | None = None,
    jobs: int | None = None,
    cache: bool = True,
    repair: bool = False,
) -> Run:
    """Check a folder of lemma files, or some results. `only` takes the selectors of `proofcheck check`."""
    if isinstance(source, Result):
        paper, store = Paper(results=[source, *more]), Cache()
    else:
        paper, store = load_paper(Path(source)), Cache.beside(Path(source)) if cache else Cache()
    plan = read_paper(paper)
    with Workers(jobs) as workers:
        return check_plan(plan, select(plan, several(only)), Options(timeout, fuzz, store, float(repair)), workers)
