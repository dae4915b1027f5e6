package pack

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/command"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/guard/secret"
	"github.com/citekit/citekit/pkg/internal/publish/bagit"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/internal/text/urls"
)

// refuseSecrets names every line that seems to hold one. A page from the web is
// searched only for the user's own keys, since documentation is full of
// example ones.
func refuseSecrets(ctx context.Context, call *command.Call, contents corpus.Tree, names []string, entries []*ledger.Entry) error {
	scanner, err := secret.NewScanner(call.Settings)
	if err != nil {
		return err
	}
	fromWeb := map[string]bool{}
	for _, entry := range entries {
		if urls.IsWeb(entry.URL) {
			fromWeb[entry.Raw], fromWeb[entry.Source] = true, true
		}
	}
	var refusal error
	for _, name := range names {
		if slices.ContainsFunc(call.Flags.StringSlice("allow-secret"), func(allowed string) bool { return path.Clean(allowed) == name }) {
			continue
		}
		text, err := corpus.ReadFile(contents, name, bagit.MaxFileBytes)
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		// PowerShell writes UTF-16, in which no rule would match.
		if decoded, problem := textfile.Decode([]byte(text)); problem == nil {
			text = decoded
		}
		scan := scanner.Scan
		if fromWeb[name] && strings.HasPrefix(name, project.Raw+"/") {
			scan = scanner.ScanOwn
		}
		for _, leak := range scan(name, text) {
			refusal = refuse(call, failure.New("secret", "%s:%d seems to hold a secret (%s)", name, leak.Line, leak.Kind).
				WithRemedy("remove it; or, if it is none, pass --allow-secret %s", plain.ShellWord(name)))
		}
	}
	return refusal
}
