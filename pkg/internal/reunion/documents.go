package reunion

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/project"
	"github.com/citekit/citekit/pkg/internal/table"
)

// reference matches a capture's path or an id, and the quotes and URLs in which
// the like of an id is the page's own text.
var reference = regexp.MustCompile(`(?i:\[quote:[^\]]*\])|\b(?:https?|file):[^\s|<>"\])]+|\braw/[^\s|<>"\])` + "`" + `]+\.md|\b[A-Z]+-[0-9]+\b`)

// Mentions reports whether text cites any of the ids that are keys.
func Mentions(text string, ids map[string]string) bool {
	return slices.ContainsFunc(reference.FindAllString(text, -1), func(id string) bool { return ids[id] != "" })
}

// translate returns a side's text with the ids and file names of the result.
func (s *side) translate(text string) string {
	const folder = project.Research + "/"
	return reference.ReplaceAllStringFunc(text, func(name string) string {
		return cmp.Or(s.ids[name], strings.TrimPrefix(s.files[folder+name], folder), name)
	})
}

// document is a file that may not exist.
type document struct {
	text   string
	exists bool
}

func (s *side) document(name string) document {
	text, exists := s.Files[name]
	// A snapshot is a record of its day, and the log is about ids.
	if name != Log && !strings.HasPrefix(name, project.Audits+"/") && !strings.Contains(text, "\x00") {
		text = s.translate(text)
	}
	return document{text, exists}
}

func (m *merger) mergeDocuments() error {
	for _, name := range Paths(m.ours.Files, m.theirs.Files) {
		if isRecorded(name) || isSeal(name) {
			continue
		}
		merged, err := m.mergeDocument(name)
		if err != nil {
			return err
		}
		if merged.exists {
			m.Files[name] = merged.text
		}
	}
	return nil
}

func (m *merger) mergeDocument(name string) (document, error) {
	for _, schema := range table.Schemas {
		if schema.File == name && m.theirs.tables[schema].HeaderLine > 0 {
			text, err := m.mergeTable(schema)
			return document{text, true}, err
		}
	}
	base, ours, theirs := m.base.document(name), m.ours.document(name), m.theirs.document(name)
	merged, ok := pick(base, ours, theirs)
	switch {
	case ok:
		return merged, nil
	case path.Ext(name) == ".jsonl":
		return document{unionOfLines(base.text, ours.text, theirs.text), true}, nil
	case !ours.exists || !theirs.exists:
		m.Conflicts = append(m.Conflicts, Conflict{File: name, Message: "one side deleted the file and the other changed it; the changed one is kept"})
		return document{ours.text + theirs.text, true}, nil
	case strings.Contains(base.text+ours.text+theirs.text, "\x00"):
		m.Conflicts = append(m.Conflicts, Conflict{File: name, Message: "both sides changed a file that is not text; ours is kept"})
		return ours, nil
	}
	text, err := m.mergeText(name, base.text, ours.text, theirs.text)
	return document{text, true}, err
}

func (m *merger) mergeText(name, base, ours, theirs string) (string, error) {
	if merged, ok := pick(base, ours, theirs); ok {
		return merged, nil
	}
	merged, clean, err := m.MergeLines(base, ours, theirs)
	if !clean {
		m.Conflicts = append(m.Conflicts, Conflict{File: name, Message: "both sides changed the same lines"})
	}
	return merged, err
}

// unionOfLines merges logs, in which each line stands alone.
func unionOfLines(base, ours, theirs string) string {
	var merged strings.Builder
	for _, line := range mergeSets(linesOf(base), linesOf(ours), linesOf(theirs)) {
		merged.WriteString(line + "\n")
	}
	return merged.String()
}

func linesOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// mergeSets returns ours, less what they removed and with what they added.
func mergeSets(base, ours, theirs []string) []string {
	merged := slices.DeleteFunc(slices.Clone(ours), func(item string) bool {
		return slices.Contains(base, item) && !slices.Contains(theirs, item)
	})
	for _, item := range theirs {
		if !slices.Contains(base, item) && !slices.Contains(merged, item) {
			merged = append(merged, item)
		}
	}
	return merged
}
