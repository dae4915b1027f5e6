// Package dossier writes a project's research as one HTML file, for a reader who
// was not there: each unknown leads to its findings, and each quote to its place
// in a capture.
//
// # Promises
//
// The same research gives the same bytes. The page's policy lets it load nothing,
// and run only its own script. All text reaches it through html/template, and the
// script makes only text nodes of it (TestIntegrationMarkupStaysText). A capture
// that does not match its ledger entry gives the page no text.
//
// The page reports a check; it is not one. Anyone can edit an HTML file.
//
// # Size
//
// The passages round quotes are HTML, and need no script. Whole captures are JSON,
// which the browser does not parse until one is opened or searched.
package dossier

import (
	"cmp"
	"embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/citekit/citekit/pkg/internal/check/status"
	"github.com/citekit/citekit/pkg/internal/publish/htmlpage"
	"github.com/citekit/citekit/pkg/internal/text/plain"
)

var (
	//go:embed *.html
	layouts embed.FS
	//go:embed page.css
	stylesheet string
	//go:embed reader.js
	readerScript string
	//go:embed search.js
	searchScript string
	//go:embed keys.js
	keysScript string
)

type page struct {
	opening
	Unknowns  []unknown
	Subtopics []subtopic
	// Cited are the sources that an unknown or the map rests on.
	Cited, Uncited []*source
	Coverage, Ages barChart
	Timeline       timeline

	Style                 template.CSS
	Script                template.JS
	StyleHash, ScriptHash string
}

// Write writes the dossier.
func Write(w io.Writer, r *status.Research) error {
	functions := template.FuncMap{"clean": plain.Clean, "count": plain.Count, "sentence": htmlpage.Sentence}
	t, err := template.New("page.html").Funcs(functions).ParseFS(layouts, "*.html")
	if err != nil {
		return err
	}
	return t.Execute(w, newPage(r))
}

func newPage(r *status.Research) page {
	objections := newObjections(r)
	sources := newSources(r, objections)
	p := page{Unknowns: newUnknowns(r, sources, objections), Timeline: newTimeline(r.Ledger.Entries)}
	p.Subtopics = newSubtopics(r, p.Unknowns, sources)
	for _, s := range sources {
		if len(s.CitedBy) > 0 {
			p.Cited = append(p.Cited, s)
		} else {
			p.Uncited = append(p.Uncited, s)
		}
	}
	p.opening = newOpening(r, objections, sources)
	p.Coverage, p.Ages = newCoverage(p.Subtopics), newAges(sources)
	p.Style, p.StyleHash = htmlpage.Sheet(stylesheet)
	p.Script, p.ScriptHash = htmlpage.Script(readerScript + searchScript + keysScript)
	return p
}

// A tone is the class that colours a label.
type tone string

const (
	good    tone = "pass"
	caution tone = "warn"
	bad     tone = "fail"
	neutral tone = "other"
	noted   tone = "noted"
	faded   tone = "faded"
)

// label is a word or two that a reader must not miss, and what they mean.
type label struct {
	Tone          tone
	Text, Meaning string
}

// statusLabel labels a row's status. One that has no tone fails the check.
func statusLabel(status string, tones map[string]tone) label {
	return label{Tone: cmp.Or(tones[status], bad), Text: cmp.Or(strings.ToLower(strings.ReplaceAll(status, "-", " ")), "no status")}
}

// link leads to a row on the page. It has no anchor if there is no such row.
type link struct{ ID, Anchor string }

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func countOf[T any](list []T, holds func(T) bool) (n int) {
	for _, item := range list {
		if holds(item) {
			n++
		}
	}
	return n
}
