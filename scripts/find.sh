#!/usr/bin/env bash
# Prints the passages of the corpus that best match the arguments.
. "$(dirname "$0")/finish.sh"

cite-search --provider corpus ${FORMAT:+--format "$FORMAT"} ${JQ:+--jq "$JQ"} -- "$*"
finish 1 $?
