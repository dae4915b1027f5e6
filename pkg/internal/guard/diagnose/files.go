package diagnose

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/rules"
	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/ledger"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/sys/digest"
	"github.com/citekit/citekit/pkg/internal/text/plain"
	"github.com/citekit/citekit/pkg/stream"
)

// namedFiles returns each file that the ledger or a row names, with its row's id.
// The rows tell what is missing even when the ledger is too.
func (e examiner) namedFiles() map[string]string {
	ids := map[string]string{}
	for _, entry := range e.Snapshot.Ledger.Entries {
		if entry.Op != ledger.Fail {
			ids[entry.Raw], ids[entry.Source] = entry.ID, entry.ID
		}
	}
	for file, row := range e.Snapshot.RowsByCapture() {
		ids[file] = row.ID()
	}
	for file := range e.Snapshot.Ledger.Removed() {
		delete(ids, file)
	}
	delete(ids, "")
	return ids
}

func (e examiner) findMissing(ids map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(ids)) {
		if e.isMissing(name) {
			d := e.Addf(stream.Fail, "capture-missing", name, "the corpus names this file, and it is not here")
			d.ID, d.Remedy = ids[name], e.remedyForMissing(name)
		}
	}
}

// checkOutAgain is the command that rewrites the tracked captures and originals
// under the .gitattributes of "cite init". It spares the ledger, which may have
// uncommitted entries.
const checkOutAgain = `cite init && git ls-files -z 'research/raw/[!.]*' research/PRIOR.md | xargs -0 sh -c 'rm -- "$@" && git checkout -- "$@"' sh`

// explainChange tells git's rewriting of line endings, in either direction,
// from a change to the words.
func (e examiner) explainChange(d *stream.Diagnostic) {
	isRecorded := func(text string) bool {
		hash := digest.Of(text)
		return slices.ContainsFunc(e.Snapshot.Ledger.Entries, func(entry *ledger.Entry) bool {
			return entry.Raw == d.File && entry.BodySHA256 == hash || entry.Source == d.File && entry.SourceSHA256 == hash
		})
	}
	switch {
	case d.Kind == rules.KindLineEndings && !strings.Contains(e.read(d.File), "\r\n"):
		d.Rule, d.Kind, d.Remedy = "line-endings", "to-lf", remedyRenormalize
	case d.Kind == rules.KindLineEndings:
		d.Rule, d.Kind, d.Remedy = "line-endings", "to-crlf", remedyRenormalize
		if e.head.withLF()[d.File] {
			d.Remedy = e.Shell.Commandf(checkOutAgain)
		}
	case isRecorded(e.head.file(d.File)):
		d.Rule, d.Remedy = "file-altered", e.remedyFromHead(d.File)
	default:
		d.Rule, d.Remedy = "file-altered", e.remedyFromBackup(d.File)
	}
}

// read returns "" for a file that cannot be read, which matches no record.
func (e examiner) read(name string) string {
	const largestText = 64 << 20
	text, _ := corpus.ReadFile(e.Snapshot.Tree, name, largestText)
	return text
}

const (
	atSender          = "on the machine that collected, run this, then commit and send again: "
	remedyRenormalize = atSender + "cite init && git add -f .gitattributes && git add --renormalize " + project.Research
)

// FindLeftBehind adds to check each file beside the captures that should be
// here: the two tables that every project has, and any other that was committed.
func FindLeftBehind(ctx context.Context, p Project, check *Check) {
	e := examiner{p, check, newGitHead(ctx, p.Root)}
	for _, file := range []struct {
		name, rule string
		isNeeded   bool
	}{
		{project.Evidence, "table-missing", true},
		{project.Discovery, "table-missing", true},
		{project.Sources, "table-missing", false},
		{project.Map, "table-missing", false},
		{project.Kit, "file-missing", false},
		{project.Checkpoint, "file-missing", false},
	} {
		if e.isMissing(file.name) && (file.isNeeded || e.head.has(file.name)) {
			e.Addf(stream.Fail, file.rule, file.name, "the file is not here").Remedy = e.remedyForMissing(file.name)
		}
	}
}

func (e examiner) isMissing(name string) bool {
	_, err := corpus.ReadFile(e.Snapshot.Tree, strings.ReplaceAll(name, `\`, "/"), 0)
	return errors.Is(err, fs.ErrNotExist)
}

// remedyForMissing says how to get a missing file: from the last commit, or else
// from the machine that collected.
func (e examiner) remedyForMissing(name string) string {
	if e.head.has(name) {
		return e.remedyFromHead(name)
	}
	return remedyAtSender(name)
}

func remedyAtSender(name string) string {
	if name != project.Ledger && strings.HasPrefix(name, project.Raw+"/") {
		name = project.Raw + "/[!.]*" // what left one behind has left others
	}
	return atSender + "git add -f -- " + plain.ShellWord(name)
}

func (e examiner) remedyFromHead(name string) string {
	return e.Shell.Commandf("git checkout HEAD -- %s", name)
}

// remedyFromBackup is the remedy for damage that the last commit cannot undo.
func (e examiner) remedyFromBackup(name string) string {
	if !e.head.has(name) {
		return "git has no copy; get " + name + " from the machine that collected it, or from a backup"
	}
	return "restore it from a backup or an earlier commit; this lists the commits: " + e.Shell.Commandf("git log --oneline -- %s", name)
}
