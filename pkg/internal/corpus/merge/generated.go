package merge

import (
	"fmt"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/brief"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// remade are the files that a command makes whole from the corpus, and that command.
var remade = map[string]string{
	project.Timeline: "cite render timeline --write",
	project.Dossier:  "cite render dossier --write",
}

// isOfItsDay knows the snapshots, saved runs and outcomes of audits. Each is
// left as it was written, and two of one name are both kept.
func isOfItsDay(name string) bool {
	return strings.HasPrefix(name, project.Audits+"/") || strings.HasPrefix(name, project.Runs+"/") ||
		path.Dir(name) == project.Reports && path.Ext(name) == ".jsonl" && !strings.HasSuffix(name, project.AcceptedSuffix)
}

func (m *merger) warnf(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}

// mergeBrief merges what people wrote. Citekit's own lines come from one draft,
// whose stamp makes the check warn if the merged research has outgrown it.
func (m *merger) mergeBrief() (string, error) {
	base, _ := brief.Split(plain(m.base.Files[project.Brief]))
	ours, own := brief.Split(plain(m.ours.Files[project.Brief]))
	theirs, theirOwn := brief.Split(plain(m.theirs.Files[project.Brief]))
	if base == "" && ours != "" {
		base = brief.Unanswered(ours)
	}
	drafter := m.ours
	if m.ours.Files[project.Brief] == m.base.Files[project.Brief] {
		own, drafter = theirOwn, m.theirs
	}
	written, err := m.mergeText(project.Brief, m.base.translate(base), ours, m.theirs.translate(theirs))
	return savedLike(drafter.Files[project.Brief], own.Into(written, drafter.translate)), err
}
