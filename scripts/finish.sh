# shellcheck shell=bash

# stage PROGRAM [ARG...] runs a stage. One that is killed or missing cannot say
# so itself, and the verdict would take the stream's early end for a clean one.
stage() {
	"$@"
	local code=$?
	case $code in
	0 | 1 | 2 | 130 | 141) return $code ;;
	esac
	echo "$1: died with exit code $code" >&2
	printf '\n{"type":"failure","stage":"%s","reason":"died","message":"%s died with exit code %d","fatal":true}\n' "${1#cite-}" "$1" $code
	return 2
}

# finish N CODE... exits for a pipeline whose stages ended with these codes:
# 2 if any of them broke, else as stage N did.
finish() {
	local decider=$1 code interrupted='' closed=''
	shift
	for code in "$@"; do
		case $code in
		0 | 1) ;;
		130) interrupted=130 ;;
		141) closed=141 ;;
		*) exit 2 ;;
		esac
	done
	exit "${interrupted:-${closed:-${!decider}}}"
}
