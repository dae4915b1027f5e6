#!/usr/bin/env bash
# Shows the most that collecting could spend, with no search and no fetch.
. "$(dirname "$0")/finish.sh"

cite-plan "$@" |
	cite-select |
	cite-render estimate ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 1 "${PIPESTATUS[@]}"
