#!/usr/bin/env bash
# Collects sources for the question $1 in rounds, has the models draft an
# answer, and audits it. cite-draft --next-round keeps count of the page budget
# and the deadline, and writes a run record for as long as there is a round.
. "$(dirname "$0")/finish.sh"

collect() {
	stage cite-search |
		stage cite-select --budget "$1" |
		stage cite-fetch |
		stage cite-record
	finish 4 "${PIPESTATUS[@]}"
}

passages() { stage cite-search --provider corpus --limit 40; }

next_round() {
	"$@" | stage cite-draft --next-round
	finish 2 "${PIPESTATUS[@]}"
}

rounds() {
	local so_far='' next code round='"kind":"round"[^}]*"budget":([0-9]+)'
	# If only the model is down, the first round is still collected.
	next=$(next_round stage cite-plan --question "$1")
	code=$?
	while [[ $next =~ $round ]]; do
		so_far+=$(collect "${BASH_REMATCH[1]}" <<<"$next")$'\n' || code=$?
		next=''
		[ $code -ne 0 ] || next=$(next_round passages <<<"$so_far") || code=$?
		[ $code -eq 0 ] || break
	done
	if [ $code -ne 0 ]; then
		printf '%s\n' "$so_far$next"
		return $code
	fi
	passages <<<"$so_far$next"
}

rounds "$1" |
	stage cite-draft --save |
	stage cite-check --claims --allow-empty=false ${STRICT:+--strict} |
	cite-render report ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 3 "${PIPESTATUS[@]}"
