"""Check results of this repository's paper, from any directory: `python scripts/check_lemma.py 11`."""

import sys
from pathlib import Path

from proofcheck.cli import main

if __name__ == "__main__":
    main(["check", "--lemmas", str(Path(__file__).resolve().parent.parent / "lemmas"), *sys.argv[1:]])
