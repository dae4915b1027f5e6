//go:build integration && linux

package testscripts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citekit/citekit/testscripts/soak"
)

// strace fails the recorder's first call of a kind, then its second, and so on.
// It counts for each thread, so a soak repeats this to reach more of the calls.
func TestIntegrationFileOperationsFail(t *testing.T) {
	bin := build(t)
	input := trialPages("new", 2, 0) + trialPages("old", 1, 1)
	for calls, cause := range map[string]string{
		"openat": "ENOSPC", "mkdirat": "ENOSPC", "write": "ENOSPC", "pwrite64": "ENOSPC", "/^renameat": "ENOSPC",
		"fsync": "EIO", "unlinkat": "EIO", "pread64": "EIO", "read": "EIO", "/stat$|statat": "EIO", "close": "EIO", "flock": "ENOLCK",
	} {
		t.Run(strings.Trim(calls, "/^"), func(t *testing.T) {
			start, trace, stopped := newTrialCorpus(t, bin), filepath.Join(t.TempDir(), "trace"), 0
			start.succeed(trialPages("old", 1, 0), "cite-record")
			for range soak.Rounds(1, 5) {
				for nth, injected := 1, true; injected; nth++ {
					c := start.clone()
					output, code := c.run(input, "strace", "-f", "-o", trace, "-e", "trace="+calls,
						"-e", fmt.Sprintf("inject=%s:error=%s:when=%d", calls, cause, nth), "cite-record")
					traced, err := os.ReadFile(trace)
					if err != nil {
						t.Fatal(err)
					}
					injected = strings.Contains(string(traced), "(INJECTED)")
					if printed := c.wantStored(output); code == 0 && printed != 3 {
						t.Fatalf("call %d failed, and it exits 0 after %d captures:\n%s", nth, printed, traced)
					} else if code != 0 {
						stopped++
					}
					c.wantCompleted(input, 3)
				}
			}
			if t.Logf("%d runs were stopped", stopped); stopped == 0 {
				t.Error("no failure stopped the recorder")
			}
		})
	}
}
