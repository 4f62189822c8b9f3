name: proofcheck

on: [push, pull_request]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      PAPER: "paper.tex"
      # A repository variable: a path such as ./vendor/proofcheck, or git+ followed by a repository's URL.
      SOURCE: ${{ vars.PROOFCHECK_SOURCE }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install proofcheck
        # The package called proofcheck on PyPI is another project.
        run: |
          case "$SOURCE" in
            git+* | ./* | /*) python -m pip install --quiet "$SOURCE" ;;
            *)
              echo "::error::Set the repository variable PROOFCHECK_SOURCE to a path, or to git+ and a URL."
              exit 1
              ;;
          esac
      - name: Check the manuscript against the lock
        run: proofcheck gate --format github -- "$PAPER"
