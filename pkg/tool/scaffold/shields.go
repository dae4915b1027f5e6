package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/guard/formatters"
	"github.com/citekit/citekit/pkg/internal/sys/atomicfile"
)

// addShields keeps formatters away from the recorded files. A file of settings that
// cannot be added to is left alone, with a warning.
func addShields(call *command.Call, root *os.Root, dir string) error {
	shields := formatters.Inside()
	if !call.Flags.Bool("contained") {
		shields = slices.Concat(shields, formatters.Ignores(), formatters.Configured(dir, ""))
	}
	for _, shield := range shields {
		outcome, err := addShield(root, shield)
		if err != nil {
			call.Warnf("%s was left alone: %v; exclude %s from %s yourself", shield.File, err, strings.Join(shield.Paths(), " and "), shield.Tool)
		} else if err := report(call, fileRecord{path.Join(filepath.ToSlash(dir), shield.File), outcome}); err != nil {
			return err
		}
	}
	return nil
}

func addShield(root *os.Root, shield formatters.Shield) (outcome string, err error) {
	if info, err := root.Lstat(shield.File); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	old, err := root.ReadFile(shield.File)
	if outcome = merged; errors.Is(err, fs.ErrNotExist) {
		outcome = created
	} else if err != nil {
		return "", err
	}
	text, err := shield.With(string(old))
	if err != nil || text == string(old) {
		return kept, err
	}
	return outcome, atomicfile.Write(root, shield.File, []byte(text), 0o666)
}
