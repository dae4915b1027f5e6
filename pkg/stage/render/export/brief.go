package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/citekit/citekit/pkg/internal/corpus"
	"github.com/citekit/citekit/pkg/internal/corpus/brief"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
	"github.com/citekit/citekit/pkg/internal/publish/documents"
	"github.com/citekit/citekit/pkg/internal/sys/failure"
	"github.com/citekit/citekit/pkg/internal/sys/textfile"
)

func writeBrief(e *exporter) error {
	file, err := corpus.ReadFile(e.Tree, project.Brief, brief.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if e.call.Flags.Bool("force") {
		if isSameFile(e.call.Flags.String("o"), filepath.Join(e.root, project.Brief)) {
			return e.call.Usagef("-o would replace the brief with no backup; use --write --force")
		}
		return replaceBrief(e, file)
	}
	old, problem := textfile.Decode([]byte(file))
	if problem != nil {
		return failure.New("brief-unreadable", "%s", problem.In(project.Brief))
	}
	draft := documents.Brief(e.Research, old)
	if brief.Parse(draft).RereadLine > 0 {
		e.call.Warnf("the Decision may predate a change to the research; read it again, and delete the TODO line above it")
	}
	return e.deliver(project.Brief, []byte(draft))
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func replaceBrief(e *exporter, old string) error {
	fresh := documents.Brief(e.Research, "")
	if !e.call.Flags.Bool("write") || old == "" || old == fresh {
		return e.deliver(project.Brief, []byte(fresh))
	}
	backup := project.Brief + ".bak-" + e.Facts.Today
	for n := 2; ; n++ {
		if kept, err := corpus.ReadFile(e.Tree, backup, brief.MaxBytes); errors.Is(err, fs.ErrNotExist) || kept == old {
			return e.save(corpus.File{Path: backup, Data: []byte(old)}, corpus.File{Path: project.Brief, Data: []byte(fresh)})
		} else if err != nil {
			return err
		}
		backup = fmt.Sprintf("%s.bak-%s.%d", project.Brief, e.Facts.Today, n)
	}
}
