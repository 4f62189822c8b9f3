"""Certificates in a file of their own, to be replayed anywhere and at any later time."""

import json
from pathlib import Path
from typing import NamedTuple

from proofcheck import __version__
from proofcheck.claims.deciding import Evidence
from proofcheck.claims.outcomes import Run
from proofcheck.claims.sources import ClaimError, Place
from proofcheck.kernel import Counterexample, Rejected, judge
from proofcheck.terms.codec import decode, encode, obligation_data, obligation_from

KIND = "proofcheck certificates"
VERSION = 1


class Saved(NamedTuple):
    id: str
    verdict: str
    evidence: Evidence


class Replayed(NamedTuple):
    complaint: str = ""
    counterexample: Counterexample | None = None
    queries: tuple[str, ...] = ()


def saved_from(run: Run) -> list[Saved]:
    """Each certificate of the run, with the obligation that it is for."""
    entries = []
    for outcome in run.outcomes.values():
        found = outcome.answer
        if found.evidence and not outcome.refuted_through:
            entries.append(Saved(outcome.id, found.verdict, found.evidence))
            for number, each in enumerate(found.side_evidence, 1):
                verdict = "vacuous" if each.certificate.get("kind") == "contradiction" else "proved"
                entries.append(Saved(f"{outcome.id} (condition {number})", verdict, each))
    return entries


def write_saved(path: Path, entries: list[Saved]) -> None:
    rows = [
        {"id": id, "verdict": verdict, "obligation": obligation_data(obligation), "certificate": certificate}
        for id, verdict, (obligation, certificate) in entries
    ]
    document = {"format": KIND, "version": VERSION, "written_by": __version__, **encode(rows)}
    path.write_text(json.dumps(document) + "\n", encoding="utf-8")


def read_saved(path: Path) -> list[Saved]:
    try:
        document = json.loads(path.read_bytes())
        if document["format"] != KIND or not document["data"]:
            raise ValueError("it holds no certificates")
        if document["version"] > VERSION:
            raise ValueError(f"its version is {document['version']}, which needs a later release of proofcheck")
        return [
            Saved(str(row["id"]), str(row["verdict"]), Evidence(obligation_from(row["obligation"]), row["certificate"]))
            for row in decode(document)
        ]
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ClaimError(f"this is not a readable file of certificates: {cause}", Place(str(path))) from None


def replay(entry: Saved) -> Replayed:
    try:
        judgement = judge(*entry.evidence)
    except Rejected as error:
        return Replayed(str(error) or "the kernel rejects it")
    if judgement.verdict != entry.verdict:
        return Replayed(f"it is saved as {entry.verdict}, but shows that the claim is {judgement.verdict}")
    return Replayed("", judgement.counterexample, tuple(judgement.trace.queries))
