#!/usr/bin/env bash
# Records the files, folders and URLs that the arguments name. They are cite-plan's.
. "$(dirname "$0")/finish.sh"

stage cite-plan "$@" |
	stage cite-select |
	stage cite-fetch |
	stage cite-record |
	stage cite-check --collection ${STRICT:+--strict} |
	cite-render ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 5 "${PIPESTATUS[@]}"
