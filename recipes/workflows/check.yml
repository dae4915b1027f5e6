name: citekit check
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the merge, and HEAD^, the branch that it goes into
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/citekit/citekit/cmd/...@latest
      - name: Check the corpus
        shell: bash # which sets pipefail
        run: cite check -n --extends HEAD^ | cite render --format github
