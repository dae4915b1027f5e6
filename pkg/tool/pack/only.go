package pack

import (
	"context"
	"errors"

	"github.com/citekit/citekit/pkg/internal/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/failure"
	"github.com/citekit/citekit/pkg/internal/parcel"
	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/verdict"
	"github.com/citekit/citekit/pkg/internal/view"
)

// packOnly packs the pages that --only names, with their proofs.
func packOnly(ctx context.Context, call *command.Call, root string, to destination) (packed, error) {
	tree, err := corpus.OpenTree(root)
	if err != nil {
		return packed{}, err
	}
	snapshot := corpus.Read(tree)
	if err := snapshot.Errors[project.Ledger]; err != nil && !snapshot.Missing(project.Ledger) {
		return packed{}, err
	}
	excerpt, err := parcel.GatherExcerpt(snapshot, call.Flags.StringSlice("only"))
	if _, refused := errors.AsType[*failure.Error](err); refused {
		return packed{}, refuse(call, err)
	} else if err != nil {
		return packed{}, err
	}
	if err := refuseSecrets(ctx, call, excerpt, excerpt.Names(), excerpt.Entries); err != nil {
		return packed{}, err
	}
	result, err := to.write(ctx, excerpt.Write, verdict.Options{})
	result.Pages = excerpt.Pages()
	return result, refuseBadName(call, err)
}

func reportOnly(call *command.Call, p packed) error {
	if call.Out.Format != command.Text {
		return call.Out.Write(p)
	}
	out := call.Out.Text
	out.Line(view.Label(view.Green, "packed"), view.Bold.Of("%s", p.File), view.Aside(view.Count(len(p.Pages), "page")))
	for _, page := range p.Pages {
		line := []view.Span{view.Label(view.Faint, page.Name()), view.Plain.Of("%s", page.URL)}
		if kind := view.CopyLabel(page.Transport); kind != "" {
			line = append(line, view.Aside(kind))
		}
		out.Line(line...)
	}
	out.Line(view.Label(view.Faint, "sha256"), view.Plain.Of("%s", p.SHA256))
	return out.Err()
}
