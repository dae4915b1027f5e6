#!/usr/bin/env bash
# Renders the wiki's diagnostics as a document. The arguments are lint's.
. "$(dirname "$0")/finish.sh"

stage cite wiki lint --format jsonl ${STRICT:+--strict} "$@" |
	cite-render --format "$FORMAT"
finish 1 "${PIPESTATUS[@]}"
