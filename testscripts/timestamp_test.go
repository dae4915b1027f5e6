//go:build integration

package testscripts

import (
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestIntegrationTimestamp runs the scripts that also use:
//
//	authority CONFIG   answer RFC 3161 queries at $TSA, with "openssl ts -reply"
func TestIntegrationTimestamp(t *testing.T) {
	p := params(build(t), filepath.Join(integrationDir, "timestamp"))
	p.Cmds["authority"] = authority
	testscript.Run(t, p)
}

func authority(ts *testscript.TestScript, _ bool, args []string) {
	config := ts.MkAbs(args[0])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		openssl := exec.CommandContext(r.Context(), "openssl", "ts", "-reply", "-config", config, "-queryfile", "/dev/stdin")
		openssl.Stdin = r.Body
		answer, err := openssl.Output()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/timestamp-reply")
		_, _ = w.Write(answer)
	}))
	ts.Defer(server.Close)
	ts.Setenv("TSA", server.URL)
}
