#!/usr/bin/env bash
# dist.sh BUILD-COMMAND... writes an archive for each platform, and their checksums.
set -euo pipefail
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}

rm -rf dist
for platform in $platforms; do
	os=${platform%/*} arch=${platform#*/}
	name=citekit-$VERSION-$os-$arch
	GOOS=$os GOARCH=$arch "$@" -o "dist/$name/bin/" ./cmd/...
	bash scripts/dev/share.sh bin "dist/$name/share"
	cp -R README.md docs "dist/$name/"
	# The binaries hold Unicode's data, whose licence must go with every copy.
	sed -n '/^# UNICODE LICENSE/,/^# SPDX/s/^# \{0,1\}//p' pkg/internal/text/language/cldr.txt >"dist/$name/LICENSE-Unicode.txt"
	test -s "dist/$name/LICENSE-Unicode.txt"
	tar -C dist -czf "dist/$name.tar.gz" "$name"
	rm -r "dist/$name"
	echo "dist/$name.tar.gz"
done

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum -- *.tar.gz >SHA256SUMS
else
	shasum -a 256 -- *.tar.gz >SHA256SUMS
fi
