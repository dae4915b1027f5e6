#!/usr/bin/env bash
# demo.sh DIR researches a question in the docs of two of citekit's own
# dependencies, in a new project at DIR. It fails unless every step ends as the
# story says.
set -euo pipefail
project=$1

bold='' plain=''
if [[ -t 1 && -z ${NO_COLOR:-} ]]; then
	bold=$'\e[1m' plain=$'\e[0m'
fi

say() {
	printf '\n%s# %s%s\n' "$bold" "$*" "$plain"
}

# step CODE ARG... shows and runs a cite command, which must exit with CODE.
step() {
	local wanted=$1 code=0 arg
	shift
	printf '$ cite'
	for arg in "$@"; do
		if [[ $arg == *' '* ]]; then printf ' "%s"' "$arg"; else printf ' %s' "$arg"; fi
	done
	echo
	cite "$@" --format text </dev/null || code=$?
	if [[ $code != "$wanted" ]]; then
		echo "demo: that exited $code, not $wanted" >&2
		exit 1
	fi
}

# best FIELD WORDS prints a field of the best passage for the words.
best() {
	cite find "$2" --limit 1 --jq ".$1 // empty"
}

# swap FILE OLD NEW edits a file as a person might.
swap() {
	local text
	text=$(<"$1")
	printf '%s\n' "${text/"$2"/$3}" >"$1"
}

# Only an earlier demo is replaced.
if [[ -e $project && ! -e $project/.demo ]]; then
	echo "demo: $project exists, and is not a demo" >&2
	exit 1
fi
rm -rf "$project"
for module in github.com/itchyny/gojq github.com/tidwall/gjson; do
	docs=$project/docs/${module##*/}
	mkdir -p "$docs"
	cp "$(go list -m -f '{{.Dir}}' "$module")"/*.md "$docs"
done
cd "$project"
touch .demo
settings=$(mktemp -d)
trap 'rm -r "$settings"' EXIT
export CITE_CONFIG=$settings/config.json

say "Do the Go libraries gojq and gjson keep large JSON integers exact? Their docs will say."
step 0 init --topic "large JSON integers: precision, 64 bits"

say "Search the docs, and keep the best pages as evidence."
step 0 collect --provider local:docs

say "Find the passage that answers."
step 0 find "gojq arbitrary-precision integer calculation" --limit 1
gojq=$(best id "gojq arbitrary-precision integer calculation")
gjson=$(best id "reading all 64 bits of large JSON integers")

say "Record what each page shows, in its own words, and close the question."
step 0 note "$gojq" --finding "gojq keeps integers of any size exact." \
	--quote "gojq supports arbitrary-precision integer calculation while jq does not"
step 0 note "$gjson" --finding "gjson is exact up to 64 bits." \
	--quote "capable of reading all 64 bits, allowing for large JSON integers"
step 0 note --intent "Pass 64-bit ids through a JSON filter."
step 0 note --unknown "Do gojq and gjson keep large integers exact?" --why "Our ids are 64-bit integers." \
	--status CLOSED --evidence "$gojq $gjson"

say "Seal the ledger. The check finds both quotes, and warns of what is still thin."
step 0 seal
step 0 check

say "An invented quote is refused on the spot..."
step 1 note "$gjson" --quote "capable of reading all 128 bits"

say "...and caught when someone types it into the table."
swap research/EVIDENCE.md "all 64 bits" "all 128 bits"
step 1 check --only citations

say "Editing the capture to match the quote is caught too."
capture=$(best file "reading all 64 bits of large JSON integers")
cp "$capture" capture.saved
swap "$capture" "all 64 bits" "all 128 bits"
step 1 check --only citations --only provenance

say "With both put back, all holds again."
mv capture.saved "$capture"
swap research/EVIDENCE.md "all 128 bits" "all 64 bits"
step 0 check --deep --only citations --only provenance --require-seal

cat >report.md <<'REPORT'
# Large integers in Go's JSON tools

gojq supports arbitrary-precision integer calculation, which jq does not [1].
jq supports arbitrary-precision integer calculation while gojq does not [1].
The result.Int() call of gjson can read all 128 bits of a large integer [2].
Its author promises that gjson is "the last JSON parser you will need" [2].
Both libraries are widely used [3].

## Sources

1. [The gojq README](docs/gojq/README.md)
2. [The gjson README](docs/gjson/README.md)
REPORT
say "Last, audit someone else's report. Only its first claim is right. The second has all the source's words."
say "A model on this machine judges them. It is downloaded once (377 MB); without it, the audit goes by words."
cat report.md
step 1 audit report.md --allow-dir docs --all
cite audit report.md --allow-dir docs --format html -o audit.html || [[ $? == 1 ]]

say "The project is in $project/research. To see the audit, open $project/audit.html"
