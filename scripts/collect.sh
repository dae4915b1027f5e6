#!/usr/bin/env bash
# Collects the project's plan, or what the arguments name. They are cite-plan's.
# Settings reach the stages as CITE_* variables.
. "$(dirname "$0")/finish.sh"

stage cite-plan "$@" |
	stage cite-search |
	stage cite-select |
	stage cite-fetch |
	stage cite-record |
	stage cite-check --collection ${STRICT:+--strict} |
	cite-render ${ALL:+--all} ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 6 "${PIPESTATUS[@]}"
