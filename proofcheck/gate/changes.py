"""The kinds of change that the gate reports, and what each does to the run."""

from dataclasses import replace
from enum import Enum

from proofcheck.claims.outcomes import Status
from proofcheck.report.finding import Finding, Level


class Change(Enum):
    """Each value is the word that the output uses."""

    REFUTATION = "new refutation"
    LOST = "lost proof"
    UNREADABLE = "not read"
    DANGLING = "dangling tie"
    UNPROVED = "changed and not proved"
    UNDECIDED = "new and not proved"
    FAULT = "fault in the manuscript"
    INTERNAL = "internal error"
    DOUBT = "worth a look"
    MENDED = "mended"
    TRUE = "changed and proved"
    CONTEXT = "changed context"

    @property
    def status(self) -> Status:
        if self in (Change.DOUBT, Change.MENDED, Change.TRUE, Change.CONTEXT):
            return Status.OK
        special = {Change.UNDECIDED: Status.UNKNOWN, Change.FAULT: Status.BAD_INPUT, Change.INTERNAL: Status.INTERNAL}
        return special.get(self, Status.FALSE)


def changed(finding: Finding, change: Change, why: str = "") -> Finding:
    level: Level = "error" if change.status else "warning" if change is Change.DOUBT else "note"
    message = f"{change.value}: {why}" if why else change.value
    return replace(finding, level=level, message=message, data={**finding.data, "change": change.value})


def change_of(finding: Finding) -> Change | None:
    return Change(finding.data["change"]) if "change" in finding.data else None
