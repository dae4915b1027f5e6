package pipeline

import (
	"time"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/cli/runlog"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// savedIn returns the project that keeps a pipeline's runs, or "". Only those
// that write to a project anyway are kept.
func savedIn(name string, args []string) string {
	switch name {
	case "collect", "ingest", "refresh", "decompose", "research", "research-model":
		return project.Find()
	case "audit-save":
		return args[0]
	}
	return ""
}

// saving calls run with the variables that lead its stages to the run's journal.
func saving(call *command.Call, name string, args []string, run func(environ []string) error) error {
	dir := savedIn(name, args)
	if dir == "" {
		return run(nil)
	}
	began := time.Now()
	kept := runlog.Begin(dir, call.Stage, began, call.Warnf)
	err := run(kept.Environ())
	kept.Close(runlog.End{Exit: command.CodeOf(err), Seconds: runlog.Seconds(time.Since(began))})
	return err
}
