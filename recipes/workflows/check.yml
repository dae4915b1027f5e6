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
      - name: Install citekit
        shell: bash
        run: |
          url=FILL-IN-GIT-URL
          commit=FILL-IN-COMMIT
          if [[ $url == FILL-IN-* || ! $commit =~ ^[0-9a-f]{12,}$ ]]; then
            echo "::error::In the step 'Install citekit', set url to citekit's git URL, and commit to a commit's hash." >&2
            exit 1
          fi
          clone=$(mktemp -d)
          git clone --quiet --no-checkout -- "$url" "$clone"
          cd "$clone"
          if ! git checkout --quiet --detach "$commit" -- || [[ $(git rev-parse HEAD) != "$commit"* ]]; then
            echo "::error::citekit's repository has no commit $commit. Push it, or name another." >&2
            exit 1
          fi
          go install ./cmd/...
      - name: Check the corpus
        shell: bash # which sets pipefail
        run: cite check -n --extends HEAD^ | cite render --format github
