- id: cite-gate
  name: citekit commit gate
  description: Hold back code until the staged research passes. It needs cite on PATH.
  entry: cite gate commit --format text
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
