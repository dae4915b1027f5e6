package findings

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/cli/terminal"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

// WriteGitHub writes an annotation for each item, as workflow commands of GitHub
// Actions. The worst come first, since GitHub shows only a few for each step.
func (r *Review) WriteGitHub(w io.Writer) error {
	var out strings.Builder
	items := r.shownItems()
	if notice := r.Notice(); notice != "" {
		out.WriteString("::notice title=citekit::" + notice + "\n")
	}
	for _, it := range items {
		command := [...]string{"error", "warning", "notice", "notice", "notice"}[it.Level]
		fmt.Fprintf(&out, "::%s %s::%s\n", command, annotationProperties(it), escapeData(plainText(it)))
	}
	summary := string(r.Status()) + ": " + strings.Join(r.Summary(), "; ")
	if r.Status() == Fail && !slices.ContainsFunc(items, func(it terminal.Item) bool { return it.Level == terminal.Failing }) {
		summary = "::error title=citekit::" + summary
	}
	_, err := io.WriteString(w, out.String()+summary+"\n")
	return err
}

func annotationProperties(it terminal.Item) string {
	var place string
	if it.File != "" {
		place = "file=" + escapeProperty(filepath.ToSlash(filepath.Clean(it.File))) + ","
		if it.Line > 0 {
			place += fmt.Sprintf("line=%d,", it.Line)
		}
	}
	return place + "title=" + escapeProperty(it.Rule)
}

// escapeData keeps text on its line, where it cannot start a command.
func escapeData(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(plain.Clean(text), "%", "%25"), "\n", "%0A")
}

func escapeProperty(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(escapeData(text), ":", "%3A"), ",", "%2C")
}
