#!/usr/bin/env bash
# share.sh BIN SHARE writes man pages and completions, as the binaries in BIN
# describe themselves.
set -euo pipefail
bin=$1 share=$2

mkdir -p "$share"/{man/man1,bash-completion/completions,zsh/site-functions,fish/vendor_completions.d}
for binary in "$bin"/cite*; do
	name=$(basename "$binary")
	"$binary" --man >"$share/man/man1/$name.1"
	"$binary" --completion bash >"$share/bash-completion/completions/$name"
	"$binary" --completion zsh >"$share/zsh/site-functions/_$name"
	"$binary" --completion fish >"$share/fish/vendor_completions.d/$name.fish"
done
