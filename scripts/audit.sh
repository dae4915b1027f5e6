#!/usr/bin/env bash
# Says which citations hold. The arguments are cite-plan's: --report FILE...
. "$(dirname "$0")/finish.sh"

stage cite-plan "$@" |
	stage cite-search |
	stage cite-select |
	stage cite-fetch |
	stage cite-check --claims ${STRICT:+--strict} |
	cite-render --no-bodies ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 5 "${PIPESTATUS[@]}"
