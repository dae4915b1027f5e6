package export

import (
	"context"
	"fmt"
	"slices"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/secret"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// ErrRefused is the "no" of a document that was not written at all.
var ErrRefused = fmt.Errorf("the document was refused: %w", command.ErrNo)

// refuseSecrets names each line that seems to hold a secret, in the files that a
// document takes its text from. An older citekit may have recorded one.
func refuseSecrets(ctx context.Context, call *command.Call, root string, r *status.Research, withOriginals bool) error {
	const largest = 1 << 30
	names := []string{project.Discovery, project.Evidence, project.Map, project.Ledger}
	for _, e := range r.Ledger.Entries {
		if e.Op == ledger.Scrape {
			names = append(names, e.Raw)
		}
		if e.Source != "" && withOriginals {
			names = append(names, e.Source)
		}
	}
	slices.Sort(names)
	scanner := secret.NewScanner(root, call.Settings).ForProject(r.Tree, r.Ledger.Entries)
	var refusal error
	for _, name := range slices.Compact(names) {
		text, _ := corpus.ReadFile(r.Tree, name, largest) // the document cannot hold what cannot be read
		leaks, err := scanner.Scan(ctx, name, text)
		if err != nil {
			return err
		}
		for _, leak := range leaks {
			call.Warnf("%s:%d seems to hold a secret (%s); remove it, or if it is none, pass --allow-secret %s",
				name, leak.Line, leak.Kind, plain.ShellWord(scanner.NameToAllow(name)))
			refusal = ErrRefused
		}
	}
	return refusal
}
