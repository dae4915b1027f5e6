package hub

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
)

func TestALargeFileIsHashedOnceUntilItChanges(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	path := filepath.Join(t.TempDir(), WeightsFile)
	hashOf := func(letter string, second int64) string {
		at := time.Unix(second, 0)
		err := errors.Join(os.WriteFile(path, []byte(strings.Repeat(letter, rememberFrom)), 0o644), os.Chtimes(path, at, at))
		sum, hashErr := Hash(path)
		if err = errors.Join(err, hashErr); err != nil {
			t.Fatal(err)
		}
		return sum
	}
	if first, unread, changed := hashOf("a", 1), hashOf("b", 1), hashOf("b", 2); unread != first || changed == first {
		t.Errorf("got %s, %s and %s", first, unread, changed)
	}
}

func TestAHubThatFallsSilentIsUnavailable(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte("{}"))
		if strings.HasSuffix(r.URL.Path, WeightsFile) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}))
	defer server.Close()
	s := settings.Defaults()
	s.ModelHub, s.Timeout = server.URL, 300*time.Millisecond
	m := &Model{Repository: "acme/judge"}
	if _, err := m.Ensure(t.Context(), s); !failure.Is(err, Unavailable) || m.IsDownloaded() {
		t.Errorf("got %v", err)
	}
}

func TestTheWorkflowCachesTheDefaultModel(t *testing.T) {
	workflow, err := os.ReadFile("../../../../recipes/workflows/audit.yml")
	if key := "citekit-models-" + Known(settings.DefaultEntailmentModel).Revision[:12]; !strings.Contains(string(workflow), key) {
		t.Errorf("the audit workflow lacks the key %s: %v", key, err)
	}
}
