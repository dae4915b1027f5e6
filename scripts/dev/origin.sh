#!/usr/bin/env bash
# origin.sh prints the git URL that this folder was cloned from, for the build to
# stamp. It leaves out credentials. It prints nothing for a path on this machine,
# for a folder inside another repository, or for a URL that would need quoting.
set -euo pipefail
[[ -e .git ]] || exit 0
remote=$(git config "branch.$(git branch --show-current).remote" || echo origin)
url=$(git config "remote.$remote.url" || git config remote.origin.url) || exit 0

host='[A-Za-z0-9][A-Za-z0-9._-]*' path='[A-Za-z0-9._~/+%-]+'
web="^(https?|git)://([^/]*@)?($host(:[0-9]+)?/$path)([?#].*)?\$"
ssh="^ssh://(($host)(:[^/]*)?@)?($host(:[0-9]+)?/$path)\$"
scp="^($host@)?$host:$path\$"
if [[ $url =~ $web ]]; then
	echo "${BASH_REMATCH[1]}://${BASH_REMATCH[3]}"
elif [[ $url =~ $ssh ]]; then
	echo "ssh://${BASH_REMATCH[2]:+${BASH_REMATCH[2]}@}${BASH_REMATCH[4]}"
elif [[ $url =~ $scp && $url != *://* && $url != file:* && $url != ?:* ]]; then
	echo "$url"
fi
