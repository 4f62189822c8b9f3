name: proofcheck gate
description: Check a revision of a manuscript against its proofcheck.lock.

inputs:
  paper:
    description: The main .tex file, or a Markdown file.
    required: true
  lock:
    description: The lock file.
    default: proofcheck.lock
  lemmas:
    description: The folder of lemma files. By default ./lemmas, if it is there.
    default: ""
  working-directory:
    description: The folder that the paths start from.
    default: "."

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install proofcheck
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/proofcheck"
        "$RUNNER_TEMP/proofcheck/bin/pip" install --quiet "$GITHUB_ACTION_PATH"
    - name: Check the manuscript against the lock
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PAPER: ${{ inputs.paper }}
        LOCK: ${{ inputs.lock }}
        LEMMAS: ${{ inputs.lemmas }}
      run: |
        "$RUNNER_TEMP/proofcheck/bin/proofcheck" gate --format github "--lock=$LOCK" ${LEMMAS:+"--lemmas=$LEMMAS"} -- "$PAPER"
