#!/usr/bin/env bash
# Applies the note record that is the first argument.
. "$(dirname "$0")/finish.sh"

printf '%s\n' "$1" |
	cite-record --strict ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"}
finish 2 "${PIPESTATUS[@]}"
