#!/usr/bin/env bash
# Drafts the map's rows, and lists the pages that a search for $1 finds, unless
# that is empty. The other arguments are cite-plan's, such as --recipe NAME.
. "$(dirname "$0")/finish.sh"

topic=${1-}
shift

survey() {
	if [ -z "$topic" ]; then
		echo '{"type":"skip","stage":"search","reason":"no-search","message":"no search was made, so only the rows are drafted"}'
		return
	fi
	stage cite-plan --topic "$topic" |
		stage cite-search |
		stage cite-select |
		stage cite-fetch --keep-order --no-original |
		stage cite-render candidates --format jsonl
	finish 5 "${PIPESTATUS[@]}"
}

export CITE_BUDGET=${CITE_BUDGET:-4}
{ stage cite-plan --map "$@" && survey; } |
	stage cite-record --strict |
	cite-render ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 2 "${PIPESTATUS[@]}"
