name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # Repository variables say where the manuscript is: PAPER_PATH, inside PAPER_REPOSITORY if that is set.
      - if: vars.PAPER_REPOSITORY != ''
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.PAPER_REPOSITORY }}
          token: ${{ secrets.PAPER_TOKEN || github.token }}
          path: .manuscript
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
        env:
          PROOFCHECK_PAPER: ${{ vars.PAPER_REPOSITORY && '.manuscript/' || '' }}${{ vars.PAPER_PATH }}
