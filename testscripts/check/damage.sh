#!/usr/bin/env bash
# usage: damage.sh CHECK [SETUP] <CASES
#
# Each case is "EXPECTED :: COMMAND". The command runs in research/ of a new copy
# of the baseline corpus, as the command SETUP left it. The check must then give
# exactly the expected severity:rule pairs, or "none", and exit accordingly. A
# pass counts only if it is about one row.

# shellcheck disable=SC2317,SC2329 # the cases call these
{
	edit() { sed "$2" "$1" >"$1.new" && mv "$1.new" "$1"; }
	crlf() { edit "$1" "s/\$/$(printf '\r')/"; }
	# with FLAG... adds to the check's command line.
	with() { printf '%s\n' "$@" >>"$flags"; }
	# unknown STATUS EVIDENCE rewrites U-1.
	unknown() { edit DISCOVERY.md "s#CLOSED | E-01#$1 | $2#"; }
	# capture ID URL DAY FILE adds a row whose capture has the text of raw/FILE.
	capture() {
		sed "s#^url: .*#url: $2#; s/^retrieved: .*/retrieved: $3/" "raw/$4" >"raw/$1.md"
		edit EVIDENCE.md "/^| E-02 /{p;s#.*#| $1 | $2 | P | $3 | A copy. | research/raw/$1.md |#;}"
	}
}

flags=$PWD/flags
rm -rf start && cp -R "$ROOT/testdata/baseline" start && (cd start/research && eval "${2-}") || exit 2
wrong=0
while IFS= read -r line; do
	case $line in '' | '#'*) continue ;; esac
	rm -rf copy && cp -R start copy && echo --as-of=2025-03-10 >"$flags" || exit 2
	(cd copy/research && eval "${line#* :: }") >&2 </dev/null || exit 2
	# shellcheck disable=SC2046 # no flag holds a space
	found=$(cite-check -n -C copy --only "$1" $(cat "$flags") \
		--jq 'select(.severity and (.severity != "pass" or .id)) | [.severity, .rule, .kind // empty] | join(":")')
	code=$?
	found=$(echo "${found:-none}" | LC_ALL=C sort -u | paste -s -d ' ' -)
	case $found in *fail:*) due=1 ;; *) due=0 ;; esac
	if [ "$found" != "${line%% :: *}" ] || [ $code != $due ]; then
		printf '%s\n\tgave %s, and exit %d\n' "$line" "$found" $code
		wrong=1
	fi
done
exit $wrong
