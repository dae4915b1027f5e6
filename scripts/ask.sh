#!/usr/bin/env bash
# Answers the question $1 from the corpus, and audits the answer.
. "$(dirname "$0")/finish.sh"

stage cite-plan --question "$1" |
	stage cite-draft --angles |
	stage cite-search --provider corpus --limit 40 |
	stage cite-draft --save |
	stage cite-check --claims --allow-empty=false ${STRICT:+--strict} |
	cite-render report ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 5 "${PIPESTATUS[@]}"
