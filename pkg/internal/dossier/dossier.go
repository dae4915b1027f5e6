// Package dossier writes a project's research as one HTML file.
package dossier

import (
	"html/template"
	"io"

	"github.com/citekit/citekit/pkg/internal/standing"
)

const layout = `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<title>{{.Facts.Topic}}</title>
<h1>{{.Facts.Topic}}</h1>
<p>{{.Review.State}}</p>
<ul>{{range .Objections}}<li>{{.Severity}}: {{.Message}}</li>{{end}}</ul>
`

// Write writes the dossier. The same research gives the same bytes.
func Write(w io.Writer, r *standing.Research) error {
	t, err := template.New("dossier").Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}
