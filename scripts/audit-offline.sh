#!/usr/bin/env bash
# Says which citations hold, by the project's captures alone.
. "$(dirname "$0")/finish.sh"

stage cite-plan "$@" |
	stage cite-check --claims --no-lookup ${STRICT:+--strict} |
	cite-render --no-bodies ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 2 "${PIPESTATUS[@]}"
