"""Prove the library's lemmas in order, each with the help of the earlier ones, and store the proofs.

Usage: python scripts/build_library.py [NAME...]
It proves the named lemmas, and those whose stored proof is missing or stale.
"""

import json
import sys
from contextlib import suppress
from pathlib import Path

from proofcheck.kernel import Rejected, Trace, check
from proofcheck.search.budget import Budget, Exhausted
from proofcheck.search.hints import Via
from proofcheck.search.proving import library, prove
from proofcheck.terms.codec import encode

SECONDS = 20


def holds(lemma: library.Lemma) -> bool:
    with suppress(Rejected):
        check(lemma.statement, lemma.proof or {}, Trace())
        return True
    return False


def main(names: list[str]) -> int:
    lemmas = list(library.LIBRARY.values())
    library.LIBRARY.clear()
    stored, missing = {}, []
    for lemma in lemmas:
        if lemma.name in names or not holds(lemma):
            proof = None
            with suppress(Exhausted):
                proof = prove(lemma.statement, Budget.of_seconds(SECONDS), [Via(claim) for claim in lemma.via])
            lemma = lemma._replace(own_proof=proof or {"rule": "none"})
        if holds(lemma):
            library.LIBRARY[lemma.name] = lemma
            stored[lemma.name] = json.dumps(encode(lemma.proof), separators=(",", ":"))
        else:
            missing.append(lemma.name)
    rows = ",\n".join(f'"{name}":{text}' for name, text in stored.items())
    Path(library.__file__).with_suffix(".json").write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
    print(f"{len(stored)} lemmas stored" + (f"; not proved: {', '.join(missing)}" if missing else ""))
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
