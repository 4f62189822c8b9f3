"""What earlier runs found. Certificates are replayed, so a stale or edited cache cannot make a verdict."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from proofcheck.terms.codec import decode, encode

PACKAGE = Path(__file__).parent.parent
FORMAT = 1


@dataclass(frozen=True)
class Cache:
    """A file for each entry, so that processes need no lock. With no folder, nothing is kept."""

    folder: Path | None = None

    @classmethod
    def beside(cls, path: Path) -> "Cache":
        """The cache for a folder of lemma files, or a manuscript."""
        return cls(Path(os.environ.get("PROOFCHECK_CACHE") or path.resolve().parent / ".proofcheck"))

    def get(self, *key: Any) -> Any:
        """None if the entry is missing or damaged."""
        if self.folder:
            with suppress(OSError, ValueError, RecursionError):
                return decode(json.loads((self.folder / _name(key)).read_bytes()))
        return None

    def put(self, value: Any, *key: Any) -> None:
        """A cache that cannot be written only costs time."""
        if self.folder:
            with suppress(OSError):
                if not self.folder.exists():
                    self.folder.mkdir(parents=True, exist_ok=True)
                    (self.folder / ".gitignore").write_text("*\n")
                draft = self.folder / f"{os.getpid()}.tmp"
                draft.write_text(json.dumps(encode(value), separators=(",", ":")))
                draft.replace(self.folder / _name(key))


def _name(key: tuple[Any, ...]) -> str:
    return f"{key[0]}-{hashlib.sha256(json.dumps([FORMAT, encode(key)]).encode()).hexdigest()[:32]}.json"


@cache
def version_of(*packages: str) -> str:
    """Changes with the code of these subpackages. An entry that cannot be replayed has it in its key."""
    digest = hashlib.sha256()
    for package in packages:
        for file in sorted((PACKAGE / package).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()
