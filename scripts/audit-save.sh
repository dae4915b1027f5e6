#!/usr/bin/env bash
# Says which citations hold, records the sources in the project at $1, and
# copies the stream to the file $2. The other arguments are cite-plan's.
. "$(dirname "$0")/finish.sh"
project=$1 copy=$2
shift 2

# tee must outlive an interrupt. Its exit code of 1 would be taken for a verdict.
# shellcheck disable=SC2317,SC2329 # stage calls it
save() {
	tee -i "$copy" || return $(($? == 1 ? 3 : $?))
}

stage cite-plan "$@" |
	stage cite-search |
	stage cite-select -C "$project" |
	stage cite-fetch |
	stage cite-record -C "$project" |
	stage cite-check -C "$project" --claims ${STRICT:+--strict} |
	stage save |
	cite-render --no-bodies ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} ${OUTPUT:+-o "$OUTPUT"}
finish 6 "${PIPESTATUS[@]}"
