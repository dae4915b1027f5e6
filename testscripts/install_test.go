//go:build integration

package testscripts

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
)

// TestIntegrationInstall does what the README says in a clone of HEAD, and then
// uses each kind of installation with the clone gone.
func TestIntegrationInstall(t *testing.T) {
	const script = `
		git clone -q "file://$(git rev-parse --show-toplevel)" "$WORK/clone"
		cd "$WORK/clone"
		git remote set-url origin https://ann:s3cr3t@example.com/citekit.git
		make demo
		bin/cite workflow check | grep -x ' *url=https://example.com/citekit.git'
		if grep -q ann:s3cr3t bin/cite; then exit 1; fi
		bin/cite workflow check --from "file://$PWD" | sed -n '/ url=/,/go install/p' > "$WORK/step"
		GOBIN="$WORK/ci" GOFLAGS="-buildvcs=true -trimpath" bash -e "$WORK/step"
		"$WORK/ci/cite" workflow check | grep -x " *commit=$(git rev-parse HEAD)"
		make install PREFIX="$WORK/installed"
		make dist PLATFORMS="$PLATFORM"
		for platform in linux/arm64 darwin/arm64 windows/amd64; do
			GOOS=${platform%/*} GOARCH=${platform#*/} go build -trimpath ./cmd/...
		done
		mkdir "$WORK/unpacked"
		tar -C "$WORK/unpacked" --strip-components 1 -xzf dist/*.tar.gz
		cd "$WORK"
		cp clone/README.md .
		rm -rf clone

		for prefix in installed unpacked; do
			grep -q '^.TH cite-fetch 1' $prefix/share/man/man1/cite-fetch.1
			bash -n $prefix/share/bash-completion/completions/cite
			$prefix/bin/cite init "project-$prefix"
			$prefix/bin/cite -C "project-$prefix" collect "$WORK/README.md" | grep '"outcome":"new"'
			$prefix/bin/cite -C "project-$prefix" check --only citations --only provenance | grep '"pass":true'
		done`
	work := t.TempDir()
	shell := exec.CommandContext(t.Context(), "bash", "-euxo", "pipefail", "-c", script)
	shell.Env = append(os.Environ(), "WORK="+work, "CITE_CONFIG="+work+"/no-config", "PLATFORM="+runtime.GOOS+"/"+runtime.GOARCH)
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
