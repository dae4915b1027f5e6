package export

import (
	"context"
	"time"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/publish/withhold"
)

// HoldsPages reports whether a document holds whole pages, and so must leave out
// the private ones and refuse secrets.
func HoldsPages(name string) bool { return name == "dossier" || name == "warc" }

// assess judges the project as a document will show it. The zero day is today.
func assess(ctx context.Context, call *command.Call, root, name string, day time.Time) (*status.Research, error) {
	options, err := rules.NewOptions(ctx, root, call.Settings)
	if err != nil {
		return nil, err
	}
	if !day.IsZero() {
		options.Now = day
	}
	snapshot, err := corpus.Open(root)
	if err != nil {
		return nil, err
	}
	if HoldsPages(name) && !call.Flags.Bool("include-private") {
		view, err := withhold.Private(snapshot)
		if err != nil {
			return nil, err
		}
		if len(view.Pages) > 0 {
			call.Warnf("%s; --include-private takes it", view.Notice())
		}
		if !view.IsWhole() {
			snapshot = corpus.Read(view)
		}
	}
	return status.Assess(snapshot, options)
}
