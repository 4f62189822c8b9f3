"""Findings for programs: JSON, SARIF and GitHub annotations."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from proofcheck import __version__
from proofcheck.report.finding import Finding, inert, printable, relative, setting_of, witness_of

MEANINGS = {
    "refuted": "The claim fails at a confirmed counterexample.",
    "undefined": "A term of the claim is meaningless at a point that meets the assumptions.",
    "vacuous": "The assumptions contradict each other.",
    "unknown": "The claim was neither proved nor refuted.",
    "proved": "The claim is proved.",
    "error": "The input could not be read.",
}


def dumps(data: Any, indent: int | None = 2) -> str:
    """JSON that is also harmless inside a web page or a CI log."""
    return json.dumps(data, indent=indent).replace("<", r"\u003c").replace("##", r"#\u0023")


def as_data(finding: Finding) -> dict[str, Any]:
    data = {"id": finding.id, "verdict": finding.verdict, "support": finding.support}
    data |= {"file": relative(finding.file), "line": finding.line}  # type: ignore[dict-item]
    optional: dict[str, Any] = {
        key: getattr(finding, key) for key in ("column", "level", "label", "formula", "message")
    }
    optional["notes"] = [f"{tag}: {text}" for tag, text in finding.notes]
    if found := finding.counterexample:
        optional["counterexample"] = {
            "kind": found.kind,
            "values": witness_of(found),
            "setting": setting_of(found),
            "outcome": found.outcome,
            "sides": found.sides,
        }
    witness = {"witness": witness_of(found)} if found and found.kind == "point" else {}
    return data | {key: value for key, value in optional.items() if value} | witness | dict(finding.data)


def as_json(findings: Sequence[Finding], **more: Any) -> str:
    return dumps({"claims": [as_data(finding) for finding in findings], **more})


def _title(finding: Finding) -> str:
    return printable(f"{finding.name}: {finding.verdict}" if finding.name else finding.verdict)


def _text(finding: Finding) -> str:
    lines = [finding.message, finding.formula, *(f"{tag}: {text}" for tag, text in finding.details)]
    return "\n".join(printable(line) for line in lines if line) or _title(finding)


def as_sarif(findings: Sequence[Finding]) -> str:
    def result(finding: Finding) -> dict[str, Any]:
        path = Path(relative(finding.file))
        uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
        region = {"startLine": max(1, finding.line)} | ({"startColumn": finding.column} if finding.column else {})
        location = {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
        return {
            "ruleId": finding.verdict.replace(" ", "-"),
            "level": finding.level,
            # SARIF reads [a](b) as a link even in plain text.
            "message": {"text": f"{_title(finding)}\n{_text(finding)}".replace("](", "] (")},
            "locations": [location] if finding.file else [],
            **({"partialFingerprints": {"claim/v1": finding.id}} if finding.id else {}),
        }

    shown = [finding for finding in findings if finding.level != "none"]
    rules = [
        {"id": verdict.replace(" ", "-"), "shortDescription": {"text": MEANINGS.get(verdict, verdict)}}
        for verdict in dict.fromkeys(finding.verdict for finding in shown)
    ]
    tool = {"driver": {"name": "proofcheck", "version": __version__, "rules": rules}}
    run = {"tool": tool, "columnKind": "unicodeCodePoints", "results": list(map(result, shown))}
    return dumps({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})


def as_github(findings: Sequence[Finding]) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(quote(c, safe="") if c in "%\r\n" + special else c for c in text)

    def annotation(finding: Finding) -> str:
        file = relative(finding.file)
        file = file if file.isprintable() else printable(file)
        fields = {"file": file, "line": finding.line, "col": finding.column, "title": _title(finding)}
        properties = ",".join(f"{key}={escaped(str(value), ':,')}" for key, value in fields.items() if value)
        command = "notice" if finding.level == "note" else finding.level
        return "::" + inert(f"{command} {properties}::{escaped(_text(finding))}")

    # GitHub shows only the first few annotations of a step.
    ordered = [finding for level in ("error", "warning", "note") for finding in findings if finding.level == level]
    return "\n".join(map(annotation, ordered))


ANNOTATIONS: dict[str, Callable[[Sequence[Finding]], str]] = {"sarif": as_sarif, "github": as_github}
