package merge

import (
	"fmt"
	"path"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/brief"
	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// regenerateCommands maps each generated file to the command that writes it again.
var regenerateCommands = map[string]string{
	project.Timeline: "cite render timeline --write",
	project.Dossier:  "cite render dossier --write",
}

// isArchived reports whether a file is a snapshot, a saved run or an audit's
// outcome. These record the past, so ids in them are not renumbered, and two of
// one name are both kept.
func isArchived(name string) bool {
	return strings.HasPrefix(name, project.Audits+"/") || strings.HasPrefix(name, project.Runs+"/") ||
		path.Dir(name) == project.Reports && path.Ext(name) == ".jsonl" && !strings.HasSuffix(name, project.AcceptedSuffix)
}

func (m *merger) warnf(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}

// mergeBrief merges what people wrote. Citekit's own lines come from one draft,
// whose stamp makes the check warn if the merged research has outgrown it.
func (m *merger) mergeBrief() (string, error) {
	base, _ := brief.Split(normalize(m.base.Files[project.Brief]))
	ours, own := brief.Split(normalize(m.ours.Files[project.Brief]))
	theirs, theirOwn := brief.Split(normalize(m.theirs.Files[project.Brief]))
	if base == "" && ours != "" {
		base = brief.Unanswered(ours)
	}
	drafter := m.ours
	if m.ours.Files[project.Brief] == m.base.Files[project.Brief] {
		own, drafter = theirOwn, m.theirs
	}
	written, err := m.mergeText(project.Brief, m.base.translate(base), ours, m.theirs.translate(theirs))
	return restoreLineEndings(drafter.Files[project.Brief], own.Into(written, drafter.translate)), err
}
