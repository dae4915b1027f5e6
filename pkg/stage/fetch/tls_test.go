//go:build unix && !darwin

// Elsewhere Go asks the system about certificates, and ignores SSL_CERT_FILE.

package fetch

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestHTTPS(t *testing.T) {
	for _, protocol := range []string{"HTTP/1.1", "HTTP/2.0"} {
		t.Run(protocol, func(t *testing.T) {
			server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { say(w, "Sent over "+r.Proto) }))
			server.EnableHTTP2 = protocol == "HTTP/2.0"
			server.StartTLS()
			defer server.Close()
			p := startWith(t, trusting(t, server), server.URL+"/a")
			wantFields(t, p.finish(0)[0], "final_url", "https://", "text", "Sent over "+protocol)
		})
	}
}

// trusting returns the environment in which the server's certificate is trusted.
func trusting(t *testing.T, server *httptest.Server) []string {
	authority := filepath.Join(t.TempDir(), "authority.pem")
	must(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	return []string{"SSL_CERT_FILE=" + authority}
}
