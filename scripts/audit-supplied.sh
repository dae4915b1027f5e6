#!/usr/bin/env bash
# Says which citations hold, by the project's captures and the copies that
# --source names. Only those copies reach cite-fetch, so nothing is requested.
. "$(dirname "$0")/finish.sh"

stage cite-plan --only-supplied "$@" |
	stage cite-fetch --transport http |
	stage cite-check --claims --no-lookup ${STRICT:+--strict} |
	cite-render --no-bodies ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 3 "${PIPESTATUS[@]}"
