name: citekit audit
on: pull_request
permissions:
  contents: read
jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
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
      - name: Audit the changed Markdown files
        shell: bash
        run: |
          git diff -z --name-only HEAD^ HEAD -- ':(icase)*.md' ':!research/' ':!*/research/raw/*' > "$RUNNER_TEMP/changed"
          reports=()
          while IFS= read -r -d '' file; do
            if [[ -f $file && ! -L $file ]]; then reports+=("$file"); fi
          done < "$RUNNER_TEMP/changed"
          if ((${#reports[@]})); then
            cite audit --allow-empty --format github -- "${reports[@]}"
          fi
