package gate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

func isSwitchedOff(root string) bool {
	_, err := os.Lstat(filepath.Join(root, project.GateOff))
	return err == nil
}

// logOverride records what GATE_OFF lets through. Without the record, it lets nothing through.
func logOverride(root, detail string) error {
	line := fmt.Sprintf("%s\tGATE_OFF\t%s\n", time.Now().UTC().Format(time.RFC3339), plain.OneLine(detail))
	if err := appendToLog(root, line); err != nil {
		return failure.New("override-unlogged", "%s is there, but the override cannot be logged, so the gate blocks: %v", project.GateOff, err).
			WithRemedy("make %s a file that you can write to", project.Overrides)
	}
	return nil
}

func appendToLog(dir, line string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if info, err := root.Lstat(project.Overrides); err == nil && !info.Mode().IsRegular() {
		return corpus.ErrNotRegular
	}
	log, err := root.OpenFile(project.Overrides, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = log.WriteString(line)
	return errors.Join(err, log.Sync(), log.Close())
}
