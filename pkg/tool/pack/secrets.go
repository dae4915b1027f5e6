package pack

import (
	"cmp"
	"context"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/secret"
	"github.com/citekit/citekit/pkg/internal/publish/bagit"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// refuseSecrets names every line that seems to hold one.
func refuseSecrets(ctx context.Context, call *command.Call, contents corpus.Tree, names []string, entries []*ledger.Entry) error {
	scanner := secret.NewScanner(project.Find(), call.Settings).ForProject(contents, entries)
	var refusal error
	for _, name := range names {
		data, err := corpus.ReadFile(contents, name, bagit.MaxFileBytes)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		leaks, err := scanner.Scan(ctx, name, data)
		if err != nil {
			return err
		}
		for _, leak := range leaks {
			refusal = refuse(call, failure.New(secret.Reason, "%s:%d seems to hold a secret (%s)", name, leak.Line, leak.Kind).
				WithRemedy("remove it; or, if it is none, pass --allow-secret %s", plain.ShellWord(scanner.NameToAllow(name))))
		}
	}
	return refusal
}
