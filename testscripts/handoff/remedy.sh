#!/usr/bin/env bash
# usage: remedy.sh COMMAND RULE [DIR]
#
# Pastes the remedies that "cite COMMAND" gives for RULE, which must fire. One
# that is for another machine is run in DIR.

remedies=$(cite "$1" --jq "select(.rule == \"$2\") | .remedy" | uniq)
[ -n "$remedies" ] || exit 2
if [ $# -gt 2 ]; then
	cd "$3" || exit 2
	remedies=$(printf '%s\n' "$remedies" | sed 's/^[^:]*: //')
fi
exec bash -e -c "$remedies"
