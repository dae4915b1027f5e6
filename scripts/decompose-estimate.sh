#!/usr/bin/env bash
# Shows the rows that drafting the map would add, and the most that a search for
# $1 could spend. The other arguments are cite-plan's, such as --recipe NAME.
. "$(dirname "$0")/finish.sh"

topic=${1-}
shift

# With no input, search only judges its settings.
queries() { [ -z "$topic" ] || { stage cite-search </dev/null && stage cite-plan --topic "$topic"; }; }

export CITE_BUDGET=${CITE_BUDGET:-4}
{ stage cite-plan --map "$@" && queries; } |
	cite-render estimate ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 1 "${PIPESTATUS[@]}"
