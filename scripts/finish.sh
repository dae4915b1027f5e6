# shellcheck shell=bash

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
