package merge

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/citekit/citekit/pkg/internal/corpus/project"
)

// Log lists the merges that renumbered ids. By it a later merge knows a row
// that was renumbered and then reworded.
const Log = project.Research + "/merges.jsonl"

type logEntry struct {
	From string            `json:"from"`
	Into string            `json:"into"`
	IDs  map[string]string `json:"ids"`
}

// renumberings lists merges that changed ids, oldest first.
type renumberings []logEntry

func (m *merger) logRenumbering() {
	if len(m.IDs) > 0 {
		line, _ := json.Marshal(logEntry{m.Theirs.Commit, m.Ours.Commit, m.IDs}) // strings always encode
		m.Files[Log] += string(line) + "\n"
	}
}

// renumberingsSinceBase returns the merges that brought the base's rows to a side.
func (m *merger) renumberingsSinceBase(s *side) renumberings {
	var moves renumberings
	for line := range strings.Lines(s.Files[Log]) {
		var merge logEntry
		isNew := !strings.Contains(m.base.Files[Log], line)
		if isNew && json.Unmarshal([]byte(line), &merge) == nil && m.HasBase(merge.From) && !m.HasBase(merge.Into) {
			moves = append(moves, merge)
		}
	}
	return moves
}

func (h renumberings) follow(id string) string {
	for _, merge := range h {
		id = cmp.Or(merge.IDs[id], id)
	}
	return id
}
