"""The lock file: fingerprints, roles and verdicts of the accepted revision, and none of its text."""

import json
import os
from dataclasses import MISSING, asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar, get_origin

from proofcheck.claims.sources import ClaimError, Place

VERSION = 1
T = TypeVar("T")


@dataclass(frozen=True)
class Claim:
    """A step of the lemma files, as the manuscript prints it."""

    verdict: str
    role: str
    text: str = ""
    meaning: str = ""
    problem: str = ""
    found: dict[str, str] = field(default_factory=dict)
    """What the search found, by problem, where `verdict` alone does not say: for the step as encoded, too."""


@dataclass(frozen=True)
class Relation:
    """A link of the manuscript."""

    verdict: str
    role: str
    spelling: str
    meaning: str = ""
    problem: str = ""
    joiner: str = ""
    after: str = ""
    """The id of the one before. Unlike a position, it changes only where something is inserted."""


@dataclass(frozen=True)
class Knot:
    """Where a tie holds."""

    state: str
    at: list[str] = field(default_factory=list)
    side: str = ""
    """The side of the relation's spelling that it takes, if not both."""
    basis: str = ""
    """Of all that went into the comparison, which need not be made again while this stays the same."""


@dataclass
class Lock:
    claims: dict[str, Claim] = field(default_factory=dict)
    relations: dict[str, Relation] = field(default_factory=dict)
    """In the manuscript's order."""
    ties: dict[str, Knot] = field(default_factory=dict)
    faults: dict[str, Knot] = field(default_factory=dict)
    """Faults in the manuscript's source that are accepted, such as a file that only the build makes."""


def read_lock(path: Path) -> Lock:
    try:
        data = json.loads(path.read_bytes())
        version = data["version"]
        if type(version) is not int or version < 1:
            raise ValueError("its version is not a positive integer")
        if version <= VERSION:
            relations = _in_order(_table(data, "relations", Relation))
            knots = (_table(data, section, Knot) for section in ("ties", "faults"))
            return Lock(_table(data, "claims", Claim), relations, *knots)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = {json.JSONDecodeError: "it is not JSON", ValueError: str(error)}.get(type(error), "a part is malformed")
        advice = "restore it from version control, or delete it and run `proofcheck gate --update`"
        place = Place(str(path), getattr(error, "lineno", 0))
        raise ClaimError(f"the lock file is corrupt ({cause}); {advice}", place) from None
    complaint = f"the lock file has version {version}, and this release reads up to {VERSION}; upgrade proofcheck"
    raise ClaimError(complaint, Place(str(path)))


def _table(data: Any, section: str, kind: type[T]) -> dict[str, T]:
    types = {each.name: get_origin(each.type) or each.type for each in fields(kind)}  # type: ignore[arg-type]
    for id, entry in data[section].items():
        for name, value in entry.items():
            inner = value.values() if isinstance(value, dict) else value
            if type(value) is not types.get(name) or not all(isinstance(each, str) for each in inner):
                raise ValueError(f"`{name}` of `{id}` is malformed")
    return {id: kind(**entry) for id, entry in data[section].items()}


def _in_order(relations: dict[str, Relation]) -> dict[str, Relation]:
    """A merge of two locks may leave branches and loose ends. They only cost precision."""
    followers: dict[str, list[str]] = {}
    for id, relation in relations.items():
        followers.setdefault(relation.after, []).append(id)
    ordered: dict[str, Relation] = {}
    starts = [id for id, relation in relations.items() if relation.after not in relations]
    waiting = [*starts, *relations][::-1]
    while waiting:
        if (id := waiting.pop()) not in ordered:
            ordered[id] = relations[id]
            waiting += reversed(followers.get(id, ()))
    return ordered


def lock_text(lock: Lock) -> str:
    """JSON with sorted keys, and an entry to a line."""

    def line(id: str, entry: Any) -> str:
        needed = [each.name for each in fields(entry) if each.default is MISSING and each.default_factory is MISSING]
        given = {name: value for name, value in asdict(entry).items() if value or name in needed}
        return f"    {json.dumps(id)}: {json.dumps(given)}"

    def section(name: str, table: dict[str, Any]) -> str:
        lines = ",\n".join(line(id, table[id]) for id in sorted(table))
        return f'  "{name}": {{\n{lines}\n  }},\n' if lines else f'  "{name}": {{}},\n'

    return "{\n" + "".join(section(*each) for each in sorted(vars(lock).items())) + f'  "version": {VERSION}\n}}\n'


def write_lock(lock: Lock, path: Path) -> None:
    """Whatever stops it, the path holds the old lock or the new one."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="ascii", newline="\n") as file:
            file.write(lock_text(lock))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ClaimError(f"the lock file cannot be written: {error.strerror}", Place(str(path))) from None
    finally:
        draft.unlink(missing_ok=True)
