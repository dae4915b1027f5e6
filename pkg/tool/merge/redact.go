package merge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/merge"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/tool/redact/remove"
)

// finishRedactions takes a page that one side redacted out of what the other side
// wrote, and out of the files here that git ignores.
func (b *branches) finishRedactions(ctx context.Context, result *merge.Result) error {
	warnf := func(format string, args ...any) {
		result.Warnings = append(result.Warnings, fmt.Sprintf(format, args...))
	}
	if len(result.Redacted) == 0 {
		return nil
	}
	if slices.ContainsFunc(result.Conflicts, func(c merge.Conflict) bool { return strings.HasPrefix(c.File, project.Research+"/") }) {
		for _, r := range result.Redacted {
			warnf("%[1]s was redacted on one side only; when the conflicts are resolved, run: cite redact %[1]s --reason merged", r.ID)
		}
		return nil
	}
	if err := b.begin(redacting); err != nil {
		return err
	}
	for _, r := range result.Redacted {
		done, err := remove.Finish(b.root, r.ID, r.Capture)
		if err != nil {
			return err
		}
		warnf("%s was redacted on one side only, and now is on both", r.ID)
		for _, name := range done.Changed {
			warnf("%s was changed by that redaction", name)
		}
		for _, name := range done.Remaining {
			warnf("%s still holds some of the text of %s", name, r.ID)
		}
	}
	tracked, err := b.Paths(ctx, "ls-files", "-z", "--", ":(literal)"+b.fromTop(project.Research), ":(literal)"+b.fromTop(project.Wiki))
	if err != nil {
		return err
	}
	repo := b.Repo
	repo.Stdin = strings.Join(tracked, "\x00")
	_, err = repo.Output(ctx, "update-index", "--remove", "-z", "--stdin")
	return err
}

// isRedacting reports whether an earlier run of this merge has written and staged
// the merged files, and has begun to redact in them.
func (b *branches) isRedacting(result merge.Result) bool {
	ledger, _ := os.ReadFile(filepath.Join(b.root, project.Ledger)) // one that cannot be read is not the merged one
	return b.isStarted && b.last.Step == redacting && b.last.Theirs == b.theirs.Commit && string(ledger) == result.Files[project.Ledger]
}
