// Package handoff is "cite handoff", which says whether a corpus arrived whole.
package handoff

import (
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/diagnose"
	"github.com/citekit/citekit/pkg/internal/sys/settings"
	"github.com/citekit/citekit/pkg/stream"
)

// Command returns the command.
func Command() command.Spec {
	return command.Spec{
		Name:    "handoff",
		Summary: "check that a clone or copy has every saved page, unchanged",
		Description: `Run it after a clone, a pull or a copy. It tells apart a ledger that did not
travel, a missing capture, line endings that git rewrote, an altered file and a
broken chain or seal. It changes nothing, and leaves it to cite check to say
whether the research is finished.

The exit is 0 only when there is a corpus and all of it is as it was recorded.`,
		Example:  "git pull && cite handoff && cite config set role builder",
		Settings: settings.Verdict,
		Run:      run,
	}
}

func run(ctx context.Context, call *command.Call) error {
	root, err := project.Require()
	if err != nil {
		return err
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return err
	}
	check := &diagnose.Check{Name: "handoff"}
	received := diagnose.Project{Root: root, Snapshot: snapshot, Settings: call.Settings, Shell: diagnose.ShellOf(call, root)}
	examined, err := diagnose.Examine(ctx, received, check)
	if err != nil {
		return err
	}
	switch {
	case (examined == "" || len(snapshot.Captures) == 0) && len(check.Found) == 0: // a prior alone is no research
		check.Addf(stream.Fail, "nothing-arrived", project.Raw, "the project has no capture, so nothing was examined").
			Remedy = "pull the commit that has the research; if there is none, collect first: cite collect"
	case examined != "":
		diagnose.FindLeftBehind(ctx, received, check)
	}
	check.Passf("arrived-whole", "%s", examined)
	return diagnose.Write(call, check.Found)
}
