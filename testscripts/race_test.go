//go:build race

package testscripts

import (
	"log"
	"os"
	"path/filepath"
	"testing"
)

// TestMain fails the run if any command reported a race. Its exit code would
// not do: many tests expect a command to fail, or kill it.
func TestMain(m *testing.M) {
	raceDetector = true
	dir, err := os.MkdirTemp("", "races")
	if err == nil {
		err = os.Setenv("GORACE", "atexit_sleep_ms=0 log_path="+filepath.Join(dir, "race"))
	}
	if err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	reports, err := os.ReadDir(dir)
	if err != nil {
		log.Fatal(err)
	}
	for _, report := range reports {
		text, _ := os.ReadFile(filepath.Join(dir, report.Name())) // that it exists is enough to fail
		log.Printf("FAIL: a command has a data race:\n%s", text)
		code = 1
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}
