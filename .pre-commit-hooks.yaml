- id: proofcheck-gate
  name: proofcheck gate
  description: Check the manuscript against proofcheck.lock. Give its path in args.
  entry: proofcheck gate
  args: [paper.tex]
  language: python
  pass_filenames: false
  files: '\.(tex|sty|md)$|(^|/)lemmas/|(^|/)proofcheck\.(lock|toml)$'
