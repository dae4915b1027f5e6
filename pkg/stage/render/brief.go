package render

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

func writeBrief(h *exporter) error {
	file, err := corpus.ReadFile(h.Tree, project.Brief, brief.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if h.call.Flags.Bool("force") {
		if isSameFile(h.call.Flags.String("o"), filepath.Join(h.root, project.Brief)) {
			return h.call.Usagef("-o would replace the brief with no backup; use --write --force")
		}
		return replaceBrief(h, file)
	}
	old, problem := textfile.Decode([]byte(file))
	if problem != nil {
		return failure.New("brief-unreadable", "%s", problem.In(project.Brief))
	}
	// A new stamp makes the brief current again, but not what was concluded in it.
	if b := brief.Parse(old); b.Answered && b.Inputs != "" && !b.IsCurrent(h.Snapshot) {
		h.call.Warnf("the research has changed since the Decision was written; read it again")
	}
	return h.deliver(project.Brief, []byte(documents.Brief(h.Research, old)))
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func replaceBrief(h *exporter, old string) error {
	fresh := documents.Brief(h.Research, "")
	if !h.call.Flags.Bool("write") || old == "" || old == fresh {
		return h.deliver(project.Brief, []byte(fresh))
	}
	backup := project.Brief + ".bak-" + h.Facts.Today
	for n := 2; ; n++ {
		if kept, err := corpus.ReadFile(h.Tree, backup, brief.MaxBytes); errors.Is(err, fs.ErrNotExist) || kept == old {
			return h.save(corpus.File{Path: backup, Data: []byte(old)}, corpus.File{Path: project.Brief, Data: []byte(fresh)})
		} else if err != nil {
			return err
		}
		backup = fmt.Sprintf("%s.bak-%s.%d", project.Brief, h.Facts.Today, n)
	}
}
