#!/usr/bin/env bash
# usage: damage.sh CHECK <CASES
#
# Each case is "EXPECTED :: COMMAND". The command runs in research/ of a new copy
# of the baseline corpus, after which the check must object with exactly the
# expected severity:rule pairs, or with "none", and exit accordingly.

# shellcheck disable=SC2317 # the cases call it
edit() { sed "$2" "$1" >"$1.new" && mv "$1.new" "$1"; }
# shellcheck disable=SC2317
crlf() { edit "$1" "s/\$/$(printf '\r')/"; }

wrong=0
while IFS= read -r line; do
	case $line in '' | '#'*) continue ;; esac
	rm -rf copy && cp -R "$ROOT/testdata/baseline" copy || exit 2
	(cd copy/research && eval "${line#* :: }") || exit 2
	found=$(cite-check -n -C copy --only "$1" --jq 'select(.severity // "pass" | . != "pass") | [.severity, .rule, .kind // empty] | join(":")')
	code=$?
	found=$(echo "${found:-none}" | LC_ALL=C sort -u | paste -s -d ' ' -)
	case $found in *fail:*) due=1 ;; *) due=0 ;; esac
	if [ "$found" != "${line%% :: *}" ] || [ $code != $due ]; then
		printf '%s\n\tgave %s, and exit %d\n' "$line" "$found" $code
		wrong=1
	fi
done
exit $wrong
