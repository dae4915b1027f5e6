package pipeline

import (
	"time"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/journal"
	"github.com/citekit/citekit/pkg/internal/project"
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
	kept := journal.Begin(dir, call.Stage, began, call.Warnf)
	err := run(kept.Environ())
	kept.Close(journal.End{Exit: command.CodeOf(err), Seconds: journal.Seconds(time.Since(began))})
	return err
}
