"""`proofcheck prove --batch`: a JSON line in, a JSON line out."""

import json
import sys
import time
from typing import Any

from proofcheck.claims.cache import Cache
from proofcheck.claims.deciding import FALSE_VERDICTS
from proofcheck.claims.extras import suggest
from proofcheck.claims.outcomes import Status, worst
from proofcheck.claims.workers import Failure, Workers, backstop
from proofcheck.cli.common import InputError, progress_bar
from proofcheck.reading.errors import ReadError
from proofcheck.reading.problem import read_record
from proofcheck.report.finding import setting_of, witness_of
from proofcheck.report.formats import dumps
from proofcheck.report.wording import dependence, repair_data
from proofcheck.search import decide
from proofcheck.search.budget import Budget

STATUSES = {"proved": Status.OK, "unknown": Status.UNKNOWN, "error": Status.BAD_INPUT}


def run_batch(content: bytes, seconds: float, repair: bool, jobs: int | None) -> Status:
    """Print the answers in the records' order."""
    records = records_in(content)
    statuses, due = [], 0
    answers: dict[int, dict[str, Any]] = {}
    ready: set[int] = set()
    with Workers(jobs) as workers, progress_bar() as progress:
        for position, record in enumerate(records):
            workers.submit(position, _answer, record, seconds, seconds=backstop(seconds))
        for position, value in workers.results():
            if position in answers:
                answers[position] |= {} if isinstance(value, Failure | None) else {"repair": repair_data(value)}
            elif isinstance(value, Failure):
                spent = backstop(seconds) if value.kind == "time" else 0.0
                verdict = "error" if value.internal else "unknown"
                answers[position] = {"verdict": verdict, "seconds": spent, "message": value.message}
                statuses += [Status.INTERNAL] if value.internal else []
                print(value.details, end="", file=sys.stderr)
            else:
                answers[position], refuted = value
                if repair and refuted:
                    # A job of its own, so that a search that goes astray does not take the verdict with it.
                    arguments = (refuted[0], seconds, (), refuted[1], Cache())
                    workers.submit(position, suggest, *arguments, seconds=backstop(seconds), urgent=True)
                    continue
            ready.add(position)
            while due in ready:
                record, found = records[due], answers.pop(due)
                print(dumps({"id": record.get("id") if isinstance(record, dict) else None, **found}, None), flush=True)
                statuses.append(STATUSES.get(found["verdict"], Status.FALSE))
                due += 1
            if not sys.stdout.isatty():
                progress(len(ready), len(records))
    return worst(statuses)


def records_in(content: bytes) -> list[dict[str, Any] | str]:
    """Each line's record, or what is wrong with it."""
    try:
        lines = content.decode("utf-8-sig").replace("\r", "\n").split("\n")
    except UnicodeDecodeError as error:
        raise InputError(f"the batch is not UTF-8 text: byte {error.start} is wrong") from None
    return [_parsed(line) for line in lines if line.strip()]


def _parsed(line: str) -> dict[str, Any] | str:
    """The record, or what is wrong with it."""
    try:
        record = json.loads(line)
        json.dumps(record, indent=0)  # Fails, as printing it would, where the nesting is absurd.
    except (ValueError, RecursionError) as error:
        return f"the line is not JSON: {error}"
    return record if isinstance(record, dict) else "a record is a JSON object"


def _answer(record: dict[str, Any] | str, seconds: float) -> tuple[dict[str, Any], Any]:
    """The answer's fields; and, if the claim is false, the obligation with its counterexample."""
    started = time.perf_counter()
    try:
        if isinstance(record, str):
            raise ReadError(record)
        obligation = read_record(record)
    except ReadError as error:
        return {"verdict": "error", "seconds": 0.0, "message": str(error)}, None
    decision = decide(obligation, Budget.of_seconds(seconds))
    verdict, found = decision.judgement.verdict, decision.judgement.counterexample
    fields: dict[str, Any] = {"verdict": verdict, "seconds": round(time.perf_counter() - started, 4)}
    if found and found.kind == "point":
        fields["witness"] = witness_of(found)
    more = {
        "counterexample": found and ": ".join(filter(None, (setting_of(found), found.outcome))),
        "engines": verdict == "proved" and list(decision.judgement.trace.engines),
        "meaning": dependence(obligation),
        "tried": decision.tried,
        "work": decision.work,
    }
    fields |= {key: value for key, value in more.items() if value}
    return fields, (obligation, found) if verdict in FALSE_VERDICTS else None
