//go:build linux || darwin

package atomicfile

import (
	"errors"
	"os"
	"testing"
)

func TestSaveAfterTheCheckSurvives(t *testing.T) {
	for want, saves := range map[string]bool{"edited": true, "new": false} {
		root, err := os.OpenRoot(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		defer root.Close()
		if err := errors.Join(root.WriteFile("table", []byte("old"), 0o600), root.WriteFile("staged", []byte("new"), 0o600)); err != nil {
			t.Fatal(err)
		}
		errChanged := errors.New("changed")
		err = ReplaceIf(root, "staged", "table", func(name string) error {
			if text, _ := root.ReadFile(name); string(text) != "old" {
				return errChanged
			} else if saves {
				return Write(root, name, []byte("edited"), 0o600)
			}
			return nil
		})
		if text, _ := root.ReadFile("table"); string(text) != want || errors.Is(err, errChanged) != saves {
			t.Errorf("got %q and %v, want %q", text, err, want)
		}
	}
}
