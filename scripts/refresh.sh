#!/usr/bin/env bash
# Fetches the stale captures again, and says what became of each quote. The
# second recorder applies the notes that move reviews to the new rows.
. "$(dirname "$0")/finish.sh"

stage cite-plan --refresh |
	stage cite-select |
	stage cite-fetch |
	stage cite-record |
	stage cite-check --drift ${STRICT:+--strict} |
	stage cite-record |
	cite-render ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 5 "${PIPESTATUS[@]}"
