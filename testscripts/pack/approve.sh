#!/usr/bin/env bash
# Makes a project at $1 whose checks pass, and whose brief waits to be answered.
set -euo pipefail

cite init "$1" --topic 'The Orlen ferry' >/dev/null
cd "$1"
printf 'The crossing takes 42 minutes in calm weather. %s\n' "$(printf 'It sails all year round. %.0s' 1 2 3 4 5 6 7 8 9)" >ferry.txt
{
	cite collect ferry.txt
	cite note --intent 'A timetable app.'
	cite note E-01 --finding 'It is under an hour.' --quote 'takes 42 minutes'
	cite note --unknown 'How long is the crossing?' --status CLOSED --evidence E-01
	cite note --unknown 'Does it sail in storms?' --status KNOWN-UNKNOWN --evidence 'Ask the harbour; E-01 does not say.'
	for n in 1 2 3 4 5 6 7 8 9; do
		cite note "D-$n" --status COVERED --covered-by U-1
	done
	cite render brief --write
} >/dev/null
