#!/usr/bin/env bash
# Fuzzes every target in the module for the time $1, and names those that failed.
set -euo pipefail

# "go test -list" prints a package's targets, and then "ok" and its name.
targets=$(go test -list '^Fuzz' ./... | awk '
	/^Fuzz/ { names[n++] = $1 }
	/^ok/ { for (i = 0; i < n; i++) print $2, names[i]; n = 0 }
	/^FAIL/ { print > "/dev/stderr" }')

failed=''
while read -r package target; do
	echo "== $package $target"
	output=$(go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" -fuzzminimizetime 100x "$package" 2>&1 </dev/null) && continue
	# The fuzzer sometimes reports the end of its own time as a failure, with no input.
	[[ $output == *$'s)\n    context deadline exceeded\nFAIL'* ]] && continue
	echo "$output"
	failed+="$package $target"$'\n'
done <<<"${targets:?no fuzz target was found}"

if [[ $failed ]]; then
	printf 'These failed:\n%s' "$failed" >&2
	exit 1
fi
