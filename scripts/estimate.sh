#!/usr/bin/env bash
# Shows the most that collecting could spend, with no search and no fetch.
. "$(dirname "$0")/finish.sh"

# With no input, search and fetch only judge their settings.
{ stage cite-search </dev/null && stage cite-fetch </dev/null && stage cite-plan "$@"; } |
	stage cite-select |
	cite-render estimate ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 1 "${PIPESTATUS[@]}"
