#!/usr/bin/env bash
# Collects sources for the question $1, answers it from the corpus, and audits
# the answer.
. "$(dirname "$0")/finish.sh"

collect() {
	stage cite-plan --question "$1" |
		stage cite-search |
		stage cite-select |
		stage cite-fetch |
		stage cite-record
	(finish 5 "${PIPESTATUS[@]}")
}

passages() {
	stage cite-plan --question "$1" |
		stage cite-search --provider corpus --limit 40
	finish 2 "${PIPESTATUS[@]}"
}

{ collect "$1" && passages "$1"; } |
	stage cite-draft --save |
	stage cite-check --claims --allow-empty=false ${STRICT:+--strict} |
	cite-render report ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 3 "${PIPESTATUS[@]}"
