name: citekit refresh
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/citekit/citekit/cmd/...@latest
      - name: Look for each quote in today's pages
        run: cite refresh --force --format github
      - name: Keep the new captures as a patch
        if: ${{ !cancelled() }}
        run: |
          git add research
          git diff --cached --binary > refresh.patch
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: refresh
          path: refresh.patch
          if-no-files-found: error
